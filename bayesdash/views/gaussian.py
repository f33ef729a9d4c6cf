"""Decision regions, and the parameters behind them."""

from collections.abc import Sequence

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.gaussian import Gaussian, discriminant
from bayesdash.core.scoring import with_costs
from bayesdash.core.table import Floats, Ints
from bayesdash.locale import _, display, from_log, number, percent
from bayesdash.solutions.document import Heading, grid, matrix
from bayesdash.solutions.explanation import written_priors
from bayesdash.views import charts
from bayesdash.views.parts import Beside, Pieces, note
from bayesdash.views.scatter import Cloud

GRID_SIDE = 60
LINE_POINTS = 2000
ELLIPSE_SDS = 2
MOST_CLASSES_SHOWN = 12


def _scores(model: Classifier, axes: Sequence[int], points: Floats) -> Floats:
    """g for each class and its cost, from the Gaussians' margins on these axes."""
    whole = model.gaussian
    assert whole
    at = np.array(axes)
    margin = Gaussian(
        (), np.arange(len(at)), whole.mean[:, at], whole.covariance[:, at[:, None], at]
    )
    scores = discriminant(*margin.terms(points)) + model.log_prior
    return with_costs(scores, model.settings, model.summary.table)


def regions(model: Classifier, predicted: Ints, axes: Sequence[int]) -> Pieces:
    """`axes` are one or two places among the Gaussian's columns."""
    factor, table = model.gaussian, model.summary.table
    assert factor
    cloud = Cloud.of(table, model.components)
    columns = factor.columns[list(axes)].tolist()
    values = np.vstack(cloud.values)[:, columns]
    values = np.vstack([values, factor.mean[:, list(axes)]])
    missed = predicted != table.labels
    wrong = np.append(missed[np.concatenate(cloud.rows)], [False] * len(factor.mean))
    ring = {"symbol": "circle-open", "size": 15, "color": charts.ALERT, "line": {"width": 2}}
    if len(axes) == 1:
        yield from _densities(model, cloud, axes[0], values[:, 0], wrong, ring)
    else:
        marked = charts.points(*values[wrong].T, _("misclassified"), ring, hoverinfo="skip")  # type: ignore[call-arg]
        x, y = (np.linspace(*charts.padded(column), GRID_SIDE) for column in values.T)
        yield charts.chart(
            _("Decision regions, with each class's ellipse and the misclassified rows"),
            [*_areas(model, axes, x, y), *cloud.traces(*columns), *_ellipses(factor, axes), marked],
            charts.axis(factor.names[axes[0]], range=[x[0], x[-1]], showgrid=False),
            charts.axis(factor.names[axes[1]], range=[y[0], y[-1]], showgrid=False),
            height=420,
        )
    errors = int(missed[table.labelled].sum())
    rows = len(table.labelled)
    sentences = [
        _(
            "Misclassified training rows: {errors} of {rows} ({share}).",
            errors=errors,
            rows=rows,
            share=percent(errors / rows),
        ),
        _("Ellipses lie two standard deviations from each mean.") if len(axes) == 2 else "",
        cloud.remark,
    ]
    if len(factor.names) > len(axes):
        sentences.append(
            _(
                "The regions are those of a classifier that sees only the columns drawn, the "
                "others being marginalised. The rings are the errors of the full one, "
                "on {count} columns.",
                count=len(factor.names),
            )
        )
    yield note(" ".join(filter(None, sentences)))


def _areas(model: Classifier, axes: Sequence[int], x: Floats, y: Floats) -> list[charts.Trace]:
    scores = _scores(model, axes, np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2))
    second, first = np.sort(scores, axis=0)[-2:]
    return [
        {
            "type": "contour",
            "x": x,
            "y": y,
            "z": (own - np.where(own == first, second, first))
            .reshape(len(y), -1)
            .astype(np.float32),
            "contours": {"type": "constraint", "operation": "<", "value": 0},
            "fillcolor": charts.colour(label, 0.14),
            "line": {"color": charts.NEUTRAL, "width": 1},
            "showlegend": False,
            "hoverinfo": "skip",
        }
        for label, own in enumerate(scores)
        if (own == first).any()
    ]


