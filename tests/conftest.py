import pytest
from hypothesis import settings

import bayesdash as bd
from bayesdash.analysis.workbench import Workbench
from bayesdash.marking.judging.key import Marker

# Every property runs on the same draws every time.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def marker():
    def make(source="tennis", model="naive-bayes", digits=2, **options):
        return Marker(Workbench(bd.load(source)), {"model": model, **options}, digits)

    return make
