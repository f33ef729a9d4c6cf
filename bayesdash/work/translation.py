"""Carrying a study from an example to its translation, which has the same rows."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from bayesdash.analysis.workbench import Workbench
from bayesdash.core.errors import DataError
from bayesdash.core.settings import Settings
from bayesdash.reading.dataset import Dataset
from bayesdash.work.origin import Origin
from bayesdash.work.study import Shown, Study

Glossary = dict[str, str]


def translated(
    study: Study, name: str, old: Workbench, new: Workbench, tree_settings: Settings
) -> Study:
    words = _words(old.data, new.data)
    view = {_name(name, words): _shown(name, value, words) for name, value in study.view.items()}
    if node := view.pop("node", None):
        with suppress(DataError, LookupError, ValueError):  # it is not in the tree in use
            view["node"] = _node(str(node), old, new, tree_settings, words)
    row = study.row and {words.get(c, c): words.get(v, v) for c, v in study.row.items()}
    carried = replace(study, origin=Origin("example", name), row=row, view=view)
    for setting, value in study.options.items():
        if isinstance(value, dict):  # by column or by class
            carried = carried.choosing(**{setting: {words.get(n, n): v for n, v in value.items()}})
    return carried


def _words(old: Dataset, new: Dataset) -> Glossary:
    words = dict(zip(old.columns, new.columns, strict=True))
    for before, after in zip(old.columns.values(), new.columns.values(), strict=True):
        if isinstance(before, pd.Categorical):
            words |= dict(zip(before, after, strict=True))
    return words


def _name(name: str, words: Glossary) -> str:
    prefix, dot, column = name.rpartition(".")
    return prefix + dot + words.get(column, column)


def _shown(name: str, value: Shown, words: Glossary) -> Shown:
    if name == "ask.branch" and isinstance(value, list):
        return ["=".join(words.get(word, word) for word in test.split("=")) for test in value]
    return words.get(value, value) if isinstance(value, str) else value


def _node(path: str, old: Workbench, new: Workbench, settings: Settings, words: Glossary) -> str:
    """Values sort differently in translation, and so the branches have other numbers."""
    before = old.tree(settings)
    after = new.tree(settings)
    node = before.root
    in_translation = after.root
    branches = []
    for branch in map(int, path.split(".")):
        same = branch
        if node.test and in_translation.test and node.test.levels:
            same = in_translation.test.levels.index(words[node.test.levels[branch]])
        node = node.children[branch]
        in_translation = in_translation.children[same]
        branches.append(same)
    return ".".join(map(str, branches))
