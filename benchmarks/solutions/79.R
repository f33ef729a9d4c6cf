d <- read.table("log770.txt")
y <- d$V1
X <- as.matrix(d[-1])
e <- eigen(cov(X))
print(e)
k <- which(cumsum(e$values) / sum(e$values) >= 0.9)[1]
cat("Number of components retained:", k, "\n\n")
Z <- scale(X, scale = FALSE) %*% e$vectors[, 1:k]
colnames(Z) <- paste0("PC", 1:k)

train <- function(Z, y) lapply(split(as.data.frame(Z), y), function(z) {
  list(prior = nrow(z) / length(y), mu = colMeans(z), Sigma = cov(z))
})
print(train(Z, y), digits = 4)

fold <- rep(1:10, each = 25)
pred <- unlist(lapply(1:10, function(f) {
  g <- sapply(train(Z[fold != f, ], y[fold != f]), function(m) {
    log(m$prior) - log(det(m$Sigma)) / 2 - mahalanobis(Z[fold == f, ], m$mu, m$Sigma) / 2
  })
  apply(g, 1, which.max)
}))
print(table(predicted = pred, actual = y))
cat("Cross-validation misclassified", sum(pred != y), "of", length(y), "examples\n")
print(mean(tapply(pred != y, fold, mean)))
