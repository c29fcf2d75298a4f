"""Every form of graph gives the same pieces, in its own vertices."""

import csv
import gzip
import pickle
import warnings
from types import SimpleNamespace

import igraph
import networkx as nx
import numpy as np
import pytest
import rustworkx as rx
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from cutwork import InputError, Notice, pieces
from twin import as_sets, connected_sets


@st.composite
def small_graphs(draw):
    graph = nx.empty_graph(draw(st.integers(1, 7)))
    vertex = st.sampled_from(list(graph))
    graph.add_edges_from((u, v) for u, v in draw(st.lists(st.tuples(vertex, vertex), max_size=14)) if u != v)
    return graph


def as_rustworkx(graph):
    converted = rx.PyGraph()
    converted.add_nodes_from(["same payload"] * len(graph))
    converted.add_edges_from_no_data(list(graph.edges))
    return converted


FORMS = {
    "networkx": lambda graph: graph,
    "igraph": igraph.Graph.from_networkx,
    "rustworkx": as_rustworkx,
    "csr_array": nx.to_scipy_sparse_array,
    "upper_coo_matrix": lambda graph: sparse.triu(sparse.coo_matrix(nx.to_numpy_array(graph))),
    "dok_array": lambda graph: sparse.dok_array(nx.to_numpy_array(graph)),
    "neighbours": nx.to_dict_of_lists,
    "pickled": lambda graph: pickle.loads(pickle.dumps(pieces.Graph(graph))),
}
EDGE_FORMS = {
    "view": lambda graph: graph.edges,
    "with_data": lambda graph: graph.edges(data=True),
    "masked": lambda graph: np.ma.masked_equal([*graph.edges, (99, 99)], 99),
    "generator": lambda graph: (list(edge) for edge in graph.edges),
    "array": lambda graph: np.array(graph.edges, ">i2").reshape(-1, 2),
}


@pytest.mark.parametrize("form", FORMS)
@given(graph=small_graphs(), size=st.integers(1, 8))
def test_each_library_gives_the_twins_pieces(form, graph, size):
    expected = connected_sets(graph, size)
    assert as_sets(pieces.iterate(FORMS[form](graph), size)) == expected
    assert pieces.count(FORMS[form](graph), size) == len(expected)


@pytest.mark.parametrize("form", EDGE_FORMS)
@given(graph=small_graphs(), size=st.integers(2, 5), top=st.sampled_from([3, 13, 1000]))
def test_each_form_of_edges_gives_the_twins_pieces(form, graph, size, top):
    graph = nx.relabel_nodes(graph, lambda vertex: top - 2 * vertex)
    assert as_sets(pieces.iterate(EDGE_FORMS[form](graph), size)) == connected_sets(graph, size)


def test_results_are_the_very_objects_that_the_caller_gave():
    nodes = [object(), frozenset({1}), ("a", 2), 3.5]
    graph = nx.path_graph(nodes)
    (listed,) = pieces.iterate(graph, 4)
    (block,) = pieces.iterate_blocks(graph, 4)
    best = pieces.best(graph, 4, [1] * 4).vertices
    for piece in (listed, block[0], best, pieces.sample(graph, 4)[0]):
        assert list(map(id, piece)) == list(map(id, nodes))


def test_rustworkx_keeps_its_indices_round_removed_nodes():
    graph = rx.generators.path_graph(6, weights=[{"w": w} for w in (9, 9, 1, 2, 3, 4)])
    graph.remove_nodes_from([0, 3])
    assert as_sets(pieces.iterate(graph, 2)) == as_sets([(1, 2), (4, 5)])
    assert sorted(next(pieces.iterate_blocks(graph, 2)).tolist()) == [[1, 2], [4, 5]]
    assert pieces.best(graph, 2, "w", exclude=[1]) == (7, (4, 5))
    with pytest.raises(InputError, match="3 is not a vertex"):
        pieces.count(graph, 2, include=[3])


