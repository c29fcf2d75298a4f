import pickle
import warnings
from math import comb
from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pytest
import rustworkx

import cutwork
from cutwork import pieces

pytestmark = pytest.mark.filterwarnings("error::cutwork.Notice")

ARCS = nx.gnp_random_graph(14, 0.25, seed=1, directed=True)


def by_name(census):
    return {row.name: row.pieces for row in census.shapes}


def test_a_census_is_igraphs_and_its_keys_are_graph6():
    karate = igraph.Graph.Famous("Zachary")
    for size in (3, 4, 5, 6):
        census = pieces.census(karate, size)
        shapes = {shape: igraph.Graph.from_networkx(nx.from_graph6_bytes(shape.encode())) for shape in census}
        theirs = {number: count for number, count in enumerate(karate.motifs_randesu(size)) if count > 0}
        assert {shapes[shape].isoclass(): count for shape, count in census.items()} == theirs
        assert sum(census.values()) == pieces.count(karate, size)


@pytest.mark.parametrize(
    "convert",
    [
        lambda graph: graph,
        lambda graph: list(graph.edges),
        lambda graph: np.array(graph.edges),
        nx.to_dict_of_lists,
        nx.to_scipy_sparse_array,
        igraph.Graph.from_networkx,
        rustworkx.networkx_converter,
        lambda graph: pickle.loads(pickle.dumps(pieces.Graph(graph, directed=True))),
    ],
)
def test_every_form_of_graph_keeps_its_direction_when_asked(convert):
    expected = {code: n for code, n in nx.triadic_census(ARCS).items() if code not in ("003", "012", "102")}
    assert by_name(pieces.census(convert(ARCS), 3, directed=True)) == {k: n for k, n in expected.items() if n}


def test_a_file_keeps_its_direction_when_asked(tmp_path):
    (path := tmp_path / "arcs.txt").write_text("a b\nb a\nb c\n")
    for graph in (path, pieces.read(path, directed=True)):
        assert by_name(pieces.census(graph, 3, directed=True)) == {"111U": 1}


def test_an_undirected_edge_is_an_arc_each_way():
    assert by_name(pieces.census(nx.path_graph(3), 3, directed=True)) == {"201": 1}


def test_repeated_arcs_are_dropped_with_a_notice():
    with pytest.warns(cutwork.Notice, match="dropped 1 loop and 1 repeated"):
        assert pieces.census([(0, 1), (1, 0), (0, 1), (1, 1)], 2, directed=True) == {"&AW": 1}


@pytest.mark.parametrize("graph", [pieces.Graph([(0, 1)]), pieces.grid(2, 2), [[True, True]], [{0, 1}]])
def test_a_direction_that_is_not_known_is_not_guessed(graph):
    with pytest.raises(cutwork.InputError, match="direction"):
        pieces.census(graph, 2, directed=True)


def test_scores_and_estimates_repeat_with_a_seed():
    karate = nx.karate_club_graph()
    scored = pieces.census(karate, 3, null=50, seed=1)
    assert scored.shapes == pieces.census(karate, 3, null=50, seed=1, threads=1).shapes
    paths, triangles = scored.shapes
    assert triangles.z == pytest.approx((45 - triangles.mean) / triangles.deviation) == -paths.z

    estimated = pieces.census(karate, 3, samples=2000, seed=1)
    low, high = estimated.shapes[1].interval
    assert not estimated.exact
    assert "exact=False" in repr(estimated)
    assert low <= 45 <= high


def test_jupyter_draws_each_shape_with_its_count():
    census = pickle.loads(pickle.dumps(pieces.census(ARCS, 3, directed=True)))
    cards = ElementTree.fromstring(census._repr_svg_()).findall("{*}g")
    assert {card.findtext("{*}title"): int(card.findtext("{*}text")) for card in cards} == census


def test_orbits_follow_the_graphs_vertices_and_edges():
    graph = nx.les_miserables_graph()
    table = pieces.orbits(graph)
    assert table.shape == (77, 73)
    assert table.dtype == np.uint64
    assert table[:, [0, 3]].tolist() == [[graph.degree[v], nx.triangles(graph, v)] for v in graph]
    shared = [len(set(graph[u]) & set(graph[v])) for u, v in pieces.Graph(graph).edges]
    assert pieces.orbits(graph, 4, edges=True)[:, 1].tolist() == shared
    assert pieces.orbits(nx.Graph(), edges=True).shape == (0, 68)


