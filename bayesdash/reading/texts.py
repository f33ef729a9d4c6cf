"""A column of sentences: recognising one, and counting its words."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from bayesdash.core.table import MISSING, Ints, WordCounts, spans

WORD = re.compile(r"\w\w+")  # as scikit-learn's CountVectorizer has it
END = "\n"
WORD_OR_END = re.compile(f"{WORD.pattern}|{END}")
SAMPLED_TEXTS, TEXTS_AT_ONCE = 300, 5000
SHORT_SENTENCE, LONG_SENTENCE = 3, 8  # words, on average
MOST_CATEGORIES = 50


def words_in(text: str) -> list[str]:
    return WORD.findall(text.lower())


def are_sentences(spellings: Sequence[str], rows: int) -> bool:
    """Categories repeat, and people's names are short and have capitals."""
    if rows < 3 or len(spellings) <= min(0.75 * rows, MOST_CATEGORIES):
        return False
    sample = spellings[:: len(spellings) // SAMPLED_TEXTS + 1]
    texts = [[word for word in text.split() if re.search(r"[^\W\d]", word)] for text in sample]
    length = sum(map(len, texts)) / (sum(map(bool, texts)) or 1)
    later_words = [word for text in texts for word in text[1:]]
    are_lower_case = 2 * sum(word.islower() for word in later_words) > len(later_words)
    return length >= (SHORT_SENTENCE if are_lower_case else LONG_SENTENCE)


def count_words(column: pd.Categorical) -> tuple[WordCounts, tuple[str, ...]]:
    """With its vocabulary, in the order in which the words first occur."""
    codes: dict[str, int] = defaultdict(count().__next__, {END: MISSING})
    words, lengths = _word_codes(column, codes.__getitem__)
    return _as_counts(column, words, lengths, len(codes) - 1), tuple(codes)[1:]


def count_known_words(
    column: pd.Categorical, vocabulary: Mapping[str, int]
) -> tuple[WordCounts, list[str]]:
    """With the words that the vocabulary lacks, which are left out."""
    own, words = count_words(column)
    codes = np.array([vocabulary.get(word, MISSING) for word in words], int)
    entries = own.counts.tocoo()
    kept = codes[entries.col] != MISSING
    places = entries.row[kept], codes[entries.col[kept]]
    counts = _sparse((entries.data[kept], places), (len(column), len(vocabulary)))
    return WordCounts(counts, own.known), [word for word in words if word not in vocabulary]


def _word_codes(column: pd.Categorical, code_of: Callable[[str], int]) -> tuple[Ints, Ints]:
    """The words of all its different texts end to end, and how many each has.

    One search runs through many texts, which is faster than a search for each.
    """
    texts = column.categories.tolist()
    batches = [np.empty(0, np.int32)]
    for span in spans(len(texts), TEXTS_AT_ONCE):
        joined = "".join([text.replace(END, " ") + END for text in texts[span]])
        words = WORD_OR_END.findall(joined.lower())
        batches.append(np.fromiter(map(code_of, words), np.int32, len(words)))
    codes = np.concatenate(batches)
    ends = np.flatnonzero(codes == MISSING)
    return codes[codes != MISSING], np.diff(ends, prepend=-1) - 1


def _as_counts(column: pd.Categorical, words: Ints, lengths: Ints, width: int) -> WordCounts:
    texts = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    # One more line, for the missing texts: their code −1 picks the last.
    by_text = _sparse((np.ones(len(words), np.int32), (texts, words)), (len(lengths) + 1, width))
    return WordCounts(by_text[column.codes.astype(int)], column.codes != MISSING)


def _sparse(entries: tuple[Ints, tuple[Ints, Ints]], shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array  # a tenth of a second, which most tables never need

    return csr_array(entries, shape=shape)
