#pragma once

// Scores what each of a hand's sets leaves, with one walk over its runs in place of one for each set.
//
// Every choice of runs in what a set leaves is also a choice of runs in the whole hand. So the hand's choices
// are listed once, by the score of the best split that has just those runs. If a set could be played beside a
// choice and leave a score s, that choice would score at most s plus the set's price. So the scan for one set
// stops at the first choice that scores too much to improve on what it has found, which is usually early.

#include <cstdint>
#include <span>
#include <vector>

#include "hands/solver/run_walk.hpp"

namespace cutwork::hands {

/// Fills `order` with the indices of `scores` from the least score up, ties in their own order, and spoils
/// `scores`. It makes one pass for each different score, with no branch to mispredict, so it suits few of
/// them.
void order_by_score(std::vector<Score>& scores, std::vector<std::uint32_t>& order);

class RunChoices {
public:
    explicit RunChoices(const CostedSolver& solver) : solver_(solver) {}

    /// Lists the choices of a hand without wild cards. Returns false if there are too many, or if the game
    /// has plays that they leave out.
    [[nodiscard]] bool list(RankCounts hand);
    /// A play that is no run, and bounds on the best score of the listed hand less that play.
    struct SetPlay {
        RankCounts cards;
        Score price = 0;
        ScoreBounds rest{no_score, no_score};
    };

    /// Fills in the `rest` of each.
    void bound_rests(std::span<SetPlay> plays);

private:
    struct RunChoice {
        Remainder left;
        RunSet open = 0;  ///< The runs of `runs_` that may still be added.
        Score spent = 0;
        Score score = 0;
        bool is_exact = true;  ///< Whether any of the cards left may be its pending kickers.
    };

    const CostedSolver& solver_;
    std::vector<const RunTable::Run*> runs_;  // Those that the hand holds.
    std::vector<RunChoice> choices_;
    std::vector<Score> scores_;
    std::vector<std::uint32_t> order_;
    std::vector<SetPlay*> unsettled_;
    std::vector<SetPlay*> fitting_;
};

}  // namespace cutwork::hands
