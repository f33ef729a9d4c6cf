"""Everything that a question can ask for, and the step that answers it."""

from collections.abc import Callable
from dataclasses import dataclass

from bayesdash.core.models import BAYESIAN, CUTTING, GAUSSIAN, MODELS, NAIVE, TREES
from bayesdash.core.settings import Settings
from bayesdash.core.table import Table
from bayesdash.locale import Text
from bayesdash.marking.asking.solving import (
    axis_index,
    best_attribute,
    entropy,
    factor,
    fold_errors,
    gain,
    gain_at,
    gain_ratio,
    labels,
    posterior,
    predicted,
    projection,
    split_information,
    threshold,
    whole_row,
    whole_tree,
)
from bayesdash.steps.calculation import weighted
from bayesdash.steps.graph import Step


@dataclass(frozen=True, eq=False)
class Quantity:
    title: Text
    pattern: str
    solve: Callable[..., Step]  # takes an Attempt, then an argument for each slot of the pattern
    models: tuple[str, ...] = tuple(MODELS)  # the first stands in for any that is not listed
    parts: tuple[str, ...] = ("model",)  # of the lab that it rests on

    @property
    def validates(self) -> bool:
        return "folds" in self.parts


def parts_of(quantity: Quantity, settings: Settings, table: Table) -> frozenset[str]:
    """Only an edit to one of these parts can change the answer."""
    parts = {"rows", *quantity.parts}
    if settings.reduces:
        parts |= {"axes", "fold axes"} if quantity.validates else {"axes"}
    if "tree" in parts and settings.measured(table):
        parts.add("cuts")
    if "model" in parts and settings.model in GAUSSIAN:
        parts.add("gaussian")
    if "model" in parts and settings.model in NAIVE:
        parts |= {"naive", "densities"} if table.numeric else {"naive"}
        if settings.may_count(table):
            parts.add("counts")
        if table.texts:
            parts.add("words")
        if settings.m:
            parts.add("m")
    if "model" in parts and settings.model in BAYESIAN and settings.prior != Settings.prior:
        parts.add("given prior")
    if "model" in parts and settings.model in TREES and not settings.algorithm.uses_gain_ratio:
        parts.add("zero gain")
    if "model" in parts and settings.cost:
        parts.add("costs")
    return frozenset(parts)


def _of_pca(title: Text, pattern: str, solve: Callable[..., Step]) -> Quantity:
    return Quantity(title, pattern, solve, parts=("axes",))


def _of_tree(title: Text, pattern: str, solve: Callable[..., Step]) -> Quantity:
    return Quantity(title, pattern, solve, TREES, ("tree",))


def _of_a_cut(title: Text, pattern: str, solve: Callable[..., Step]) -> Quantity:
    return Quantity(title, pattern, solve, CUTTING, ("tree",))


def _of_folds(title: Text, pattern: str, solve: Callable[..., Step], *parts: str) -> Quantity:
    return Quantity(title, pattern, solve, parts=("model", "folds", *parts))


