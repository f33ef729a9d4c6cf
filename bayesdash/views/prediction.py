"""One row's class, the evidence for it, and the same row under each tool's conventions."""

from collections import Counter

import numpy as np

from bayesdash.analysis.probing import flips
from bayesdash.analysis.workbench import Workbench
from bayesdash.core.bayes import Classifier
from bayesdash.core.errors import DataError
from bayesdash.core.scoring import Scorer
from bayesdash.core.settings import Settings
from bayesdash.core.table import Block
from bayesdash.core.trees.tree import Tree
from bayesdash.locale import _, display, number
from bayesdash.settings.presets import PRESETS, with_preset
from bayesdash.settings.wording import rules
from bayesdash.solutions.document import Heading, Paragraph, grid
from bayesdash.solutions.explanation import decision
from bayesdash.steps.calculation import calculate, leading_classes
from bayesdash.views import charts, trees
from bayesdash.views.parts import Figures, Pieces, note

MOST_POSTERIORS = 4
MOST_BARS = 20


def answer(model: Scorer, row: Block) -> Pieces:
    yield decision(model, row)
    posterior = model.posteriors(row)[:, 0]
    classes = model.summary.table.classes
    if not np.isnan(posterior).any():
        leading = np.argsort(-posterior, kind="stable")[:MOST_POSTERIORS]
        titles = (_("P({label} | row)", label=classes[at]) for at in leading)
        yield Figures(
            [(title, number(posterior[at], 4)) for title, at in zip(titles, leading, strict=True)]
        )


def evidence(model: Scorer, row: Block) -> Pieces:
    if isinstance(model, Tree):
        yield from trees.picture(model, stressed=trees.passed_by(model, row))
        return
    assert isinstance(model, Classifier)
    calculation = calculate(model, row)
    classes = model.summary.table.classes
    first, second = np.argsort(-model.deciding_scores(row)[:, 0], kind="stable")[:2].tolist()
    terms = [(_("Prior"), model.log_prior[:, 0])]
    for term, times in Counter(calculation.used).items():
        terms.append((term.title if times == 1 else f"{term.title} × {times}", times * term.logs))
    if quadratic := calculation.quadratic:
        terms.append(("−½ ln|Σ|", -quadratic.log_determinants / 2))
        terms.append(("−½ (z − μ)ᵀ Σ⁻¹ (z − μ)", -quadratic.distances / 2))
    if model.settings.cost:
        terms.append((_("Costs"), np.log(model.settings.costs(model.summary.table))))
    if calculation.log_scores[first] == -np.inf:
        yield decision(model, row)
        return
    names = [name for name, _logs in terms]
    pushes = np.array([v[first] - v[second] for _n, v in terms])
    total = pushes.sum()
    if len(names) > MOST_BARS:
        strongest = np.sort(np.argsort(-np.abs(pushes))[:MOST_BARS])
        names = [*(names[at] for at in strongest), _("all others")]
        pushes = np.append(pushes[strongest], np.delete(pushes, strongest).sum())
    names = [*names, _("total")]
    pushes = np.append(pushes, total)
    reach = 1.3 * np.abs(pushes[np.isfinite(pushes)]).max(initial=1)
    traces = [
        charts.bars(
            pushes[side].clip(-reach, reach),
            np.flatnonzero(side),
            _("for {label}", label=classes[label]),
            charts.fill(label),
            orientation="h",
            text=[number(push, 3) for push in pushes[side]],
            hoverinfo="text",
            textposition="outside",
            cliponaxis=False,
            width=0.7,
        )
        for label, side in ((first, pushes >= 0), (second, pushes < 0))
    ]
    yield charts.chart(
        _("How the prior and each attribute move the log-odds"),
        traces,
        charts.axis(
            _("change in log-odds"),
            zeroline=True,
            range=[
                1.2 * max(min(pushes.min(), -reach / 8), -reach),
                1.2 * min(pushes.max(), reach) or 1,
            ],
        ),
        charts.axis("", names, autorange="reversed"),
        height=100 + 30 * len(names),
        barmode="overlay",
    )
    text = _(
        "Each bar is ln(factor given {first} / factor given {second}). They add up to the total.",
        first=classes[first],
        second=classes[second],
    )
    yield note(text)


def what_if(model: Scorer, row: Block) -> Pieces:
    if not model.summary.table.nominal:
        return
    yield Heading(_("One change that would flip the decision"))
    if found := flips(model, row):
        yield grid([_("column"), _("new value"), _("class"), _("P(class | row)")], found)
    else:
        yield Paragraph(_("No single change of a nominal value flips it."))


def under_presets(bench: Workbench, settings: Settings, row: Block) -> Pieces:
    table = bench.table
    usual = rules(with_preset(settings, "textbook"), table)
    lines = list[list[object]]()
    label = int(np.nan_to_num(bench.model(settings).posteriors(row)[:, 0]).argmax())
    for name in PRESETS:
        other = with_preset(settings, name)
        differences = [rule for rule in rules(other, table) if rule not in usual]
        reason = " · ".join(usual if name == "textbook" else differences) or _("as textbook")
        try:
            model = bench.model(other)
        except DataError as fault:
            lines.append([name, None, *[None] * len(table.classes[:2]), fault])
            continue
        posterior = model.posteriors(row)[:, 0]
        shown = posterior if len(posterior) == 2 else [posterior[label], 1 - posterior[label]]
        lines.append([name, leading_classes(model, row) or display(None), *shown, reason])
    titles = table.classes if len(table.classes) == 2 else (table.classes[label], _("all others"))
    yield grid(
        [_("preset"), _("class"), *(f"P({title})" for title in titles), _("what differs")], lines
    )
    yield note(_("Each preset follows one tool's rules. Each answer is right under its own."))
