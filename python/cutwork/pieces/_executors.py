"""What differs between a Dask client and a `concurrent.futures` executor.

Every task needs its job's specification (the *spec*), which holds the whole graph and so must not be sent
with each one. A dispatcher gets the spec to each worker once, and stops the tasks of a job that has ended.
"""

import functools
import hashlib
import sys
import tempfile
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cutwork import _native
from cutwork._control import Control


class Dispatcher(Protocol):
    """Submits the tasks of one count to an executor."""

    tasks_at_once: int

    def submit(self, task: bytes, with_spec: bool) -> Any:
        """A future of the task's result, or of None if the task must be sent again `with_spec`."""

    def close(self, unfinished: list[Any]) -> None:
        """Frees the spec, and stops these futures' tasks where that can be done."""


class DaskDispatcher:
    """The spec is the result of a task that all the others depend on.

    Dask copies such a result to a worker once and frees it at the end. Unlike scattered data, it can be made
    again when the workers that held it die.
    """

    tasks_at_once = sys.maxsize

    def __init__(self, client: Any, spec: bytes, limits: Control) -> None:
        self._client, self._limits = client, limits
        self._key = uuid.uuid4().hex
        self._spec = client.submit(_DaskSpec, spec, key=f"cutwork-spec-{self._key}")

    def submit(self, task: bytes, with_spec: bool) -> Any:
        key = f"cutwork-count-{uuid.uuid4().hex}"
        limits = self._limits.threads, self._limits.memory_limit
        return self._client.submit(_run_on_dask, self._spec, self._key, task, *limits, key=key)

    def close(self, unfinished: list[Any]) -> None:
        for future in (*unfinished, self._spec):
            future.release()
        if unfinished:
            # Dask lets a task that has begun run on. A worker that does not answer must not hold up Ctrl-C.
            messenger = threading.Thread(target=self._tell_workers_to_stop, daemon=True)
            messenger.start()
            messenger.join(0.5)

    def _tell_workers_to_stop(self) -> None:
        with suppress(Exception):  # The cluster's own failure may be why the count is ending.
            self._client.run(_cancel, self._key)


class _DaskSpec:
    """A spec that travels as bytes, and is parsed once by each process that receives it."""

    def __init__(self, spec: bytes) -> None:
        self._spec = spec
        self.memory_limit: int | None = None
        """For each task in this process. It is measured at the first, before any task holds memory."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _DaskSpec, (self._spec,)

    def __sizeof__(self) -> int:
        return len(self._spec)

    @functools.cached_property
    def worker(self) -> _native.CountWorker:
        return _native.CountWorker(self._spec)


_cancelled_jobs: set[str] = set()


def _cancel(key: str) -> None:
    _cancelled_jobs.add(key)


def memory_of_a_task(asked: int | None, dask_worker: Any) -> int | None:
    """The bytes that a task may take on this worker: what was `asked`, or else a thread's share of the room.

    Dask kills a worker whose whole process passes 95% of its limit, so the room ends a little short of that.
    """
    limit = dask_worker.memory_manager.memory_limit
    if not limit:
        return asked
    room = int(0.9 * limit) - dask_worker.monitor.get_process_memory()
    return max(int(min(room, asked or room // dask_worker.state.nthreads)), 1)


def _run_on_dask(spec: _DaskSpec, key: str, task: bytes, threads: int, memory_limit: int | None) -> bytes:
    if spec.memory_limit is None:  # This worker may have joined since the count was planned.
        spec.memory_limit = memory_of_a_task(memory_limit, sys.modules["distributed"].get_worker())
    control = Control(threads, memory_limit=spec.memory_limit, should_stop=lambda: key in _cancelled_jobs)
    return spec.worker.run(task, control)


class _SpecFile(NamedTuple):
    """The temporary file that holds a spec while its count lasts, and the SHA-256 of its bytes."""

    path: str
    digest: bytes


class PoolDispatcher:
    """A plain executor cannot address its workers, so each fetches the spec at its first task and keeps it.

    A worker that shares this machine's file system reads the spec from a temporary file, and stops its task
    when that file is removed. Any other worker returns None, and the task is submitted again together with
    the spec. Only one task at a time is submitted for each worker, so the worker that asked is usually the
    only one that is free to take it.
    """

    def __init__(self, executor: Any, spec: bytes, limits: Control, workers: int) -> None:
        self.tasks_at_once = workers
        self._executor, self._spec, self._limits = executor, spec, limits
        self._file = tempfile.NamedTemporaryFile(prefix="cutwork-", suffix=".spec")  # noqa: SIM115
        self._file.write(spec)
        self._file.flush()
        self._spec_file = _SpecFile(self._file.name, hashlib.sha256(spec).digest())

    def submit(self, task: bytes, with_spec: bool) -> Any:
        return self._executor.submit(
            _run_in_pool, self._spec_file, self._spec if with_spec else None, task, self._limits
        )

    def close(self, unfinished: list[Any]) -> None:
        for future in unfinished:
            future.cancel()
        self._file.close()
        _loaded_specs.pop(self._spec_file, None)


class _LoadedSpec(NamedTuple):
    worker: _native.CountWorker
    should_stop: Callable[[], bool] | None


_loaded_specs: dict[_SpecFile, _LoadedSpec] = {}
_MOST_SPECS_KEPT = 4


def _run_in_pool(spec_file: _SpecFile, spec: bytes | None, task: bytes, limits: Control) -> bytes | None:
    loaded = _loaded_specs.get(spec_file) or _load(spec_file, spec)
    if loaded is None:
        return None
    _loaded_specs[spec_file] = loaded
    for oldest in list(_loaded_specs)[:-_MOST_SPECS_KEPT]:
        _loaded_specs.pop(oldest, None)
    return loaded.worker.run(task, limits._replace(should_stop=loaded.should_stop))


def _load(spec_file: _SpecFile, spec: bytes | None) -> _LoadedSpec | None:
    if spec is not None:
        return _LoadedSpec(_native.CountWorker(spec), None)
    path = Path(spec_file.path)
    with suppress(OSError):
        if hashlib.sha256(spec := path.read_bytes()).digest() == spec_file.digest:
            return _LoadedSpec(_native.CountWorker(spec), lambda: not path.exists())
    return None
