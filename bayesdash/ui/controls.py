"""The controls for models and their settings, drawn from the settings' own records."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bayesdash.ui import widgets
from bayesdash.core.families.words import WORD_FAMILIES
from bayesdash.core.models import MODELS, NAIVE
from bayesdash.core.settings import Plan, Settings
from bayesdash.labs import LOG770_PROTOCOL
from bayesdash.locale import _
from bayesdash.settings.declared import DEFAULTS, FAMILY, PRIORS, SETTINGS, SPLITS, WEIGHT
from bayesdash.settings.presets import PRESETS, USUAL_PRESET
from bayesdash.settings.values import Flag, Number, OneOf
from bayesdash.solutions.document import Paragraph
from bayesdash.ui.desk import Desk
from bayesdash.ui.show import plain, show
from bayesdash.views.parts import note

MOST_SEGMENTS = 2
MOST_WEIGHED_CLASSES = 20


def row(**how: Any) -> DeltaGenerator:
    """Controls side by side, wrapping on a phone."""
    return st.container(horizontal=True, **{"vertical_alignment": "bottom", **how})


def setting(desk: Desk, name: str, key: str = "", **how: Any) -> None:
    """`key` tells two controls of one setting apart."""
    record = SETTINGS[name]
    key = key or name
    keep = desk.chooser(name)
    label = str(record.label)
    values = record.values
    value = (DEFAULTS | desk.options() | vars(desk.settings()) | vars(desk.plan))[name]
    how = {"help": str(record.help)} | how
    match values:
        case Number(low, high, step):
            limits = type(step)(low), type(step)(high), step
            how.setdefault("width", 160)
            widgets.amount(label, key, value, limits, keep, **how)
        case Flag():
            widgets.toggle(label, key, value, keep, **how)
        case OneOf(titles) if len(titles) <= MOST_SEGMENTS:
            widgets.segments(label, key, titles, value, keep)
        case OneOf(titles):
            widgets.select(label, key, titles, value, keep, **how)


def model(desk: Desk) -> None:
    titles = {name: MODELS[name].title for name in desk.models}
    chosen = desk.settings().model
    widgets.select(
        str(SETTINGS["model"].label), "model", titles, chosen, desk.chooser("model"), width=290
    )


def of_a_kind(desk: Desk, label: str, key: str, names: Sequence[str], chosen: str | None) -> str:
    """One of the models that a page is about."""
    titles = {name: MODELS[name].short_title for name in names}
    return widgets.segments(label, key, titles, chosen, desk.chooser("model"))


def reduce(desk: Desk) -> None:
    def keep(on: bool) -> None:
        desk.set_alpha(desk.alpha, on)

    if desk.table.numeric:
        label = _("PCA first (α = {alpha})", alpha=desk.alpha)
        help = _("Models then see the kept components. Set α on the PCA page.")
        widgets.toggle(label, "reduce", desk.settings().reduces, keep, help=help)


def smoothing(desk: Desk) -> None:
    if desk.settings().m is None:
        setting(desk, "laplace")
    else:
        setting(desk, "m")
        widgets.button(_("Back to Laplace"), lambda: desk.choose(m=None))


def classifier(desk: Desk) -> DeltaGenerator:
    """The model, with the settings that most change its answers. Gives the row that they are in."""
    line = row()
    with line:
        model(desk)
        settings = desk.settings()
        table = desk.table
        if settings.model in NAIVE and (table.nominal or table.texts or settings.counted(table)):
            smoothing(desk)
        reduce(desk)
        prior_and_costs(desk, settings)
    return line


def _by_class(desk: Desk, name: str, values: dict[str, float]) -> None:
    def keep(label: str, value: float) -> None:
        changed = values | {label: value}
        if name == "cost":  # those of another class column stay, and a cost of 1 is none
            changed = desk.study.options.get("cost", {}) | changed
            changed = {label: cost for label, cost in changed.items() if cost != 1}
        desk.choose(**{name: changed or None})

    with row():
        for at, (label, value) in enumerate(values.items()):
            limits = 1e-9, float(WEIGHT.high), WEIGHT.step
            widgets.amount(
                plain(label), f"{name}.{at}", value, limits, partial(keep, label), width=140
            )


def _prior(desk: Desk, settings: Settings) -> None:
    record = SETTINGS["prior"]
    classes = desk.table.classes
    shares = desk.bench.summary.sizes / len(desk.table.labelled)

    def keep(kind: str) -> None:
        given = {label: float(f"{share:.3g}") for label, share in zip(classes, shares, strict=True)}
        desk.choose(prior={"given": given, "equal": "equal"}.get(kind))

    kinds = {**PRIORS.titles, "given": _("given")}
    chosen = settings.prior if isinstance(settings.prior, str) else "given"
    widgets.segments(str(record.label), "prior", kinds, chosen, keep)
    if not isinstance(settings.prior, str):
        _by_class(desk, "prior", dict(settings.prior))
        show(note(str(record.help)))


def prior_and_costs(desk: Desk, settings: Settings) -> None:
    classes = desk.table.classes
    record = SETTINGS["cost"]
    box = st.popover(
        _("Prior and costs"), icon=":material/balance:", key="costs", on_change="rerun"
    )
    if not box.open:
        return
    with box:
        if len(classes) > MOST_WEIGHED_CLASSES:
            show(
                note(
                    _("With over {count} classes, set these in Python.", count=MOST_WEIGHED_CLASSES)
                )
            )
            return
        if settings.model in SETTINGS["prior"].models:
            _prior(desk, settings)
        show(Paragraph(str(record.label)))
        _by_class(
            desk, "cost", dict(zip(classes, settings.costs(desk.table).tolist(), strict=True))
        )
        show(note(str(record.help)))


def plan(desk: Desk) -> None:
    chosen = desk.plan
    record = SETTINGS["split"]
    loo = chosen.folds == "loo"

    def keep_split(split: str) -> None:
        folds = min(int(Plan.folds), len(desk.table.labelled)) if loo else chosen.folds
        desk.choose(**{"folds": "loo"} if split == "loo" else {"split": split, "folds": folds})

    splits = SPLITS | {"loo": _("leave-one-out")}
    split = "loo" if loo else chosen.split
    widgets.select(
        str(record.label), "split", splits, split, keep_split, help=str(record.help), width=170
    )
    if not loo:
        setting(desk, "folds", width=125, help=None)
        if chosen.split in ("stratified", "shuffled"):
            setting(desk, "seed", width=125, help=None)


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
    table = desk.table
    by_column = dict.fromkeys(desk.bench.view(settings).numeric, settings.family)
    by_column |= dict(settings.column_families)
    by_column |= dict.fromkeys(settings.counted(table), "categorical")
    by_column |= {name: settings.word_family_of(name) for name in table.texts}

    def keep(new: str) -> None:
        chosen = by_column | {column: new}
        desk.choose(families=new if set(chosen.values()) == {new} else chosen)

    is_text = column in table.texts
    titles = {
        name: title for name, title in FAMILY.titles.items() if (name in WORD_FAMILIES) == is_text
    }
    key, width = (f"family.{table.texts.index(column)}", 380) if is_text else ("family", 200)
    widgets.select(
        str(SETTINGS["families"].label), key, titles, by_column[column], keep, width=width
    )


def all_settings(desk: Desk) -> None:
    """Those that few people change."""

    def keep_preset(preset: str) -> None:
        stated = None if preset == USUAL_PRESET else preset  # a stated one would bind the marking
        desk.choose(preset=stated, ddof=None, laplace=None)

    record = SETTINGS["preset"]
    chosen = desk.options().get("preset")
    widgets.select(
        str(record.label), "preset", list(PRESETS), chosen, keep_preset, help=str(record.help)
    )
    for name, record in SETTINGS.items():
        if record.is_in_the_menu:
            setting(desk, name, f"settings.{name}")
    if desk.may_reset:
        widgets.button(_("Reset the settings"), desk.reset)
