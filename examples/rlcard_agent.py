"""cutwork's Dou Dizhu player as an agent for RLCard, against RLCard's own rule agent.

usage: pip install rlcard; python rlcard_agent.py [GAMES]
"""

import sys
from typing import Any

import numpy as np
import rlcard
from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

from cutwork import hands

GAME = hands.Game("doudizhu", notation="rlcard")


class CutworkAgent:
    """It goes wherever RLCard takes an agent. Each unit of `effort` adds about 20 ms of search to a move."""

    use_raw = True  # It reads and writes cards as text.

    def __init__(self, effort: int = 0) -> None:
        self.effort = effort

    def step(self, state: dict[str, Any]) -> str:
        seen = state["raw_obs"]
        history = [action for _, action in seen["trace"]]
        # `shown` is the three cards as they were dealt, and RLCard strikes them off as they are played.
        shown = seen["seen_cards"] if len(seen["seen_cards"]) == 3 else ""
        best = GAME.advise(seen["current_hand"], history, shown=shown, aim="win", effort=self.effort)[0]
        return "".join(sorted(best.cards, key=GAME.ranks.index)) or "pass"

    def eval_step(self, state: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        return self.step(state), {}


def main(games: int) -> None:
    np.random.seed(1)  # The rule agent draws from this generator.
    ours, theirs = CutworkAgent(), DouDizhuRuleAgentV1()
    table = rlcard.make("doudizhu", config={"seed": 1})
    won = 0
    for game in range(games):
        is_landlord = game % 2 == 0
        table.set_agents([ours, theirs, theirs] if is_landlord else [theirs, ours, ours])
        _, payoffs = table.run()
        won += payoffs[0 if is_landlord else 1] > 0
    print(f"cutwork won {won} of {games} games.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
