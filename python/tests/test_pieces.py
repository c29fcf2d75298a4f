import math
import pickle
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import islice
from xml.etree import ElementTree

import igraph
import networkx as nx
import numpy as np
import pytest

from cutwork import InputError, pieces
from twin import as_sets, connected_sets

STAMPS = pieces.grid(3, 4)
PATH = nx.path_graph("abcd")


@pytest.mark.parametrize("method", ["auto", "search", "sweep"])
def test_one_size_gives_an_int_and_any_range_a_dict(method):
    by_size = {size: len(connected_sets(nx.grid_2d_graph(3, 4), size)) for size in range(1, 13)}
    assert pieces.count(STAMPS, np.int8(5), method=method) == 116
    assert pieces.count(STAMPS, method=method) == by_size
    assert pieces.count(STAMPS, range(5, 6), method=method) == {5: 116}
    assert pieces.count(STAMPS, range(12, 15), method=method) == {12: 1, 13: 0, 14: 0}
    assert (
        pieces.count(STAMPS, range(3, 10**12), total=True, method=method) == sum(by_size.values()) - 12 - 17
    )
    assert pieces.count(STAMPS, 5, modulus=100, method=method) == 16


def test_counts_and_moduli_may_pass_pythons_limit_on_digits():
    leaves = 15_000
    star, expected = nx.star_graph(leaves), 2**leaves + leaves
    assert expected > 10**4300
    assert pieces.count(star, total=True) == expected
    assert pieces.count(star, total=True, modulus=3**9100) == expected % 3**9100
    assert pieces.count(nx.star_graph(1000), 11) == math.comb(1000, 10)


def test_unbounded_lattices_are_counted_and_nothing_else():
    assert pieces.count(pieces.Lattice("square"), range(1, 6)) == {1: 1, 2: 2, 3: 6, 4: 19, 5: 63}
    with pytest.raises(InputError, match="unbounded"):
        pieces.count(pieces.Lattice("cube"), 3, include=[(0, 0, 0)])
    with pytest.raises(InputError, match="can only be counted"):
        pieces.iterate(pieces.Lattice("cube"), 3)


def test_include_and_exclude_take_the_callers_vertices():
    forced = {"include": [(0, 1)], "exclude": np.array([(1, 1), (2, 3)])}
    every = connected_sets(nx.grid_2d_graph(3, 4), 5)
    expected = {piece for piece in every if (0, 1) in piece and not piece & {(1, 1), (2, 3)}}
    assert as_sets(pieces.iterate(STAMPS, 5, **forced)) == expected
    assert pieces.count(STAMPS, 5, **forced) == len(expected)
    assert set(map(frozenset, pieces.sample(STAMPS, 5, n=500, seed=1, **forced))) == expected
    with pytest.raises(InputError, match="vertex 'b' is forced both in and out"):
        pieces.count(PATH, 2, include=["b"], exclude=["b"])
    with pytest.raises(InputError, match=r"collection of vertices, such as \['ab'\]"):
        pieces.count(PATH, 2, include="ab")


def test_a_mask_is_not_taken_for_the_vertices_0_and_1():
    with pytest.raises(InputError, match=r"False_? is not a vertex"):
        pieces.count(nx.path_graph(5), 2, exclude=np.arange(5) > 3)
    with pytest.raises(InputError, match="is not a vertex"):
        pieces.count(pieces.grid(3, 2), 2, exclude=np.eye(3, 2, dtype=bool))
    assert pieces.count([("a", True), (True, False)], 2, include=[False]) == 1


def test_explain_tells_a_function_or_standard_error(capsys):
    lines = []
    pieces.count(STAMPS, 5, method="sweep", explain=lines.append)
    assert "sweep" in "".join(lines)
    pieces.count(STAMPS, 5, method="search", explain=True)
    assert "search" in capsys.readouterr().err


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="'includes'"):
        pieces.count(STAMPS, 5, includes=[(0, 0)])
    with pytest.raises(TypeError, match=r"'k'.* sizes"):
        pieces.count(STAMPS, k=5)


