import time
from collections.abc import Callable, Sequence


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def verdict(figure: float, goal: float | None) -> str:
    return "" if goal is None else f"(goal {goal:g}: {'met' if figure <= goal else 'MISSED'})"


def report(name: str, times: Sequence[float], goal: float | None = None) -> None:
    median, p95 = percentile(times, 0.5), percentile(times, 0.95)
    print(f"{name}: median {median:.1f} ms, p95 {p95:.1f} ms", verdict(p95, goal))
