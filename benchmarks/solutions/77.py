import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import KFold, cross_val_score

data = np.loadtxt("log770.txt")
y, X = data[:, 0].astype(int), data[:, 1:]
print("Loaded", X.shape)
print("Covariance matrix:")
print(np.cov(X.T))
print("Eigenvalues:", np.linalg.eig(np.cov(X.T))[0])
pca = PCA(0.9).fit(X)
Z = pca.transform(X)
print(f"Keeping {pca.n_components_} of 5 dimensions ({pca.explained_variance_ratio_.sum():.2%})")

qda = QuadraticDiscriminantAnalysis(store_covariance=True).fit(Z, y)
print("priors", qda.priors_)
print("class means")
print(qda.means_)
print("class covariances")
print(qda.covariance_)
acc = cross_val_score(qda, Z, y, cv=KFold(10))
print("fold accuracies", acc)
print(f"10-fold error: {1 - acc.mean():.3f} (+/- {acc.std():.3f})")
