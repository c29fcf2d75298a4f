"""A game's calls about whole deals: its tables, and its players."""

from __future__ import annotations

from collections.abc import Iterable

from cutwork import _native
from cutwork._arguments import Duration, Path, path_bytes, whole
from cutwork._control import Watcher, make_control, reporting
from cutwork._errors import InputError, TimeLimitError
from cutwork.hands._endgames import hand_list
from cutwork.hands._players import Aim, Match, Player, asking, entry, for_both, native_player
from cutwork.hands._plays import Advice, Hand, ToldMove
from cutwork.hands._rules import Rules
from cutwork.hands._tables import Table, Tables


class Deals(Rules):
    """The part of `Game` that needs a `[table]` in its rules."""

    __slots__ = ()

    def table(
        self, hands: str | Iterable[Hand] | None = None, *, shown: Hand = "", seed: int | None = None
    ) -> Table:
        """A whole deal with its referee: a random one, which a `seed` repeats, or that of these `hands`.

        `hands` is "HAND / HAND / ..." or a list, from seat 1 on. `shown` is those of seat 1's that all saw.
        """
        if hands is None:
            if not isinstance(shown, str) or shown:
                raise InputError("shown goes with hands; a random deal picks its own")
            return Table(self, _native.Table(self._game, None if seed is None else whole(seed, "seed")))
        if seed is not None:
            raise InputError("give hands or a seed, not both")
        return Table(self, _native.Table(self._game, hand_list(hands), shown))

    def tables(
        self,
        count: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
        memory_limit: int | None = None,
    ) -> Tables:
        """Random deals that move in step, on every core unless `threads` is given. The first is `table`'s."""
        control = make_control(threads, memory_limit=memory_limit)
        dealt = _native.Tables.deal(
            self._game, whole(count, "count", 1), None if seed is None else whole(seed, "seed"), control
        )
        return Tables(self, dealt, control.threads)

    def advise(
        self,
        hand: Hand,
        history: str | Iterable[ToldMove] = (),
        shown: Hand = "",
        aim: Aim = "score",
        effort: int = 0,
        seed: int | None = None,
        player: Player | Path | None = None,
        threads: int | None = None,
        *,
        time_limit: Duration | None = None,
    ) -> list[Advice]:
        """Every legal move with estimates of its `win` and `score`, the best first, from what one seat knows.

        The seat is the one to move after the `history`, which has every play and pass from the first lead,
        and it now holds the `hand`. `shown` is the cards of seat 1 that all saw, as they were dealt.

        It plays for the mean score, or with `aim="win"` for a win at any price. At `effort` 0 the network
        answers alone, and each unit adds about 20 ms of search. The advice depends on the `seed`, which is 0
        unless given, and never on the machine. `player` is by default the game's built-in one.
        """
        return _native.advise(
            self._game, hand, history, shown, asking(aim, effort, seed, player, threads, time_limit)
        )

    def strength(self, hand: Hand, *, player: Player | Path | None = None) -> float:
        """The estimated chance of winning as seat 1, over the cards still to come: what a bidder needs."""
        return _native.strength(self._game, hand, native_player(player))

    def train(
        self,
        output: Path,
        deals: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
        time_limit: Duration | None = None,
        progress: Watcher | None = None,
    ) -> Player:
        """Learns a player for these rules, at every level, from so many deals of self-play.

        It saves to `output` as it goes and when Ctrl-C or the time limit stops it, and the same call then
        goes on from there. It replaces no other file. The same rules, deals and seed give the same player.
        """
        control = make_control(threads, time_limit, progress=progress)
        run = (
            path_bytes(output, "output"),
            whole(deals, "deals", 1),
            0 if seed is None else whole(seed, "seed"),
        )
        try:
            with reporting(control):
                _native.train(self._game, *run, control)
        except TimeLimitError as stop:
            raise TimeLimitError(f"{stop}; the work is saved, and the same call goes on from there") from None
        return Player(output)

    def match(
        self,
        first: Player | Path,
        second: Player | Path,
        deals: int = 1000,
        *,
        aim: Aim | tuple[Aim, Aim] = "score",
        effort: int | tuple[int, int] = 0,
        seed: int | None = None,
        threads: int | None = None,
        time_limit: Duration | None = None,
        progress: Watcher | None = None,
    ) -> Match:
        """Plays each deal once from each side, with `first` on that side and `second` in all other seats.

        Each is a `Player`, a path, "built-in", "greedy" or "random". `aim` and `effort` are as in `advise`,
        for both players or as a pair.
        """
        control = make_control(threads, time_limit, progress=progress)
        ours, theirs = map(entry, (first, second), for_both(aim, "aim"), for_both(effort, "effort"))
        run = whole(deals, "deals", 1), 0 if seed is None else whole(seed, "seed")
        with reporting(control):
            return Match(*_native.match(self._game, ours, theirs, *run, control))
