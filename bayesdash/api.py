"""The public functions. The command line calls these, and the pages the same core."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import pandas as pd

from bayesdash.analysis.advice import advice_for, advice_frame
from bayesdash.analysis.comparison import compare_models
from bayesdash.analysis.workbench import Workbench
from bayesdash.core.errors import DataError as DataError
from bayesdash.core.errors import Notice, distinct
from bayesdash.core.folds import Folds
from bayesdash.core.pca import components_of, nominal_notices, pca_notices
from bayesdash.core.settings import require_between
from bayesdash.core.summary import Summary
from bayesdash.core.training import learner_view, set_aside, train
from bayesdash.core.validation import validate
from bayesdash.marking.assignment import Assignment, MarkedSheet, saved_in
from bayesdash.marking.feedback import diagnosis, feedback
from bayesdash.marking.grading.class_marks import ClassMarker
from bayesdash.marking.grading.courses import filled, read_course
from bayesdash.marking.grading.gradebook import gradebook as by_student
from bayesdash.marking.grading.overrides import overruled
from bayesdash.marking.grading.repeats import counted
from bayesdash.marking.grading.scheme import Scheme
from bayesdash.marking.handed_in.exports import responses_in_order
from bayesdash.marking.handed_in.roster import Roster
from bayesdash.marking.handed_in.sheets import require_few_questions, roles_in
from bayesdash.marking.handed_in.submissions import HandedIn, read_answers
from bayesdash.marking.judging.key import Marker
from bayesdash.marking.output import mark_output
from bayesdash.marking.predictions import PredictionCheck, check_labels
from bayesdash.reading.dataset import Dataset, load
from bayesdash.reading.queries import NewRows, match
from bayesdash.reading.source import Source, read_file
from bayesdash.results import CrossValidation, Model, Pca
from bayesdash.settings.presets import conventions, pca_conventions, settings_and_plan, settings_for

Data = Dataset | Source


def _loaded(data: Data) -> Dataset:
    return data if isinstance(data, Dataset) else load(data)


def _noted(frame: pd.DataFrame, notices: Sequence[Notice]) -> pd.DataFrame:
    frame.attrs["notices"] = distinct(notices)
    return frame


def pca(data: Data, alpha: float = 0.9, standardize: bool = False, **settings: Any) -> Pca:
    """Principal components of the numeric features, keeping a share `alpha` of the variance."""
    require_between("alpha", alpha, 0, 1)
    table = _loaded(data).table
    chosen = settings_for("qda", pca=alpha, standardize=standardize, **settings)
    found = components_of(table, chosen)
    notices = tuple(pca_notices(table, found))
    return Pca(found, found.project(table.cells.numbers), pca_conventions(chosen), notices)


def diagnose(data: Data, **settings: Any) -> pd.DataFrame:
    """The handout's three questions for each class and numeric column, or component with `pca`."""
    table = _loaded(data).table
    table.require_classes()
    table.require_numbers()
    summary, chosen = Summary(table), settings_for("naive-bayes", **settings)
    frame = advice_frame(advice_for(learner_view(summary, chosen)), table.classes)
    return _noted(frame, nominal_notices(table) + set_aside(summary, chosen))


def fit(data: Data, model: str, **settings: Any) -> Model:
    loaded, chosen = _loaded(data), settings_for(model, **settings)
    summary = Summary(loaded.table)
    scorer = train(summary, chosen)
    return Model(loaded, scorer, (*set_aside(summary, chosen), *scorer.notices))


def cross_validate(
    data: Data,
    model: str,
    folds: int | str = 10,
    split: str = "stratified",
    seed: int = 0,
    **settings: Any,
) -> CrossValidation:
    chosen, plan = settings_and_plan(model, folds=folds, split=split, seed=seed, **settings)
    return CrossValidation(**vars(validate(Folds(_loaded(data).table, plan), chosen)))


def compare(data: Data, models: Sequence[str] | None = None, **settings: Any) -> pd.DataFrame:
    """Every model that applies, with and without PCA, and the baseline, best first."""
    chosen, plan = settings_and_plan("naive-bayes", **settings)
    rows, notices = [], list[Notice]()
    for entry in compare_models(Folds(_loaded(data).table, plan), chosen, models):
        result = entry.result
        notices += result.notices if result else ()
        fitted = result and entry.model != "baseline"
        rows.append(
            {
                "model": entry.model,
                "pca": entry.pca,
                "error": result.error if result else None,
                "sd": result.fold_rates.std(ddof=1) if result else None,
                "pooled_error": result.pooled_error if result else None,
                "within_noise": entry.within_noise,
                "reason": str(entry.reason or ""),
                "conventions": conventions(result.settings, result.table, plan)
                if result and fitted
                else "",
            }
        )
    return _noted(pd.DataFrame(rows).astype({"within_noise": "boolean", "pca": float}), notices)


