"""The heaviest piece."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutwork import _native
from cutwork._arguments import Unpack, whole
from cutwork._control import reporting
from cutwork._errors import LimitError
from cutwork.pieces._files import exact_number
from cutwork.pieces._graph import GraphLike
from cutwork.pieces._pictures import pictured
from cutwork.pieces._question import Options, Sizes, ask
from cutwork.pieces._source import Piece
from cutwork.pieces._weights import Weights, digits_of, graph_for, in_callers_terms, values_of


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
    sheet = graph_for(graph, options, weights, options.get("costs"))
    question = ask(sheet, sizes, options)
    question.include.extend(sheet._source.required)
    values = values_of(sheet, weights, "weight", options, options.get("default_weight"))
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
