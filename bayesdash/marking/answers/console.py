"""Vectors, matrices and lists of labels as MATLAB, Octave, R, numpy and pandas print them."""

import re

from bayesdash.marking.answers.arithmetic import Number, evaluate

PROMPT = re.compile(r"^ *(?:>>>?|>(?= )|octave:\d+>|In ?\[\d+\]:)(.*)", re.M)
SCALE = re.compile(r"^\s*(\d\.\d+e[+-]\d+) *\* *\n")  # MATLAB's common factor
WRAP = re.compile(r"Columns? \d+(?: (?:through|and) \d+)?:?|^ *(?:\[,\d+\] *)+$", re.M)
R_INDEX = re.compile(r"^ *\[\d+,?\](?=[ \t]+\S)", re.M)
CONSTRUCTOR = re.compile(r"\b(?:(?:np|numpy)\.\w+|array|matrix|float64|c)\(")
FOOTER = re.compile(r"^(?:Levels|Name|dtype|Categories)\b.*|,\s*dtype=[^)]*", re.M)
NO_IMAGINARY_PART = re.compile(r"(?<=[\d.]) {0,20}[+-] ?0(?:\.0*)?(?:e[+-]0+)?[ij]\b")


def printed(text: str) -> str:
    """Without the command that was typed, and what a console adds round a value."""
    output = PROMPT.sub("", text)
    text = output if output.strip() else PROMPT.sub(r"\1", text)
    text = CONSTRUCTOR.sub("(", FOOTER.sub("", text))
    return NO_IMAGINARY_PART.sub("", R_INDEX.sub("", WRAP.sub("columns", text)))


def _cells(line: str, has_points: bool) -> list[str]:
    """A comma between digits is a decimal mark, unless points or its neighbours say otherwise."""
    line = re.sub(r" ?\* ?10\^\(?([+-]?\d+)\)?", r"e\1", line.replace(" %", "%"))
    line = re.sub(r"(?<=\d),? (?:and|et|ja) (?=-?\d)", " ", line)
    line = line.replace(")/(", "/").replace("-((", "((-")  # a fraction from LaTeX
    cells: list[str] = []
    for word in re.split(r"[\s;\[\](){}|]+|,(?!\d)|(?<!\d),", line):
        cells += word.split(",") if has_points or word.count(",") > 1 else [word]
    return [cell for cell in cells if cell]


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        cells == [str(n) for n in range(start, start + len(cells))] for start in (0, 1)
    )


def _blocks(text: str) -> list[list[list[str]]]:
    """Runs of lines that hold numbers. A line of titles starts a new run."""
    has_points = bool(re.search(r"\.\d|\d\.[,\s\]]", text))
    blocks: list[list[list[str]]] = [[]]
    for line in text.splitlines():
        cells = _cells(line, has_points)
        if any(map(evaluate, cells)):
            blocks[-1].append(cells)
        elif cells:
            blocks.append([])
    return [block for block in blocks if block]


def _without_titles(lines: list[list[str]], may_be_named: bool) -> list[list[str]]:
    titles = [cell for cell in lines[0] if evaluate(cell)]
    if len(lines) > 1 and _counts_rows(titles) and len(lines[1]) > len(titles):
        lines = lines[1:]
    if _counts_rows([cells[0] for cells in lines]) and min(map(len, lines)) > 1:
        return [cells[1:] for cells in lines]
    if not may_be_named or any(evaluate(cells[0]) for cells in lines):
        return lines
    first_numbers = (next(at for at, cell in enumerate(cells) if evaluate(cell)) for cells in lines)
    return [cells[first:] for cells, first in zip(lines, first_numbers, strict=True)]


def _of_size(block: list[list[str]], expected: int) -> list[str] | None:
    """A block's cells if they are as many as expected, with or without a name for each line."""
    for first in (0, 1):
        cells = [cell for line in block for cell in line[first:]]
        is_name = not first or all(line[0].isdigit() for line in block)
        if len(cells) == expected and is_name and all(map(evaluate, cells)):
            return cells
    return None


def _joined(blocks: list[list[list[str]]], may_be_named: bool) -> list[str]:
    rows: list[list[str]] = []
    for block in blocks:
        lines = _without_titles(block, may_be_named)
        if len(lines) == len(rows):  # columns that did not fit the width
            rows = [row + line for row, line in zip(rows, lines, strict=True)]
        else:
            rows += lines
    return [cell for row in rows for cell in row]


def entries(text: str, expected: int = 0) -> list[Number]:
    """The numbers in reading order, without the names of rows and columns. A sentence has none.

    Counts and classes can look like row numbers, and then the `expected` size decides.
    """
    scale = 1.0
    if factor := SCALE.match(text):
        text = text[factor.end() :]
        scale = float(factor[1])
    blocks = _blocks(text)
    has_lines = "\n" in text.strip()
    cells = _joined(blocks, has_lines)
    if has_lines and blocks and expected and len(cells) != expected:
        cells = _of_size(blocks[-1], expected) or cells
    numbers = [evaluate(cell) for cell in cells]
    if None in numbers:
        return []
    return [Number(n.value * scale, n.margin * scale, n.digits) for n in numbers if n]


def names(text: str) -> list[str]:
    text = re.sub(r"^\s*\w+\s*=", "", printed(text))
    if quoted := re.findall(r"(?<!\w)'([^']*)'|\"([^\"]*)\"", text):
        return [single or double for single, double in quoted]
    text = re.sub(r"^\s*\((\[.*\])\)\s*$", r"\1", text, flags=re.S)
    text = re.sub(r"^ *columns *$", "", text, flags=re.M)
    lines = [re.split(r"[\s,;]+", line.strip(), maxsplit=1) for line in text.strip().splitlines()]
    for body in (lines, lines[1:]):  # numbered rows, perhaps under a header
        if _counts_rows([line[0] for line in body]) and min(map(len, body)) > 1:
            return [line[1] for line in body]
    return [name.strip() for name in re.split(r"[\n\t,;\[\]]", text) if name.strip()]
