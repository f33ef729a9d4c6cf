"""A tree in words: its rules, one row's path, and the arithmetic at a node."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesdash.core.scoring import decide
from bayesdash.core.table import Block, Floats, Mask, weighed
from bayesdash.core.trees.gains import Candidates, Search, information
from bayesdash.core.trees.learning import above_average, merits, parcel_at, winners
from bayesdash.core.trees.tree import Parcel, Test, Tree
from bayesdash.locale import _, display, number
from bayesdash.teaching.document import Heading, Paragraph, Part, grid

Path = tuple[int, ...]


def outcome(test: Test, branch: int) -> str:
    if test.threshold is None:
        return f"= {test.levels[branch]}"
    return f"{'>' if branch else '≤'} {number(test.threshold, 10)}"


def condition(tree: Tree, path: Path) -> str:
    tests = [(node.test, branch) for node, branch in zip(tree.along(path), path, strict=False)]
    return " ∧ ".join(f"{test.name} {outcome(test, at)}" for test, at in tests if test) or _(
        "all rows"
    )


def label_at(tree: Tree, path: Path) -> int:
    return int(decide(tree.votes(path)[:, None])[0])


def tally(tree: Tree, counts: Floats) -> str:
    pairs = zip(tree.summary.table.classes, counts, strict=True)
    return " · ".join(f"{label}: {number(count, 4)}" for label, count in pairs if count) or _(
        "no rows"
    )


def rules(tree: Tree) -> Iterator[str]:
    classes = tree.summary.table.classes
    for path, node in tree.root.walk():
        if node.test is None:
            label = classes[label_at(tree, path)]
            yield f"{condition(tree, path)} → {label}  ({tally(tree, node.counts)})"


def path_steps(tree: Tree, row: Block) -> Iterator[Part]:
    leaves = [(path, float(parcel.weights[0])) for path, parcel in tree.leaves_reached(row)]
    yield Heading(_("Path"))
    if len(leaves) > 1:
        yield Paragraph(_("An unknown value goes down every branch, in proportion to its rows."))
    counts = [tree.along(path)[-1].counts for path, _weight in leaves]
    yield grid(
        [_("tests passed"), _("weight"), _("training rows at the leaf")],
        (
            [condition(tree, path), weight, tally(tree, at)]
            for (path, weight), at in zip(leaves, counts, strict=True)
        ),
        total_rows=len(leaves),
    )
    if not all(at.any() for at in counts):
        yield Paragraph(_("An empty branch takes its parent's majority."), "note")
    shares = zip(tree.summary.table.classes, tree.posteriors(row)[:, 0], strict=True)
    yield grid([_("class"), _("P(class | row)")], shares)


def entropy(counts: Floats) -> float:
    return max(float(information(counts) / counts.sum()), 0.0) if counts.any() else 0.0


def entropy_formula(counts: Floats) -> str:
    total = number(counts.sum())
    return " ".join(f"− {number(n)}/{total} log₂({number(n)}/{total})" for n in counts if n)


@dataclass(frozen=True, eq=False)
class Choice:
    """What the algorithm weighs at one node."""

    search: Search
    parcel: Parcel
    candidates: Candidates

    @classmethod
    def among(cls, search: Search, parcel: Parcel) -> "Choice":
        return cls(search, parcel, search.candidates([parcel]))

    @property
    def best(self) -> Mask:
        return winners(merits(self.search, self.candidates))[:, 0]

    def counts(self, rows: Mask | slice = slice(None)) -> Floats:
        labels = self.search.labels[self.parcel.rows[rows]]
        return weighed(labels, self.parcel.weights[rows], self.search.classes)

    def branches(self, test: Test) -> list[Floats]:
        """The class weights in each branch that has rows."""
        branch = test.branch(self.search.cells, self.parcel.rows)
        return [self.counts(branch == at) for at in np.unique(branch[branch >= 0])]


def node_steps(tree: Tree, path: Path) -> Iterator[Part]:
    search = Search(tree.summary, tree.settings)
    parcel = parcel_at(tree, search, path)
    if not len(parcel.rows):
        yield Paragraph(_("An empty branch takes its parent's majority."))
        return
    choice = Choice.among(search, parcel)
    counts = choice.counts()
    yield Paragraph(f"{condition(tree, path)} — {tally(tree, counts)}")
    terms = entropy_formula(counts)
    yield Paragraph(
        _("Entropy H = {terms} = {value} bits", terms=terms, value=entropy(counts)), "formula"
    )
    if np.count_nonzero(counts) == 1:
        yield Paragraph(_("All rows here have one class, so this is a leaf."), "answer")
        return
    yield _gain_grid(choice)
    best = [test.name for test, wins in zip(search.attributes, choice.best, strict=True) if wins]
    test = tree.along(path)[-1].test
    if test is None:
        text = _("No split here is worth making or keeping, so this is a leaf.")
    elif test.name not in best:
        text = _("Pruning raised the test on {name} from a branch below.", name=test.name)
    elif len(best) > 1:
        text = _(
            "A tie between {names}. Any is right; the first, {name}, is used.",
            names=best,
            name=test.name,
        )
    else:
        text = _("{name} is best, and is tested here.", name=test.name)
    yield Paragraph(text, "answer")


def _gain_grid(choice: Choice) -> Part:
    found, search = choice.candidates, choice.search
    order = np.argsort(-merits(search, found)[:, 0].round(9), kind="stable")
    is_c45, eligible = search.settings.model == "c45", above_average(search, found)[:, 0]

    def line(at: int) -> list[object]:
        name, gain = search.attributes[at].name, round(float(found.gain[at, 0]), 12)
        if not (found.admissible[at, 0] or found.penalty[at, 0]):
            return [name, _("no admissible split"), None, *[None, None] * is_c45]
        test = search.test(at, found.threshold[at, 0])
        name += "" if test.threshold is None else f" {outcome(test, 0)}"
        ratio = display(round(float(found.gain_ratio[at, 0]), 12))
        ratio = ratio if eligible[at] else _("{ratio} (gain below average)", ratio=ratio)
        extra = [float(found.split_information[at, 0]), ratio] if is_c45 else []
        formula, penalty = gain_formula(choice, choice.branches(test)), found.penalty[at, 0]
        return [name, formula + f" − {number(penalty, 4)}" * bool(penalty), gain, *extra]

    header = [_("attribute"), _("H − Σ share × H(branch)"), _("gain")]
    header += [_("split information"), _("gain ratio")] if is_c45 else []
    caption = (
        _("C4.5 charges a numeric test log₂(cuts tried) / rows, and needs a gain above 0.")
        if search.cells.numbers.size
        else ""
    )
    marked = [(n, len(header) - 1) for n, at in enumerate(order) if choice.best[at]]
    return grid(header, map(line, order.tolist()), caption, marked, total_rows=len(order))


def gain_formula(choice: Choice, parts: list[Floats]) -> str:
    known, total = np.sum(parts, axis=0), choice.parcel.weights.sum()
    terms = [
        f"{number(p.sum(), 4)}/{number(known.sum(), 4)} × {number(entropy(p), 4)}" for p in parts
    ]
    text = f"{number(entropy(known), 4)} − ({' + '.join(terms[:12])}{' + …' * (len(terms) > 12)})"
    if not np.isclose(known.sum(), total):
        return f"{number(known.sum(), 4)}/{number(total, 4)} × ({text})"
    return text
