from collections import Counter
from math import log2, prod
from pathlib import Path

head, *rows = [line.split(",") for line in Path("tennis.csv").read_text().split()]
classes = Counter(r[4] for r in rows)
model = {}
for c, n in classes.items():
    model[c] = {}
    for i in range(4):
        seen = Counter(r[i] for r in rows if r[4] == c)
        model[c][head[i]] = {r[i]: round((seen[r[i]] + 1) / (n + len(seen)), 3) for r in rows}
print("priors", {c: round(n / 14, 2) for c, n in classes.items()})
print("likelihoods", model)
for day in [("overcast", "hot", "normal", "false"), ("sunny", "cool", "high", "true")]:
    s = {c: classes[c] / 14 * prod(model[c][head[i]][day[i]] for i in range(4)) for c in model}
    print(f"\nTesting {day}")
    print(f"  yes gets {s['yes']:.5f} and no gets {s['no']:.5f}")
    print(f"  There is a {s['yes'] / sum(s.values()):.1%} chance of playing.")
    print("  Answer:", max(s, key=s.get).upper())


def info(part, i=None):
    if i is None:
        p = [n / len(part) for n in Counter(r[4] for r in part).values()]
        return -sum(q * log2(q) for q in p)
    return sum(info([r for r in part if r[i] == v]) for v in {r[i] for r in part}) / len(part)


def show(part, depth):
    if info(part) == 0:
        print("    " * depth + "-> " + part[0][4])
        return
    i = min((i for i in range(4) if len({r[i] for r in part}) > 1), key=lambda i: info(part, i))
    print("    " * depth + f"[{head[i]}]")
    for v in sorted({r[i] for r in part}):
        print("    " * depth + "  " + v)
        show([r for r in part if r[i] == v], depth + 1)


print(f"\nInfo(D) = {info(rows):.3f} bits")
for i in range(4):
    print(f"Splitting on {head[i]} gains {info(rows) - info(rows, i):.3f} bits")
show(rows, 0)
