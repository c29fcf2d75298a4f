"""The pieces themselves: all of them, or some at random."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from cutwork import _native
from cutwork._arguments import Unpack, text, whole
from cutwork._control import reporting
from cutwork._errors import InputError
from cutwork.pieces._cells import Cells
from cutwork.pieces._graph import Graph, GraphLike, as_graph
from cutwork.pieces._pictures import pictured
from cutwork.pieces._question import Options, Question, Sizes, ask
from cutwork.pieces._source import Piece
from cutwork.pieces._weights import graph_for

_VERTICES_A_BLOCK = 2**18


def _ask(
    graph: GraphLike, sizes: Sizes, shape: str | None, directed: bool, options: Options
) -> tuple[Graph, Question]:
    if directed and shape is None:
        raise InputError("directed needs a shape; whether a set is a piece does not depend on direction")
    sheet = graph_for(as_graph(graph, directed=bool(directed)), options, options.get("costs"))
    question = ask(sheet, sizes, options)
    if shape is not None:
        question = question._replace(
            shape=text(shape, "shape"), arcs=sheet._source.arcs if directed else None
        )
    return sheet, question


def iterate(
    graph: GraphLike,
    sizes: Sizes = None,
    *,
    shape: str | None = None,
    directed: bool = False,
    **options: Unpack[Options],
) -> Iterator[Piece]:
    """Yields every piece once, as a tuple of the graph's own vertices, lazily and in constant memory.

    With a `shape`, which is a name or a string of `census`, it yields only the pieces that have it. One such
    as "bi-fan" needs `directed`. `cutwork.pieces` describes the other keywords.
    """
    sheet, question = _ask(graph, sizes, shape, directed, options)
    stream = _native.Stream(sheet._source.graph, question)

    def each_piece() -> Iterator[Piece]:
        with reporting(question.control):
            while batch := stream.take(sheet._labels):
                yield from pictured(sheet, batch)

    return each_piece()


def iterate_blocks(
    graph: GraphLike,
    size: SupportsIndex,
    *,
    rows: int | None = None,
    positions: bool = False,
    shape: str | None = None,
    directed: bool = False,
    **options: Unpack[Options],
) -> Iterator[NDArray[Any]]:
    """Yields every piece of one size once, as the rows of NumPy arrays: the quickest way to list.

    Each array is new and has `rows` rows, but for the last; by default about a megabyte's worth. It holds the
    graph's own vertices: integers as int32, or int64 if one needs it; cells along a last axis; and any others
    as objects. With `positions` it holds their positions in `Graph(graph).vertices`, which is quicker.
    """
    length = whole(size, "the size of a block's pieces", 1)
    height = max(_VERTICES_A_BLOCK // length, 1) if rows is None else whole(rows, "rows", 1, 2**30)
    sheet, question = _ask(graph, length, shape, directed, options)
    stream = _native.Stream(sheet._source.graph, question)
    if positions:
        sheet._require_plain_order("positions=True")
    table = sheet._places if positions else _vertex_table(sheet)

    def each_block() -> Iterator[NDArray[Any]]:
        with reporting(question.control):
            while length <= len(sheet._source.vertices):
                block = np.empty((height, length), np.int32)
                filled = stream.fill(block)
                if filled:
                    yield block[:filled] if table is None else table.take(block[:filled], axis=0)
                if filled < height:
                    break

    return each_block()


def _vertex_table(graph: Graph) -> NDArray[Any] | None:
    """The vertices as an array, or None where each is its own position."""
    vertices = graph._source.vertices
    if isinstance(vertices, range):
        return None
    if isinstance(vertices, Cells):
        return vertices.as_array()
    if all(isinstance(vertex, int | np.integer) and -(2**63) <= vertex < 2**63 for vertex in vertices):
        table: NDArray[Any] = np.array(vertices, np.int64)
        if np.array_equal(narrow := table.astype(np.int32), table):
            table = narrow
        return None if np.array_equal(table, np.arange(len(table))) else table
    return np.fromiter(vertices, object, len(vertices))


def sample(
    graph: GraphLike,
    sizes: Sizes = None,
    n: int = 1,
    seed: int | None = None,
    *,
    shape: str | None = None,
    directed: bool = False,
    **options: Unpack[Options],
) -> list[Piece]:
    """Draws `n` independent pieces, each exactly uniform over all pieces of all the sizes asked for.

    The list is empty if there is no such piece. The same `seed` draws the same pieces, whatever the threads.
    `shape` and `directed` are as for `iterate`, and `cutwork.pieces` describes the other keywords.
    """
    sheet, question = _ask(graph, sizes, shape, directed, options)
    seed = None if seed is None else whole(seed, "seed")
    with reporting(question.control):
        return pictured(
            sheet, _native.sample(sheet._source.graph, question, whole(n, "n"), seed, sheet._labels)
        )