@pytest.mark.slow
def test_orbits_past_64_bits_are_exact():
    leaves = np.arange(1, 150_001)
    assert pieces.orbits(np.column_stack([0 * leaves, leaves]))[0, 23] == comb(150_000, 4) > 2**64


@pytest.mark.parametrize("size", [None, 9, range(3, 10), "4"])
def test_a_bad_size_is_refused(size):
    for ask in (pieces.census, pieces.orbits):
        with pytest.raises(cutwork.InputError, match="size"):
            ask(nx.path_graph(3), size)


def test_polyominoes_are_counted_listed_and_found_on_a_sheet():
    square = pieces.Lattice("square")
    assert [pieces.count(square, 5, symmetry=kind) for kind in ("fixed", "one-sided", "free")] == [63, 18, 12]
    pentominoes = set(pieces.polyforms(square, 5, symmetry="free"))
    stamps = pieces.census(pieces.grid(3, 4), 5, symmetry="free")
    assert sum(stamps.values()) == 116
    assert pentominoes - set(stamps) == {"#####"}
    picture = ElementTree.fromstring(pickle.loads(pickle.dumps(stamps)).svg)
    assert {title.text for title in picture.findall(".//{*}title")} == set(stamps)
    with pytest.raises(cutwork.InputError, match="one-sided"):
        pieces.count(square, 5, symmetry="mirror")


def test_a_batch_has_a_row_for_each_graph_in_any_form():
    parts = [nx.gnp_random_graph(size, 0.3, seed=size, directed=True) for size in (7, 0, 9, 1, 12, 2)]
    whole, offsets = nx.disjoint_union_all(parts), np.cumsum([0, *map(len, parts)])
    arcs = np.array(whole.edges)[::-1]
    for directed in (False, True):
        expected = [
            dict(pieces.census(pieces.Graph(part, directed=True), range(1, 5), directed=directed))
            for part in parts
        ]
        made = pieces.Graph(arcs.tolist(), vertices=len(whole), directed=True)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", cutwork.Notice)
            for graph in (whole, arcs, arcs.tolist(), made):
                batch = pieces.census_batch(graph, range(1, 5), offsets=offsets, directed=directed)
                rows = [
                    {s: n for s, n in zip(batch.shapes, row, strict=True) if n}
                    for row in batch.counts.tolist()
                ]
                assert rows == expected
    assert pieces.census_batch([], 3, offsets=[0]).counts.shape == (0, 0)
    star = np.column_stack([np.zeros(30_000, int), np.arange(1, 30_001)])
    assert pieces.census_batch(star, 7, offsets=[0, 30_001]).counts.tolist() == [[comb(30_000, 6)]]


@pytest.mark.parametrize(
    "offsets", [[], [0.0, 3.0], [[0, 3]], [0, -1], [1, 3], [0, 2, 3], [0, 3, 0], "03", [0, 2**40]]
)
def test_offsets_that_do_not_part_the_graph_are_refused(offsets):
    with pytest.raises(cutwork.InputError):
        pieces.census_batch([(0, 1), (1, 2)], 3, offsets=offsets)


def test_the_pieces_of_one_shape_are_listed_and_sampled():
    arcs = [("a", "b"), ("b", "c"), ("a", "c"), ("c", "d"), ("d", "a")]
    assert list(pieces.iterate(arcs, shape="feed-forward", directed=True)) == [("a", "b", "c")]
    assert pieces.sample(arcs, 3, n=2, shape="feedback", directed=True) == [("a", "c", "d")] * 2
    assert sorted(pieces.iterate(arcs, shape="triangle")) == [("a", "b", "c"), ("a", "c", "d")]
    assert next(pieces.iterate_blocks(arcs, 4, shape="G7")).tolist() == [["a", "b", "c", "d"]]
    assert pieces.sample(arcs, 4, shape="cycle") == []
    with pytest.raises(cutwork.InputError, match="directed needs a shape"):
        pieces.iterate(arcs, 3, directed=True)
