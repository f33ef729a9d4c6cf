import runpy

import pytest

from bayesdash import load
from bayesdash.reading.examples import EXAMPLES, ROOT

# Rows, features and classes.
SIZES = {
    "restaurant": (12, 10, 2),
    "messages": (24, 1, 2),
    "log770": (250, 5, 2),
    "iris": (150, 4, 3),
    "wine": (178, 13, 3),
    "shapes": (600, 4, 2),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_loads_with_nothing_assumed_but_its_class(name):
    data = load(name)
    assert (len(data.frame), len(data.features), len(data.classes)) == SIZES.get(name, (14, 4, 2))
    assert len(data.notices) == 1 + len(data.texts)


@pytest.mark.parametrize("name", ["log770", "shapes"])
def test_the_script_reproduces_the_synthetic_examples(name):
    script = runpy.run_path(str(ROOT / "data" / "synthetic.py"))
    assert script[name]() == EXAMPLES[name].path.read_text()
