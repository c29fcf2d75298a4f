"""Converts the graphs of other libraries, and those made of plain lists, dicts and arrays.

No library is imported here. A caller who has one of its graphs has imported it, so its classes are looked up
in `sys.modules`.
"""

import os
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork._arguments import as_maskable_array, describe, is_collection, is_truth
from cutwork._errors import InputError, notify
from cutwork.pieces._cells import Cells, lay_out, unmasked
from cutwork.pieces._edge_tables import EdgeRows, igraph_rows, neighbour_rows, sparse_rows, spatial_rows
from cutwork.pieces._files import read_sources
from cutwork.pieces._polygons import Boundaries
from cutwork.pieces._source import Dropped, Source, Vertex, is_vertex, link

_NETWORKX_VIEWS = "networkx.classes.reportviews"
_NOT_EDGES = (
    "for a board give a mask of dtype bool, and for an adjacency matrix scipy.sparse.coo_array(matrix)"
)


def adapt(graph: Any, directed: bool = False) -> Source:
    """With `directed`, the source keeps the arcs of whatever has any."""
    if isinstance(graph, str | os.PathLike):
        return read_sources(graph, only_one=True, directed=directed)[0]
    if (
        directed
        and isinstance(graph, list | tuple | set)
        and any(isinstance(row, set | frozenset) for row in graph)
    ):
        raise InputError("an edge that is a set has no direction; give pairs of a tail and a head")
    source = _converted(graph)
    source = _with_direction(source) if directed else source._replace(arcs=None)
    if any(source.dropped):
        notify(f"dropped {source.dropped}")
    return source


def _with_direction(source: Source) -> Source:
    """Plain pairs and matrices list arcs. Only a library's graph can say that its edges go both ways."""
    if source.arcs is None:
        return source
    arcs = np.array(source.arcs, np.uint32, order="C")  # A copy, since they may be the caller's own array.
    if source.format in ("networkx", "igraph", "rustworkx") and not source.dropped.direction:
        return source._replace(arcs=np.concatenate([arcs, arcs[:, ::-1]]))
    proper = arcs[arcs[:, 0] != arcs[:, 1]]
    repeats = len(proper) - len(np.unique(proper.view(np.uint64)))
    return source._replace(arcs=arcs, dropped=Dropped(False, source.dropped.loops, repeats))


def _converted(graph: Any) -> Source:
    """The source, with its edges as they were listed in `arcs`."""
    if type(graph) is np.ndarray and graph.ndim > 1:
        return _from_array(graph)
    if _is_a(graph, "gerrychain.graph.graph", "Graph", "FrozenGraph"):
        graph = graph.get_nx_graph() if graph.is_nx_graph() else graph.get_rx_graph()
    if _is_a(graph, "networkx", "Graph"):
        return _from_networkx(graph)
    if _is_a(graph, "igraph", "Graph"):
        return _from_igraph(graph)
    if _is_a(graph, "rustworkx", "PyGraph", "PyDiGraph"):
        return _from_rustworkx(graph)
    if _is_a(graph, "rustworkx", "EdgeList", "WeightedEdgeList"):
        source = _from_array(_positions((edge[:2] for edge in graph), int).reshape(-1, 2))
        return source._replace(edge_table=EdgeRows(source.vertices, lambda: graph))
    if _is_a(graph, "geopandas", "GeoDataFrame"):
        return _from_polygons(graph)
    has_ids = hasattr(graph, "id_order") or hasattr(graph, "unique_ids")
    if has_ids and isinstance(getattr(graph, "neighbors", None), Mapping):
        return _from_spatial_weights(graph)
    if _is_a(graph, "scipy.sparse", "spmatrix", "sparray"):
        return _from_sparse(graph)
    if _is_a(graph, _NETWORKX_VIEWS, "OutEdgeView", "OutEdgeDataView", "OutMultiEdgeDataView"):
        return _from_rows(list(graph))
    lists_no_edges = (
        is_networkx_values(graph)
        or _is_a(graph, _NETWORKX_VIEWS, "NodeView")
        or isinstance(graph, bytes | range | Cells)
    )
    if not lists_no_edges:
        if hasattr(graph, "__array__") and np.ndim(graph) > 1:
            return _from_array(np.asanyarray(graph))
        if isinstance(graph, Mapping):
            return _from_neighbours(graph)
        # Nothing else is iterated: another library's graph may yield its vertices, and they may be pairs.
        if isinstance(graph, Sequence | Set | ValuesView | Iterator | np.ndarray) and is_collection(graph):
            return _from_rows(list(graph))
    raise InputError(
        f"{describe(graph)} is not a graph; give one of NetworkX, igraph, rustworkx, libpysal or "
        "GerryChain, a GeoDataFrame, a sparse matrix, a list of edges, a boolean mask, a path, or "
        "grid(rows, columns)"
    )


def is_networkx_values(value: object) -> bool:
    """Views such as `graph.degree` and `graph.nodes(data="size")`, which iterate as (node, value)."""
    return _is_a(value, _NETWORKX_VIEWS, "DiDegreeView", "NodeDataView")


