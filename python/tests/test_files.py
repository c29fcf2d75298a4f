"""The options that say how a graph file or a table of weights is to be read."""

from decimal import Decimal

import pytest

from cutwork import InputError, Notice, pieces


def test_a_table_is_read_with_its_separator_and_encoding(tmp_path):
    (tmp_path / "edges").write_bytes("北京:天津\n天津:河北\n".encode("gbk"))
    (tmp_path / "weights").write_bytes("河北:3\n北京:1\n天津:2\n".encode("gbk"))
    graph = pieces.read(tmp_path / "edges", separator=":", encoding="GBK")
    assert list(graph.vertices) == ["北京", "天津", "河北"]
    weights = pieces.read_weights(tmp_path / "weights", graph, separator=":", encoding="GBK")
    assert weights == {"北京": 1, "天津": 2, "河北": 3}


def test_rows_and_vertices_need_not_match_if_the_caller_says_so(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("gene,score\na,2\nz,9\n")
    edges = [("a", "b")]
    with pytest.raises(InputError, match="ignore_unknown=True"):
        pieces.read_weights(path, edges)
    with pytest.warns(Notice) as notices:
        weights = pieces.read_weights(path, edges, default_weight=-0.5, ignore_unknown=True)
    assert weights == {"a": 2, "b": Decimal("-0.5")}
    assert len(notices) == 2


def test_a_grids_weights_may_be_laid_out_as_its_cells(tmp_path):
    (tmp_path / "weights").write_text("5,-1,7\n2,9,-4\n")
    assert list(pieces.read_weights(tmp_path / "weights", pieces.grid(2, 3)).values()) == [5, -1, 7, 2, 9, -4]


def test_a_table_may_add_an_island_and_name_its_column_of_vertices(tmp_path):
    path = tmp_path / "zones.csv"
    path.write_text("row,zone,weight\n1,3,30\n2,1,10\n3,2,20\n4,4,99\n")
    edges = [(1, 2), (2, 3)]
    with pytest.raises(InputError, match="vertex_column="):
        pieces.read_weights(path, edges, add_unknown=True)
    weights = pieces.read_weights(path, edges, vertex_column="zone", add_unknown=True)
    assert weights == {1: 10, 2: 20, 3: 30, 4: 99}


def test_a_file_may_be_given_more_edges(tmp_path):
    (tmp_path / "edges").write_text("1 2\n3 4\n")
    assert pieces.info(pieces.read(tmp_path / "edges", join=[(2, "3")])).components == 1


def test_the_best_piece_holds_the_root_of_its_file(tmp_path):
    graph = "SECTION Graph\nNodes 3\nEdges 2\nE 1 2\nE 2 3\nEND\n"
    (tmp_path / "a.stp").write_text(graph + "SECTION Terminals\nRootP 3\nT 1 5\nT 2 -9\nT 3 1\nEND\n")
    assert pieces.best(pieces.read(tmp_path / "a.stp"), weights="weight").weight == 1
