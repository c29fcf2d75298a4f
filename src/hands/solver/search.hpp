#pragma once

// The exact search for a best split, for any rules: a depth-first branch and bound.
//
// It takes plays out of the hand in three stages: straight flushes, flushes, runs. After each play, the set
// table scores what remains in one look-up, as if it were to be played in sets alone. A flush, or a run with
// kickers, does not choose those cards when it is taken, which would multiply the branches. They stay
// *pending*, and the table gives a lower bound by letting any cards serve. Only if that bound would be a new
// best does the search look for cards that the rules allow, guided by the same table.

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/run/stop_poller.hpp"
#include "hands/solver/costed_solver.hpp"
#include "hands/solver/run_walk.hpp"

namespace cutwork::hands {

/// A hand as the search sees it.
struct Holding {
    Stock stock;
    /// Needed only if the solver has suited forms. It may list more cards than `stock` has left: a play that
    /// ignores suits takes whichever cards the suited plays do not.
    SuitCounts suits{};
    bool has_last_play = false;  ///< Whether a play already taken out must be the last, so that no other can.

    [[nodiscard]] Holding without(const Pattern& play) const {
        Holding rest{stock - play.cards, suits, has_last_play || play.form->last_only};
        if (play.suit != Suit::none) rest.suits[index_of(play.suit)] -= play.cards.naturals;
        return rest;
    }
};

/// What a caller knows of the answer, and cares to know.
struct ScoreWindow {
    Score floor = 0;           ///< No split scores less.
    Score ceiling = no_score;  ///< If none scores less than this, it is returned.
};

/// `best_score` with no fast path. `only_planes`, for a small hand, leaves out the splits that have none.
[[nodiscard]] Score general_best_score(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                                       ScoreWindow window, bool only_planes = false);

/// The score of a best split. Allocates nothing.
[[nodiscard]] inline Score best_score(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                                      ScoreWindow window = {}) {
    if (!solver.suited().empty() || !solver.tables().forms.last_plays().empty())
        return general_best_score(solver, hand, poller, window);
    const ScoreBounds bounds = walk_runs(solver, hand.stock);
    if (bounds.upper == no_score) return general_best_score(solver, hand, poller, window);
    window = {std::max(window.floor, bounds.lower), std::min(window.ceiling, bounds.upper)};
    if (window.ceiling <= window.floor) return window.ceiling;
    return general_best_score(solver, hand, poller, window, true);
}

/// Takes the suited plays, the last-only play and the runs of a split, whose kickers are still pending, and
/// the cards that they leave. Returns the ceiling from then on.
using RunsVisitor = std::function<Score(std::span<const Pattern> plays, const Remainder& left)>;

/// Shows `visit` every such choice, in every use of the wild cards, whose lower bound is below the ceiling.
void for_each_choice_of_runs(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                             Score ceiling, const RunsVisitor& visit);

/// The score of a best split, and in `plays` its suited plays, last-only play and runs.
[[nodiscard]] Score best_runs(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                              std::vector<Pattern>& plays);

/// The plays of a best split. Which one does not depend on what the solver's tables hold.
[[nodiscard]] std::vector<Pattern> best_patterns(const CostedSolver& solver, const Holding& hand,
                                                 StopPoller& poller);

}  // namespace cutwork::hands
