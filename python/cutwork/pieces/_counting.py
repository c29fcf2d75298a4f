"""How many pieces there are."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, SupportsIndex, overload

from cutwork import _native
from cutwork._arguments import (
    Duration,
    Path,
    Unpack,
    describe,
    items,
    path_bytes,
    seconds,
    text,
    whole,
    words_of,
)
from cutwork._control import reporting
from cutwork._errors import InputError
from cutwork.pieces._graph import GraphLike, Lattice
from cutwork.pieces._pictures import shaded
from cutwork.pieces._question import Options, Request, Sizes, Symmetry, ask
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import graph_for


class _CountOptions(Options, total=False):
    modulus: int | None
    checkpoint: Path | None
    checkpoint_every: Duration
    executor: Any
    workers: int | None
    symmetry: Symmetry


@overload
def count(
    graph: GraphLike, sizes: SupportsIndex, *, total: bool = False, **options: Unpack[_CountOptions]
) -> int: ...
@overload
def count(
    graph: GraphLike, sizes: Sizes = None, *, total: Literal[True], **options: Unpack[_CountOptions]
) -> int: ...
@overload
def count(
    graph: GraphLike,
    sizes: range | None = None,
    *,
    total: Literal[False] = False,
    **options: Unpack[_CountOptions],
) -> dict[int, int]: ...
@overload
def count(
    graph: GraphLike, sizes: Sizes = None, *, total: bool = False, **options: Unpack[_CountOptions]
) -> int | dict[int, int]: ...
def count(
    graph: GraphLike,
    sizes: Sizes = None,
    *,
    total: bool = False,
    modulus: int | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: Duration = 60,
    executor: Any = None,
    workers: int | None = None,
    symmetry: Symmetry = "fixed",
    **options: Unpack[Options],
) -> int | dict[int, int]:
    """Counts the pieces of a graph or a `Lattice` exactly: an int for one size, else a dict by size.

    `total` asks only for the sum over the sizes, which can be far quicker, and `modulus` only for residues.
    `checkpoint` is a file that keeps the progress: the same call resumes from it, as does the command.
    On a `Lattice`, `symmetry` says which shapes are one: "one-sided" allows turns, and "free" also flips.

    `executor` is a Dask client or a `concurrent.futures` executor that does the work, with `threads` for
    each task (one by default). `workers` is how many tasks it runs at once, where it does not tell.

    `cutwork.pieces` describes the other keywords.
    """
    request = _request(graph, sizes, total, modulus, checkpoint, checkpoint_every, options, symmetry)
    if executor is None and workers is not None:
        raise InputError("workers describes an executor; without one, give threads")
    with reporting(request.question.control):
        if executor is None:
            return _answer(_native.count(request))
        from cutwork.pieces._cluster import count_on  # Few need it, and its imports are slow.

        return _answer(count_on(executor, workers, request))


def count_by_vertex(
    graph: GraphLike, sizes: Sizes = None, *, modulus: int | None = None, **options: Unpack[Options]
) -> dict[Vertex, int]:
    """For each vertex, how many of the pieces hold it, of all the sizes together.

    Jupyter shows the result for a grid or board as a heat map. `cutwork.pieces` describes the keywords.
    """
    sheet = graph_for(graph, options, options.get("costs"))
    request = _request(sheet, sizes, True, modulus, None, 60, options | {"join": None})
    with reporting(request.question.control):
        counts = sheet._by_vertex(_native.count_by_vertex(request))
    return counts if modulus else shaded(sheet, counts)


def count_shard(
    graph: GraphLike,
    sizes: Sizes = None,
    *,
    shard: tuple[int, int],
    output: Path,
    total: bool = False,
    modulus: int | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: Duration = 60,
    symmetry: Symmetry = "fixed",
    **options: Unpack[Options],
) -> None:
    """Does part I of N of a `count`, for `shard=(I, N)` with I from 1, and writes it for `merge`."""
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"{describe(shard)} is not a shard; give (I, N), such as (1, 8)")
    parts = whole(shard[1], "the number of shards", 1)
    part = whole(shard[0], "a shard's number", 1, parts)
    request = _request(graph, sizes, total, modulus, checkpoint, checkpoint_every, options, symmetry)
    file = path_bytes(output, "output")
    with suppress(OSError):
        if isinstance(graph, str | os.PathLike) and os.path.samefile(graph, file):  # noqa: PTH121
            raise InputError(f"output: {describe(output)} is also the graph, and would be overwritten")
    with reporting(request.question.control):
        _native.count_shard(request, part, parts, file)


def merge(shards: Iterable[Path]) -> int | dict[int, int]:
    """Adds up the files of all of a count's shards, in any order, and returns what `count` would."""
    return _answer(_native.merge([path_bytes(path, "a shard") for path in items(shards, "shards", "paths")]))


def _request(
    sheet: GraphLike,
    sizes: Sizes,
    total: bool,
    modulus: int | None,
    checkpoint: Path | None,
    checkpoint_every: Duration,
    options: Options,
    symmetry: Symmetry = "fixed",
) -> Request:
    if isinstance(sizes, range) and not total and sizes.stop - sizes.start > _native.MAX_VERTICES:
        raise InputError(
            f"{describe(sizes)} has more sizes than a graph may have vertices; None is every size"
        )
    graph = None if isinstance(sheet, Lattice) else graph_for(sheet, options, options.get("costs"))
    return Request(
        sheet.name if graph is None else graph._source.graph,
        ask(graph, sizes, options),
        bool(total),
        None if modulus is None else words_of(whole(modulus, "modulus", most=None)),
        None if checkpoint is None else path_bytes(checkpoint, "checkpoint"),
        seconds(checkpoint_every, "checkpoint_every"),
        text(symmetry, "symmetry"),
    )


def _answer(counts: _native.Counts) -> int | dict[int, int]:
    if counts.is_one_number():
        return counts.total()
    return {size: counts.of_size(size) for size in range(counts.least(), counts.most() + 1)}
