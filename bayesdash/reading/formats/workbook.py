"""Excel and OpenDocument workbooks."""

import zipfile
from typing import BinaryIO

import numpy as np

from bayesdash.core.errors import DataError, Notice, require_one_of
from bayesdash.locale import Text
from bayesdash.reading.formats.isolated import ask_worker
from bayesdash.reading.layout import HEAD_ROWS, find_layout
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells, as_text, damaged_as

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def recognises(start: bytes) -> bool:
    return start.startswith((ZIP, OLE))


def read(file: BinaryIO, options: ReadingOptions) -> RawTable:
    if file.read(len(ZIP)) == ZIP:
        _inspect(file, options)
    limit = options.most_sheet_cells
    trim = options.skip is None
    sheets, name, shape, grid = ask_worker(
        "workbook", "Excel/ODS", file, options, limit, options.sheet, trim
    )
    if name is None:
        require_one_of("sheet", options.sheet, sheets)
    if not all(shape):
        raise DataError("Sheet {sheet} is empty. Choose one that holds a table.", sheet=name)
    options.require_shape(shape[0], shape[1], limit)
    layout = find_layout([list(map(as_text, row)) for row in grid[:HEAD_ROWS]], options)
    body = grid[layout.first_data_row :]
    columns = []
    for position in range(shape[1] if body else 0):
        cells = [row[position] for row in body]
        if all(type(cell) in (float, int) or cell == "" for cell in cells):
            numbers = np.array([np.nan if cell == "" else cell for cell in cells], float)
            columns.append(RawColumn(layout.name(position), numbers))
        else:
            columns.append(RawColumn(layout.name(position), SpeltCells.of(cells)))
    raw = RawTable(columns, Text("sheet {sheet} of a workbook", sheet=name), sheets=tuple(sheets))
    if len(sheets) > 1 and options.sheet is None:
        raw.notices.append(
            Notice("Sheet {sheet} is read, out of: {sheets}.", sheet=name, sheets=sheets)
        )
    raw.notices += layout.notices
    return raw


def _inspect(file: BinaryIO, options: ReadingOptions) -> None:
    with damaged_as("Excel/ODS"), zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith(("xl/", "content.xml")) for member in members):
        raise DataError(
            "This is a zip archive or a document, not a workbook. Unpack it, or export the table "
            "as CSV."
        )
    size = sum(member.file_size for member in members)
    if size > options.megabytes * 2**20:
        raise DataError(
            "Unpacked, the workbook holds {size} MB, and the limit is {limit} MB. Export the sheet "
            "as CSV.",
            size=-(-size // 2**20),
            limit=options.megabytes,
        )
