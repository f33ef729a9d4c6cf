import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import bayesdash as bd
from bayesdash.reading.snapshot import restore, snapshot
from bayesdash.views.spreadsheet import table_csv

PEERS = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
MESSAGES = bd.load("messages").frame.astype(str)
SMALL = pd.DataFrame(
    {
        "text": [
            "buy cheap pills",
            "cheap cheap watch now",
            "see you at lunch",
            "lunch is now cheap",
        ],
        "class": ["spam", "spam", "ham", "ham"],
    }
)
WORDS = ["Été", "été", "a", "it's", "x_y", "42", "ÕUN", "\n", "win!", "win", "café-thé"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=8).map(lambda words: " ".join(["hi", *words]))


@settings(max_examples=30)
@given(
    st.lists(TEXTS, min_size=6, max_size=12),
    st.sampled_from(list(PEERS)),
    st.sampled_from([0.5, 1]),
)
def test_posteriors_are_scikit_learns(texts, family, strength):
    train, new, y = texts[:5], texts[5:], list("ababc")
    peer = make_pipeline(CountVectorizer(), PEERS[family](alpha=strength)).fit(train, y)
    model = bd.fit({"t": train}, target=y, kinds={"t": "text"}, families=family, laplace=strength)
    assert model.predict_proba(new).values == pytest.approx(peer.predict_proba(new))


@pytest.mark.parametrize("family", PEERS)
@pytest.mark.parametrize("folds", [4, 24])
def test_each_fold_has_its_own_vocabulary(family, folds):
    peer = make_pipeline(CountVectorizer(), PEERS[family]())
    expected = cross_val_predict(
        peer, MESSAGES.message, MESSAGES["class"], cv=KFold(folds), method="predict_proba"
    )
    result = bd.cross_validate("messages", folds=folds, split="contiguous", families=family)
    assert (
        result.predictions.tolist() == np.array(["ham", "spam"])[expected.argmax(axis=1)].tolist()
    )


@pytest.mark.parametrize("family", PEERS)
@pytest.mark.parametrize("laplace", [0, 1])
@pytest.mark.parametrize("text", ["cheap cheap lunch zebra", "lunch now", "zebra", None])
def test_the_worked_steps_give_the_models_posterior(family, laplace, text):
    model = bd.fit(SMALL, families=family, laplace=laplace)
    expected = model.predict_proba({"text": text}).spam[0]
    steps = str(model.explain({"text": text}))
    assert ("every score is zero" if np.isnan(expected) else f"{expected:.6g}") in steps


def test_text_is_one_more_factor_and_a_missing_one_is_left_out():
    model = bd.fit(SMALL.assign(link=["y", "y", "y", "n"]), target="class")
    spam, ham = 3 / 4 * 4 / 17, 2 / 4 * 2 / 18
    assert model.predict_proba({"link": "y", "text": "cheap"}).spam[0] == pytest.approx(
        spam / (spam + ham)
    )
    assert model.predict_proba({"link": "y"}).spam[0] == pytest.approx(3 / 5)
    assert "play no part: text" in " ".join(bd.fit(model.data, "id3").notices)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (SMALL.text, "text"),
        (
            ["Braund, Mr. Owen Harris", "Jean de La Fontaine", "Jan van der Berg", "Ada B. King"],
            "nominal",
        ),
        (["neither agree nor disagree", "agree to some extent"] * 2, "nominal"),
    ],
)
def test_sentences_are_recognised_and_names_and_categories_are_not(values, kind):
    assert bd.load(SMALL.assign(a=list(values))).kinds["a"] == kind


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{label}\t{text}\n" for text, label in MESSAGES.values),
        MESSAGES[["class", "message"]].to_csv(),
        MESSAGES.to_csv(sep=";", index=False),
        "@relation r\n@attribute t string\n@attribute c {ham,spam}\n@data\n"
        + "".join(f"'{text}',{label}\n" for text, label in MESSAGES.values),
    ],
)
def test_a_spam_file_as_it_is_shared_needs_no_option(content):
    expected = bd.fit("messages").predict_proba(["free lunch"])
    assert bd.fit(content.encode()).predict_proba(["free lunch"]).equals(expected)


def test_a_text_column_stays_one_when_saved_or_downloaded():
    data = bd.load({"t": ["aa", "bb cc", None, "aa"], "class": list("xyxy")}, kinds={"t": "text"})
    assert restore(snapshot(data)).digest == bd.load(table_csv(data)).digest == data.digest


@pytest.mark.parametrize(
    ("question", "family", "answer", "causes"),
    [
        ("vocabulary(text)", "multinomial", "10", ()),
        ("P(cheap|spam)", "multinomial", "4/17", ()),
        ("P(text=cheap|spam)", "bernoulli", "3/4", ()),
        ("score(spam|cheap, cheap lunch!)", "multinomial", "1/2 * (4/17)^2 * 1/17", ()),
        ("P(cheap|spam)", "multinomial", "0.333333", ("values-within-class",)),
        ("P(cheap|spam)", "bernoulli", "0.235294", ("other-word-model",)),
        ("score(spam|text=cheap buy pills)", "bernoulli", "0.093750", ("absent-words-skipped",)),
    ],
)
def test_questions_on_a_text_are_marked(question, family, answer, causes):
    sheet = pd.DataFrame({"student": ["s"], question: [answer]})
    (mark,) = bd.check(SMALL, sheet, families=family).itertuples()
    assert mark.verdict == ("mistake" if causes else "correct")
    assert set(causes) <= set(mark.explanations)


def test_the_four_documents_of_mannings_textbook():
    texts = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    c, j = 3 / 4 * (3 / 7) ** 3 * (1 / 14) ** 2, 1 / 4 * (2 / 9) ** 5
    found = bd.fit({"d": texts}, target=list("cccj")).predict_proba(
        "Chinese Chinese Chinese Tokyo Japan"
    )
    assert found.c[0] == pytest.approx(c / (c + j))


@pytest.mark.parametrize(
    "content",
    [
        'spam\t"Win a free prize\nham\tsee you, dear, at lunch\n'
        'ham\t"are you" home yet\nham\tcall me at 5"\n',
        "v1,v2,,,\nspam,Win a free prize,,,\nham,see you, dear, at lunch,\n"
        "ham,are you home yet,,,\nham,call me at 5,,,\n",
    ],
)
def test_stray_marks_and_commas_lose_no_row_and_no_word(content):
    table = bd.load(content.encode()).table
    assert (len(table.labels), table.cells.words[0].counts.sum()) == (4, 15)


@pytest.mark.parametrize("header", ["", "message\n", "Message,class\n"])
def test_a_file_of_new_messages_is_a_message_a_line(header):
    lines = ["win free prize", "see you later", "lunch at noon"]
    content = header + "".join(f"{line},ham\n" if "," in header else f"{line}\n" for line in lines)
    model = bd.fit("messages")
    assert model.predict_proba(content.encode()).equals(model.predict_proba(pd.array(lines)))
