"""The one form into which every kind of graph is converted."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._errors import InputError

Vertex: TypeAlias = Any
"""The caller's own object for a vertex."""
Piece: TypeAlias = tuple[Vertex, ...]


class Dropped(NamedTuple):
    """What the input had that a simple undirected graph has no place for."""

    direction: bool = False
    loops: int = 0
    repeats: int = 0

    def __str__(self) -> str:
        return _native.describe_dropped(*self)


class EdgeTable(Protocol):
    """What an input says about its edges. It is looked at only when a question asks."""

    def numeric_names(self) -> Sequence[str]:
        """The attributes in which the first edges have numbers other than 1."""

    def column(self, name: str) -> tuple[NDArray[np.uint32], Sequence[Any]]:
        """The positions of the ends of each edge as it is listed, and its value or None."""


class StatedProblem(NamedTuple):
    """What an STP file says of its problem, beside its vertices' weights and those that are required."""

    ends: NDArray[np.uint32]
    costs: list[str]
    unsolved_part: str


class Source(NamedTuple):
    """The library's graph, with what the input says besides. A pickle lacks `edge_table`."""

    graph: _native.Graph
    vertices: Sequence[Vertex]
    """The caller's own vertices. The library knows each by its position here, and so do stored checkpoints.

    So this order must never change. `_order.py` derives from it the one that the caller sees.
    """
    format: str
    dropped: Dropped = Dropped()
    attribute: Callable[[str], Sequence[Any]] | None = None
    """Gives an attribute's value for each vertex, or None for a vertex that lacks it."""
    attribute_names: tuple[str, ...] = ()
    aliases: Sequence[Any] = ()
    """Each vertex's name, where arguments may give that text in place of the vertex, as igraph allows."""
    arcs: NDArray[np.uint32] | None = None
    """If direction was asked for, each arc's tail and head. An undirected edge is there both ways."""
    required: tuple[int, ...] = ()
    """The positions of the vertices that a file says its best piece must hold."""
    listed: int | None = None
    """How many of the vertices the input listed, if not all. The rest follow as its edges first name them."""
    order: NDArray[np.intp] | None = None
    """The positions in the order that the caller gave with `vertices=`."""
    is_implicit: bool = False
    """Whether a call made it from its argument, so that the caller has never seen its order."""
    edge_table: EdgeTable | None = None
    stated: StatedProblem | None = None
    joined: tuple[tuple[int, int], ...] = ()
    """The positions of the ends that `join` named."""


def is_vertex(value: Any) -> bool:
    """A vertex must be hashable and equal to itself. NaN, a table's empty cell, is not."""
    try:
        hash(value)
        return bool(value == value)
    except (TypeError, ValueError):
        return False


def link(vertex_count: int, edges: ArrayLike) -> _native.Graph:
    """The graph of edges between vertices that are counted from 0."""
    if vertex_count > _native.MAX_VERTICES:
        raise InputError(f"a graph of {vertex_count} vertices is past the limit of {_native.MAX_VERTICES}")
    return _native.Graph.from_edges(vertex_count, np.ascontiguousarray(edges, np.uint32).reshape(-1, 2))
