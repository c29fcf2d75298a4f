#pragma once

// The exact search for the best arrangements of a hand, by branch and bound in four stages.
//
// 1. Bombs. A bomb has a negative price, which the solver cannot take. But a hand holds few, so each multiset
//    of them is tried, and the fewest plays of the other cards bounds its score.
// 2. Runs. The solver's own search lists the choices of runs that can still make the score.
// 3. The bodies of the other plays, but for singles and pairs.
// 4. Kickers (kicker_search.hpp). What they leave is played as singles and pairs.
//
// The first three stages settle an arrangement's *outline*. Two arrangements with one outline differ only in
// kickers and suits, so only the better is kept.

#include <vector>

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// The plays of up to `count` best arrangements with different outlines, the best first.
/// `Game::arrange` states the order.
[[nodiscard]] std::vector<std::vector<Pattern>> best_arrangements(const CompiledGame& game,
                                                                  const Holding& hand, int bomb_worth,
                                                                  std::size_t count, StopPoller& poller);

}  // namespace cutwork::hands
