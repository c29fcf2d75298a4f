import itertools
import math
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from cutwork import InputError, MemoryLimitError, Notice, partitions, pieces

WHEEL = nx.relabel_nodes(nx.wheel_graph(7), dict(enumerate("gfedcba")))
PEOPLE = dict(zip("abcdefg", [3, 1, 2, 0, 7, 1, 4], strict=True))
QUESTION = {"weights": PEOPLE, "bounds": (3, 9)}


def parts_of(plan):
    return frozenset(frozenset(vertex for vertex in plan if plan[vertex] == part) for part in plan.values())


def cuts_of(parts):
    return WHEEL.number_of_edges() - sum(WHEEL.subgraph(part).number_of_edges() for part in parts)


EVERY_CUT = {
    parts_of(dict(zip(WHEEL, labels, strict=True))) for labels in itertools.product(range(3), repeat=7)
}
PLANS = {
    parts
    for parts in EVERY_CUT
    if len(parts) == 3
    and all(nx.is_connected(WHEEL.subgraph(part)) and 3 <= sum(map(PEOPLE.get, part)) <= 9 for part in parts)
}


def test_counts_and_lists_agree_with_trying_every_assignment():
    assert partitions.count(WHEEL, 3, **QUESTION) == len(PLANS) > 10
    assert Counter(map(parts_of, partitions.iterate(WHEEL, 3, **QUESTION))) == Counter(PLANS)
    assert partitions.count_by_cuts(WHEEL, 3, **QUESTION) == Counter(map(cuts_of, PLANS))


def test_spanning_trees_agree_with_networkx():
    trees = Counter()
    for parts in PLANS:
        trees[cuts_of(parts)] += round(
            math.prod(nx.number_of_spanning_trees(WHEEL.subgraph(p)) for p in parts)
        )
    assert partitions.count_by_cuts(WHEEL, 3, spanning_trees=True, **QUESTION) == trees


def test_the_best_plans_have_the_fewest_cuts():
    fewest = min(map(cuts_of, PLANS))
    best = partitions.best(WHEEL, 3, **QUESTION)
    assert (best.cuts, best.optimal) == (fewest, True)
    assert best.weights == tuple(sum(PEOPLE[v] for v in best if best[v] == part) for part in (1, 2, 3))
    ties = partitions.all_best(WHEEL, 3, **QUESTION)
    assert set(map(parts_of, ties)) == {parts for parts in PLANS if cuts_of(parts) == fewest}


def test_samples_are_repeatable_plans_and_an_array_in_the_graphs_order():
    drawn = partitions.sample(WHEEL, 3, n=2000, seed=1, **QUESTION)
    assert set(map(parts_of, drawn)) == PLANS
    assert np.asarray(drawn).tolist() == [[plan[vertex] for vertex in WHEEL] for plan in drawn]
    assert drawn.cuts[:20].tolist() == [cuts_of(parts_of(plan)) for plan in drawn[:20]]
    assert list(partitions.sample(WHEEL, 3, n=2000, seed=1, threads=1, **QUESTION)) == list(drawn)


def test_bounds_that_no_plan_meets_give_nothing_and_the_reason():
    with pytest.warns(Notice, match="vertex .e. weighs 7"):
        assert partitions.best(WHEEL, 3, weights=PEOPLE, tolerance=0.1) is None


def test_a_checkpoint_serves_only_its_own_question(tmp_path):
    grid, file = pieces.grid(4, 4), tmp_path / "plans.ckpt"
    assert partitions.count(grid, 4, tolerance=0, checkpoint=file) == 117
    with pytest.raises(InputError, match="another problem"):
        partitions.count(grid, 2, tolerance=0, checkpoint=file)


def test_a_stopped_search_says_what_it_had():
    with pytest.raises(MemoryLimitError) as stopped:
        partitions.best(pieces.grid(12, 12), 9, tolerance=0, memory_limit=1000)
    assert stopped.value.best is None


def test_jupyter_draws_the_plans_of_a_grid_alone():
    plans = partitions.sample(pieces.grid(4, 4), 2, n=3, seed=1)
    assert all(ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg") for shown in (plans, plans[0]))
    assert partitions.best(WHEEL, 2)._repr_svg_() is None


@pytest.mark.parametrize(
    ("parts", "options", "cause"),
    [
        (0, {}, "number of parts"),
        (3, {"tolerance": 5}, "fraction below 1"),
        (None, {"tolerance": 0.1}, "parts"),
        (3, {"tolerance": 0.1, "bounds": (1, 2)}, "tolerance"),
        (3, {"weights": {**PEOPLE, "a": -1}}, "negative"),
    ],
)
def test_a_bad_question_names_its_cause(parts, options, cause):
    with pytest.raises(InputError, match=cause):
        partitions.count(WHEEL, parts, **options)


def test_results_that_are_kept_count_towards_the_memory_limit():
    assert len(partitions.all_best(pieces.grid(4, 4), 8, tolerance=0, memory_limit=8_000_000)) == 36
    with pytest.raises(MemoryLimitError, match="keeping"):
        partitions.all_best(pieces.grid(6, 8), 24, tolerance=0, memory_limit=8_000_000)
    with pytest.raises(MemoryLimitError, match="samples"):
        pieces.sample(pieces.grid(5, 5), 10, n=30_000, memory_limit=8_000_000)
