"""Pieces of any graph, with their edges, and pictures of them as dots and lines."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from cutwork import _native
from cutwork.pieces._coordinates import Coordinates, axes_of
from cutwork.pieces._graph import Graph
from cutwork.pieces._source import Vertex


class Subgraph(tuple[Vertex, ...]):
    """The vertices of a best piece, which remember its edges and weights. A pickle keeps only the edges."""

    _sheet: Graph
    _links: list[tuple[int, int]] | None = None
    """The positions of its edges' ends, if it has not simply all the edges among its vertices."""
    _weight: str = ""
    _vertex_weights: list[str]
    _edges: tuple[tuple[Vertex, Vertex], ...] | None = None

    @property
    def edges(self) -> tuple[tuple[Vertex, Vertex], ...]:
        if self._edges is None:
            links = self._links
            if links is None:
                ends = np.frombuffer(self._sheet._source.graph.edge_ends(), np.uint32).reshape(-1, 2)
                links = ends[np.isin(ends, self._sheet._positions(self, "a piece")).all(axis=1)].tolist()
            self._edges = tuple(
                (self._sheet._labels[one], self._sheet._labels[other]) for one, other in links
            )
        return self._edges

    def _repr_svg_(self) -> str | None:
        most_vertices_shown = 300
        if not hasattr(self, "_sheet"):
            return None
        if self._links is None and self._sheet._is_quick_to_draw(1):
            return self._sheet._source.graph.to_svg([self._sheet._positions(self, "a piece")])
        return network_svg(self._sheet, [self]) if len(self) <= most_vertices_shown else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Subgraph, (tuple(self),), {"_edges": self.edges}


def network_svg(
    sheet: Graph, pieces: Sequence[Iterable[Vertex]], coordinates: Coordinates | None = None
) -> str:
    """A piece that `best` found is drawn with its own edges, and with the weights."""
    drawn: list[tuple[list[int], list[tuple[int, int]] | None, str]] = []
    weights: list[str] = []
    for piece in pieces:
        links, caption = None, ""
        if isinstance(piece, Subgraph) and hasattr(piece, "_sheet"):
            caption = f"weight {piece._weight}"
            if list(piece._sheet._source.vertices) == list(sheet._source.vertices):
                links, weights = piece._links, piece._vertex_weights
        drawn.append((sheet._positions(piece, "a piece"), links, caption))
    return _native.network_svg(
        sheet._source.graph, drawn, places_of(sheet, coordinates), weights, names_of(sheet)
    )


def places_of(sheet: Graph, coordinates: Coordinates | None) -> list[tuple[float, float]]:
    return list(zip(*axes_of(sheet, coordinates), strict=True))


def names_of(sheet: Graph) -> list[str]:
    labels = sheet._source.aliases if len(sheet._source.aliases) == len(sheet._labels) else sheet._labels
    return [str(label).encode(errors="backslashreplace").decode() for label in labels]
