"""The quantities of a lab, as questions: all that a student's output may hold."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product

from bayesdash.core.models import GAUSSIAN, TREES
from bayesdash.marking.asking.slots import row_text
from bayesdash.marking.judging.attempt import unavailable
from bayesdash.marking.judging.key import Key, Marker
from bayesdash.reading.texts import words_in

MOST_OF_A_KIND = 100
SMALL_TABLE_CELLS = 20_000  # beyond it, nothing is validated or grown unasked


def _of_naive_bayes(
    marker: Marker, rows: list[Mapping[str, str | float]]
) -> Iterator[Iterable[str]]:
    table = marker.bench.table
    cells = [
        f"{c}={v}" for c, levels in zip(table.nominal, table.levels, strict=True) for v in levels
    ]
    cells += [
        row_text({c: row[c]}, table) for row in rows for c in table.numeric if row.get(c, "") != ""
    ]
    for column in table.texts:
        yield [f"vocabulary({column})"]
        words = dict.fromkeys(word for row in rows for word in words_in(str(row.get(column, ""))))
        cells += [f"{column}={word}" for word in words]
    yield (f"P({cell}|{label})" for cell, label in product(cells, table.classes))
    estimates = product(table.numeric, table.classes, ("mean", "sd", "variance"))
    yield (f"{name}({column}|{label})" for column, label, name in estimates)


def _of_trees(marker: Marker) -> Iterator[Iterable[str]]:
    table = marker.bench.table
    yield "entropy", "best_attribute", "tree"
    kinds = ("gain", "split_information", "gain_ratio")
    yield (f"{kind}({column})" for column, kind in product(table.features, kinds))
    yield (f"threshold({column})" for column in table.numeric)
    columns = zip(table.nominal, table.levels, strict=True)
    yield (f"entropy({column}={level})" for column, levels in columns for level in levels)
    with unavailable():
        root = marker.key("best_attribute").right.step.value.best[0]
        levels = dict(zip(table.nominal, table.levels, strict=True)).get(root, ())
        others = [column for column in table.features if column != root]
        yield (f"gain({column}|{root}={level})" for level, column in product(levels, others))


def _groups(marker: Marker, rows: list[Mapping[str, str | float]]) -> Iterator[Iterable[str]]:
    table, settings = marker.bench.table, marker.settings
    classes = table.classes
    is_small = table.size <= SMALL_TABLE_CELLS
    yield (f"P({label})" for label in classes)
    if settings.reduces:
        yield "covariance", "eigenvalues", "eigenvectors", "k"
    if settings.model in GAUSSIAN:
        names = ("mean", "covariance", "determinant")
        yield (f"{name}({label})" for label, name in product(classes, names))
    elif not settings.reduces:
        yield from _of_naive_bayes(marker, rows)
    for row in (row_text(values, table) for values in rows):
        forms = ["P({label}|{row})", "score({label}|{row})", "P({row}|{label})"]
        forms += ["discriminant({label}|{row})"] if settings.model in GAUSSIAN else []
        forms += ["weighted({label}|{row})"] if settings.cost else []
        yield (form.format(label=label, row=row) for label, form in product(classes, forms))
        yield f"P({row})", f"class({row})"
    if is_small and (table.nominal or settings.model in TREES):
        yield from _of_trees(marker)
    if is_small and (settings.model in GAUSSIAN or settings.reduces):
        yield "cv_error", "accuracy"


def catalogue(marker: Marker, rows: list[Mapping[str, str | float]]) -> list[Key]:
    """`rows` are those that the student may have classified."""
    keys = {}
    for group in _groups(marker, rows):
        for text in islice(group, MOST_OF_A_KIND):
            with unavailable():
                keys[text] = marker.key(text)
    return list(keys.values())
