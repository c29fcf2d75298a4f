"""The question and the answer of `Game.solve`."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from cutwork._arguments import describe, text, whole
from cutwork._errors import InputError
from cutwork.hands._plays import Hand, Play, Turn


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    """Who wins with all cards face up. It is true if the side to move does.

    A pass is a `Play` of kind "pass", with no cards and None for its rank.
    """

    wins: bool
    moves: tuple[Play, ...]
    """One winning move or all. Empty if there is none."""
    line: tuple[Turn, ...]
    """If asked for, a whole game from here: the quickest win against the longest defence."""
    approximate_line: bool = False
    """Whether the line's effort ran out, so that a quicker win or a longer defence may exist."""
    turn: int = 1
    """The seat to move, once the moves of `after` are made."""

    def __bool__(self) -> bool:
        return self.wins

    def __repr__(self) -> str:
        return f"<Solution: {self._verdict()}>"

    def __str__(self) -> str:
        caveat = ["the line may not be the quickest win or the longest defence"] * self.approximate_line
        return "\n".join([self._verdict(), *map(str, self.line), *caveat])

    def _verdict(self) -> str:
        return f"wins with {' | '.join(map(str, self.moves))}" if self.wins else "loses"


def hand_list(hands: str | Iterable[Hand]) -> str | list[Hand]:
    """The hands of all seats, as the binding takes them."""
    if not isinstance(hands, Iterable):
        raise InputError(f"hands must be text or a list of hands, not {describe(hands)}")
    return hands if isinstance(hands, str) else list(islice(hands, 100))


def seating(
    sides: str | None, turn: int, by: int | None, passed: Iterable[int]
) -> tuple[str, int, int | None, list[int]]:
    """These arguments as the binding takes them. The library checks them against the hands."""
    if not isinstance(passed, Iterable):
        raise InputError(f"passed must be a list of seats, not {describe(passed)}")
    return (
        "" if sides is None else text(sides, "sides"),
        whole(turn, "turn", 1, 4),
        None if by is None else whole(by, "by", 1, 4),
        [whole(seat, "a seat in passed", 1, 4) for seat in passed],
    )
