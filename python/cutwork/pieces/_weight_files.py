"""Weights from a file."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Integral
from typing import Literal, TypeAlias

from cutwork import _native
from cutwork._arguments import Path, describe, path_bytes, text
from cutwork._errors import InputError, notify
from cutwork.pieces._cells import Cells
from cutwork.pieces._files import column_text, exact_number, optional_text
from cutwork.pieces._graph import INDEX_OR_NAME, Graph, GraphLike, as_graph
from cutwork.pieces._order import whole_number
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import WeightsWithAdditions

_Reading: TypeAlias = tuple[list[str], list[str], list[str]]
"""The digits of each vertex's weight, the names that were added, and the notices."""


def read_weights(
    path: Path,
    graph: GraphLike,
    *,
    column: str | int | None = None,
    vertex_column: str | int | None = None,
    decimal_mark: Literal["point", "comma"] | None = None,
    default_weight: int | float | Decimal | None = None,
    ignore_unknown: bool = False,
    add_unknown: bool = False,
    separator: str | None = None,
    encoding: str | None = None,
) -> dict[Vertex, int | Decimal]:
    """Weights for `best`, from a file with a name and a number a line.

    A vertex is named by its `str`, and a cell by its number from 1, row by row, as the command names it.
    An igraph graph's vertices may be given by their indices or by their names.
    `column` and `vertex_column` pick the weights and the names, by heading or by number from 1, and
    `decimal_mark` settles what "1,234" is. A vertex with no row gets `default_weight`. A row that names no
    vertex is skipped with `ignore_unknown`. With `add_unknown` it is kept, and a question that is given these
    weights adds that vertex.
    `separator` and `encoding` are as in `read`. A grid's file may be only numbers, laid out as its cells are.
    """
    if decimal_mark not in (None, "point", "comma"):
        raise InputError(f"{describe(decimal_mark)} is not a decimal mark; choose from point, comma")
    sheet = as_graph(graph)
    file, heading = path_bytes(path), "" if column is None else column_text(column)
    comma = None if decimal_mark is None else decimal_mark == "comma"
    grid = sheet.vertices.as_grid() if isinstance(sheet.vertices, Cells) else None
    table = optional_text(encoding, "encoding"), optional_text(separator, "separator")
    default = "" if default_weight is None else str(default_weight)
    key = "" if vertex_column is None else column_text(vertex_column)
    lists_vertices = sheet._source.listed != 0 or sheet._source.order is not None
    options = *table, default, bool(ignore_unknown), key, bool(add_unknown), lists_vertices

    def read(names: list[str]) -> _Reading:
        return _native.read_weights(file, names, grid, heading, comma, *options)

    digits, added, notices = read([]) if grid is not None else _read_by_name(sheet, read)
    for notice in notices:
        notify(notice)
    are_numbers = bool(added) and all(isinstance(vertex, Integral) for vertex in sheet.vertices)
    more = [int(name) if are_numbers and whole_number(name) is not None else name for name in added]
    weights = zip([*sheet.vertices, *more], map(exact_number, digits), strict=True)
    return WeightsWithAdditions(weights) if added else dict(weights)


def _read_by_name(graph: Graph, read: Callable[[list[str]], _Reading]) -> _Reading:
    """Calls `read` with the names that a file gives the vertices: their own, or else igraph's."""
    names = [text(str(vertex), "a name") for vertex in graph.vertices]
    if len(set(names)) < len(names):
        raise InputError("two vertices of this graph print alike, so a file cannot tell them apart")
    aliases = [text(str(alias), "a name") for alias in graph._source.aliases]
    if aliases == names or len(set(aliases)) < len(names):
        return read(names)
    readings, faults = [], []
    for way, keys in (("name", aliases), ("index", names)):
        try:
            readings.append(read(keys))
        except InputError as fault:
            faults.append(f"by {way}, {fault}")
    if not readings:
        raise InputError("; ".join(faults))
    if readings[0][:2] != readings[-1][:2]:
        raise InputError(f"the file could give the vertices by index or by name; {INDEX_OR_NAME}")
    return readings[0]
