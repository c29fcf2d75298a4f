#include "hands/endgame/seat_plays.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/run/stop_poller.hpp"
#include "cutwork/error.hpp"
#include "hands/game/card_assigner.hpp"

namespace cutwork::hands::endgame {
namespace {

/// No hand of a size that is dealt comes near, even with four wild cards.
constexpr std::size_t most_plays = 200'000;

void take(SeatPlays::Entry& play, CardSet group, int count) {
    play.cards |= (lowest_card(group) << count) - lowest_card(group);
    play.layers.add(group, count);
}

auto identity_of(const SeatPlays::Entry& play) {
    const Form& form = *play.pattern.form;
    return std::tuple(form.kind, form.size, form.length, play.strength.height, play.strength.suit_height,
                      play.cards);
}

}  // namespace

SeatPlays::SeatPlays(const CompiledGame& game, const Hand& hand, int first_bit, detail::Monitor& monitor)
    : game_(game) {
    const Holding holding = game.holding(hand, game.plain_solver(), Question::beat);
    find_suits_that_matter(holding);
    form_groups(holding, first_bit);
    StopPoller poller(monitor);
    for (const Form& form : game.forms().all()) {
        for_each_pattern(game.forms(), form, holding.stock, holding.suits, [&](const Pattern& pattern) {
            poller.step();
            if (!game.allows(pattern)) return;
            Entry play{.pattern = pattern};
            take(play, wilds_, pattern.cards.wilds);
            choose_groups(play, pattern.cards.naturals, 0);
        });
    }
    std::ranges::stable_sort(plays_, {}, identity_of);
    const auto same = [](const Entry& a, const Entry& b) { return identity_of(a) == identity_of(b); };
    plays_.erase(std::unique(plays_.begin(), plays_.end(), same), plays_.end());
}

// A suit that no play of the whole hand can see cannot be seen in any part of the hand.
void SeatPlays::find_suits_that_matter(const Holding& holding) {
    if (game_.deck().ranks_suits()) telling_ = holding.suits;
    for (const Form* form : game_.forms().suited()) {
        for_each_pattern(game_.forms(), *form, holding.stock, holding.suits, [&](const Pattern& pattern) {
            const int suit = index_of(pattern.suit);
            telling_[suit] =
                telling_[suit].joined(holding.suits[suit].within(pattern.cards.naturals.with_at_least(1)));
        });
    }
}

void SeatPlays::form_groups(const Holding& holding, int first_bit) {
    const auto new_group = [&](int count) -> CardSet {
        if (count == 0) return 0;
        groups_.push_back(((CardSet{1} << count) - 1) << first_bit);
        first_bit += count;
        return groups_.back();
    };
    for (const int slot : game_.deck().slots_rising()) {
        int others = holding.stock.naturals[slot];
        for (int suit = 0; suit < other_suits; ++suit) {
            naturals_[slot][suit] = new_group(telling_[suit][slot]);
            others -= telling_[suit][slot];
        }
        naturals_[slot][other_suits] = new_group(others);
    }
    wilds_ = new_group(holding.stock.wilds);
}

// Adds the play with each way to take its `undecided` cards from their slots' groups. Those of the lowest
// slot come from the groups from `first_suit` on.
void SeatPlays::choose_groups(Entry play, RankCounts undecided, int first_suit) {
    if (undecided.empty()) {
        if (plays_.size() == most_plays)
            throw MemoryLimitError(
                fmt::format("a hand has more than {} plays, which is the limit", most_plays));
        play.strength = strength_of(game_, play.pattern, play.suits);
        plays_.push_back(play);
        return;
    }
    const int slot = undecided.lowest_slot();
    for (int suit = first_suit; suit <= other_suits; ++suit) {
        if (play.pattern.suit != Suit::none && suit != index_of(play.pattern.suit)) continue;
        const CardSet group = naturals_[slot][suit];
        for (int count = std::min(undecided[slot], std::popcount(group)); count > 0; --count) {
            Entry next = play;
            take(next, group, count);
            if (suit != other_suits) next.suits[suit] += RankCounts::of(slot, count);
            choose_groups(next, undecided - RankCounts::of(slot, count),
                          count < undecided[slot] ? suit + 1 : 0);
        }
    }
}

Play SeatPlays::in_cards(const Entry& play, const Hand& hand) const {
    SuitCounts telling = game_.deck().suits_of(packing_of(hand));
    for (int suit = 0; suit < other_suits; ++suit) telling[suit] = telling[suit].common_with(telling_[suit]);
    CardAssigner assigner(game_, hand);
    assigner.reserve(telling);
    Play cards;
    assigner.assign(play.pattern, play.suits, cards);
    return cards;
}

}  // namespace cutwork::hands::endgame
