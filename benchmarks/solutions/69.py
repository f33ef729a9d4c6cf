import numpy as np

outlook = np.array(list("SSORRROSSRSOOR"))
temp = np.array([85, 80, 83, 70, 86, 65, 64, 72, 69, 75, 75, 72, 81, 71])
hum = np.array([85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91])
wind = np.array([0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1])
play = np.array(["No", "No", "Yes", "Yes", "Yes", "No", "Yes", "No"] + ["Yes"] * 5 + ["No"])


def gauss(x, v):
    return np.exp(-((x - v.mean()) ** 2) / (2 * v.var(ddof=1))) / np.sqrt(2 * np.pi * v.var(ddof=1))


scores = {}
for c in ("Yes", "No"):
    m = play == c
    print(f"Play={c}: Temp. ~ N(mu={temp[m].mean():.2f}, sigma={temp[m].std(ddof=1):.2f})")
    print(f"p(Temp.=66|{c})", gauss(66, temp[m]))
    p_out = {v: (np.sum(outlook[m] == v[0]) + 1) / (m.sum() + 3) for v in ("Sunny", "Overcast")}
    print(f"p(Overcast|{c})", p_out["Overcast"])
    p_wind = (wind[m].sum() + 1) / (m.sum() + 2)
    scores[c] = m.mean() * p_out["Sunny"] * gauss(66, temp[m]) * gauss(90, hum[m]) * p_wind
print("scores for Sunny/66/90/Strong:", scores)
print("P(Yes|x) =", scores["Yes"] / sum(scores))
print("prediction:", max(scores, key=scores.get))
