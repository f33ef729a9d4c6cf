import numpy as np

np.set_printoptions(precision=3, suppress=True)
donnees = np.loadtxt("log770.txt")
y, X = donnees[:, 0], donnees[:, 1:]
S = X.T @ X / (len(X) - 1)
print("Σ =", S, sep="\n")
lam, V = np.linalg.eigh(S)
lam, V = lam[::-1], V[:, ::-1]
print("λ =", lam)
k = int(np.argmax(lam.cumsum() / lam.sum() >= 0.9)) + 1
print("alpha = 0.9, dimension réduite :", k)
Z = X @ V[:, :k]


def entrainer(z, c, j):
    return {"p": float(np.mean(c == j)), "moyenne": z[c == j].mean(axis=0), "cov": np.cov(z.T)}


def g(z, t):
    d = z - t["moyenne"]
    distance = (d @ np.linalg.inv(t["cov"]) * d).sum(axis=1)
    return np.log(t["p"]) - np.log(np.linalg.det(t["cov"])) / 2 - distance / 2


for j in (1, 2):
    print(f"θ{j} =", entrainer(Z, y, j))
taux = []
for pli in np.split(np.arange(250), 10):
    z, c = np.delete(Z, pli, axis=0), np.delete(y, pli)
    pred = np.argmax([g(Z[pli], entrainer(z, c, j)) for j in (1, 2)], axis=0) + 1
    taux.append(np.mean(pred != y[pli]))
print(f"Taux d'erreur (K = 10) : {100 * np.mean(taux):.1f} %")
