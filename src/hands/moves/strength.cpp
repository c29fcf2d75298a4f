#include "hands/moves/strength.hpp"

#include <algorithm>
#include <utility>

namespace cutwork::hands {
namespace {

bool are_peers(const Form& a, const Form& b) {
    return a.kind == b.kind && a.size == b.size && a.length == b.length;
}

bool wins_by_ladder(const Rules& rules, const Form& form, const Strength& table) {
    if (form.step == off_ladder) return false;
    if (table.form->step != off_ladder)
        return std::pair(form.step, form.size) > std::pair(table.form->step, table.form->size);
    const LadderStep& step = rules.ladder[form.step];
    return step.beats_all ||
           std::any_of(step.victims.begin(), step.victims.end(), [&](LadderStep::Victim victim) {
               return victim.kind == table.form->kind && victim.rank == table.rank;
           });
}

}  // namespace

Strength strength_of(const CompiledGame& game, const Pattern& pattern, const SuitCounts& suits) {
    const Deck& deck = game.deck();
    const Form& form = *pattern.form;
    if (game.is_half_step(pattern)) {
        return {&form, game.rules().wild.specials.front(), deck.height_of(deck.ranks().front()) - 1, 0, true};
    }
    const int base = tier_of(pattern) * height_span;
    if (game.is_top_set(pattern)) {
        const std::vector<Rank>& specials = game.rules().wild.specials;
        return {&form, specials.empty() ? deck.rank_in(form.top) : specials.front(), base + top_height};
    }
    int top = form.top;
    int height = base + form.height;
    if (form.shape == Shape::flush) {
        top = *std::find_if(deck.slots_rising().rbegin(), deck.slots_rising().rend(),
                            [&](int slot) { return pattern.reading[slot] > 0; });
        height = deck.height_of(deck.rank_in(top));
    }
    int suit_height = deck.height_of(pattern.suit);
    if (game.rules().kinds[form.kind].suit_first) height += suit_height * height_span;
    if (deck.ranks_suits() && pattern.suit == Suit::none) {
        const bool wild_on_top = pattern.cards.naturals[top] < pattern.reading[top];
        for (const Suit suit : all_suits) {
            if (wild_on_top || suits[index_of(suit)][top] > 0)
                suit_height = std::max(suit_height, deck.height_of(suit));
        }
    }
    return {&form, deck.rank_in(top), height, suit_height, false};
}

bool may_beat(const CompiledGame& game, const Form& form, const Strength& table) {
    if (table.rank == game.rules().lead_only) return false;
    return are_peers(form, *table.form) || wins_by_ladder(game.rules(), form, table);
}

bool beats(const CompiledGame& game, const Strength& play, const Strength& table) {
    if (play.rank == game.rules().lead_only || !may_beat(game, *play.form, table)) return false;
    if (!are_peers(*play.form, *table.form)) return true;
    if (play.half_step) return game.deck().height_of(play.rank) > table.height;
    return std::pair(play.height, play.suit_height) > std::pair(table.height, table.suit_height);
}

}  // namespace cutwork::hands