@pytest.mark.parametrize("weight", [None, 1, 0.5, {"w": 2}])
def test_rustworkxs_lists_of_edges_are_one_graph(weight):
    graph = rx.PyGraph()
    assert pieces.count(graph.weighted_edge_list(), 2) == 0
    graph.extend_from_weighted_edge_list([(3, 1, weight), (1, 0, weight)])
    for edges in (graph.edge_list(), graph.weighted_edge_list()):
        assert pieces.Graph(edges).edges == [(0, 1), (1, 3)]
    assert pieces.count(graph, 2, include=graph.neighbors(3)) == 2


def test_igraphs_names_are_taken_and_its_indices_still_given(tmp_path):
    graph = igraph.Graph.TupleList([("Cy", "Al"), ("Al", "Bo")])
    assert list(pieces.iterate(graph, 2, include=["Bo"])) == [(1, 2)]
    assert list(pieces.iterate(graph, 2, include=[1], exclude=["Bo"])) == [(0, 1)]
    assert pieces.best(pickle.loads(pickle.dumps(pieces.Graph(graph))), 1, {"Al": 1, "Bo": 5, 0: 2}) == (
        5,
        (2,),
    )
    for rows in ("Al,1\nBo,5\nCy,2\n", "1,1\n2,5\n0,2\n"):
        (tmp_path / "weights.csv").write_text(rows)
        assert pieces.read_weights(tmp_path / "weights.csv", graph) == {0: 2, 1: 1, 2: 5}
    with pytest.raises(InputError, match="'Di' is not a vertex"):
        pieces.count(graph, 2, include=["Di"])
    with pytest.raises(InputError, match="two different weights"):
        pieces.best(graph, 1, {"Al": 1, "Bo": 5, "Cy": 2, 0: 3})

    graph.vs["name"] = ["2", "1", "0"]
    with pytest.raises(InputError, match="by index or by name"):
        pieces.read_weights(tmp_path / "weights.csv", graph)
    assert pieces.read_weights(tmp_path / "weights.csv", pieces.Graph(graph, vertices=3)) == {
        0: 2,
        1: 1,
        2: 5,
    }
    graph.vs["name"] = [2, 1, 0]
    with pytest.raises(InputError, match="an index or a name"):
        pieces.count(graph, 1, include=[2])
    assert pieces.count(graph, 2, include=[1]) == 2
    graph.vs["name"] = ["Al", "Al", "Bo"]
    with pytest.raises(InputError, match="several vertices are named 'Al'"):
        pieces.count(graph, 2, include=["Al"])


def test_an_attribute_can_name_the_vertices():
    graph = igraph.Graph(
        [(0, 1), (1, 2)], vertex_attrs={"name": [2, 7, 0], "w": [1, 1, 5], "gap": [1, None, 2]}
    )
    assert pieces.best(pieces.Graph(graph, names="name"), 2, "w", include=[0]) == (6, (7, 0))
    for attribute, cause in [
        ("w", "several vertices"),
        ("gap", "vertex 1 has no"),
        ("absent", "vertex 0 has no"),
    ]:
        with pytest.raises(InputError, match=cause):
            pieces.Graph(graph, names=attribute)


@pytest.mark.parametrize("order", ["id_order", "unique_ids"])
def test_spatial_weights_keep_their_ids_their_order_and_their_islands(order):
    """The stand-ins have the attributes of libpysal's `W` and `Graph`."""
    weights = SimpleNamespace(neighbors={"a": ["b"], "b": ["a"], "isle": []}, **{order: ["isle", "b", "a"]})
    assert pieces.Graph(weights).vertices == ("isle", "b", "a")
    assert pieces.best(weights, 2, [9, 1, 2]) == (3, ("b", "a"))
    weights.neighbors["isle"] = ["a"]
    with pytest.warns(Notice, match="dropped direction"):
        assert pieces.count(weights, 3) == 1


@pytest.mark.parametrize("dtype", [int, float, object])
def test_an_edge_that_a_masked_array_hides_is_no_edge(dtype):
    edges = np.ma.array([[0, 1], [1, 2], [2, 3]], dtype, mask=[[0, 0], [1, 1], [0, 0]])
    assert pieces.Graph(edges).edges == [(0, 1), (2, 3)]
    edges[2, 1] = np.ma.masked
    with pytest.warns(Notice, match="1 edge with only one end masked"):
        assert pieces.Graph(edges).edges == [(0, 1)]


