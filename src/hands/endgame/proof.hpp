#pragma once

// Partition search (Ginsberg, "Partition Search", AAAI 1996): beside the winner of a position, find which
// facts about the cards the proof used. It then holds for every position with those facts.
//
// Here a fact is that a card is held or that it is gone. The winners need the cards that they play. Of a
// loser the proof needs only that it has no move beyond those that were refuted, and that none of those
// empties its hand. So one proof covers most of the ways in which a loser can waste cards. Nothing is assumed
// of the rules: not even that a higher card is better, which fails for a partner, and for a player who must
// beat.

#include <algorithm>
#include <span>

#include "hands/endgame/deal.hpp"

namespace cutwork::hands::endgame {

/// The allowance of a side that may try every move: see search.hpp.
inline constexpr int unlimited = 1 << 20;

/// That a side wins in every position of one trick where all of `held` are held and none of `gone`.
struct Proof {
    CardSet held = 0;
    CardSet gone = 0;
    /// A seat of that side that goes out in some line. The proof fixes its hand exactly.
    int finisher = max_seats;
    /// It holds if the losers have no larger allowance. So only an unlimited one says who really wins.
    int allowance = unlimited;

    /// The seat to move plays all its cards.
    [[nodiscard]] static Proof of_going_out(const Deal& deal, Position position) {
        return {deal.hand(position), deal.cards[position.turn] & ~position.held, position.turn};
    }

    [[nodiscard]] bool covers(CardSet cards) const { return (cards & (held | gone)) == held; }

    /// The same facts, told of the cards as they were before a move.
    [[nodiscard]] Proof before(const Deal& deal, Choice move) const {
        if (move == nullptr) return *this;
        return {deal.before(held, *move), deal.before(gone, *move), finisher, allowance};
    }

    void add(const Proof& other) {
        held |= other.held;
        gone |= other.gone;
        finisher = std::min(finisher, other.finisher);
    }

    /// Makes sure that one of these cards is among those held. The lowest is the least likely to be played.
    void keep_a_card(CardSet cards) {
        assert(cards != 0);
        if ((cards & held) == 0) held |= lowest_card(cards);
    }

    /// Whether the hand lacks a card of the action, which then becomes a fact. Where no fact at hand will do,
    /// the highest missing card is taken, which says least.
    bool rules_out(const Action& action, CardSet hand) {
        if ((action.cards & gone) != 0) return true;
        const CardSet missing = action.cards & ~hand;
        gone |= std::bit_floor(missing);
        return missing != 0;
    }

    /// Adds facts by which the hand has none of these actions that it lacks now, and cannot go out with one
    /// that it has. Only actions with a card in `zone` count.
    void limit_actions(std::span<const Action> actions, CardSet hand, CardSet zone = all_cards) {
        for (const Action& action : actions) {
            if ((action.cards & zone) != 0 && !rules_out(action, hand)) keep_a_card(hand & ~action.cards);
        }
    }

    /// Adds the facts by which the seat to move can only pass.
    void forbid_actions(const Deal& deal, Position position) {
        assert(!deal.can_play(position));
        gone |= deal.actions(position).enough;
        limit_actions(deal.actions(position).others, deal.hand(position));
    }
};

}  // namespace cutwork::hands::endgame
