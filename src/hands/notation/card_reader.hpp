#pragma once

#include <string_view>
#include <vector>

#include "hands/notation/known_words.hpp"

namespace cutwork::hands {

/// Reads cards as people write them. Throws `InputError`, naming a notation that would fit if there is one.
[[nodiscard]] PackedHand read_cards(std::string_view text, Notation notation, const Deck& deck,
                                    const KnownWords& known);
/// The same for any number of cards, which are not counted against the deck.
[[nodiscard]] std::vector<Card> read_card_list(std::string_view text, Notation notation, const Deck& deck,
                                               const KnownWords& known);

/// Whether the text is one word that says that nothing was played, such as "pass".
[[nodiscard]] bool says_pass(std::string_view text);

/// The fast path for batches: plain ASCII in the default notation, or bare ranks. It returns false for
/// anything else and for every fault, and leaves those to `read_cards`, with which it always agrees.
[[nodiscard]] bool scan_cards(std::string_view text, Notation notation, const Deck& deck, PackedHand& hand);

}  // namespace cutwork::hands
