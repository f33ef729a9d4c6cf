"""Excel and OpenDocument workbooks."""

import re
import zipfile
from functools import reduce
from typing import BinaryIO

import numpy as np
from python_calamine import CalamineWorkbook

from bayesdash.core.errors import DataError, Notice, require_one_of
from bayesdash.locale import Text
from bayesdash.reading.layout import HEAD_ROWS, find_layout
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawColumn, RawTable, Words, as_text, damaged_as

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]+)(\d+)"[^>/]*>')
ERROR_CELL = re.compile(rb'<c r="([A-Z]+\d+)"[^>/]*t="e"')


def recognises(start: bytes) -> bool:
    return start.startswith((ZIP, OLE))


def read(file: BinaryIO, options: Options) -> RawTable:
    with damaged_as("workbook"):
        notices = _inspect(file, options) if file.read(len(ZIP)) == ZIP else []
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = tuple(book.sheet_names)
        name = _choose(book, options.sheet)
        sheet = book.get_sheet_by_name(name)
        options.require_shape(sheet.height, sheet.width)
        grid = sheet.to_python(skip_empty_area=options.skip is None)
    layout = find_layout([list(map(as_text, row)) for row in grid[:HEAD_ROWS]], options)
    columns = []
    for position, cells in enumerate(zip(*grid[layout.first_data_row :], strict=True)):
        if all(type(cell) in (float, int) or cell == "" for cell in cells):
            numbers = np.array([np.nan if cell == "" else cell for cell in cells], float)
            columns.append(RawColumn(layout.name(position), numbers))
        else:
            columns.append(RawColumn(layout.name(position), Words.of(cells)))
    if len(sheets) > 1 and options.sheet is None:
        notices.append(
            Notice("Sheet {sheet} is read, out of: {sheets}.", sheet=name, sheets=sheets)
        )
    form = Text("sheet {sheet} of a workbook", sheet=name)
    return RawTable(columns, form, notices + layout.notices, sheets)


def _choose(book: CalamineWorkbook, sheet: str | int | None) -> str:
    names = book.sheet_names
    if sheet is None:
        for name in names:
            if book.get_sheet_by_name(name).height > 1:
                return name
        raise DataError("The file is empty. Choose a file that holds a table.")
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    require_one_of("sheet", sheet, names)
    return str(sheet)


def _inspect(file: BinaryIO, options: Options) -> list[Notice]:
    """Check sizes before the library lays a sheet out in memory, and find the errors it blanks."""
    errors = []
    with zipfile.ZipFile(file) as archive:
        options.require_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                xml, columns, last_row = archive.read(member), {b"A"}, 0
                for cell in FILLED_CELL.finditer(xml):
                    columns.add(cell[1])
                    last_row = max(last_row, int(cell[2]))
                width = max(
                    reduce(lambda n, letter: n * 26 + letter - 64, name, 0) for name in columns
                )
                options.require_shape(last_row, width)
                errors += (
                    [cell.decode() for cell in ERROR_CELL.findall(xml)] if b't="e"' in xml else []
                )
    if not errors:
        return []
    return [
        Notice("Spreadsheet errors in the workbook are read as missing: {cells}.", cells=errors)
    ]
