"""A number for each edge, in all the forms that `edge_weights`, `edge_costs` and `edge_lengths` may take."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cutwork._arguments import describe, is_collection, text
from cutwork._errors import InputError, notify
from cutwork.pieces._graph import Graph, GraphLike
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import are_plain, has_floats, number_text

EdgeNumbers: TypeAlias = str | Mapping[tuple[Vertex, Vertex], Any] | Iterable[Any]


class EdgeValues(NamedTuple):
    """Checked values, as the binding reads them."""

    ends: NDArray[np.uint32]
    digits: list[str]
    are_costs: bool
    has_floats: bool = False


def edge_values_of(
    sheet: Graph, given: GraphLike, weights: EdgeNumbers | None, costs: EdgeNumbers | None
) -> EdgeValues | None:
    """The values that were asked for, or else a file's own. `given` is the caller's graph."""
    if weights is not None and costs is not None:
        raise InputError("give only one of edge_weights and edge_costs")
    if weights is not None:
        return _checked(sheet, *_listed(sheet, given, weights, "edge_weights"), "weight")
    if costs is not None:
        return _checked(sheet, *_listed(sheet, given, costs, "edge_costs"), "cost")
    stated, table = sheet._source.stated, sheet._source.edge_table
    if stated is not None:
        return EdgeValues(stated.ends, stated.costs, True) if stated.costs else None
    if table is not None and (names := table.numeric_names()):
        name = describe(names[0])
        notify(
            f"the edges' numbers in {name} are not used; "
            f"to count them, give edge_costs={name} or edge_weights={name}"
        )
    return None


def edge_lengths_of(sheet: Graph, given: GraphLike, lengths: EdgeNumbers) -> EdgeValues:
    """An island shares no boundary with the shore, so a joined edge that is given no length has 0."""
    ends, values = _listed(sheet, given, lengths, "edge_lengths")
    listed = set(map(frozenset, ends.tolist())) if sheet._source.joined else set()
    joined = np.array([pair for pair in sheet._source.joined if frozenset(pair) not in listed], np.uint32)
    return _checked(
        sheet, np.concatenate([ends, joined.reshape(-1, 2)]), [*values, *[0] * len(joined)], "length"
    )


def _listed(
    sheet: Graph, given: GraphLike, numbers: Any, option: str
) -> tuple[NDArray[np.uint32], Sequence[Any]]:
    if isinstance(numbers, str):
        if (table := sheet._source.edge_table) is None or not numbers:
            raise InputError(
                f"{option}: these edges have no attributes such as {describe(numbers)}; "
                "give a mapping from each edge to its number"
            )
        ends, values = table.column(text(numbers, option))
        if sheet._source.graph.edge_count() and all(value is None for value in values):
            raise InputError(f"{option}: no edge has the attribute {describe(numbers)}")
        return ends, values
    if not is_collection(numbers) or isinstance(numbers, set | frozenset):
        raise InputError(
            f"{option} must be an attribute's name, a mapping or an array, not {describe(numbers)}"
        )
    if isinstance(numbers, Mapping) or getattr(getattr(numbers, "index", None), "nlevels", 1) == 2:
        pairs, values = list(numbers.keys()), [value for _, value in numbers.items()]
    elif isinstance(given, list | tuple | np.ndarray) and sheet._source.format == "edges":
        rows = given.tolist() if type(given) is np.ndarray else given
        pairs, values = [tuple(row)[:2] for row in rows], list(numbers)
        if len(pairs) != len(values):
            raise InputError(f"{option}: {len(values)} numbers were given for {len(pairs)} edges")
    else:
        raise InputError(
            f"{option}: an array goes only with a list or array of edges, whose order is plain; "
            "give an attribute's name, or a mapping from each edge to its number"
        )
    for pair in pairs:
        if not isinstance(pair, tuple | frozenset) or len(pair) != 2:
            raise InputError(f"{option}: {describe(pair)} is not an edge, (u, v)")
    return np.array(sheet._positions(chain.from_iterable(pairs), option), np.uint32).reshape(-1, 2), values


def _checked(sheet: Graph, ends: NDArray[np.uint32], values: Sequence[Any], noun: str) -> EdgeValues:
    """Loops are dropped, and so need no number."""
    are_costs = noun == "cost"
    places = np.flatnonzero(ends[:, 0] != ends[:, 1])
    if len(places) == len(values) and are_plain(values):
        return EdgeValues(np.ascontiguousarray(ends), list(map(str, values)), are_costs, has_floats(values))
    digits = []
    for place in places.tolist():
        if (number := number_text(values[place])) is None:
            one, other = (describe(sheet._source.vertices[end]) for end in ends[place].tolist())
            fault = f"has no {noun}" if values[place] is None else f"has the {noun} {describe(values[place])}"
            raise InputError(f"the edge between {one} and {other} {fault}; give it a finite number")
        digits.append(number)
    return EdgeValues(np.ascontiguousarray(ends[places]), digits, are_costs, has_floats(values))
