"""The heaviest piece, and weights from a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Integral
from typing import Any, Literal, NamedTuple

import numpy as np

from cutwork import _native
from cutwork._arguments import Path, Unpack, describe, path_bytes, text, whole
from cutwork._control import reporting
from cutwork._errors import InputError, LimitError, notify
from cutwork.pieces._cells import Cells
from cutwork.pieces._files import column_text, exact_number, optional_text
from cutwork.pieces._graph import Graph, GraphLike, as_graph
from cutwork.pieces._pictures import pictured
from cutwork.pieces._question import Options, Sizes, ask
from cutwork.pieces._source import Piece, Vertex
from cutwork.pieces._weights import Weights, digits_of, in_callers_terms, values_of


class BestPiece(NamedTuple):
    """A piece and its weight."""

    weight: Any
    """The exact sum, an int or a Decimal; but if any weight was a float, the float nearest to it."""
    vertices: Piece

    @property
    def optimal(self) -> bool:
        """Always true: it tells a result from a `BestSoFar`."""
        return True

    def _repr_svg_(self) -> str | None:
        picture = getattr(self.vertices, "_repr_svg_", None)
        return picture() if picture else None


class BestSoFar(NamedTuple):
    """What a search that was stopped had found."""

    weight: Any
    vertices: Piece
    bound: Any
    """Proved: the piece that truly has this rank is no better."""
    optimal: bool = False


def best(
    graph: GraphLike,
    sizes: Sizes = None,
    weights: Weights | None = None,
    *,
    minimize: bool = False,
    **options: Unpack[Options],
) -> BestPiece | None:
    """A piece that no other outweighs, or with `minimize` the lightest. None if there is no piece.

    `weights` is the name of a vertex attribute, a mapping from vertex to number, or an array in the order of
    `Graph(graph).vertices`; for a grid or board also an array of its shape. Weights may be negative, and are
    added exactly, a float as the decimal that it prints as. A `defaultdict` or `Counter` need not list every
    vertex. `cutwork.pieces` describes the other keywords.

    If a limit or Ctrl-C stops the search, the exception's `best` is a `BestSoFar`, or else None.
    """
    found = top(graph, sizes, weights, n=1, minimize=minimize, **options)
    return found[0] if found else None


def top(
    graph: GraphLike,
    sizes: Sizes = None,
    weights: Weights | None = None,
    *,
    n: int,
    minimize: bool = False,
    **options: Unpack[Options],
) -> list[BestPiece]:
    """The `n` best distinct pieces, best first, or all if there are fewer. They may overlap.

    The rest is as in `best`. An exception that stops the search also has `top`, a list of `BestSoFar`.
    """
    sheet = as_graph(graph)
    question = ask(sheet, sizes, options)
    question.include.extend(sheet._source.required)
    values = values_of(sheet, weights, "weight")
    digits = digits_of(sheet, values, "weight")
    in_floats = any(isinstance(value, float | np.floating) for value in values)
    number: Callable[[str], Any] = float if in_floats else exact_number

    def weighed(found: Sequence[tuple[str, Piece]]) -> list[BestPiece]:
        return [BestPiece(number(weight), pictured(sheet, [piece])[0]) for weight, piece in found]

    stopped: list[tuple[Sequence[tuple[str, Piece]], str]] = []
    arguments = sheet._source.graph, question, digits, whole(n, "n", 1), bool(minimize), sheet._labels
    try:
        with reporting(question.control), in_callers_terms(sheet):
            return weighed(_native.top(*arguments, stopped))
    except (LimitError, KeyboardInterrupt) as error:
        better = min if minimize else max
        so_far = [
            BestSoFar(
                *piece,
                better(piece.weight, number(bound)),
                better(number(bound), piece.weight) != number(bound),
            )
            for found, bound in stopped
            for piece in weighed(found)
        ]
        vars(error).update(best=so_far[0] if so_far else None, top=so_far)
        raise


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
    vertex is skipped with `ignore_unknown`, and kept with `add_unknown`.
    `separator` and `encoding` are as in `read`. A grid's file may be only numbers, laid out as its cells are.
    """
    if decimal_mark not in (None, "point", "comma"):
        raise InputError(f"{describe(decimal_mark)} is not a decimal mark; choose from point, comma")
    sheet = as_graph(graph)
    file, heading = path_bytes(path), "" if column is None else column_text(column)
    comma = None if decimal_mark is None else decimal_mark == "comma"
    grid = sheet._source.graph if isinstance(sheet.vertices, Cells) else None
    table = optional_text(encoding, "encoding"), optional_text(separator, "separator")
    default = "" if default_weight is None else str(default_weight)
    key = "" if vertex_column is None else column_text(vertex_column)
    lists_vertices = sheet._source.format not in ("edgelist", "adjlist", "sif", "gwt", "konect", "edges")
    unknown = bool(ignore_unknown), key, bool(add_unknown), lists_vertices
    added: list[str] = []

    def read(names: list[str]) -> list[str]:
        digits, added[:], notices = _native.read_weights(
            file, names, grid, heading, comma, *table, default, *unknown
        )
        for notice in notices:
            notify(notice)
        return digits

    digits = _read_by_name(sheet, read)
    are_numbers = all(isinstance(vertex, Integral) for vertex in sheet.vertices)
    more = [int(name) if are_numbers and name.isdecimal() else name for name in added]
    return dict(zip([*sheet.vertices, *more], map(exact_number, digits), strict=True))


def _read_by_name(graph: Graph, read: Callable[[list[str]], list[str]]) -> list[str]:
    """Calls `read` with the names that a file gives the vertices: their own, or failing that igraph's."""
    if isinstance(graph.vertices, Cells):
        return read(graph._source.graph.names())
    names = [text(str(vertex), "a name") for vertex in graph.vertices]
    if len(set(names)) < len(names):
        raise InputError("two vertices of this graph print alike, so a file cannot tell them apart")
    aliases = [text(str(alias), "a name") for alias in graph._source.aliases]
    if aliases == names or len(set(aliases)) < len(names):
        return read(names)
    if set(aliases) == set(names):
        notify(
            "the file is read by index, though the same numbers are also the names of other vertices; "
            'to read it by name, give Graph(graph, names="name")'
        )
    try:
        return read(names)
    except InputError as by_index:
        try:
            return read(aliases)
        except InputError as by_name:
            raise InputError(f"by name, {by_name}; by index, {by_index}") from None
