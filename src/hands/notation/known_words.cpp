#include "hands/notation/known_words.hpp"

#include <array>

#include "hands/notation/ambiguities.hpp"

namespace cutwork::hands {
namespace {

/// An entry holds a key above a byte for its card.
constexpr std::size_t longest_word = 6;
constexpr unsigned card_bits = 8;
constexpr unsigned suit_bits = 3;

constexpr std::array<bool, 256> is_plain_separator = [] {
    std::array<bool, 256> table{};
    for (const char separator : std::string_view(" \t\n,;'\"[]()")) table[separator] = true;
    return table;
}();

/// The notation and then the word's bytes. It is never 0.
std::uint64_t key_of(std::string_view word, Notation notation) {
    std::uint64_t key = static_cast<std::uint64_t>(notation) + 1;
    for (const char byte : word) key = key << 8 | static_cast<unsigned char>(byte);
    return key;
}

}  // namespace

/// The key's entry, or else an empty one for it. Null if that part of the table is full.
std::atomic<std::uint64_t>* KnownWords::place_of(std::uint64_t key) const {
    constexpr std::size_t ways = 8;
    const std::size_t home = key * 0x9e37'79b9'7f4a'7c15 >> (64 - index_bits);
    for (std::size_t way = 0; way < ways; ++way) {
        const std::uint64_t entry = entries_[home ^ way].load(std::memory_order_relaxed);
        if (entry == 0 || entry >> card_bits == key) return &entries_[home ^ way];
    }
    return nullptr;
}

void KnownWords::learn(std::string_view word, Notation notation, Card card) const {
    if (word.size() > longest_word) return;
    const std::uint64_t key = key_of(word, notation);
    const auto code = static_cast<std::uint64_t>(index_of(card.rank) << suit_bits | index_of(card.suit));
    std::uint64_t empty = 0;
    if (auto* place = place_of(key))
        place->compare_exchange_strong(empty, key << card_bits | code, std::memory_order_relaxed);
}

std::optional<Card> KnownWords::card_of(std::string_view word, Notation notation) const {
    if (word.size() > longest_word) return std::nullopt;
    const std::uint64_t key = key_of(word, notation);
    const auto* place = place_of(key);
    const std::uint64_t entry = place == nullptr ? 0 : place->load(std::memory_order_relaxed);
    if (entry >> card_bits != key) return std::nullopt;
    const auto code = static_cast<std::uint8_t>(entry);
    return Card{static_cast<Rank>(code >> suit_bits), static_cast<Suit>(code % (1U << suit_bits))};
}

std::optional<PackedHand> KnownWords::read(std::string_view text, Notation notation, const Deck& deck) const {
    std::array<Card, max_hand_size> cards;
    std::size_t count = 0;
    for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
        if (end < text.size() && !is_plain_separator[static_cast<unsigned char>(text[end])]) continue;
        if (start < end) {
            const std::optional<Card> card = card_of(text.substr(start, end - start), notation);
            if (!card || count == cards.size()) return std::nullopt;
            cards[count++] = *card;
        }
        start = end + 1;
    }
    const std::span<const Card> found(cards.data(), count);
    if (holds_several_lists(text) || mixes_bare_and_suited(found)) return std::nullopt;
    PackedHand hand;
    for (const Card card : found) deck.add(hand, card, notation);
    return hand;
}

}  // namespace cutwork::hands
