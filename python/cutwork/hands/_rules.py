"""Where a game comes from, and what it tells about itself."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar

from cutwork import _native
from cutwork._arguments import Path, path_bytes, text, whole

_Game = TypeVar("_Game", bound="Rules")


@dataclass(frozen=True)
class BuiltInGame:
    """A game that `Game` knows by name. `rules` is TOML to edit and give to `Game.from_rules`."""

    name: str
    about: str
    rules: str = field(repr=False)


def games() -> dict[str, BuiltInGame]:
    """The built-in games, by name."""
    return {name: BuiltInGame(name, about, rules) for name, about, rules in _native.built_in_games()}


class Rules:
    """The part of `Game` that holds its compiled rules."""

    __slots__ = ("_game", "_notation")

    def __init__(self, name: str, level: str | int | None = None, *, notation: str = "default") -> None:
        """One of `games()`.

        `level` is the level rank, which Guandan requires. `notation` is how cards are read and written:
        "default", "rlcard", "douzero", "danzero" or "bsw".
        """
        self._notation = text(notation, "notation")
        self._game = _native.Game.built_in(text(name, "a game's name"), _level_text(level), self._notation)

    @classmethod
    def load(
        cls: type[_Game], path: Path, level: str | int | None = None, *, notation: str = "default"
    ) -> _Game:
        """The game in a rules file."""
        notation = text(notation, "notation")
        return cls._of(_native.Game.load(path_bytes(path), _level_text(level), notation), notation)

    @classmethod
    def from_rules(
        cls: type[_Game], rules: str, level: str | int | None = None, *, notation: str = "default"
    ) -> _Game:
        """The game in the text of a rules file."""
        notation = text(notation, "notation")
        return cls._of(_native.Game.from_rules(text(rules, "rules"), _level_text(level), notation), notation)

    @classmethod
    def _of(cls: type[_Game], compiled: _native.Game, notation: str) -> _Game:
        game = cls.__new__(cls)
        game._game, game._notation = compiled, notation
        return game

    @property
    def name(self) -> str:
        """The name that its rules give it."""
        return self._game.name()

    @property
    def level(self) -> str | None:
        """The level rank, in a game that has one."""
        return self._game.level()

    @property
    def notation(self) -> str:
        """How it reads and writes cards."""
        return self._notation

    @property
    def rules(self) -> str:
        """The TOML that it was made from."""
        return self._game.rules()

    @property
    def ranks(self) -> list[str]:
        """The ordinary ranks from low to high, whatever the level, then the special cards."""
        return list(self._game.ranks())

    @property
    def cards(self) -> list[str]:
        """Each card of the deck once, by `ranks`, and within a rank by suit from low to high."""
        return list(self._game.cards())

    @property
    def copies(self) -> int:
        """How many of each of `cards` the deck has."""
        return self._game.copies()

    @property
    def hand_size(self) -> int:
        """How many cards a player is dealt."""
        return self._game.hand_size()

    @property
    def kinds(self) -> list[str]:
        """The names of its kinds of play."""
        return self._game.kinds()

    def __getstate__(self) -> tuple[str, str, str]:
        return self.rules, self.level or "", self._notation

    def __setstate__(self, state: tuple[str, str, str]) -> None:
        self._game, self._notation = _native.Game.from_rules(*state), state[2]

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        level = "" if self.level is None else f", level={self.level!r}"
        notation = "" if self._notation == "default" else f", notation={self._notation!r}"
        built_in = games().get(self.name)
        if built_in and built_in.rules == self.rules:
            return f"Game({self.name!r}{level}{notation})"
        return f"<Game {self.name!r} with house rules{level}{notation}>"


def _level_text(level: str | int | None) -> str:
    if level is None:
        return ""
    return text(level, "level") if isinstance(level, str) else str(whole(level, "level"))