def test_rows_keep_their_masks_in_a_list():
    rows = list(np.ma.array(np.ones((2, 3), bool), mask=[[0, 1, 0], [0, 0, 0]]))
    assert pieces.count(rows, 1) == pieces.count(pieces.board(rows), 1) == 5
    with pytest.raises(InputError, match="has no weight"):
        pieces.best(pieces.grid(2, 3), 1, rows)


def test_stored_and_cancelling_zeros_of_a_sparse_matrix_are_no_edges():
    matrix = sparse.coo_array(([1, 0, 2, -2], ([0, 1, 2, 2], [1, 2, 3, 3])), shape=(4, 4))
    assert list(pieces.iterate(matrix, 2)) == [(0, 1)]
    assert matrix.nnz == 4


def directed_rustworkx(edges):
    graph = rx.PyDiGraph()
    graph.extend_from_edge_list(edges)
    return graph


@pytest.mark.parametrize(
    "make", [nx.MultiDiGraph, lambda edges: igraph.Graph(edges, directed=True), directed_rustworkx]
)
def test_direction_loops_and_repeats_are_dropped_with_a_notice(make):
    with pytest.warns(Notice, match="dropped direction, 1 loop and 2 repeated edges") as notices:
        info = pieces.info(make([(0, 1), (1, 0), (0, 1), (2, 2)]))
    assert (info.vertices, info.edges, info.components, info.dropped) == (3, 1, 2, (True, 1, 2))
    assert notices[0].filename == __file__


@pytest.mark.parametrize("empty", [[], nx.Graph(), igraph.Graph(), rx.PyGraph(), np.empty((0, 2), int)])
def test_a_graph_of_no_vertices_has_no_pieces(empty):
    assert pieces.count(empty, 1) == pieces.count(empty, total=True) == 0
    assert list(pieces.iterate(empty)) == list(pieces.iterate_blocks(empty, 1)) == pieces.sample(empty) == []
    assert pieces.best(empty, weights=[]) is None


@pytest.mark.parametrize(
    ("sheet", "graph"),
    [
        (pieces.grid(3, 4), nx.grid_2d_graph(3, 4)),
        (pieces.grid(3, 4, wrap="torus"), nx.grid_2d_graph(3, 4, periodic=True)),
        (pieces.grid(3, 4, wrap="cylinder"), nx.grid_2d_graph(3, 4, periodic=(False, True))),
        (pieces.grid(2, 2, 3), nx.grid_graph([3, 2, 2])),
        (pieces.grid(1, 2, 3), nx.grid_graph([3, 2, 1])),
        (pieces.grid(3, 3, lattice="king"), nx.strong_product(nx.path_graph(3), nx.path_graph(3))),
    ],
)
def test_a_grids_vertices_are_those_of_networkx(sheet, graph):
    assert nx.utils.edges_equal(sheet.edges, graph.edges)
    assert list(sheet.vertices) == sheet.vertices[:] == sorted(graph)
    assert as_sets(pieces.iterate(pickle.loads(pickle.dumps(sheet)), 4)) == connected_sets(graph, 4)


def test_masks_and_drawings_are_boards(tmp_path):
    mask = np.array([[1, 1, 0], [1, 0, 1], [1, 1, 1]], bool)
    (tmp_path / "board").write_text("##.\n#.#\n###\n")
    expected = connected_sets(nx.grid_2d_graph(3, 3).subgraph(map(tuple, np.argwhere(mask))), 3)
    for form in (
        mask,
        mask.tolist(),
        np.asfortranarray(mask),
        pieces.board(mask * 1),
        pieces.board(tmp_path / "board"),
    ):
        assert as_sets(pieces.iterate(form, 3)) == expected
    with pytest.raises(InputError, match=r"\(1, 1\) is not a vertex"):
        pieces.count(mask, 3, include=[(1, 1)])
    assert repr(pieces.board(mask, lattice="hex")) == "<Graph (3x3 hex board): 7 vertices, 8 edges>"


