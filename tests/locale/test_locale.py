import math
from concurrent.futures import ThreadPoolExecutor
from string import Formatter

import pytest

import bayesdash as bd
from bayesdash.locale import _, from_log, number, speaking
from tests.locale.catalogues import PATHS, templates, translations


def placeholders(text):
    return {name for _text, name, _form, _conversion in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", PATHS)
def test_a_catalogue_is_complete_with_equal_placeholders(code):
    known = translations(code)
    assert set(known) == set(templates()), "run make translations"
    assert [
        text for text, ours in known.items() if not ours or placeholders(ours) != placeholders(text)
    ] == []


def test_numbers_follow_the_language():
    with speaking("et"):
        assert number(0.125) == "0,125"
    assert number(0.125) == "0.125"
    assert from_log(-1000 * math.log(10) + math.log(2)) == "2e-1000"


def test_a_stored_error_speaks_each_readers_language():
    with pytest.raises(bd.DataError) as raised:
        bd.pca("tennis")
    with speaking("fr"):
        assert "colonne numérique" in str(raised.value)
        with ThreadPoolExecutor() as another_visitor:
            assert another_visitor.submit(_, "Data").result() == "Data"
    assert "numeric column" in str(raised.value)
