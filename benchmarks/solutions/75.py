from collections import Counter
from pathlib import Path

header, *examples = [x.split(",") for x in Path("restaurant.csv").read_text().splitlines()]
labels = Counter(e[-1] for e in examples)


def cond(attr, value, label):
    j = header.index(attr)
    matching = [e for e in examples if e[j] == value]
    return (sum(e[-1] == label for e in matching) + 1) / (len(matching) + len(labels))


def classify(x):
    out = []
    for label, n in labels.items():
        p = n / len(examples)
        for attr, value in zip(header[:-1], x, strict=True):
            p *= cond(attr, value, label)
        out.append((p, label))
    return sorted(out, reverse=True)


for attr, title, value in [("Pat", "Patrons", "Some"), ("Hun", "Hungry", "Yes")]:
    for label in labels:
        print(f"P({title}={value} | WillWait={label}):", round(cond(attr, value, label), 3))
print(examples[0][:-1])
ranking = classify(examples[0][:-1])
print(ranking)
print(ranking[0][1])
