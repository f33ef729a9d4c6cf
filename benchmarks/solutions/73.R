# Restorani naide, naiivne Bayes
andmed <- read.csv("restaurant.csv", stringsAsFactors = TRUE)
klass <- andmed$WillWait
eel <- prop.table(table(klass))
tabelid <- lapply(andmed[-11], function(x) prop.table(table(klass, x) + 1, 1))
cat("Eeltõenäosused\n")
print(eel)
print(tabelid[c("Hun", "Pat")], digits = 3)

skoor <- function(i) {
  s <- c(eel)
  for (t in names(tabelid)) s <- s * tabelid[[t]][, as.character(andmed[i, t])]
  s
}
S <- t(sapply(seq_len(nrow(andmed)), skoor))
tulemus <- data.frame(signif(S, 4), ennustus = colnames(S)[apply(S, 1, which.max)], tegelik = klass)
print(tulemus)
cat("Täpsus:", mean(tulemus$ennustus == klass), "\n")
