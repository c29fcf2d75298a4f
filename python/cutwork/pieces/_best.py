"""The heaviest piece."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from cutwork import _native
from cutwork._arguments import Unpack, describe, whole
from cutwork._control import reporting
from cutwork._errors import InputError, LimitError, notify
from cutwork.pieces._edge_values import EdgeNumbers, EdgeValues, edge_values_of
from cutwork.pieces._files import exact_number
from cutwork.pieces._graph import Graph, GraphLike
from cutwork.pieces._modules import ModuleScores
from cutwork.pieces._networks import Subgraph
from cutwork.pieces._question import Options, Sizes, ask
from cutwork.pieces._source import Piece, Vertex
from cutwork.pieces._weights import Weights, digits_of, graph_for, has_floats, in_callers_terms, values_of

_Found: TypeAlias = Sequence[tuple[str, list[int], list[tuple[int, int]]]]


class BestPiece(NamedTuple):
    """A piece and its weight."""

    weight: Any
    """The exact sum, an int or a Decimal; but if any weight was a float, the float nearest to it."""
    vertices: Piece

    @property
    def edges(self) -> tuple[tuple[Vertex, Vertex], ...]:
        """The edges that count in its weight. If edges have no values, all of those among its vertices."""
        return getattr(self.vertices, "edges", ())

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

    @property
    def edges(self) -> tuple[tuple[Vertex, Vertex], ...]:
        """As in `BestPiece`."""
        return getattr(self.vertices, "edges", ())


def best(
    graph: GraphLike,
    sizes: Sizes = None,
    weights: Weights | None = None,
    *,
    edge_weights: EdgeNumbers | None = None,
    edge_costs: EdgeNumbers | None = None,
    minimize: bool = False,
    **options: Unpack[Options],
) -> BestPiece | None:
    """A piece that no other outweighs, or with `minimize` the lightest. None if there is no piece.

    `weights` is the name of a vertex attribute, a mapping from vertex to number, or an array in the order of
    `Graph(graph).vertices`; for a grid or board also an array of its shape. Weights may be negative, and are
    added exactly, a float as the decimal that it prints as. A `defaultdict` or `Counter` need not list every
    vertex. `cutwork.pieces` describes the other keywords.

    With `edge_weights` the piece is a connected subgraph, whose edges' weights are added; `edge_costs` are
    subtracted, which gives a Steiner tree. Either is the name of an edge attribute, a mapping from (u, v) to
    number, or an array beside a list of edges. `weights` may then be left out, as it may for an STP file.

    If a limit or Ctrl-C stops the search, the exception's `best` is a `BestSoFar`, or else None.
    """
    found = top(
        graph,
        sizes,
        weights,
        n=1,
        edge_weights=edge_weights,
        edge_costs=edge_costs,
        minimize=minimize,
        **options,
    )
    return found[0] if found else None


def top(
    graph: GraphLike,
    sizes: Sizes = None,
    weights: Weights | None = None,
    *,
    n: int,
    disjoint: bool = False,
    edge_weights: EdgeNumbers | None = None,
    edge_costs: EdgeNumbers | None = None,
    minimize: bool = False,
    **options: Unpack[Options],
) -> list[BestPiece]:
    """The `n` best distinct pieces, best first, or all if there are fewer.

    They may overlap, but with `disjoint` each is the best that shares no vertex with an earlier one.
    The rest is as in `best`. An exception that stops the search also has `top`, a list of `BestSoFar`.
    """
    sheet = graph_for(graph, options, weights, options.get("costs"))
    question = ask(sheet, sizes, options)
    question.include.extend(sheet._source.required)
    edges = edge_values_of(sheet, graph, edge_weights, edge_costs)
    values = _vertex_values(sheet, weights, edges, options)
    digits = digits_of(sheet, values, "weight")
    in_floats = has_floats(values) or (edges and edges.has_floats)
    number: Callable[[str], Any] = float if in_floats else exact_number

    def weighed(found: _Found) -> list[BestPiece]:
        pieces = []
        for weight, positions, links in found:
            piece = Subgraph(map(sheet._labels.__getitem__, positions))
            vars(piece).update(
                _sheet=sheet, _links=links if edges else None, _weight=weight, _vertex_weights=digits
            )
            pieces.append(BestPiece(number(weight), piece))
        return pieces

    stopped: list[tuple[_Found, str]] = []
    arguments = sheet._source.graph, question, digits, edges, whole(n, "n", 1), bool(minimize), bool(disjoint)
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


def _vertex_values(
    sheet: Graph, weights: Weights | None, edges: EdgeValues | None, options: Options
) -> Sequence[Any]:
    """A vertex needs no weight of the caller's if edges have values, or if a file states its own problem."""
    source, default = sheet._source, options.get("default_weight")
    if isinstance(weights, ModuleScores):
        return _scores_of(sheet, weights, options)
    if source.stated is not None and weights is None:
        if source.stated.unsolved_part:
            raise InputError(
                f"this file's problem has {source.stated.unsolved_part}, and so is not one that best solves; "
                "to ask another of its graph, give weights"
            )
        weights = "weight" if source.attribute_names else {} if source.required else None
        default = default or 0
    elif source.stated is not None and source.stated.costs and isinstance(weights, str):
        default = default or 0  # The file lists only the vertices that have a prize.
    if weights is None and edges is not None:
        weights, default = {}, default or 0
    return values_of(sheet, weights, "weight", options, default)


def _scores_of(sheet: Graph, scores: ModuleScores, options: Options) -> Sequence[Any]:
    values = values_of(sheet, scores, "weight", {"ignore_unknown": True}, options.get("default_weight"))
    if lacking := [vertex for vertex, value in zip(sheet._labels, values, strict=True) if value is None]:
        notify(
            f"gave the score {scores.least} to {describe(lacking)}, {len(lacking)} in all, with no p-value"
        )
    return [scores.least if value is None else value for value in values]
