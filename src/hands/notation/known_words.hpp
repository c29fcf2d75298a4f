#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/run/zeroed.hpp"
#include "hands/rules/deck.hpp"

namespace cutwork::hands {

/// A cache in front of `read_cards`: the words that it has found to be one card each. A file spells its cards
/// in few ways, so after the first lines its hands are read from here, in a third of the time and whatever
/// the notation. An entry is one atomic word that is set once, so threads share the table without locks.
class KnownWords {
public:
    void learn(std::string_view word, Notation notation, Card card) const;
    /// Agrees with the general reader, but gives nothing unless the text is known words between plain
    /// separators.
    [[nodiscard]] std::optional<PackedHand> read(std::string_view text, Notation notation,
                                                 const Deck& deck) const;

private:
    static constexpr int index_bits = 10;

    [[nodiscard]] std::atomic<std::uint64_t>* place_of(std::uint64_t key) const;
    [[nodiscard]] std::optional<Card> card_of(std::string_view word, Notation notation) const;

    Zeroed<std::atomic<std::uint64_t>> entries_{std::size_t{1} << index_bits};
};

}  // namespace cutwork::hands
