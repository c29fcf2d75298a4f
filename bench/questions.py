"""Times every public question through each interface, and sorts by its time over what the work should cost.

usage: questions.py [--only PATTERN] [--limit SECONDS] [--build FOLDER]

It needs the Python package, and looks for the other interfaces in the build folder. A case is named
"QUESTION/INPUT/INTERFACE". It should cost what any call through its interface does, and what a plain program
would spend on its input. Times are CPU time on one thread; the command's include reading its files.
"""

import argparse
import ctypes
import json
import math
import multiprocessing
import random
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import combinations, islice, product
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cutwork import hands, partitions, pieces
from timing import cpu_seconds

ROOT = Path(__file__).resolve().parent.parent
N = 20_000
CALL_SECONDS = {"command": 3e-3, "python": 2e-5, "c": 2e-6, "javascript": 2e-5}

Edges = list[tuple[int, int]]


def grid(rows: int, columns: int) -> Edges:
    cells = range(rows * columns)
    return [(v - 1, v) for v in cells if v % columns] + [(v - columns, v) for v in cells[columns:]]


def cubic(size: int, draw: random.Random) -> Edges:
    """A cycle and a random matching."""
    order = draw.sample(range(size), size)
    return [(v, (v + 1) % size) for v in range(size)] + list(zip(order[::2], order[1::2], strict=True))


def preferential(size: int, draw: random.Random) -> Edges:
    edges = [(0, 1)]
    for vertex in range(2, size):
        edges += [(draw.choice(draw.choice(edges)), vertex) for _ in range(2)]
    return edges


