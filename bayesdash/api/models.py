"""PCA, the classifiers and their validation."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from bayesdash.analysis.advice import advice_for, advice_frame
from bayesdash.analysis.comparison import BASELINE, ComparedModel, compare_models
from bayesdash.api.keywords import (
    CompareOptions,
    FitOptions,
    PcaOptions,
    ValidationOptions,
    public,
    taken,
)
from bayesdash.api.results import CrossValidation, Model, Pca, sentences
from bayesdash.api.tables import Data, loaded
from bayesdash.core.folds import Folds
from bayesdash.core.pca import DEFAULT_ALPHA, components_of, nominal_notices, pca_notices
from bayesdash.core.settings import Plan, Settings
from bayesdash.core.summary import Summary
from bayesdash.core.training import learner_view, set_aside, train
from bayesdash.core.validation import validate
from bayesdash.reading.in_memory import IN_MEMORY
from bayesdash.settings.declared import SETTINGS, Stated
from bayesdash.settings.stated import plan_of, settings_of, unused_notices
from bayesdash.settings.wording import conventions

USUAL_MODEL = Settings.model


def _stated(options: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    return taken({**options, **more}, Stated)


@public
def pca(
    data: Data,
    alpha: float = DEFAULT_ALPHA,
    standardize: bool = False,
    **options: Unpack[PcaOptions],
) -> Pca:
    """Principal components of the numeric features.

    Args:
        data: Anything that `load` takes. In a DataFrame or an array, a column is the class only if
            it is called so or `target` names it.
        alpha: The share of the variance to keep.
        standardize: Divide each column by its standard deviation first.

    Example:
        >>> pca("iris", alpha=0.95).k
        2
    """
    SETTINGS["pca"].values.check("alpha", alpha)
    settings = settings_of(_stated(options, pca=alpha, standardize=standardize))
    dataset = loaded(data, options, guesses_class=not isinstance(data, IN_MEMORY))
    table = dataset.table
    found = components_of(table, settings)
    notices = sentences(dataset.notices, pca_notices(table, found, settings))
    return Pca(dataset, settings, found, found.project(table.cells.numbers), notices)


@public
def diagnose(data: Data, **options: Unpack[FitOptions]) -> pd.DataFrame:
    """For each class and numeric column: is it asymmetric, has it one hump, is it discrete?

    Args:
        data: Anything that `load` takes. With `pca`, its components are judged.

    Example:
        >>> diagnose("shapes").groupby("column").family.first()["visits"]
        'poisson'
    """
    dataset = loaded(data, options)
    settings = settings_of(_stated(options))
    table = dataset.table
    summary = Summary(dataset.table)
    table.require_classes()
    table.require_numbers()
    frame = advice_frame(advice_for(learner_view(summary, settings)), dataset.classes)
    left_out = nominal_notices(table) + set_aside(summary, settings)
    frame.attrs["notices"] = sentences(dataset.notices, left_out)
    return frame


@public
def fit(data: Data, model: str = USUAL_MODEL, **options: Unpack[FitOptions]) -> Model:
    """Train a classifier.

    Args:
        data: Anything that `load` takes.
        model: naive-bayes, qda, lda, id3 or c45.

    Example:
        >>> fit("tennis", m=6).predict({"outlook": ["sunny", "overcast"]}).tolist()
        ['yes', 'yes']
    """
    stated = _stated(options, model=model)
    settings = settings_of(stated)
    dataset = loaded(data, options)
    summary = Summary(dataset.table)
    scorer = train(summary, settings)
    unused = unused_notices(stated, settings) + set_aside(summary, settings)
    return Model(dataset, scorer, sentences(dataset.notices, unused, scorer.notices))


@public
def cross_validate(
    data: Data,
    model: str = USUAL_MODEL,
    folds: int | str | None = None,
    split: str = Plan.split,
    seed: int = Plan.seed,
    **options: Unpack[ValidationOptions],
) -> CrossValidation:
    """Test each fold on a model trained on the others.

    Args:
        data: Anything that `load` takes.
        model: naive-bayes, qda, lda, id3 or c45.
        folds: K, or "loo" for leave-one-out. By default 10, or "loo" with fewer rows than that.
        split: stratified, shuffled, contiguous or interleaved.
        seed: For the two splits that shuffle.

    Example:
        >>> cross_validate("iris", "lda", folds="loo").error
        0.02
    """
    stated = _stated(options, model=model, folds=folds, split=split, seed=seed)
    settings = settings_of(stated)
    dataset = loaded(data, options)
    result = validate(Folds(dataset.table, plan_of(stated, dataset.table)), settings)
    notices = sentences(dataset.notices, unused_notices(stated, settings), result.notices)
    return CrossValidation(dataset, result, notices)


@public
def compare(
    data: Data, models: Sequence[str] | str | None = None, **options: Unpack[CompareOptions]
) -> pd.DataFrame:
    """Models with and without PCA, and the majority class, on the same folds. The best is first.

    Args:
        data: Anything that `load` takes.
        models: By default all that apply. naive-bayes-auto follows the advice of `diagnose`.

    Example:
        >>> compare("iris", ["lda"]).model.tolist()
        ['lda', 'lda', 'baseline']
    """
    stated = _stated(options)
    dataset = loaded(data, options)
    names = [models] if isinstance(models, str) else models
    folds = Folds(dataset.table, plan_of(stated, dataset.table))
    compared = compare_models(folds, settings_of(stated), names)
    frame = pd.DataFrame(map(_compared, compared))
    frame = frame.astype({"within_noise": "boolean", "pca": float, "components": "Int64"})
    notices = (entry.result.notices for entry in compared if entry.result)
    frame.attrs["notices"] = sentences(dataset.notices, *notices)
    return frame


def _compared(entry: ComparedModel) -> dict[str, Any]:
    result, rules = entry.result, ""
    if result and entry.model != BASELINE:
        rules = conventions(result.settings, result.table, result.plan)
    return {
        "model": entry.model,
        "pca": entry.settings.pca,
        "error": result.error if result else None,
        "sd": result.fold_rates.std(ddof=1) if result else None,
        "pooled_error": result.pooled_error if result else None,
        "within_noise": entry.within_noise,
        "reason": str(entry.reason or ""),
        "conventions": rules,
        "components": entry.settings.components,
    }
