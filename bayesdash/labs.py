"""The three labs, and the options that each bundled example opens with."""

from dataclasses import dataclass
from typing import Any

from bayesdash.locale import Text

LOG770_PROTOCOL = {"model": "qda", "pca": 0.9, "pca_fit": "all", "split": "contiguous"}
EXAMPLE_OPTIONS: dict[str, dict[str, Any]] = {
    "log770": LOG770_PROTOCOL,
    "iris": {"model": "qda"},
    "wine": {"model": "qda"},
}
# The days that the lecture classifies, and a message with words of both classes.
EXAMPLE_ROWS = {
    "tennis": ("sunny", "cool", "high", "true"),
    "tennis-numeric": ("sunny", "66", "90", "true"),
    "tennis-fr": ("ensoleillé", "fraîche", "élevée", "vrai"),
    "tennis-numeric-fr": ("ensoleillé", "66", "90", "vrai"),
    "messages": ("Free lunch today, claim your free pizza",),
}
LECTURE_TEMPERATURE = "71"
IN_FRENCH = {"tennis": "tennis-fr", "tennis-numeric": "tennis-numeric-fr"}


def in_language(example: str, language: str) -> str:
    """The tennis tables have French translations, with the same rows."""
    english = {french: name for name, french in IN_FRENCH.items()}.get(example, example)
    return IN_FRENCH.get(english, english) if language == "fr" else english


@dataclass(frozen=True)
class Lab:
    course: str
    title: Text
    task: Text
    stops: tuple[tuple[Text, str, str], ...]  # in the handout's order: label, page, example


LABS = (
    Lab(
        "LOG770",
        Text("PCA and a Gaussian classifier"),
        Text("Keep 90 % of the variance, fit a Gaussian to each class, and validate on K folds."),
        (
            (Text("Reduce the dimensions"), "pca", "log770"),
            (Text("Choose a distribution"), "distributions", "log770"),
            (Text("Train the classifier"), "gaussian", "log770"),
            (Text("Validate it"), "cross_validation", "log770"),
        ),
    ),
    Lab(
        "ENSI",
        Text("Play tennis"),
        Text("Naive Bayes with numeric attributes and Laplace, then ID3 and C4.5 trees."),
        (
            (Text("Densities and Laplace"), "naive_bayes", "tennis-numeric"),
            (Text("Classify a day"), "predict", "tennis"),
            (Text("Grow an ID3 tree"), "trees", "tennis"),
            (Text("Grow a C4.5 tree"), "trees", "tennis-numeric"),
        ),
    ),
    Lab(
        "ITI0210",
        Text("The restaurant"),
        Text("Build the smoothed tables from twelve examples, and decide whether to wait."),
        (
            (Text("Build the tables"), "naive_bayes", "restaurant"),
            (Text("Classify a restaurant"), "predict", "restaurant"),
            (Text("Classify a message"), "predict", "messages"),
        ),
    ),
)
