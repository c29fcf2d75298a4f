"""The order of the vertices in whatever goes by position: arrays of weights, and the rows of results."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutwork._arguments import describe, is_truth
from cutwork._errors import InputError
from cutwork.pieces._cells import Cells
from cutwork.pieces._source import Source, Vertex

_DIGITS = re.compile(r"0|-?[1-9][0-9]{0,99}")


def whole_number(vertex: Vertex) -> int | None:
    """The number that a vertex is, even as a float or as a file's text. A code such as "007" is none."""
    if isinstance(vertex, str):
        return int(vertex) if _DIGITS.fullmatch(vertex) else None
    if isinstance(vertex, float | np.floating):
        return int(vertex) if vertex.is_integer() else None
    return int(vertex) if isinstance(vertex, int | np.integer) and not is_truth(vertex) else None


def numbers_of(vertices: Sequence[Vertex]) -> NDArray[Any] | None:
    """The number that each vertex is, or None unless they are all whole numbers."""
    if isinstance(vertices, range):
        return np.arange(vertices.start, vertices.stop, vertices.step)
    if isinstance(vertices, Cells) or (vertices and whole_number(vertices[0]) is None):
        return None
    numbers = vertices if set(map(type, vertices)) == {int} else list(map(whole_number, vertices))
    try:
        return np.fromiter(numbers, np.int64, len(numbers))
    except (TypeError, OverflowError):
        return None if None in numbers else np.array(numbers, object)


def _rise(numbers: NDArray[Any]) -> bool:
    return bool((numbers[:-1] <= numbers[1:]).all())


def are_distinct(numbers: NDArray[Any]) -> bool:
    rising = np.sort(numbers, kind="stable")
    return bool((rising[:-1] != rising[1:]).all())


def order_of(source: Source) -> NDArray[np.intp] | None:
    """The library's position for each of the caller's, or None if they are the same.

    Whole numbers rise, unless the input itself listed them in another order.
    """
    if source.order is not None:
        return None if _rise(source.order) else source.order
    if source.listed is None:
        return None
    numbers = numbers_of(source.vertices)
    if numbers is None or _rise(numbers) or not _rise(numbers[: source.listed]):
        return None
    return np.argsort(numbers, kind="stable")


def require_plain_order(source: Source, vertices: Sequence[Vertex], what: str, is_result: bool) -> None:
    """Refuses to go by position if the caller could expect a numbered vertex at another place."""
    if (numbers := numbers_of(vertices)) is None or not len(numbers):
        return
    least, most = int(numbers.min()), int(numbers.max())
    only_edges = source.listed == 0
    # Edges that start at 1 may have lost a lone vertex 0. The length of an argument shows that they have not.
    starts = (0,) if is_result and only_edges else (0, 1)
    if least not in starts or len(numbers) != most - least + 1 or not are_distinct(numbers):
        if not only_edges and isinstance(vertices[0], str):
            return  # These are codes, such as a census gives its counties, in an order of the caller's own.
        doubt = f"the {len(numbers)} vertices, from {least} to {most}, are not all the numbers from 0"
    elif not _rise(numbers):
        doubt = f"the graph lists its numbered vertices as {describe(vertices)}"
    else:
        return
    raise InputError(
        f"{what} would go by position, but {doubt}; give Graph(graph, vertices=n) for the vertices 0 to "
        "n - 1, or Graph(graph) to go in the order of its .vertices"
    )
