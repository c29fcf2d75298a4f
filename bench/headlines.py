"""Times the cutwork command beside its peers and baselines, and fails if their answers differ.

scripts/bench builds and installs what this needs, and runs it.

Times are CPU seconds on one thread. Those of cutwork and of the baselines are of whole programs, with their
reading and printing. A peer from PyPI is timed on its one call, with the graph in memory.
"""

import argparse
import csv
import ctypes
import json
import os
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import igraph
import numpy as np

from timing import agree, race

OPTIMA = Path(__file__).resolve().parent.parent / "tests/cases/partitions/optima.tsv"
DECK = "3456789TJQKA2" * 4 + "BR"
PIECE_SIZES = {
    "graphs/jazz.graph": 6,
    "graphs/celegans_metabolic.graph": 6,
    "graphs/email.edges": 6,
    "graphs/CA-GrQc.txt": 6,
    "graphs/power.graph": 10,
}
LARGE_NETWORKS = ["networks/web-spam.txt.gz", "networks/astroph.edges.gz"]

Edges = list[tuple[int, int]]
Program = Callable[[], bytes]


def report(work: str, ours: float, peer: str, theirs: float | None = None) -> None:
    """A peer that did not run here has no time, and so no ratio."""
    beside = "" if theirs is None else f"{theirs:8.3f} {theirs / ours:7.1f}"
    print(f"{work:52} {ours:8.3f} {beside:16}  {peer}", flush=True)


def program(*command: object, reading: Path = Path(os.devnull)) -> Program:
    def run() -> bytes:
        with reading.open() as source:
            done = subprocess.run(list(map(str, command)), stdin=source, capture_output=True, check=False)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(done.args)} failed: {done.stderr.decode()}")
        return done.stdout

    return run


def deals(count: int, cards: int) -> Iterator[str]:
    rng = random.Random(1)
    return ("".join(rng.sample(DECK, cards)) for _ in range(count))


def network_with_hubs(vertices: int, pairs: int) -> Edges:
    """Each new vertex joins both ends of so many random edges, which makes hubs and triangles."""
    rng, edges = random.Random(1), [(0, 1)]
    for vertex in range(2, vertices):
        ends = {end for edge in rng.choices(edges, k=pairs) for end in edge}
        edges += [(end, vertex) for end in sorted(ends)]
    return edges


@contextmanager
def silence() -> Iterator[None]:
    """Hides what native code prints."""
    kept = os.dup(1)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        os.dup2(kept, 1)
        os.close(kept)


