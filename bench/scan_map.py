"""Writes an invented map with no cluster, for timing `pieces scan`: scan_map.py REGIONS CASES STEM.

The regions are random points of a square, and neighbours in their Delaunay triangulation. Their populations
are log-normal, with about the median and the spread of the counties of the United States.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.spatial import Delaunay


def write_map(regions: int, all_cases: int, stem: str) -> None:
    random = np.random.default_rng(1)
    places = random.random((regions, 2))
    people = np.ceil(random.lognormal(np.log(26_000), 1.5, regions)).astype(int)
    cases = random.multinomial(all_cases, people / people.sum())
    starts, neighbours = Delaunay(places).vertex_neighbor_vertices
    lists = (" ".join(map(str, [at, *neighbours[starts[at] : starts[at + 1]]])) for at in range(regions))
    rows = (f"{at},{cases[at]},{people[at]},{x:.6f},{y:.6f}" for at, (x, y) in enumerate(places))
    Path(f"{stem}.adjlist").write_text("\n".join([*lists, ""]), encoding="utf-8")
    Path(f"{stem}.csv").write_text("\n".join(["region,cases,population,x,y", *rows, ""]), encoding="utf-8")


if __name__ == "__main__":
    write_map(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
