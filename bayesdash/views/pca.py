"""Explained variance, and the handout's five steps."""

import numpy as np
import pandas as pd

from bayesdash.core.pca import Components, pca_notices
from bayesdash.core.settings import Settings
from bayesdash.core.table import Table
from bayesdash.locale import _, number, percent
from bayesdash.reading.dataset import Dataset
from bayesdash.settings.wording import pca_conventions
from bayesdash.solutions.document import Heading, Paragraph, grid, matrix
from bayesdash.views import charts
from bayesdash.views.parts import Figures, Pieces, note, remarks

MOST_BARS = 60
MOST_NAMED = 12
SHOWN_SCORES = 5


def variance(table: Table, found: Components, settings: Settings) -> Pieces:
    k = found.k
    count = min(len(found.eigenvalues), max(MOST_BARS, found.k))
    yield Figures(
        [
            (_("Components kept"), f"k = {k}"),
            (_("Variance kept"), percent(found.cumulative[k - 1])),
            (_("Numeric columns"), str(len(table.numeric))),
        ]
    )
    x = np.arange(count) + 1
    shares = 100 * found.eigenvalues[:count] / found.eigenvalues.sum()
    traces = [
        charts.bars(x[:k], shares[:k], _("kept"), charts.fill(0)),
        charts.bars(x[k:], shares[k:], _("dropped"), charts.fill(1) | {"color": charts.NEUTRAL}),
        charts.line(
            x,
            shares.cumsum(),
            _("cumulative share"),
            charts.stroke(0) | {"color": charts.COLOURS[1]},
            mode="lines+markers",
        ),
    ]
    rules = [charts.rule("x", k + 0.5, f"k = {k}")]
    if settings.pca and not settings.components:
        rules.append(charts.rule("y", 100 * settings.pca, f"α = {number(settings.pca)}"))
    rules[0]["label"]["textposition"] = "middle"
    yield charts.chart(
        _("Variance of each component, and its running total"),
        traces,
        charts.axis(_("component"), dtick=max(count // 15, 1)),
        charts.axis(_("share of the variance (%)"), range=[0, 105]),
        height=300,
        shapes=rules,
        barmode="overlay",
    )
    yield note(pca_conventions(settings))
    yield from remarks(pca_notices(table, found, settings))


def five_steps(table: Table, found: Components, settings: Settings) -> Pieces:
    names = table.numeric
    divisor = found.count - settings.pca_ddof
    yield Heading(_("1. Centre the data"))
    yield Paragraph("X̃ = (X − m) / s" if settings.standardize else "X̃ = X − m", "formula")
    labels = ["m", "s"] if settings.standardize else ["m"]
    yield matrix([found.mean, found.scale][: len(labels)], labels, names)
    yield Heading(_("2. Covariance"))
    yield Paragraph(f"Σ = X̃ᵀ X̃ / {divisor}", "formula")
    yield matrix(found.covariance, names, names)
    yield Heading(_("3. Eigenvectors, by falling eigenvalue"))
    yield Paragraph("Σ = V D Vᵀ", "formula")
    vectors = [f"v{at + 1}" for at in range(len(names))]
    caption = _("An eigenvector's sign is arbitrary. Here its largest entry is positive.")
    yield matrix(np.vstack([found.eigenvalues, found.basis]), ["λ", *names], vectors, caption)
    yield Heading(_("4. The smallest k that reaches α"))
    sums = found.eigenvalues.cumsum()
    total = number(found.eigenvalues.sum())
    yield grid(
        ["k", "λ", "(λ₁ + … + λₖ) / Σλ"],
        [
            (at + 1, value, f"{number(sums[at])} / {total} = {percent(found.cumulative[at])}")
            for at, value in enumerate(found.eigenvalues)
        ],
        marked=[(found.k - 1, column) for column in range(3)],
    )
    yield Heading(_("5. Project"))
    kept = vectors[: found.k] if found.k <= MOST_NAMED else [*vectors[:MOST_NAMED], "…"]
    yield Paragraph(f"Z = X̃ [{' '.join(kept)}]", "formula")
    scores = found.project(table.cells.numbers[:SHOWN_SCORES])
    lines = [(at + 1, *row) for at, row in enumerate(scores)]
    yield grid([_("row"), *found.names], lines, total_rows=len(table.labels))


def scores_frame(data: Dataset, found: Components) -> pd.DataFrame:
    frame = pd.DataFrame(found.project(data.table.cells.numbers), columns=found.names)
    if data.target:
        frame.insert(0, data.target, data.frame[data.target], allow_duplicates=True)
    return frame
