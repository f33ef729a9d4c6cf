% LOG770 - laboratoire 3
data = load('log770.txt');
y = data(:, 1);
X = data(:, 2:end);
Sigma = cov(X)
[V, D] = eig(Sigma)
[lambda, ordre] = sort(diag(D), 'descend');
k = find(cumsum(lambda) / sum(lambda) >= 0.9, 1)
Z = (X - mean(X)) * V(:, ordre(1:k));
for j = 1:2
  theta = struct('classe', j, 'P', mean(y == j), 'mu', mean(Z(y == j, :)), 'S', cov(Z(y == j, :)))
end

pli = ceil((1:250)' / 25);
for f = 1:10
  for j = 1:2
    A = Z(pli ~= f & y == j, :);
    d = Z(pli == f, :) - mean(A);
    g(:, j) = -log(det(cov(A))) / 2 - sum(d / cov(A) .* d, 2) / 2 + log(rows(A) / 225);
  end
  [~, pred] = max(g, [], 2);
  erreurs(f) = mean(pred ~= y(pli == f));
end
erreurs
printf('Erreur moyenne de validation croisée : %.2f %%\n', 100 * mean(erreurs));
