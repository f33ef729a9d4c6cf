"""A trained model of any kind, for the report and for a notebook."""

from collections.abc import Callable
from typing import Any

from bayesdash.core.bayes import Classifier
from bayesdash.core.factor import ColumnFactor
from bayesdash.core.families.categorical import Categorical
from bayesdash.core.families.words import Multinomial
from bayesdash.core.models import Kind
from bayesdash.core.scoring import Scorer
from bayesdash.core.trees.tree import Tree
from bayesdash.solutions import tree_steps
from bayesdash.views import gaussian, naive_bayes, trees, words
from bayesdash.views.distributions import count_chart
from bayesdash.views.parts import Pieces

MOST_CURVES = 4


def model_pieces(model: Scorer) -> Pieces:
    return VIEWS[model.settings.algorithm.kind](model)


def _tree(model: Tree) -> Pieces:
    yield from trees.picture(model)
    yield from tree_steps.node_steps(model, ())


def _gaussian(model: Classifier) -> Pieces:
    assert model.gaussian
    axes = range(min(len(model.gaussian.names), 2))
    yield from gaussian.regions(model, model.classify(model.summary.table.cells), axes)
    yield from gaussian.parameters(model)


def _naive_bayes(model: Classifier) -> Pieces:
    yield from naive_bayes.count_tables(model)
    for text in words.word_factors(model):
        yield from words.weightiest_words(model, text)
    yield from naive_bayes.estimates(model)
    for factor in naive_bayes.numeric_factors(model)[:MOST_CURVES]:
        yield from naive_bayes.density(model, factor, None)


VIEWS: dict[Kind, Callable[[Any], Pieces]] = {
    Kind.TREE: _tree,
    Kind.GAUSSIAN: _gaussian,
    Kind.NAIVE: _naive_bayes,
}


def column_chart(model: Classifier, factor: ColumnFactor) -> Pieces:
    """One column of naive Bayes."""
    classes = model.summary.table.classes
    if isinstance(factor, Multinomial):
        yield words.word_chart(factor, classes)
    elif isinstance(factor, Categorical):
        yield count_chart(factor, classes)
    else:
        yield from naive_bayes.density(model, factor, None)
