"""Times the Python package beside its peers, on one thread, and prints the ratios.

usage: scripts/test-python --bench [HEAT...]

Times are CPU seconds, the least of several runs. A peer that is not installed is said to be missing.
"""

import argparse
import importlib.util
import os
import random
import subprocess
import sys
import tempfile
import warnings
from collections import deque
from pathlib import Path

import numpy as np

import cutwork
from cutwork import hands, pieces
from timing import agree, race

DOUZERO_DECK = [*range(3, 15), 17] * 4 + [20, 30]


def report(work, ours, peer, theirs, unit="s"):
    scale = {"s": 1, "us": 1e6, "ns": 1e9}[unit]
    times = f"{ours * scale:10.3f} {theirs * scale:10.3f} {unit:2}"
    print(f"{work:44} {times} {theirs / ours:8.2f}  {peer}", flush=True)


def deals(game, n):
    """Random deals as counts by rank."""
    copies = [4 if rank in "23456789TJQKA" else 1 for rank in game.ranks]
    return np.random.default_rng(1).multivariate_hypergeometric(copies, game.hand_size, n)


def batch():
    """The peer is the library's own call, reached with no checks or conversions."""
    for name in ("nwerc", "doudizhu"):
        game = hands.Game(name)
        wide = deals(game, 200_000)
        rows, plays = wide.astype(np.uint8), np.empty(len(wide), np.uint8)
        control = cutwork._control.Control(threads=1)
        (bare, packed, converted), _ = race(
            lambda g=game, r=rows, p=plays, c=control: g._game.fewest_batch(r, p, [], False, c),
            lambda g=game, r=rows: g.fewest_batch(r, threads=1),
            lambda g=game, w=wide: g.fewest_batch(w, threads=1),
            runs=30,
        )
        for dtype, ours in (("uint8", packed), ("int64", converted)):
            report(f"fewest_batch, {name}, {dtype}, a hand", ours / len(rows), "C++", bare / len(rows), "ns")


def call():
    """The peer is the command, which reads the same lines in C++."""
    game = hands.Game("doudizhu")
    ranks = np.array(game.ranks)
    texts = ["".join(ranks.repeat(row)) for row in deals(game, 200_000)]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*texts, sep="\n", file=file, flush=True)
        command = [Path(sys.executable).with_name("cutwork"), "hands", "split", "-g", "doudizhu"]
        command += ["--count-only", "--threads=1", "--input", file.name]
        (ours, theirs), (answers, output) = race(
            lambda: [game.fewest(text) for text in texts], lambda: subprocess.check_output(command)
        )
    agree(answers, list(map(int, output.split())))
    report("fewest on a string, a call", ours / len(texts), "the command, a line", theirs / len(texts), "ns")


def moves():
    from douzero.env.move_generator import MovesGener

    game, rng = hands.Game("douzero"), random.Random(1)
    dealt = [sorted(rng.sample(DOUZERO_DECK, 20)) for _ in range(2000)]
    (ours, theirs), _ = race(
        lambda: deque((game.moves(hand) for hand in dealt), 0),
        lambda: deque((MovesGener(hand).gen_moves() for hand in dealt), 0),
        runs=20,
    )
    for hand in dealt:
        agree(
            {tuple(sorted(move.cards)) for move in game.moves(hand)},
            {tuple(sorted(move)) for move in MovesGener(hand).gen_moves()},
        )
    report(
        "moves on 20 cards, with plays left",
        ours / len(dealt),
        "DouZero, moves alone",
        theirs / len(dealt),
        "us",
    )


def tables():
    """Random moves in whole deals of Dou Dizhu, each after an observation and a list of the legal moves.

    OpenSpiel's deals and bids are made before the clock starts, so that it too is timed on card play alone.
    """
    import pyspiel

    batch, generator = hands.Game("doudizhu").tables(1024, seed=1, threads=1), np.random.default_rng(1)
    game, rng = pyspiel.load_game("dou_dizhu"), random.Random(1)

    def after_bidding():
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        state.apply_action(state.legal_actions()[-1])  # The highest bid ends the auction.
        return state

    def step_batch(steps=200):
        for _ in range(steps):
            batch.observe()
            batch.step(generator.integers(np.diff(batch.moves().offsets)))
        return steps * len(batch)

    def step_openspiel():
        steps = 0
        rng.seed(1)
        for state in map(pyspiel.State.clone, dealt):
            while not state.is_terminal():
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        return steps

    dealt = [after_bidding() for _ in range(1000)]
    (ours, theirs), (our_steps, their_steps) = race(step_batch, step_openspiel)
    report("a random step, with its observation", ours / our_steps, "OpenSpiel", theirs / their_steps, "us")