def test_iteration_is_lazy_but_checks_its_arguments_at_once():
    assert len(as_sets(islice(pieces.iterate(pieces.grid(30, 30), 200), 3))) == 3
    assert next(pieces.iterate_blocks(pieces.grid(30, 30), 200, rows=5)).shape == (5, 200, 2)
    with pytest.raises(InputError, match="0 is not a size"):
        pieces.iterate(STAMPS, 0)


@pytest.mark.parametrize("method", ["search", "sweep"])
def test_a_long_listing_loses_nothing_between_batches(method):
    karate = nx.karate_club_graph()
    assert len(as_sets(pieces.iterate(karate, range(4, 6), method=method))) == 2363 + 11740


@pytest.mark.parametrize("rows", [None, 1, 29, 50, 116])
def test_blocks_hold_each_piece_once(rows):
    blocks = list(pieces.iterate_blocks(STAMPS, 5, rows=rows))
    assert all(len(block) == rows for block in blocks[:-1])
    assert len(blocks[-1]) > 0
    cells = np.concatenate(blocks)
    assert [tuple(map(tuple, piece)) for piece in cells.tolist()] == list(pieces.iterate(STAMPS, 5))
    positions = np.concatenate(list(pieces.iterate_blocks(STAMPS, 5, rows=rows, positions=True)))
    assert np.array_equal(positions, cells @ [4, 1])


def test_samples_are_even_and_repeat_with_their_seed():
    drawn = pieces.sample(PATH, range(1, 3), n=7000, seed=2**64 - 1)
    assert drawn == pieces.sample(PATH, range(1, 3), n=7000, seed=2**64 - 1, threads=1)
    assert drawn != pieces.sample(PATH, range(1, 3), n=7000)
    assert sorted(round(times / 1000) for times in Counter(drawn).values()) == [1] * 7
    assert pieces.sample(PATH, 5) == pieces.sample(PATH, 2, n=0) == []


def test_weights_come_as_a_mapping_an_array_an_attribute_or_from_a_file(tmp_path):
    weights = {"d": 4, "c": -1, "b": 5, "a": -7}
    graph = PATH.copy()
    nx.set_node_attributes(graph, weights, "w")
    (tmp_path / "w.csv").write_text("name;w\na;-7\nb;5,0\nc;-1\nd;4\n")
    listed = [-7, 5, -1, 4]
    for form in (
        weights,
        "w",
        listed,
        np.array(listed, ">i2"),
        pieces.read_weights(tmp_path / "w.csv", graph),
    ):
        assert pieces.best(graph, weights=form) == (8, ("b", "c", "d"))
        assert pieces.best(graph, 2, form, minimize=True) == (-2, ("a", "b"))
    assert pieces.best(igraph.Graph.from_networkx(graph), weights="w") == (8, (1, 2, 3))
    assert pieces.best(graph, 5, weights) is None


def test_a_mapping_with_a_default_need_not_list_every_vertex():
    weights = defaultdict(lambda: -1, a=3, d=4)
    assert pieces.best(PATH, weights=weights).weight == 5
    assert list(weights) == ["a", "d"]
    assert pieces.best(PATH, weights=Counter("aadd")).weight == 4
    assert pieces.best(pieces.grid(1, 3), 3, defaultdict(float, {(0, 1): 2})).weight == 2
    with pytest.raises(InputError, match="has no weight"):
        pieces.best(PATH, weights=defaultdict(None, a=1))


def test_networkxs_views_of_values_are_weights():
    graph = PATH.copy()
    graph.nodes["d"]["w"] = 5
    assert pieces.best(graph, 2, graph.degree) == (4, ("b", "c"))
    assert pieces.best(graph, 2, graph.nodes(data="w", default=0)) == (5, ("c", "d"))


def test_a_misspelt_attribute_is_named():
    with pytest.raises(InputError, match="no vertex has the attribute 'sise'"):
        pieces.best(PATH, 2, "sise")


