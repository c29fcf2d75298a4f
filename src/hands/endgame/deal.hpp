#pragma once

// An endgame with the rules compiled away. Each card of the deal is a bit, each play that a seat could ever
// make is a set of such bits, and what beats what is a list of replies for each play on the table. The search
// reads only this, so it is the same for every game.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <vector>

#include "cutwork/hands/endgames.hpp"

namespace cutwork::hands::endgame {

/// Cards of the deal, a bit each. A seat's cards that the rules cannot tell apart form a *group* of adjacent
/// bits, and n cards of a group are always its lowest n bits. So equal hands are equal sets, and a hand holds
/// a play just when it has all of the play's bits.
using CardSet = std::uint64_t;

inline constexpr int most_cards = 64;
inline constexpr CardSet all_cards = ~CardSet{0};

[[nodiscard]] constexpr CardSet lowest_card(CardSet cards) {
    return cards & (~cards + 1);
}

/// Fibonacci hashing, after a fold that lets the highest bits count too.
[[nodiscard]] constexpr std::uint32_t hash_of(std::uint64_t bits) {
    return static_cast<std::uint32_t>((bits ^ bits >> 29U) * 0x9e37'79b9'7f4a'7c15 >> 32U);
}

/// A play that one seat can make from the hand that it starts with.
struct Action {
    CardSet cards = 0;
    /// It is legal when the seat holds just `cards` of these: the same set, or all the seat's cards if it may
    /// only be the last play.
    CardSet scope = 0;
    std::uint32_t play = 0;   ///< Its index among the deal's plays.
    std::uint32_t table = 0;  ///< What lies on the table after it.

    [[nodiscard]] bool is_last_only() const { return scope != cards; }
    [[nodiscard]] bool is_legal(CardSet held) const { return (held & scope) == cards; }
};

/// The groups that a play draws on. Layer i is all those of which it takes more than i cards.
class Layers {
public:
    void add(CardSet group, int count) {
        for (int layer = 0; layer < count; ++layer) layers_.at(layer) |= group;
        depth_ = std::max(depth_, count);
    }
    [[nodiscard]] const CardSet* begin() const { return layers_.data(); }
    [[nodiscard]] const CardSet* end() const { return begin() + depth_; }

private:
    int depth_ = 0;
    std::array<CardSet, 8> layers_{};  // No rank has more cards, and no game more wild ones.
};

/// What a play does to the bits, and what the order of moves wants to know of it.
struct DealtPlay {
    int size = 0;
    int rank = 0;  ///< The place of its main rank, from 0 for the weakest.
    bool bomb = false;
    Layers layers;
};

/// What one seat could play on one table if it still had all its cards.
struct Actions {
    std::vector<Action> all;
    /// The same in brief, for asking whether there is any: each of these cards proves alone that one is
    /// legal, as the second king does for a pair, and `others` are the actions that have none of them.
    CardSet enough = 0;
    std::vector<Action> others;
};

/// The state of a trick. Plays of one seat that allow just the same replies make the same table, so only the
/// relative ranks of the deal's cards count.
struct Table {
    int owner = -1;  ///< Who made the play, and leads if all others pass.
    /// By seat, and then by seat again for one that is out of the trick, which has only its `after_pass`
    /// plays.
    std::array<Actions, 2 * std::size_t{max_seats}> actions;
};

/// The empty table, whose actions are the leads.
inline constexpr std::uint32_t no_table = 0;

struct Position {
    CardSet held = 0;  ///< By all seats. No hand is empty until the game is over.
    std::uint32_t table = no_table;
    std::uint8_t turn = 0;
    std::uint8_t passed = 0;  ///< A bit for each seat that is out of this trick.

    [[nodiscard]] bool has_passed() const { return (passed >> turn & 1) != 0; }
    /// All but the cards, as one number.
    [[nodiscard]] std::uint32_t trick() const { return table << 6U | unsigned{passed} << 2U | turn; }
};

/// A move is an action, or null for a pass.
using Choice = const Action*;

struct Deal {
    int seats = 0;
    std::array<CardSet, max_seats> cards{};
    std::array<int, max_seats> side{};  ///< Equal for partners, and 0 only for a seat that is not there.
    bool pass_lasts_trick = false;
    bool must_beat = false;
    bool has_half_step = false;  ///< Whether a play's strength may depend on what it beats.
    CardSet group_bottoms = 0;
    CardSet group_tops = 0;
    std::vector<DealtPlay> plays;
    std::vector<Table> tables;
    std::array<std::vector<Action>, most_cards> leads_from;  ///< The leads again, by their lowest card.

    [[nodiscard]] bool are_partners(int seat, int other) const { return side[seat] == side[other]; }
    [[nodiscard]] bool is_alone(int seat) const { return std::ranges::count(side, side[seat]) == 1; }
    [[nodiscard]] CardSet hand(Position position) const { return position.held & cards[position.turn]; }
    [[nodiscard]] bool goes_out(Position position, Choice move) const {
        return move != nullptr && move->cards == hand(position);
    }

    [[nodiscard]] const Actions& actions(Position position) const {
        return tables[position.table].actions[position.turn + (position.has_passed() ? max_seats : 0)];
    }
    [[nodiscard]] bool can_play(Position position) const {
        if ((position.held & actions(position).enough) != 0) return true;
        for (const Action& action : actions(position).others) {
            if (action.is_legal(position.held)) return true;
        }
        return false;
    }

    /// Whether a seat could take a trick from the player: an opponent, or a partner that must beat if it can.
    [[nodiscard]] bool may_interfere(int seat, int player) const {
        return seat != player && (must_beat || !are_partners(seat, player));
    }
    /// Whether the seat to move is sure to lead next if it takes this action.
    [[nodiscard]] bool keeps_lead(Position position, const Action& action) const {
        for (std::uint8_t seat = 0; seat != seats; ++seat) {
            if (may_interfere(seat, position.turn) && can_play({position.held, action.table, seat}))
                return false;
        }
        return true;
    }

    /// The cards that are left once the action's are gone.
    [[nodiscard]] CardSet without(CardSet held, const Action& action) const {
        assert((held & action.cards) == action.cards);
        for (const CardSet layer : plays[action.play].layers)
            held = (held & ~layer) | (held >> 1U & layer & ~group_tops);
        return held;
    }
    /// The bits that `without` moves to `bits`. One that it would have to fetch from beyond its group has
    /// none.
    [[nodiscard]] CardSet before(CardSet bits, const Action& action) const {
        for (const CardSet layer : plays[action.play].layers)
            bits = (bits & ~layer) | (bits << 1U & layer & ~group_bottoms);
        return bits;
    }

    [[nodiscard]] Position after(Position position, Choice move) const {
        if (move != nullptr) {
            position.held = without(position.held, *move);
            position.table = move->table;
            position.passed &= static_cast<std::uint8_t>(~(1U << position.turn));
        } else if (pass_lasts_trick) {
            position.passed |= static_cast<std::uint8_t>(1U << position.turn);
        }
        do {
            if (++position.turn == seats) position.turn = 0;
        } while (position.has_passed() && actions(position).all.empty());
        if (position.turn != tables[position.table].owner) return position;
        return {.held = position.held, .turn = position.turn};
    }
};

}  // namespace cutwork::hands::endgame
