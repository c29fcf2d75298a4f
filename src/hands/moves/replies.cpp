#include "hands/moves/replies.hpp"

#include <algorithm>

namespace cutwork::hands {
namespace {

/// Whether some way to finish the pattern passes the test. It tries the strongest kickers first.
template <class Test>
bool any_completion(const Forms& forms, const PartialPattern& partial, int places, const Test& test) {
    if (partial.pending_kickers == 0) return test(partial);
    for (int place = places - 1; place >= 0; --place) {
        const auto next = partial.with_kicker(forms.slots_rising()[place]);
        if (next && any_completion(forms, *next, place + 1, test)) return true;
    }
    return false;
}

bool has_reply_of(const CompiledGame& game, const Form& form, const Holding& cards, Suit suit,
                  const Strength& table) {
    Stock stock = cards.stock;
    if (suit != Suit::none) stock.naturals = stock.naturals.common_with(cards.suits[index_of(suit)]);
    const auto partial = PartialPattern::begin(form, stock);
    if (!partial) return false;
    const auto wins = [&](const Pattern& pattern) {
        return game.allows(pattern) && beats(game, strength_of(game, pattern, cards.suits), table);
    };
    // Kickers never make a play stronger, though wild cards in place of natural ones can.
    if (form.shape != Shape::flush && stock.wilds == 0 && !wins(partial->pattern)) return false;
    return any_completion(game.forms(), *partial, game.forms().slots(), [&](const PartialPattern& done) {
        if (form.shape == Shape::flush && game.forms().is_straight_flush(done.pattern.reading)) return false;
        bool found = false;
        for_each_substitution(done.pattern.cards, done.left.wilds, every_ordinary_slot, [&](Stock taken) {
            found = found || wins({&form, done.pattern.reading, taken, suit});
        });
        return found;
    });
}

}  // namespace

bool has_reply(const CompiledGame& game, const Holding& cards, const Strength& table, int size) {
    bool found = false;
    const auto try_form = [&](const Form& form) {
        if (found || form.size > size || (form.last_only && form.size != size) ||
            !may_beat(game, form, table))
            return;
        const auto in_suit = [&](Suit suit) { return has_reply_of(game, form, cards, suit, table); };
        found = form.suited ? std::ranges::any_of(all_suits, in_suit) : in_suit(Suit::none);
    };
    game.form_index().for_each_within(cards.stock, try_form, table.form);
    return found;
}

}  // namespace cutwork::hands
