"""Everything that a question can ask for, and the step that answers it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.errors import DataError, require_between
from bayesdash.core.factor import log
from bayesdash.core.models import BAYESIAN, CUTTING, GAUSSIAN, MODELS, NAIVE, TREES
from bayesdash.core.scoring import leaders, with_costs
from bayesdash.core.settings import Settings
from bayesdash.core.table import Block, Table, spans
from bayesdash.core.trees.tree import Tree
from bayesdash.locale import Text
from bayesdash.marking.asking.slots import Cell
from bayesdash.marking.judging.attempt import Attempt
from bayesdash.solutions.tree_steps import condition, label_at
from bayesdash.steps.calculation import Calculation, decision, posterior_of, weighted
from bayesdash.steps.graph import Choice, Step
from bayesdash.steps.terms import Term

MOST_SHOWN_RULES = 40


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
    if "model" in parts and settings.cost:
        parts.add("costs")
    return frozenset(parts)


def _no_posterior() -> DataError:
    return DataError("Every class scores zero on this row, so there is no posterior.")


def posterior(attempt: Attempt, label: int, row: Block) -> Step:
    if isinstance(attempt.model, Classifier):
        step = attempt.calculation(row).posterior(label)
    else:
        step = posterior_of(attempt.model, row, label)
    if step.value != step.value:
        raise _no_posterior()
    return step


def predicted(attempt: Attempt, row: Block) -> Step:
    is_bayesian = isinstance(attempt.model, Classifier)
    step = attempt.calculation(row).decision() if is_bayesian else decision(attempt.model, row)
    if not step.value.best:
        raise _no_posterior()
    return step


def factor(attempt: Attempt, cell: Cell, label: int) -> Step:
    found = attempt.estimates.factors.get(cell.column)
    if not (found and found.covers(values := found.read(cell.row)).any()):
        raise DataError("The model has no factor for this value of {column}.", column=cell.column)
    term = Term(found, values[0], True, found.log_density(values)[:, 0])
    return attempt.estimates.factor(term, label)


def _whole_row(attempt: Attempt, row: Block) -> Calculation:
    """A row's own probability may leave none of its numbers out."""
    calculation = attempt.calculation(row)
    given = dict(zip(attempt.bench.table.numeric, row.numbers[0], strict=True))
    for name in (term.factor.name for term in calculation.terms if not term.used):
        if not np.isnan(given.get(name, np.nan)):
            raise DataError("The model has no factor for this value of {column}.", column=name)
    return calculation


def _axis(attempt: Attempt, number: int) -> int:
    require_between("i", number, 1, len(attempt.axes.components.eigenvalues))
    return number - 1


def projection(attempt: Attempt, row: Block) -> Step:
    if np.isnan(row.numbers).any():
        raise DataError("A row with a missing number cannot be projected. Give every column.")
    return attempt.axes.projection(row)


def fold_errors(attempt: Attempt, number: int) -> Step:
    require_between("i", number, 1, len(attempt.validation.fold_errors))
    return attempt.errors.in_fold(number - 1)


def labels(attempt: Attempt, rows: Block | None) -> Step:
    """(classes, rows): which labels are right. For None, each row's while its fold was held out."""
    if rows is not None:
        model = attempt.model
        blocks = (rows.take(span) for span in spans(rows.size, model.block_rows))
        return Step(("labels",), "", np.hstack([leaders(model.deciding_scores(b)) for b in blocks]))
    result = attempt.validation
    labelled = result.table.labelled
    if result.posteriors is None:
        classes = np.arange(len(result.table.classes))[:, None]
        return Step(("labels",), "", result.predicted[labelled] == classes)
    return Step(
        ("labels",),
        "",
        leaders(with_costs(log(result.posteriors[:, labelled]), result.settings, result.table)),
    )


def entropy(attempt: Attempt, row: Block | None = None) -> Step:
    return attempt.node(row).entropy()


def gain(attempt: Attempt, column: str, row: Block | None = None) -> Step:
    node = attempt.node(row)
    return node.gain(node.test(column))


def gain_at(attempt: Attempt, cut: tuple[str, float]) -> Step:
    node, (column, threshold) = attempt.node(None), cut
    node.threshold(column)  # refuses a column that has no cut
    return node.gain(replace(node.test(column), threshold=threshold))


def split_information(attempt: Attempt, column: str, row: Block | None = None) -> Step:
    node = attempt.node(row)
    return node.split_information(node.test(column))


def gain_ratio(attempt: Attempt, column: str, row: Block | None = None) -> Step:
    node = attempt.node(row)
    return node.gain_ratio(node.test(column))


def threshold(attempt: Attempt, column: str, row: Block | None = None) -> Step:
    return attempt.node(row).threshold(column)


def best_attribute(attempt: Attempt, row: Block | None = None) -> Step:
    step = attempt.node(row).best()
    if not step.value.best:
        raise DataError("No split here is worth making or keeping, so this is a leaf.")
    return step


def whole_tree(attempt: Attempt) -> Step:
    """Its value only shows the key's own tree. `whole_tree.py` judges a student's."""
    tree = attempt.model
    assert isinstance(tree, Tree)
    leaves = (path for path, node in tree.root.walk() if node.test is None)
    classes = attempt.bench.table.classes
    rules = [
        f"{condition(tree, path)} → {classes[label_at(tree, path)]}"
        for path in islice(leaves, MOST_SHOWN_RULES + 1)
    ]
    shown = [*rules[:MOST_SHOWN_RULES], *["…"] * (len(rules) > MOST_SHOWN_RULES)]
    return Step(("tree",), Text("Rules"), Choice(("; ".join(shown),), ()))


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
        lambda attempt, row, label: _whole_row(attempt, row).likelihood(label),
        BAYESIAN,
    ),
    Quantity(
        Text("Evidence of a row, P(x)"),
        "P({x})",
        lambda attempt, row: _whole_row(attempt, row).evidence(),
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
        lambda attempt, number: attempt.axes.eigenvalue(_axis(attempt, number)),
    ),
    _of_pca(Text("All eigenvalues"), "eigenvalues", lambda attempt: attempt.axes.eigenvalues),
    _of_pca(
        Text("One eigenvector"),
        "eigenvector({index})",
        lambda attempt, number: attempt.axes.eigenvector(_axis(attempt, number)),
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
