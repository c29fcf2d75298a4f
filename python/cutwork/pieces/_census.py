"""Counting by shape: the census of graphlets or motifs, and the orbits of vertices and edges."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._arguments import Unpack, as_array, describe, text, whole
from cutwork._control import make_control, reporting
from cutwork._errors import InputError
from cutwork.pieces._graph import Graph, GraphLike, Joins, Lattice, as_graph
from cutwork.pieces._order import are_distinct, numbers_of
from cutwork.pieces._question import Limits, Options, Symmetry, ask, sizes_text
from cutwork.pieces._source import link


class ShapeCount(NamedTuple):
    """One shape of a census."""

    size: int
    shape: str
    """The greatest graph6 or digraph6 string over all orders of the vertices, or a polyform's rows."""
    graphlet: int | None
    """Pržulj's number, for an undirected shape of 2 to 5 vertices."""
    name: str
    """Such as "diamond" or "030T". Most shapes have none."""
    pieces: int
    """How many have this shape. It is exact, unless there is an `interval`."""
    interval: tuple[int, int] | None
    """For an estimate, its 95% confidence interval."""
    mean: float | None
    """With `null`, the mean count in the random graphs."""
    deviation: float | None
    z: float | None
    """How many deviations the count lies above that mean; None if the deviation is 0."""


class Census(Mapping[str, int]):
    """The number of pieces of each shape that occurs, by its graph6 or digraph6 string. Jupyter draws it."""

    def __init__(self, shapes: Iterable[ShapeCount], exact: bool, lattice: str | None = None) -> None:
        self.shapes = tuple(shapes)
        """Each shape with its name and statistics. `pandas.DataFrame(census.shapes)` is a table of them."""
        self.exact = exact
        """False if the counts are estimates."""
        self._lattice = lattice
        self._counts = {row.shape: row.pieces for row in self.shapes}

    def __getitem__(self, shape: str) -> int:
        return self._counts[shape]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"Census({self._counts}{'' if self.exact else ', exact=False'})"

    @property
    def svg(self) -> str:
        """The text of an SVG file, with each shape above its count."""
        return _native.census_to_svg(self.shapes, self._lattice)

    def _repr_svg_(self) -> str | None:
        most_shapes_shown = 1000
        return self.svg if 0 < len(self) <= most_shapes_shown else None


def census(
    graph: GraphLike,
    sizes: SupportsIndex | range,
    *,
    directed: bool = False,
    join: Joins | None = None,
    null: int | None = None,
    samples: int | None = None,
    seed: int | None = None,
    symmetry: Symmetry | None = None,
    explain: bool | Callable[[str], object] = False,
    **limits: Unpack[Limits],
) -> Census:
    """Counts the pieces of each shape, for one size up to 8 or a range of them.

    `directed` keeps the direction of the edges, for sizes up to 5. `null` compares each count with those of
    so many random graphs with the same degrees. `samples` estimates the counts from so many uniform pieces,
    where an exact census would be too slow. With the same `seed`, both give the same figures each time.

    With a `symmetry`, the shapes of a grid or board are its polyominoes or their kin, of any size, written as
    `polyforms` writes them.
    """
    _check_keywords(limits)
    _sizes_of_census(sizes)
    sheet = as_graph(graph, join, bool(directed))
    question = ask(sheet, sizes, cast(Options, {"explain": explain, **limits}))
    with reporting(question.control):
        rows = _native.census(
            sheet._source.graph,
            sheet._source.arcs if directed else None,
            question,
            0 if null is None else whole(null, "null", 2),
            0 if samples is None else whole(samples, "samples", 1),
            None if seed is None else whole(seed, "seed"),
            None if symmetry is None else text(symmetry, "symmetry"),
        )
    lattice = None if symmetry is None else _native.lattice_of(sheet._source.graph)
    return Census((ShapeCount(*row) for row in rows), samples is None, lattice)


class CensusBatch(NamedTuple):
    """The censuses of many graphs. `pandas.DataFrame(batch.counts, columns=batch.shapes)` is their table."""

    shapes: tuple[str, ...]
    """Those that any of the graphs has, written and ordered as in a `Census`."""
    counts: NDArray[Any]
    """A row for each graph, and a column for each shape. It is of uint64, or of ints if one is too large."""
    names: tuple[str, ...]
    """Of the shapes. Most have none."""


