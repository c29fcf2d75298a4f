"""The spatial scan for disease clusters."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from cutwork import _native
from cutwork._arguments import Unpack, describe, whole
from cutwork._control import Control, reporting
from cutwork._errors import InputError
from cutwork.pieces._coordinates import Coordinates, axes_of
from cutwork.pieces._graph import Graph, GraphLike, Joins
from cutwork.pieces._question import ExplainedLimits, Limits, Sizes, sizes_text, watch
from cutwork.pieces._source import Piece
from cutwork.pieces._weights import (
    Amount,
    Matching,
    Weights,
    digits_of,
    graph_for,
    in_callers_terms,
    number_text,
    values_of,
)


class Cluster(NamedTuple):
    """Connected regions with more cases than expected."""

    llr: float
    """The natural logarithm of its likelihood ratio."""
    p: float | None
    """Its Monte Carlo p-value, or None if there were no replicates."""
    cases: int
    expected: float
    """Its cases if the whole map had one rate."""
    vertices: Piece


@dataclass(frozen=True)
class ScanRequest:
    """A checked scan, as the binding reads it."""

    cases: list[str]
    population: list[str]
    sizes: str | None
    most_share: str | None
    window: int | None
    x: list[float]
    y: list[float]
    is_lonlat: bool
    top: int
    replicates: int
    seed: int | None
    control: Control


def scan(
    graph: GraphLike,
    sizes: Sizes = None,
    *,
    cases: Weights,
    population: Weights | None = None,
    expected: Weights | None = None,
    most_share: Amount | None = None,
    window: int | None = None,
    coordinates: Coordinates | None = None,
    lonlat: Coordinates | None = None,
    top: int = 5,
    replicates: int = 999,
    seed: int | None = None,
    join: Joins | None = None,
    add_unknown: bool = False,
    ignore_unknown: bool = False,
    **limits: Unpack[Limits],
) -> list[Cluster]:
    """The connected sets of regions with the greatest Poisson likelihood ratio, exactly, the best first.

    Each of the `top` clusters overlaps no earlier one, and has more cases than expected; there may be fewer.
    `cases`, and either `population` or `expected`, take any form that `best` takes weights in: a column of
    pandas, a mapping, an array or an attribute's name. Expected cases are scaled to add up to the cases.

    A cluster keeps to every limit that is given, and if there is none, to `range(1, 16)` regions:

        sizes       its number of regions
        most_share  its share of the expected cases, such as 0.1
        window      as in FleXScan, it is a region and others among so many nearest to it, itself included

    A window needs `coordinates` on a plane, or `lonlat` in degrees. Either is a pair of columns such as
    `("x", "y")`, a data frame or array with two columns, or a mapping from each vertex to a pair.

    The p-values rest on `replicates` random maps, which the same `seed` draws again on any number of threads.
    """
    _, control = watch(cast(ExplainedLimits, limits), Limits.__annotations__, "its sizes")
    if (population is None) == (expected is None):
        raise InputError("give either population= or expected=")
    if coordinates is not None and lonlat is not None:
        raise InputError("give only one of coordinates= and lonlat=")
    places = coordinates if lonlat is None else lonlat
    if window is not None and places is None:
        raise InputError("window needs coordinates=(x, y) or lonlat=(longitude, latitude)")
    if most_share is not None and number_text(most_share) is None:
        raise InputError(f"most_share must be a fraction, such as 0.1 for 10%, not {describe(most_share)}")

    matching = Matching(join=join, add_unknown=add_unknown, ignore_unknown=ignore_unknown)
    people, noun = (population, "population") if expected is None else (expected, "expected count")
    sheet = graph_for(graph, matching, cases, people)
    x, y = axes_of(sheet, places)
    request = ScanRequest(
        cases=_column(sheet, cases, "case count", matching),
        population=_column(sheet, people, noun, matching),
        sizes=sizes_text(sizes),
        most_share=number_text(most_share),
        window=None if window is None else whole(window, "window", 1),
        x=x,
        y=y,
        is_lonlat=lonlat is not None,
        top=whole(top, "top", 1),
        replicates=whole(replicates, "replicates"),
        seed=None if seed is None else whole(seed, "seed"),
        control=control,
    )
    with reporting(control), in_callers_terms(sheet):
        found = _native.scan(sheet._source.graph, request)
    return [
        Cluster(llr, p, count, due, tuple(sheet._labels[position] for position in positions))
        for llr, p, count, due, positions in found
    ]


def _column(graph: Graph, column: Any, noun: str, matching: Matching) -> list[str]:
    """Each vertex's number, as the binding reads it. None may be missing."""
    values = values_of(graph, column, noun, matching, None)
    for vertex, value in zip(graph._source.vertices, values, strict=True):
        if value is None:
            raise InputError(f"vertex {describe(vertex)} has no {noun}; give each vertex one")
    return digits_of(graph, values, noun)
