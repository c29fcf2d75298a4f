"""The ways to cut all of a graph into connected parts, such as a state into districts.

>>> from cutwork import partitions, pieces
>>> partitions.count(pieces.grid(4, 4), 4, tolerance=0)
117
>>> partitions.best([("a", "b"), ("b", "c"), ("c", "d")], 2, bounds=(2, 2))
{'a': 1, 'b': 1, 'c': 2, 'd': 2}

Every call takes whatever `pieces.Graph` does, the number of parts (by default any), and these keywords:

    weights       each vertex's population, in any form that `pieces.best` takes; by default 1
    bounds        (least, most) for each part's weight, both included; None leaves an end open
    tolerance     instead of bounds, how far a part may be from an equal share: 0.005 is half a percent
    most_cuts     the most edges that may join different parts
    edge_lengths  each edge's length, as `pieces.best` takes `edge_costs`; every partition then has a `length`

`default_weight`, `ignore_unknown`, `add_unknown`, `join`, `explain`, `threads`, `time_limit`, `memory_limit`
and `progress` are as in `cutwork.pieces`.
"""

from cutwork.partitions._calls import all_best, best, count, count_by_cuts, iterate, sample
from cutwork.partitions._results import Partition, Partitions

__all__ = ["Partition", "Partitions", "all_best", "best", "count", "count_by_cuts", "iterate", "sample"]
