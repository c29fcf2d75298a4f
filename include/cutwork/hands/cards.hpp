#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cutwork::hands {

/// The most cards that a hand may hold.
inline constexpr int max_hand_size = 40;

/// The thirteen ordinary ranks, then the special cards. Their strength is a game's affair.
enum class Rank : std::uint8_t {
    two,
    three,
    four,
    five,
    six,
    seven,
    eight,
    nine,
    ten,
    jack,
    queen,
    king,
    ace,
    small_joker,
    big_joker,
    mah_jong,
    dog,
    phoenix,
    dragon,
};

/// `none` is for special cards, and for cards whose suit was not given.
enum class Suit : std::uint8_t { clubs, diamonds, hearts, spades, none };

struct Card {
    Rank rank = Rank::two;
    Suit suit = Suit::none;

    friend bool operator==(const Card&, const Card&) = default;
};

/// A way to write cards. docs/hands.md describes each.
enum class Notation : std::uint8_t { standard, rlcard, douzero, danzero, bsw };

/// "default", "rlcard", "douzero", "danzero" or "bsw". Throws `InputError` for any other name.
[[nodiscard]] Notation parse_notation(std::string_view name);
/// Such as "9", "10", "t" or "Ph", or a rank as the notation writes it. Throws `InputError` if it is none.
[[nodiscard]] Rank parse_rank(std::string_view text, Notation notation = Notation::standard);

[[nodiscard]] std::string to_string(Rank rank, Notation notation = Notation::standard);
[[nodiscard]] std::string to_string(Suit suit, Notation notation = Notation::standard);
[[nodiscard]] std::string to_string(Card card, Notation notation = Notation::standard);

/// Cards in no order: a small value that allocates nothing. A `Game` makes one, from cards of its deck.
class Hand {
public:
    Hand() = default;

    [[nodiscard]] int size() const { return packed_.size; }
    [[nodiscard]] bool empty() const { return packed_.size == 0; }
    /// Whether every ordinary card has its suit.
    [[nodiscard]] bool has_suits() const { return packed_.bare == 0; }
    /// In the order of `Rank`, then of `Suit`.
    [[nodiscard]] std::vector<Card> cards() const;

    friend bool operator==(const Hand&, const Hand&) = default;

private:
    friend struct HandAccess;

    struct Packed {
        std::uint64_t once = 0;
        std::uint64_t twice = 0;
        std::uint64_t ranks = 0;
        int size = 0;
        int bare = 0;

        friend bool operator==(const Packed&, const Packed&) = default;
    };

    Packed packed_;
};

}  // namespace cutwork::hands