@dataclass
class Bench:
    command: Path
    baselines: Path
    data: Path | None
    scratch: Path

    def cutwork(self, words: str, *more: object) -> Program:
        return program(self.command, *words.split(), *more, "--threads", 1)

    def baseline(self, name: str, *arguments: object, reading: Path = Path(os.devnull)) -> Program:
        return program(self.baselines / f"baseline_{name}", *arguments, reading=reading)

    def write(self, name: str, lines: Iterable[str]) -> Path:
        (self.scratch / name).write_text("".join(line + "\n" for line in lines))
        return self.scratch / name

    def write_edges(self, edges: Edges) -> Path:
        return self.write("network.edges", (f"{u} {v}" for u, v in edges))

    def public(self, *names: str) -> list[Path]:
        if self.data is None:
            print("not run without --data:", ", ".join(names), flush=True)
            return []
        return [self.data / name for name in names]

    def edges_of(self, file: Path) -> Edges:
        """The edges of a file in any format, with the vertices numbered from 0."""
        numbers: dict[bytes, int] = {}
        names = self.cutwork("pieces list -k 2 --graph", file)().split()
        ends = [numbers.setdefault(name, len(numbers)) for name in names]
        return list(zip(ends[::2], ends[1::2], strict=True))

    def fewest(self) -> None:
        hands = self.write("hands.txt", deals(500_000, 20))
        (ours, theirs), answers = race(
            self.cutwork("hands split -g noip --count-only --input", hands),
            self.baseline("fewest", reading=hands),
        )
        agree(*answers)
        report("The fewest plays of 500,000 hands of 20 cards", ours, "A search over runs", theirs)

    def endgames(self) -> None:
        positions = self.write("deals.txt", (f"{deal[:17]} / {deal[17:]}" for deal in deals(30, 34)))
        (ours, theirs), (solutions, wins) = race(
            self.cutwork("hands solve -g doudizhu --format json --input", positions),
            self.baseline("endgame", reading=positions),
        )
        agree(
            [json.loads(line)["wins"] for line in solutions.splitlines()], [w == b"1" for w in wins.split()]
        )
        report("30 endgames of 17 cards each", ours, "A search with a table", theirs)

    def counts(self) -> None:
        def beside_redelmeier(name: str, file: Path, edges: Edges, size: int) -> tuple[float, int]:
            (ours, theirs), answers = race(
                self.cutwork(f"pieces count -k {size} --graph", file),
                self.baseline("redelmeier", size, reading=self.write_edges(edges)),
            )
            agree(*answers)
            report(f"Pieces of {name}, k={size}", ours, "Redelmeier's method", theirs)
            return ours, int(answers[0])

        edges = network_with_hubs(400, 2)
        ours, pieces = beside_redelmeier("a seeded network", self.write_edges(edges), edges, 6)
        (theirs,), (expected,) = race(lambda: igraph.Graph(edges).motifs_randesu_no(size=6))
        agree(pieces, expected)
        report("Pieces of a seeded network, k=6", ours, "igraph", theirs)
        for file, size in zip(self.public(*PIECE_SIZES), PIECE_SIZES.values(), strict=False):
            beside_redelmeier(file.name, file, self.edges_of(file), size)

    def orbits(self) -> None:
        self.beside_evoke("a seeded network", network_with_hubs(10_000, 3))
        for file in self.public(*LARGE_NETWORKS):
            self.beside_evoke(file.name, self.edges_of(file))

    def beside_evoke(self, name: str, edges: Edges) -> None:
        """EVOKE counts orbits that need not be induced. Its time leaves out their conversion."""
        os.environ["OMP_NUM_THREADS"] = "1"
        from _evoke_cpp import evoke_count_csr
        from orbitsi.orbit.orbit_converter import OrbitMatrixConverter

        file = self.write_edges(edges)
        tails, heads = np.array(sorted(edges + [(v, u) for u, v in edges])).T.copy()
        starts = np.searchsorted(tails, np.arange(tails[-1] + 2))
        with silence():
            (for_orbits, for_census, theirs), (table, census, not_induced) = race(
                self.cutwork("pieces orbits -k 5 --graph", file),
                self.cutwork("pieces census -k 5 --graph", file),
                lambda: evoke_count_csr(starts, heads, 5),
            )
        expected = OrbitMatrixConverter().noninduced_to_induced(not_induced)
        rows = sorted(list(map(int, line.split())) for line in table.splitlines()[1:])
        agree([row[1:] for row in rows], expected.tolist())
        agree(5 * sum(int(line.split()[1]) for line in census.splitlines()), int(expected[:, 15:].sum()))
        report(f"Orbits of {name}, k=5", for_orbits, "EVOKE", theirs)
        report(f"Census of {name}, k=5", for_census, "EVOKE's orbits", theirs)

    def grids(self) -> None:
        (ours, theirs), (total, residue) = race(
            self.cutwork("pieces count --grid 13x13 --total"), self.baseline("grid_total", 13)
        )
        agree(int(total) % 2**64, int(residue))
        report("All pieces of a 13x13 grid", ours, "A sweep with a hash table", theirs)

    def partitions(self) -> None:
        (ours, theirs), answers = race(
            self.cutwork("partitions count --grid 8x8 -d 4 --equal"), self.baseline("equal_parts", 8, 4)
        )
        agree(*answers)
        report(f"The {int(answers[0]):,} ways to quarter 8x8", ours, "A transfer matrix", theirs)

    def districts(self) -> None:
        with OPTIMA.open() as table:
            optima = list(csv.reader(table, delimiter="\t"))[1:]
        counties = [row for row in optima if "county" in row[0]]
        groups = {f"{len(counties)} maps of counties": counties}
        groups |= {row[0]: [row] for row in optima if row not in counties}
        for maps in self.public("maps"):
            for name, rows in groups.items():
                ours = sum(self.prove(maps / row[0], *row[1:6]) for row in rows)
                published = rows[0][6] if len(rows) == 1 else f"{sum(float(row[6]) for row in rows):.1f}"
                peer = f"As published, Gurobi: {published} s on ten cores"
                report(f"The best plans of {name}", ours, peer)
            words = "partitions count -d 2 --weight-attribute pop20 --bounds 542112..542113 --graph"
            (ours,), (plans,) = race(self.cutwork(words, maps / "MT_county_2010.json"))
            agree(int(plans), 30_223)
            report("Montana's 30,223 plans within one person", ours, "As published, enumpart: three days")

    def prove(self, file: Path, weight: str, parts: str, least: str, most: str, cuts: str) -> float:
        words = f"partitions best -d {parts} --weight-attribute {weight} --bounds {least}..{most}"
        (seconds,), (plan,) = race(self.cutwork(words, "--format", "json", "--graph", file))
        agree(json.loads(plan)["cuts"], int(cuts))
        return seconds


HEATS = ["fewest", "endgames", "counts", "orbits", "grids", "partitions", "districts"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cutwork", type=Path, help="the command")
    parser.add_argument("baselines", type=Path, help="the folder of the built baselines")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the public data")
    parser.add_argument(
        "--only", nargs="+", choices=HEATS, default=HEATS, metavar="HEAT", help=", ".join(HEATS)
    )
    arguments = parser.parse_args()
    if arguments.data and not arguments.data.is_dir():
        parser.error(f"no such folder: {arguments.data}")

    print(f"{'CPU seconds':52} {'cutwork':>8} {'peer':>8} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.cutwork, arguments.baselines, arguments.data, Path(scratch))
        for heat in arguments.only:
            getattr(bench, heat)()


if __name__ == "__main__":
    main()
