"""Whatever the input, the outcome is a sound table or a DataError."""

import io
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bayesdash import DataError, load
from bayesdash.reading.queries import match
from bayesdash.reading.snapshot import restore, snapshot
from tests.reading import writers
from tests.reading.tables import LONG, ROWS

X, Y = np.arange(8.0).reshape(4, 2), [[1], [2], [1], [2]]
# Each with its number of trials: the binary formats start a process for every one.
VALID = {
    "csv": (writers.text(ROWS), 60),
    "long csv": (writers.text(LONG, ";"), 30),
    "spaces": (writers.text(LONG, " "), 30),
    "arff": (writers.arff(ROWS), 60),
    "sparse arff": (writers.arff(ROWS, sparse=True), 60),
    "orange": (writers.orange(ROWS), 60),
    "octave": (writers.octave(X=X, y=Y), 60),
    "mat": (writers.matlab(X=X, y=Y), 4),
    "xls": (writers.xls(ROWS), 10),
    "xlsx": (writers.xlsx(ROWS), 10),
    "ods": (writers.ods(ROWS), 10),
}
TOKENS = st.sampled_from(
    [
        *",,;;\t  \n\n\n\r\"'|?#%{}.-01\0\xa0\ufeff",
        "",
        "12",
        "1,234",
        "1.5",
        "1e400",
        "NA",
        "inf",
        "é",
        "²",
        "٣",
        "a",
        "A",
        "id",
        "class",
        "Total",
        "sep=;",
        "```",
        "--",
    ]
).map(str.encode)
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 3), TOKENS | st.binary(max_size=2)),
    min_size=1,
    max_size=4,
)
TRAINED = load(writers.text(ROWS))


def seeded(trials):
    return settings(max_examples=trials, suppress_health_check=list(HealthCheck))


def assert_table_or_refusal(content, **options):
    try:
        data = load(content, megabytes=1, **options)
    except DataError as refusal:
        assert str(refusal).endswith(".")
        return
    assert len(data.frame) == len(data.table.labels) > 0
    assert not np.isinf(data.table.cells.numbers).any()
    assert all(map(str, data.notices))
    assert restore(snapshot(data)).digest == data.digest


def edited(content, edits, in_place=False):
    for share, length, new in edits:
        at = int(share * len(content.rstrip(b"\0\xff")))
        content = content[:at] + new + content[at + (len(new) if in_place else length) :]
    return content


@seeded(150)
@given(st.binary(max_size=200))
def test_any_bytes(content):
    assert_table_or_refusal(content)


@seeded(200)
@given(
    st.lists(TOKENS, max_size=40).map(b"".join),
    st.sampled_from([1, 1, 200]),
    st.fixed_dictionaries(
        {},
        optional={
            "header": st.booleans(),
            "skip": st.integers(0, 2),
            "decimal": st.sampled_from(".,"),
            "delimiter": st.sampled_from(",; "),
        },
    ),
)
def test_any_text_with_any_options(content, copies, options):
    assert_table_or_refusal(content * copies, **options)


@seeded(50)
@given(EDITS)
def test_any_second_file(edits):
    try:
        query = match(TRAINED, edited(writers.text(ROWS[:2]), edits))
    except DataError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert query.cells.size == query.cells.codes.shape[1] > 0


@pytest.mark.parametrize("kind", VALID)
def test_damaged_files(kind):
    content, trials = VALID[kind]

    @seeded(trials)
    @given(EDITS)
    def check(edits):
        if kind in ("xlsx", "ods"):
            # Damage to the archive itself stops at its checksum, so the sheet inside is edited.
            archive = zipfile.ZipFile(io.BytesIO(content))
            members = {name: archive.read(name) for name in archive.namelist()}
            sheet = archive.namelist()[-1]
            damaged = writers.zipped(members | {sheet: edited(members[sheet], edits)})
        else:
            damaged = edited(content, edits, in_place=kind in ("mat", "xls"))
        assert_table_or_refusal(damaged)

    check()
