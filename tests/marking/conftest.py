import pytest

import bayesdash as bd
from bayesdash.marking.key import Marker
from bayesdash.teaching.workbench import Workbench


@pytest.fixture
def marker():
    def make(source="tennis", model="naive-bayes", digits=2, **options):
        return Marker(Workbench(bd.load(source)), {"model": model, **options}, digits)

    return make
