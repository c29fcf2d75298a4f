"""Counting, listing, sampling and optimising partitions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cutwork import _native
from cutwork._arguments import Duration, Path, Unpack, path_bytes, seconds, whole
from cutwork._control import reporting
from cutwork._errors import LimitError
from cutwork.partitions._request import Options, PartitionRequest, ask
from cutwork.partitions._results import Fields, Partition, Partitions, measure_of, partition_of
from cutwork.pieces._graph import GraphLike
from cutwork.pieces._weights import in_callers_terms


def count(
    graph: GraphLike,
    parts: int | None = None,
    *,
    checkpoint: Path | None = None,
    checkpoint_every: Duration = 60,
    **options: Unpack[Options],
) -> int:
    """Counts the partitions exactly. The same call, or the command, resumes from the file `checkpoint`."""
    request = _saving(ask(graph, parts, options), checkpoint, checkpoint_every)
    with _running(request):
        return _native.count_partitions(request)


def count_by_cuts(
    graph: GraphLike,
    parts: int | None = None,
    *,
    spanning_trees: bool = False,
    checkpoint: Path | None = None,
    checkpoint_every: Duration = 60,
    **options: Unpack[Options],
) -> dict[int, int]:
    """For each number of cut edges that occurs, how many partitions have it.

    With `spanning_trees`, each counts as the product of its parts' numbers of spanning trees.
    """
    request = _saving(ask(graph, parts, options), checkpoint, checkpoint_every)
    with _running(request):
        return dict(_native.count_partitions_by_cuts(replace(request, spanning_trees=bool(spanning_trees))))


def iterate(graph: GraphLike, parts: int | None = None, **options: Unpack[Options]) -> Iterator[Partition]:
    """Yields every partition once, lazily."""
    request = ask(graph, parts, options)
    return (partition_of(request.sheet, request.number, fields) for fields in _stream(request))


def sample(
    graph: GraphLike,
    parts: int | None = None,
    n: int = 1,
    seed: int | None = None,
    *,
    spanning_trees: bool = False,
    **options: Unpack[Options],
) -> Partitions:
    """Draws `n` independent partitions, exactly uniformly; none if there is no such partition.

    With `spanning_trees`, each is drawn in proportion to the product of its parts' numbers of spanning trees.
    The same `seed` draws the same partitions, whatever the threads.
    """
    request = replace(ask(graph, parts, options), spanning_trees=bool(spanning_trees))
    seed = None if seed is None else whole(seed, "seed")
    with _running(request):
        return Partitions(
            request.sheet, request.number, _native.sample_partitions(request, whole(n, "n"), seed)
        )


def best(graph: GraphLike, parts: int | None = None, **options: Unpack[Options]) -> Partition | None:
    """A partition with the fewest cut edges, or with `edge_lengths` the shortest. None if there is none.

    If a limit or Ctrl-C stops the search, the exception's `best` is the best partition so far, or None.
    """
    request = ask(graph, parts, options)
    fields = _search(request)
    return None if fields is None else partition_of(request.sheet, request.number, fields, measure_of(fields))


def all_best(graph: GraphLike, parts: int | None = None, **options: Unpack[Options]) -> Partitions:
    """Every partition that ties for the best."""
    request = ask(graph, parts, options)
    if (first := _search(request)) is None:
        return Partitions(request.sheet, request.number, [])
    rows: list[Fields] = []
    with _running(request):
        _, cuts, _, length = first
        stream = _native.PartitionStream(request if length else replace(request, most_cuts=cuts), length)
        for fields in iter(stream.next, None):
            assignment, _, weights, _ = fields
            stream.set_aside(200 + len(assignment) + 72 * len(weights))  # With Python's own headers.
            rows.append(fields)
    return Partitions(request.sheet, request.number, rows, measure_of(first))


def _saving(request: PartitionRequest, checkpoint: Path | None, every: Duration) -> PartitionRequest:
    if checkpoint is None:
        return request
    return replace(
        request, checkpoint=path_bytes(checkpoint), checkpoint_every=seconds(every, "checkpoint_every")
    )


@contextmanager
def _running(request: PartitionRequest) -> Iterator[None]:
    with reporting(request.control), in_callers_terms(request.sheet):
        yield


def _stream(request: PartitionRequest) -> Iterator[Fields]:
    with _running(request):
        yield from iter(_native.PartitionStream(request, None).next, None)


def _search(request: PartitionRequest) -> Fields | None:
    stopped: list[tuple[Fields, str]] = []
    try:
        with _running(request):
            return _native.best_partition(request, stopped)
    except (LimitError, KeyboardInterrupt) as error:
        vars(error).update(best=partition_of(request.sheet, request.number, *stopped[0]) if stopped else None)
        raise