def census_batch(
    graph: GraphLike,
    sizes: SupportsIndex | range,
    *,
    offsets: ArrayLike,
    directed: bool = False,
    **limits: Unpack[Limits],
) -> CensusBatch:
    """The census of each of many graphs, which are given as one, as PyTorch Geometric's batches are.

    Graph i has the vertices from `offsets[i]` to before `offsets[i + 1]`, so the last offset is the number of
    vertices. They go by their places in `Graph(graph).vertices`, or for edges alone, by their numbers.

    >>> batch = census_batch([(0, 1), (1, 2), (3, 4), (4, 5), (5, 3)], 3, offsets=[0, 3, 6])
    >>> batch.names, batch.counts.tolist()
    (('path', 'triangle'), [[1, 0], [0, 1]])
    """
    _check_keywords(limits)
    control, starts = make_control(**limits), as_array(offsets, "offsets")
    if starts.ndim != 1 or starts.dtype.kind not in "iu" or not len(starts) or starts.min() < 0:
        raise InputError(f"offsets must be a row of whole numbers that rise from 0, not {describe(offsets)}")
    whole_graph, arcs = _by_place(as_graph(graph, directed=bool(directed)), int(starts[-1]))
    with reporting(control):
        height, rows, cells = _native.census_batch(
            whole_graph, arcs if directed else None, starts.tolist(), _sizes_of_census(sizes), control
        )
    shapes = [ShapeCount(*row) for row in rows]
    counts = _exact(*cells).reshape(height, len(shapes))
    return CensusBatch(tuple(row.shape for row in shapes), counts, tuple(row.name for row in shapes))


def _by_place(sheet: Graph, vertex_count: int) -> tuple[_native.Graph, NDArray[np.uint32] | None]:
    """The library's graph and any arcs, with each vertex numbered as offsets count it."""
    source = sheet._source
    numbers = numbers_of(source.vertices) if source.is_implicit and source.listed == 0 else None
    places: NDArray[Any] | None
    if numbers is not None and numbers.min(initial=0) >= 0 and are_distinct(numbers):
        places, vertex_count = numbers, max(vertex_count, int(numbers.max(initial=-1)) + 1)
    else:
        sheet._require_plain_order("offsets")
        places, vertex_count = sheet._places, len(source.vertices)
    if places is None:
        return source.graph, source.arcs
    graph = link(vertex_count, places[np.frombuffer(source.graph.edge_ends(), np.uint32)])
    return graph, None if source.arcs is None else places[source.arcs].astype(np.uint32)


def _sizes_of_census(sizes: SupportsIndex | range) -> str:
    if (written := sizes_text(sizes)) is None:
        raise InputError("a census needs a size, such as 4, or a range such as range(3, 6)")
    return written


def _exact(cells: NDArray[Any], large: dict[int, int]) -> NDArray[Any]:
    """A flat table, with the counts that do not fit its words."""
    if large:
        cells = cells.astype(object)
        for index, count in large.items():
            cells[index] = count
    return cells


def polyforms(
    lattice: Lattice, sizes: SupportsIndex | range, *, symmetry: Symmetry = "fixed", **limits: Unpack[Limits]
) -> Iterator[str]:
    """Yields each shape of a lattice once, in `#` and `.` with `/` between rows and `|` between layers.

    >>> sorted(polyforms(Lattice("square"), 3, symmetry="free"))
    ['###', '##/#.']
    """
    _check_keywords(limits)
    if not isinstance(lattice, Lattice):
        raise InputError(
            f'{describe(lattice)} is not a Lattice, such as Lattice("square"); a grid has a census'
        )
    question = ask(None, sizes, cast(Options, limits))
    stream = _native.PolyformStream(lattice.name, text(symmetry, "symmetry"), question)

    def each_shape() -> Iterator[str]:
        with reporting(question.control):
            yield from iter(stream.next, "")

    return each_shape()


def orbits(
    graph: GraphLike,
    size: SupportsIndex = 5,
    *,
    edges: bool = False,
    join: Joins | None = None,
    **limits: Unpack[Limits],
) -> NDArray[Any]:
    """How often each vertex is in each orbit of the graphlets of up to 4 or 5 vertices, numbered as by ORCA.

    There are 15 or 73 columns, and the rows follow `Graph(graph).vertices`. With `edges` there are 12 or 68,
    and the rows follow `Graph(graph).edges`. The dtype is uint64, unless a count is too large for that, which
    takes a degree above 65,535. Then the array holds Python's ints.

    Edges alone do not show a last vertex that has none, so for molecules give `Graph(bonds, vertices=atoms)`.
    """
    _check_keywords(limits)
    control, sheet = make_control(**limits), as_graph(graph, join)
    sheet._require_plain_order("the rows of orbits")
    with reporting(control):
        columns, cells = _native.orbits(
            sheet._source.graph, whole(size, "the size", 4, 5), bool(edges), control
        )
    table = _exact(*cells).reshape(-1, columns)
    if sheet._order is None:
        return table
    return table[np.lexsort(sheet._edge_places().T[::-1]) if edges else sheet._order]


def _check_keywords(limits: Limits) -> None:
    for keyword in limits:
        if keyword not in Limits.__annotations__:
            raise TypeError(f"unexpected keyword {keyword!r}")
