"""The count, probability and density tables of naive Bayes."""

from collections.abc import Iterator

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.factor import ColumnFactor
from bayesdash.core.families.categorical import Categorical
from bayesdash.core.families.words import Multinomial
from bayesdash.core.settings import Settings
from bayesdash.locale import _, from_log, number
from bayesdash.solutions.document import Grid, Paragraph, grid
from bayesdash.solutions.explanation import prior_grid
from bayesdash.steps.terms import column_factors
from bayesdash.views import charts
from bayesdash.views.distributions import curve, heights
from bayesdash.views.parts import Beside, Figures, Pieces, note

MOST_TABLES = 30


def numeric_factors(model: Classifier) -> list[ColumnFactor]:
    return [factor for factor in column_factors(model) if not isinstance(factor, Categorical)]


def counted_factors(model: Classifier) -> list[Categorical]:
    found = (factor for factor in column_factors(model) if isinstance(factor, Categorical))
    return [factor for factor in found if not isinstance(factor, Multinomial)]


def smoothed(total: str, settings: Settings, values: str = "V") -> str:
    if not settings.is_smoothed:
        return f"n / {total}"
    if settings.m is not None:
        return f"(n + {number(settings.m)}/{values}) / ({total} + {number(settings.m)})"
    return f"(n + {number(settings.laplace)}) / ({total} + {number(settings.laplace)} × {values})"


def _count_table(factor: Categorical, classes: tuple[str, ...]) -> Grid:
    def cell(label: int, value: int) -> str:
        text = f"{factor.counts[label, value]}/{factor.totals[label, value]}"
        if factor.above[label, value]:
            text += " → " + "/".join(number(float(side)) for side in factor.terms(value, label))
        return f"{text} = {number(probabilities[label, value], 4)}"

    probabilities = factor.probabilities
    lines = (
        [level, *(cell(at, v) for at in range(len(classes)))]
        for v, level in enumerate(factor.levels)
    )
    zeros = [
        (int(value), int(label) + 1) for label, value in np.argwhere(factor.counts[:, :99] == 0)
    ]
    return grid([factor.name, *classes], lines, marked=zeros, total_rows=len(factor.levels))


def _zeros(factors: list[Categorical], classes: tuple[str, ...]) -> Iterator[str]:
    for factor in factors:
        for label, value in np.argwhere(factor.counts == 0):
            yield f"P({factor.name} = {factor.levels[value]} | {classes[label]})"


def count_tables(model: Classifier) -> Pieces:
    classes = model.summary.table.classes
    settings = model.settings
    factors = counted_factors(model)
    if not factors:
        yield prior_grid(model)
        return
    if not (zeros := list(_zeros(factors, classes))):
        if not model.summary.table.texts:
            yield Paragraph(_("No count is zero, so Laplace has nothing to mend here."))
    elif not settings.is_smoothed:
        yield Paragraph(
            _("Each of these zeros rules its class out: {zeros}.", zeros=zeros), "answer"
        )
    elif settings.m:
        yield Paragraph(_("The m-estimate mends these zeros: {zeros}.", zeros=zeros), "answer")
    else:
        yield Paragraph(_("Laplace mends these zeros: {zeros}.", zeros=zeros), "answer")
    yield Beside([prior_grid(model), *(_count_table(f, classes) for f in factors[:MOST_TABLES])])
    if settings.is_smoothed:
        text = _(
            "P(value | class) is shown as n / n_class, then as {formula}, "
            "V being the attribute's number of values.",
            formula=smoothed("n_class", settings),
        )
        yield note(text)
    if len(factors) > MOST_TABLES:
        yield note(_("First {shown} of {total} columns.", shown=MOST_TABLES, total=len(factors)))


def estimates(model: Classifier) -> Pieces:
    def line(factor: ColumnFactor) -> list[object]:
        found = factor.parameters().items()
        cells = (
            " · ".join(f"{name} = {number(v[at])}" for name, v in found)
            for at in range(len(classes))
        )
        return [factor.name, factor.title, *cells]

    classes = model.summary.table.classes
    factors = numeric_factors(model)
    if factors:
        yield grid(
            [_("column"), _("family"), *classes], map(line, factors), total_rows=len(factors)
        )


def density(model: Classifier, factor: ColumnFactor, value: float | None) -> Pieces:
    """Each class's curve and, at `value`, its height with the arithmetic."""
    classes = model.summary.table.classes
    x, height = curve(factor, model.summary.values(factor.column))
    mode = "lines" if factor.is_density else "lines+markers"
    traces = [
        charts.line(x, height[at], name, charts.stroke(at), mode=mode)
        for at, name in enumerate(classes)
    ]
    at_value = np.array([np.nan if value is None else value])
    covered = bool(factor.covers(at_value)[0])
    if covered:
        logs = factor.log_density(at_value)[:, 0]
        titles = [f"P({factor.name} = {number(at_value[0], 10)} | {label})" for label in classes]
        yield Figures(
            [(title, number(np.exp(log), 3)) for title, log in zip(titles[:4], logs, strict=False)]
        )
        traces += [
            charts.points(at_value, y, "", charts.marker(at, 11))
            for at, y in enumerate(heights(factor, at_value))
        ]
    yield charts.chart(
        _("The fitted curve of {column} in each class", column=factor.name),
        traces,
        charts.axis(factor.name),
        charts.axis(_("density") if factor.is_density else _("probability"), rangemode="tozero"),
        height=270,
        shapes=[charts.rule("x", at_value[0])] if covered else [],
    )
    if covered:
        worked = (f"{factor.formula(value, at)} = {from_log(log)}" for at, log in enumerate(logs))
        yield grid(["", _("calculation")], zip(titles, worked, strict=True))
    elif value is not None:
        yield note(_("This family does not allow that value."))
    if factor.is_density:
        yield note(
            _("A density, not a probability, so it may exceed 1: {columns}.", columns=factor.name)
        )
