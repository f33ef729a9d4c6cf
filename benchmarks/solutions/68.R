w <- read.csv("tennis-numeric.csv", colClasses = c("factor", "numeric", "numeric", "factor", "factor"))
str(w)
cat("\nTemperature\n")
print(aggregate(temperature ~ play, w, function(x) c(mean = mean(x), sd = sd(x))))
cat("\nOutlook, Laplace corrected\n")
po <- prop.table(xtabs(~ outlook + play, w) + 1, 2)
pw <- prop.table(xtabs(~ windy + play, w) + 1, 2)
print(round(po, 3))

dens <- function(col, x) sapply(split(w[[col]], w$play), function(v) dnorm(x, mean(v), sd(v)))
cat("\nDensity of temperature 66\n")
print(dens("temperature", 66))

new <- data.frame(outlook = c("overcast", "sunny", "rainy"), temperature = c(71, 66, 80),
                  humidity = c(75, 90, 95), windy = c("false", "true", "true"))
s <- t(sapply(1:3, function(i) with(new[i, ],
  c(table(w$play)) / nrow(w) * po[outlook, ] * pw[windy, ] *
    dens("temperature", temperature) * dens("humidity", humidity))))
new$lik.no <- signif(s[, "no"], 4)
new$p.yes <- round(s[, "yes"] / rowSums(s), 4)
new$pred <- colnames(s)[apply(s, 1, which.max)]
cat("\nPredictions\n")
print(new)
