import time
from collections.abc import Callable, Sequence


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def verdict(figure: float, goal: float) -> str:
    return f"(goal {goal:g}: {'met' if figure <= goal else 'MISSED'})"
