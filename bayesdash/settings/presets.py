"""Named sets of conventions, and the line that says which ones made a result."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypedDict

from bayesdash.core.errors import DataError, require_one_of
from bayesdash.core.families import FAMILIES
from bayesdash.core.settings import Plan, Settings
from bayesdash.core.table import Table
from bayesdash.locale import Text, _
from bayesdash.reading.numerals import plain_value

PRESETS = {
    "textbook": Settings(),
    "scikit-learn": Settings(
        ddof=0, variance_boost=1e-9, counts_binary=False, must_exceed_alpha=True
    ),
    "r": Settings(laplace=0, zero_stand_in=0.001, counts_binary=False),
    "weka": Settings(
        ddof=0, prior_laplace=1, family="grid", counts_binary=False, smallest_cut_gap=1e-5
    ),
}


class Stated(TypedDict, total=False):
    """The settings that someone has stated, by the API's names."""

    model: str
    preset: str
    ddof: int
    laplace: float
    pca: float
    components: int
    standardize: bool
    families: str | dict[str, str]
    shrinkage: float
    prune: bool
    folds: int | str
    split: str
    seed: int
    pca_fit: str


OPTIONS = tuple(Stated.__annotations__)
PLAN_OPTIONS = tuple(field.name for field in fields(Plan))
OVERRIDES = tuple(name for name in OPTIONS if name not in ("model", "preset", *PLAN_OPTIONS))

MODEL_NAMES = {
    "naive-bayes": Text("Naive Bayes"),
    "qda": Text("Gaussian, Σ per class (QDA)"),
    "lda": Text("Gaussian, pooled Σ (LDA)"),
    "id3": Text("ID3 tree"),
    "c45": Text("C4.5 tree"),
}
SPLIT_NAMES = {
    "stratified": Text("stratified"),
    "shuffled": Text("shuffled"),
    "contiguous": Text("contiguous"),
    "interleaved": Text("interleaved"),
}


def settings_for(model: str, preset: str = "textbook", **overrides: Any) -> Settings:
    """A preset, then single overrides. An override of None leaves the preset's value."""
    require_one_of("preset", preset, PRESETS)
    for name in overrides:
        require_one_of("setting", name, ("preset", *OVERRIDES))
    changes = {name: value for name, value in overrides.items() if value is not None}
    if "ddof" in changes:
        changes["pca_ddof"] = changes["ddof"]
    families = changes.pop("families", None)
    if isinstance(families, Mapping):
        for family in families.values():
            require_one_of("families", family, (*FAMILIES, "auto"))
        changes["column_families"] = tuple(families.items())
    elif families is not None:
        require_one_of("families", families, (*FAMILIES, "auto"))
        changes["family"] = families
        if model == "naive-bayes" and families not in ("auto", "categorical"):
            changes["counts_binary"] = False
    if changes.get("pca") is True or changes.get("pca") == 0:
        raise DataError("pca is the share α to keep, above 0 and at most 1, such as 0.9.")
    return replace(PRESETS[preset], model=model, **changes)


def settings_and_plan(model: str, **options: Any) -> tuple[Settings, Plan]:
    plan = {name: options.pop(name) for name in PLAN_OPTIONS if name in options}
    return settings_for(model, **options), Plan(**plan)


def option_from_text(name: str, text: str) -> Any:
    """An option's value from a link, a question or the command line. It is checked where used."""
    require_one_of("setting", name, OPTIONS)
    if name == "families" and ":" in text:
        return dict(pair.rpartition(":")[::2] for pair in text.split(","))
    if re.fullmatch("[0-9]{1,12}", text):
        return int(text)
    number = plain_value(text)
    return {"true": True, "false": False, "none": None}.get(
        text.lower(), text if number is None else number
    )


def with_preset(settings: Settings, preset: str) -> Settings:
    """The same model and PCA under another tool's conventions."""
    kept = ("model", "pca", "components", "standardize", "shrinkage", "prune", "column_families")
    other = replace(PRESETS[preset], **{name: getattr(settings, name) for name in kept})
    return (
        other if settings.family in ("normal", "grid") else replace(other, family=settings.family)
    )


def _divisor(ddof: int, less: str = "1") -> str:
    return f"n − {less}" if ddof else "n"


def family_name(family: str) -> str:
    return _("as the shapes suggest") if family == "auto" else str(FAMILIES[family].title)


def rules(settings: Settings, table: Table) -> list[str]:
    """The conventions that bear on this model and table."""
    found, model = [], settings.model
    if settings.reduces:
        found.append(pca_rule(settings))
    if settings.counted(table):
        found.append(_("0s and 1s counted"))
    if model in ("qda", "lda"):
        divisor = _divisor(settings.ddof, "C" if model == "lda" else "1")
        found.append(_("covariance over {divisor}", divisor=divisor))
        if settings.shrinkage:
            found.append(_("shrinkage {share}", share=float(settings.shrinkage)))
    elif model == "naive-bayes":
        found += _naive_bayes_rules(settings, table)
    elif model == "c45":
        found.append(_("pruned") if settings.prune else _("not pruned"))
        if settings.smallest_cut_gap:
            found.append(_("no cut between values within {gap}", gap=settings.smallest_cut_gap))
    if model not in ("id3", "c45"):
        smoothed = settings.prior_laplace
        found.append(_("prior from class sizes + 1") if smoothed else _("prior from class sizes"))
    return found


def _naive_bayes_rules(settings: Settings, table: Table) -> list[str]:
    found = []
    if settings.may_count(table):
        strength = float(settings.laplace)
        found.append(_("Laplace {strength}", strength=strength) if strength else _("no Laplace"))
    if settings.measured(table):
        found.append(_("numbers: {family}", family=family_name(settings.family)))
        found += [f"{name}: {family_name(family)}" for name, family in settings.column_families]
        found.append(_("variance over {divisor}", divisor=_divisor(settings.ddof)))
        if settings.variance_boost:
            found.append(_("variances gain {share} × the largest", share=settings.variance_boost))
    if settings.zero_stand_in:
        found.append(_("a zero becomes {value}", value=settings.zero_stand_in))
    return found


def pca_rule(settings: Settings) -> str:
    target = (
        f"k = {settings.components}"
        if settings.components
        else _("α = {alpha}", alpha=settings.pca)
    )
    if settings.standardize:
        return _("PCA on standardised columns, {target}", target=target)
    return _("PCA, {target}", target=target)


def pca_conventions(settings: Settings) -> str:
    divisor = _("covariance over {divisor}", divisor=_divisor(settings.pca_ddof))
    return f"{pca_rule(settings)} · {divisor}"


def plan_rules(settings: Settings, plan: Plan) -> list[str]:
    if plan.folds == "loo":
        found = [_("leave-one-out")]
    else:
        found = [_("{count} folds, {split}", count=plan.folds, split=SPLIT_NAMES[plan.split])]
        if plan.split in ("stratified", "shuffled"):
            found.append(_("seed {seed}", seed=str(plan.seed)))
    if settings.reduces:
        once = plan.pca_fit == "all"
        found.append(_("PCA fitted once on all rows") if once else _("PCA refitted in each fold"))
    return found


def conventions(settings: Settings, table: Table, plan: Plan | None = None) -> str:
    parts = [str(MODEL_NAMES[settings.model]), *rules(settings, table)]
    return " · ".join(parts + (plan_rules(settings, plan) if plan else []))
