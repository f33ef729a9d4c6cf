"""Widgets tied to a visitor's choices, which outlive a page and a change of language.

Labels are Markdown: pass a user's text through `plain` first.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bayesdash.core.errors import DataError
from bayesdash.locale import _, speaking
from bayesdash.ui.visit import current

Keep = Callable[[Any], object]
Options = Mapping[Any, object] | Sequence[Any]


def acting(action: Callable[[], object]) -> Callable[[], None]:
    """A callback. It runs before the page does, and so sets the language and keeps any fault."""

    def run() -> None:
        visit = current()
        try:
            with speaking(visit.language):
                action()
        except DataError as fault:
            visit.messages.append(fault.with_traceback(None))

    return run


def bound(name: str, value: Any, keep: Keep | None = None) -> dict[str, Any]:
    """A widget's key and callback. By default a new value becomes the choice `name`."""
    visit = current()
    key = f"{name}@{visit.language}"
    st.session_state[key] = value
    store = keep or (lambda new: visit.choose(**{name: new}))
    return {"key": key, "on_change": acting(lambda: store(st.session_state[key]))}


def _chosen(name: str, options: Options, default: Any, keep: Keep | None) -> Any:
    """With `keep` the caller holds the value, and gives it as `default`."""
    values = list(options)
    stored = default if keep else current().choices.get(name, default)
    return next(values[values.index(v)] for v in (stored, default, values[0]) if v in values)


def _titles(options: Options) -> Callable[[Any], str]:
    titles = {v: str(title) for v, title in options.items()} if isinstance(options, Mapping) else {}
    return lambda value: titles.get(value, str(value))


def select(
    label: str,
    name: str,
    options: Options,
    default: Any = None,
    keep: Keep | None = None,
    **how: Any,
) -> Any:
    value = _chosen(name, options, default, keep)
    st.selectbox(
        label, list(options), format_func=_titles(options), **bound(name, value, keep), **how
    )
    return value


def segments(
    label: str, name: str, options: Options, default: Any = None, keep: Keep | None = None
) -> Any:
    """Its titles are Markdown too."""
    value = _chosen(name, options, default, keep)
    st.segmented_control(
        label,
        list(options),
        format_func=_titles(options),
        required=True,
        wrap=True,
        **bound(name, value, keep),
    )
    return value


def several(
    label: str,
    name: str,
    options: Options,
    default: Sequence[str],
    keep: Keep | None = None,
    **how: Any,
) -> list[str]:
    stored = None if keep else current().choices.get(name)
    usable = isinstance(stored, list) and all(value in list(options) for value in stored)
    values = list(dict.fromkeys(stored if usable else default))[: how.get("max_selections")]  # type: ignore[arg-type]
    st.multiselect(
        label,
        list(options),
        format_func=_titles(options),
        placeholder=_("none"),
        select_all=False,
        wrap=True,
        **bound(name, values, keep),
        **how,
    )
    return values


def toggle(label: str, name: str, default: bool, keep: Keep | None = None, **how: Any) -> bool:
    value = bool(_chosen(name, (False, True), default, keep))
    st.toggle(label, **bound(name, value, keep), **how)
    return value


def tick(label: str, name: str, value: bool, keep: Keep) -> None:
    st.checkbox(label, **bound(name, value, keep))


def amount(
    label: str,
    name: str,
    default: float,
    limits: tuple[float, float, float],
    keep: Keep | None = None,
    slider: bool = False,
    **how: Any,
) -> Any:
    """`limits` are the lowest, the highest and the step. Their type is the value's."""
    low, high, step = limits
    stored = default if keep else current().choices.get(name)
    value = type(step)(
        min(
            max(stored if isinstance(stored, int | float) and stored == stored else default, low),
            high,
        )
    )
    widget: Callable[..., Any] = st.slider if slider else st.number_input
    form = "%d" if isinstance(step, int) else "%g"
    widget(label, low, high, step=step, format=form, **bound(name, value, keep), **how)
    return value


def text(
    label: str,
    name: str,
    default: str = "",
    keep: Keep | None = None,
    lines: bool = False,
    **how: Any,
) -> str:
    value = str(default if keep else current().choices.get(name, default))
    widget: Callable[..., Any] = st.text_area if lines else st.text_input
    widget(label, **bound(name, value, keep), **how)
    return value


def button(label: str, action: Callable[[], object], **how: Any) -> None:
    st.button(label, on_click=acting(action), **how)


def tabs(name: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """The open tab and its container. The others cost nothing, as they are never filled."""
    chosen = _chosen(name, titles, None, None)
    by_title = {title: tab for tab, title in titles.items()}
    tied = bound(name, titles[chosen], lambda title: current().choose(**{name: by_title[title]}))
    return chosen, st.tabs(list(by_title), **tied)[list(titles).index(chosen)]


def uploader(label: str, name: str, take: Callable[[str, bytes], object], **how: Any) -> None:
    """Hands each file to `take`, and empties itself for the next."""
    turn = st.session_state.setdefault(f"{name}.turn", 0)

    def taken() -> None:
        file, context = st.session_state[f"{name}.{turn}"], get_script_run_ctx()
        if file and context:
            st.session_state[f"{name}.turn"] += 1
            # Streamlit would hold every upload until the visitor leaves.
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
            take(file.name, file.getvalue())

    st.file_uploader(label, key=f"{name}.{turn}", on_change=acting(taken), **how)


def editor(
    name: str, version: Hashable, frame: Callable[[], pd.DataFrame], **how: Any
) -> pd.DataFrame | None:
    """The table if the visitor has just changed it. A new `version` starts the editor afresh."""
    state, key = st.session_state, f"{name}.{hash(version)}@{current().language}"
    if key not in state or f"{name}.start" not in state:
        state[f"{name}.start"] = start = frame()
        start.attrs = {}  # notices, which the browser has no use for
    changed = acting(lambda: state.update({f"{name}.changed": True}))
    edited = st.data_editor(
        state[f"{name}.start"], key=key, on_change=changed, placeholder="", **how
    )
    return edited if state.pop(f"{name}.changed", False) else None
