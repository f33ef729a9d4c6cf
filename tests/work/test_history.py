from hypothesis import given
from hypothesis import strategies as st

from bayesdash.work.history import MOST_STEPS, History


@given(st.lists(st.sampled_from(["change", "undo", "redo"]), max_size=MOST_STEPS))
def test_undo_and_redo_walk_a_list_of_states(actions):
    history, states, at = History(-1), [-1], 0
    for value, action in enumerate(actions):
        if action == "change":
            history, states, at = history.then(value, "edit"), [*states[: at + 1], value], at + 1
        elif action == "undo":
            history, at = history.undone(), max(at - 1, 0)
        else:
            history, at = history.redone(), min(at + 1, len(states) - 1)
        assert history.present == states[at]


def test_a_look_is_no_step_and_old_steps_go():
    history = History(0)
    for value in range(1, 100):
        history = history.then(value, "edit").then(value, "edit").then(value, None)
    assert [step.leads_to for step in history.past] == list(range(99 - MOST_STEPS, 99))
