"""Whether a student's whole tree is one that the algorithm can grow, under any choice in a tie."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayesdash.core.trees.entropy import ROUNDING
from bayesdash.core.trees.learning import may_split
from bayesdash.core.trees.search import Search
from bayesdash.core.trees.tree import Node, Subset, Test
from bayesdash.locale import Text
from bayesdash.marking.finding.trees import Condition, PrintedTree, Rule, printed_trees
from bayesdash.marking.finding.words import TableWords
from bayesdash.marking.judging.key import Key
from bayesdash.steps.splits import NodeSteps, outcome

MOST_TREES = 3  # in one text. Among more, one could be right by chance.


class Departure(NamedTuple):
    """Where a tree first goes wrong."""

    text: Text
    is_sure: bool  # not so below a tie, where pruning may have gone another way


class _Checker:
    def __init__(self, key: Key) -> None:
        attempt = key.right.attempt
        self.tree = attempt.tree
        self.root = attempt.node(None)
        self.search: Search = self.root.search
        self.classes = attempt.bench.table.classes

    def departure(self, rules: Sequence[Rule]) -> Departure | None:
        return self._at(rules, self.root.subset, self.tree.root, ())

    def _at(
        self, rules: Sequence[Rule], subset: Subset, own: Node | None, path: tuple[str, ...]
    ) -> Departure | None:
        """`own` is the key's node, or None once the student has broken a tie another way."""
        if not len(subset.rows):
            return None  # textbooks differ on a branch with no rows
        node = NodeSteps(self.search, subset)
        where = " ∧ ".join(path) or Text("all rows")
        is_sure = own is not None or not self.tree.settings.algorithm.prunes
        if not rules:
            return Departure(Text("At {where}, a branch is missing.", where=where), True)
        best = self._best(node, own)
        tested = [name for name in _tested_by_all(rules) if name in best] or _tested_by_all(rules)
        gains_nothing = not best or node.gain(node.test(best[0])).value <= ROUNDING
        if not tested and gains_nothing:  # textbooks differ on going on from there
            return self._leaf(rules, node, where)
        if not tested:
            text = Text("At {where}, {best} is to be tested.", where=where, best=list(best))
            return Departure(text, is_sure)
        if tested[0] not in best:
            text = Text("At {where}, {column} is not to be tested.", where=where, column=tested[0])
            return Departure(text, is_sure)
        follows = own and own.test and own.test.name == tested[0]
        test = own.test if own and own.test and follows else node.own_cut(tested[0])
        assert test
        if not self._cuts_alike(rules, test, subset):
            text = Text("At {where}, {column} is cut elsewhere.", where=where, column=test.name)
            return Departure(text, is_sure)
        for branch, below in enumerate(test.share_out(self.search.cells, subset)):
            child = own.children[branch] if own and follows else None
            reached = (*path, f"{test.name} {outcome(test, branch)}")
            if found := self._at(_under(rules, test, branch), below, child, reached):
                return found
        return None

    def _best(self, node: NodeSteps, own: Node | None) -> tuple[str, ...]:
        """No name at a leaf."""
        if own is None:
            return node.best().value.best if may_split(node.counts(), self.tree.settings) else ()
        if own.test is None:
            return ()
        tied = node.best().value.best
        return tied if own.test.name in tied else (own.test.name,)  # pruning has raised it

    def _leaf(self, rules: Sequence[Rule], node: NodeSteps, where: object) -> Departure | None:
        counts = node.counts() * self.tree.settings.costs(self.tree.summary.table)
        if all(not r.conditions and counts[r.label] >= counts.max() - ROUNDING for r in rules):
            return None
        label = self.classes[int(counts.argmax())]
        return Departure(Text("At {where}, the leaf is {label}.", where=where, label=label), True)

    def _cuts_alike(self, rules: Sequence[Rule], test: Test, subset: Subset) -> bool:
        """Any number between the same two values makes the same cut."""
        cuts = {_first(rule, test.name).threshold for rule in rules}
        if test.threshold is None:  # two values may be coded as 0 and 1
            return all(cut is None or (0 <= cut < 1 and test.branches == 2) for cut in cuts)
        values = self.search.cells.numbers[subset.rows, test.column]
        return all(
            cut is not None and np.array_equal(values > cut, values > test.threshold)
            for cut in cuts
        )


def _tested_by_all(rules: Sequence[Rule]) -> list[str]:
    columns = [[condition.column for condition in rule.conditions] for rule in rules]
    return [name for name in columns[0] if all(name in others for others in columns)]


def _first(rule: Rule, column: str) -> Condition:
    return next(condition for condition in rule.conditions if condition.column == column)


def _under(rules: Sequence[Rule], test: Test, branch: int) -> list[Rule]:
    """Those that take this branch, without the condition that says so."""
    taking = []
    for rule in rules:
        condition = _first(rule, test.name)
        rest = list(rule.conditions)
        rest.remove(condition)
        if test.threshold is None and condition.level is not None:
            takes_it = condition.level == test.levels[branch]
        else:
            takes_it = condition.is_above == bool(branch)
        taking += [Rule(tuple(rest), rule.label)] if takes_it else []
    return taking


class ReadTree(NamedTuple):
    printed: PrintedTree
    departure: Departure | None
    is_contested: bool  # it is right, and the text holds a wrong one too


def read_tree(key: Key, text: str, words: TableWords) -> ReadTree | None:
    """The tree in a text, and where it goes wrong. Of a few, a right one or else the fullest."""
    trees = printed_trees(text, words, len(key.marker.bench.table.features))
    if not 0 < len(trees) <= MOST_TREES:
        return None
    checker = _Checker(key)
    checked = [(tree, checker.departure(list(tree.rules))) for tree in trees]
    tree, departure = max(checked, key=lambda pair: (pair[1] is None, len(pair[0].rules)))
    return ReadTree(tree, departure, not departure and any(fault for _tree, fault in checked))
