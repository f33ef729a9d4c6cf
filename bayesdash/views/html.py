"""Pieces as HTML. All text passes through `escape` here, and nowhere becomes markup."""

from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from bayesdash.locale import language
from bayesdash.solutions.document import Grid, Heading, Paragraph
from bayesdash.views.parts import Annotated, Beside, Branch, Chart, Figures, Piece

SHORT_CELL = 28
MOST_LEAVES_DOWNWARDS = 9
# Whatever a table holds, a saved page can fetch nothing.
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data: blob:"
)
DRAW_CHARTS = """for (const chart of document.querySelectorAll(".chart"))
Plotly.newPlot(chart, {...JSON.parse(chart.dataset.figure), config: {staticPlot: true}})"""


@cache
def stylesheet() -> str:
    return f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"


def as_html(pieces: Iterable[Piece], title: str = "") -> str:
    heading = f"<h1>{escape(title)}</h1>" if title else ""
    return f'<div class="bd" lang="{language.get()}">{heading}{"".join(map(_piece, pieces))}</div>'


def page(title: str, sections: Iterable[tuple[str, Iterable[Piece]]], paged: bool = False) -> str:
    """One file that opens offline. With `paged`, each section prints on a sheet of its own."""
    body = "".join(
        f"<section><h2>{escape(name)}</h2>{as_html(pieces)}</section>" for name, pieces in sections
    )
    if '<div class="chart"' in body:
        from plotly.offline import get_plotlyjs

        body += f"<script>{get_plotlyjs()}</script><script>{DRAW_CHARTS}</script>"
    return (
        f'<!doctype html><html lang="{language.get()}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title>{stylesheet()}"
        f'<body class="{_classes(report=True, paged=paged)}">'
        f"<h1>{escape(title)}</h1>{body}</body></html>"
    )


def _classes(**wanted: bool) -> str:
    return " ".join(name for name, is_wanted in wanted.items() if is_wanted)


def _piece(piece: Piece) -> str:
    match piece:
        case Heading(text):
            return f"<h3>{escape(text)}</h3>"
        case Paragraph(text, tone):
            role = ' role="alert"' if tone == "fault" else ""
            return f'<p class="{tone}"{role}>{escape(text)}</p>'
        case Grid():
            return _grid(piece)
        case Annotated():
            return _annotated(piece)
        case Beside(parts):
            return f'<div class="beside">{"".join(map(_piece, parts))}</div>'
        case Figures(items):
            cards = (f"<div><span>{escape(n)}</span><b>{escape(v)}</b></div>" for n, v in items)
            return f'<div class="figures">{"".join(cards)}</div>'
        case Branch():
            way = "down" if _leaves(piece) <= MOST_LEAVES_DOWNWARDS else ""
            return f'<div class="tree {way}"><ul>{_branch(piece)}</ul></div>'
        case Chart(figure, alt):
            from plotly.io.json import to_json_plotly

            wide = figure | {"layout": figure["layout"] | {"width": 700}}
            data = escape(to_json_plotly(wide))
            label = f'role="img" aria-label="{escape(alt)}"'
            return f'<div class="chart" {label} data-figure="{data}"></div>'


def _annotated(piece: Annotated) -> str:
    """A remark goes to the end of its line, so that columns stay in line."""
    text = piece.text
    parts = []
    at = 0
    waiting: list[str] = []
    for span in (*piece.spans, None):
        line, newline, rest = text[at : span.start if span else None].partition("\n")
        parts.append(escape(line))
        if newline or not span:
            parts += [*waiting, escape(newline + rest)]
            waiting = []
        if span:
            parts.append(f'<mark class="{span.tone}">{escape(text[span.start : span.end])}</mark>')
            waiting.append(f'<small class="{span.tone}">{escape(span.remark)}</small>')
            at = span.end
    return f'<div class="output" tabindex="0">{"".join(parts)}</div>'


def _grid(grid: Grid) -> str:
    def cell(text: str, place: tuple[int, int]) -> str:
        is_short = len(text) <= SHORT_CELL
        kind = _classes(short=is_short, long=not is_short, marked=place in grid.marked)
        return f'<td class="{kind}">{escape(text)}</td>'

    header = "".join(f"<th>{escape(text)}</th>" for text in grid.header)
    rows = (
        f"<tr>{''.join(cell(text, (row, at)) for at, text in enumerate(cells))}</tr>"
        for row, cells in enumerate(grid.rows)
    )
    caption = f'<div class="caption">{escape(grid.caption)}</div>' if grid.caption else ""
    return f'<div class="grid">{caption}<table><tr>{header}</tr>{"".join(rows)}</table></div>'


def _leaves(branch: Branch) -> int:
    return sum(map(_leaves, branch.children)) or 1


def _branch(branch: Branch) -> str:
    kind = _classes(node=True, leaf=bool(branch.colour), stressed=branch.stressed)
    style = f' style="--class:{branch.colour}"' if branch.colour else ""
    below = f"<ul>{''.join(map(_branch, branch.children))}</ul>" if branch.children else ""
    return (
        f'<li><span class="edge">{escape(branch.edge)}</span><span class="{kind}"{style}>'
        f"<b>{escape(branch.title)}</b><small>{escape(branch.detail)}</small></span>{below}</li>"
    )
