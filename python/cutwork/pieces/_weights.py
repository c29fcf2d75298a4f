"""A number for each vertex, in all the forms that weights and costs may take. `noun` says which they are."""

from __future__ import annotations

import copy
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from cutwork._arguments import as_maskable_array, describe, is_collection, text
from cutwork._errors import InputError, notify
from cutwork.pieces._adapters import is_networkx_values
from cutwork.pieces._additions import with_lone_vertices
from cutwork.pieces._cells import Cells
from cutwork.pieces._graph import Graph, GraphLike, Joins, as_graph
from cutwork.pieces._source import Vertex, is_vertex

Weights: TypeAlias = Mapping[Vertex, Any] | ArrayLike | Iterable[Any] | str
Amount: TypeAlias = int | float | Decimal | str

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,9})?")


class Matching(TypedDict, total=False):
    """The keywords that fit a graph and its values to each other."""

    join: Joins | None
    default_weight: Amount | None
    ignore_unknown: bool
    add_unknown: bool


class WeightsWithAdditions(dict[Vertex, Any]):
    """Weights that were read with `add_unknown`, which a question then need not be told again."""


def graph_for(graph: GraphLike, options: Matching, *tables: Any) -> Graph:
    """The graph of a question, with the vertices that its tables of values add, and then its joins."""
    if options.get("add_unknown") and options.get("ignore_unknown"):
        raise InputError("give only one of add_unknown and ignore_unknown")
    sheet = as_graph(graph)
    for table in filter(_is_keyed, tables):
        if options.get("add_unknown") or isinstance(table, WeightsWithAdditions):
            unknown = _unknown_keys(sheet, table, "add_unknown")
            sheet = Graph(with_lone_vertices(sheet._source, unknown))
    return as_graph(sheet, options.get("join"))


def _is_keyed(table: Any) -> bool:
    """A mapping, or a series of pandas."""
    return is_collection(table) and hasattr(table, "items") and getattr(table, "ndim", 1) == 1


def _unknown_keys(graph: Graph, table: Any, option: str) -> list[Vertex]:
    """The keys that name no vertex. It refuses any that seem meant for a vertex that has no value."""
    found = {}
    for key in table.keys():  # noqa: SIM118, since a series of pandas iterates over its values.
        if not is_vertex(key):
            raise InputError(f"{option}: {describe(key)} cannot be a vertex")
        found[key] = graph._find(key, option)
    unknown = [key for key, position in found.items() if position is None]
    if not unknown:
        return []
    given = set(found.values())
    lacking = {
        _spelling(vertex): vertex for at, vertex in enumerate(graph._source.vertices) if at not in given
    }
    for key in unknown:
        if (spelling := _spelling(key)) in lacking:
            raise InputError(
                f"{describe(key)} is not a vertex, but {describe(lacking[spelling])} is, and has no value; "
                "write them alike"
            )
    if lacking and given == {None}:
        graph._position(unknown[0], option, "; nor is any other that has a value")
    return unknown


def _spelling(vertex: Vertex) -> object:
    """What stays of a name when a table loses its leading zeros, its type, its case or its spaces."""
    digits = number_text(vertex)
    return str(vertex).strip().casefold() if digits is None else Decimal(digits)


def with_own_vertex(graph: Graph, message: str) -> str:
    """Puts the caller's own vertex into a message about a weight, where the library quotes its number."""

    def own_name(quoted: re.Match[str]) -> str:
        return describe(graph._source.vertices[graph._source.graph.names().index(quoted[1])])

    subject = r'^(?:(?:the \w+ of )?vertex|the edge between "\d{1,9}" and) "\d{1,9}"'
    return re.sub(subject, lambda found: re.sub(r'"(\d+)"', own_name, found[0]), message)


@contextmanager
def in_callers_terms(graph: Graph) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(with_own_vertex(graph, str(error))) from None


def values_of(
    graph: Graph, weights: Any, noun: str, options: Matching, default: object, *, is_population: bool = False
) -> Sequence[Any]:
    """What `weights` has for the vertex at each position, or else `default`."""
    if default is not None and number_text(default) is None:
        raise InputError(f"default_{noun} must be a finite number, not {describe(default)}")
    values = _given_values(graph, weights, noun)
    if _is_keyed(weights) and (unknown := _unknown_keys(graph, weights, f"{noun}s")):
        if not options.get("ignore_unknown"):
            advice = "; if it is a vertex with no edge, such as an island, give add_unknown=True"
            if not is_population:  # To skip one would also move every part's share.
                advice += ", and if it has no part in this graph, ignore_unknown=True"
            graph._position(unknown[0], f"{noun}s", advice)
        notify(f"skipped the {noun}s of {describe(unknown)}, {len(unknown)} in all, which name no vertex")
    return values if are_plain(values) else [default if _is_missing(value) else value for value in values]


def are_plain(values: Sequence[Any]) -> bool:
    """Whether all are finite numbers whose digits `str` gives. It spares a far slower look at each."""
    plain = {int, float, np.int32, np.int64, np.float32, np.float64}
    try:
        return set(map(type, values)) <= plain and all(map(math.isfinite, values))
    except OverflowError:
        return False


