"""The timing that the parts of the benchmark share."""

import time
from collections.abc import Callable


def least_seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The quickest of several runs, in CPU time: anything slower was disturbed."""
    times = []
    for _ in range(repeats):
        began = time.thread_time()
        work()
        times.append(time.thread_time() - began)
    return min(times)


def percentile(values: list[float], fraction: float) -> float:
    return sorted(values)[min(len(values) - 1, int(fraction * len(values)))]
