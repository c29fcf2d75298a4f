#include "hands/endgame/split_costs.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cutwork::hands::endgame {
namespace {

constexpr std::size_t first_hands = 256;

/// A power of two that is about the number of hands that the seats can come down to, within bounds.
std::size_t cache_size(const Deal& deal) {
    std::size_t hands = 0;
    for (const CardSet cards : deal.cards) {
        std::size_t parts = 1;
        for (CardSet bottoms = cards & deal.group_bottoms; bottoms != 0; bottoms &= bottoms - 1)
            parts *=
                2 + static_cast<std::size_t>(std::countr_zero(deal.group_tops >> std::countr_zero(bottoms)));
        hands += parts;
    }
    return std::bit_ceil(std::clamp<std::size_t>(hands, first_hands, 1U << 17U));
}

}  // namespace

SplitCosts::SplitCosts(const Deal& deal, StopPoller& poller, std::vector<int> costs)
    : deal_(deal),
      poller_(poller),
      costs_(std::move(costs)),
      most_hands_(cache_size(deal)),
      hands_(first_hands) {}

// Some play of a split holds the hand's lowest card.
int SplitCosts::find(CardSet hand) {
    if (hand == 0) return 0;
    poller_.step();
    int least = std::numeric_limits<int>::max();
    for (const Action& lead : deal_.leads_from[std::countr_zero(hand)]) {
        if ((hand & lead.cards) == lead.cards)
            least = std::min(least, costs_[lead.play] + of_hand(deal_.without(hand, lead)));
    }
    if (2 * ++found_ > hands_.size() && hands_.size() < most_hands_) {
        for (const RatedHand known : std::exchange(hands_, std::vector<RatedHand>(2 * hands_.size())))
            if (known.hand != 0) place_of(known.hand) = known;
    }
    place_of(hand) = {hand, least};
    return least;
}

}  // namespace cutwork::hands::endgame
