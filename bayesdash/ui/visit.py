"""One visitor's table and choices, which follow them from page to page."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.pca import DEFAULT_ALPHA
from bayesdash.core.settings import GAUSSIAN, MODELS, Plan, Settings
from bayesdash.core.table import Table
from bayesdash.locale import LANGUAGES
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.raw import as_text
from bayesdash.teaching.labs import EXAMPLE_OPTIONS, EXAMPLE_ROWS, IN_FRENCH
from bayesdash.teaching.presets import OPTIONS, settings_and_plan, settings_for
from bayesdash.teaching.workbench import Workbench
from bayesdash.ui.tables import Origin, example_bench, open_table
from bayesdash.ui.twins import translated

Result = TypeVar("Result")

PRIVATE = "_"  # starts the name of a choice that never goes into a link
FIRST_EXAMPLE = "tennis"
MOST_OWN_TABLES = 8


def _is_general(choice: str) -> bool:
    """Whether a choice stays when the table changes."""
    return choice.startswith(PRIVATE) or choice.endswith(".tab") or choice == "preset"


@dataclass(eq=False)
class Visit:
    language: str
    origin: Origin
    bench: Workbench
    choices: dict[str, Any] = field(default_factory=dict)  # language-neutral
    own: dict[str, tuple[Origin, Workbench]] = field(default_factory=dict)
    refused: Origin | None = None  # kept, so that other reading options can be tried on it
    messages: list[Notice | DataError] = field(default_factory=list)  # shown once
    awaits_upload: bool = False  # a link's table could not travel in it
    shelved: dict[str, dict[str, Any]] = field(default_factory=dict)  # other tables' choices
    _memos: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def data(self) -> Dataset:
        return self.bench.data

    @property
    def table(self) -> Table:
        return self.bench.table

    def choose(self, **choices: Any) -> None:
        self.choices.update(choices)

    def forget(self, *names: str) -> None:
        for name in names:
            self.choices.pop(name, None)

    def memo(self, name: str, depends_on: Hashable, compute: Callable[[], Result]) -> Result:
        """The last result of one piece of work, kept for this visitor alone."""
        key = self.bench, self.language, depends_on
        if name not in self._memos or self._memos[name][0] != key:
            self._memos[name] = key, compute()
        return self._memos[name][1]

    def open(self, origin: Origin) -> None:
        """If the table cannot be read, this raises and the one in use stays."""
        bench = open_table(origin, self.own.get(origin.slot, (None,))[0])
        # Settings carry over to the same table read again, or to one of the same kind.
        kinds = [(bool(table.numeric), bool(table.nominal)) for table in (self.table, bench.table)]
        again = origin.name == self.origin.name or self.awaits_upload
        carried = tuple(self.choices) if again else OPTIONS if kinds[0] == kinds[1] else ()
        self._use(
            origin, bench, {name: self.choices[name] for name in carried if name in self.choices}
        )

    def open_loaded(self, name: str, data: Dataset) -> None:
        """The table of a link or of a saved assignment, which bring their own settings."""
        self.open(Origin.like(name, data, data.frame, edited=False))
        self.forget(*OPTIONS, "row")

    def open_example(self, name: str) -> None:
        """As it is bundled, with the settings of its lab."""
        self.own.pop(name, None)
        self._use(Origin(name, name), example_bench(name), EXAMPLE_OPTIONS.get(name, {}))

    def switch_to(self, slot: str) -> None:
        """To an example or a table of the visitor's own, as it was left."""
        origin, bench = self.own.get(slot) or (Origin(slot, slot), example_bench(slot))
        self._use(origin, bench, self.shelved.get(slot, EXAMPLE_OPTIONS.get(slot, {})))

    def _use(self, origin: Origin, bench: Workbench, choices: Mapping[str, Any]) -> None:
        self.forget("_answer", "_labels")
        general = {name: value for name, value in self.choices.items() if _is_general(name)}
        self.shelved[self.origin.slot] = {n: v for n, v in self.choices.items() if n not in general}
        self.origin, self.bench, self.choices = origin, bench, {**choices, **general}
        self.refused, self.awaits_upload = None, False
        self._memos.clear()
        if origin.reading or not origin.example:
            self.own.pop(origin.slot, None)
            self.own[origin.slot] = origin, bench
        for slot in [slot for slot in self.own if slot != "upload"][:-MOST_OWN_TABLES]:
            del self.own[slot]
            self.shelved.pop(slot, None)

    def reset(self) -> None:
        self.forget(*OPTIONS, "row")
        self.choices |= EXAMPLE_OPTIONS.get(self.origin.name, {})

    def in_my_language(self, example: str) -> str:
        english = {french: name for name, french in IN_FRENCH.items()}.get(example, example)
        return IN_FRENCH.get(english, english) if self.language == "fr" else english

    def speak(self, language: str) -> None:
        """The tennis table follows the language, unless questions already use its names."""
        self.language, origin = language, self.origin
        marking = self.choices.get("_sheet") or self.choices.get("_questions")
        if (
            origin.example
            and not origin.reading
            and not marking
            and (name := self.in_my_language(origin.example)) != origin.example
        ):
            bench = example_bench(name)
            self._use(Origin(name, name), bench, translated(self.choices, self.data, bench.data))

    @property
    def models(self) -> list[str]:
        """Those that apply to this table."""
        unfit = [] if self.table.numeric else list(GAUSSIAN)
        if self._measures("id3"):
            unfit.append("id3")
        return [model for model in MODELS if model not in unfit]

    def _measures(self, model: str) -> bool:
        preset = self.choices.get("preset") or "textbook"
        return bool(settings_for(model, preset).measured(self.table))

    @property
    def alpha(self) -> float:
        alpha = self.choices.get("pca") or self.choices.get("alpha")
        return float(alpha) if isinstance(alpha, int | float) and 0 < alpha <= 1 else DEFAULT_ALPHA

    def options(self, **changes: Any) -> dict[str, Any]:
        """By the API's names, without those that do not apply to this table."""
        table = self.table
        options = {
            name: self.choices[name] for name in OPTIONS if self.choices.get(name) is not None
        }
        if options.get("model") not in self.models:
            counts = table.nominal or not self._measures("naive-bayes")
            options["model"] = "naive-bayes" if counts else "qda"
        if len(table.labelled) < 10:
            options.setdefault("folds", "loo")
        if not table.numeric:
            options = {n: v for n, v in options.items() if n not in ("pca", "components")}
        options |= changes
        if isinstance(families := options.get("families"), dict):
            reduces = options.get("pca") or options.get("components")
            fitting = (n for n in families if (n in table.numeric) != bool(reduces))
            options["families"] = {
                n: families[n] for n in fitting if not reduces or n[1:].isdigit()
            }
        return options

    def settings(self, **changes: Any) -> Settings:
        return settings_and_plan(**self.options(**changes))[0]

    @property
    def plan(self) -> Plan:
        return settings_and_plan(**self.options())[1]

    def table_row(self, index: int) -> dict[str, str]:
        columns = self.data.columns
        return {
            name: as_text(np.asarray(columns[name][[index]]).tolist()[0])
            for name in self.data.features
        }

    @property
    def row_number(self) -> int | None:
        """The row of the table that the form was filled from, while it is unchanged."""
        number = self.choices.get("from_row", 1)
        usable = isinstance(number, int) and 1 <= number <= len(self.table.labels)
        return number if usable and self.row == self.table_row(number - 1) else None

    @property
    def row(self) -> dict[str, str]:
        """The row to classify, as typed. An empty text is an unknown value."""
        features, typed = self.data.features, self.choices.get("row")
        if isinstance(typed, dict) and typed.keys() & set(features):
            return {name: str(typed.get(name, "")) for name in features}
        if self.origin.example in EXAMPLE_ROWS and not self.origin.reading:
            return dict(zip(features, EXAMPLE_ROWS[self.origin.example], strict=True))
        return self.table_row(0)


def current() -> Visit:
    if "visit" not in st.session_state:
        language = (st.context.locale or "en")[:2].lower()
        first = Origin(FIRST_EXAMPLE, FIRST_EXAMPLE)
        visit = Visit(language if language in LANGUAGES else "en", first, open_table(first))
        visit.open_example(visit.in_my_language(FIRST_EXAMPLE))
        st.session_state.visit = visit
    return st.session_state.visit
