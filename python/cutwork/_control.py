"""How a long call is bounded and watched."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

from cutwork._arguments import Duration, describe, seconds, whole
from cutwork._errors import InputError, notify


class Progress(NamedTuple):
    """How far a long call has come."""

    fraction: float
    """From 0 to 1. An estimate."""
    elapsed: float
    """In seconds."""
    remaining: float | None
    """In seconds; None until there is something to judge by."""


@runtime_checkable
class ProgressBar(Protocol):
    """What is used of a tqdm bar."""

    n: Any
    total: Any

    def update(self, n: Any, /) -> object: ...


Watcher: TypeAlias = Callable[[Progress], object] | ProgressBar
OnProgress: TypeAlias = Callable[[float, float, float | None], object]


class Control(NamedTuple):
    """Checked limits and callbacks, as the binding reads them."""

    threads: int = 0
    time_limit: float | None = None
    memory_limit: int | None = None
    on_progress: OnProgress | None = None
    on_notice: Callable[[str], object] | None = None
    should_stop: Callable[[], bool] | None = None


def make_control(
    threads: int | None = None,
    time_limit: Duration | None = None,
    memory_limit: int | None = None,
    progress: Watcher | None = None,
    on_notice: Callable[[str], object] = notify,
) -> Control:
    return Control(
        threads=0 if threads is None else whole(threads, "threads", 1, 2**16),
        time_limit=None if time_limit is None else seconds(time_limit, "time_limit"),
        memory_limit=None if memory_limit is None else whole(memory_limit, "memory_limit, in bytes,", 1),
        on_progress=None if progress is None else _progress_teller(progress),
        on_notice=on_notice,
    )


def reporting(control: Control) -> AbstractContextManager[None]:
    """Ends a call's progress at exactly 1, even if it was too short to report any."""
    return _finishing(control.on_progress) if control.on_progress else nullcontext()


@contextmanager
def _finishing(on_progress: OnProgress) -> Iterator[None]:
    start = time.monotonic()
    yield
    on_progress(1.0, time.monotonic() - start, 0.0)


def _progress_teller(watcher: Watcher) -> OnProgress:
    if isinstance(watcher, ProgressBar):
        return lambda fraction, *_: _advance(watcher, fraction)
    if callable(watcher) and not isinstance(watcher, type):
        return lambda *fields: watcher(Progress(*fields))
    raise InputError(f"progress must be a function or a bar such as tqdm(), not {describe(watcher)}")


def _advance(bar: ProgressBar, fraction: float) -> None:
    bar.total = bar.total or 100
    bar.update(max((bar.total if fraction >= 1 else int(fraction * bar.total)) - bar.n, 0))
