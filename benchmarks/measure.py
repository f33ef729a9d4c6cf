"""Time and memory."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any

Call = Callable[[], Any]

SECONDS_A_RACE = 2.0
FEWEST_ROUNDS = 2
MOST_ROUNDS = 300


def race(calls: Sequence[Call]) -> tuple[list[float], list[Any]]:
    """Each call's best time and its result. They take turns, so a busy spell slows all alike."""
    best, results = [float("inf")] * len(calls), [None] * len(calls)
    deadline = time.perf_counter() + SECONDS_A_RACE
    for done in range(MOST_ROUNDS):
        if done >= FEWEST_ROUNDS and time.perf_counter() > deadline:
            break
        for at, call in enumerate(calls):
            results[at] = None
            start = time.perf_counter()
            results[at] = call()
            best[at] = min(best[at], time.perf_counter() - start)
    return best, results


def extra_mebibytes(call: Call) -> float:
    """The peak of what a call allocates, less what its result keeps."""
    tracemalloc.start()
    _result = call()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (peak - kept) / 2**20
