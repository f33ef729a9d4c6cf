"""The steps of a validation: the errors in each fold, and what is made of them."""

from bayesdash.core.metrics import confusion
from bayesdash.core.table import Floats, Ints
from bayesdash.core.validation import Validation
from bayesdash.locale import Text, _, number
from bayesdash.steps.formulas import Formulas
from bayesdash.steps.graph import Step


class ErrorSteps:
    def __init__(self, result: Validation, formulas: Formulas) -> None:
        self.result, self.formulas = result, formulas

    def _by_fold(self) -> list[Step]:
        sizes = self.result.fold_sizes[None]
        errors = self.result.fold_errors[None]
        return [
            Step(("fold sizes",), Text("rows in each fold"), sizes.astype(float), spacing=1),
            Step(("fold errors",), Text("errors in each fold"), errors.astype(float), spacing=1),
        ]

    @property
    def _all_rows(self) -> float:
        """What E would be if every row were wrong: 1, unless errors are counted."""
        return self._reported(self.result.fold_sizes, self.result.fold_sizes)

    def _reported(self, sizes: Floats | Ints, counts: Floats | Ints) -> float:
        reports = {
            "mean rate": (counts / sizes).mean(),
            "pooled rate": counts.sum() / sizes.sum(),
            "mean count": counts.mean(),
            "total count": counts.sum(),
        }
        return float(reports[self.formulas.error])

    def error(self) -> Step:
        inputs = self._by_fold()
        value = self._reported(inputs[0].value, inputs[1].value)
        step = Step(("error",), "E", value, lambda: inputs, self._reported)
        step.spacing = self._all_rows / int(self.result.fold_sizes.sum())
        if self.formulas.error == "mean rate":
            step.write = lambda _sizes, _errors: _("mean of the fold rates")
        return step

    def accuracy(self) -> Step:
        error = self.error()
        whole = self._all_rows
        return Step(
            ("accuracy",),
            Text("accuracy"),
            whole - error.value,
            lambda: [error],
            lambda wrong: whole - wrong,
            lambda wrong: f"{number(whole)} − {number(wrong)}",
            spacing=error.spacing,
        )

    def in_fold(self, index: int) -> Step:
        title = Text("errors in fold {fold}", fold=index + 1)
        errors = float(self.result.fold_errors[index])
        return Step(("fold", index), title, errors, self._by_fold, spacing=1)

    def confusion(self) -> Step:
        table = self.result.table
        counts = confusion(table.labels, self.result.predicted, len(table.classes))[:, :-1]
        title = Text("true class down, predicted across: {classes}", classes=table.classes)
        return Step(("confusion",), title, counts.astype(float), spacing=1)
