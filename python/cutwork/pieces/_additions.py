"""Vertices and edges that the caller adds to a graph. Those that it had keep their positions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from cutwork import _native
from cutwork._arguments import describe, items, whole
from cutwork._errors import InputError
from cutwork.pieces._order import numbers_of, whole_number
from cutwork.pieces._source import Source, Vertex, is_vertex, link


def with_edges(source: Source, ends: Sequence[Sequence[int]]) -> Source:
    """The ends are positions. In a directed graph each new edge goes both ways."""
    added = np.array(ends, np.uint32).reshape(-1, 2)
    edges = np.concatenate([np.frombuffer(source.graph.edge_ends(), np.uint32).reshape(-1, 2), added])
    arcs = None if source.arcs is None else np.concatenate([source.arcs, added, added[:, ::-1]])
    return source._replace(
        graph=link(len(source.vertices), edges),
        arcs=arcs,
        joined=source.joined + tuple((one, other) for one, other in ends),
    )


def with_lone_vertices(source: Source, added: Sequence[Vertex]) -> Source:
    if not added:
        return source
    old, new = len(source.vertices), len(source.vertices) + len(added)
    grown = source._replace(
        vertices=(*source.vertices, *added),
        attribute=source.attribute and partial(_padded, source.attribute, len(added)),
        listed=old if source.listed is None else source.listed,
        order=None if source.order is None else np.concatenate([source.order, np.arange(old, new)]),
    )
    return with_edges(grown, [])


def _padded(attribute: Callable[[str], Sequence[Any]], lacking: int, name: str) -> list[Any]:
    return [*attribute(name), *[None] * lacking]


def _places_of(vertices: Any) -> dict[Vertex, int]:
    """Each vertex of the argument `vertices`, with its place there."""
    if isinstance(vertices, np.ndarray):
        vertices = vertices.tolist()
    elif isinstance(vertices, set | frozenset):
        raise InputError("vertices must be in an order, and a set has none")
    elif isinstance(vertices, range) and vertices[_native.MAX_VERTICES :]:
        raise InputError(f"{describe(vertices)} is past the limit of {_native.MAX_VERTICES} vertices")
    places: dict[Vertex, int] = {}
    for place, vertex in enumerate(items(vertices, "vertices", "vertices")):
        if not is_vertex(vertex) or places.setdefault(vertex, place) != place:
            raise InputError(f"vertices: {describe(vertex)} is given twice, or cannot be a vertex")
    return places


def _with_numbers(source: Source, count: int) -> Source | None:
    """The graph on 0 to `count - 1`, with no loop over them. None if it has any other vertex."""
    numbers = numbers_of(source.vertices)
    if numbers is None or not 0 <= numbers.min(initial=0) <= numbers.max(initial=0) < count:
        return None
    (lone,) = (np.bincount(numbers, minlength=count) == 0).nonzero()
    if len(numbers) + len(lone) != count:
        return None
    named = source._replace(vertices=tuple(numbers.tolist()), aliases=(), order=None)
    order = np.concatenate([numbers, lone]).argsort(kind="stable")
    return with_lone_vertices(named, lone.tolist())._replace(order=order)


def with_vertices(source: Source, vertices: Any) -> Source:
    """The graph on 0 to n - 1, or on just these vertices in this order. A file's "3" becomes the number 3."""
    if hasattr(vertices, "__index__") and np.ndim(vertices) == 0:
        vertices = range(whole(vertices, "vertices", 0, _native.MAX_VERTICES))
        if (numbered := _with_numbers(source, len(vertices))) is not None:
            return numbered
    unmet = _places_of(vertices)
    given = list(unmet)
    places = []
    for vertex in source.vertices:
        key = vertex if vertex in unmet or (number := whole_number(vertex)) is None else number
        if key not in unmet:
            raise InputError(f"vertices: the graph also has the vertex {describe(vertex)}")
        places.append(unmet.pop(key))
    named = source._replace(vertices=tuple(given[place] for place in places), aliases=(), order=None)
    return with_lone_vertices(named, list(unmet))._replace(order=np.argsort([*places, *unmet.values()]))
