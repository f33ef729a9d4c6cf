"""Histograms with candidate curves, the three verdicts, and the prior."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import NormalDist

import numpy as np

from bayesdash.analysis.advice import Advice
from bayesdash.core import shapes
from bayesdash.core.errors import DataError
from bayesdash.core.factor import ColumnFactor
from bayesdash.core.families import FAMILIES
from bayesdash.core.families.categorical import Categorical, NominalColumns
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Block, Floats, measuring_step
from bayesdash.locale import _, display, number
from bayesdash.settings.wording import family_name
from bayesdash.solutions.document import Grid, Heading, Paragraph, grid
from bayesdash.views import charts
from bayesdash.views.parts import Chart, Pieces, note

CURVE_POINTS = 160
QUANTILES = 100
MOST_PANELS = 6
MOST_LEVELS = 30


def _verdicts(shape: shapes.Shape) -> str:
    if shape.reason:
        return f"{_('no verdict')}: {shape.reason}"
    return ", ".join(
        [
            _("asymmetric") if shape.asymmetric else _("symmetric"),
            _("one hump") if shape.unimodal else _("several humps"),
            _("discrete") if shape.discrete else _("continuous"),
        ]
    )


def overview(advice: list[Advice], classes: tuple[str, ...], chosen: str = "") -> Grid:
    return grid(
        [_("column"), _("suggested family"), *classes],
        ([e.column, family_name(e.family), *map(_verdicts, e.shapes)] for e in advice),
        marked=[(at, 0) for at, entry in enumerate(advice) if entry.column == chosen],
        total_rows=len(advice),
    )


def suggestion(advice: list[Advice]) -> Paragraph:
    if all(shape.reason for entry in advice for shape in entry.shapes):
        return Paragraph(
            _("There is too little data for a verdict, so the normal curve stays."), "answer"
        )
    if other := [f"{e.column} ({family_name(e.family)})" for e in advice if e.family != "normal"]:
        return Paragraph(
            _("Another family suits these columns better: {columns}.", columns=other), "answer"
        )
    return Paragraph(
        _("Nothing speaks against the bell curve: a Gaussian suits each class."), "answer"
    )


def evidence(entry: Advice, classes: tuple[str, ...]) -> Pieces:
    def line(label: str, shape: shapes.Shape) -> list[object]:
        skew = f"{number(shape.skewness, 3)} (p = {number(shape.skewness_p, 2)})"
        dip = f"{number(shape.dip, 3)} (p = {number(shape.dip_p, 2)})"
        tests = [number(shape.skewness, 3), None] if shape.reason else [skew, dip]
        return [
            label,
            _verdicts(shape),
            *tests,
            f"{display(shape.distinct)} / {display(shape.rows)}",
        ]

    header = [_("class"), _("verdicts"), _("skewness"), _("dip test"), _("distinct values / rows")]
    yield grid(header, map(line, classes, entry.shapes))
    yield note(
        _(
            "Asymmetric: skewness beyond ±{skew} with p under {p}. Several humps: the dip test's p "
            "under {dip}, ties being spread out. Discrete: at most {few} values ({whole} if whole "
            "numbers) or small counts, each seen {repeats} times on average.",
            skew=shapes.LARGE_SKEWNESS,
            p=shapes.SIGNIFICANCE,
            dip=shapes.DIP_SIGNIFICANCE,
            few=shapes.FEW_VALUES,
            whole=shapes.FEW_WHOLE_VALUES,
            repeats=shapes.ROWS_PER_VALUE,
        )
    )


def curve(factor: ColumnFactor, values: Floats) -> tuple[Floats, Floats]:
    """Where to draw a fitted family, and its height there for each class."""
    x = np.linspace(*charts.padded(values, 0.15), CURVE_POINTS)
    if not factor.is_density:
        x = np.unique(values[~np.isnan(values)])
        x = x[:: len(x) // CURVE_POINTS + 1]
    return x, heights(factor, x)


def heights(factor: ColumnFactor, x: Floats) -> Floats:
    block = Block(np.repeat(x[:, None], factor.column + 1, axis=1), np.empty((0, len(x)), int))
    return np.exp(factor.log_likelihood(block)) * factor.covers(factor.read(block))


def candidates(
    summary: Summary, column: int, settings: Settings, families: list[str]
) -> Iterator[ColumnFactor]:
    if summary.columns.total().scatter[column] > 0:
        for family in families:
            with suppress(DataError):  # a family that cannot take these values is no candidate
                yield FAMILIES[family].fit(summary, column, settings)


def _edges(values: Floats, bins: int) -> Floats:
    """Bins span whole measuring steps, or rounding would show as a comb."""
    low = np.nanmin(values)
    high = np.nanmax(values)
    step = measuring_step(values[:5000]) or 1.0
    width = step * max(np.ceil((high - low) / bins / step), 1)
    return low - step / 2 + width * np.arange(int((high - low + step / 2) / width) + 2)


def histograms(summary: Summary, column: int, factors: list[ColumnFactor], bins: int) -> Pieces:
    """A panel for each class, over one x axis."""
    values = summary.values(column)
    name = summary.numeric[column]
    if np.isnan(values).all():
        return
    classes = summary.table.classes[:MOST_PANELS]
    edges = _edges(values, bins)
    middles = (edges[1:] + edges[:-1]) / 2
    curves = [curve(factor, values) for factor in factors]
    traces = []
    layout = {}
    count = len(classes)
    for at, (label, group) in enumerate(
        zip(classes, summary.values_by_class(column), strict=False)
    ):
        density = np.histogram(group, edges)[0] / max(len(group), 1) / np.diff(edges)
        on = {"yaxis": f"y{at + 2}"}
        traces.append(charts.bars(middles, density, label, charts.fill(at, 0.6), **on))
        for kind, (factor, (x, height)) in enumerate(zip(factors, curves, strict=True)):
            style = charts.stroke(kind) | {
                "color": (charts.NEUTRAL, charts.ALERT, *charts.COLOURS[::-1])[kind]
            }
            y = height[at] / (1 if factor.is_density else measuring_step(x))
            more = {
                "showlegend": at == count - 1,
                "mode": "lines" if factor.is_density else "lines+markers",
            }
            traces.append(charts.line(x, y, str(factor.title), style, **on | more))
        domain = [1 - (at + 0.9) / count, 1 - at / count]
        layout[f"yaxis{at + 2}"] = charts.axis(
            _("density"), domain=domain, anchor="x", rangemode="tozero"
        )
    alt = _("Histogram of {column} in each class, with fitted curves", column=name)
    x_axis = charts.axis(name, anchor=f"y{count + 1}")
    yield charts.chart(alt, traces, x_axis, {}, 90 + 120 * count, bargap=0.04, **layout)
    if len(summary.table.classes) > MOST_PANELS:
        yield note(_("The first {count} classes are drawn.", count=MOST_PANELS))


def quantile_plot(summary: Summary, column: int) -> Pieces:
    traces = [charts.line([-2.7, 2.7], [-2.7, 2.7], "", {"color": charts.NEUTRAL, "dash": "dash"})]
    groups = zip(summary.table.classes[:MOST_PANELS], summary.values_by_class(column), strict=False)
    for at, (label, group) in enumerate(groups):
        if len(group) > 1 and np.ptp(group):
            count = min(len(group), QUANTILES)
            levels = (np.arange(count) + 0.5) / count
            seen = (np.quantile(group, levels, method="hazen") - group.mean()) / group.std(ddof=1)
            traces.append(
                charts.points(
                    list(map(NormalDist().inv_cdf, levels)), seen, label, charts.marker(at, 6)
                )
            )
    alt = _("Q-Q plot of {column}", column=summary.numeric[column])
    yield charts.chart(
        alt, traces, charts.axis(_("normal quantile")), charts.axis(_("standardised value")), 330
    )
    yield note(_("Q-Q plot: points near the line mean a bell shape."))


def bar_chart(summary: Summary, column: int) -> Chart:
    factor = NominalColumns.fit(summary, Settings()).split()[column]
    return count_chart(factor, summary.table.classes)


def count_chart(factor: Categorical, classes: tuple[str, ...], unit: str = "") -> Chart:
    shown = np.sort(np.argsort(-factor.counts.sum(axis=0), kind="stable")[:MOST_LEVELS])
    traces = [
        charts.bars(
            np.arange(len(shown)), counts[shown], label, charts.fill(at), hoverinfo="y+name"
        )
        for at, (label, counts) in enumerate(zip(classes, factor.counts, strict=True))
    ]
    alt = _("Rows of each class for each value of {column}", column=factor.name)
    return charts.chart(
        alt,
        traces,
        charts.axis(factor.name, [factor.levels[at] for at in shown]),
        charts.axis(unit or _("rows")),
    )


def prior(summary: Summary, settings: Settings) -> Pieces:
    classes = summary.table.classes
    sizes = summary.sizes.tolist()
    yield Heading(_("The prior P(C)"))
    if len(classes) == 2:
        yield Paragraph(_("The class is a discrete event with two outcomes: a Bernoulli variable."))
    else:
        yield Paragraph(
            _("The class is a discrete event with several outcomes: a categorical variable.")
        )
    shares = (f"{size}/{sum(sizes)} = {number(size / sum(sizes))}" for size in sizes)
    yield grid([_("class"), "P(C) = n / N"], zip(classes, shares, strict=True))
    if settings.prior != Settings.prior:
        yield note(_("The models use the prior that is set, and not these shares."))
