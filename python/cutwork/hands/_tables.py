"""Whole deals: one with its referee, or many in step."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._arguments import Duration, Path, as_array, whole
from cutwork._control import Control
from cutwork._errors import InputError
from cutwork.hands._batches import MovesBatch
from cutwork.hands._players import Aim, Player, asking
from cutwork.hands._plays import Advice, Card, Move, ToldMove, Turn
from cutwork.hands._rules import Rules


class Table:
    """One deal, and its referee. `Game.table` makes one. A copy, or a pickled one, goes on by itself.

    Seats are numbered from 1, and seat 1 leads first. Where a seat is left out, it is the one to move.
    """

    __slots__ = ("_rules", "_table")

    def __init__(self, rules: Rules, table: _native.Table) -> None:
        self._rules, self._table = rules, table

    @property
    def seats(self) -> int:
        """How many there are."""
        return self._table.seats()

    @property
    def turn(self) -> int:
        """The seat to move or, once the deal is over, the one that moved last."""
        return self._table.turn()

    @property
    def over(self) -> bool:
        """Whether the deal has ended."""
        return self._table.over()

    @property
    def scores(self) -> list[int]:
        """For each seat in order. They are all 0 until the deal is over."""
        return self._table.scores()

    @property
    def shown(self) -> list[Card]:
        """The cards of seat 1 that all have seen, as they were dealt."""
        return self._table.shown()

    @property
    def history(self) -> list[Turn]:
        """Every play and pass so far."""
        return self._table.history()

    @property
    def to_beat(self) -> Turn | None:
        """The play on the table, unless the seat to move leads."""
        return self._table.to_beat()

    def hand(self, seat: int | None = None) -> list[Card]:
        """The cards that a seat now holds, from low to high."""
        return self._table.hand(self._seat(seat))

    def unseen(self, seat: int | None = None) -> list[Card]:
        """The cards that are neither played nor the seat's own: a card counter."""
        return self._table.unseen(self._seat(seat))

    def side(self, seat: int | None = None) -> list[int]:
        """The seats on a seat's side, itself included."""
        return self._table.side(self._seat(seat))

    def moves(self) -> list[Move]:
        """The legal moves as `Game.moves` gives them, and last, where it is legal, a pass with no cards."""
        return self._table.moves()

    def play(self, move: ToldMove) -> None:
        """Makes a move for the seat to move. One that is illegal raises `InputError`, and changes nothing."""
        self._table.play(move)

    def undo(self) -> None:
        """Takes back the last move."""
        self._table.undo()

    def advise(
        self,
        *,
        aim: Aim = "score",
        effort: int = 0,
        seed: int | None = None,
        player: Player | Path | None = None,
        threads: int | None = None,
        time_limit: Duration | None = None,
    ) -> list[Advice]:
        """`Game.advise` for the seat to move, from just what that seat knows."""
        return self._table.advise(asking(aim, effort, seed, player, threads, time_limit))

    def copy(self) -> Table:
        """A table in the same state."""
        return Table(self._rules, self._table.copy())

    def _seat(self, seat: int | None) -> int:
        return self._table.turn() if seat is None else whole(seat, "seat", 1, self._table.seats())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Table:
        return self.copy()

    def __getstate__(self) -> tuple[Rules, Any]:
        return self._rules, self._table.record()

    def __setstate__(self, state: tuple[Rules, Any]) -> None:
        self._rules, record = state
        self._table = _native.Table.replay(self._rules._game, record)

    def __repr__(self) -> str:
        state = f"over, with scores {self.scores}" if self.over else f"seat {self.turn} to move"
        return f"<Table of {self._rules.name}: {state}>"


class Tables:
    """Many tables that move in step, for training. `Game.tables` makes them.

    Each array is new and the caller's own. A copy, or a pickled one, goes on by itself with the same deals.
    """

    __slots__ = ("_columns", "_count", "_observed", "_rules", "_seats", "_tables", "_threads")

    def __init__(self, rules: Rules, tables: _native.Tables, threads: int) -> None:
        self._rules, self._tables, self._threads = rules, tables, threads
        self._count, self._seats, self._columns, self._observed = tables.shape()

    @property
    def seats(self) -> int:
        """How many each table has."""
        return self._seats

    @property
    def turns(self) -> NDArray[np.int32]:
        """The seat to move at each table."""
        return self._tables.turns()

    def moves(self) -> MovesBatch:
        """Each table's moves, in the order of `Table.moves`. A pass is a row of zeros, of kind -1.

        A row is by `Game.cards` where suits matter, and otherwise by `Game.ranks`.
        """
        offsets, cards, kind, rank, left = self._tables.moves()
        return MovesBatch(offsets, cards.reshape(-1, self._columns), kind, rank, left)

    def observe(self) -> NDArray[np.uint8]:
        """A row for each table, of just what its seat to move may know. docs/playing.md lists the columns."""
        return self._tables.observe().reshape(-1, self._observed)

    def step(self, choices: ArrayLike) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """Makes a move at each table, given as an index among that table's own, and returns `scores, done`.

        A table is done if the move ended its deal. Its row of scores is then the result, and it has a new
        deal. The other rows are zeros. An index out of range raises `InputError`, and changes nothing.
        """
        array = choices if type(choices) is np.ndarray else as_array(choices, "choices")
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise InputError(
                f"choices must be {self._count} integers, not {array.dtype} of shape {array.shape}"
            )
        scores, done = self._tables.step(np.ascontiguousarray(array, np.int64))
        return scores.reshape(-1, self._seats), done.view(np.bool_)

    def copy(self) -> Tables:
        """Tables in the same state."""
        return Tables(self._rules, self._tables.copy(), self._threads)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Tables:
        return self.copy()

    def __getstate__(self) -> tuple[Rules, int, int, NDArray[np.uint64]]:
        return self._rules, self._count, self._threads, self._tables.snapshot()

    def __setstate__(self, state: tuple[Rules, int, int, NDArray[np.uint64]]) -> None:
        rules, count, threads, snapshot = state
        tables = _native.Tables.deal(rules._game, count, 0, Control(threads))
        tables.restore(snapshot)
        Tables.__init__(self, rules, tables, threads)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Tables: {self._count} of {self._rules.name}>"
