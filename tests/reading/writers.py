"""Rows as the bytes of each format. Workbooks are written directly, which is quick at any size."""

# mypy: allow-untyped-defs, no-check-untyped-defs

import io
import struct
import zipfile

import numpy as np
from scipy.io import savemat

ODS_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def text(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows).encode()


def arff(rows, sparse=False):
    names, *body = rows
    lines = ["@relation table"]
    for name, cells in zip(names, zip(*body, strict=True), strict=True):
        kind = f"{{{','.join(sorted(set(cells)))}}}" if isinstance(cells[0], str) else "numeric"
        lines.append(f"@attribute {name} {kind}")
    if sparse:
        body = [[f"{{{','.join(f'{at} {v}' for at, v in enumerate(row) if v)}}}"] for row in body]
    return "\n".join([*lines, "@data\n"]).encode() + text(body)


def orange(rows):
    kinds = ["d" if isinstance(cell, str) else "c" for cell in rows[1]]
    return text([rows[0], kinds, [""] * (len(kinds) - 1) + ["class"], *rows[1:]], "\t")


def matlab(compressed=False, **variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=compressed)
    # The library stamps the time here.
    return b"MATLAB 5.0 MAT-file".ljust(116) + file.getvalue()[116:]


def octave(**matrices):
    content = b"# Created by Octave 8.4.0\n"
    for name, matrix in matrices.items():
        rows, columns = np.shape(matrix)
        content += (
            f"# name: {name}\n# type: matrix\n# rows: {rows}\n# columns: {columns}\n".encode()
        )
        content += text([["", *row] for row in np.asarray(matrix).tolist()], " ") + b"\n\n"
    return content


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def xlsx(rows, more_xml=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + more_xml
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(kind, target):
        attributes = f'Id="a" Type="{schema}/{kind}" Target="{target}"'
        return f"<Relationships><Relationship {attributes}/></Relationships>"

    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>'
            '<sheet name="Data" sheetId="1" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        }
    )


def ods_row(cells, down=1, across=1):
    """`down` repeats the row, and `across` each of its cells."""

    def cell(value):
        start = "<table:table-cell" + (f' table:number-columns-repeated="{across}"' * (across > 1))
        if isinstance(value, str):
            return f'{start} office:value-type="string" office:string-value="{value}"/>'
        return start + (
            "/>" if value is None else f' office:value-type="float" office:value="{value}"/>'
        )

    start = f'<table:table-row table:number-rows-repeated="{down}">'
    return f"{start}{''.join(map(cell, cells))}</table:table-row>"


def ods(rows, more_xml=""):
    table = f'<table:table table:name="Data">{"".join(map(ods_row, rows))}{more_xml}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {ODS_NAMESPACES}><office:body>"
            f"<office:spreadsheet>{table}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(rows, more_cells=()):
    """BIFF8 records in a compound file. `more_cells` holds (row, column, value)."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def begin(part):
        return record(0x809, struct.pack("<HH12x", 0x600, part))

    def cell(row, column, value):
        if isinstance(value, str):
            place = struct.pack("<HHHHB", row, column, 0, len(value), 1)
            return record(0x204, place + value.encode("utf-16-le"))
        return record(0x203, struct.pack("<HHHd", row, column, 0, value))

    cells = [(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]
    book = begin(5) + record(0x85, struct.pack("<IHBB", 48, 0, 4, 1) + "Data".encode("utf-16-le"))
    book = (book + record(0xA)).ljust(48, b"\0") + begin(0x10)
    return _compound(book + b"".join(cell(*c) for c in [*cells, *more_cells]) + record(0xA))


def _compound(stream):
    """Sectors of 4,096 bytes: the header, the stream, its directory, then the chains."""
    size, end, free = 4096, -2, -1
    count = -(-len(stream) // size)
    tables = count // 1023 + 1
    chains = [*range(1, count), end, end, *[-3] * tables]
    chains += [free] * (1024 * tables - len(chains))
    places = [*range(count + 1, count + 1 + tables), *[free] * (109 - tables)]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9i109i", 62, 4, 0xFFFE, 12, 6, 1, tables, count, 0, size, end, 0, end, 0, *places
    )

    def entry(name, kind, child, start, length):
        fields = name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, free, child
        return struct.pack("<64sHBB3i36xiQ", *fields, start, length)

    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 0, count * size)
    parts = (
        header.ljust(size, b"\0"),
        stream.ljust(count * size, b"\0"),
        directory.ljust(size, b"\0"),
    )
    return b"".join(parts) + struct.pack(f"<{len(chains)}i", *chains)
