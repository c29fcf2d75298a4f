#pragma once

// A game's rules as its file states them. docs/house-rules.md gives the meaning of each field.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/detail/text.hpp"
#include "cutwork/hands/cards.hpp"

namespace cutwork::hands {

inline constexpr int most_kinds = 32;
inline constexpr int no_limit = 15;

struct Range {
    int least = 1;
    int most = 1;

    [[nodiscard]] bool holds(int value) const { return least <= value && value <= most; }
    friend bool operator==(const Range&, const Range&) = default;
};

struct KickerRule {
    int size = 0;   ///< Cards in a kicker: 1 or 2, or 0 if the kind has none.
    int count = 1;  ///< Kickers for each rank of the body.
    int same_rank = no_limit;
    int beside_run = no_limit;
    bool both_jokers = true;
    bool fewer = false;  ///< Whether it has any smaller number of kickers, from 1 up, instead.

    friend bool operator==(const KickerRule&, const KickerRule&) = default;
};

enum class Shape : std::uint8_t { set, run, flush, cards };

struct Kind {
    std::string name;
    Shape shape = Shape::set;
    Range width;              ///< Cards of each rank in a set or run; cards in all in a flush.
    Range length;             ///< Ranks in a run. A set that only some ranks may make is a run of length 1.
    std::vector<Rank> ranks;  ///< The order that a run follows, or the exact cards.
    KickerRule kickers;
    bool suited = false;
    bool wilds = true;
    bool bomb = false;
    bool last_only = false;
    bool suit_first = false;
    bool wilds_first = false;

    friend bool operator==(const Kind&, const Kind&) = default;
};

/// The ladder ranks the kinds that can beat other kinds, such as bombs. This is one step of it. Its plays
/// beat those of lower steps, and shorter plays of its own.
struct LadderStep {
    struct Victim {
        int kind = 0;
        Rank rank = Rank::two;

        friend bool operator==(const Victim&, const Victim&) = default;
    };

    int kind = 0;
    Range cards{1, max_hand_size};
    bool beats_all = false;  ///< Whether it beats every play that is not on the ladder.
    std::vector<Victim> victims;
    bool after_pass = false;  ///< Whether a seat that is out of the trick may still play it, and so return.

    friend bool operator==(const LadderStep&, const LadderStep&) = default;
};

/// What a set of nothing but wild cards may be.
enum class Alone : std::uint8_t { any, own_rank, half_step, top };

struct WildRule {
    std::vector<Rank> specials;
    std::optional<Rank> rank;
    bool follows_level = false;
    std::vector<Suit> suits{Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades};
    Alone alone = Alone::any;

    friend bool operator==(const WildRule&, const WildRule&) = default;
};

/// How turns differ from the plain ones, where a player may always pass, and play again in the same trick.
struct TurnRule {
    bool pass_lasts_trick = false;
    bool must_beat = false;
    std::string unsupported;  ///< What the game's turns have that these fields cannot state, if anything.

    friend bool operator==(const TurnRule&, const TurnRule&) = default;
};

/// Who plays with whom.
struct Sides {
    /// A capital for each seat, the same for partners, of two sides. Empty if each seat plays alone.
    std::string letters;

    /// From letters such as "ABB", or from "alone", in either case. Other text gives nothing.
    [[nodiscard]] static std::optional<Sides> named(std::string_view text);

    [[nodiscard]] bool each_alone() const { return letters.empty(); }
    /// Seats count from 0. A seat is its own partner.
    [[nodiscard]] bool are_partners(int seat, int other) const {
        return each_alone() ? seat == other : letters[seat] == letters[other];
    }
    friend bool operator==(const Sides&, const Sides&) = default;
};

enum class Scoring : std::uint8_t { stake, places, cards_left };

/// How a whole deal is played.
struct TableRule {
    std::vector<int> deal;  ///< The cards of each seat.
    int shown = 0;          ///< How many of the first seat's cards all have seen.
    bool lowest_leads = false;
    Scoring score = Scoring::stake;
    std::vector<int> points;  ///< For `Scoring::places`.
    bool bombs_double = false;

    friend bool operator==(const TableRule&, const TableRule&) = default;
};

struct Rules {
    std::string name;
    std::string about;
    std::optional<Sides> sides;
    std::vector<Rank> ranks;  ///< From low to high, with the special cards in their places.
    std::vector<Suit> suits;  ///< From low to high, or empty if suits break no ties.
    std::vector<Card> removed;
    int copies = 1;
    int hand_size = 0;
    int longest_play = max_hand_size;
    bool level_high = false;
    std::optional<Rank> lead_only;
    WildRule wild;
    std::vector<Kind> kinds;
    std::vector<LadderStep> ladder;
    TurnRule turns;
    std::optional<TableRule> table;

    [[nodiscard]] bool has_level() const { return level_high || wild.follows_level; }
    [[nodiscard]] std::optional<int> kind_named(std::string_view kind) const {
        for (std::size_t index = 0; index < kinds.size(); ++index) {
            if (kinds[index].name == kind) return static_cast<int>(index);
        }
        return std::nullopt;
    }
    friend bool operator==(const Rules&, const Rules&) = default;
};

/// Throws `InputError` with `source`, the line and the reason.
[[nodiscard]] Rules read_rules(std::string_view toml, std::string_view source);
/// The text of a rules file, however it was saved. Throws `InputError` if it is past the limits on size.
[[nodiscard]] std::string rules_text(detail::ByteSource bytes, const std::string& source);

}  // namespace cutwork::hands
