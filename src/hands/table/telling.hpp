#pragma once

// Between the moves that a caller tells or is told, in particular cards, and the actions of the referee.

#include <span>
#include <string>
#include <vector>

#include "cutwork/hands/table.hpp"
#include "hands/game/card_assigner.hpp"
#include "hands/table/referee.hpp"

namespace cutwork::hands {

/// The action of the seat to move, as far as all can see that it is legal. Throws `InputError` with the
/// reason if it is not.
[[nodiscard]] Action action_of(const Referee& referee, const PublicState& state, const ToldMove& move,
                               Notation notation);

/// An action, the cards that it takes as its seat held them, and those that the seat keeps.
struct HeldMove {
    Action action;
    Hand taken;
    Hand kept;
};

/// `action_of` where the seat's `hand` is known, so that all the rules can be checked.
[[nodiscard]] HeldMove held_move(const Game& game, const Referee& referee, const World& world,
                                 const Hand& hand, const ToldMove& move, Notation notation);

/// Why `Referee::first_contradiction` found fault with a step.
[[nodiscard]] std::string why_contradicted(const Step& step);

/// The shown cards of a deal, of which there must be as many as the rules say, or none.
[[nodiscard]] Pile shown_pile(const Referee& referee, const Hand& shown);

/// The action in the cards of a hand.
[[nodiscard]] Play play_of(CardAssigner hand, const Action& action);

/// Throws `InputError` that names a play of the history, and the seat that made it.
[[noreturn]] void blame(std::span<const ToldMove> history, std::size_t index, int seat,
                        std::string_view reason, Notation notation);

/// A deal so far, as the seat to move knows it.
struct Replay {
    PublicState state;
    Pile hand;
    std::vector<Step> past;

    [[nodiscard]] SeatView view() const { return {state, hand, past}; }
};

/// Throws `InputError`, which names the play, if the rules or the cards contradict the history.
[[nodiscard]] Replay replay(const Referee& referee, const Hand& hand, std::span<const ToldMove> history,
                            const Hand& shown, Notation notation);

}  // namespace cutwork::hands
