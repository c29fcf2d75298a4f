#pragma once

#include <vector>

#include "core/run/stop_poller.hpp"
#include "hands/endgame/deal.hpp"

namespace cutwork::hands::endgame {

/// The least that the plays of a split of a hand can cost. A play that may only be the last counts as any
/// other.
class SplitCosts {
public:
    /// `costs` is by play.
    SplitCosts(const Deal& deal, StopPoller& poller, std::vector<int> costs);

    [[nodiscard]] int of_play(std::uint32_t play) const { return costs_[play]; }
    /// The cards must be of one seat.
    [[nodiscard]] int of_hand(CardSet hand) {
        const RatedHand& known = place_of(hand);
        return known.hand == hand ? known.cost : find(hand);
    }

    /// The most that it will take.
    [[nodiscard]] std::size_t bytes() const { return most_hands_ * sizeof(RatedHand); }

private:
    struct RatedHand {
        CardSet hand = 0;
        int cost = 0;
    };

    [[nodiscard]] RatedHand& place_of(CardSet hand) { return hands_[hash_of(hand) & (hands_.size() - 1)]; }
    [[nodiscard]] int find(CardSet hand);

    const Deal& deal_;
    StopPoller& poller_;
    std::vector<int> costs_;
    std::size_t most_hands_;
    std::vector<RatedHand> hands_;  // A cache in which a hand has one place. It grows as it is used.
    std::size_t found_ = 0;
};

}  // namespace cutwork::hands::endgame
