"""Validation errors, fold by fold, and the comparison of models."""

import numpy as np
import pandas as pd

from bayesdash.analysis.batch import labels_of
from bayesdash.analysis.comparison import AS_ADVISED, BASELINE, ComparedModel
from bayesdash.core.metrics import confusion, precision_and_recall, roc, within_noise
from bayesdash.core.models import MODELS
from bayesdash.core.settings import Settings
from bayesdash.core.table import Ints
from bayesdash.core.validation import Validation
from bayesdash.locale import Text, _, number, percent
from bayesdash.settings.wording import conventions, plan_rules, prior_and_cost_rules
from bayesdash.solutions.document import Heading, Paragraph, grid
from bayesdash.views import charts
from bayesdash.views.parts import Beside, Chart, Figures, Pieces, note, remarks

MOST_DRAWN_FOLDS = 100
MOST_WRITTEN_FOLDS = 12
MOST_CURVES = 10
CURVE_POINTS = 300
ENTRANT_NAMES = {name: model.title for name, model in MODELS.items()} | {
    AS_ADVISED: Text("Naive Bayes, suggested families"),
    BASELINE: Text("Majority class"),
}


def headline(result: Validation, baseline: Validation, other_fit: Validation | None) -> Pieces:
    """`other_fit` is the same validation with PCA fitted the other way."""
    figures = [(_("E, the mean of the fold errors"), percent(result.error))]
    if other_fit:
        figures = [
            (f"E · {plan_rules(each.settings, each.plan)[-1]}", percent(each.error))
            for each in (result, other_fit)
        ]
    errors = result.fold_errors.sum()
    rows = result.fold_sizes.sum()
    figures.append(
        (_("Pooled error, {errors}/{rows}", errors=errors, rows=rows), percent(result.pooled_error))
    )
    figures.append((_("E of the majority class"), percent(baseline.error)))
    if result.settings.cost:
        figures.append((_("Mean cost of a row"), number(result.mean_cost, 4)))
    yield Figures(figures)
    if len(result.fold_sizes) <= MOST_DRAWN_FOLDS:
        counts = [f"{e}/{n}" for e, n in zip(result.fold_errors, result.fold_sizes, strict=True)]
        x = np.arange(len(counts)) + 1
        labels = {"text": counts, "insidetextanchor": "start", "cliponaxis": False}
        yield charts.chart(
            _("The error in each fold"),
            [charts.bars(x, 100 * result.fold_rates, "", charts.fill(0), **labels)],
            charts.axis(_("fold"), dtick=max(len(x) // 15, 1)),
            charts.axis(_("error (%)"), rangemode="nonnegative"),
            height=250,
            shapes=[charts.rule("y", 100 * result.error, "E")],
        )
    else:
        yield _by_class(result)
    yield note(conventions(result.settings, result.table, result.plan))
    yield from remarks(result.notices)


def _by_class(result: Validation) -> Chart:
    """In place of folds that are too many to draw."""
    classes = result.table.classes
    recall = precision_and_recall(confusion(result.table.labels, result.predicted, len(classes)))[1]
    return charts.chart(
        _("The error in each class"),
        [charts.bars(np.arange(len(classes)), 100 * (1 - recall), "", charts.fill(0))],
        charts.axis(_("class"), classes),
        charts.axis(_("error (%)"), rangemode="nonnegative"),
        height=250,
    )


def before_and_after(normal: Validation, advised: Validation) -> Pieces:
    yield Figures(
        [
            (_("Error with normal curves"), percent(normal.error)),
            (_("Error with the advice"), percent(advised.error)),
        ]
    )
    noise = (
        _("The difference is within noise.")
        if within_noise(normal, advised)
        else _("The difference is more than noise.")
    )
    yield note(f"{noise} {conventions(advised.settings, advised.table, advised.plan)}")


def fold_steps(result: Validation) -> Pieces:
    errors = result.fold_errors.tolist()
    sizes = result.fold_sizes.tolist()
    yield Heading(_("Fold by fold"))
    rates = [f"{e}/{n}" for e, n in zip(errors[:MOST_WRITTEN_FOLDS], sizes, strict=False)]
    terms = " + ".join([*rates, "…"] if len(sizes) > MOST_WRITTEN_FOLDS else rates)
    yield Paragraph(f"E = ({terms}) / {len(sizes)} = {number(result.error)}", "formula")
    mean_count = f"{sum(errors)} / {len(sizes)} = {number(sum(errors) / len(sizes))}"
    yield note(_("Averaging the counts of errors instead gives {value}.", value=mean_count))

    def line(fold: int) -> list[object]:
        missed = (result.fold_of_row == fold) & (result.predicted != result.table.labels)
        rows = (np.flatnonzero(missed) + 1).tolist()
        return [
            fold + 1,
            total - sizes[fold],
            sizes[fold],
            errors[fold],
            percent(errors[fold] / sizes[fold]),
            rows,
        ]

    total = sum(sizes)
    header = [
        _("fold"),
        _("trained on"),
        _("tested on"),
        _("errors"),
        _("error rate"),
        _("rows misclassified"),
    ]
    yield grid(header, map(line, range(len(sizes))), total_rows=len(sizes))


def confusion_tables(counts: Ints, classes: tuple[str, ...]) -> Pieces:
    columns = [*classes, _("no class")][: len(classes) + bool(counts[:, -1].any())]
    lines = [
        [label, *row[: len(columns)]] for label, row in zip(classes, counts.tolist(), strict=True)
    ]
    diagonal = [(at, at + 1) for at in range(len(classes))]
    rates = zip(
        classes, *(map(percent, values) for values in precision_and_recall(counts)), strict=True
    )
    yield Heading(_("Confusion matrix"))
    yield Beside(
        [
            grid(["", *columns], lines, _("True class down, predicted across."), diagonal),
            grid([_("class"), _("precision"), _("recall")], rates, _("By class")),
        ]
    )


def confusion_of(result: Validation) -> Pieces:
    classes = result.table.classes
    return confusion_tables(confusion(result.table.labels, result.predicted, len(classes)), classes)


def predictions_frame(result: Validation) -> pd.DataFrame:
    table, rows = result.table, result.table.labelled
    return pd.DataFrame(
        {
            "row": rows + 1,
            "fold": result.fold_of_row[rows].astype(int) + 1,
            "actual": labels_of(table.labels[rows], table.classes),
            "predicted": labels_of(result.predicted[rows], table.classes),
        }
    )


def roc_curves(result: Validation) -> Pieces:
    assert result.posteriors is not None
    table, rows = result.table, result.table.labelled
    traces = [charts.line([0, 1], [0, 1], "", {"color": charts.NEUTRAL, "dash": "dot", "width": 1})]
    for at, label in enumerate(table.classes[:MOST_CURVES]):
        x, y, area = roc(table.labels[rows] == at, np.nan_to_num(result.posteriors[at, rows]))
        kept = np.unique(np.linspace(0, len(x) - 1, CURVE_POINTS).astype(int))
        name = f"{label[:24]} · AUC {number(area, 4)}"
        traces.append(charts.line(x[kept], y[kept], name, charts.stroke(at)))
    axes = charts.axis(_("false positive rate")), charts.axis(_("true positive rate"))
    yield charts.chart(_("ROC curve of each class against the rest"), traces, *axes, height=400)
    yield note(_("Each class against the rest, from held-out posteriors. An AUC of 1 is perfect."))


def _entrant(entry: ComparedModel) -> str:
    name = str(ENTRANT_NAMES[entry.model])
    return _("{model} + PCA", model=name) if entry.settings.reduces else name


def comparison(entries: list[ComparedModel], settings: Settings) -> Pieces:
    fitted = [(entry, entry.result) for entry in entries if entry.result]
    best = _entrant(entries[0])
    close = [_entrant(e) for e in entries[1:] if e.within_noise]
    verdict = (
        _("Models within noise of it: {count}.", count=len(close))
        if close
        else _("Its lead is more than noise.")
    )
    yield Paragraph(f"{_('Lowest error: {model}.', model=best)} {verdict}", "answer")
    spread = [100 * result.fold_rates.std(ddof=1) for _entry, result in fitted]
    dots = charts.points(
        [100 * result.error for _entry, result in fitted],
        list(range(len(fitted))),
        "",
        charts.marker(0, 10),
        error_x={"array": spread, "color": charts.NEUTRAL},
    )
    names = charts.axis("", [_entrant(entry) for entry, _result in fitted], autorange="reversed")
    x_axis = charts.axis(_("error (%) ± sd across folds"), rangemode="nonnegative")
    yield charts.chart(_("The error of each model"), [dots], x_axis, names, 90 + 26 * len(fitted))

    def line(entry: ComparedModel) -> list[object]:
        if not entry.result:
            return [_entrant(entry), None, None, entry.reason]
        standing = _("within noise") if entry.within_noise else _("clearly worse")
        spread = percent(entry.result.fold_rates.std(ddof=1))
        return [
            _entrant(entry),
            percent(entry.result.error),
            spread,
            _("lowest") if entry is entries[0] else standing,
        ]

    yield grid([_("model"), "E", _("sd across folds"), _("against the lowest")], map(line, entries))
    if settings.cost:
        costs = [(_entrant(entry), number(result.mean_cost, 4)) for entry, result in fitted]
        yield grid([_("model"), _("Mean cost of a row")], costs)
    if stated := prior_and_cost_rules(settings):
        yield note(" · ".join(stated))
    yield note(
        _("All models use the same folds. Noise is judged by a corrected paired test at 5 %.")
    )


def by_components(results: dict[int, Validation]) -> Pieces:
    errors = [100 * result.error for result in results.values()]
    yield charts.chart(
        _("The error against the number of components"),
        [charts.line(list(results), errors, "", charts.stroke(0), mode="lines+markers")],
        charts.axis(_("components kept, k"), dtick=max(max(results) // 15, 1)),
        charts.axis(_("error (%)"), rangemode="tozero"),
    )
    yield grid(["k", "E"], [(k, percent(result.error)) for k, result in results.items()])
