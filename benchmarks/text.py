"""Naive Bayes from raw messages, beside scikit-learn's vectoriser and classifier."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import bayesdash as bd
from benchmarks.contests import Contest

PEERS = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
WORDS = 50_000


def messages(count: int) -> pd.DataFrame:
    """Of 5 to 30 made-up words, whose frequencies follow Zipf's law and differ by class."""
    rng = np.random.default_rng(0)
    letters = rng.choice(list("etaoinshrdlu"), (WORDS, 9))
    words = np.array(["".join(word[: 3 + at % 7]) for at, word in enumerate(letters)])
    labels, lengths = rng.choice(["ham", "spam"], count, p=[0.8, 0.2]), rng.integers(5, 31, count)
    texts = np.empty(count, object)
    for label in ("ham", "spam"):
        shares = rng.lognormal(0, 0.5, WORDS) / np.arange(1, WORDS + 1)
        ends = lengths[labels == label].cumsum()
        drawn = np.split(rng.choice(words, ends[-1], p=shares / shares.sum()), ends[:-1])
        texts[labels == label] = [" ".join(text).capitalize() + "." for text in drawn]
    return pd.DataFrame({"message": texts, "class": labels})


def text_contests(count: int) -> Iterator[Contest]:
    frame = messages(count)
    texts, labels = frame.message.tolist(), frame["class"].to_numpy(str)
    for family, peer in PEERS.items():
        pipeline = make_pipeline(CountVectorizer(), peer())
        yield Contest(
            "fit",
            family,
            partial(bd.fit, frame, families=family),
            partial(pipeline.fit, texts, labels),
            lambda ours, theirs: np.allclose(
                ours.predict_proba(texts), theirs.predict_proba(texts)
            ),
        )
        yield Contest(
            "10-fold",
            family,
            partial(bd.cross_validate, frame, split="contiguous", families=family),
            partial(cross_val_predict, pipeline, texts, labels, cv=KFold(10)),
            lambda ours, theirs: (ours.predictions == theirs).all(),
        )
