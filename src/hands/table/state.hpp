#pragma once

// A deal in progress. What all seats know is apart from the hands, so that code which is given only that and
// one hand cannot look at the others. Seats count from 0 here.

#include <array>
#include <optional>
#include <vector>

#include "hands/moves/strength.hpp"
#include "hands/table/pile.hpp"

namespace cutwork::hands {

/// A play of particular cards, or a pass.
struct Action {
    Pattern pattern;
    Strength strength;
    Pile cards;

    [[nodiscard]] bool is_pass() const { return pattern.form == nullptr; }
};

/// What everybody knows of one seat.
struct SeatRecord {
    Pile played;
    int left = 0;
    int place = 0;        ///< From 1, in the order of going out, and 0 while it has cards.
    bool passed = false;  ///< Whether it is out of this trick.
    const Form* last_play = nullptr;
    const Form* last_lead = nullptr;
    /// The last single and the last pair of an opponent that it passed on.
    std::array<const Form*, 2> declined{};
};

struct PublicState {
    std::array<SeatRecord, max_seats> seats;
    Pile unplayed;  ///< With any cards that were not dealt.
    Pile shown;     ///< The cards that the first seat is known to hold still.
    std::optional<Strength> table;
    Pile table_cards;
    int owner = 0;  ///< Who made the play on the table.
    int turn = 0;
    int bombs = 0;
    int seats_out = 0;
    int first_out = -1;
    bool begun = false;
    bool over = false;
};

using Hands = std::array<Pile, max_seats>;

/// A whole deal, real or imagined.
struct World {
    PublicState state;
    Hands hands;

    [[nodiscard]] const Pile& hand() const { return hands[state.turn]; }
};

/// An action of the past, and the state in which it was taken.
struct Step {
    PublicState before;
    Action action;
};

/// All that the seat to move knows.
struct SeatView {
    const PublicState& state;
    const Pile& hand;
    std::span<const Step> past;

    [[nodiscard]] Pile unseen() const { return state.unplayed - hand; }
};

}  // namespace cutwork::hands