def listing():
    import networkx
    import rustworkx

    graph = rustworkx.networkx_converter(networkx.karate_club_graph())
    (ours, theirs), (rows, expected) = race(
        lambda: np.concatenate(list(pieces.iterate_blocks(graph, 8, threads=1))),
        lambda: rustworkx.connected_subgraphs(graph, 8),
    )
    agree(sorted(rows.tolist()), sorted(map(sorted, expected)))
    report("listing karate, k=8, into one array", ours, "rustworkx", theirs)


def trifles():
    """Questions so easy that reading the peer's graph is most of the work."""
    import igraph

    for name, graph in (
        ("karate", igraph.Graph.Famous("Zachary")),
        ("a ring of 100,000", igraph.Graph.Ring(100_000)),
    ):
        (ours, theirs), answers = race(
            lambda g=graph: pieces.count(g, 3, threads=1),
            lambda g=graph: g.motifs_randesu_no(size=3),
            runs=20,
        )
        agree(*answers)
        report(f"counting {name}, k=3", ours, "igraph", theirs, "us")


def molecules():
    """Many small graphs, one at a time and as one. They are NCI1 if CUTWORK_DATA names the data folder."""
    import igraph

    if folder := os.environ.get("CUTWORK_DATA"):
        read = pieces.read_all(Path(folder, "networks/nci1.g6"))
        graphs = [igraph.Graph(len(one.vertices), [(int(u), int(v)) for u, v in one.edges]) for one in read]
    else:
        rng = random.Random(1)
        bonds = ([(max(atom - rng.choice((1, 1, 2)), 0), atom) for atom in range(1, 30)] for _ in range(4000))
        graphs = [igraph.Graph([*tree, (0, 7), (12, 19)]) for tree in bonds]
    each, whole = list(map(pieces.Graph, graphs)), pieces.Graph(igraph.disjoint_union(graphs))
    offsets = np.cumsum([0, *(graph.vcount() for graph in graphs)])
    works = {
        "census_batch, k=6, a molecule": lambda: pieces.census_batch(whole, 6, offsets=offsets, threads=1),
        "orbits of them all, k=4, a molecule": lambda: pieces.orbits(whole, 4, threads=1),
        "census of one Graph, k=6": lambda: deque((pieces.census(one, 6) for one in each), 0),
        "census of one igraph graph, k=6": lambda: deque((pieces.census(one, 6) for one in graphs), 0),
        "orbits of one Graph, k=4": lambda: deque((pieces.orbits(one, 4) for one in each), 0),
    }
    (theirs, *ours), (expected, batch, *_) = race(
        lambda: [one.motifs_randesu(size=6) for one in graphs], *works.values()
    )
    agree(
        *(
            [sorted(count for count in row if count > 0) for row in rows]
            for rows in (batch.counts.tolist(), expected)
        )
    )
    for work, seconds in zip(works, ours, strict=True):
        report(work, seconds / len(graphs), "igraph's census, k=6", theirs / len(graphs), "us")


HEATS = {
    batch: (),
    call: (),
    moves: ("douzero",),
    tables: ("pyspiel",),
    listing: ("networkx", "rustworkx"),
    trifles: ("igraph",),
    molecules: ("igraph",),
}


def main():
    heats = {heat.__name__: heat for heat in HEATS}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("heats", nargs="*", default=list(heats), help=", ".join(heats))
    arguments = parser.parse_args()
    if unknown := set(arguments.heats) - set(heats):
        parser.error(f"no such heat: {', '.join(unknown)}")

    warnings.simplefilter("ignore", cutwork.Notice)
    print(f"{'work':44} {'cutwork':>10} {'peer':>10} {'ratio':>11}")
    for name in arguments.heats:
        if missing := [peer for peer in HEATS[heats[name]] if not importlib.util.find_spec(peer)]:
            print(f"{name}: not run, since {' and '.join(missing)} is not installed")
        else:
            heats[name]()


if __name__ == "__main__":
    main()
