import random
from dataclasses import replace

import pytest

from bayesdash import DataError
from bayesdash.work.files import File, compressed, expanded
from bayesdash.work.marking import Answers, Marking
from bayesdash.work.origin import Origin
from bayesdash.work.packing import KEPT_MEGABYTES, MOST_UNPACKED, Packed, pack, supplied, unpack
from bayesdash.work.study import Study
from bayesdash.work.work import Work

SHEET = File("class.csv", b"student,P(u)\na,1/2\n")


def with_table(megabytes):
    noise = File("t.xlsx", random.Random(0).randbytes(int(megabytes * 2**20)))
    work, study = Work.fresh("et"), Study(Origin("upload", noise.name, noise, {"skip": 2}))
    shelf = work.shelf.then(work.shelf.present.using(study), "table")
    marking = work.marking.then(Marking(study, answers=Answers(SHEET)), "file")
    return replace(work, shelf=shelf, marking=marking), noise


def test_the_stated_size_fits_even_if_it_does_not_compress():
    work, _noise = with_table(KEPT_MEGABYTES)
    assert unpack(pack(work)) == work


def test_a_larger_file_is_missing_until_it_is_given_again():
    work, noise = with_table(KEPT_MEGABYTES + 1)
    back = unpack(pack(work))
    assert back.marking.present.study.origin.is_missing
    assert back.marking.present.answers.file.content == SHEET.content
    assert supplied(back, File("renamed.xlsx", noise.content)) == work


def changed(old, new):
    text = expanded(pack(Work.fresh("en")).work.split()[1], 10_000).replace(old, new)
    return Packed(f"1 {compressed(text)}", {})


@pytest.mark.parametrize(
    "packed",
    [
        Packed("2 abc", {}),
        Packed("1 abc", {}),
        changed(b'"tennis"', b'"app.py"'),
        changed(b'"en"', b'"xx"'),
        changed(b'"options":{}', b'"options":{"laplace":-1}'),
        Packed(pack(Work.fresh("en")).work, {"a": compressed(bytes(MOST_UNPACKED + 1))}),
    ],
)
def test_a_damaged_copy_is_refused(packed):
    with pytest.raises(DataError, match="damaged"):
        unpack(packed)
