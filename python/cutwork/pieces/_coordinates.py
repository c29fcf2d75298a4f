"""A place for each vertex, in all the forms that coordinates may take."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from cutwork._arguments import as_maskable_array, describe, is_collection
from cutwork._errors import InputError
from cutwork.pieces._graph import Graph
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import Weights, are_plain, digits_of, values_of

Coordinates: TypeAlias = tuple[Weights, Weights] | Mapping[Vertex, Any] | ArrayLike


def axes_of(graph: Graph, coordinates: Coordinates | None) -> tuple[list[float], list[float]]:
    """The x and the y of the vertex at each position. Both are empty if there are no coordinates."""
    if coordinates is None:
        return [], []
    columns = [
        values_of(graph, axis, "coordinate", {"ignore_unknown": True}, None)
        for axis in _two_columns(coordinates)
    ]
    if all(map(are_plain, columns)) and not any(np.float32 in map(type, column) for column in columns):
        return list(map(float, columns[0])), list(map(float, columns[1]))
    for vertex, x, y in zip(graph._source.vertices, *columns, strict=True):
        if x is None or y is None:
            raise InputError(f"vertex {describe(vertex)} has no coordinates")
    xs, ys = (list(map(float, digits_of(graph, column, "coordinate"))) for column in columns)
    return xs, ys


def _two_columns(places: Any) -> list[Any]:
    if isinstance(places, tuple | list) and len(places) == 2:
        return list(places)
    if hasattr(places, "columns") and len(places.columns) == 2:
        return [places[heading] for heading in places.columns]
    if isinstance(places, Mapping):
        return [dict(zip(places, axis, strict=True)) for axis in _two_axes(list(places.values()), places)]
    return _two_axes(places, places)


def _two_axes(rows: Any, given: object) -> list[Any]:
    if is_collection(rows) and (array := as_maskable_array(rows, "coordinates", object)).shape[1:] == (2,):
        return list(array.T)
    raise InputError(
        f'coordinates are two columns, such as ("x", "y"), or a pair for each vertex, not {describe(given)}'
    )
