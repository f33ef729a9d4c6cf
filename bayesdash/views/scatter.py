"""Rows as points, a colour and a marker for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from bayesdash.core.pca import Components
from bayesdash.core.table import Floats, Ints, Table
from bayesdash.locale import _
from bayesdash.views import charts
from bayesdash.views.parts import Pieces, note

SYMBOLS_IN_3D = ("circle", "diamond", "square", "cross", "x", "circle-open", "square-open")


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points to draw, by class."""

    names: tuple[str, ...]
    classes: tuple[str, ...]
    rows: list[Ints]
    values: list[Floats]
    remark: str

    @classmethod
    def of(cls, table: Table, axes: Components | None, most: int = charts.MOST_POINTS) -> "Cloud":
        classes = table.classes or (_("all rows"),)
        labels = table.labels if table.classes else np.zeros_like(table.labels)
        rows = charts.sample(labels, len(classes), most)
        values = [table.cells.numbers[group] for group in rows]
        return cls(
            axes.names if axes else table.numeric,
            classes,
            rows,
            list(map(axes.project, values)) if axes else values,
            charts.sample_note(rows, int((labels >= 0).sum())),
        )

    def traces(self, x: int, y: int, size: int = 7, **more: Any) -> list[charts.Trace]:
        hover = f"{_('row')} %{{customdata}}<br>%{{x:.5g}} · %{{y:.5g}}"
        return [
            charts.points(v[:, x], v[:, y], name, charts.marker(at, size), legendgroup=str(at))
            | {"customdata": rows + 1, "hovertemplate": hover}
            | more
            for at, (name, rows, v) in enumerate(
                zip(self.classes, self.rows, self.values, strict=True)
            )
        ]

    def notes(self) -> Pieces:
        if self.remark:
            yield note(self.remark)


def plane(cloud: Cloud, x: int, y: int) -> Pieces:
    names = cloud.names[x], cloud.names[y]
    alt = _("Rows by class, on {columns}", columns=names)
    yield charts.chart(
        alt, cloud.traces(x, y), charts.axis(names[0]), charts.axis(names[1]), 440, dragmode="zoom"
    )
    yield from cloud.notes()


def space(cloud: Cloud, columns: Sequence[int]) -> Pieces:
    traces = cloud.traces(*columns[:2])
    names = [cloud.names[at] for at in columns]
    for at, (trace, values) in enumerate(zip(traces, cloud.values, strict=True)):
        style = charts.marker(at, 3) | {"symbol": SYMBOLS_IN_3D[at % len(SYMBOLS_IN_3D)]}
        trace |= {"type": "scatter3d", "z": values[:, columns[2]], "marker": style}
    scene = {
        f"{xyz}axis": {"title": {"text": charts.literal(n)}}
        for xyz, n in zip("xyz", names, strict=True)
    }
    alt = _("Rows by class, on {columns}", columns=names)
    view = {
        "aspectmode": "cube",
        "camera": {"center": {"z": -0.2}, "eye": {"x": 1.5, "y": 1.5, "z": 0.7}},
    }
    yield charts.chart(
        alt,
        traces,
        {},
        {},
        height=520,
        scene=scene | view,
        dragmode="turntable",
        margin=dict.fromkeys("lrtb", 0),
    )
    yield from cloud.notes()


def pairs(cloud: Cloud, columns: Sequence[int]) -> Pieces:
    """The lower triangle of the matrix of pairs."""
    side = len(columns) - 1
    traces = []
    layout = {}
    for x, y in combinations(range(len(columns)), 2):
        on = {"xaxis": f"x{x + 2}", "yaxis": f"y{y + 1}", "showlegend": (x, y) == (0, 1)}
        traces += cloud.traces(columns[x], columns[y], 5, **on)
    for at in range(side):
        span = [at / side, (at + 0.94) / side]
        across = cloud.names[columns[at]]
        down = cloud.names[columns[side - at]]
        layout[f"xaxis{at + 2}"] = charts.axis(across, domain=span, anchor=f"y{side + 1}")
        layout[f"yaxis{side - at + 1}"] = charts.axis(down, domain=span, anchor="x2")
    alt = _("Rows by class, on {columns}", columns=[cloud.names[at] for at in columns])
    yield charts.chart(alt, traces, {}, {}, height=max(440, 150 * side), **layout)
    yield from cloud.notes()
