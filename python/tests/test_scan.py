import json
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from libpysal import graph, weights

from cutwork import InputError, pieces

BORDERS = {"a": ["b"], "b": ["a", "c"], "c": ["b"], "isle": []}
TABLE = pd.DataFrame(
    {"cases": [0, 0, 8, 8], "people": [100, 100, 100, 100], "x": [90, 6, 5, 0], "y": [0.0, 0, 0, 0]},
    index=["isle", "c", "b", "a"],
)
FIRST = pieces.Cluster(pytest.approx(16 * math.log(2)), None, 16, 8, ("a", "b"))


def scan(sheet=BORDERS, sizes=None, **options):
    return pieces.scan(
        sheet, sizes, **{"cases": TABLE.cases, "population": TABLE.people, "replicates": 0, **options}
    )


def test_a_map_may_be_libpysals_weights_and_its_counts_any_column():
    spatial = weights.W(BORDERS, silence_warnings=True)
    assert scan() == scan(spatial) == scan(graph.Graph.from_W(spatial)) == [FIRST]
    assert scan(population=None, expected=TABLE.people / 3, cases=TABLE.cases.astype(float)) == [FIRST]
    network = nx.Graph(BORDERS)
    nx.set_node_attributes(network, TABLE.to_dict("index"))
    assert scan(network, cases="cases", population="people", window=2, coordinates=("x", "y")) == [FIRST]
    assert scan([("a", "b"), ("b", "c")], add_unknown=True) == [FIRST]


def test_coordinates_may_be_columns_a_frame_an_array_or_pairs():
    in_order = TABLE.loc[list(pieces.Graph(BORDERS).vertices), ["x", "y"]]
    pairs = dict(zip(in_order.index, map(tuple, in_order.to_numpy()), strict=True))
    for places in (TABLE.x, TABLE.y), TABLE[["x", "y"]], in_order.to_numpy(), pairs:
        assert scan(pieces.Graph(BORDERS), window=2, coordinates=places) == [FIRST]
    apart = {"a": (-179, 0), "b": (170, 0), "c": (171, 0), "isle": (179, 0)}
    assert scan(window=3, lonlat=apart, top=1)[0].vertices != ("a", "b")
    assert scan(window=3, lonlat={**apart, "c": (0, 0)}) == [FIRST]


def test_clusters_are_drawn_at_the_coordinates_that_the_scan_took():
    picture = pieces.draw(BORDERS, [cluster.vertices for cluster in scan()], coordinates=TABLE[["x", "y"]])
    assert ">a</text>" in picture.svg
    assert ">c</text>" not in picture.svg
    assert "<title>isle</title>" in picture.svg


def test_each_limit_holds():
    assert scan(sizes=range(1, 3)) == scan(most_share=0.5) == [FIRST]
    assert sorted(cluster.vertices for cluster in scan(most_share=0.49)) == [("a",), ("b",)]
    assert scan(sizes=4) == []


def test_p_values_are_the_commands(command, tmp_path):
    cases, people = np.array([5, 1, 0, 4, 2, 1]), np.array([10, 20, 10, 15, 30, 20])
    table = pd.DataFrame({"cell": range(1, 7), "cases": cases, "people": people})
    table.to_csv(tmp_path / "table.csv", index=False)
    options = "--grid 2x3 --cases cases --population people -k 1 --seed 3 --format json --table"
    rows = map(
        json.loads, command("pieces", "scan", *options.split(), tmp_path / "table.csv").stdout.splitlines()
    )
    seen = []
    found = pieces.scan(pieces.grid(2, 3), 1, cases=cases, population=people, seed=3, progress=seen.append)
    assert [(row["llr"], row["p"]) for row in rows] == [cluster[:2] for cluster in found] != []
    assert seen[-1].fraction == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cases": TABLE.cases.replace(8, -8)}, "vertex 'a' has -8 cases"),
        ({"cases": TABLE.cases.drop("c")}, "vertex 'c' has no case count; give each vertex one"),
        ({"cases": TABLE.cases.where(TABLE.index != "b")}, "vertex 'b' has no case count"),
        ({"cases": {**TABLE.cases, "z": 1}}, "'z' is not a vertex"),
        ({"population": {**TABLE.people, "b": 0}}, "vertex 'b' has cases where nobody lives"),
        ({"expected": TABLE.people}, "either population= or expected="),
        ({"window": 2}, "window needs coordinates"),
        ({"window": 2, "coordinates": TABLE}, "coordinates are two columns"),
        ({"window": 2, "coordinates": "x,y"}, "coordinates are two columns"),
        ({"window": 2, "lonlat": (TABLE.x, TABLE.people)}, "with the longitude first"),
        ({"most_share": 10}, "a tenth is most_share=0.1"),
        ({"most_share": "10%"}, "such as 0.1 for 10%"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        scan(**options)
