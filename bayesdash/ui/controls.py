"""The controls for models and their settings."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesdash.ui import widgets
from bayesdash.core.families import FAMILIES
from bayesdash.core.settings import MOST_LAPLACE, MOST_SEED, Settings
from bayesdash.locale import _
from bayesdash.teaching.labs import LOG770_PROTOCOL
from bayesdash.teaching.presets import MODEL_NAMES, PRESETS, SPLIT_NAMES, family_name
from bayesdash.ui.visit import Visit

MOST_FOLDS = 2000


def row(**how: Any) -> DeltaGenerator:
    """Controls side by side, wrapping on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", **how)


def model(visit: Visit) -> None:
    names = {name: MODEL_NAMES[name] for name in visit.models}
    widgets.select(_("Model"), "model", names, visit.options()["model"], width=290)


def reduce(visit: Visit) -> None:
    def keep(on: bool) -> None:
        visit.choose(alpha=visit.alpha, pca=visit.alpha if on else None, components=None)

    if visit.table.numeric:
        label = _("PCA first (α = {alpha})", alpha=visit.alpha)
        help = _("Models then see the kept components. Set α on the PCA page.")
        widgets.toggle(label, "reduce", visit.settings().reduces, keep, help=help)


def laplace(visit: Visit, name: str = "laplace") -> None:
    widgets.amount(
        _("Laplace strength"),
        name,
        visit.settings().laplace,
        (0.0, float(MOST_LAPLACE), 1.0),
        lambda strength: visit.choose(laplace=strength),
        help=_("Added to every count. 0 turns smoothing off."),
        width=160,
    )


def classifier(visit: Visit) -> DeltaGenerator:
    """The model, with the settings that most change its answers. Gives the row that they are in."""
    line = row()
    with line:
        model(visit)
        settings, table = visit.settings(), visit.table
        if settings.model == "naive-bayes" and (table.nominal or settings.counted(table)):
            laplace(visit)
        reduce(visit)
    return line


def plan(visit: Visit) -> None:
    chosen = visit.plan
    loo = chosen.folds == "loo"

    def keep_split(split: str) -> None:
        folds = min(10, len(visit.table.labelled)) if loo else chosen.folds
        visit.choose(**{"folds": "loo"} if split == "loo" else {"split": split, "folds": folds})

    splits = SPLIT_NAMES | {"loo": _("leave-one-out")}
    help = _(
        "Stratified: shuffled, with the classes in proportion. Contiguous: blocks of rows in the "
        "file's order. Interleaved: row i goes to fold i mod K."
    )
    widgets.select(
        _("Split"),
        "split",
        splits,
        "loo" if loo else chosen.split,
        keep_split,
        help=help,
        width=170,
    )
    if not loo:
        widgets.amount(_("Folds K"), "folds", int(chosen.folds), (2, MOST_FOLDS, 1), width=125)
        if chosen.split in ("stratified", "shuffled"):
            widgets.amount(_("Seed"), "seed", chosen.seed, (0, MOST_SEED, 1), width=125)


def log770_protocol(visit: Visit) -> None:
    table = visit.table
    if (
        len(table.numeric) > 1
        and not table.nominal
        and not LOG770_PROTOCOL.items() <= visit.options().items()
    ):
        help = _("PCA once at α = 0.9, a Gaussian per class, contiguous folds.")
        widgets.button(
            _("Use the LOG770 settings"), lambda: visit.choose(**LOG770_PROTOCOL), help=help
        )


def family(visit: Visit, settings: Settings, column: str) -> None:
    """One column's family, set by hand."""
    names = visit.bench.view(settings).numeric
    by_column = dict.fromkeys(names, settings.family) | dict(settings.column_families)
    by_column |= dict.fromkeys(settings.counted(visit.table), "categorical")

    def keep(new: str) -> None:
        chosen = by_column | {column: new}
        visit.choose(families=new if set(chosen.values()) == {new} else chosen)

    titles = {name: family_name(name) for name in (*FAMILIES, "auto")}
    widgets.select(_("Family"), "family", titles, by_column[column], keep, width=200)


def all_settings(visit: Visit) -> None:
    """Those that few people change."""
    settings = visit.settings()

    def keep_preset(preset: str) -> None:
        visit.forget("ddof", "laplace", "preset")
        if preset != "textbook":  # a stated preset would bind the marking
            visit.choose(preset=preset)

    help = _("Follow another tool's rules for divisors, smoothing and priors.")
    widgets.select(
        _("Conventions"),
        "preset",
        list(PRESETS),
        visit.options().get("preset"),
        keep_preset,
        help=help,
    )
    widgets.segments(_("Variances divide by"), "ddof", {1: "n − 1", 0: "n"}, settings.ddof)
    laplace(visit, "settings.laplace")
    help = _("Pulls each covariance towards a diagonal one, so that it can be inverted.")
    widgets.amount(_("Shrinkage"), "shrinkage", 0, (0.0, 1.0, 0.05), help=help, width=160)
    fits = {"fold": _("in each fold"), "all": _("once, on all rows")}
    widgets.segments(_("Validation fits PCA"), "pca_fit", fits)
    widgets.button(_("Reset the settings"), visit.reset)
