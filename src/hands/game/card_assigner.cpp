#include "hands/game/card_assigner.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace cutwork::hands {
namespace {

int weakest_slot(const Deck& deck, RankCounts cards) {
    int weakest = cards.lowest_slot();
    while (!(cards = cards.without_slot(cards.lowest_slot())).empty()) {
        const int slot = cards.lowest_slot();
        if (deck.height_of(deck.rank_in(slot)) < deck.height_of(deck.rank_in(weakest))) weakest = slot;
    }
    return weakest;
}

/// A plain run whose cards happen to share a suit is better called a straight flush, if that costs the same.
void name_straight_flush(const CompiledGame& game, const CostedSolver& solver, const Pattern& pattern,
                         Play& play) {
    const auto of_first_suit = [&](Card card) {
        return card.suit == play.cards.front().suit && card.suit != Suit::none;
    };
    const Form& plain = *pattern.form;
    if (plain.shape != Shape::run || plain.suited || pattern.cards.wilds > 0) return;
    if (!std::all_of(play.cards.begin(), play.cards.end(), of_first_suit)) return;
    for (const Form* form : game.forms().suited()) {
        if (form->body != pattern.reading || form->top != plain.top) continue;
        if (solver.price(*form) == solver.price(plain)) play.kind = game.kinds()[form->kind];
    }
}

}  // namespace

CardAssigner::CardAssigner(const CompiledGame& game, const Hand& hand)
    : game_(&game), free_(game.deck().suits_of(packing_of(hand))), has_suits_(free_ != SuitCounts{}) {
    if (game.deck().stock_of(packing_of(hand)).wilds == 0) return;
    const std::vector<Card> cards = hand.cards();
    std::copy_if(cards.begin(), cards.end(), wilds_.begin(),
                 [&](Card card) { return game.deck().is_wild(card); });
}

void CardAssigner::reserve(const SuitCounts& cards) {
    for (int suit = 0; suit < 4; ++suit) {
        assert(free_[suit].contains(cards[suit]));
        free_[suit] -= cards[suit];
    }
}

void CardAssigner::assign(const Pattern& pattern, SuitCounts reserved, Play& play) {
    const Form& form = *pattern.form;
    const Deck& deck = game_->deck();
    assert(pattern.cards.size() == form.size && pattern.reading.total() == form.size);
    play.kind = game_->kinds()[form.kind];
    play.rank = deck.rank_in(form.top);
    play.cards.resize(form.size);
    if (game_->is_half_step(pattern) || game_->is_top_set(pattern)) {
        for (Card& card : play.cards) card = wilds_[wilds_assigned_++];
        play.rank = play.cards.front().rank;
        return;
    }
    RankCounts unassigned = pattern.reading;
    auto next = play.cards.begin();
    const auto assign_rank = [&](int slot) {
        const Card bare{deck.rank_in(slot)};
        const auto naturals_end = next + pattern.cards.naturals[slot];
        const auto end = next + pattern.reading[slot];
        for (; next != naturals_end; ++next) *next = has_suits_ ? natural(slot, reserved) : bare;
        for (; next != end; ++next) {
            *next = wilds_[wilds_assigned_++];
            play.wilds.push_back({*next, {bare.rank, pattern.suit}});
        }
        unassigned = unassigned.without_slot(slot);
    };
    if (form.shape == Shape::set) assign_rank(form.top);
    if (form.shape == Shape::run) {
        const std::vector<Rank>& order = game_->rules().kinds[form.kind].ranks;
        for (int place = form.first; place < form.first + form.length; ++place)
            assign_rank(deck.slot_of(order[place]));
    }
    while (!unassigned.empty()) {
        const int slot = weakest_slot(deck, unassigned);
        assign_rank(slot);
        if (form.shape == Shape::flush) play.rank = deck.rank_in(slot);
    }
}

Card CardAssigner::natural(int slot, SuitCounts& reserved) {
    const Rank rank = game_->deck().rank_in(slot);
    for (SuitCounts* pile : {&reserved, &free_}) {
        for (const Suit suit : all_suits) {
            RankCounts& cards = (*pile)[index_of(suit)];
            if (cards[slot] == 0) continue;
            cards -= RankCounts::of(slot);
            return {rank, suit};
        }
    }
    return {rank};
}

Split assign_split(const CompiledGame& game, const CostedSolver& solver, const Hand& hand,
                   std::vector<Pattern> patterns) {
    const auto place = [](const Pattern& play) {
        return std::tuple(-play.form->size, play.form->height, play.form->kind, play.reading, play.suit,
                          play.cards.naturals);
    };
    std::sort(patterns.begin(), patterns.end(),
              [&](const Pattern& a, const Pattern& b) { return place(a) < place(b); });
    CardAssigner assigner(game, hand);
    for (const Pattern& pattern : patterns) assigner.reserve(fixed_suits(pattern));
    Split split;
    split.plays.reserve(patterns.size());
    for (const Pattern& pattern : patterns) {
        assigner.assign(pattern, fixed_suits(pattern), split.plays.emplace_back());
        name_straight_flush(game, solver, pattern, split.plays.back());
        split.cost += cost_of(solver.price(*pattern.form));
    }
    return split;
}

}  // namespace cutwork::hands
