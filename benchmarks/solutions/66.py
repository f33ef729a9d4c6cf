from statistics import NormalDist

import pandas as pd

df = pd.read_csv("tennis-numeric.csv")
stats = df.groupby("play")[["temperature", "humidity"]].agg(["mean", "std"])
print(stats.round(3))
outlook = pd.crosstab(df.play, df.outlook).add(1).apply(lambda r: r / r.sum(), axis=1)
windy = pd.crosstab(df.play, df.windy).add(1).apply(lambda r: r / r.sum(), axis=1)
print(outlook.round(3))
print(windy.round(3))

print("\nE = sunny, 66, 90, True")
result = {}
for c in ["yes", "no"]:
    p = (df.play == c).mean() * outlook.loc[c, "sunny"] * windy.loc[c].iloc[1]
    for name, x in [("temperature", 66), ("humidity", 90)]:
        f = NormalDist(*stats.loc[c, name]).pdf(x)
        print(f"f({name}={x} | {c}) = {f:.4f}")
        p *= f
    result[c] = p
for c, p in result.items():
    print(f"Likelihood of {c} = {p:.3e}  ->  {p / sum(result.values()):.1%}")
print(f"So the classifier says '{max(result, key=result.get)}'.")
