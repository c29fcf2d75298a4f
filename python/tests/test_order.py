"""What goes by position follows the vertices' numbers, or is refused."""

import pickle
import shutil

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutwork import InputError, Notice, partitions, pieces

BACKWARDS = [(2, 1), (1, 0)]
BY_POSITION = {
    "weights": lambda graph: pieces.best(graph, 1, [10, 1, -5]),
    "costs": lambda graph: pieces.count(graph, 1, costs=np.array([10, 1, 5]), budget=(0, 5)),
    "populations": lambda graph: partitions.count(graph, 2, weights=[2, 1, 1], tolerance=0),
    "orbits": lambda graph: pieces.orbits(graph, 4),
    "edge orbits": lambda graph: pieces.orbits(graph, 4, edges=True),
    "blocks": lambda graph: list(pieces.iterate_blocks(graph, 2, positions=True)),
    "plans": lambda graph: np.asarray(partitions.sample(graph, 2)),
}


@pytest.mark.parametrize(
    ("edges", "heaviest"),
    [
        (BACKWARDS, 0),
        ([(3, 2), (2, 1)], 1),
        ([("2", "1"), ("1", "0")], "0"),
        (np.array(BACKWARDS, float), 0),
        ({0: [2, 1]}, 0),
        ([("c", "b"), ("b", "a")], "c"),
    ],
)
def test_an_array_follows_the_vertices_numbers(edges, heaviest):
    assert pieces.best(edges, 1, [10, 1, -5]) == (10, (heaviest,))


def test_a_file_of_edges_is_ordered_as_its_edges_are(tmp_path):
    (tmp_path / "edges").write_text("2 1\n1 0\n1 3\n3 2\n")
    assert pieces.orbits(tmp_path / "edges", 4)[:, 0].tolist() == [1, 3, 2, 2]
    assert pieces.Graph(tmp_path / "edges", vertices=5).vertices == (0, 1, 2, 3, 4)


@pytest.mark.parametrize("call", BY_POSITION)
@pytest.mark.parametrize("graph", [[(0, 1), (1, 5)], np.array([(0, 1), (1, 5)]), nx.Graph(BACKWARDS)])
def test_a_doubtful_order_is_refused_unless_the_caller_made_the_graph(call, graph):
    with pytest.raises(InputError, match="vertices=n"):
        BY_POSITION[call](graph)
    BY_POSITION[call](pieces.Graph(graph))
    assert pieces.count(graph, 2) == 2


def test_rows_are_refused_where_a_lone_first_vertex_may_be_lost():
    with pytest.raises(InputError, match="vertices=n"):
        pieces.orbits([(1, 2), (2, 3)], 4)
    assert pieces.orbits(nx.path_graph([1, 2, 3]), 4)[:, 0].tolist() == [1, 2, 1]


@given(st.lists(st.permutations(range(6)).map(lambda row: tuple(row[:2])), unique_by=frozenset), st.randoms())
def test_every_result_follows_the_given_vertices(edges, random):
    order = random.sample(range(7), 7)
    twin = nx.empty_graph(order)
    twin.add_edges_from(edges)
    twin, graph = pieces.Graph(twin), pickle.loads(pickle.dumps(pieces.Graph(edges, vertices=order)))
    assert (graph.vertices, graph.edges) == (tuple(order), twin.edges)
    for question in (
        lambda sheet: pieces.orbits(sheet, 4).tolist(),
        lambda sheet: pieces.orbits(sheet, 4, edges=True).tolist(),
        lambda sheet: list(pieces.count_by_vertex(sheet, 2).items()),
        lambda sheet: set(pieces.best(sheet, None, [1, -2, 4, -8, 16, 32, -64]).vertices),
        lambda sheet: {
            frozenset(row) for block in pieces.iterate_blocks(sheet, 2, positions=True) for row in block
        },
        lambda sheet: sorted(np.asarray(partitions.all_best(sheet, weights=range(7))).tolist()),
        lambda sheet: {(*plan.items(), plan.weights) for plan in partitions.iterate(sheet, weights=range(7))},
    ):
        assert question(graph) == question(twin)


@pytest.mark.parametrize(
    ("vertices", "cause"), [(2, "also has"), ([0, 1, 1, 2], "twice"), ({0, 1, 2}, "set")]
)
def test_the_given_vertices_must_be_all_of_them_in_an_order(vertices, cause):
    with pytest.raises(InputError, match=cause):
        pieces.Graph(BACKWARDS, vertices=vertices)


# The first release wrote the fixtures. It numbered these vertices as the edges first name them.
SHUFFLED = [
    ((7 * cell + 3) % 20, (7 * other + 3) % 20)
    for cell in range(20)
    for other in (cell + 1, cell + 5)
    if other < 20 and (other % 5 or other == cell + 5)
]


@pytest.mark.parametrize("make", [list, pieces.Graph, lambda edges: pieces.Graph(edges, vertices=20)])
def test_what_the_first_release_stored_for_a_list_of_edges_resumes(make, checkout, tmp_path):
    stored = shutil.copytree(checkout / "python/tests/stored", tmp_path / "stored")
    with pytest.warns(Notice, match="resuming"):
        pieces.count_shard(
            make(SHUFFLED),
            9,
            include=[3],
            shard=(1, 2),
            output=stored / "1.shard",
            checkpoint=stored / "1.checkpoint",
        )
    expected = pieces.count(pieces.grid(4, 5), 9, include=[(0, 0)])
    assert pieces.merge([stored / "1.shard", stored / "2.shard"]) == expected
    with pytest.warns(Notice, match="resuming"):
        plans = partitions.count(make(SHUFFLED), 4, tolerance=0, checkpoint=stored / "plans.checkpoint")
    assert plans == 501