def test_a_board_takes_weights_in_its_own_shape_whatever_is_in_the_holes(tmp_path):
    weights = np.array([[1, np.nan], [2, 3]])
    assert pieces.best(~np.isnan(weights), 2, weights) == (5, ((1, 0), (1, 1)))
    (tmp_path / "w").write_text("1 1\n3 2\n4 3\n")
    assert pieces.read_weights(tmp_path / "w", ~np.isnan(weights)) == {(0, 0): 1, (1, 0): 2, (1, 1): 3}


def test_what_a_masked_array_hides_is_no_cell_and_no_weight():
    raster = np.ma.masked_equal([[1, 9999], [2, 3]], 9999)
    for sheet in (raster > 0, pieces.board(raster > 0)):
        assert pieces.best(sheet, 2, raster) == (5, ((1, 0), (1, 1)))
    with pytest.raises(InputError, match=r"vertex \(0, 1\) has no weight"):
        pieces.best(pieces.grid(2, 2), 2, raster)


@pytest.mark.parametrize(
    ("weights", "total"),
    [
        ([0.1, 0.2, 0, 0], 0.3),
        (np.array([0.1, 0.2, 0, 0], np.float32), 0.3),
        ([Decimal("0.1"), Decimal("2e-1"), 0, 0], Decimal("0.3")),
        ([2**70, 1, True, np.uint64(2**63)], 2**70 + 2 + 2**63),
    ],
)
def test_weights_add_exactly_and_keep_their_type(weights, total):
    weight = pieces.best(PATH, 4, weights).weight
    assert (weight, type(weight)) == (total, type(total))


@pytest.mark.parametrize(
    "weight", [math.nan, -math.inf, Decimal("NaN"), None, "3,5", 1j, [1], pytest.param(7**6000, id="huge")]
)
def test_a_bad_weight_names_its_vertex(weight):
    with pytest.raises(InputError, match="vertex 'c'"):
        pieces.best(PATH, 2, {"a": 1, "b": 1, "c": weight, "d": 1})


def test_weights_too_far_apart_to_add_exactly_name_the_callers_vertex():
    with pytest.raises(InputError, match=r"vertex \(1, 0\) takes sums past"):
        pieces.best(pieces.grid(2, 2), 2, [1e-30, 1, 1e30, 1])


def test_a_missing_or_stray_weight_names_its_vertex():
    with pytest.raises(InputError, match="vertex 'd' has no weight"):
        pieces.best(PATH, 2, dict.fromkeys("abc", 1))
    with pytest.raises(InputError, match="'e' is not a vertex"):
        pieces.best(PATH, 2, dict.fromkeys("abcde", 1))


def test_pictures_are_the_commands(command, tmp_path):
    command("pieces", "list", "--grid", "3x4", "-k", "11", "--svg", tmp_path / "all.svg")
    assert pieces.draw(STAMPS, pieces.iterate(STAMPS, 11)).svg == (tmp_path / "all.svg").read_text()
    assert ">a</text>" in pieces.draw(PATH, [["a"]]).svg


def test_jupyter_is_offered_pictures_of_a_grids_results():
    drawn = pieces.sample(STAMPS, 5, n=3)
    best = pieces.best(STAMPS, 2, range(12))
    for shown, held in [(drawn, drawn), (drawn[0], drawn[:1]), (best, [best.vertices]), (STAMPS, [])]:
        assert shown._repr_svg_() == pieces.draw(STAMPS, held).svg
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
    assert pickle.loads(pickle.dumps(drawn)) == drawn
    assert pieces.Graph(PATH)._repr_svg_() is None


@pytest.mark.parametrize(("last", "dtype"), [(2, np.int32), (-7, np.int32), (2**40, np.int64)])
def test_blocks_of_integers_are_wide_only_if_they_must_be(last, dtype):
    (block,) = pieces.iterate_blocks([(0, 1), (1, last)], 3)
    assert (block.tolist(), block.dtype) == ([[0, 1, last]], dtype)


def test_a_picture_pickles():
    picture = pieces.draw(pieces.grid(2, 2), [[(0, 0), (0, 1)]])
    assert str(pickle.loads(pickle.dumps(picture))) == "# #\n. ."
