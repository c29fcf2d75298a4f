#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "core/run/split_mix.hpp"
#include "cutwork/detail/hands_dealing.hpp"
#include "cutwork/error.hpp"

namespace cutwork::detail {

DealtHands deal_hands(const hands::Game& game, int seats, int cards, std::optional<std::uint64_t> seed) {
    std::vector<hands::Card> deck;
    for (const hands::Card card : game.cards()) deck.insert(deck.end(), game.copies(), card);
    if (std::int64_t{seats} * cards > std::ssize(deck)) {
        throw InputError(fmt::format("{} hands of {} cards cannot be dealt from the {} cards of {}", seats,
                                     cards, deck.size(), game.name()));
    }
    DealtHands dealt{.seed = seed ? *seed : SplitMix::fresh_seed()};
    SplitMix(dealt.seed).shuffle(std::span(deck));
    for (int seat = 0; seat < seats; ++seat)
        dealt.hands.push_back(game.hand(std::span(deck).subspan(seat * cards, cards)));
    return dealt;
}

std::vector<hands::Card> in_deck_order(const hands::Game& game, const hands::Hand& hand) {
    std::vector<hands::Card> cards = hand.cards();
    std::ranges::sort(cards, {}, [&](hands::Card card) {
        return std::pair(std::ranges::find(game.ranks(), card.rank), std::ranges::find(game.cards(), card));
    });
    return cards;
}

}  // namespace cutwork::detail
