# A right solution, as R prints it in a narrow console: Rscript log770.R TABLE > log770.R.txt
options(width = 40)
show <- function(question, value) {
  cat("###", question, "\n")
  print(value)
}
table <- read.table(commandArgs(TRUE)[1])
y <- factor(table[, 1])
pca <- prcomp(table[, -1])
k <- which(cumsum(pca$sdev^2) / sum(pca$sdev^2) >= 0.9)[1]
Z <- pca$x[, 1:k]
model <- MASS::qda(Z, y)
fold <- ceiling(seq_along(y) * 10 / length(y))
predicted <- y
for (i in 1:10) {
  predicted[fold == i] <- predict(MASS::qda(Z[fold != i, ], y[fold != i]), Z[fold == i, ])$class
}

show("covariance", cov(table[, -1]))
show("eigenvalues", pca$sdev^2)
show("eigenvectors", pca$rotation)
show("eigenvector(1)", pca$rotation[, 1])
show("k", k)
show("z(row 1)", Z[1, ])
show("P(1)", model$prior[1])
show("mean(1)", model$means[1, ])
show("covariance(1)", cov(Z[y == 1, ]))
show("P(1|row 1)", predict(model, Z[1, ])$posterior[, 1])
show("class(row 1)", predict(model, Z[1, ])$class)
show("accuracy", mean(predicted == y))
show("confusion", table(predicted, y))
