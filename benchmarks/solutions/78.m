M = load('log770.txt');
c = M(:, 1);
Xc = M(:, 2:6) - mean(M(:, 2:6));
disp('Matrice de covariance'), disp(cov(Xc))
[V, D] = eig(cov(Xc));
valeurs_propres = sort(diag(D), 'descend')
k = find(cumsum(valeurs_propres) >= 0.9 * sum(valeurs_propres), 1);
printf('On conserve %d composantes principales.\n', k);
Z = Xc * V(:, 1:k);

PC1 = mean(c == 1)
mu1 = mean(Z(c == 1, :))
sigma1 = cov(Z(c == 1, :))
PC2 = mean(c == 2)
mu2 = mean(Z(c == 2, :))
sigma2 = cov(Z(c == 2, :))

for f = 1:10
  test = false(250, 1);
  test(25 * f - 24:25 * f) = true;
  for j = 1:2
    A = Z(~test & c == j, :);
    d = Z(test, :) - mean(A);
    g(:, j) = -0.5 * log(det(cov(A))) - 0.5 * sum(d * inv(cov(A)) .* d, 2) + log(rows(A) / 225);
  end
  [~, p] = max(g, [], 2);
  fautes(f) = sum(p ~= c(test));
  printf('Bloc %d : %d erreur(s) sur 25\n', f, fautes(f));
end
E = mean(fautes / 25)
