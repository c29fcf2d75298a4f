"""The arguments that all calls about partitions share, checked and made ready for the binding."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from cutwork import _native
from cutwork._arguments import describe, whole
from cutwork._control import Control
from cutwork._errors import InputError, notify
from cutwork.pieces._edge_values import EdgeNumbers, EdgeValues, edge_lengths_of
from cutwork.pieces._files import exact_number
from cutwork.pieces._graph import Graph, GraphLike
from cutwork.pieces._question import Bound, ExplainedLimits, ends_of, watch
from cutwork.pieces._weights import (
    Matching,
    Weights,
    digits_of,
    graph_for,
    number_text,
    values_of,
    with_own_vertex,
    without_slivers,
)


class Options(ExplainedLimits, Matching, total=False):
    """The keywords that every call takes. `cutwork.partitions` describes them."""

    weights: Weights | None
    bounds: tuple[Bound, Bound] | None
    tolerance: int | float | Decimal | None
    most_cuts: int | None
    edge_lengths: EdgeNumbers | None


@dataclass(frozen=True)
class PartitionRequest:
    """Checked options, as the binding reads them."""

    sheet: Graph
    parts: int | None
    weights: list[str]
    bounds: list[str | None]
    tolerance: str | None
    most_cuts: int | None
    edge_lengths: EdgeValues | None
    explain: bool
    control: Control
    spanning_trees: bool = False
    checkpoint: bytes | None = None
    checkpoint_every: float = 0

    @property
    def graph(self) -> _native.Graph:
        return self.sheet._source.graph

    @property
    def number(self) -> Callable[[str], int | float | Decimal]:
        """Reads the digits of a length or a bound, as the kind of number that the caller gave."""
        return float if self.edge_lengths and self.edge_lengths.has_floats else exact_number


def ask(graph: GraphLike, parts: int | None, options: Options) -> PartitionRequest:
    explain, control = watch(options, Options.__annotations__, "the number of parts")
    weights, bounds, most_cuts = options.get("weights"), options.get("bounds"), options.get("most_cuts")
    sheet, tell = graph_for(graph, options, weights), control.on_notice or notify
    default, lengths = options.get("default_weight"), options.get("edge_lengths")
    if weights is None and default is not None:
        raise InputError("default_weight needs weights")
    values = (
        [] if weights is None else values_of(sheet, weights, "weight", options, default, is_population=True)
    )
    return PartitionRequest(
        sheet,
        None if parts is None else whole(parts, "the number of parts", 1),
        digits_of(sheet, without_slivers(values), "weight"),
        ends_of((None, None) if bounds is None else bounds, "a pair of bounds"),
        _tolerance_text(options.get("tolerance")),
        None if most_cuts is None else whole(most_cuts, "most_cuts"),
        None if lengths is None else edge_lengths_of(sheet, graph, lengths),
        explain,
        control._replace(on_notice=lambda notice: tell(with_own_vertex(sheet, notice))),
    )


def _tolerance_text(tolerance: object) -> str | None:
    """Refuses 1 and more, which is far more likely meant as a percentage."""
    digits = number_text(tolerance)
    if tolerance is not None and (digits is None or not 0 <= Decimal(digits) < 1):
        raise InputError(
            f"tolerance must be a fraction below 1, such as 0.01 for 1%, not {describe(tolerance)}"
        )
    return digits
