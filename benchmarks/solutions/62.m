% Play tennis. Outlook 1=Sunny 2=Overcast 3=Rain, Temp 1=Hot 2=Mild 3=Cool,
% Humidity 1=High 2=Normal, Wind 1=Weak 2=Strong, Play 1=Yes 2=No
D = [1 1 1 1 2; 1 1 1 2 2; 2 1 1 1 1; 3 2 1 1 1; 3 3 2 1 1; 3 3 2 2 2; 2 3 2 2 1;
     1 2 1 1 2; 1 3 2 1 1; 3 2 2 1 1; 1 2 2 2 1; 2 2 1 2 1; 2 1 2 1 1; 3 2 1 2 2];
Y = D(D(:,5) == 1, :);
N = D(D(:,5) == 2, :);
V = [3 3 2 2];
lik = @(S, a, v) (sum(S(:,a) == v) + 1) / (rows(S) + V(a));

p_yes = rows(Y) / rows(D)
p_no = rows(N) / rows(D)
p_overcast_no = lik(N, 1, 2)
p_strong_yes = lik(Y, 4, 2)

disp('X = (Sunny, Cool, High, Strong)')
x = [1 3 1 2];
v_yes = prod(arrayfun(@(a) lik(Y, a, x(a)), 1:4))
v_no = prod(arrayfun(@(a) lik(N, a, x(a)), 1:4))
posterior_yes = v_yes / (v_yes + v_no)
if v_yes > v_no, disp('PlayTennis = Yes'), else, disp('PlayTennis = No'), end

H = @(y) -sum(nonzeros(accumarray(y, 1)) / numel(y) .* log(nonzeros(accumarray(y, 1)) / numel(y)));
E = H(D(:,5))
names = {'Outlook', 'Temp.', 'Humidity', 'Wind'};
for a = 1:4
  g = E;
  for v = 1:V(a)
    g -= mean(D(:,a) == v) * H(D(D(:,a) == v, 5));
  end
  printf('Gain(S, %s) = %.3f\n', names{a}, g);
end
