import pandas as pd

data = pd.read_csv("restaurant.csv")
print(data.to_string())
prior = data.WillWait.value_counts(normalize=True)
print("\nPrior:", prior.to_dict())
cpt = {}
for col in data.columns[:-1]:
    counts = pd.crosstab(data[col], data.WillWait) + 1
    cpt[col] = counts / counts.sum()
print("\nConditional probabilities")
print(pd.concat(cpt, names=["attribute", "value"]).round(3))
print()
for i, row in data.iterrows():
    s = prior.copy()
    for col, table in cpt.items():
        if row[col] in table.index:
            s *= table.loc[row[col]]
    print(f"X{i + 1}: Yes={s['Yes']:.6f} No={s['No']:.6f} -> {s.idxmax()} (true {row.WillWait})")
