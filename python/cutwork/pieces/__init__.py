"""Pieces: the connected sets of k vertices of a grid, a board or any graph.

>>> count(grid(3, 4), 5)
116

Every question takes a graph, in any form that `Graph` takes, and then the sizes: an int, a `range`, or None
for every size. All take these keywords:

    include, exclude  vertices that a piece must, and must not, hold
    budget, costs     (least, most) that a piece's costs may add up to, with None for an open end; and each
                      vertex's cost, in any form that `best` takes weights
    default_weight, default_cost
                      the value of a vertex that is given none
    ignore_unknown    True to skip a value whose key names no vertex
    add_unknown       True to add such a key as a vertex with no edge
    join              edges to add, as in [(island, shore)]
    method            "auto", "search" or "sweep"
    explain           True to print which engine was picked and why, or a function to be told each line
    threads           by default every core
    time_limit        in seconds, or a timedelta; past it `TimeLimitError` is raised
    memory_limit      in bytes; rather than pass it, `MemoryLimitError` is raised
    progress          a tqdm bar, or a function to be given a `Progress` about ten times a second

`census`, `orbits`, `census_batch` and `polyforms`, which go by shape, take `threads`, the limits and
`progress`. The first two also take `join`. `scan`, which finds disease clusters, lists its own keywords.
"""

from cutwork.pieces._best import BestPiece, BestSoFar, best, top
from cutwork.pieces._census import Census, CensusBatch, ShapeCount, census, census_batch, orbits, polyforms
from cutwork.pieces._counting import count, count_by_vertex, count_shard, merge
from cutwork.pieces._graph import Graph, Info, Lattice, board, grid, info, read, read_all
from cutwork.pieces._listing import iterate, iterate_blocks, sample
from cutwork.pieces._modules import ModuleScores, module_scores
from cutwork.pieces._pictures import Picture, draw
from cutwork.pieces._scan import Cluster, scan
from cutwork.pieces._source import Dropped
from cutwork.pieces._steiner import steiner_tree
from cutwork.pieces._weight_files import read_weights

__all__ = [
    "BestPiece",
    "BestSoFar",
    "Census",
    "CensusBatch",
    "Cluster",
    "Dropped",
    "Graph",
    "Info",
    "Lattice",
    "ModuleScores",
    "Picture",
    "ShapeCount",
    "best",
    "board",
    "census",
    "census_batch",
    "count",
    "count_by_vertex",
    "count_shard",
    "draw",
    "grid",
    "info",
    "iterate",
    "iterate_blocks",
    "merge",
    "module_scores",
    "orbits",
    "polyforms",
    "read",
    "read_all",
    "read_weights",
    "sample",
    "scan",
    "steiner_tree",
    "top",
]
