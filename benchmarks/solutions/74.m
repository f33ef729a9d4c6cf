lines = strsplit(strtrim(fileread('restaurant.csv')));
T = cellfun(@(s) strsplit(s, ','), lines, 'UniformOutput', false);
T = vertcat(T{:});
names = T(1, :);
T = T(2:end, :);
wait = strcmp(T(:, end), 'Yes');
n = [sum(wait), sum(~wait)];
s = n / sum(n);
printf('%-18s %8s %8s\n', '', 'wait', 'leave');
printf('%-18s %8.3f %8.3f\n', 'prior', s);
for a = 1:10
  hit = strcmp(T(:, a), T{1, a});
  p = ([sum(hit & wait), sum(hit & ~wait)] + 1) ./ (n + numel(unique(T(:, a))));
  printf('%-18s %8.3f %8.3f\n', [names{a} ' = ' T{1, a}], p);
  s .*= p;
end
disp('Product for the first example:')
disp(s)
if s(1) > s(2)
  disp('We will wait for a table.')
else
  disp('We will not wait.')
end
