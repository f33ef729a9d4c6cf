d <- read.csv("tennis.csv", colClasses = "factor")
prior <- prop.table(table(d$play))
cond <- lapply(d[1:4], function(x) prop.table(table(d$play, x, dnn = NULL) + 1, 1))
print(list(apriori = prior, tables = cond), digits = 4)

x <- c(outlook = "sunny", temperature = "cool", humidity = "high", windy = "true")
s <- c(prior)
for (a in names(x)) s <- s * cond[[a]][, x[a]]
print(x)
print(rbind(joint = s, posterior = s / sum(s)))
print(paste("The predicted class is", names(which.max(s))))

H <- function(y) {
  p <- prop.table(table(as.character(y)))
  -sum(p * log2(p))
}
gains <- function(d) sapply(d[1:4], function(x) {
  H(d$play) - sum(sapply(split(d$play, x, drop = TRUE), function(y) length(y) * H(y))) / nrow(d)
})
grow <- function(d, pad = "") {
  a <- names(which.max(gains(d)))
  for (v in unique(d[[a]])) {
    part <- d[d[[a]] == v, ]
    if (H(part$play) == 0) {
      cat(pad, a, " = ", v, ": ", as.character(part$play[1]), " (", nrow(part), ")\n", sep = "")
    } else {
      cat(pad, a, " = ", v, "\n", sep = "")
      grow(part, paste0(pad, "|   "))
    }
  }
}
cat("\nEntropy of the whole data set:", H(d$play), "\nInformation gain\n")
print(round(sort(gains(d), decreasing = TRUE), 3))
grow(d)
