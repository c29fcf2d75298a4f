"""Times how well the command shares out and directs its work.

usage: python3 bench/sharing.py CUTWORK GRAPHS [threads] [shards] [methods] [vertices]

GRAPHS is the folder of the graphs that tests/cases/pieces/graphs.tsv names. Run it on an idle machine.
"""

import argparse
import csv
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from timing import cpu_seconds

CASES = Path(__file__).resolve().parent.parent / "tests/cases/pieces"
HUBS = {"jazz.graph": 7, "celegans_metabolic.graph": 8, "email.edges": 7, "CA-GrQc.txt": 7, "power.graph": 13}
SWEEPS = [
    "--grid 16x16 --total",
    "--grid 14x14 -k 100",
    "--grid 14x14 --lattice hex --total",
    "--grid 13x13 --lattice hex -k 80",
]
LIMIT_REACHED = 3


@dataclass
class Timing:
    wall: float
    cpu: float


@dataclass
class Bench:
    cutwork: str
    graphs: Path

    def count(self, *arguments: str) -> Timing | None:
        """Times one count. None if it met a limit."""
        command = [self.cutwork, "pieces", "count", *arguments]
        before, start = cpu_seconds(), time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=False)
        wall, after = time.perf_counter() - start, cpu_seconds()
        if done.returncode == LIMIT_REACHED:
            return None
        done.check_returncode()
        return Timing(wall, after - before)

    def least(self, works: list[list[str]]) -> list[Timing]:
        """The least of seven runs of each work. They take turns, so that all meet the same machine."""
        rounds = [[self.count(*work) for work in works] for _ in range(7)]
        lanes = ([run for run in lane if run] for lane in zip(*rounds, strict=True))
        return [Timing(min(run.wall for run in runs), min(run.cpu for run in runs)) for runs in lanes]

    def hubs(self) -> Iterator[tuple[str, list[str]]]:
        for name, size in HUBS.items():
            yield f"{name} k={size}", ["--graph", str(self.graphs / name), "-k", str(size)]

    def works(self) -> list[tuple[str, list[str]]]:
        return [*self.hubs(), *((work, work.split()) for work in SWEEPS)]

    def cases(self) -> Iterator[tuple[str, list[str]]]:
        with (CASES / "boards.tsv").open() as boards, (CASES / "graphs.tsv").open() as graphs:
            for row in list(csv.reader(boards, delimiter="\t"))[1:]:
                yield row[0], row[0].split()
            for row in csv.DictReader(graphs, delimiter="\t"):
                sizes = "--total" if row["size"] == "all" else f"-k{row['size']}"
                yield f"{row['file']} {sizes}", ["--graph", str(self.graphs / row["file"]), sizes]

    def threads(self) -> None:
        print("work: seconds on one thread, on two, and the gain")
        for name, work in self.works():
            one, two = (run.wall for run in self.least([[*work, "--threads", threads] for threads in "12"]))
            print(f"{name:40} {one:7.2f} {two:7.2f} {one / two:6.2f}", flush=True)

    def vertices(self) -> None:
        print("work: seconds of the count, of the count by vertex, and their ratio")
        for name, work in self.works():
            plain = [*work, "--threads", "1"]
            count, by_vertex = (run.wall for run in self.least([plain, [*plain, "--by-vertex"]]))
            print(f"{name:40} {count:7.2f} {by_vertex:7.2f} {by_vertex / count:6.2f}", flush=True)

    def shards(self) -> None:
        print("work: CPU seconds of the lightest and the heaviest of 8 shards, and their ratio")
        with tempfile.TemporaryDirectory() as folder:
            for name, work in self.hubs():
                options = [*work, "--threads", "1", "--output", f"{folder}/shard"]
                shards = [[*options, "--shard", f"{index}/8"] for index in range(1, 9)]
                times = [run.cpu for run in self.least(shards)]
                print(
                    f"{name:40} {min(times):7.2f} {max(times):7.2f} {max(times) / min(times):6.2f}",
                    flush=True,
                )

    def methods(self) -> None:
        print("cases of over 0.1 s: CPU seconds by auto, by the better method, and their ratio")
        for name, work in self.cases():
            auto = self.count(*work, "--threads", "1")
            if auto and auto.cpu > 0.1:
                limited = [*work, "--threads", "1", "--time-limit", f"{1.5 * auto.wall:.3f}"]
                forced = [self.count(*limited, "--method", method) for method in ("search", "sweep")]
                better = min((run.cpu for run in forced if run), default=auto.cpu)
                print(f"{name:40} {auto.cpu:7.2f} {better:7.2f} {auto.cpu / better:6.2f}", flush=True)


PARTS = {part.__name__: part for part in (Bench.threads, Bench.shards, Bench.methods, Bench.vertices)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cutwork")
    parser.add_argument("graphs", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    arguments = parser.parse_args()
    bench = Bench(arguments.cutwork, arguments.graphs)
    for part in arguments.parts:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
