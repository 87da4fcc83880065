"""Timing with cleared caches, peak memory, and the rows of a report."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil


class Row(NamedTuple):
    task: str
    ours: str
    peer: str
    target: str
    met: bool


def clear_caches() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("lib."):
            for item in vars(module).values():
                if hasattr(item, "cache_clear"):
                    item.cache_clear()
    if "sympy" in sys.modules:
        sys.modules["sympy"].core.cache.clear_cache()


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The best time of seven runs or half a second of them, cut short after four seconds."""
    times: list[float] = []
    while sum(times) < 4 and (len(times) < 7 or sum(times) < 0.5):
        clear_caches()
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def command(arguments: list[str], cwd: Path | None = None) -> tuple[float, float]:
    """A command's seconds, and the peak megabytes of all its processes together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(arguments, cwd=cwd, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed")
    return time.perf_counter() - start, peak / 1e6


def duration(seconds: float) -> str:
    if seconds >= 600:
        return f"{seconds / 60:.3g} min"
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def within(task: str, seconds: float, limit: float) -> Row:
    return Row(task, duration(seconds), "", duration(limit), seconds <= limit)


def race(
    task: str,
    ours: Callable[[], Any],
    name: str,
    peer: Callable[[], Any],
    factor: int | None,
    tolerance: float = 0,
) -> Row:
    """Time both, and insist on the same answer. With no `factor` there is no target."""
    (our_time, answer), (peer_time, other) = timed(ours), timed(peer)
    if abs(answer - other) > tolerance:
        raise RuntimeError(f"{task}: we give {answer}, and {name} gives {other}")
    ratio = peer_time / our_time
    against = f"{name}: {duration(peer_time)} ({ratio:,.0f}×)"
    return Row(
        task, duration(our_time), against, f"{factor}×" if factor else "", ratio >= (factor or 0)
    )
