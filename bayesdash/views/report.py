"""The whole lab as one page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from bayesdash.analysis.workbench import Workbench
from bayesdash.core.errors import DataError
from bayesdash.core.metrics import majority_baseline
from bayesdash.core.models import MODELS, NAIVE_BAYES, QDA, Kind
from bayesdash.core.pca import DEFAULT_ALPHA
from bayesdash.core.settings import Plan, Settings
from bayesdash.core.table import Table
from bayesdash.locale import _
from bayesdash.reading.queries import match
from bayesdash.settings.wording import conventions
from bayesdash.solutions import explanation
from bayesdash.solutions.document import Heading, Paragraph
from bayesdash.views import (
    data,
    distributions,
    html,
    pca,
    prediction,
    scatter,
    validation,
)
from bayesdash.views.model import MOST_CURVES, model_pieces
from bayesdash.views.parts import Piece, Pieces, note, remarks

SHOWN_ROWS = 15
SMALL_TABLE_CELLS = 100_000


def _data(bench: Workbench) -> Pieces:
    yield from data.overview(bench.data, data.column_summary(bench.data))
    yield from remarks(bench.data.notices)
    yield data.rows_grid(bench.data, np.arange(len(bench.table.labels)), most_rows=SHOWN_ROWS)


def _pca(bench: Workbench, settings: Settings) -> Pieces:
    found = bench.components(settings)
    yield from pca.variance(bench.table, found, settings)
    yield from pca.five_steps(bench.table, found, settings)
    if found.k > 1:
        yield Heading(_("Scatter"))
        yield from scatter.plane(scatter.Cloud.of(bench.table, found), 0, 1)


def _distributions(bench: Workbench, settings: Settings) -> Pieces:
    view = bench.view(settings)
    advice = bench.advice(settings)
    yield distributions.suggestion(advice)
    yield distributions.overview(advice, bench.table.classes)
    for column, entry in enumerate(advice[:MOST_CURVES]):
        families = list(dict.fromkeys(["normal", entry.family]))
        factors = list(distributions.candidates(view, column, settings, families))
        yield from distributions.histograms(view, column, factors, 20)
    yield from distributions.prior(view, settings)


def _model(bench: Workbench, settings: Settings) -> Pieces:
    model = bench.model(settings)
    yield note(conventions(settings, bench.table))
    yield from remarks(model.notices)
    yield from model_pieces(model)


def _prediction(bench: Workbench, settings: Settings, row: Mapping[str, Any]) -> Pieces:
    model = bench.model(settings)
    query = match(bench.data, row)
    yield Paragraph(", ".join(f"{name} = {value or '?'}" for name, value in row.items()))
    yield from prediction.answer(model, query.cells)
    yield from explanation.steps(model, query)
    yield from prediction.evidence(model, query.cells)


def _validation(bench: Workbench, settings: Settings, plan: Plan) -> Pieces:
    result = bench.validation(settings, plan)
    yield from validation.headline(
        result, majority_baseline(bench.folds(plan)), bench.other_pca_fit(settings, plan)
    )
    yield from validation.fold_steps(result)
    yield from validation.confusion_of(result)


def _or_reason(section: Callable[..., Pieces], *arguments: object) -> list[Piece]:
    try:
        return list(section(*arguments))
    except DataError as fault:
        return [Paragraph(str(fault), "fault")]


def _models(table: Table, settings: Settings, page: str) -> list[str]:
    """The chosen one, that of the page in view, and those of the labs on nominal tables."""
    chosen = settings.model
    tree = settings.tree_for(table)
    on_page = {"gaussian": QDA.name, "naive_bayes": NAIVE_BAYES.name, "trees": tree}.get(
        page, chosen
    )
    of_the_labs = (
        [NAIVE_BAYES.name, tree] if table.nominal and table.size <= SMALL_TABLE_CELLS else []
    )
    by_kind: dict[Kind, str] = {}
    for model in (chosen, on_page, *of_the_labs):
        by_kind.setdefault(MODELS[model].kind, model)
    return list(by_kind.values())


def report(
    name: str,
    bench: Workbench,
    settings: Settings,
    plan: Plan,
    row: Mapping[str, Any],
    page: str = "",
) -> str:
    sections = [(_("Data"), _or_reason(_data, bench))]
    if bench.table.numeric and (settings.reduces or page == "pca"):
        sections.append(
            (
                _("PCA"),
                _or_reason(_pca, bench, replace(settings, pca=settings.pca or DEFAULT_ALPHA)),
            )
        )
    if bench.table.numeric:
        sections.append((_("Distributions"), _or_reason(_distributions, bench, settings)))
    for model in _models(bench.table, settings, page):
        title = str(MODELS[model].title)
        chosen = replace(settings, model=model)
        sections += [
            (title, _or_reason(_model, bench, chosen)),
            (f"{title} · {_('Prediction')}", _or_reason(_prediction, bench, chosen, row)),
            (f"{title} · {_('Cross-validation')}", _or_reason(_validation, bench, chosen, plan)),
        ]
    return html.page(f"bayesdash · {name}", sections)