GRAPHS: dict[str, Callable[[random.Random], Edges]] = {
    "tiny": lambda _: grid(3, 4),
    "path": lambda _: grid(1, N),
    "star": lambda _: [(0, v) for v in range(1, N)],
    "tree": lambda draw: [(draw.randrange(v), v) for v in range(1, N)],
    "strip": lambda _: grid(N // 40, 4),
    "grid": lambda _: grid(141, 141),
    "cubic": partial(cubic, N),
    "dense": lambda draw: [edge for edge in combinations(range(200), 2) if draw.random() < 0.5],
    "bipartite": lambda draw: [(draw.randrange(20), v) for v in range(20, N // 2) for _ in range(3)],
    "hubs": partial(preferential, N),
    "wheel": lambda _: grid(1, N) + [(0, v) for v in range(2, N)],
}
NARROW = ("tiny", "path", "star", "tree", "strip")  # The graphs whose partitions are in reach.


class Network:
    """A graph with values on its vertices and edges, in memory and in files."""

    def __init__(self, kind: str, folder: Path) -> None:
        draw, self.stem = random.Random(1), folder / kind
        self.edges = np.unique(np.sort(GRAPHS[kind](draw)), axis=0)
        self.graph = pieces.Graph(self.edges)
        size = len(self.graph.vertices)
        self.size = size + len(self.edges)
        self.weights = [draw.randint(-100, 30) for _ in range(size)]
        self.prizes = [draw.randint(1, 1000) if v % max(size // 20, 3) == 1 else 0 for v in range(size)]
        self.cases = [sum(draw.random() < 0.25 for _ in range(40)) for _ in range(size)]
        self.people = [1000] * size
        self.places = np.random.default_rng(1).random((size, 2)).round(6)
        self.costs = [draw.randint(10, 30) for _ in self.edges]
        self.edge_costs = dict(zip(map(tuple, self.edges.tolist()), self.costs, strict=True))
        edges = [(*edge, cost) for edge, cost in self.edge_costs.items()]
        rows = zip(
            range(size), self.weights, self.prizes, self.cases, self.people, *self.places.T, strict=True
        )
        for suffix, head, table in (
            (".csv", "source,target,cost", edges),
            (".txt", "id,w,prize,cases,people,x,y", rows),
        ):
            lines = [head, *(",".join(map(str, row)) for row in table), ""]
            self.stem.with_suffix(suffix).write_text("\n".join(lines), encoding="utf-8")
        in_json = json.dumps({"edges": self.edges.tolist(), "weights": self.weights})
        self.stem.with_suffix(".json").write_text(in_json, encoding="utf-8")


class OfGraph(NamedTuple):
    """A question about a graph. An interface that does not offer it has empty text."""

    name: str
    nanoseconds: float
    """What a plain program would spend for each vertex and edge."""
    command: str
    python: Callable[[Network], object]
    javascript: str = ""
    kinds: tuple[str, ...] = tuple(GRAPHS)


class OfHand(NamedTuple):
    """A question about Dou Dizhu. `{}` and `hand` stand for the input."""

    name: str
    inputs: dict[str, tuple[str, float]]
    """Each with the microseconds that a plain program would spend."""
    command: str
    python: Callable[[hands.Game, str], object]
    c: Callable[["CLibrary", bytes], object] | None
    javascript: str


def first(items: Iterator[Any]) -> list[Any]:
    return list(islice(items, 1000))


def scan(network: Network, **options: Any) -> object:
    table: Any = {"cases": network.cases, "population": network.people}
    return pieces.scan(network.graph, replicates=19, seed=1, threads=1, **table, **options)


def draw_one(network: Network, size: int, places: Any = None) -> str:
    piece = next(pieces.iterate(network.graph, min(size, len(network.cases))))
    return pieces.draw(network.graph, [piece], coordinates=places).svg


def rows_of(count: str) -> Any:
    return np.tile(np.uint8([3, 3, 1, 1, 1, 1, 1, 2, 2, 2, 0, 1, 0, 1, 1]), (int(count), 1))


ONE: Any = {"threads": 1}
WEIGHTS = "--weights {table} --weight-column"
SCAN = "pieces scan --table {table} --cases cases --population people --replicates 19 --seed 1"
# fmt: off
OF_GRAPHS = [
    OfGraph("info", 100, "pieces info", lambda g: pieces.info(g.edges), "pieces.graph(edges)"),
    OfGraph("count", 300, "pieces count -k 5", lambda g: pieces.count(g.graph, 5, **ONE),
            "pieces.count(graph, 5)"),
    OfGraph("by-vertex", 1000, "pieces count -k 5 --by-vertex",
            lambda g: pieces.count_by_vertex(g.graph, 5, **ONE), "pieces.countByVertex(graph, 5)"),
    OfGraph("list", 200, "pieces list -k 5 --limit 1000", lambda g: first(pieces.iterate(g.graph, 5)),
            "pieces.list(graph, 5, {limit: 1000})"),
    OfGraph("list-shape", 500, "pieces list -k 4 --shape cycle --limit 1000",
            lambda g: first(pieces.iterate(g.graph, 4, shape="cycle")),
            "pieces.list(graph, 4, {shape: 'cycle', limit: 1000})"),
    OfGraph("sample", 1000, "pieces sample -k 6 --seed 1",
            lambda g: pieces.sample(g.graph, 6, seed=1, **ONE), "pieces.sample(graph, 6, {seed: 1})"),
    OfGraph("sample-shape", 500, "pieces sample --shape paw --seed 1",
            lambda g: pieces.sample(g.graph, shape="paw", seed=1, **ONE),
            "pieces.sample(graph, 4, {shape: 'paw', seed: 1})"),
    OfGraph("census", 300, "pieces census -k 4", lambda g: pieces.census(g.graph, 4, **ONE),
            "pieces.census(graph, 4)"),
    OfGraph("census-batch", 300, "", lambda g: pieces.census_batch(g.graph, 4, offsets=[0], **ONE)),
    OfGraph("orbits", 1000, "pieces orbits -k 4", lambda g: pieces.orbits(g.graph, 4, **ONE),
            "pieces.orbits(graph, 4)"),
    OfGraph("best", 1000, f"pieces best {WEIGHTS} w", lambda g: pieces.best(g.graph, None, g.weights),
            "pieces.best(graph, undefined, {weights})"),
    OfGraph("top", 1000, f"pieces best -k 4 --top 10 {WEIGHTS} w",
            lambda g: pieces.top(g.graph, 4, g.weights, n=10), "pieces.top(graph, 4, {weights, n: 10})"),
    OfGraph("edge-costs", 2000, f"pieces best --edge-costs cost {WEIGHTS} prize",
            lambda g: pieces.best(g.graph, None, g.prizes, edge_costs=g.edge_costs)),
    OfGraph("steiner-tree", 2000, "", lambda g: pieces.steiner_tree(g.edges, g.prizes, g.costs)),
    OfGraph("scan", 20_000, SCAN, scan),
    OfGraph("scan-window", 20_000, f"{SCAN} --window 15 --coordinates x,y",
            lambda g: scan(g, window=15, coordinates=g.places)),
    OfGraph("picture", 1000, f"pieces best -k 4 {WEIGHTS} w --svg {{folder}}/out.svg",
            lambda g: draw_one(g, 4, g.places)),
    OfGraph("layout", 5000, "", lambda g: draw_one(g, 200)),
    OfGraph("partitions-count", 5000, "partitions count -d 3", lambda g: partitions.count(g.graph, 3, **ONE),
            "partitions.count(graph, 3)", NARROW),
    OfGraph("partitions-list", 20_000, "partitions list -d 3 --limit 10",
            lambda g: list(islice(partitions.iterate(g.graph, 3, **ONE), 10)),
            "partitions.list(graph, 3, {limit: 10})", NARROW),
    OfGraph("partitions-sample", 10_000, "partitions sample -d 3 --seed 1",
            lambda g: partitions.sample(g.graph, 3, seed=1, **ONE), "partitions.sample(graph, 3, {seed: 1})",
            NARROW),
    OfGraph("partitions-best", 10_000, "partitions best -d 2 --tolerance 10%",
            lambda g: partitions.best(g.graph, 2, tolerance=0.1, **ONE),
            "partitions.best(graph, 2, {tolerance: 0.1})", NARROW),
]

SHORT, DEALT = "33344456BR", "3445566789TJQKKA22BR"
HANDS = {"tiny": (SHORT, 2.0), "deal": (DEALT, 10.0)}
AGAINST_GREEDY = b'{"second":"greedy","threads":1,"deals":%s}'
ROWS = "Uint8Array.from({length: 15 * hand}, (_, i) => [3, 3, 1, 1, 1, 1, 1, 2, 2, 2, 0, 1, 0, 1, 1][i % 15])"
OF_HANDS = [
    OfHand("fewest", {"tiny": (SHORT, 0.1), "deal": (DEALT, 0.2)}, "split {} --count-only",
           hands.Game.fewest, lambda c, hand: c.call("fewest", c.game, hand, None, c.result),
           "game.fewest(hand)"),
    OfHand("split", HANDS, "split {}", hands.Game.split, lambda c, hand: c.json("split", hand),
           "game.split(hand)"),
    OfHand("arrange", HANDS, "arrange {}", hands.Game.arrange, lambda c, hand: c.json("arrange", hand),
           "game.arrange(hand)"),
    OfHand("moves", HANDS, "moves {}", hands.Game.moves, lambda c, hand: c.json("moves", hand),
           "game.moves(hand)"),
    OfHand("check", {"tiny": ("33344456", 2)}, "check {}", hands.Game.check,
           lambda c, hand: c.json("check", hand), "game.check(hand)"),
    OfHand("solve", {"tiny": ("3455KK / 345522", 30), "deal": ("33456789TJQKKA / 44556789TTJQ22", 1000)},
           "solve {}", hands.Game.solve, lambda c, hand: c.json("solve", hand), "game.solve(hand)"),
    OfHand("odds", {"tiny": (DEALT[:-1], 100), "deal": (SHORT, 50_000)}, "odds {}",
           lambda game, hand: game.odds(hand, **ONE),
           lambda c, hand: c.json("odds", hand, options=b'{"threads":1}'), "game.odds(hand)"),
    OfHand("advise", {"deal": (DEALT, 100)}, "advise {}", hands.Game.advise,
           lambda c, hand: c.json("advise", None, hand), "game.advise(hand)"),
    OfHand("strength", {"deal": (DEALT[:17], 20_000)}, "strength {}", hands.Game.strength,
           lambda c, hand: c.json("strength", None, hand), "game.strength(hand)"),
    OfHand("match", {"tiny": ("30", 30_000), "many": ("300", 300_000)}, "match built-in greedy --deals {}",
           lambda game, deals: game.match("built-in", "greedy", int(deals), **ONE),
           lambda c, deals: c.json("match", None, None, options=AGAINST_GREEDY % deals),
           "game.match('built-in', 'greedy', {deals: +hand})"),
    OfHand("train", {"many": ("100", 200_000)}, "train --deals {} --output {folder}/new.player",
           lambda game, deals: game.train(Path(tempfile.mkdtemp(), "new.player"), int(deals), **ONE), None,
           ""),
    OfHand("table", {"deal": ("1", 20)}, "", lambda game, seed: game.table(seed=int(seed)).moves(),
           lambda c, _: c.table_moves(), "game.table({seed: 1}).moves()"),
    OfHand("tables", {"tiny": ("1", 20), "many": ("1000", 20_000)}, "",
           lambda game, count: game.tables(int(count), **ONE).observe(), None,
           "game.tables(+hand).observe()"),
    OfHand("fewest-batch", {"tiny": ("1", 5), "many": ("10000", 500)}, "",
           lambda game, count: game.fewest_batch(rows_of(count), **ONE),
           lambda c, count: c.fewest_batch(rows_of(count.decode())), f"game.fewestBatch({ROWS}, 15)"),
    OfHand("moves-batch", {"tiny": ("1", 15), "many": ("1000", 10_000)}, "",
           lambda game, count: game.moves_batch(rows_of(count), **ONE),
           lambda c, count: c.moves_batch(rows_of(count.decode())), f"game.movesBatch({ROWS}, 15)"),
]
# fmt: on


class CLibrary:
    """The C interface through ctypes, which adds about a microsecond to a call."""

    def __init__(self, path: Path) -> None:
        self.library, self.game, self.made = ctypes.CDLL(str(path)), ctypes.c_void_p(), ctypes.c_void_p()
        self.result = ctypes.byref(self.made)
        self.call("game_built_in", b"doudizhu", None, ctypes.byref(self.game))

    def call(self, name: str, *arguments: object) -> None:
        if status := getattr(self.library, f"cutwork_{name}")(*arguments):
            raise RuntimeError(f"cutwork_{name} gave the status {status}")

    def json(self, name: str, *arguments: object, options: bytes | None = None) -> None:
        self.call(name, self.game, *arguments, options, self.result)
        self.library.cutwork_free(self.made)

    def table_moves(self) -> None:
        table = ctypes.c_void_p()
        self.call("table_new", self.game, b'{"seed":1}', ctypes.byref(table))
        self.call("table_moves", table, self.result)
        self.library.cutwork_free(self.made)
        self.library.cutwork_table_free(table)

    def fewest_batch(self, rows: Any) -> None:
        sides, plays = map(ctypes.c_size_t, rows.shape[::-1]), ctypes.create_string_buffer(len(rows))
        self.call("fewest_batch", self.game, rows.tobytes(), *sides, b'{"threads":1}', plays)

    def moves_batch(self, rows: Any) -> None:
        sides = map(ctypes.c_size_t, rows.shape[::-1])
        self.call("moves_batch", self.game, rows.tobytes(), None, *sides, b'{"threads":1}', self.result)
        self.library.cutwork_move_table_free(self.made)


def seconds_a_call(work: Callable[[], object], sender: Connection) -> None:
    """A short call is timed again, once its tables are made."""
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    if seconds < 0.1:
        timer = timeit.Timer(work, timer=time.process_time)
        calls = math.ceil(0.005 / max(timer.timeit(1), 1e-6))
        seconds = timer.timeit(calls) / calls
    sender.send(seconds)


class Bench:
    """Runs each case in a process of its own, which is ended at the limit. Its time is then infinite."""

    def __init__(self, build: Path, folder: Path, limit: float) -> None:
        self.folder, self.limit = folder, limit
        self.paths = {
            "command": build / "release/cutwork",
            "c": build / "release/c/libcutwork.so",
            "javascript": build / "web/package",
        }
        self.missing = {name for name, path in self.paths.items() if not path.exists()}
        self.missing |= set() if shutil.which("node") else {"javascript"}
        self.networks: dict[str, Network] = {}

    @cached_property
    def c_library(self) -> CLibrary:
        return CLibrary(self.paths["c"])

    def in_process(self, work: Callable[[], object]) -> float:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(target=seconds_a_call, args=(work, sender))
        child.start()
        sender.close()
        try:
            return float(receiver.recv()) if receiver.poll(self.limit) else math.inf
        finally:
            child.kill()
            child.join()

    def run(self, *command: str | Path, allowance: float = 0) -> str | None:
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, timeout=self.limit + allowance, check=False
            )
        except subprocess.TimeoutExpired:
            return None
        if done.returncode > 1:  # 1 says that there is no such piece or partition.
            raise RuntimeError(done.stderr)
        return done.stdout

    def by_command(self, words: str) -> float:
        (self.folder / "new.player").unlink(missing_ok=True)
        one_thread = (
            [] if re.match("pieces info|hands (arrange|moves|check|strength)", words) else ["--threads=1"]
        )
        start = cpu_seconds()
        output = self.run(self.paths["command"], *shlex.split(words), *one_thread)
        return math.inf if output is None else cpu_seconds() - start

    def by_node(self, expression: str, given: str) -> float:
        output = self.run(
            "node", ROOT / "bench/questions.js", self.paths["javascript"], expression, given, allowance=1
        )
        return math.inf if output is None else float(output)

    def of_graph(self, question: OfGraph, kind: str, interface: str) -> tuple[float, float]:
        """The seconds that it takes, and that its work should."""
        network = self.networks[kind] = self.networks.get(kind) or Network(kind, self.folder)
        work = 1e-9 * question.nanoseconds * network.size
        if interface == "python":
            return self.in_process(lambda: question.python(network)), work
        reading = 2e-7 * network.size
        if interface == "javascript":
            return self.by_node(question.javascript, f"{network.stem}.json"), work + reading
        table, graph, folder = map(
            shlex.quote, (f"{network.stem}.txt", f"{network.stem}.csv", str(self.folder))
        )
        words = question.command.format(table=table, folder=folder)
        return self.by_command(f"{words} --graph {graph}"), work + reading

    def of_hand(self, question: OfHand, kind: str, interface: str) -> tuple[float, float]:
        hand, microseconds = question.inputs[kind]
        if interface == "python":
            seconds = self.in_process(partial(question.python, hands.Game("doudizhu"), hand))
        elif interface == "c" and question.c:
            seconds = self.in_process(partial(question.c, self.c_library, hand.encode()))
        elif interface == "javascript":
            seconds = self.by_node(question.javascript, hand)
        else:
            words = question.command.format(hand, folder=shlex.quote(str(self.folder)))
            seconds = self.by_command(f"hands {words} -g doudizhu")
        return seconds, 1e-6 * microseconds

    def cases(self) -> Iterator[tuple[str, str, Callable[[], tuple[float, float]]]]:
        for question in OF_GRAPHS:
            for kind, interface in product(question.kinds, CALL_SECONDS):
                if getattr(question, interface, None):
                    yield (
                        f"{question.name}/{kind}",
                        interface,
                        partial(self.of_graph, question, kind, interface),
                    )
        for about in OF_HANDS:
            for kind, interface in product(about.inputs, CALL_SECONDS):
                if getattr(about, interface):
                    yield f"{about.name}/{kind}", interface, partial(self.of_hand, about, kind, interface)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    parser.add_argument("--limit", type=float, default=2, help="the seconds that a case may take")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        tempfile.tempdir = folder
        bench = Bench(arguments.build, Path(folder), arguments.limit)
        for interface in sorted(bench.missing):
            print(f"{interface} is missing: it needs {bench.paths[interface]}")
        for name, interface, measure in bench.cases():
            if interface in bench.missing or not re.search(arguments.only, f"{name}/{interface}"):
                continue
            try:
                seconds, work = measure()
            except (RuntimeError, EOFError, ValueError) as error:
                print(f"{name}/{interface} failed: {error!s:.200}", flush=True)
                continue
            due = CALL_SECONDS[interface] + work
            shown, mark = (bench.limit, ">") if seconds == math.inf else (seconds, " ")
            rows.append(
                (
                    seconds / due,
                    shown / due,
                    f"{name + '/' + interface:40} {mark}{1e3 * shown:10.3f} {1e3 * due:10.3f}",
                )
            )
    print(f"{'case':40} {'ms':>11} {'should':>10} {'ratio':>8}")
    for _, ratio, row in sorted(rows, reverse=True):
        print(f"{row} {ratio:8.1f}")


if __name__ == "__main__":
    main()
