"""From the settings that someone has stated to the values in force."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bayesdash.core.errors import Notice, require_one_of
from bayesdash.core.families.words import WORD_FAMILIES
from bayesdash.core.models import MODELS, NAIVE
from bayesdash.core.settings import ByColumn, Plan, Settings
from bayesdash.core.table import Table
from bayesdash.reading.numerals import plain_value
from bayesdash.reading.raw import as_text
from bayesdash.settings.declared import SETTINGS, FoldSettings
from bayesdash.settings.presets import PRESETS, USUAL_PRESET
from bayesdash.settings.values import ByName

OF_THE_PLAN = FoldSettings.__annotations__.keys()


def checked(stated: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that are None, which states nothing."""
    given = {name: value for name, value in stated.items() if value is not None}
    for name, value in given.items():
        require_one_of("setting", name, SETTINGS)
        SETTINGS[name].values.check(name, value)
    return given


def settings_of(stated: Mapping[str, Any]) -> Settings:
    """The preset, and then single overrides."""
    changes = {name: value for name, value in checked(stated).items() if name not in OF_THE_PLAN}
    preset = PRESETS[changes.pop("preset", USUAL_PRESET)]
    for name, value in changes.items():
        if isinstance(value, Mapping):
            changes[name] = tuple((as_text(key), each) for key, each in value.items())
    if "ddof" in changes:
        changes["pca_ddof"] = changes["ddof"]
    if "families" in changes:
        families = changes.pop("families")
        changes |= _family_fields(families, changes.get("model", preset.model))
    return replace(preset, **changes)


def _family_fields(families: str | ByColumn, model: str) -> dict[str, Any]:
    if not isinstance(families, str):
        return {
            "column_families": tuple(pair for pair in families if pair[1] not in WORD_FAMILIES),
            "word_families": tuple(pair for pair in families if pair[1] in WORD_FAMILIES),
        }
    if families in WORD_FAMILIES:
        return {"word_family": families}
    if model in NAIVE and families not in ("auto", "categorical"):
        return {"family": families, "counts_binary": False}
    return {"family": families}


def plan_of(stated: Mapping[str, Any], table: Table) -> Plan:
    given = checked({name: stated.get(name) for name in OF_THE_PLAN})
    if len(table.labelled) < int(Plan.folds):
        given.setdefault("folds", "loo")
    return Plan(**given)


def unused_notices(stated: Mapping[str, Any], settings: Settings) -> list[Notice]:
    model = settings.model
    unused = [name for name in stated if model not in SETTINGS[name].models]
    if settings.standardize and not settings.reduces:
        unused.append("standardize")
    if settings.m is not None and "laplace" in stated and model in NAIVE:
        unused.append("laplace")
    if not unused:
        return []
    return [Notice("{model} does not use: {names}.", model=MODELS[model].title, names=unused)]


def option_from_text(name: str, text: str) -> Any:
    """A setting's value from a link, a question or the command line. It is checked where used."""
    require_one_of("setting", name, SETTINGS)
    if isinstance(SETTINGS[name].values, ByName) and ":" in text:
        pairs = (pair.rpartition(":") for pair in re.split(r";|,(?=[^,;]*:)", text))
        return {key.strip(): _value(value.strip()) for key, _colon, value in pairs}
    return _value(text)


def _value(text: str) -> Any:
    if re.fullmatch("[0-9]{1,12}", text):
        return int(text)
    number = plain_value(text)
    words = {"true": True, "false": False, "none": None}
    return words.get(text.lower(), text if number is None else number)


def restated(before: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """None takes a setting back, and a new Laplace strength takes the place of an earlier m."""
    stated = {**before, "m": None} if changes.get("laplace") is not None else dict(before)
    return {name: value for name, value in {**stated, **changes}.items() if value is not None}
