import json

import pytest

from bayesdash import DataError, load
from bayesdash.reading.snapshot import restore, snapshot
from tests.reading.tables import ROWS, cells, loaded
from tests.reading.writers import text

UNUSED = "@relation r\n@attribute a {z,'?',NA,b}\n@attribute c {y,n,m}\n@data\nb,y\nNA,n\n"
TABLES = {
    "plain": load(text(ROWS)),
    "chosen columns": load(text(ROWS), "ciel", ["prix", "jouer"]),
    "no target": load(text(ROWS), target=""),
    "unused levels": loaded(UNUSED),
    "missing cells": loaded("id,a,b,c,class\n1,?,u,,p\n2,0.1,,,?\n3,inf,u,,q\n4,-0.0,v,,q\n"),
    "numbers as labels": loaded("a,class\n007,1\n1.50,10\n2,2\n", kinds={"a": "nominal"}),
}


@pytest.mark.parametrize("name", TABLES)
def test_round_trip(name):
    data = TABLES[name]
    restored = restore(json.loads(json.dumps(snapshot(data), allow_nan=False)))
    assert (restored.digest, restored.target) == (data.digest, data.target)
    assert cells(restored) == cells(data)


@pytest.mark.parametrize(
    "stored", [{}, {"columns": 3}, {"columns": [{"name": "a", "values": ["x"]}]}]
)
def test_a_damaged_snapshot_is_refused(stored):
    with pytest.raises(DataError, match="damaged"):
        restore({"target": None, "features": [], **stored})
