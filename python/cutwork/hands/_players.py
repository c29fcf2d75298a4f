"""Trained players, the arguments that ask one for advice, and the result of a match."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar

from cutwork import _native
from cutwork._arguments import Duration, Path, describe, path_bytes, text, whole
from cutwork._control import Control, make_control
from cutwork._errors import InputError

Aim: TypeAlias = Literal["score", "win"]
_Value = TypeVar("_Value")

_METHODS = ("built-in", "greedy", "random")
_LARGEST_FILE = 64 << 20


class Player:
    """A network that was trained for one set of rules. It is immutable, and pickles as its file's bytes."""

    __slots__ = ("_bytes", "_player")

    def __init__(self, path: Path) -> None:
        """Reads a file that `Game.train` or `cutwork hands train` wrote."""
        name = os.fsdecode(path_bytes(path, "a player"))
        try:
            with pathlib.Path(name).open("rb") as file:
                self._take(file.read(_LARGEST_FILE), describe(name))
        except OSError as error:
            raise InputError(f"{describe(name)}: cannot be read: {error.strerror}") from None

    @classmethod
    def load(cls, path: Path) -> Player:
        """The same as `Player(path)`."""
        return cls(path)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> Player:
        """The player whose file holds these bytes."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise InputError(f"a player's data must be bytes, not {describe(data)}")
        player = cls.__new__(cls)
        player._take(bytes(data), "the data")
        return player

    def _take(self, data: bytes, source: str) -> None:
        self._bytes, self._player = data, _native.Player.from_bytes(data, source)

    @property
    def game(self) -> str:
        """The name of the game that it was trained for."""
        return self._player.game()

    @property
    def deals(self) -> int:
        """How many deals it has learnt from."""
        return self._player.deals()

    @property
    def seed(self) -> int:
        """That of its training."""
        return self._player.seed()

    def __bytes__(self) -> bytes:
        return self._bytes

    def __reduce__(self) -> tuple[Callable[[bytes], Player], tuple[bytes]]:
        return self.from_bytes, (self._bytes,)

    def __copy__(self) -> Player:
        return self

    def __deepcopy__(self, memo: object) -> Player:
        return self

    def __eq__(self, other: object) -> bool:
        return self._bytes == other._bytes if isinstance(other, Player) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes)

    def __repr__(self) -> str:
        return f"<Player for {self.game}, from {self.deals} deals>"


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """How the first of two contestants did. Each interval is one of 95% confidence."""

    deals: int
    sides: int
    """Each deal is played once from each side, so equal contestants win one game in so many."""
    wins: float
    """Its share of the games."""
    wins_interval: tuple[float, float]
    score: float
    """Its side's mean score in a game."""
    score_interval: tuple[float, float]

    def __repr__(self) -> str:
        wins = "{:.1%} ({:.1%} to {:.1%})".format(self.wins, *self.wins_interval)
        score = "{:+.2f} ({:+.2f} to {:+.2f})".format(self.score, *self.score_interval)
        return f"<Match of {self.deals} deals: wins {wins}, score {score}>"


def native_player(player: Player | Path | None) -> _native.Player | None:
    """A path is read again only if its file has changed."""
    if player is None:
        return None
    if isinstance(player, Player):
        return player._player
    name = os.fsdecode(path_bytes(player, "player"))
    try:
        file = os.stat(name)  # noqa: PTH116 - making a `Path` would add a tenth to the time of advice.
    except OSError:
        return Player(name)._player
    return _remembered(name, (file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns))


@lru_cache(maxsize=16)
def _remembered(name: str, _version: tuple[int, ...]) -> _native.Player:
    return Player(name)._player


def asking(
    aim: Aim,
    effort: int,
    seed: int | None,
    player: Player | Path | None,
    threads: int | None,
    time_limit: Duration | None,
) -> tuple[str, int, int, _native.Player | None, int, Control | None]:
    """The arguments of `advise`, as the binding takes them. A `Control` is made only where one is needed."""
    return (
        text(aim, "aim"),
        whole(effort, "effort", 0, _native.MAX_EFFORT),
        0 if seed is None else whole(seed, "seed"),
        native_player(player),
        0 if threads is None else whole(threads, "threads", 1, 2**16),
        None if time_limit is None else make_control(time_limit=time_limit),
    )


def entry(contestant: Player | Path, aim: str, effort: int) -> tuple[str, _native.Player | None, str, int]:
    """A contestant, as the binding takes it."""
    manner = text(aim, "aim"), whole(effort, "effort", 0, _native.MAX_EFFORT)
    if isinstance(contestant, str) and contestant in _METHODS:
        return contestant, None, *manner
    if not isinstance(contestant, Player) and not os.path.lexists(path_bytes(contestant, "a contestant")):
        raise InputError(f"{describe(contestant)} is not a player's file, nor one of {', '.join(_METHODS)}")
    return "player", native_player(contestant), *manner


def for_both(value: _Value | tuple[_Value, _Value], name: str) -> tuple[_Value, _Value]:
    """An argument of a match, for each of the two contestants."""
    if not isinstance(value, tuple | list):
        return value, value
    if len(value) != 2:
        raise InputError(f"{name} must be one value, or two for the two contestants, not {describe(value)}")
    return value[0], value[1]
