"""A mistake or a convention is one edit, run through the normal pipeline."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bayesdash.core.bayes import Classifier
from bayesdash.core.pca import Components
from bayesdash.core.scoring import Scorer
from bayesdash.core.settings import Plan, Settings
from bayesdash.core.summary import Summary
from bayesdash.core.training import train
from bayesdash.core.validation import Validation, validate
from bayesdash.locale import Text
from bayesdash.teaching.workbench import Workbench


def same(value: Any, *_context: object) -> Any:
    return value


@dataclass(frozen=True, eq=False)
class Variant:
    """An edit that does not apply returns its argument itself. Variants may share an id."""

    id: str
    title: Text
    settings: Callable[[Settings], Settings] = same
    plan: Callable[[Plan], Plan] = same
    rows: Callable[[Summary], Summary] = same
    axes: Callable[[Components, Settings], Components] = same
    model: Callable[[Classifier], Classifier] = same
    normalises: bool = True


AS_SET = Variant("", Text("the expected calculation"))


class Attempt:
    """The lab as someone would do it under one variant. Each part is worked out when asked for."""

    def __init__(self, bench: Workbench, settings: Settings, plan: Plan, variant: Variant) -> None:
        self.bench, self.variant = bench, variant
        self.settings, self.plan = variant.settings(settings), variant.plan(plan)

    @cached_property
    def components(self) -> Components:
        return self.variant.axes(self.bench.components(self.settings), self.settings)

    @cached_property
    def model(self) -> Scorer:
        if self._turns_axes:
            return self._train(self.bench.summary, self.settings, None)
        return self._edited(self.bench.model(self.settings))

    @property
    def classifier(self) -> Classifier:
        assert isinstance(self.model, Classifier)
        return self.model

    @cached_property
    def validation(self) -> Validation:
        edits = self._turns_axes or self.variant.rows is not same
        if self.variant.model is not same and not edits:
            plain = self.bench.model(self.settings)
            edits = self._edited(plain) is not plain
        if edits:
            return validate(self.bench.folds(self.plan), self.settings, self._train)
        return self.bench.validation(self.settings, self.plan)

    @property
    def _turns_axes(self) -> bool:
        return self.settings.reduces and self.variant.axes is not same

    def _edited(self, model: Scorer) -> Scorer:
        return self.variant.model(model) if isinstance(model, Classifier) else model

    def _train(self, summary: Summary, settings: Settings, axes: Components | None) -> Scorer:
        summary = self.variant.rows(summary)
        if self._turns_axes:
            found = axes or summary.principal_components(settings)
            axes = self.variant.axes(found, settings)
        return self._edited(train(summary, settings, axes))
