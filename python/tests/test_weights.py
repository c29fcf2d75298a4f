"""Weights as tables give them, and the graphs of maps."""

import json
import random
import sys
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from cutwork import InputError, Notice, partitions, pieces

SHORE = [("a", "b"), ("b", "c")]
PEOPLE = {"a": 40, "b": 25, "c": 20, "isle": 5}
needs_python_3_11 = pytest.mark.skipif(sys.version_info < (3, 11), reason="GerryChain and libpysal need it")


def test_a_number_may_be_text():
    assert pieces.best(SHORE, 2, np.array(["1", " 0.10 ", "2e1"])) == (Decimal("20.1"), ("b", "c"))
    for doubtful in ("1,234", "1_000", "inf", "many"):
        with pytest.raises(InputError, match="give a finite number"):
            pieces.best(SHORE, 2, [1, 2, doubtful])


@pytest.mark.parametrize("weights", [{"a": 1}, [1, None, ""], [1, np.nan, np.nan], "w"])
def test_a_vertex_with_no_value_gets_the_default_or_is_named(weights):
    graph = nx.Graph(SHORE)
    graph.nodes["a"]["w"] = 1
    with pytest.raises(InputError, match=r"'b' has no weight.*default_weight="):
        pieces.best(graph, 3, weights)
    assert pieces.best(graph, 3, weights, default_weight=5).weight == 11
    assert pieces.count(graph, 2, costs=weights, default_cost=5, budget=(7, None)) == 1
    assert partitions.best(graph, 2, weights=weights, default_weight=5, bounds=(2, 6)).weights == (6, 5)


def test_a_files_attribute_takes_the_default_too(tmp_path):
    nodes = [{"id": "a", "w": "7"}, {"id": "b"}, {"id": "c", "w": 0}]
    (tmp_path / "map.json").write_text(json.dumps({"nodes": nodes, "links": []}))
    assert [piece.weight for piece in pieces.top(tmp_path / "map.json", 1, "w", n=3, default_weight=2)] == [
        7,
        2,
        0,
    ]


def test_a_key_that_names_no_vertex_is_added_skipped_or_refused():
    with pytest.raises(InputError, match="add_unknown=True") as refusal:
        partitions.count(SHORE, 2, weights=PEOPLE)
    assert "ignore_unknown" not in str(refusal.value)
    plan = partitions.best(SHORE, 2, weights=PEOPLE, tolerance=0, add_unknown=True, join=[("isle", "a")])
    assert plan == {"a": 1, "b": 2, "c": 2, "isle": 1}
    assert pieces.count_by_vertex(SHORE, 1, costs=PEOPLE, budget=(0, 9), add_unknown=True)["isle"] == 1
    with pytest.warns(Notice, match="skipped.*isle"):
        assert pieces.best(SHORE, 1, PEOPLE, minimize=True, ignore_unknown=True) == (20, ("c",))


def test_an_island_that_a_file_adds_reaches_the_question(tmp_path):
    (tmp_path / "people.csv").write_text("pop,unit\n40,0\n25,1\n20,2\n5,3\n")
    shore = [(2, 1), (1, 0)]
    people = pieces.read_weights(
        tmp_path / "people.csv", shore, column="pop", vertex_column="unit", add_unknown=True
    )
    assert people == {0: 40, 1: 25, 2: 20, 3: 5}
    assert partitions.best(shore, 2, weights=people, tolerance=0, join=[(3, 0)]) == {0: 1, 1: 2, 2: 2, 3: 1}


@pytest.mark.parametrize("option", ["ignore_unknown", "add_unknown"])
@pytest.mark.parametrize("weights", [{1001: 5, "20001": 1}, {"1001": 5, "20001": 1}, {"x": 1}])
def test_no_option_excuses_keys_that_are_written_another_way(option, weights):
    with pytest.raises(InputError, match="is not a vertex"):
        pieces.best([("01001", "20001")], 1, weights, default_weight=0, **{option: True})