def _ellipses(factor: Gaussian, axes: Sequence[int]) -> list[charts.Trace]:
    turn = np.linspace(0, 2 * np.pi, 61)
    at = np.array(axes)
    traces = []
    for label, mean in enumerate(factor.mean[:, at]):
        root = np.linalg.cholesky(
            factor.covariance[0 if factor.is_pooled else label][at[:, None], at]
        )
        x, y = mean[:, None] + ELLIPSE_SDS * root @ [np.cos(turn), np.sin(turn)]
        traces.append(
            charts.line(x, y, "", charts.stroke(label), legendgroup=str(label), hoverinfo="skip")
        )
    return traces


def _densities(
    model: Classifier,
    cloud: Cloud,
    axis: int,
    values: Floats,
    wrong: np.ndarray,
    ring: dict[str, object],
) -> Pieces:
    assert model.gaussian
    x = np.linspace(*charts.padded(values, 0.15), LINE_POINTS)
    name = model.gaussian.names[axis]
    scores = _scores(model, [axis], x[:, None])
    best = scores.argmax(axis=0)
    heights = np.exp(scores) / np.sqrt(2 * np.pi)
    cuts = []
    for at in np.flatnonzero(np.diff(best)):
        before, after = scores[best[at], at : at + 2] - scores[best[at + 1], at : at + 2]
        cuts.append(x[at] + (x[1] - x[0]) * before / (before - after))
    lanes = (
        -0.05
        * heights.max()
        * (1 + np.repeat(np.arange(len(cloud.rows)), list(map(len, cloud.rows))))
    )
    traces = []
    start = 0
    for label, (title, rows) in enumerate(zip(cloud.classes, cloud.rows, strict=True)):
        own = slice(start, start + len(rows))
        start = start + len(rows)
        traces.append(charts.line(x[::8], heights[label, ::8], title, charts.stroke(label)))
        traces.append(charts.points(values[own], lanes[own], "", charts.marker(label, 6)))
    traces.append(
        charts.points(values[wrong], lanes[wrong[: len(lanes)]], _("misclassified"), ring)
    )
    yield charts.chart(
        _("Each class's density times its prior, and the thresholds between them"),
        traces,
        charts.axis(name),
        charts.axis(_("cost × P(C) × p(z | C)") if model.settings.cost else "P(C) × p(z | C)"),
        height=400,
        shapes=[charts.rule("x", cut, number(cut, 4)) for cut in cuts],
    )
    yield note(
        _(
            "Thresholds: {values}.",
            values=" ; ".join(number(cut, 5) for cut in cuts) or display(None),
        )
    )


def parameters(model: Classifier) -> Pieces:
    factor, classes = model.gaussian, model.summary.table.classes
    assert factor
    determinants = np.broadcast_to(factor.log_determinant, len(classes))
    yield Heading(_("Parameters θ"))
    priors = written_priors(model)
    lines = zip(classes, priors, map(from_log, determinants), determinants, strict=True)
    means = matrix(factor.mean, classes, factor.names, "μ = (z₁ + … + zₙ) / n")
    yield Beside(
        [grid([_("class"), "P(C)", "|Σ|", "ln|Σ|"], lines, _("Prior and determinant")), means]
    )
    counts, ddof = model.prior.counts, model.settings.ddof
    divisors = [counts.sum() - ddof * len(counts)] if factor.is_pooled else counts - ddof
    titles = [_("pooled")] if factor.is_pooled else classes[:MOST_CLASSES_SHOWN]
    how = _("floored or shrunk") if factor.adjusted else ""
    yield Beside(
        [
            matrix(
                covariance,
                factor.names,
                factor.names,
                f"Σ({title}) = ∑ᵢ (zᵢ − μ)(zᵢ − μ)ᵀ / {divisor:.0f} {how}",
            )
            for title, covariance, divisor in zip(titles, factor.covariance, divisors, strict=False)
        ]
    )
    if len(titles) < len(factor.covariance):
        yield note(_("The first {count} classes are drawn.", count=len(titles)))
