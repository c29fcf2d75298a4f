#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {

/// Any number of a game's cards, up to the whole deck, told apart only as far as its rules can. Piles add and
/// subtract a word at a time.
struct Pile {
    RankCounts naturals;
    SuitCounts suits{};  ///< Of the ordinary natural cards, and only in a game where suits matter.
    RankCounts wilds;    ///< A slot for each different wild card, in the order of `Hand::cards`.

    [[nodiscard]] int size() const { return naturals.total() + wilds.total(); }
    [[nodiscard]] bool empty() const { return naturals.empty() && wilds.empty(); }
    [[nodiscard]] Stock stock() const { return {naturals, wilds.total()}; }
    [[nodiscard]] Holding holding() const { return {stock(), suits}; }

    [[nodiscard]] bool contains(const Pile& part) const {
        bool holds = naturals.contains(part.naturals) && wilds.contains(part.wilds);
        for (int suit = 0; suit < 4; ++suit) holds &= suits[suit].contains(part.suits[suit]);
        return holds;
    }
    [[nodiscard]] std::uint64_t hash() const {
        constexpr std::uint64_t golden = 0x9e37'79b9'7f4a'7c15;
        std::uint64_t hash = naturals.bits() * golden + wilds.bits();
        for (const RankCounts suit : suits) hash = (hash ^ hash >> 29U) * golden + suit.bits();
        return (hash ^ hash >> 29U) * golden;
    }
    /// The cards that are not in `other`, which may also have cards that are not here.
    [[nodiscard]] Pile less(const Pile& other) const;

    Pile& operator+=(const Pile& other) {
        naturals += other.naturals;
        for (int suit = 0; suit < 4; ++suit) suits[suit] += other.suits[suit];
        wilds += other.wilds;
        return *this;
    }
    Pile& operator-=(const Pile& part) {
        naturals -= part.naturals;
        for (int suit = 0; suit < 4; ++suit) suits[suit] -= part.suits[suit];
        wilds -= part.wilds;
        return *this;
    }
    friend Pile operator+(Pile a, const Pile& b) { return a += b; }
    friend Pile operator-(Pile a, const Pile& b) { return a -= b; }
    friend bool operator==(const Pile&, const Pile&) = default;
};

/// The different cards of a game as its rules see them, and the ways between those and piles.
class Faces {
public:
    explicit Faces(const CompiledGame& game);

    [[nodiscard]] bool suits_matter() const { return suits_matter_; }
    [[nodiscard]] const Pile& deck() const { return deck_; }

    /// Throws `InputError` if the cards are not of this deck, or lack suits that matter.
    [[nodiscard]] Pile pile_of(const Hand& cards) const;
    /// Each card as a pile of its own.
    [[nodiscard]] std::vector<Pile> singly(const Pile& pile) const;
    /// In the order of `Game::cards`, and without suits unless they matter.
    [[nodiscard]] std::vector<Card> cards_of(const Pile& pile) const;
    /// The weakest natural card, or none.
    [[nodiscard]] Pile lowest_of(const Pile& pile) const;

    /// The length of a row of counts: that of `Game::cards` where suits matter, else that of `Game::ranks`.
    [[nodiscard]] std::size_t columns() const { return faces_.size(); }
    void write_counts(const Pile& pile, std::uint8_t* row) const;

private:
    struct Face {
        Card card;
        Pile one;
        bool is_wild = false;
        int word = 0;  // Of a pile's six, the one that counts this card.
        int slot = 0;

        [[nodiscard]] int count_in(const Pile& pile) const {
            const RankCounts counts = word == 0   ? pile.naturals
                                      : word == 5 ? pile.wilds
                                                  : pile.suits[word - 1];
            return counts[slot];
        }
    };

    const CompiledGame& game_;
    bool suits_matter_;
    std::vector<Face> faces_;          // By column.
    std::vector<std::uint8_t> bytes_;  // By column: where `write_counts` finds its count.
    Pile deck_;
};

}  // namespace cutwork::hands
