"""The best piece with values on its edges, Steiner trees, and active modules."""

import itertools
import pickle
from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pytest
import rustworkx
import scipy.sparse

from cutwork import InputError, Notice, pieces

ROADS = [(0, 1, 2), (1, 2, 3), (0, 2, 9), (2, 3, 1)]
TREE = ((0, 1), (1, 2), (2, 3))


def networkx_roads():
    graph = nx.Graph()
    graph.add_weighted_edges_from(ROADS)
    return graph


def rustworkx_roads():
    graph = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(ROADS)
    return graph


@pytest.mark.parametrize(
    "graph",
    [
        ROADS,
        [(u, v, {"weight": cost}) for u, v, cost in ROADS],
        networkx_roads(),
        nx.MultiGraph([(0, 1, {"weight": 8}), *networkx_roads().edges(data=True)]),
        nx.to_dict_of_dicts(networkx_roads()),
        rustworkx_roads(),
        igraph.Graph([road[:2] for road in ROADS], edge_attrs={"weight": [road[2] for road in ROADS]}),
        scipy.sparse.csr_array(nx.to_numpy_array(networkx_roads())),
    ],
)
@pytest.mark.filterwarnings("ignore:dropped")
def test_every_graph_gives_its_edges_costs(graph):
    found = pieces.best(graph, edge_costs="weight", include=[0, 3])
    assert (found, found.edges) == ((-6, (0, 1, 2, 3)), TREE)
    assert pickle.loads(pickle.dumps(found)).edges == TREE
    with pytest.warns(Notice, match="edge_costs='weight'"):
        assert pieces.best(graph, None, {0: 1, 1: 1, 2: 1, 3: -1}).edges == ((0, 1), (0, 2), (1, 2))


def test_costs_may_be_a_mapping_or_an_array():
    edges = np.array(ROADS)[:, :2]
    for costs in [2, 3, 9, 1], {(v, u): cost for u, v, cost in ROADS}:
        assert pieces.best(edges, edge_costs=costs, include=[0, 3]).edges == TREE
    with pytest.raises(InputError, match="an array goes only"):
        pieces.best(networkx_roads(), edge_costs=[2, 3, 9, 1])


@pytest.mark.filterwarnings("ignore:dropped")
def test_errors_name_the_callers_edge():
    with pytest.raises(InputError, match="between 'b' and 'c' has no cost"):
        pieces.best([("a", "b"), ("b", "c")], edge_costs={("a", "b"): 1})
    with pytest.raises(InputError, match="between 'b' and 'a' has both"):
        pieces.best([("a", "b", 1), ("b", "a", 2)], edge_weights="weight")
    with pytest.raises(InputError, match="between 'a' and 'b' has the cost nan"):
        pieces.best([("a", "b", float("nan"))], edge_costs="weight")


def test_a_file_is_asked_for_its_edges_values(tmp_path):
    path = tmp_path / "roads.csv"
    path.write_text("source,target,km\na,b,2\nb,c,3\na,c,9\n")
    graph = pieces.read(path)
    assert pieces.best(graph, edge_costs="km", include=["a", "c"]) == (-5, ("a", "b", "c"))
    path.write_text("source,target,km\nb,a,2\n")
    with pytest.raises(InputError, match="no longer the file"):
        pieces.best(graph, edge_costs="km")


def test_an_stp_file_states_its_problem(tmp_path):
    path = tmp_path / "a.stp"
    path.write_text(
        "SECTION Graph\nNodes 3\nEdges 2\nE 1 2 4\nE 2 3 1\nEND\nSECTION Terminals\nRootP 1\nTP 3 6\nEND\n"
    )
    for graph in path, pickle.loads(pickle.dumps(pieces.read(path))):
        assert pieces.best(graph) == pieces.best(graph, None, "weight") == (1, ("1", "2", "3"))


@pytest.mark.parametrize("seed", range(30))
def test_steiner_tree_is_the_best_of_all_trees(seed):
    random = np.random.default_rng(seed)
    edges = random.integers(0, 7, (10, 2))
    prizes, costs = random.random(7, np.float32) * 2, random.random(10, np.float32)
    root = 0 if seed % 2 else -1
    graph = nx.MultiGraph(
        [(u, v, {"weight": float(cost)}) for (u, v), cost in zip(edges, costs, strict=True)]
    )
    graph.add_nodes_from(range(7))
    subsets = (graph.subgraph(s) for k in range(1, 8) for s in itertools.combinations(range(7), k))
    optimum = max(
        sum(float(prizes[vertex]) for vertex in part) - nx.minimum_spanning_tree(part).size("weight")
        for part in subsets
        if nx.is_connected(part) and (root < 0 or root in part)
    )
    vertices, chosen = pieces.steiner_tree(edges, prizes, costs, root)
    tree = nx.Graph(edges[chosen].tolist())
    tree.add_nodes_from(vertices)
    assert nx.is_tree(tree)
    assert sorted(tree) == vertices.tolist()
    assert prizes[vertices].sum(dtype=float) - costs[chosen].sum(dtype=float) == pytest.approx(optimum)


@pytest.mark.parametrize(
    ("edges", "prizes", "costs", "cause"),
    [
        ([[0, 2]], [1, 1], [1], "ends at 2"),
        ([[0, -1]], [1, 1], [1], "ends at -1"),
        ([[0, 1]], [1, np.nan], [1], "vertex 1 is nan"),
        ([[0, 1]], [1, 1], [-1], "negative"),
        ([[0, 1]], [1, 1], [], "0 costs"),
        ([[0, 1, 0], [1, 0, 1]], [1, 1], [1, 1, 1], "shape"),
    ],
)
def test_steiner_tree_refuses_bad_arrays(edges, prizes, costs, cause):
    with pytest.raises(InputError, match=cause):
        pieces.steiner_tree(edges, prizes, costs)


def test_module_scores_recover_a_known_mixture():
    quantiles = (np.arange(1000) + 0.5) / 1000
    scores = pieces.module_scores(dict(enumerate([*quantiles, *quantiles**4, None])), fdr=0.05)
    assert (scores.noise, scores.shape) == pytest.approx((0.5, 0.25), abs=0.005)
    noise_below = (scores.noise + (1 - scores.noise) * scores.shape) * scores.threshold
    all_below = scores.noise * scores.threshold + (1 - scores.noise) * scores.threshold**scores.shape
    assert noise_below / all_below == pytest.approx(0.05)
    assert scores[2000] == scores.least < 0 < scores[1000]
    with pytest.warns(Notice):
        assert pieces.best([(1000, "x"), ("x", 1001), (1001, 999)], None, scores).vertices == (
            1000,
            "x",
            1001,
        )
    with pytest.raises(InputError, match="'a' is 2"):
        pieces.module_scores({"a": 2}, fdr=0.05)


def test_a_piece_of_any_graph_has_a_picture():
    graph = [("<a>", "b", 1), ("b", "c", 1)]
    found = pieces.best(graph, None, {"<a>": 3, "b": -0.5, "c": 3}, edge_costs="weight")
    places = {"<a>": (0, 0), "b": (1, 0), "c": (1, 1)}
    for svg in found._repr_svg_(), pieces.draw(graph, [found.vertices], coordinates=places).svg:
        assert {"<a>", "-0.5", "weight 3.5"} <= set(ElementTree.fromstring(svg).itertext())
