"""Tables for the tests, built without the reader."""

import numpy as np
from hypothesis import given, settings, strategies

from bayesdash.core.summary import Summary
from bayesdash.core.table import MISSING, Block, Table
from bayesdash.core.training import train
from bayesdash.settings.stated import settings_of

BAYESIAN = ("naive-bayes", "qda", "lda")


def for_seeds(examples):
    seeds = given(seed=strategies.integers(0, 2**32 - 1))
    return lambda test: settings(max_examples=examples)(seeds(test))


def table_of(labels, numbers=None, codes=None):
    """`numbers` and `codes` are (rows, columns). Names are x0…, n0…, v0… and a, b, c…"""
    labels = np.asarray(labels, np.int8)

    def matrix(cells, kind):
        cells = np.empty((len(labels), 0)) if cells is None else cells
        return np.array(cells, kind).reshape(len(labels), -1)

    numbers, codes = matrix(numbers, float), matrix(codes, np.int8).T.copy()
    numbers.flags.writeable = False
    numeric = tuple(f"x{at}" for at in range(numbers.shape[1]))
    nominal = tuple(f"n{at}" for at in range(len(codes)))
    levels = tuple(tuple(f"v{at}" for at in range(max(column.max(), 0) + 1)) for column in codes)
    classes = tuple(chr(ord("a") + label) for label in range(labels.max() + 1))
    return Table(
        Block(numbers, codes), labels, numeric + nominal, numeric, nominal, levels, classes
    )


def drawn(seed=0, rows=90, numeric=3, nominal=0, classes=3, missing=0.0):
    """Overlapping classes of unequal size, each with a covariance of its own."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(rows) % (classes + 1) % classes)
    mixing = np.eye(numeric) + rng.normal(
        0, 0.3 / max(numeric, 1) ** 0.5, (classes, *[numeric] * 2)
    )
    numbers = (rng.normal(size=(rows, 1, numeric)) @ mixing[labels])[:, 0]
    numbers += rng.normal(size=(classes, numeric))[labels]
    codes = (rng.binomial(2, 0.3, (rows, nominal)) + labels[:, None]) % 4
    numbers[rng.random(numbers.shape) < missing] = np.nan
    codes[rng.random(codes.shape) < missing] = MISSING
    return table_of(labels, numbers, codes)


def awkward(seed):
    """A few rows with ties, gaps, tiny classes, and constant or redundant columns."""
    rng = np.random.default_rng(seed)
    rows, classes = rng.integers(6, 24), rng.integers(2, 4)
    labels = rng.choice(classes, rows, p=rng.dirichlet(np.full(classes, 4)))
    labels[rng.random(rows) < rng.choice([0, 0, 0.1])] = MISSING
    labels[:classes] = range(classes)

    def bell():
        return rng.normal(labels, 1)

    shared = bell()
    kinds = [
        *[bell] * 6,
        lambda: bell().round(),
        lambda: shared,
        lambda: np.full(rows, 0.1),
        lambda: np.where(labels == 0, 0.3, bell().round(1)),
        lambda: np.where(np.arange(rows) == rows - 1, 0.7, 0.1),
        lambda: np.where(labels == 1, np.nan, bell()),
    ]
    chosen = rng.choice(len(kinds), rng.integers(1, 4))
    numbers = np.column_stack([kinds[kind]() for kind in chosen])
    codes = rng.binomial(3, 0.3, (rows, rng.integers(0, 3)))
    gaps = rng.choice([0, 0, 0.15])
    numbers[rng.random(numbers.shape) < gaps] = np.nan
    codes[rng.random(codes.shape) < gaps] = MISSING
    return table_of(labels, numbers, codes)


def trained(table, model="naive-bayes", **options):
    return train(Summary(table), settings_of({"model": model, **options}))


def posteriors(table, model="naive-bayes", **options):
    """(rows, classes), for the training rows."""
    return trained(table, model, **options).posteriors(table.cells).T


def query(*numbers, codes=()):
    return Block(np.array([numbers], float), np.array(codes, int).reshape(-1, 1))
