"""What a game answers with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, overload

from cutwork.hands._pictures import splits_as_svg

Card: TypeAlias = Any
"""Text in the game's notation, or an int if the hand was given as DouZero's integers."""


class Play(NamedTuple):
    """Cards that may be played together."""

    kind: str
    cards: tuple[Card, ...]
    """The hand's own cards: the body from low to high, then the kickers."""
    rank: Card
    """The main rank: that of a set, of the body of a play with kickers, or at the top of a run or flush."""
    wilds: tuple[tuple[Card, Card], ...]
    """Each wild card, with what it stands for."""

    def __repr__(self) -> str:
        return f"<Play {self}>"

    def __str__(self) -> str:
        return _spell(self)


class Move(NamedTuple):
    """A play, with the fields of a `Play`, and what it leaves."""

    kind: str
    cards: tuple[Card, ...]
    rank: Card
    wilds: tuple[tuple[Card, Card], ...]
    left: int
    """The plays in the best split of the other cards."""
    cost: int
    cost_left: int
    """The cost of that split."""

    def __repr__(self) -> str:
        return f"<Move {_spell(self)}, {self.left} left>"


class Advice(NamedTuple):
    """A legal move, with the fields of a `Play`, and a player's estimates for it. A pass has no cards."""

    kind: str
    cards: tuple[Card, ...]
    rank: Card
    wilds: tuple[tuple[Card, Card], ...]
    win: float
    """The estimated chance that the seat's side wins after this move."""
    score: float
    """The seat's estimated mean score."""
    certain: bool
    """Whether the win was proved, however the unseen cards lie and the opponents play."""

    def __repr__(self) -> str:
        win = "a certain win" if self.certain else f"win about {min(max(self.win, 0.01), 0.99):.0%}"
        return f"<Advice {_spell(self)}: {win}, score about {self.score:+.2f}>"


class Turn(NamedTuple):
    """A seat's move in a game. Seats are numbered from 1."""

    seat: int
    play: Play

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.play}"


Hand: TypeAlias = str | Iterable[str | SupportsIndex]
AnyPlay: TypeAlias = Play | Move | Advice
ToldMove: TypeAlias = Hand | AnyPlay | Turn
"""Cards, "CARDS as KIND:RANK", "pass", or a move that cutwork gave. No cards are a pass too."""


@dataclass(frozen=True, slots=True, repr=False)
class Split:
    """Plays that use every card of a hand once, the longest first. Jupyter shows it as a picture."""

    plays: tuple[Play, ...]
    cost: int
    _notation: str = field(default="default", compare=False)

    @property
    def count(self) -> int:
        """The number of plays."""
        return len(self.plays)

    def __repr__(self) -> str:
        cost = "" if self.cost == self.count else f" at cost {self.cost}"
        return f"<Split in {self.count}{cost}: {' | '.join(map(str, self.plays))}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self.plays))

    def _repr_svg_(self) -> str:
        return splits_as_svg([self.plays], self._notation)


@dataclass(frozen=True, slots=True, repr=False)
class Arrangement:
    """A split as a player would lay it out: bombs first, then the longest plays. Jupyter shows a picture."""

    plays: tuple[Play, ...]
    score: int
    """1 for each play but a bomb, less `bomb_worth` for each bomb."""
    bombs: int
    _notation: str = field(default="default", compare=False)

    @property
    def count(self) -> int:
        """The number of plays."""
        return len(self.plays)

    def __repr__(self) -> str:
        return f"<Arrangement of score {self.score}: {' | '.join(map(str, self.plays))}>"

    def __str__(self) -> str:
        return "\n".join(map(str, self.plays))

    def _repr_svg_(self) -> str:
        return splits_as_svg([self.plays], self._notation)


@dataclass(frozen=True, slots=True, repr=False)
class BestSplits:
    """Distinct best splits of one hand, which it iterates over."""

    splits: tuple[Split, ...]
    complete: bool
    """False if the limit left some out."""

    def __iter__(self) -> Iterator[Split]:
        return iter(self.splits)

    def __len__(self) -> int:
        return len(self.splits)

    @overload
    def __getitem__(self, index: int) -> Split: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Split, ...]: ...
    def __getitem__(self, index: int | slice) -> Split | tuple[Split, ...]:
        return self.splits[index]

    def __repr__(self) -> str:
        return f"<BestSplits: {'all' if self.complete else 'the first'} {len(self)}>"

    def _repr_svg_(self) -> str | None:
        most_shown = 50
        if not 0 < len(self) <= most_shown:
            return None
        return splits_as_svg([split.plays for split in self], self[0]._notation)


@dataclass(frozen=True, slots=True, repr=False)
class Check:
    """What some cards are as one play. It is true if they are one, and beat any play that was given."""

    kinds: tuple[str, ...]
    readings: tuple[Play, ...]
    """One for each kind and main rank that the cards can have."""
    reason: str
    """Why there is no reading, if there is none."""
    beats: bool | None = None
    """If a play to beat was given, whether some reading beats it."""
    last_only: bool = False
    """Whether the cards are legal only as the play that empties a hand."""

    @property
    def legal(self) -> bool:
        """Whether the cards are a play."""
        return bool(self.readings)

    def __bool__(self) -> bool:
        return self.legal if self.beats is None else self.beats

    def __repr__(self) -> str:
        if not self.legal:
            return f"<Check: no play; {self.reason}>"
        verdict = {None: "", True: ", which beats it", False: ", which does not beat it"}[self.beats]
        return f"<Check: {' or '.join(self.kinds)}{verdict}>"


def _spell(play: AnyPlay) -> str:
    wilds = ", ".join(f"{card} as {stands_for}" for card, stands_for in play.wilds)
    return " ".join([play.kind, *map(str, play.cards)]) + (f" ({wilds})" if wilds else "")
