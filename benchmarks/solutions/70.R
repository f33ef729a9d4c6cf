d <- read.csv("tennis-numeric.csv")
yes <- subset(d, play == "yes")
no <- subset(d, play == "no")
laplace <- function(x, v) (sum(x == v) + 1) / (length(x) + nlevels(x))
score <- function(g) {
  nrow(g) / nrow(d) * laplace(g$outlook, "sunny") * laplace(g$windy, "true") *
    dnorm(66, mean(g$temperature), sd(g$temperature)) *
    dnorm(90, mean(g$humidity), sd(g$humidity))
}
# temperature when play = yes
mean(yes$temperature)
sd(yes$temperature)
dnorm(66, mean(yes$temperature), sd(yes$temperature))
cat("Probability of overcast given no is", laplace(no$outlook, "overcast"), "\n")
# sunny, 66, 90, true
s <- c(yes = score(yes), no = score(no))
list(scores = s, posterior = s / sum(s), class = names(which.max(s)))