POSTERIOR = Quantity(
    Text("Posterior of a class"), "P({label}|{row})", posterior, parts=("model", "posterior")
)
OF_BAYES_RULE = (
    POSTERIOR,
    Quantity(Text("Predicted class"), "class({row})", predicted),
    Quantity(
        Text("Score: prior × factors"),
        "score({label}|{row})",
        lambda attempt, label, row: attempt.calculation(row).scores[label],
        BAYESIAN,
    ),
    Quantity(
        Text("Prior of a class"),
        "P({label})",
        lambda attempt, label: attempt.estimates.priors[label],
        BAYESIAN,
    ),
    Quantity(Text("Probability or density of a value"), "P({cell}|{label})", factor, NAIVE),
    Quantity(
        Text("Likelihood of a row, P(x | class)"),
        "P({x}|{label})",
        lambda attempt, row, label: whole_row(attempt, row).likelihood(label),
        BAYESIAN,
    ),
    Quantity(
        Text("Evidence of a row, P(x)"),
        "P({x})",
        lambda attempt, row: whole_row(attempt, row).evidence(),
        BAYESIAN,
    ),
)
WEIGHTED = Quantity(
    Text("Cost × posterior"),
    "weighted({label}|{row})",
    lambda attempt, label, row: weighted(attempt.model, posterior(attempt, label, row), label),
    parts=("model", "posterior"),
)
VOCABULARY = Quantity(
    Text("Number of different words"),
    "vocabulary({column})",
    lambda attempt, column: attempt.estimates.vocabulary(column),
    NAIVE,
)
OF_A_COLUMN = (
    Quantity(
        Text("Mean of a column"),
        "mean({column}|{label})",
        lambda attempt, column, label: attempt.estimates.mean(column, label),
        NAIVE,
    ),
    Quantity(
        Text("Standard deviation of a column"),
        "sd({column}|{label})",
        lambda attempt, column, label: attempt.estimates.sd(column, label),
        NAIVE,
    ),
    Quantity(
        Text("Variance of a column"),
        "variance({column}|{label})",
        lambda attempt, column, label: attempt.estimates.variance(column, label),
        NAIVE,
    ),
)
OF_PCA = (
    _of_pca(Text("Covariance of all rows"), "covariance", lambda attempt: attempt.axes.covariance),
    _of_pca(
        Text("One eigenvalue"),
        "eigenvalue({index})",
        lambda attempt, number: attempt.axes.eigenvalue(axis_index(attempt, number)),
    ),
    _of_pca(Text("All eigenvalues"), "eigenvalues", lambda attempt: attempt.axes.eigenvalues),
    _of_pca(
        Text("One eigenvector"),
        "eigenvector({index})",
        lambda attempt, number: attempt.axes.eigenvector(axis_index(attempt, number)),
    ),
    _of_pca(Text("The kept eigenvectors"), "eigenvectors", lambda attempt: attempt.axes.kept),
    _of_pca(Text("Number of components k"), "k", lambda attempt: attempt.axes.k),
    _of_pca(Text("Projection of a row"), "z({row})", projection),
)
OF_A_GAUSSIAN = (
    Quantity(
        Text("Mean vector of a class"),
        "mean({label})",
        lambda attempt, label: attempt.estimates.class_mean(label),
        GAUSSIAN,
    ),
    Quantity(
        Text("Covariance of a class"),
        "covariance({label})",
        lambda attempt, label: attempt.estimates.class_covariance(label),
        GAUSSIAN,
    ),
    Quantity(
        Text("Determinant of a class"),
        "determinant({label})",
        lambda attempt, label: attempt.estimates.determinant(label),
        GAUSSIAN,
    ),
    Quantity(
        Text("Discriminant g"),
        "discriminant({label}|{row})",
        lambda attempt, label, row: attempt.calculation(row).discriminant(label),
        GAUSSIAN,
    ),
)
OF_A_VALIDATION = (
    _of_folds(
        Text("Validation error E"), "cv_error", lambda attempt: attempt.errors.error(), "error"
    ),
    _of_folds(
        Text("Validation accuracy"), "accuracy", lambda attempt: attempt.errors.accuracy(), "error"
    ),
    _of_folds(Text("Confusion matrix"), "confusion", lambda attempt: attempt.errors.confusion()),
    _of_folds(Text("Errors in one fold"), "fold_errors({index})", fold_errors),
)
WHOLE_TREE = _of_tree(Text("The whole tree"), "tree", whole_tree)
OF_A_TREE = (
    _of_tree(Text("Entropy of the class"), "entropy", entropy),
    _of_tree(Text("Information gain"), "gain({column})", gain),
    _of_a_cut(Text("Gain at a given threshold"), "gain({cut})", gain_at),
    _of_tree(Text("Split information"), "split_information({column})", split_information),
    _of_tree(Text("Gain ratio"), "gain_ratio({column})", gain_ratio),
    _of_a_cut(Text("Best threshold"), "threshold({column})", threshold),
    _of_tree(Text("Best attribute"), "best_attribute", best_attribute),
    WHOLE_TREE,
    _of_tree(Text("Entropy under a branch"), "entropy({row})", entropy),
    _of_tree(Text("Gain under a branch"), "gain({column}|{row})", gain),
    _of_tree(
        Text("Split information under a branch"),
        "split_information({column}|{row})",
        split_information,
    ),
    _of_tree(Text("Gain ratio under a branch"), "gain_ratio({column}|{row})", gain_ratio),
    _of_a_cut(Text("Best threshold under a branch"), "threshold({column}|{row})", threshold),
    _of_tree(Text("Best attribute under a branch"), "best_attribute({row})", best_attribute),
)
QUANTITIES = (
    *OF_BAYES_RULE,
    WEIGHTED,
    VOCABULARY,
    *OF_A_COLUMN,
    *OF_PCA,
    *OF_A_GAUSSIAN,
    *OF_A_VALIDATION,
    *OF_A_TREE,
)

# A list of labels is asked for by `check_predictions`, and never by a sheet.
LABELS = Quantity(Text("Predicted labels"), "", labels)
HELD_OUT_LABELS = _of_folds(Text("Predicted labels"), "", labels)
