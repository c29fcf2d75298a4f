"""Hands: the fewest legal plays that empty a hand of cards, and which plays.

>>> Game("doudizhu").split("33344456BR").count
2
"""

from cutwork.hands._batches import MovesBatch
from cutwork.hands._contests import Verdict, judge, verify
from cutwork.hands._endgames import Solution
from cutwork.hands._game import Game
from cutwork.hands._odds import Chance, Odds
from cutwork.hands._players import Match, Player
from cutwork.hands._plays import Advice, Arrangement, BestSplits, Check, Move, Play, Split, Turn
from cutwork.hands._rules import BuiltInGame, games
from cutwork.hands._tables import Table, Tables

__all__ = [
    "Advice",
    "Arrangement",
    "BestSplits",
    "BuiltInGame",
    "Chance",
    "Check",
    "Game",
    "Match",
    "Move",
    "MovesBatch",
    "Odds",
    "Play",
    "Player",
    "Solution",
    "Split",
    "Table",
    "Tables",
    "Turn",
    "Verdict",
    "games",
    "judge",
    "verify",
]
