#pragma once

// The weakest kickers for plays whose bodies are chosen, by depth-first branch and bound.
//
// Kickers are chosen one at a time. After each, the set table says in one look-up whether the other cards can
// still be played in the plays allowed, and the weakest cards left bound the weight that is still to come.
// The cards of a flush are chosen in the same way, and weigh nothing.

#include <optional>
#include <vector>

#include "hands/solver/search.hpp"

namespace cutwork::hands {

class KickerSearch {
public:
    struct WeakestKickers {
        std::vector<Pattern> plays;  ///< With their kickers.
        Stock left;                  ///< The cards in none of them.
        KickerWeight weight = 0;
    };

    /// `leftovers` scores the cards that end up in none of the plays.
    KickerSearch(const Forms& forms, const SetTable& leftovers, StopPoller& poller)
        : forms_(forms), leftovers_(leftovers), poller_(poller) {}

    /// Completes `bodies`, whose flushes come first, from `left`, so that the leftovers score at most `most`
    /// and the kickers weigh less than `limit`. `suits` are those that suited runs have not taken.
    [[nodiscard]] std::optional<WeakestKickers> weakest(const std::vector<Pattern>& bodies,
                                                        const Remainder& left, const SuitCounts& suits,
                                                        Score most, KickerWeight limit);

private:
    /// What one play may still take. Its kickers are chosen from the strongest down.
    struct Vacancy {
        std::size_t play = 0;
        int kickers = 0;
        RankCounts room;
        std::size_t places = 0;  ///< How many of the weakest slots are open to it.
    };

    void begin_play(std::size_t play, const Remainder& left, KickerWeight weight);
    void choose_kicker(const Vacancy& vacancy, const Remainder& left, KickerWeight weight);
    void end_play(std::size_t play, const Remainder& left, KickerWeight weight);
    [[nodiscard]] bool lacks_kickers(const Vacancy& vacancy, const Remainder& left) const;
    [[nodiscard]] KickerWeight least_weight_to_come(const Remainder& left) const;

    const Forms& forms_;
    const SetTable& leftovers_;
    StopPoller& poller_;
    std::vector<Pattern> plays_;
    SuitCounts suits_;
    Score most_ = 0;
    KickerWeight limit_ = 0;
    std::optional<WeakestKickers> found_;
};

}  // namespace cutwork::hands
