"""The values on the edges of a graph that is a Python object."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutwork._errors import InputError
from cutwork.pieces._source import Vertex


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal | np.number) and not isinstance(value, bool)


def _attributes(data: Any) -> Mapping[Any, Any]:
    """An edge's one nameless number is its "weight"."""
    if isinstance(data, Mapping):
        return data
    return {"weight": data} if _is_number(data) or isinstance(data, str) else getattr(data, "__dict__", {})


@dataclass(frozen=True)
class EdgeRows:
    """An `EdgeTable` that copies nothing, and asks the caller's own graph when it is needed."""

    vertices: Sequence[Vertex]
    """By position, as the rows name them."""
    rows: Callable[[], Iterable[Sequence[Any]]]
    """Gives the two ends of each edge, and then any data that it has."""

    def numeric_names(self) -> Sequence[str]:
        sample = (_attributes(row[2]) for row in islice(self.rows(), 100) if len(row) > 2)
        numeric = (
            name for data in sample for name, value in data.items() if _is_number(value) and value != 1
        )
        return [
            name for name in dict.fromkeys(numeric) if isinstance(name, str) and name not in ("id", "key")
        ]

    def column(self, name: str) -> tuple[NDArray[np.uint32], Sequence[Any]]:
        position = {vertex: place for place, vertex in enumerate(self.vertices)}
        rows = list(self.rows())
        if not all(end in position for row in rows for end in row[:2]):
            raise InputError("the graph has changed since its Graph was made; make another")
        ends = np.array([(position[row[0]], position[row[1]]) for row in rows], np.uint32).reshape(-1, 2)
        return ends, [_attributes(row[2]).get(name) if len(row) > 2 else None for row in rows]


def igraph_rows(graph: Any) -> Iterable[Sequence[Any]]:
    return ((edge.source, edge.target, edge.attributes()) for edge in graph.es)


def sparse_rows(matrix: Any) -> Iterable[Sequence[Any]]:
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    return (row for row in zip(entries.row, entries.col, entries.data, strict=True) if row[2] != 0)


def spatial_rows(weights: Any) -> Iterable[Sequence[Any]]:
    values = getattr(weights, "weights", {})
    for unit, others in weights.neighbors.items():
        yield from ((unit, *pair) for pair in zip(others, values.get(unit, ()), strict=False))


def neighbour_rows(neighbours: Mapping[Vertex, Any]) -> Iterable[Sequence[Any]]:
    for vertex, others in neighbours.items():
        if isinstance(others, Mapping):
            yield from ((vertex, other, data) for other, data in others.items())