def has_floats(values: Sequence[Any]) -> bool:
    return any(issubclass(kind, float | np.floating) for kind in set(map(type, values)))


def _is_missing(value: object) -> bool:
    """Whether it is an empty cell, in any of the ways that NumPy, pandas and the csv module give one."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is np.ma.masked or value is getattr(sys.modules.get("pandas"), "NA", None)


def _given_values(graph: Graph, weights: Any, noun: str) -> Sequence[Any]:
    if isinstance(weights, str):
        if graph._source.attribute is None:
            raise InputError(
                f"these vertices have no attributes such as {describe(weights)}; "
                "give a mapping or an array, or for a file read_weights(path, graph)"
            )
        values = graph._source.attribute(text(weights, f"{noun}s"))
        if values and all(value is None for value in values):
            raise InputError(f"no vertex has the attribute {describe(weights)}")
        return values
    if is_networkx_values(weights):
        weights = dict(weights)
    if not is_collection(weights):
        raise InputError(
            f"{noun}s must be a mapping, an array or an attribute's name, not {describe(weights)}; "
            "read_weights(path, graph) reads a file"
        )
    if _is_keyed(weights):
        return _mapped_values(graph, weights, noun)
    return _listed_values(graph, weights, noun)


def _mapped_values(graph: Graph, weights: Any, noun: str) -> list[Any]:
    values: list[Any] = [None] * len(graph.vertices)
    for vertex, value in weights.items():
        if (position := graph._find(vertex, f"{noun}s")) is None:
            continue
        if values[position] is not None and not np.array_equal(values[position], value):
            raise InputError(f"{noun}s: vertex {describe(vertex)} is given two different {noun}s")
        values[position] = value
    if hasattr(weights, "__missing__"):
        defaults = copy.copy(weights)  # Asking a `defaultdict` changes it.
        for position, vertex in enumerate(graph._source.vertices):
            if values[position] is None:
                with suppress(KeyError):
                    values[position] = defaults[vertex]
    return values


def _listed_values(graph: Graph, weights: Iterable[Any], noun: str) -> list[Any]:
    if isinstance(weights, set | frozenset):
        raise InputError(f"{noun}s must be in the order of the vertices, and a set has none")
    vertices = graph.vertices
    lone = "; Graph(edges, vertices=n) has those with no edge too" if graph._source.listed == 0 else ""
    if not hasattr(weights, "__array__"):
        longest = max(vertices.shape[0] if isinstance(vertices, Cells) else 0, len(vertices))
        if len(listed := list(islice(weights, longest + 1))) > longest:
            raise InputError(f"there are more {noun}s than the graph's {len(vertices)} vertices{lone}")
        # As objects, large ints are not rounded to floats because another weight is a float.
        weights = as_maskable_array(listed, f"{noun}s", object)
    array = weights if isinstance(weights, np.ma.MaskedArray) else np.asarray(weights)
    if isinstance(vertices, Cells) and array.shape == vertices.shape:
        return list(array.ravel()[vertices.places()])
    if array.shape != (len(vertices),):
        or_grid = f" or {vertices.shape}" if isinstance(vertices, Cells) else ""
        raise InputError(
            f"an array of {noun}s must have shape {(len(vertices),)}{or_grid}, not {array.shape}{lone}"
        )
    graph._require_plain_order(f"an array of {noun}s", is_result=False)
    array = array if graph._places is None else array[graph._places]
    return (
        array.tolist() if type(array) is np.ndarray and array.dtype in (np.int64, np.float64) else list(array)
    )


def number_text(value: object) -> str | None:
    """The exact digits of a finite int, float or Decimal, even one written as text. Otherwise None."""
    if isinstance(value, int | np.integer | np.bool_):
        return str(Decimal(int(value)))  # Unlike `str`, this takes an int of any length.
    digits = str(value).strip() if isinstance(value, float | np.floating | Decimal | str) else ""
    if _NUMBER.fullmatch(digits):
        return digits
    return None


def digits_of(graph: Graph, values: Sequence[Any], noun: str) -> list[str]:
    """Each vertex's value as the binding reads it."""

    def digits(position: int, value: object) -> str:
        if (number := number_text(value)) is not None:
            return number
        vertex = describe(graph._source.vertices[position])
        if value is None:
            raise InputError(f"vertex {vertex} has no {noun}; give it one, or give default_{noun}=")
        raise InputError(
            f"the {noun} of vertex {vertex} is {describe(value)}; give a finite number, such as 1234.5"
        )

    if are_plain(values):
        return list(map(str, values))
    return [digits(position, value) for position, value in enumerate(values)]


def without_slivers(values: Sequence[Any]) -> Sequence[Any]:
    """Rounds floats to the 36 digits in which the library adds them, for sums that are held to bounds.

    Prorating by area leaves slivers such as 3.1e-20 of a person. No float could show them in a part's sum.
    """
    total = sum(abs(float(value)) for value in values if isinstance(value, float | np.floating))
    if not 1 <= total < math.inf:
        return values
    places = 34 - math.ceil(math.log10(total))
    return [round(float(value), places) if isinstance(value, float) else value for value in values]