def _is_a(value: object, module: str, *classes: str) -> bool:
    library = sys.modules.get(module)
    return library is not None and isinstance(value, tuple([getattr(library, name, ()) for name in classes]))


def _simplified(
    form: str,
    vertices: Sequence[Vertex],
    edges: ArrayLike,
    *,
    directed: bool = False,
    attribute: Callable[[str], Sequence[Any]] | None = None,
    both_ways: bool = False,
    listed: int | None = None,
    rows: Callable[[], Iterable[Sequence[Any]]] | None = None,
) -> Source:
    """From edges between positions. With `both_ways`, an edge is expected once from each end.

    `rows` is as in `EdgeRows`.
    """
    ends = np.asarray(edges).reshape(-1, 2)
    graph = link(len(vertices), ends)
    loops = int(np.count_nonzero(ends[:, 0] == ends[:, 1]))
    dropped = Dropped(directed, loops, 0 if both_ways else len(ends) - loops - graph.edge_count())
    table = None if rows is None else EdgeRows(vertices, rows)
    return Source(graph, vertices, form, dropped, attribute, arcs=ends, listed=listed, edge_table=table)


def _positions(edges: Iterable[Iterable[Vertex]], position: Callable[[Vertex], int]) -> NDArray[np.uint32]:
    return np.fromiter(map(position, chain.from_iterable(edges)), np.uint32)


def _from_networkx(graph: Any) -> Source:
    position = {node: place for place, node in enumerate(graph)}
    edges = _positions(graph.edges(), position.__getitem__)
    attribute = partial(_payload_values, [data for _, data in graph.nodes(data=True)])
    return _simplified(
        "networkx",
        tuple(position),
        edges,
        directed=graph.is_directed(),
        attribute=attribute,
        rows=partial(graph.edges, data=True),
    )


def _from_igraph(graph: Any) -> Source:
    edges = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32)
    columns = {name: graph.vs[name] for name in graph.vs.attributes()}
    attribute = partial(_column_values, columns, graph.vcount())
    source = _simplified(
        "igraph",
        range(graph.vcount()),
        edges,
        directed=graph.is_directed(),
        attribute=attribute,
        rows=partial(igraph_rows, graph),
    )
    return source._replace(aliases=columns["name"]) if "name" in columns else source


def _from_rustworkx(graph: Any) -> Source:
    indices = tuple(graph.node_indices())  # They rise, and skip those of removed nodes.
    edges = np.searchsorted(indices, _positions(graph.edge_list(), int))
    directed = _is_a(graph, "rustworkx", "PyDiGraph")
    attribute = partial(_payload_values, graph.nodes())
    return _simplified(
        "rustworkx", indices, edges, directed=directed, attribute=attribute, rows=graph.weighted_edge_list
    )


def _from_spatial_weights(weights: Any) -> Source:
    """libpysal's `W` or `Graph`. Both map each unit's id to its neighbours, and keep the ids in an order."""
    neighbours = weights.neighbors
    ids = weights.id_order if hasattr(weights, "id_order") else weights.unique_ids
    arcs = dict.fromkeys((unit, other) for unit, others in neighbours.items() for other in others)
    directed = any((other, unit) not in arcs for unit, other in arcs)  # As k nearest neighbours are.
    vertices, edges = _numbered_as_met(arcs, first=ids)
    return _simplified(
        "libpysal", vertices, edges, directed=directed, both_ways=True, rows=partial(spatial_rows, weights)
    )


def _from_polygons(frame: Any) -> Source:
    boundaries = Boundaries.of(frame)
    columns = {name: column.tolist() for name, column in frame.items() if name != frame.geometry.name}
    attribute = partial(_column_values, columns, len(frame))
    source = _simplified("geopandas", tuple(frame.index.tolist()), boundaries.ends, attribute=attribute)
    return source._replace(edge_table=boundaries, attribute_names=tuple(map(str, columns)))


def _payload_values(payloads: Sequence[Any], name: str) -> list[Any]:
    return [data.get(name) if isinstance(data, Mapping) else getattr(data, name, None) for data in payloads]


def _column_values(columns: Mapping[str, Sequence[Any]], length: int, name: str) -> Sequence[Any]:
    return columns.get(name, [None] * length)


