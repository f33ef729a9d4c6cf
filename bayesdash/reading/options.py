"""Overrides for each guess that reading makes, and the limits on size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bayesdash.core.errors import DataError, require_between, require_one_of

DELIMITERS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
KINDS = ("numeric", "nominal", "text")
LOCAL_MEGABYTES = 500
MOST_COLUMNS = 2000
MOST_CLASSES = 100
MOST_LEVELS = 1000
MOST_WORD_COUNTS = 4_000_000  # different words × classes
CELLS_PER_MEGABYTE = 100_000
SHEET_CELLS_PER_MEGABYTE = 20_000
TEXTS_PER_MEGABYTE = 8_000
CHARACTERS_PER_TEXT = 16  # a longer one counts as several


@dataclass(frozen=True)
class ReadingOptions:
    sheet: str | int | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the table
    kinds: Mapping[str, str] = field(default_factory=dict)
    missing: Sequence[str] | None = None  # what stands for a missing value, beside an empty cell
    merge_spellings: bool = True
    as_text: bool = False  # keep every cell as typed
    megabytes: int = LOCAL_MEGABYTES

    def __post_init__(self) -> None:
        if self.delimiter not in (None, *DELIMITERS.values()):
            require_one_of("delimiter", self.delimiter, DELIMITERS)
        if self.decimal is not None:
            require_one_of("decimal", self.decimal, (".", ","))
        if self.skip is not None:
            require_between("skip", self.skip, 0, 100, whole=True)
        require_between("megabytes", self.megabytes, 1, 10**6, whole=True)
        for kind in self.kinds.values():
            require_one_of("kinds", kind, KINDS)

    @property
    def most_cells(self) -> int:
        return self.megabytes * CELLS_PER_MEGABYTE

    @property
    def most_sheet_cells(self) -> int:
        return self.megabytes * SHEET_CELLS_PER_MEGABYTE

    def require_bytes(self, size: int) -> None:
        if size > self.megabytes * 2**20:
            raise DataError(
                "The file holds {size} MB, and the limit is {limit} MB. Use fewer rows or columns.",
                size=-(-size // 2**20),
                limit=self.megabytes,
            )

    def require_shape(self, rows: int, columns: int, limit: int | None = None) -> None:
        if columns > MOST_COLUMNS:
            raise DataError(
                "The table has {count} columns, and the limit is {limit}. Use fewer columns.",
                count=columns,
                limit=MOST_COLUMNS,
            )
        limit = limit or self.most_cells
        if rows * columns > limit:
            raise DataError(
                "The table has {count} cells, and the limit is {limit}. Use fewer rows or columns.",
                count=rows * columns,
                limit=limit,
            )

    def require_texts(self, count: int) -> None:
        """Each different text costs many times the memory of a number."""
        if count > (limit := self.megabytes * TEXTS_PER_MEGABYTE):
            raise DataError(
                "The table has more than {limit} different texts, counting a long one as several, "
                "and numbers too if their column holds text. Remove such columns or cells, or use "
                "fewer rows.",
                limit=limit,
            )