def test_every_question_takes_a_join():
    ring = [("c", "a")]
    assert pieces.count(SHORE, 2, join=ring) == len(list(pieces.iterate(SHORE, 2, join=ring))) == 3
    assert pieces.count_by_vertex(SHORE, 2, join=ring) == dict.fromkeys("abc", 2)
    assert pieces.census(SHORE, 3, join=ring) == {"Bw": 1}
    assert pieces.census(SHORE, 3, join=ring, directed=True).shapes[0].name == "120C"
    assert pieces.orbits(SHORE, 4, join=ring)[:, 3].tolist() == [1, 1, 1]
    assert partitions.count(SHORE, 2, join=ring) == pieces.info(SHORE, join=ring).edges == 3
    assert pieces.best(pieces.grid(1, 3), 2, [[5, 0, 4]], join=[((0, 0), (0, 2))]).weight == 9
    for wrong in ([("a", "z")], [("a", "a")], ("a", "c")):
        with pytest.raises(InputError, match="join"):
            pieces.count(SHORE, 2, join=wrong)


@pytest.mark.parametrize("seed", range(5))
def test_prorated_populations_give_the_plans_of_exact_arithmetic(seed):
    draw, grid = random.Random(seed), pieces.grid(3, 3)
    people = {cell: draw.randint(500, 1500) * draw.random() for cell in grid.vertices}
    people[0, 0], people[1, 1] = draw.random() * 1e-25, draw.random() / 7
    share = sum(map(Fraction, people.values())) / 3
    expected = [
        plan
        for plan in partitions.iterate(grid, 3)
        if all(
            abs(sum(Fraction(people[v]) for v in plan if plan[v] == part) - share) <= share / 4
            for part in (1, 2, 3)
        )
    ]
    assert partitions.count(grid, 3, weights=people, tolerance=0.25) == len(expected) > 0
    assert partitions.count(
        grid, 3, weights=people, bounds=(float(share) * 0.75, float(share) * 1.25)
    ) == len(expected)


def test_prorated_shares_add_up_to_their_whole_and_longer_numbers_are_refused():
    path = nx.path_graph(4)
    assert (
        partitions.count(path, 2, weights=[1000 / 3001, 2000 / 3001, 3001 - 3000 / 3001, 3001], tolerance=0)
        == 1
    )
    with pytest.raises(InputError, match="16 digits"):
        partitions.count(path, 2, weights=[1, 1, 1, Decimal("1.00000000000000000001")], tolerance=0)


@needs_python_3_11
@pytest.mark.parametrize("name", [int, str, lambda number: 100 - 2 * number])
def test_gerrychains_graphs_and_files_give_plans_for_its_partition(name, tmp_path):
    import gerrychain

    grid = nx.relabel_nodes(nx.grid_2d_graph(4, 4), lambda cell: name(4 * cell[0] + cell[1]))
    nx.set_node_attributes(grid, "10", "pop")
    graph = gerrychain.Graph.from_networkx(grid)
    graph.to_json(tmp_path / "map.json")
    frozen = gerrychain.Partition(graph, dict.fromkeys(grid, 1)).graph
    read = gerrychain.Graph.from_json(tmp_path / "map.json")
    for ours, theirs in [(graph, graph), (frozen, frozen), (tmp_path / "map.json", read)]:
        assert partitions.count(ours, 4, weights="pop", tolerance=0) == 117
        plan = partitions.best(ours, 4, weights="pop", tolerance=0)
        assert len(gerrychain.Partition(theirs, plan)["cut_edges"]) == plan.cuts == 8
    assert partitions.count(gerrychain.Graph.from_networkx(nx.grid_2d_graph(4, 4)), 4, tolerance=0) == 117
    assert pieces.count(tmp_path / "map.json", 2, include=[str(name(0))]) == 2


@needs_python_3_11
def test_libpysals_own_classes_keep_their_order_and_islands():
    import libpysal

    neighbours = {"37009": ["37005"], "37005": ["37009"], "37001": []}
    weights = libpysal.weights.W(neighbours, id_order=list(neighbours), silence_warnings=True)
    for graph in (weights, libpysal.graph.Graph.from_W(weights)):
        assert pieces.best(graph, None, [1, 2, 9]) == (9, ("37001",))
        assert pieces.count(graph, 2) == 1
