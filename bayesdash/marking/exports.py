"""What forms and quizzes add to their exports: scores, dates, and several answers in one cell."""

import re
from collections.abc import Sequence

PART = re.compile(r"(?:^|;\s*)(?:part|partie|osa) (\d{1,3})\s?:\s?", re.I)
RESPONSE = re.compile(r"(?:response|r[ée]ponse|vastus) \d+(?: · \d+)?", re.I)
BOOKKEEPING = re.compile(
    r""".*\[(?:score|feedback|note|commentaires?|tagasiside)\]
    | (?:points|feedback|commentaires?|punktid|tagasiside)\ [-–]\ .*
    | (?:total\ )?(?:score|points) | quiz\ feedback | (?:grade|note|hinne|q\.\ \d+)\ ?/.*
    | (?:question|küsimus|right\ answer|r[ée]ponse\ (?:correcte|juste)|õige\ vastus)\ \d+
    | timestamp | horodateur | state | status | [ée]tat | olek | started(?:\ on)? | completed
    | time\ taken | duration | (?:start|completion|last\ modified)\ time | commenc[ée](?:\ le)?
    | termin[ée] | temps\ utilis[ée] | alustatud | lõpetatud | aega\ kulus""",
    re.I | re.X,
)


def is_bookkeeping(title: str) -> bool:
    return bool(BOOKKEEPING.fullmatch(title))


def _parts(cell: str) -> dict[int, str]:
    pieces = PART.split(cell.strip())
    return dict(zip(map(int, pieces[1::2]), pieces[2::2], strict=True))


def with_parts_apart(columns: dict[str, list[str]]) -> dict[str, list[str]]:
    """A column of Moodle's cloze cells, `part 1: …; part 2: …`, becomes a column for each part."""
    apart = {}
    for title, cells in columns.items():
        answered = [cell for cell in cells if cell.strip(" -")]
        if not answered or not all(PART.match(cell.strip()) for cell in answered):
            apart[title] = cells
            continue
        rows = list(map(_parts, cells))
        for part in sorted({part for row in rows for part in row}):
            apart[f"{title} · {part}"] = [row.get(part, "") for row in rows]
    return apart


def responses_in_order(titles: Sequence[str], questions: Sequence[str]) -> dict[str, str]:
    """A quiz only numbers its columns. If they are as many as the questions, they are those."""
    responses = [title for title in titles if RESPONSE.fullmatch(title)]
    return dict(zip(responses, questions, strict=True)) if len(responses) == len(questions) else {}