def test_a_large_grid_lists_without_making_all_its_cells():
    assert next(pieces.iterate(pieces.grid(600, 600), 1, include=[(599, 598)])) == ((599, 598),)


@pytest.mark.parametrize("matrix", [np.eye(3, dtype=int), np.ones((4, 4)), [[0, 2, 0]] * 3, [(0, 1, 0)] * 3])
def test_a_dense_matrix_is_never_taken_for_edges(matrix):
    with pytest.raises(InputError, match="adjacency matrix"):
        pieces.count(matrix, 2)


def test_a_mask_that_looks_like_an_adjacency_matrix_is_refused():
    matrix = nx.to_numpy_array(nx.path_graph(4), dtype=bool)
    for doubtful in (matrix, matrix | np.eye(4, dtype=bool)):
        with pytest.raises(InputError, match=r"coo_array.*board\(mask\)"):
            pieces.count(doubtful, 1)
    assert pieces.count(np.ones((4, 4), bool), 1) == 16
    assert pieces.count(pieces.board(matrix), 1) == 6
    assert pieces.count(sparse.coo_array(matrix), 1) == 4


class GraphOfAnotherLibrary:
    def __iter__(self):
        return iter(nx.grid_2d_graph(2, 2))


@pytest.mark.parametrize(
    "other",
    [
        GraphOfAnotherLibrary(),
        nx.grid_2d_graph(2, 2).nodes,
        nx.path_graph(3).degree,
        pieces.grid(2, 2).vertices,
        {"source": [0, 1], "target": [1, 2]},
        np.array([[0.5, 1.5], [2.5, 0.25], [1, 1]]),
    ],
)
def test_what_merely_yields_pairs_is_not_a_graph(other):
    with pytest.raises(InputError, match=r"not a graph|columns of edges|coordinates"):
        pieces.count(other, 2)


def test_files_keep_their_names_and_attributes(tmp_path):
    graph = nx.path_graph(["Zoë", "Al", "Bo"])
    nx.set_node_attributes(graph, {"Zoë": 1.5, "Al": 2, "Bo": 0}, "size")
    path = tmp_path / "née.gml.gz"
    path.write_bytes(gzip.compress("\n".join(nx.generate_gml(graph)).encode()))
    assert list(pieces.iterate(path, 3)) == list(pieces.iterate(str(path), 3)) == [("0", "1", "2")]
    named = pieces.read(path, names="label")
    for form in (named, pickle.loads(pickle.dumps(named))):
        assert pieces.best(form, 2, "size") == (3.5, ("Zoë", "Al"))
        assert "size" in pieces.info(form).attributes
        for attribute in ("label", "height"):
            with pytest.raises(InputError, match=attribute):
                pieces.best(form, 2, attribute)


def test_reading_options_settle_what_a_file_leaves_open(tmp_path):
    (tmp_path / "table").write_text("id,p,q\n1,a,b\n2,b,c\n")
    assert pieces.read(tmp_path / "table", format="csv", header=True, columns=["p", 3]).vertices == (
        "a",
        "b",
        "c",
    )
    (tmp_path / "two.g6").write_bytes(
        nx.to_graph6_bytes(nx.path_graph(3)) + nx.to_graph6_bytes(nx.cycle_graph(4), header=False)
    )
    assert [pieces.count(graph, 2) for graph in pieces.read_all(tmp_path / "two.g6")] == [2, 4]
    with pytest.raises(InputError, match=r"two\.g6"):
        pieces.count(tmp_path / "two.g6", 2)


@pytest.mark.data
def test_public_graphs_load_with_their_known_sizes(checkout, data):
    with (checkout / "tests/cases/pieces/graphs.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["size"] == "4"]
    assert len(rows) > 20
    warnings.simplefilter("ignore", Notice)
    for row in rows:
        graph = pieces.read_all(data / "graphs" / row["file"])[0]
        info = pieces.info(graph)
        found = info.vertices, info.edges, pieces.count(graph, 4)
        assert found == (int(row["vertices"]), int(row["edges"]), int(row["count"])), row["file"]
