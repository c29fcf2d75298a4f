"""Grids and boards, whose vertices are (row, column) or (layer, row, column) from 0."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutwork import _native
from cutwork._arguments import is_truth, text
from cutwork._errors import InputError
from cutwork.pieces._source import Source


class Cells(Sequence[Any]):
    """The cells of a sheet in order, made on demand since a sheet may have tens of millions."""

    def __init__(self, shape: tuple[int, ...], places: NDArray[np.uint32]) -> None:
        """`places` numbers the cells within the enclosing grid, and is empty if that has no hole."""
        self.shape = shape
        self._places = places

    def places(self) -> NDArray[np.uint32]:
        return self._places if len(self._places) else np.arange(len(self), dtype=np.uint32)

    def as_array(self) -> NDArray[np.intp]:
        return np.stack(np.unravel_index(self.places(), self.shape), axis=-1)

    def as_grid(self) -> _native.Graph:
        """A plain sheet of these cells, which names them as the command does."""
        lattice, wrap = sheet_words(len(self.shape), None, None)
        return _native.Graph.from_layout((1, *self.shape)[-3:], lattice, wrap, self._places)

    def position(self, cell: Any) -> int | None:
        if not isinstance(cell, tuple | list | np.ndarray):
            return None
        try:
            place = int(np.ravel_multi_index(tuple(cell), self.shape))
        except (TypeError, ValueError, OverflowError):
            return None
        if is_truth(cell[0]):  # A row of a mask.
            return None
        if not len(self._places):
            return place
        found = int(self._places.searchsorted(np.uint32(place)))
        return found if found < len(self) and self._places[found] == place else None

    def __len__(self) -> int:
        return len(self._places) or math.prod(self.shape)

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[position] for position in chosen]
        line, column = divmod(int(self._places[chosen]) if len(self._places) else chosen, self.shape[-1])
        return (line, column) if len(self.shape) == 2 else (*divmod(line, self.shape[1]), column)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return zip(*self.as_array().T.tolist(), strict=True)

    def __contains__(self, cell: object) -> bool:
        return self.position(cell) is not None

    def __repr__(self) -> str:
        return f"<the {len(self)} cells {self[0]} to {self[-1]}>"


def lay_out(
    shape: tuple[int, ...], lattice: str | None, wrap: str | None, mask: NDArray[np.bool_] | None = None
) -> Source:
    """A full grid, or the cells of it that `mask` marks."""
    lattice, wrap = sheet_words(len(shape), lattice, wrap)
    if math.prod(shape) > _native.MAX_VERTICES:
        raise InputError(
            f"a {'x'.join(map(str, shape))} grid is past the limit of {_native.MAX_VERTICES} cells"
        )
    if mask is not None and not mask.any():
        raise InputError("the board has no cells")
    places = np.flatnonzero(() if mask is None else mask).astype(np.uint32)
    graph = _native.Graph.from_layout((1, *shape)[-3:], lattice, wrap, places)
    return laid_out(graph, "grid" if mask is None else "board")


def unmasked(cells: NDArray[Any]) -> NDArray[Any]:
    """A plain array. What a masked board hides, such as a raster's missing data, is a hole."""
    return np.asarray(cells.filled(False) if hasattr(cells, "filled") else cells)


def laid_out(graph: _native.Graph, form: str) -> Source:
    layout = graph.layout()
    assert layout is not None
    sides, lattice, _, places = layout
    return Source(
        graph, Cells(sides if lattice == "cube" else sides[1:], np.frombuffer(places, np.uint32)), form
    )


def sheet_words(dimensions: int, lattice: str | None, wrap: str | None) -> tuple[str, str]:
    """The lattice and the wrap, by the library's names."""
    if lattice is None:
        lattice = "square" if dimensions == 2 else "cube"
    lattice = _native.lattice_name(text(lattice, "lattice"))
    if dimensions == 2 and lattice == "cube":
        raise InputError("the cube lattice needs three sides, as in grid(3, 3, 3)")
    if dimensions == 3 and lattice != "cube":
        raise InputError(f"the {lattice} lattice is flat; a grid with three sides is of cubes")
    return lattice, "none" if wrap is None else text(wrap, "wrap")
