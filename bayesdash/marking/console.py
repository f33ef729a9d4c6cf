"""Vectors, matrices and lists of labels as MATLAB, Octave, R, numpy and pandas print them."""

import re
from collections.abc import Callable

SCALE = re.compile(r"(\d\.\d+e[+-]\d+)\s*\*")  # MATLAB's common factor
WRAP = re.compile(r"Columns? \d+(?: (?:through|and) \d+)?:?|^ *(?:\[,\d+\] *)+$", re.M)
R_INDEX = re.compile(r"^ *\[\d+,?\](?=[ \t]+\S)", re.M)
CONSTRUCTOR = re.compile(r"\b(?:np\.)?(?:array|matrix|float64|c)\(")
FOOTER = re.compile(r"^(?:Levels|Name|dtype|Categories)\b.*|,\s*dtype=[^)]*", re.M)


def _cells(line: str, has_points: bool) -> list[str]:
    """A comma between digits is a decimal mark, unless points or its neighbours say otherwise."""
    cells: list[str] = []
    for word in re.split(r"[\s;\[\]()]+|,(?!\d)|(?<!\d),", line.replace(" %", "%")):
        cells += word.split(",") if has_points or word.count(",") > 1 else [word]
    return [cell for cell in cells if cell]


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        cells == [str(n) for n in range(start, start + len(cells))] for start in (0, 1)
    )


def entries(text: str, is_number: Callable[[str], bool]) -> tuple[list[str], float]:
    """Cells in reading order, without labels, and their common factor. A sentence has none."""
    scale, has_points = 1.0, bool(re.search(r"\.\d|\d\.[,\s\]]", text))
    if factor := SCALE.search(text):
        text, scale = text.replace(factor[0], "", 1), float(factor[1])
    rows: list[list[str]] = []
    for block in WRAP.split(CONSTRUCTOR.sub("(", FOOTER.sub("", text))):
        lines = [_cells(line, has_points) for line in R_INDEX.sub("", block).splitlines()]
        lines = [cells for cells in lines if any(map(is_number, cells))]
        if len(lines) > 1 and _counts_rows(lines[0]) and len(lines[1]) > len(lines[0]):
            del lines[0]
        numbered = _counts_rows([cells[0] for cells in lines]) and min(map(len, lines)) > 1
        if numbered or ("\n" in text.strip() and not any(is_number(cells[0]) for cells in lines)):
            lines = [cells[1:] for cells in lines]
        if not all(is_number(cell) for cells in lines for cell in cells):
            return [], scale
        if rows and len(lines) == len(rows):  # columns that did not fit the width
            rows = [row + line for row, line in zip(rows, lines, strict=True)]
        else:
            rows += lines
    return [cell for row in rows for cell in row], scale


def names(text: str) -> list[str]:
    text = R_INDEX.sub("", WRAP.sub("", FOOTER.sub("", re.sub(r"^\s*\w+\s*=", "", text))))
    text = re.sub(r"\barray\(|\)\s*$", "", text) if "array(" in text else text
    if quoted := re.findall(r"(?<!\w)'([^']*)'|\"([^\"]*)\"", text):
        return [single or double for single, double in quoted]
    lines = [re.split(r"[\s,;]+", line.strip(), maxsplit=1) for line in text.strip().splitlines()]
    for body in (lines, lines[1:]):  # numbered rows, perhaps under a header
        if _counts_rows([line[0] for line in body]) and min(map(len, body)) > 1:
            return [line[1] for line in body]
    return [name.strip() for name in re.split(r"[\n\t,;\[\]]", text) if name.strip()]