def _assignment(data: Data | Assignment) -> Assignment:
    if isinstance(data, Assignment):
        return data
    return saved_in(data) or Assignment(_loaded(data), {}, Scheme())


def _marked(answers: HandedIn | None, sheet: str | int | None, saved: Assignment) -> MarkedSheet:
    """A new sheet takes the place of the saved one, and keeps its mapping and overrides."""
    if answers is None:
        found = saved.marked
    elif other := saved_in(answers):
        found = other.marked
    elif saved.marked:
        new = read_answers(answers, sheet)
        found = replace(saved.marked, sheet=new, roles=roles_in(new, saved.marked.roles))
    else:
        found = MarkedSheet("", read_answers(answers, sheet), {})
    if not found:
        raise DataError("Give an answer sheet (answers), or a saved marking that holds one.")
    return found


def _with_questions(scheme: Scheme, questions: Sequence[str] | Source) -> Scheme:
    if saved := saved_in(questions):
        return replace(scheme, points=saved.scheme.points)
    if not isinstance(questions, list | tuple) or not all(isinstance(q, str) for q in questions):
        raise DataError("questions must be a list of questions, or a saved assignment.")
    require_few_questions(len(questions))
    return scheme.of(questions)


def check(
    data: Data | Assignment,
    answers: HandedIn | None = None,
    model: str | None = None,
    questions: Sequence[str] | Source | None = None,
    *,
    columns: Mapping[str, str | None] | None = None,
    sheet: str | int | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """A row per answer. Takes `cross_validate`'s options, and the fields of `Scheme`.

    `answers` is a sheet, or whole submissions: a zip, a folder or {student: text}. Those need
    `questions`. `data` may be a saved assignment or marking, which brings what is not given here.
    """
    saved = _assignment(data)
    scheme = saved.scheme if questions is None else _with_questions(saved.scheme, questions)
    rules = {f.name: settings.pop(f.name) for f in fields(Scheme) if f.name in settings}
    scheme = scheme.changed(**rules)
    options = {**saved.options, **settings, "model": model or saved.options.get("model")}
    marker = Marker(Workbench(saved.data), options, scheme.digits, scheme.conventions)
    marked = _marked(answers, sheet, saved)
    roles = {**marked.roles, **(columns or {})}
    if not roles:
        roles = dict(responses_in_order(list(marked.sheet.columns), list(scheme.points)))
    roster = Roster(marked.sheet, roles)
    marks = ClassMarker(marker, scheme, roster).mark(marked.picks)
    frame = overruled(marks, roster, marked.overrides) if marked.overrides else marks.frame
    return counted(frame, roster, scheme.attempts)


def check_output(
    data: Data | Assignment,
    text: str,
    model: str | None = None,
    row: Mapping[str, str | float] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each of the lab's quantities that one student's output holds.

    `row` is the one that the student classified, unless the text names it. It is row 1 by default.
    """
    saved = _assignment(data)
    options = {**saved.options, **settings, "model": model or saved.options.get("model")}
    conventions = options.pop("conventions", saved.scheme.conventions)
    marker = Marker(Workbench(saved.data), options, saved.scheme.digits, conventions)
    output = mark_output(marker, text, row or saved.data.row(0))
    lines = [
        (text.count("\n", 0, found.start) + 1, mark.key.question.text, found.answer, mark.verdict)
        for found, mark in zip(output.found, output.marks, strict=True)
    ]
    frame = pd.DataFrame(lines, columns=["line", "question", "answer", "verdict"])
    frame["explanations"] = [mark.explanations for mark in output.marks]
    frame["feedback"] = [feedback(mark) for mark in output.marks]
    frame.attrs["diagnosis"] = diagnosis(output.marks)
    return frame


def gradebook(
    marks: pd.DataFrame,
    into: str | os.PathLike[str] | bytes | None = None,
    column: str | None = None,
) -> pd.DataFrame:
    """A row per student; or the Moodle worksheet or Canvas gradebook `into`, filled in.

    `column` names the assignment, if a Canvas gradebook has several.
    """
    if into is None:
        return by_student(marks)
    return filled(marks, read_course(into if isinstance(into, bytes) else read_file(into)), column)


def check_predictions(
    data: Data,
    labels: str | Sequence[object],
    model: str,
    rows: NewRows | None = None,
    held_out: bool = False,
    *,
    conventions: Mapping[str, bool] | None = None,
    **settings: Any,
) -> PredictionCheck:
    """Labels for the table's own rows, for other `rows`, or from cross-validation (`held_out`)."""
    loaded = _loaded(data)
    cells = None if held_out else match(loaded, loaded if rows is None else rows).cells
    marker = Marker(Workbench(loaded), {"model": model, **settings}, conventions=conventions)
    return check_labels(marker, labels, cells)
