"""Whatever any argument is given, the call answers or raises `InputError` with one printable line."""

import itertools
import math
import pickle
from collections import ChainMap
from decimal import Decimal

import numpy as np
import pytest
from scipy import sparse

import cutwork
from cutwork import InputError, hands, pieces

GAME = hands.Game("doudizhu")
SHEET = pieces.grid(2, 2)
EDGES = [(1, 2), (2, 3)]


class LookupTable:
    """It has `[]` and a length, but its keys are not 0, 1, 2..."""

    def __getitem__(self, key):
        return {"a": 1}[key]

    def __len__(self):
        return 1


ODDITIES = [
    *(
        LookupTable(),
        [LookupTable()],
        {1: LookupTable()},
        ChainMap({1: 2}),
        np.ma.masked,
        np.ma.masked_all((2, 2)),
    ),
    *(
        None,
        True,
        -1,
        0,
        2**31,
        2**64,
        -(10**5000),
        10**5000,
        1.5,
        math.nan,
        math.inf,
        1j,
        Decimal(1),
        object(),
        int,
    ),
    *(
        "",
        "?",
        "\0",
        "\ud800",
        "\x1b[2J",
        "x" * 10_000,
        b"33",
        range(0),
        range(5, 0, -1),
        range(10**30, 10**31),
    ),
    *(
        [],
        [None],
        [[]],
        [[1], [1, 2]],
        [[[], []]],
        [[True], [1, 2]],
        [1.5],
        [10**5000],
        ["\ud800"],
        [(math.nan, 1)],
    ),
    *(
        {},
        {1: 2},
        {"bomb": -1},
        {"bomb": 1.5},
        {None: None},
        {(0, 0)},
        (1, 0),
        (-1, -1),
        [(2**70, 0)],
        [(0.5, 0)],
    ),
    *(
        np.array(1),
        np.array([1.5]),
        np.zeros((2, 2), bool),
        np.ones((2, 3)),
        np.ones((1, 1, 1, 1), bool),
        np.ones((0, 3), bool),
    ),
    *(sparse.coo_array((2, 3)), sparse.coo_array((10**12, 10**12))),
]

CALLS = {
    "game": lambda x: hands.Game(x),
    "level": lambda x: hands.Game("guandan", x),
    "notation": lambda x: hands.Game("tichu", notation=x),
    "load": lambda x: hands.Game.load(x),
    "rules": lambda x: hands.Game.from_rules(x),
    "fewest": lambda x: GAME.fewest(x),
    "split": lambda x: GAME.split(x),
    "check": lambda x: GAME.check(x),
    "costs": lambda x: GAME.fewest("33", costs=x),
    "cost": lambda x: GAME.fewest("33", costs={"pair": x}),
    "limit": lambda x: GAME.best_splits("33", x),
    "beat": lambda x: GAME.moves("33", x),
    "beat_as": lambda x: GAME.moves("44", "33", beat_as=x),
    "batch": lambda x: GAME.fewest_batch(x),
    "contest": lambda x: hands.judge(x, ""),
    "cases": lambda x: hands.judge("noip", x),
    "graph": lambda x: pieces.count(x, 2),
    "naming": lambda x: pieces.Graph(EDGES, names=x),
    "vertices": lambda x: pieces.Graph(EDGES, vertices=x),
    "join": lambda x: pieces.count(EDGES, 2, join=x),
    "joined": lambda x: pieces.count(SHEET, 2, join=[x]),
    "default": lambda x: pieces.best(EDGES, 2, {1: 1}, default_weight=x),
    "unknown": lambda x: pieces.best(EDGES, 2, x, add_unknown=True),
    "side": lambda x: pieces.grid(2, x),
    "lattice": lambda x: pieces.grid(2, 2, lattice=x),
    "wrap": lambda x: pieces.grid(2, 2, wrap=x),
    "board": lambda x: pieces.board(x),
    "unbounded": lambda x: pieces.Lattice(x),
    "read": lambda x: pieces.read(x),
    "columns": lambda x: pieces.read("edges.csv", columns=x),
    "names": lambda x: pieces.read("edges.csv", names=x),
    "sizes": lambda x: pieces.count(SHEET, x),
    "block_size": lambda x: list(pieces.iterate_blocks(SHEET, x)),
    "block_rows": lambda x: list(pieces.iterate_blocks(SHEET, 2, rows=x)),
    "cell": lambda x: pieces.count(SHEET, 2, include=[x]),
    "vertex": lambda x: pieces.count(EDGES, 2, exclude=[x]),
    "seed": lambda x: pieces.sample(SHEET, 2, seed=x),
    "weights": lambda x: pieces.best(SHEET, 2, x),
    "weight": lambda x: pieces.best(EDGES, 2, [1, 2, x]),
    "draw": lambda x: pieces.draw(SHEET, x),
    "shard": lambda x: pieces.count_shard(SHEET, 2, shard=x, output="shard"),
    "merge": lambda x: pieces.merge(x),
} | {
    keyword: lambda x, keyword=keyword: pieces.count(SHEET, 2, **{keyword: x})
    for keyword in (
        "include",
        "method",
        "threads",
        "modulus",
        "progress",
        "executor",
        "workers",
        "checkpoint_every",
    )
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.filterwarnings("ignore::cutwork.Notice")
def test_odd_arguments_are_answered_or_refused_in_one_line(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edges.csv").write_text("1,2\n")
    messages = []
    for oddity in ODDITIES:
        try:
            CALLS[call](oddity)
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert [message for message in messages if not message.isprintable()] == []


def test_a_hand_that_never_ends_is_refused():
    with pytest.raises(InputError, match="more cards"):
        GAME.fewest(itertools.repeat("3"))


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: hands.Game("poker"), "hands split -g poker 3"),
        (lambda: GAME.split("3", costs={"bom": 0}), "hands split -g doudizhu 3 --cost bom=0"),
        (lambda: GAME.moves("3", beat="34"), "hands moves -g doudizhu 3 --beat 34"),
        (lambda: pieces.count("absent.csv", 3), "pieces count --graph absent.csv -k 3"),
        (lambda: pieces.count(SHEET, 0), "pieces count --grid 2x2 -k 0"),
        (lambda: pieces.count(SHEET, modulus=0), "pieces count --grid 2x2 --modulus 0"),
        (
            lambda: pieces.grid(3, 3, lattice="hex", wrap="torus"),
            "pieces count --grid 3x3 --lattice hex --wrap torus",
        ),
    ],
)
def test_the_message_is_the_commands(command, call, arguments):
    with pytest.raises(InputError) as error:
        call()
    assert isinstance(error.value, ValueError)
    assert command(*arguments.split()).stderr.endswith(f": {error.value}\n")


@pytest.mark.parametrize(
    ("call", "keyword"),
    [
        (lambda: hands.Game("guandan"), "level="),
        (lambda: hands.Game("tichu", 5), "level="),
        (lambda: GAME.split("3334D"), "notation douzero"),
    ],
)
def test_a_message_names_the_keyword_and_not_the_flag(call, keyword):
    with pytest.raises(InputError, match=keyword) as error:
        call()
    assert "--" not in str(error.value)


@pytest.mark.parametrize(
    "kind", [InputError, cutwork.TimeLimitError, cutwork.MemoryLimitError, cutwork.WriteError]
)
def test_errors_survive_the_way_back_from_a_worker(kind):
    error = pickle.loads(pickle.dumps(kind("why")))
    assert (type(error), str(error)) == (kind, "why")
