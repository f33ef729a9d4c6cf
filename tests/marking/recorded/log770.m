% A right solution, as Octave prints it: octave -q log770.m TABLE > log770.m.txt
1;  % a script, not a function file
function show(question, value)
  printf("### %s\n", question);
  display(value);
end
function g = discriminant(z, rows, n)
  gap = z - mean(rows);
  g = -log(det(cov(rows))) / 2 - sum((gap / cov(rows)) .* gap, 2) / 2 + log(size(rows, 1) / n);
end

table = load(argv(){1});
y = table(:, 1); X = table(:, 2:end); N = numel(y);
centred = X - mean(X);
Sigma = centred' * centred / (N - 1);
[V, D] = eig(Sigma);
[lambda, order] = sort(diag(D), "descend");
k = find(cumsum(lambda) / sum(lambda) >= 0.9, 1);
Z = centred * V(:, order(1:k));
wrong = zeros(1, 10);
for fold = 1:10
  test = ceil((1:N)' * 10 / N) == fold;
  g = [discriminant(Z(test, :), Z(!test & y == 1, :), sum(!test)), ...
       discriminant(Z(test, :), Z(!test & y == 2, :), sum(!test))];
  [~, label] = max(g, [], 2);
  wrong(fold) = mean(label != y(test));
end
g = [discriminant(Z(1, :), Z(y == 1, :), N), discriminant(Z(1, :), Z(y == 2, :), N)];
[~, label] = max(g);

show("covariance", Sigma)
show("eigenvalues", D)
show("eigenvectors", V)
show("eigenvalue(1)", lambda(1))
show("eigenvector(1)", V(:, order(1)))
show("k", k)
show("z(row 1)", Z(1, :))
show("P(1)", mean(y == 1))
show("mean(1)", mean(Z(y == 1, :)))
show("covariance(1)", cov(Z(y == 1, :)))
show("determinant(1)", det(cov(Z(y == 1, :))))
show("discriminant(1|row 1)", g(1))
show("class(row 1)", label)
show("cv_error", mean(wrong))
