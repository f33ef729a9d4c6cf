import numpy as np
import pandas as pd

df = pd.read_csv("tennis.csv", dtype=str)
features = list(df.columns[:-1])


def entropy(d):
    p = d.play.value_counts(normalize=True)
    return float(-(p * np.log2(p)).sum())


def gain(d, a):
    return entropy(d) - sum(len(g) / len(d) * entropy(g) for _, g in d.groupby(a))


def id3(d):
    if d.play.nunique() == 1:
        return d.play.iloc[0]
    best = max(features, key=lambda a: gain(d, a))
    return {best: {v: id3(g) for v, g in d.groupby(best)}}


day = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
score = df.play.value_counts(normalize=True)
print(score, end="\n\n")
for a in features:
    counts = pd.crosstab(df[a], df.play) + 1
    table = counts / counts.sum()
    print(table.round(4), end="\n\n")
    score = score * table.loc[day[a]]
print("New day:", day)
print("Unnormalised:", score.round(6).to_dict())
print("Normalised:", (score / score.sum()).round(4).to_dict())
print("=>", score.idxmax())
print("\nH(S) =", entropy(df))
print("Information gains:", [(a, round(gain(df, a), 4)) for a in features])
print(id3(df))
