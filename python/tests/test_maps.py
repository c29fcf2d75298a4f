"""Maps of polygons, the lengths of boundaries, and pictures of plans."""

import pickle
from decimal import Decimal
from xml.etree import ElementTree

import networkx as nx
import pytest

from cutwork import InputError, Notice, TimeLimitError, partitions, pieces

geopandas = pytest.importorskip("geopandas")
pytest.importorskip("libpysal")
shapely = pytest.importorskip("shapely")


def frame_of(boxes, crs=None):
    polygons = [shapely.box(*corners) for corners in boxes.values()]
    return geopandas.GeoDataFrame({"pop": [10] * len(boxes)}, geometry=polygons, index=list(boxes), crs=crs)


FIELDS = {"sw": (0, 0, 5, 1), "se": (5, 0, 10, 1), "nw": (0, 1, 5, 2), "ne": (5, 1, 10, 2)}
EQUAL = {"weights": "pop", "tolerance": 0}


def test_polygons_are_neighbours_along_a_side_even_with_no_corner_in_common():
    sheet = pieces.Graph(frame_of(FIELDS | {"top": (2, 2, 7, 3), "isle": (20, 0, 21, 1)}))
    assert sheet.vertices == ("sw", "se", "nw", "ne", "top", "isle")
    assert sheet.edges == [
        ("sw", "se"),
        ("sw", "nw"),
        ("se", "ne"),
        ("nw", "ne"),
        ("nw", "top"),
        ("ne", "top"),
    ]
    assert partitions.count(pickle.loads(pickle.dumps(sheet)), weights="pop", bounds=(10, 10)) == 1


def test_the_shortest_boundary_is_measured_on_the_polygons():
    frame = frame_of(FIELDS)
    plans = partitions.iterate(frame, 2, edge_lengths="shared_perim", **EQUAL)
    assert sorted(plan.length for plan in plans) == [2.0, 10.0]
    assert len(partitions.all_best(frame, 2, **EQUAL)) == 2
    (plan,) = partitions.all_best(frame, 2, edge_lengths="shared_perim", **EQUAL)
    assert (plan, plan.bound, plan.optimal) == ({"sw": 1, "se": 2, "nw": 1, "ne": 2}, 2.0, True)


def test_an_island_is_named_and_joins_at_no_length():
    frame = frame_of(FIELDS | {"isle": (20, 0, 21, 1), "cape": (-1, 0, 0, 1)})
    with pytest.warns(Notice) as notices:
        assert partitions.best(frame, 2, **EQUAL) is None
    assert "'isle' is cut off" in str(notices[-1].message)
    assert "join=" in str(notices[-1].message)
    plan = partitions.best(frame, 2, edge_lengths="shared_perim", join=[("isle", "se")], **EQUAL)
    assert (plan.length, plan["isle"]) == (2.0, plan["ne"])


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (frame_of(FIELDS).rename(index={"se": "sw"}), "several rows have the index 'sw'"),
        (frame_of(FIELDS).assign(geometry=lambda frame: frame.centroid), "'sw' has no polygon"),
        (frame_of({"a": (0, 0, 2, 2), "b": (1, 1, 3, 3)}), "'a' and 'b' overlap"),
        (frame_of(FIELDS, crs=4326), "degrees"),
    ],
)
def test_a_map_that_could_be_misread_is_refused(frame, cause):
    with pytest.raises(InputError, match=cause):
        partitions.best(frame, 2, edge_lengths="shared_perim")


def test_lengths_are_exact_and_each_edge_needs_one():
    path = [("a", "b"), ("b", "c")]
    plan = partitions.best(path, 2, edge_lengths=["0.30000000000000000001", Decimal("0.3")])
    assert (plan, plan.length) == ({"a": 1, "b": 1, "c": 2}, Decimal("0.3"))
    with pytest.raises(InputError, match="between 'b' and 'c' has no length"):
        partitions.best(path, 2, edge_lengths={("a", "b"): 1})
    with pytest.raises(InputError, match="between 'b' and 'c' has the length -1"):
        partitions.best(path, 2, edge_lengths=[1, -1])


def test_a_stopped_search_gives_its_length_and_bound():
    graph = nx.grid_2d_graph(30, 30)
    nx.set_edge_attributes(graph, 1.5, "miles")
    limit, plan = 0.01, None
    while plan is None:
        with pytest.raises(TimeLimitError) as stop:
            partitions.best(
                graph, 2, tolerance=0.1, edge_lengths="miles", time_limit=limit, memory_limit=2**30
            )
        limit, plan = 2 * limit, stop.value.best
    assert (plan.length, plan.optimal) == (1.5 * plan.cuts, False)
    assert plan.bound <= 45 <= plan.length


def test_a_plan_is_drawn_at_its_coordinates():
    frame = frame_of(FIELDS)
    plan = partitions.best(frame, 2, edge_lengths="shared_perim", **EQUAL)
    with pytest.raises(InputError, match="needs coordinates"):
        plan.to_svg()
    picture = ElementTree.fromstring(plan.to_svg((frame.centroid.x, frame.centroid.y)))
    dots = {dot[0].text: (dot.get("cx"), dot.get("fill")) for dot in picture.findall(".//{*}circle")}
    assert dots["sw"] == dots["nw"]
    assert all(west != east for west, east in zip(dots["sw"], dots["se"], strict=True))
