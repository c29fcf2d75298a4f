"""One partition as a mapping, and many as an array."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cutwork import _native
from cutwork._errors import InputError
from cutwork.pieces._coordinates import Coordinates
from cutwork.pieces._files import exact_number
from cutwork.pieces._graph import Graph
from cutwork.pieces._networks import names_of, places_of
from cutwork.pieces._source import Vertex

Fields: TypeAlias = tuple[bytes, int, tuple[str, ...], str | None]
"""A partition as the binding gives it: its assignment, its cut edges, its parts' weights and its length."""
Length: TypeAlias = int | float | Decimal


class Partition(dict[Vertex, int]):
    """Each vertex's part, numbered from 1. It is an assignment for GerryChain, and Jupyter draws a grid's."""

    cuts: int
    """How many edges join different parts."""
    weights: tuple[int | Decimal, ...]
    """Of each part, exactly."""
    length: Length | None = None
    """Of the cut edges, if there are `edge_lengths`. It is a float if they are, and otherwise exact."""
    bound: Length | None = None
    """From a search for the best: it is proved that no partition has fewer cut edges, or less length."""
    optimal: bool = False
    """Whether it is proved to be the best."""
    _sheet: Graph

    def to_svg(self, coordinates: Coordinates | None = None) -> str:
        """The text of an SVG file. All but grids and boards need `coordinates`, as `pieces.draw` takes."""
        if coordinates is None and self._sheet._source.graph.layout() is None:
            raise InputError('a picture of this graph needs coordinates, such as ("x", "y")')
        assignment = [self[vertex] for vertex in self._sheet._labels]
        places = places_of(self._sheet, coordinates)
        return _native.partitions_to_svg(
            self._sheet._source.graph, [assignment], places, names_of(self._sheet)
        )

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._sheet._is_quick_to_draw(1) else None


def measure_of(fields: Fields) -> str:
    """The digits of what a search makes least."""
    return fields[3] or str(fields[1])


def _in_callers_order(sheet: Graph, fields: Fields) -> Fields:
    """Follows `sheet.vertices`, with the parts numbered as they first appear there."""
    if sheet._order is None:
        return fields
    assignment, cuts, weights, length = fields
    parts = np.frombuffer(assignment, np.int32)[sheet._order] - 1
    by_appearance = np.argsort(np.unique(parts, return_index=True)[1])
    renumbered = np.argsort(by_appearance)[parts] + 1
    return renumbered.astype(np.int32).tobytes(), cuts, tuple(weights[part] for part in by_appearance), length


def partition_of(
    sheet: Graph, number: Callable[[str], Length], fields: Fields, bound: str | None = None
) -> Partition:
    """`number` reads the digits of a length or a bound."""
    assignment, cuts, weights, length = _in_callers_order(sheet, fields)
    vertices = sheet._labels if sheet._order is None else sheet.vertices
    partition = Partition(zip(vertices, memoryview(assignment).cast("i"), strict=True))
    partition.cuts, partition.weights = cuts, tuple(map(exact_number, weights))
    partition._sheet = sheet
    if length is not None:
        partition.length = number(length)
    if bound is not None:
        partition.bound, partition.optimal = number(bound), bound == measure_of(fields)
    return partition


class Partitions(Sequence[Partition]):
    """Partitions of one graph. `numpy.asarray` gives a row for each, ordered as `Graph(graph).vertices`."""

    def __init__(
        self, sheet: Graph, number: Callable[[str], Length], rows: Sequence[Fields], bound: str | None = None
    ) -> None:
        self._sheet, self._number, self._rows, self._bound = sheet, number, rows, bound

    @property
    def cuts(self) -> NDArray[np.int64]:
        """Each partition's number of cut edges."""
        return np.array([cuts for _, cuts, _, _ in self._rows], np.int64)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Partition: ...
    @overload
    def __getitem__(self, index: slice) -> Partitions: ...
    def __getitem__(self, index: int | slice) -> Partition | Partitions:
        if isinstance(index, slice):
            return Partitions(self._sheet, self._number, self._rows[index], self._bound)
        return partition_of(self._sheet, self._number, self._rows[index], self._bound)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        self._sheet._require_plain_order("the columns of an array of partitions")
        cells = np.frombuffer(
            b"".join(_in_callers_order(self._sheet, row)[0] for row in self._rows), np.int32
        )
        return np.array(cells.reshape(len(self), len(self._sheet.vertices)), dtype)

    def __repr__(self) -> str:
        return f"<{len(self)} partitions of {self._sheet!r}>"

    def _repr_svg_(self) -> str | None:
        if not self or not self._sheet._is_quick_to_draw(len(self)):
            return None
        return _native.partitions_to_svg(
            self._sheet._source.graph, [memoryview(row[0]).cast("i").tolist() for row in self._rows], [], []
        )
