"""Pieces on their sheet, as text and as SVG."""

from collections.abc import Iterable
from typing import Any

from cutwork import _native
from cutwork._arguments import items, words_of
from cutwork.pieces._coordinates import Coordinates
from cutwork.pieces._graph import Graph, GraphLike, as_graph
from cutwork.pieces._networks import network_svg
from cutwork.pieces._source import Piece, Vertex


class Picture:
    """Pieces on their sheet. It prints as text, and Jupyter shows its `svg`."""

    def __init__(
        self, sheet: Graph, pieces: Iterable[Iterable[Vertex]], coordinates: Coordinates | None = None
    ) -> None:
        self._sheet = sheet
        listed = []
        self._pieces = []
        for piece in pieces:  # Each is checked as it comes, since a wrong argument may be endless.
            positions = sheet._positions(piece, "a piece")
            vertices = (sheet._source.vertices[position] for position in positions)
            listed.append(piece if isinstance(piece, tuple) else tuple(vertices))
            self._pieces.append(positions)
        has_cells = coordinates is None and self._graph.layout() is not None
        self._network = None if has_cells else network_svg(sheet, listed, coordinates)
        if has_cells and not self._graph.can_draw():
            self._graph.draw([])  # Raises, with the reason.

    @property
    def _graph(self) -> _native.Graph:
        return self._sheet._source.graph

    @property
    def svg(self) -> str:
        """The text of an SVG file, with each piece on a copy of its grid, or else as dots and lines."""
        return self._network or self._graph.to_svg(self._pieces)

    def __repr__(self) -> str:
        if self._network:
            return "\n".join(" ".join(str(self._sheet._labels[at]) for at in piece) for piece in self._pieces)
        return "\n".join(map(self._graph.draw, self._pieces or [[]])).rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    sheet: GraphLike, pieces: Iterable[Iterable[Vertex]], *, coordinates: Coordinates | None = None
) -> Picture:
    """Pictures pieces of a flat grid or board, or of any graph. For one piece, give `[piece]`.

    `coordinates` puts the pieces on one map of the whole graph. It names two vertex attributes, has two
    columns, or maps each vertex to (x, y). Without it, each piece of a graph is laid out by itself.
    """
    return Picture(as_graph(sheet), items(pieces, "pieces", "pieces"), coordinates)


class _PicturedPiece(tuple[Vertex, ...]):
    """A tuple that remembers its sheet, so that Jupyter can show it there."""

    _sheet: Graph

    def _repr_svg_(self) -> str:
        return Picture(self._sheet, [self]).svg

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class _PicturedPieces(list[Piece]):
    _sheet: Graph

    def _repr_svg_(self) -> str | None:
        return Picture(self._sheet, self).svg if self and self._sheet._is_quick_to_draw(len(self)) else None

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class _ShadedCounts(dict[Vertex, int]):
    _sheet: Graph

    def _repr_svg_(self) -> str:
        counts = [words_of(self.get(vertex, 0)) for vertex in self._sheet._source.vertices]
        return self._sheet._source.graph.heat_map_svg(counts)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def shaded(sheet: Graph, counts: dict[Vertex, int]) -> dict[Vertex, int]:
    """The same counts, which Jupyter shows as a heat map where the sheet allows."""
    if not sheet._is_quick_to_draw(1):
        return counts
    pictured_counts = _ShadedCounts(counts)
    pictured_counts._sheet = sheet
    return pictured_counts


def pictured(sheet: Graph, pieces: list[Piece]) -> list[Piece]:
    """The same pieces, which Jupyter shows as pictures, each or together, where the sheet allows."""
    if not sheet._is_quick_to_draw(1):
        return pieces
    together = _PicturedPieces()
    together._sheet = sheet
    for piece in map(_PicturedPiece, pieces):
        piece._sheet = sheet
        together.append(piece)
    return together
