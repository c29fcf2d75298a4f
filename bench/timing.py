"""How the benchmarks take a time: as CPU seconds, the least of a few runs."""

import resource
import sys
import time
from collections.abc import Callable
from typing import Any


def cpu_seconds() -> float:
    """The time of this process, and of the programs that it has run to their end."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def race(*works: Callable[[], Any], runs: int = 5, budget: float = 2.0) -> tuple[list[float], list[Any]]:
    """The least time of each work, and its result.

    They take turns, so that all meet the same machine. One that has spent `budget` seconds is not run again.
    """
    times: list[list[float]] = [[] for _ in works]
    results = [None for _ in works]
    for _ in range(runs):
        for lane, work in enumerate(works):
            if sum(times[lane]) < budget:
                start = cpu_seconds()
                results[lane] = work()
                times[lane].append(cpu_seconds() - start)
    return [min(lane) for lane in times], results


def agree(ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"the answers differ: {ours!s:.200} and {theirs!s:.200}")
