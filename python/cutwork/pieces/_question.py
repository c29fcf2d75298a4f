"""The arguments that counting, listing, sampling and `best` share, checked and made ready for the binding."""

import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from cutwork import _native
from cutwork._arguments import Duration, describe, text, whole
from cutwork._control import Control, Watcher, make_control
from cutwork._errors import InputError, notify
from cutwork.pieces._graph import Graph
from cutwork.pieces._source import Vertex
from cutwork.pieces._weights import (
    Amount,
    Matching,
    Weights,
    digits_of,
    number_text,
    values_of,
    without_slivers,
)

Sizes: TypeAlias = SupportsIndex | range | None
Symmetry: TypeAlias = Literal["fixed", "one-sided", "free"]
Bound: TypeAlias = int | float | Decimal | None


class Limits(TypedDict, total=False):
    """The keywords that bound and watch a call."""

    threads: int | None
    time_limit: Duration | None
    memory_limit: int | None
    progress: Watcher | None


class ExplainedLimits(Limits, total=False):
    explain: bool | Callable[[str], object]


class Options(ExplainedLimits, Matching, total=False):
    """The keywords that every question takes. `cutwork.pieces` describes them."""

    include: Iterable[Vertex] | None
    exclude: Iterable[Vertex] | None
    budget: tuple[Bound, Bound] | None
    costs: Weights | None
    default_cost: Amount | None
    method: str


class Question(NamedTuple):
    """Checked options, as the binding reads them."""

    sizes: str | None
    include: list[int]
    exclude: list[int]
    method: str
    explain: bool
    control: Control
    costs: list[str] | None
    """None if there is no budget."""
    budget: list[str | None]
    """Its least and its most."""
    shape: str | None = None
    arcs: NDArray[np.uint32] | None = None
    """For a directed shape."""


@dataclass(frozen=True)
class Request:
    """A checked count, as the binding reads it."""

    sheet: _native.Graph | str
    question: Question
    total: bool
    modulus: list[int] | None
    """In base 2**64, least significant first."""
    checkpoint: bytes | None
    checkpoint_every: float
    symmetry: str


def ask(graph: Graph | None, sizes: Sizes, options: Options) -> Question:
    """`graph` is None for an unbounded lattice."""
    explain, control = watch(options, Options.__annotations__, "its sizes")
    if graph is None and options.get("join") is not None:
        raise InputError("join needs named cells, which an unbounded lattice lacks; use grid()")
    include, exclude = _forced(graph, options.get("include"), options.get("exclude"))
    method = text(options.get("method", "auto"), "method")
    costs, budget = _budget(graph, options)
    return Question(sizes_text(sizes), include, exclude, method, explain, control, costs, budget)


def watch(options: ExplainedLimits, keywords: Collection[str], second_argument: str) -> tuple[bool, Control]:
    """Whether the call is to explain itself, and its limits. `keywords` are all that `options` may hold."""
    for keyword in options:
        if keyword not in keywords:
            raise TypeError(
                f"unexpected keyword {keyword!r}; every question takes a graph, {second_argument}, and "
                + ", ".join(keywords)
            )
    explain = options.get("explain", False)
    control = make_control(
        options.get("threads"),
        options.get("time_limit"),
        options.get("memory_limit"),
        options.get("progress"),
        explain if callable(explain) else _print_remark if explain else notify,
    )
    return callable(explain) or bool(explain), control


def ends_of(pair: object, noun: str) -> list[str | None]:
    """The least and the most of a range, as the binding reads them."""
    ends = list(pair) if isinstance(pair, tuple | list) else []
    if len(ends) != 2 or any(end is not None and number_text(end) is None for end in ends):
        raise InputError(
            f"{describe(pair)} is not {noun}; give (least, most) as finite numbers, "
            "with None for an end that is open"
        )
    return [number_text(end) for end in ends]


def _print_remark(line: str) -> None:
    print(f"cutwork: {line}", file=sys.stderr)


def sizes_text(sizes: Sizes) -> str | None:
    if sizes is None:
        return None
    if not isinstance(sizes, range):
        if not hasattr(sizes, "__index__"):
            raise InputError(
                f"{describe(sizes)} is not a size; give one such as 5, or a range such as range(3, 9)"
            )
        return str(whole(sizes, "a size"))
    if not sizes or sizes.step != 1:
        raise InputError(
            f"sizes must rise by one from the least, as in range(3, 9), unlike {describe(sizes)}"
        )
    return f"{whole(sizes[0], 'a size')}..{whole(sizes[-1], 'a size')}"


def _budget(graph: Graph | None, options: Options) -> tuple[list[str] | None, list[str | None]]:
    costs, budget = options.get("costs"), options.get("budget")
    if costs is None and budget is None:
        return None, []
    if costs is None or budget is None:
        raise InputError("costs and budget go together, as in costs='population', budget=(None, 500)")
    if graph is None:
        raise InputError("costs need named cells, which an unbounded lattice lacks; use grid()")
    ends = ends_of(budget, "a budget")
    values = values_of(graph, costs, "cost", options, options.get("default_cost"))
    digits = digits_of(graph, without_slivers(values), "cost")
    for vertex, cost in zip(graph._source.vertices, digits, strict=True):
        if Decimal(cost) < 0:
            raise InputError(f"the cost of vertex {describe(vertex)} is {cost}, and costs cannot be negative")
    return digits, ends


def _forced(
    graph: Graph | None, include: Iterable[Vertex] | None, exclude: Iterable[Vertex] | None
) -> tuple[list[int], list[int]]:
    if graph is None:
        if include is not None or exclude is not None:
            raise InputError(
                "include and exclude need named cells, which an unbounded lattice lacks; use grid()"
            )
        return [], []
    inside = [] if include is None else graph._positions(include, "include")
    outside = [] if exclude is None else graph._positions(exclude, "exclude")
    if both := set(inside) & set(outside):
        raise InputError(f"vertex {describe(graph._source.vertices[min(both)])} is forced both in and out")
    return inside, outside
