"""A game, and the questions that it answers about cards in hand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cutwork import _native
from cutwork._arguments import LARGEST_WORD, Duration, describe, text, whole
from cutwork._control import Watcher, make_control, reporting
from cutwork._errors import InputError
from cutwork.hands._batches import MovesBatch, packed_counts, packed_readings
from cutwork.hands._deals import Deals
from cutwork.hands._endgames import Solution, hand_list, seating
from cutwork.hands._odds import Odds, kind_list, odds_from
from cutwork.hands._plays import (
    AnyPlay,
    Arrangement,
    BestSplits,
    Check,
    Hand,
    Move,
    Play,
    Split,
    ToldMove,
)

Costs: TypeAlias = Mapping[str, int]


class Game(Deals):
    """A game's rules, compiled. It is immutable, pickles, and may be used by many threads at once.

    A hand is text such as "33344456BR" or "2h 3c Ts", any iterable of cards, or DouZero's integers (3 to 14,
    17, 20 and 30). Results hold integers if the hand did, and otherwise text in the game's notation.

    The best split is that of least total cost, then of fewest plays. A kind of play costs 1 unless `costs`
    gives it another, from 0 to 1,000; `keep_bombs` makes bombs, rockets and straight flushes cost 0, and
    of the splits of least cost takes one with the most of them.
    """

    __slots__ = ()

    def fewest(self, hand: Hand, *, costs: Costs | None = None, keep_bombs: bool = False) -> int:
        """The number of plays in the best split: without costs, the fewest that empty the hand."""
        if costs is None and not keep_bombs:
            return self._game.fewest(hand)
        return self._game.fewest_at_costs(hand, _cost_list(costs), bool(keep_bombs))

    def fewest_batch(
        self,
        counts: ArrayLike,
        *,
        costs: Costs | None = None,
        keep_bombs: bool = False,
        threads: int | None = None,
        time_limit: Duration | None = None,
        progress: Watcher | None = None,
    ) -> NDArray[np.int32]:
        """`fewest` for each row of an integer array, on every core unless `threads` is given.

        A row says how many are held of each of `ranks`, or of each of `cards`. Only the second form serves
        where suits matter. Any integer type and stride will do; contiguous `uint8` is read in place.
        """
        control = make_control(threads, time_limit, progress=progress)
        with reporting(control):
            rows = packed_counts(counts, len(self._game.ranks()), len(self._game.cards()))
            plays = np.empty(len(rows), np.uint8)
            self._game.fewest_batch(rows, plays, _cost_list(costs), bool(keep_bombs), control)
        return plays.astype(np.int32)

    def split(self, hand: Hand, *, costs: Costs | None = None, keep_bombs: bool = False) -> Split:
        """One best split. The same hand always gets the same one."""
        return Split(*self._game.split(hand, _cost_list(costs), bool(keep_bombs)), self._notation)

    def best_splits(
        self,
        hand: Hand,
        limit: int | None = None,
        *,
        costs: Costs | None = None,
        keep_bombs: bool = False,
        time_limit: Duration | None = None,
    ) -> BestSplits:
        """Every distinct best split, or the first `limit`: a large hand can have millions.

        Splits that differ only in suits that do not matter are one.
        """
        most = LARGEST_WORD if limit is None else whole(limit, "limit")
        control = make_control(time_limit=time_limit)
        splits, complete = self._game.best_splits(hand, most, _cost_list(costs), bool(keep_bombs), control)
        return BestSplits(tuple(Split(*split, self._notation) for split in splits), complete)

    def arrange(
        self,
        hand: Hand,
        *,
        lock: Iterable[Hand | Play] = (),
        bomb_worth: int = 1,
        time_limit: Duration | None = None,
    ) -> Arrangement:
        """The split that a good player would lay out.

        It has the least score, where a bomb scores `-bomb_worth` and any other play 1; then the most bombs;
        then the weakest kickers; then the fewest wild cards outside bombs. `lock` lists plays to keep.
        """
        return self.arrangements(hand, 1, lock=lock, bomb_worth=bomb_worth, time_limit=time_limit)[0]

    def arrangements(
        self,
        hand: Hand,
        count: int,
        *,
        lock: Iterable[Hand | Play] = (),
        bomb_worth: int = 1,
        time_limit: Duration | None = None,
    ) -> list[Arrangement]:
        """The `count` best arrangements that differ by more than kickers and suits, the best first."""
        best = self._game.arrangements(
            hand,
            whole(count, "count", 1, _native.MAX_ARRANGEMENTS),
            _lock_list(lock),
            whole(bomb_worth, "bomb_worth", 0, _native.MAX_COST),
            None if time_limit is None else make_control(time_limit=time_limit),
        )
        return [Arrangement(*arrangement, self._notation) for arrangement in best]

    def moves(
        self,
        hand: Hand,
        beat: Hand | AnyPlay | None = None,
        *,
        beat_as: str | None = None,
        costs: Costs | None = None,
        keep_bombs: bool = False,
    ) -> list[Move]:
        """Each distinct legal play with the plays `left` after it, the best first. Passing is not listed.

        `beat` is the play on the table, as cards or as a `Play` or `Move`; without it, or if it is empty or
        "pass", the hand leads. Where it has several readings, `beat_as="KIND:RANK"` picks one.
        """
        cards, reading = _play_to_beat(beat, beat_as)
        return self._game.moves(hand, cards, reading, _cost_list(costs), bool(keep_bombs))

    def moves_batch(
        self,
        counts: ArrayLike,
        beat: ArrayLike | None = None,
        *,
        beat_as: tuple[ArrayLike, ArrayLike] | None = None,
        costs: Costs | None = None,
        keep_bombs: bool = False,
        threads: int | None = None,
        time_limit: Duration | None = None,
        memory_limit: int | None = None,
        progress: Watcher | None = None,
    ) -> MovesBatch:
        """`moves` for each row of `counts`, as arrays, on every core unless `threads` is given.

        Rows are as in `fewest_batch`. `beat` has a row for each hand, and a row of zeros is a lead. Where
        plays to beat can have several readings, give `beat_as=(kind, rank)`, two arrays as in the result, in
        which a kind of -1 picks no reading.
        """
        control = make_control(threads, time_limit, memory_limit, progress)
        widths = len(self._game.ranks()), len(self._game.cards())
        with reporting(control):
            rows = packed_counts(counts, *widths)
            table = rows[:0] if beat is None else packed_counts(beat, *widths, "beat")
            if beat is not None and len(table) != len(rows):
                raise InputError(f"beat must have a row for each of the {len(rows)} hands, not {len(table)}")
            kinds, ranks = packed_readings(beat_as, len(rows))
            offsets, cards, kind, rank, left = self._game.moves_batch(
                rows, table, kinds, ranks, _cost_list(costs), bool(keep_bombs), control
            )
        return MovesBatch(offsets, cards.reshape(-1, rows.shape[1]), kind, rank, left)

    def check(self, cards: Hand, beat: Hand | AnyPlay | None = None, *, beat_as: str | None = None) -> Check:
        """What these cards are as one play, or why they are none, and whether they beat `beat`."""
        kinds, readings, reason, beats, last_only = self._game.check(cards, *_play_to_beat(beat, beat_as))
        return Check(tuple(kinds), readings, reason, beats, last_only)

    def solve(
        self,
        hands: str | Iterable[Hand],
        beat: Hand | AnyPlay | None = None,
        *,
        beat_as: str | None = None,
        turn: int = 1,
        by: int | None = None,
        passed: Iterable[int] = (),
        sides: str | None = None,
        after: str | Iterable[ToldMove] = (),
        all: bool = False,
        line: bool = False,
        time_limit: Duration | None = None,
        memory_limit: int | None = None,
        progress: Watcher | None = None,
    ) -> Solution:
        """Who wins with all cards face up and best play: the side of the first seat to empty its hand.

        `hands` is text such as "3455KK / 345522", or a list of 2 to 4 hands. Seats are numbered from 1, and
        the rules say who plays with whom, unless `sides` does, as in "ABAB" or "alone". Where each plays
        alone, a win is one that no play of the others can stop. It is the move of seat `turn`. `beat` is the
        play on the table, as in `moves`, made `by` a seat: by default the one before. Where a pass lasts for
        the trick, `passed` names any other seats that are out of this one.

        `after` has moves to make first, written as the history of `advise` is. The answer is then for the
        seat that is to move after them. `all` asks for every winning move and not only one, and `line` for a
        whole game from here: the quickest win against the longest defence.
        """
        control = make_control(None, time_limit, memory_limit, progress)
        with reporting(control):
            wins, moves, turns, approximate, seat = self._game.solve(
                hand_list(hands),
                *_play_to_beat(beat, beat_as),
                seating(sides, turn, by, passed),
                after,
                bool(all),
                bool(line),
                control,
            )
        return Solution(wins, moves, tuple(turns), approximate, seat)

    def odds(
        self,
        held: Hand = "",
        *,
        cards: int | None = None,
        without: Hand = "",
        holds: str | Iterable[str] | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        time_limit: Duration | None = None,
        memory_limit: int | None = None,
        progress: Watcher | None = None,
    ) -> Odds:
        """How the fewest plays is distributed over all deals of `cards` cards, by default the game's hand.

        Every deal has the `held` cards and none of those `without`. With `holds`, which names kinds of play,
        it counts instead the deals that can make one of them. Where the exact answer is out of reach it
        raises `LimitError` at once; `samples` then estimates it from so many random deals.
        """
        control = make_control(threads, time_limit, memory_limit, progress)
        with reporting(control):
            return odds_from(
                *self._game.odds(
                    held,
                    None if cards is None else whole(cards, "cards", 1, _native.MAX_HAND_SIZE),
                    without,
                    kind_list(holds),
                    None if samples is None else whole(samples, "samples", 1),
                    None if seed is None else whole(seed, "seed"),
                    control,
                )
            )


def _play_to_beat(beat: Hand | AnyPlay | None, beat_as: str | None) -> tuple[Hand | None, str]:
    if isinstance(beat, AnyPlay):
        # A Phoenix alone is as high as the card that it was played on, which a play does not tell.
        if beat_as is None and (len(beat.cards) > 1 or beat.wilds):
            beat_as = f"{beat.kind}:{beat.rank}"
        beat = beat.cards
    return beat, "" if beat_as is None else text(beat_as, "beat_as")


def _lock_list(lock: Iterable[Hand | Play]) -> list[Hand]:
    if not isinstance(lock, Iterable):
        raise InputError(f"lock must list plays, as in ['34567', '99'], not {describe(lock)}")
    plays = [lock] if isinstance(lock, str | AnyPlay) else lock
    return [play.cards if isinstance(play, AnyPlay) else play for play in plays]


def _cost_list(costs: Costs | None) -> list[tuple[str, int]]:
    if costs is None:
        return []
    if not isinstance(costs, Mapping):
        raise InputError(f"costs must map kinds to numbers, as in {{'bomb': 0}}, not {describe(costs)}")
    return [
        (text(kind, "a kind"), whole(cost, f"the cost of {describe(kind)}", 0, _native.MAX_COST))
        for kind, cost in costs.items()
    ]
