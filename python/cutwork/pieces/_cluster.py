"""A count on an executor's workers.

The library turns a count into a job specification (the *spec*: the graph and the plan, as bytes) and many
small tasks that refer to it. This module submits the tasks and adds up their results. Scheduling, transport
and recovery from lost workers are left to the executor.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

from cutwork import _native
from cutwork._arguments import describe, whole
from cutwork._control import Control
from cutwork._errors import InputError, MemoryLimitError
from cutwork.pieces._executors import DaskDispatcher, Dispatcher, PoolDispatcher, memory_of_a_task
from cutwork.pieces._question import Request

_SECONDS_BETWEEN_POLLS = 0.1
_SECONDS_BETWEEN_REPORTS = 0.1
_MOST_WORKERS = 2**16


def count_on(executor: Any, workers: int | None, request: Request) -> _native.Counts:
    monitor = _Monitor(request.question.control)
    distributed = sys.modules.get("distributed")
    is_dask = distributed is not None and isinstance(executor, distributed.Client)
    if is_dask and executor.asynchronous:
        raise InputError("an asynchronous Dask client cannot be waited for here; give an ordinary one")
    if is_dask and executor.status == "closed":
        raise InputError("this Dask client is closed; count inside its `with` block, or make another")
    if not is_dask and (isinstance(executor, type) or not callable(getattr(executor, "submit", None))):
        raise InputError(f"{describe(executor)} is neither a Dask client nor a concurrent.futures executor")
    if workers is None:
        workers = sum(executor.nthreads().values()) if is_dask else getattr(executor, "_max_workers", None)
        workers = workers or os.cpu_count() or 1
    workers = whole(workers, "workers", 1, _MOST_WORKERS)
    if not is_dask:
        return _count(executor, False, workers, request, monitor)

    control = request.question.control
    limits = executor.run(memory_of_a_task, control.memory_limit, on_error="ignore").values()
    least = min(filter(None, limits), default=control.memory_limit)
    question = request.question._replace(control=control._replace(memory_limit=least))
    try:
        return _count(executor, True, workers, replace(request, question=question), monitor)
    except MemoryLimitError as error:
        if least == control.memory_limit:
            raise
        raise MemoryLimitError(
            f"{error}; that is what a Dask worker has for a task, so give the workers more, or fewer threads"
        ) from None


def _count(
    executor: Any, is_dask: bool, workers: int, request: Request, monitor: "_Monitor"
) -> _native.Counts:
    control = request.question.control
    job = _native.CountJob(request, workers)
    limits = Control(threads=control.threads or 1, memory_limit=control.memory_limit)
    dispatcher = (
        DaskDispatcher(executor, job.spec(), limits)
        if is_dask
        else PoolDispatcher(executor, job.spec(), limits, workers)
    )
    running: dict[Any, bytes] = {}
    # The loop is a function of its own because Python 3.11 can skip the handlers of a `try` that opens with
    # a loop, when Ctrl-C comes just as the loop repeats. The workers would then never be stopped.
    try:
        _run_tasks(job, dispatcher, monitor, running)
    except BaseException:
        job.save()
        raise
    finally:
        with _holding_ctrl_c():
            dispatcher.close(list(running))
    return job.finish()


def _run_tasks(
    job: _native.CountJob, dispatcher: Dispatcher, monitor: "_Monitor", running: dict[Any, bytes]
) -> None:
    """Runs every task of `job` and adds in its result. `running` is kept as the tasks by their futures."""
    waiting = deque((task, False) for task in job.tasks())  # Each task, and whether the spec goes with it.
    finished: SimpleQueue[Any] = SimpleQueue()
    while waiting or running:
        monitor.poll(job)
        while waiting and len(running) < dispatcher.tasks_at_once:
            monitor.poll(job)  # Dask takes seconds to accept the tasks of a large cluster.
            task, with_spec = waiting.popleft()
            with _holding_ctrl_c():
                future = dispatcher.submit(task, with_spec)
                running[future] = task
                future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=_SECONDS_BETWEEN_POLLS)
        except Empty:
            continue
        result = future.result()
        task = running.pop(future)
        if result is None:
            waiting.appendleft((task, True))
        else:
            job.add(result)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Puts off a KeyboardInterrupt until the block ends.

    A standard pool that is interrupted while it takes a task can lose track of a worker that it has started,
    or keep a lock, and Python then never exits. A second Ctrl-C gets through, in case an executor blocks.
    Like `asyncio.run`, this leaves a program's own handler alone.
    """
    usual = signal.default_int_handler
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) != usual:
        yield
        return
    process, is_held = os.getpid(), False

    def hold(*_: object) -> None:
        nonlocal is_held
        if is_held or os.getpid() != process:  # A worker that is forked in the block inherits this handler.
            raise KeyboardInterrupt
        is_held = True

    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if is_held:
            raise KeyboardInterrupt


class _Monitor:
    """Enforces the time limit and reports the progress of a count that runs elsewhere."""

    def __init__(self, control: Control) -> None:
        self._control = control
        self._start = time.monotonic()
        self._next_report = 0.0
        self._first_fraction: float | None = None  # A resumed count starts above 0.

    def poll(self, job: _native.CountJob) -> None:
        elapsed = time.monotonic() - self._start
        if self._control.time_limit is not None:
            _native.enforce_time_limit(self._control.time_limit, elapsed)
        if self._control.on_progress is None or elapsed < self._next_report:
            return
        self._next_report = elapsed + _SECONDS_BETWEEN_REPORTS
        fraction = job.fraction_done()
        if self._first_fraction is None:
            self._first_fraction = fraction
        gained = fraction - self._first_fraction
        self._control.on_progress(
            fraction, elapsed, elapsed * (1 - fraction) / gained if gained > 0 else None
        )
