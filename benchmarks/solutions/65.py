from fractions import Fraction

import numpy as np
import pandas as pd

noms = {"sunny": "soleil", "overcast": "couvert", "rainy": "pluie", "hot": "chaud", "mild": "doux"}
noms |= {"cool": "frais", "high": "haute", "normal": "normale", "true": "vrai", "false": "faux"}
t = pd.read_csv("tennis.csv", dtype=str).replace(noms | {"yes": "oui", "no": "non"})
t.columns = ["Ciel", "Température", "Humidité", "Vent", "Jouer"]
print(t)
jour = {"Ciel": "soleil", "Température": "frais", "Humidité": "haute", "Vent": "vrai"}
s = {}
for c, g in t.groupby("Jouer"):
    s[c] = Fraction(len(g), len(t))
    print(f"Pr({c}) = {s[c]}")
    for a, x in jour.items():
        p = {v: Fraction(int((g[a] == v).sum()) + 1, len(g) + t[a].nunique()) for v in t[a]}
        print("   " + " ; ".join(f"Pr({a}={v} / {c}) = {f}" for v, f in p.items()))
        s[c] *= p[x]
print("Nouvelle journée :", ", ".join(jour.values()))
s = {c: float(v) for c, v in s.items()}
for c, v in s.items():
    print(
        f"Vraisemblance de {c} : {v:.5f}, soit {100 * v / sum(s.values()):.2f} %".replace(".", ",")
    )
print("Décision :", max(s, key=s.get))


def h(y):
    return -sum(p * np.log2(p) for p in y.value_counts(normalize=True))


def regles(d, si):
    if d.Jouer.nunique() == 1:
        print("SI", " ET ".join(si), "ALORS Jouer =", d.Jouer.iloc[0])
        return
    a = min(jour, key=lambda a: sum(len(g) * h(g.Jouer) for _, g in d.groupby(a)))
    for v, g in d.groupby(a):
        regles(g, [*si, f"{a} = {v}"])


print(f"Entropie initiale : {h(t.Jouer):.3f}".replace(".", ","))
regles(t, [])
