"""The controls for models and their settings."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesdash.ui import widgets
from bayesdash.core.families import FAMILIES
from bayesdash.core.settings import MOST_LAPLACE, MOST_SEED, Settings
from bayesdash.labs import LOG770_PROTOCOL
from bayesdash.locale import _
from bayesdash.settings.presets import MODEL_NAMES, PRESETS, SPLIT_NAMES, family_name
from bayesdash.ui.desk import Desk

MOST_FOLDS = 2000


def row(**how: Any) -> DeltaGenerator:
    """Controls side by side, wrapping on a phone."""
    return st.container(horizontal=True, **{"vertical_alignment": "bottom", **how})


def _number(
    desk: Desk, label: str, name: str, value: float, limits: tuple[float, float, float], **how: Any
) -> None:
    widgets.amount(label, name, value, limits, desk.chooser(name), **how)


def model(desk: Desk) -> None:
    names = {name: MODEL_NAMES[name] for name in desk.models}
    widgets.select(
        _("Model"), "model", names, desk.options()["model"], desk.chooser("model"), width=290
    )


def reduce(desk: Desk) -> None:
    def keep(on: bool) -> None:
        desk.set_alpha(desk.alpha, on)

    if desk.table.numeric:
        label = _("PCA first (α = {alpha})", alpha=desk.alpha)
        help = _("Models then see the kept components. Set α on the PCA page.")
        widgets.toggle(label, "reduce", desk.settings().reduces, keep, help=help)


def laplace(desk: Desk, name: str = "laplace") -> None:
    widgets.amount(
        _("Laplace strength"),
        name,
        desk.settings().laplace,
        (0.0, float(MOST_LAPLACE), 1.0),
        desk.chooser("laplace"),
        help=_("Added to every count. 0 turns smoothing off."),
        width=160,
    )


def classifier(desk: Desk) -> DeltaGenerator:
    """The model, with the settings that most change its answers. Gives the row that they are in."""
    line = row()
    with line:
        model(desk)
        settings, table = desk.settings(), desk.table
        if settings.model == "naive-bayes" and (table.nominal or settings.counted(table)):
            laplace(desk)
        reduce(desk)
    return line


def plan(desk: Desk) -> None:
    chosen = desk.plan
    loo = chosen.folds == "loo"

    def keep_split(split: str) -> None:
        folds = min(10, len(desk.table.labelled)) if loo else chosen.folds
        desk.choose(**{"folds": "loo"} if split == "loo" else {"split": split, "folds": folds})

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
        _number(desk, _("Folds K"), "folds", int(chosen.folds), (2, MOST_FOLDS, 1), width=125)
        if chosen.split in ("stratified", "shuffled"):
            _number(desk, _("Seed"), "seed", chosen.seed, (0, MOST_SEED, 1), width=125)


def log770_protocol(desk: Desk) -> None:
    table = desk.table
    if (
        len(table.numeric) > 1
        and not table.nominal
        and not LOG770_PROTOCOL.items() <= desk.options().items()
    ):
        help = _("PCA once at α = 0.9, a Gaussian per class, contiguous folds.")
        widgets.button(
            _("Use the LOG770 settings"), lambda: desk.choose(**LOG770_PROTOCOL), help=help
        )


def family(desk: Desk, settings: Settings, column: str) -> None:
    """One column's family, set by hand."""
    names = desk.bench.view(settings).numeric
    by_column = dict.fromkeys(names, settings.family) | dict(settings.column_families)
    by_column |= dict.fromkeys(settings.counted(desk.table), "categorical")

    def keep(new: str) -> None:
        chosen = by_column | {column: new}
        desk.choose(families=new if set(chosen.values()) == {new} else chosen)

    titles = {name: family_name(name) for name in (*FAMILIES, "auto")}
    widgets.select(_("Family"), "family", titles, by_column[column], keep, width=200)


def all_settings(desk: Desk) -> None:
    """Those that few people change."""
    settings = desk.settings()

    def keep_preset(preset: str) -> None:
        stated = None if preset == "textbook" else preset  # a stated preset would bind the marking
        desk.choose(preset=stated, ddof=None, laplace=None)

    help = _("Follow another tool's rules for divisors, smoothing and priors.")
    widgets.select(
        _("Conventions"),
        "preset",
        list(PRESETS),
        desk.options().get("preset"),
        keep_preset,
        help=help,
    )
    divisors = {1: "n − 1", 0: "n"}
    widgets.segments(
        _("Variances divide by"), "ddof", divisors, settings.ddof, desk.chooser("ddof")
    )
    laplace(desk, "settings.laplace")
    help = _("Pulls each covariance towards a diagonal one, so that it can be inverted.")
    _number(
        desk,
        _("Shrinkage"),
        "shrinkage",
        settings.shrinkage,
        (0.0, 1.0, 0.05),
        help=help,
        width=160,
    )
    fits = {"fold": _("in each fold"), "all": _("once, on all rows")}
    label = _("Validation fits PCA")
    widgets.segments(label, "pca_fit", fits, desk.plan.pca_fit, desk.chooser("pca_fit"))
    if desk.may_reset:
        widgets.button(_("Reset the settings"), desk.reset)