def _from_sparse(matrix: Any) -> Source:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix must be square, and this one has shape {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    edges = np.column_stack([entries.row, entries.col])[entries.data != 0]
    return _simplified(
        "sparse", range(matrix.shape[0]), edges, both_ways=True, rows=partial(sparse_rows, matrix)
    )


def _from_neighbours(neighbours: Mapping[Vertex, Any]) -> Source:
    for vertex, others in neighbours.items():
        if not is_collection(others):
            raise InputError(
                f"a mapping must give each vertex its neighbours, "
                f"not {describe(others)} for {describe(vertex)}"
            )
    if {str(key).lower() for key in neighbours} in ({"source", "target"}, {"from", "to"}):
        raise InputError(f"{describe(neighbours)} looks like columns of edges; give zip(*columns.values())")
    pairs = [(vertex, other) for vertex, others in neighbours.items() for other in others]
    return _simplified(
        "edges",
        *_numbered_as_met(pairs, first=neighbours),
        both_ways=True,
        listed=len(neighbours),
        rows=partial(neighbour_rows, neighbours),
    )


def _from_array(array: NDArray[Any]) -> Source:
    if array.dtype == np.bool_:
        if array.ndim not in (2, 3):
            raise InputError(f"a mask must have two or three sides, and this one has shape {array.shape}")
        mask = unmasked(array)
        if _could_be_adjacency(mask):
            raise InputError(
                "this boolean array could be an adjacency matrix or a board; give "
                "scipy.sparse.coo_array(matrix) for the one, or board(mask) for the other"
            )
        return lay_out(mask.shape, None, None, mask)
    if array.ndim != 2 or array.shape[1] != 2:
        raise InputError(f"an array of edges must have shape (m, 2), not {array.shape}; {_NOT_EDGES}")
    array = _unmasked_edges(array)
    if array.dtype.kind == "f" and np.any(abs(np.modf(array)[0]) > 0):
        raise InputError(
            "this array has fractions, as coordinates do; if they are vertices, give array.tolist()"
        )
    if array.dtype.kind not in "iu":
        return _simplified("edges", *_numbered_as_met(array.tolist()), listed=0)
    vertices, edges = _numbered(array)
    return _simplified("edges", tuple(vertices.tolist()), edges, listed=0)


def _could_be_adjacency(mask: NDArray[np.bool_]) -> bool:
    """Symmetric, with a loop at no vertex or, as `distances < radius` gives, at every vertex."""
    if mask.ndim != 2 or not np.array_equal(mask, mask.T):
        return False
    loops = np.count_nonzero(mask.diagonal())
    return loops in (0, len(mask)) and bool(loops < np.count_nonzero(mask) < mask.size)


def _unmasked_edges(array: NDArray[Any]) -> NDArray[Any]:
    """A plain array, without the rows in which a masked array hides an end."""
    if not isinstance(array, np.ma.MaskedArray):
        return np.asarray(array)
    hidden = np.ma.getmaskarray(array)
    if halves := np.count_nonzero(hidden[:, 0] != hidden[:, 1]):
        notify(f"dropped {halves} {'edge' if halves == 1 else 'edges'} with only one end masked")
    return np.asarray(array)[~hidden.any(axis=1)]


def _numbered(ends: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct integers, rising, and the position among them of each end. Small ones need no sort."""
    if ends.size == 0 or ends.min() < 0 or (greatest := int(ends.max())) > 4 * ends.size:
        return np.unique(ends, return_inverse=True)
    is_used = np.zeros(greatest + 1, bool)
    is_used[ends] = True
    (used,) = is_used.nonzero()
    return used, ends if len(used) > greatest else (is_used.cumsum(dtype=np.uint32) - 1)[ends]


def _from_rows(rows: list[Any]) -> Source:
    if _is_mask(rows):
        return _from_array(as_maskable_array(rows, "a mask"))
    for row in rows:
        if not _is_edge(row):
            raise InputError(f"{describe(row)} is not an edge, (u, v) or (u, v, data); {_NOT_EDGES}")
    if len(rows) > 1 and all(len(row) == 3 and all(map(_is_bit, row)) for row in rows):
        raise InputError(f"{describe(rows)} looks like a matrix, not like edges; {_NOT_EDGES}")
    with_data = (lambda: map(tuple, rows)) if any(len(row) == 3 for row in rows) else None
    return _simplified("edges", *_numbered_as_met(tuple(row)[:2] for row in rows), listed=0, rows=with_data)


def _is_edge(row: Any) -> bool:
    """Only a tuple may have a third item: three-item lists are as likely to be the rows of a matrix."""
    if isinstance(row, tuple):
        return len(row) in (2, 3)
    if isinstance(row, np.ndarray):
        return row.ndim == 1 and len(row) == 2
    return isinstance(row, list | set | frozenset) and len(row) == 2


def _is_bit(value: object) -> bool:
    return isinstance(value, int | float | np.number) and bool(value in (0, 1))


def _is_mask(rows: Any) -> bool:
    for _ in range(3):
        if not isinstance(rows, list | tuple | np.ndarray) or getattr(rows, "ndim", 1) == 0 or not len(rows):
            break
        rows = rows[0]
    return is_truth(rows)


def _numbered_as_met(
    pairs: Iterable[Sequence[Vertex]], first: Iterable[Vertex] = ()
) -> tuple[tuple[Vertex, ...], NDArray[np.uint32]]:
    """The vertices, those of `first` and then the others as they come, and the position of each end."""
    position: dict[Hashable, int] = {vertex: place for place, vertex in enumerate(first)}

    def place_of(vertex: Vertex) -> int:
        if not is_vertex(vertex):
            raise InputError(f"{describe(vertex)} cannot be a vertex; give hashable values, and no NaN")
        return position.setdefault(vertex, len(position))

    edges = _positions(pairs, place_of)
    return tuple(position), edges
