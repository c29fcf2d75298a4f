#pragma once

// A bitmap index of a game's forms. For each slot and each count of cards there, it has the set of forms
// whose bodies ask no more of that slot. The intersection over a hand's slots is the forms that the hand
// holds.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "hands/plays/forms.hpp"

namespace cutwork::hands {

class FormIndex {
public:
    explicit FormIndex(const Forms& forms);

    /// Calls `visit` with every form whose body is among the cards, the weakest first and the ladder last.
    /// It checks neither kickers nor suits, and lends the wild cards to every rank at once, so not every form
    /// that it gives can be played.
    /// With a form to `answer`, it leaves out those that are neither of its kind nor on the ladder.
    template <class Visit>
    void for_each_within(Stock cards, const Visit& visit, const Form* answer = nullptr) const {
        const int size = cards.size();
        std::array<int, slot_count> counts{};
        for (int slot = 0; slot < slot_count; ++slot)
            counts[slot] = std::min(cards.naturals[slot] + (slot < ordinary_slots ? cards.wilds : 0), 15);
        for (std::size_t word = 0; word < fitting_.size(); ++word) {
            std::uint64_t held = answer == nullptr ? ~std::uint64_t{0} : answering_[word][answer->kind];
            if (held == 0) continue;
            for (int slot = 0; slot < slot_count; ++slot) held &= fitting_[word][slot][counts[slot]];
            for (; held != 0; held &= held - 1) {
                const Form& form = *rising_[64 * word + std::countr_zero(held)];
                if (form.size <= size) visit(form);
            }
        }
    }

private:
    std::vector<const Form*> rising_;
    /// For each 64 forms of `rising_`, by slot and count: a bit for each form that fits.
    std::vector<std::array<std::array<std::uint64_t, 16>, slot_count>> fitting_;
    /// The same by kind: a bit for each form of that kind or on the ladder.
    std::vector<std::array<std::uint64_t, most_kinds>> answering_;
};

}  // namespace cutwork::hands
