"""A graph that has been made ready for questions, and the ways to get one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._arguments import Path, as_maskable_array, describe, is_truth, items, path_bytes, text, whole
from cutwork._errors import InputError
from cutwork.pieces._adapters import adapt
from cutwork.pieces._additions import with_edges, with_vertices
from cutwork.pieces._cells import Cells, laid_out, lay_out, sheet_words, unmasked
from cutwork.pieces._files import read_sources
from cutwork.pieces._order import order_of, require_plain_order
from cutwork.pieces._source import Dropped, Source, Vertex, is_vertex, link

GraphLike: TypeAlias = Any
"""Whatever `Graph` takes. The libraries are optional, so their classes cannot be named here."""
Joins: TypeAlias = Iterable[tuple[Vertex, Vertex]]

INDEX_OR_NAME = 'give Graph(graph, names="name") to go by name, or Graph(graph, vertices=n) to go by index'


@dataclass(frozen=True)
class Lattice:
    """The unbounded "square", "king", "hex", "triangle" or "cube" lattice.

    Its shapes, the polyominoes and their kin, are counted by `count` and listed by `polyforms`.
    """

    name: str

    def __post_init__(self) -> None:
        _native.lattice_name(text(self.name, "a lattice"))


class Graph:
    """A simple undirected graph, immutable. Make one to convert a graph once and ask it many questions.

    It is made from any of these, whose vertices are then:

        a NetworkX or GerryChain graph        its nodes
        an igraph or rustworkx graph          its indices
        a libpysal W or Graph                 its ids
        a GeoDataFrame of polygons            its index; this needs `pip install cutwork[maps]`
        a SciPy sparse adjacency matrix       its row numbers
        edges, as pairs or an array (m, 2)    their ends
        a mapping from vertex to neighbours   those
        a boolean mask, as for `board`        (row, column)
        a path, as for `read`                 the file's names, as text; or JSON's integers

    Direction, loops and repeated edges are dropped with a `Notice`. Isolated vertices stay.

    `names` is a vertex attribute whose values become the vertices, in arguments and results alike. Without
    it, arguments may still give an igraph vertex by its name, if that is text.

    `vertices` is a number n, for the vertices 0 to n - 1, or else all the vertices in an order of yours.
    Either may add vertices that have no edge. `join` adds edges, as from an island to the shore.

    `directed` also keeps the direction of the edges, which only a call with `directed=True` looks at.
    """

    def __init__(
        self,
        graph: GraphLike,
        *,
        vertices: SupportsIndex | Iterable[Vertex] | None = None,
        join: Joins | None = None,
        names: str | None = None,
        directed: bool = False,
    ) -> None:
        if names is not None and isinstance(graph, str | os.PathLike):
            graph, names = read(graph, names=names, directed=directed)._source, None
        source = _source_of(graph, directed)
        if names is not None:
            source = _renamed(source, text(names, "names"))
        if vertices is not None:
            source = with_vertices(source, vertices)
        self._source: Source = source
        if join is not None:
            self._source = with_edges(source, [self._ends(pair) for pair in items(join, "join", "pairs")])

    @cached_property
    def vertices(self) -> Sequence[Vertex]:
        """In the order that an array of weights and the rows of a result follow."""
        own = self._source.vertices
        return own if self._order is None else tuple(map(own.__getitem__, self._order.tolist()))

    @property
    def edges(self) -> list[tuple[Vertex, Vertex]]:
        """Each edge once, in the order of its ends among the `vertices`."""
        ends = self._edge_places()
        labels = self._labels if self._order is None else self.vertices
        return [(labels[u], labels[v]) for u, v in ends[np.lexsort(ends.T[::-1])].tolist()]

    # A vertex has a *position* in `_source.vertices`, which the library goes by, and a *place* in `vertices`.

    @cached_property
    def _order(self) -> NDArray[np.intp] | None:
        """The position for each place, or None if they are the same."""
        return order_of(self._source)

    @cached_property
    def _places(self) -> NDArray[np.int32] | None:
        """The place for each position, or None if they are the same."""
        return None if self._order is None else np.argsort(self._order).astype(np.int32)

    def _edge_places(self) -> NDArray[Any]:
        """The library's edges, each as the places of its ends, the lesser first."""
        ends = np.frombuffer(self._source.graph.edge_ends(), np.uint32).reshape(-1, 2)
        return ends if self._places is None else np.sort(self._places[ends], axis=1)

    def _require_plain_order(self, what: str, *, is_result: bool = True) -> None:
        if self._source.is_implicit and not isinstance(self._source.vertices, range):
            require_plain_order(self._source, self.vertices, what, is_result)

    def _by_vertex(self, values: Sequence[Any]) -> dict[Vertex, Any]:
        """A value for each position, as a dict in the order of `vertices`."""
        in_order = values if self._order is None else map(values.__getitem__, self._order.tolist())
        return dict(zip(self.vertices, in_order, strict=True))

    @cached_property
    def _labels(self) -> Sequence[Vertex]:
        """The vertex at each position, quick to index unless that would take long to prepare."""
        most_cells_kept = 2**18
        own = self._source.vertices
        return tuple(own) if len(own) <= most_cells_kept else own

    @cached_property
    def _position_of(self) -> dict[Vertex, int]:
        return {vertex: position for position, vertex in enumerate(self._source.vertices)}

    @cached_property
    def _positions_by_alias(self) -> dict[Vertex, list[int]]:
        found: dict[Vertex, list[int]] = {}
        for position, alias in enumerate(self._source.aliases):
            if is_vertex(alias):
                found.setdefault(alias, []).append(position)
        return found

    def _find(self, vertex: Vertex, name: str) -> int | None:
        """The position of a vertex that came in the argument `name`, or None if it is no vertex."""
        own = self._source.vertices
        if isinstance(own, Cells):
            return own.position(vertex)
        if type(vertex) in (int, str) and not self._positions_by_alias:
            return self._position_of.get(vertex)
        if not is_vertex(vertex):
            return None
        position, named = self._position_of.get(vertex), self._positions_by_alias.get(vertex, [])
        if isinstance(vertex, str) and named:
            if len(named) > 1:
                raise InputError(f"{name}: several vertices are named {describe(vertex)}; give an index")
            return named[0]
        if named and position not in named:
            raise InputError(f"{name}: {describe(vertex)} could be an index or a name; {INDEX_OR_NAME}")
        # The items of a mask equal 0 and 1, and must not pass for those vertices.
        return None if position is None or (is_truth(vertex) and not is_truth(own[position])) else position

    def _position(self, vertex: Vertex, name: str, advice: str = "") -> int:
        if (position := self._find(vertex, name)) is None:
            example = f", whose vertices are such as {describe(self.vertices[0])}" if self.vertices else ""
            raise InputError(f"{name}: {describe(vertex)} is not a vertex of this graph{example}{advice}")
        return position

    def _ends(self, pair: Any) -> list[int]:
        ends = self._positions(pair, "join") if isinstance(pair, tuple | list | np.ndarray) else []
        if len(ends) != 2 or ends[0] == ends[1]:
            raise InputError(f"join: {describe(pair)} is not two different vertices; give such as [(a, b)]")
        return ends

    def _positions(self, vertices: Iterable[Vertex], name: str) -> list[int]:
        return [self._position(vertex, name) for vertex in items(vertices, name, "vertices")]

    def __getstate__(self) -> dict[str, Any]:
        graph = self._source.graph
        return self._source._asdict() | {"graph": graph.layout() or graph.edge_ends(), "edge_table": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if isinstance(state["graph"], bytes):
            graph = link(len(state["vertices"]), np.frombuffer(state["graph"], np.uint32))
        else:
            sides, lattice, wrap, places = state["graph"]
            graph = _native.Graph.from_layout(sides, lattice, wrap, np.frombuffer(places, np.uint32))
        self._source = Source(**state)._replace(graph=graph)

    def __repr__(self) -> str:
        graph, form = self._source.graph, self._source.format
        if layout := graph.layout():
            sides, lattice, wrap, _ = layout
            shape = "x".join(map(str, sides if lattice == "cube" else sides[1:]))
            form = f"{shape} {lattice} {form if wrap == 'none' else wrap}"
        return f"<Graph ({form}): {graph.vertex_count()} vertices, {graph.edge_count()} edges>"

    def _repr_svg_(self) -> str | None:
        return self._source.graph.to_svg([]) if self._is_quick_to_draw(1) else None

    def _is_quick_to_draw(self, times: int) -> bool:
        """Whether a notebook should be given a picture that nobody asked for."""
        most_cells_shown = 20_000
        return self._source.graph.can_draw() and times * len(self._source.vertices) <= most_cells_shown


def _source_of(graph: GraphLike, directed: bool) -> Source:
    if isinstance(graph, Lattice):
        raise InputError("an unbounded lattice can only be counted; use grid() or board()")
    if isinstance(graph, Graph):
        graph = graph._source
    source = graph if isinstance(graph, Source) else adapt(graph, directed)
    if directed and source.arcs is None:
        raise InputError(
            "this graph has no directions: a grid or board never has, and a Graph has them only if "
            "Graph() or read() was given directed=True"
        )
    return source


def _renamed(source: Source, attribute: str) -> Source:
    """The same graph, with an attribute's values as its vertices."""
    names = source.attribute(attribute) if source.attribute else [None] * len(source.vertices)
    seen = set()
    for vertex, name in zip(source.vertices, names, strict=True):
        if name is None or not is_vertex(name):
            raise InputError(f"names: vertex {describe(vertex)} has no {describe(attribute)} to be named by")
        if name in seen:
            raise InputError(f"names: several vertices have the {describe(attribute)} {describe(name)}")
        seen.add(name)
    return source._replace(vertices=tuple(names), aliases=(), listed=None)


def as_graph(graph: GraphLike, join: Joins | None = None, directed: bool = False) -> Graph:
    """The graph of a question."""
    if not isinstance(graph, Graph):
        graph = Graph(_source_of(graph, directed)._replace(is_implicit=True))
    return graph if join is None and not directed else Graph(graph, join=join, directed=directed)


def grid(*sides: SupportsIndex, lattice: str | None = None, wrap: str | None = None) -> Graph:
    """A grid of rows and columns, or of layers, rows and columns. Its vertices are (row, column) from 0.

    `lattice` is "square", "king", "hex" or "triangle", and `wrap` is "cylinder" or "torus".
    """
    if len(sides) not in (2, 3):
        raise InputError(f"a grid has two or three sides, as in grid(3, 4), not {describe(sides)}")
    return Graph(lay_out(tuple(whole(side, "a grid's side", 1) for side in sides), lattice, wrap))


def board(cells: ArrayLike | Path, *, lattice: str | None = None, wrap: str | None = None) -> Graph:
    """A grid with holes: from a mask that is true at each cell, or a file that draws it with `#` and `.`."""
    if isinstance(cells, str | os.PathLike):
        return Graph(
            laid_out(_native.Graph.read_board(path_bytes(cells), *sheet_words(2, lattice, wrap)), "board")
        )
    mask = unmasked(as_maskable_array(cells, "a mask"))
    if mask.ndim not in (2, 3) or mask.dtype.kind not in "biuf" or not np.isin(mask, (0, 1)).all():
        raise InputError(
            f"a mask must have two or three sides and hold only True and False, unlike {describe(cells)}"
        )
    return Graph(lay_out(mask.shape, lattice, wrap, mask.astype(bool)))


def read(
    path: Path,
    *,
    format: str | None = None,
    names: str | None = None,
    header: bool | None = None,
    columns: Iterable[str | int] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    directed: bool = False,
    join: Iterable[Iterable[str | int]] = (),
) -> Graph:
    """The graph in a file, gzipped or not. What is not given is worked out from the file.

    `names` is the vertex attribute that names the vertices. `header` says whether an edge list starts with
    one, and `columns` which two hold an edge's ends, by heading or by number from 1. `separator` is the
    character between a table's fields, and `encoding` a name that iconv knows, such as "GBK". `directed`
    keeps the direction of the edges, for directed shapes. `join` adds edges, as pairs of names.
    """
    (source,) = read_sources(
        path,
        only_one=True,
        file_format=format,
        names=names,
        header=header,
        columns=columns,
        separator=separator,
        encoding=encoding,
        directed=directed,
        join=join,
    )
    return Graph(source)


def read_all(path: Path, *, format: str | None = None, names: str | None = None) -> list[Graph]:
    """Each graph in a file that may hold several, as graph6 does."""
    return [Graph(source) for source in read_sources(path, only_one=False, file_format=format, names=names)]


@dataclass(frozen=True)
class Info:
    """The numbers of a graph, the form in which it came, and the attributes that a file gave its vertices."""

    vertices: int
    edges: int
    components: int
    format: str
    dropped: Dropped
    attributes: tuple[str, ...]


def info(graph: GraphLike, *, join: Joins | None = None) -> Info:
    """Describes a graph as cutwork sees it."""
    source = as_graph(graph, join)._source
    sizes = source.graph.vertex_count(), source.graph.edge_count(), source.graph.component_count()
    return Info(*sizes, source.format, source.dropped, source.attribute_names)
