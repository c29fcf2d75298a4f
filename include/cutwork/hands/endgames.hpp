#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/hands/plays.hpp"

namespace cutwork::hands {

/// The most hands in an endgame. Seats are numbered from 1, and play in that order.
inline constexpr int max_seats = 4;

/// A move as a caller tells it. With no cards it is a pass.
struct ToldMove {
    Hand cards;
    /// "KIND:RANK", or "KIND" if that is enough, where the cards have several readings that are legal.
    std::string as;
};

struct SolveOptions {
    /// A letter for each seat, such as "ABAB", where seats with the same letter are partners; or "alone",
    /// where the seat to move must win against all the others. By default the rules say, and two hands are
    /// opponents.
    std::string sides;
    int turn = 1;  ///< The seat to move.
    /// The play on the table. Without it, or if it is empty, the seat to move leads.
    std::optional<Hand> beat;
    /// Which reading of `beat` was played, as in `MoveOptions`.
    std::string beat_as;
    /// The seat that played `beat`; by default the one before `turn`. Those between the two have passed.
    std::optional<int> by;
    /// Where a pass lasts for the trick, any other seats that are out of this one.
    std::vector<int> passed;
    /// Moves to make from that position, passes among them. The question is then about the position after
    /// them.
    std::vector<ToldMove> after;
    bool all = false;   ///< Whether to find every winning move, and not only one.
    bool line = false;  ///< Whether to play the game out.
    /// How the rank in `beat_as`, and the cards in messages, are written.
    Notation notation = Notation::standard;
    /// One thread does the work. With less memory it takes longer, and gives the same result.
    Control control;
};

/// A seat's move in a game. A pass is a play of kind "pass" that has no cards.
struct Turn {
    int seat = 1;
    Play play;

    friend bool operator==(const Turn&, const Turn&) = default;
};

struct Solution {
    bool wins = false;  ///< For the side to move.
    /// One winning move or all, passing among them. Empty if there is none.
    std::vector<Play> moves;
    /// If asked for, a whole game from here in which the winning side wins in the fewest turns that it can
    /// force, and the losing side holds out for the most. Its first move, if that wins, is the first of
    /// `moves`.
    std::vector<Turn> line;
    /// Whether the effort that a line is given did not suffice. The winners still make only winning moves in
    /// it, but either side may have a move that would suit it better.
    bool approximate_line = false;
    int turn = 1;           ///< The seat to move, once the moves of `after` are made.
    std::optional<int> by;  ///< The seat whose play it has to beat, unless it leads.

    friend bool operator==(const Solution&, const Solution&) = default;
};

}  // namespace cutwork::hands
