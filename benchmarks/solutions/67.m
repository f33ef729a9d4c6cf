% TP Bayes naif, attributs numeriques
f = fopen('tennis-numeric.csv');
C = textscan(f, '%s %f %f %s %s', 'Delimiter', ',', 'HeaderLines', 1);
fclose(f);
[ciel, temp, hum, vent, jouer] = C{:};
densite = @(x, m, s) exp(-(x - m)^2 / (2 * s^2)) / (s * sqrt(2 * pi));
classes = {'yes', 'no'};
for c = 1:2
  i = strcmp(jouer, classes{c});
  n = sum(i);
  printf('----- Classe %s -----\n', classes{c});
  moyenne_temp = mean(temp(i))
  ecart_type_temp = var(temp(i))
  densite_temp_66 = densite(66, moyenne_temp, ecart_type_temp)
  densite_hum_90 = densite(90, mean(hum(i)), var(hum(i)))
  p_sunny = (sum(strcmp(ciel(i), 'sunny')) + 1) / (n + 3)
  p_overcast = (sum(strcmp(ciel(i), 'overcast')) + 1) / (n + 3)
  p_vent = (sum(strcmp(vent(i), 'true')) + 1) / (n + 2)
  scores(c) = n / 14 * p_sunny * densite_temp_66 * densite_hum_90 * p_vent;
end
disp('Jour (sunny, 66, 90, true), ordre : yes no')
scores
probas = scores / sum(scores)
[~, j] = max(scores);
classe_predite = classes{j}
