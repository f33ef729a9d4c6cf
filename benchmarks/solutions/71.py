import csv
from pathlib import Path
from pprint import pprint

with Path("restaurant.csv").open() as f:
    read = list(csv.DictReader(f))
tunnused = list(read[0])[:-1]
eel, tinglik = {}, {}
for k in ("Yes", "No"):
    osa = [r for r in read if r["WillWait"] == k]
    eel[k] = len(osa) / len(read)
    for t in tunnused:
        hulk = sorted({r[t] for r in read})
        for v in hulk:
            tinglik[t, v, k] = (sum(r[t] == v for r in osa) + 1) / (len(osa) + len(hulk))
print("Klasside tõenäosused:", eel)
print("Tinglikud tõenäosused (tunnus, väärtus, klass):")
pprint({voti: round(p, 4) for voti, p in tinglik.items()})

print("Klassifitseerin:", [read[0][t] for t in tunnused])
h = dict(eel)
for k in h:
    for t in tunnused:
        h[k] *= tinglik[t, read[0][t], k]
    print(f"h({k}) = {h[k]}")
print("Vastus:", "ootame (Yes)" if h["Yes"] > h["No"] else "ei oota (No)")
