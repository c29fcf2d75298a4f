#pragma once

// Patterns are plays by rank: a form with its kickers and wild cards decided.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "hands/plays/forms.hpp"

namespace cutwork::hands {

struct Pattern {
    const Form* form = nullptr;
    RankCounts reading;  ///< The ranks that its cards stand for.
    Stock cards;
    Suit suit = Suit::none;  ///< Only if the form is suited.
};

/// Plays of a `wilds_first` kind rise from part wild, which is 0, through natural to all wild.
[[nodiscard]] inline int tier_of(const Pattern& pattern) {
    if (!pattern.form->wilds_first) return 0;
    return pattern.cards.wilds == 0 ? 1 : pattern.cards.naturals.empty() ? 2 : 0;
}

/// The cards of a flush weigh nothing. Natural cards are spread over as many kickers as they can be.
[[nodiscard]] inline KickerWeight weight_of_kickers(const Forms& forms, const Pattern& pattern) {
    const Form& form = *pattern.form;
    KickerWeight weight = 0;
    if (form.suited) return weight;
    for (RankCounts left = pattern.reading - form.body; !left.empty();
         left = left.without_slot(left.lowest_slot())) {
        const int slot = left.lowest_slot();
        const int anchored = std::min(left[slot], pattern.cards.naturals[slot] * form.kicker_size);
        weight += forms.weight_of_kicker(slot, {RankCounts::of(slot, anchored)}) +
                  forms.weight_of_kicker(slot, {{}, left[slot] - anchored});
    }
    return weight;
}

/// The cards that make `wanted`, natural while they last, if the stock has them.
/// A wild card never stands for a special card. `wanted` has at most 7 in a slot.
[[nodiscard]] inline std::optional<Stock> cover(RankCounts wanted, Stock stock) {
    const RankCounts missing = stock.naturals.missing_from(wanted);
    const int wilds = missing.total();
    if (wilds > stock.wilds || !missing.special().empty()) return std::nullopt;
    return Stock{wanted - missing, wilds};
}

/// The same for any number of cards in one slot.
[[nodiscard]] inline std::optional<Stock> cover(int slot, int count, Stock stock) {
    const int naturals = std::min(count, stock.naturals[slot]);
    if (count - naturals > (slot < ordinary_slots ? stock.wilds : 0)) return std::nullopt;
    return Stock{RankCounts::of(slot, naturals), count - naturals};
}

/// The part of the stock that the form may draw on.
[[nodiscard]] inline Stock usable(const Form& form, Stock stock) {
    return {stock.naturals, form.takes_wilds ? stock.wilds : 0};
}

/// Calls `visit` with `cards`, and with each way to put up to `spare` more wild cards in place of its
/// naturals within the mask `slots`.
template <class Visit>
void for_each_substitution(Stock cards, int spare, RankCounts slots, const Visit& visit) {
    visit(cards);
    if (spare == 0) return;
    for (slots = slots.within(cards.naturals.with_at_least(1)); !slots.empty();) {
        const int slot = slots.lowest_slot();
        for_each_substitution({cards.naturals - RankCounts::of(slot), cards.wilds + 1}, spare - 1, slots,
                              visit);
        slots = slots.without_slot(slot);
    }
}

/// The room for kickers that a form has once it has taken one from `slot`.
[[nodiscard]] inline RankCounts room_after(const Form& form, RankCounts room, int slot) {
    room -= RankCounts::of(slot);
    if (slot < ordinary_slots || form.mixes_specials) return room;
    return room.ordinary() + RankCounts::of(slot, room[slot]);
}

/// A pattern in the making, which takes natural cards while they last.
struct PartialPattern {
    Pattern pattern;
    Stock left;
    RankCounts room;
    int pending_kickers = 0;

    /// The form with its body and no kickers yet, if the stock has the cards.
    [[nodiscard]] static std::optional<PartialPattern> begin(const Form& form, Stock stock) {
        stock = usable(form, stock);
        const auto body =
            form.shape == Shape::set ? cover(form.top, form.body[form.top], stock) : cover(form.body, stock);
        if (!body) return std::nullopt;
        return PartialPattern{{&form, form.body, *body}, stock - *body, form.room, form.kickers};
    }

    [[nodiscard]] std::optional<PartialPattern> with_kicker(int slot) const {
        const Form& form = *pattern.form;
        const auto kicker = room[slot] > 0 ? cover(slot, form.kicker_size, left) : std::nullopt;
        if (!kicker) return std::nullopt;
        return PartialPattern{
            {&form, pattern.reading + RankCounts::of(slot, form.kicker_size), pattern.cards + *kicker},
            left - *kicker,
            room_after(form, room, slot),
            pending_kickers - 1};
    }
};

/// Calls `visit` with each way to finish the pattern, from the weakest kickers to the strongest.
/// Only the `places` weakest slots are open to it, since its kickers are chosen from the strongest down.
template <class Visit>
void for_each_completion(const Forms& forms, const PartialPattern& partial, int places, const Visit& visit) {
    if (partial.pending_kickers == 0) return visit(partial);
    for (int place = 0; place < places; ++place) {
        if (const auto next = partial.with_kicker(forms.slots_rising()[place]))
            for_each_completion(forms, *next, place + 1, visit);
    }
}

/// The same in no order, with kickers from slot `from` up, and from only one of the ordinary slots that are
/// alike in count and room.
template <class Visit>
void for_each_unlike_completion(const PartialPattern& partial, int from, const Visit& visit) {
    if (partial.pending_kickers == 0) return visit(partial);
    std::array<std::uint16_t, 9> rooms_seen{};  // By count, a bit for each room.
    for (int slot = from; slot < slot_count; ++slot) {
        if (slot < ordinary_slots) {
            std::uint16_t& seen = rooms_seen[partial.left.naturals[slot]];
            const auto room = static_cast<std::uint16_t>(1U << partial.room[slot]);
            if ((seen & room) != 0) continue;
            seen |= room;
        }
        if (const auto next = partial.with_kicker(slot)) for_each_unlike_completion(*next, slot, visit);
    }
}

/// Calls `visit` with every pattern of the form that the hand holds, in every use of its wild cards.
template <class Visit>
void for_each_pattern(const Forms& forms, const Form& form, Stock stock, const SuitCounts& suits,
                      const Visit& visit) {
    const auto draw_from = [&](Stock cards, Suit suit) {
        const auto partial = PartialPattern::begin(form, cards);
        if (!partial) return;
        for_each_completion(forms, *partial, forms.slots(), [&](const PartialPattern& done) {
            const RankCounts reading = done.pattern.reading;
            if (form.shape == Shape::flush && forms.is_straight_flush(reading)) return;
            for_each_substitution(done.pattern.cards, done.left.wilds, every_ordinary_slot, [&](Stock taken) {
                visit(Pattern{&form, reading, taken, suit});
            });
        });
    };
    if (!form.suited) return draw_from(stock, Suit::none);
    for (const Suit suit : all_suits)
        draw_from({stock.naturals.common_with(suits[index_of(suit)]), stock.wilds}, suit);
}

}  // namespace cutwork::hands
