"""Orange's .tab files: a line of names, one of kinds and one of roles."""

import io
import re
from dataclasses import replace
from typing import BinaryIO

from bayesdash.locale import Text
from bayesdash.reading.formats import delimited
from bayesdash.reading.formats.text import ascii_of, read_text
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawTable

NUMERIC = ("c", "continuous")
TEXT = ("s", "string", "text", "t", "time")
ROLES = {
    "c": "class",
    "class": "class",
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "label"),
}


def recognises(start: bytes) -> bool:
    lines = ascii_of(start).decode("latin-1").split("\n")
    if len(lines) < 4 or "\t" not in lines[0]:
        return False
    kinds, roles = (cell.strip() for cell in lines[1].split("\t")), lines[2].split()
    known = all(kind in ("", "d", "discrete", *NUMERIC, *TEXT) or " " in kind for kind in kinds)
    return (
        known
        and bool(lines[1].strip())
        and all(role in ROLES or "=" in role for role in roles)
        and "\t" in lines[2]
    )


def read(file: BinaryIO, options: Options) -> RawTable:
    names, kinds, roles, body = read_text(file, options).split("\n", 3)
    plain = replace(options, encoding="utf-8", delimiter="tab", header=True, skip=0)
    raw = delimited.read(io.BytesIO(f"{names}\n{body}".encode()), plain)
    for column, kind in zip(raw.columns, map(str.strip, kinds.split("\t")), strict=False):
        column.kind = "numeric" if kind in NUMERIC else "nominal" if kind else None
        column.role = "label" if kind in TEXT else None
        if " " in kind:
            column.levels = tuple(
                level.replace("\\ ", " ") for level in re.split(r"(?<!\\) ", kind)
            )
    for column, flags in zip(raw.columns, roles.split("\t"), strict=False):
        column.role = next((ROLES[flag] for flag in flags.split() if flag in ROLES), column.role)
    raw.form = Text("an Orange file")
    return raw
