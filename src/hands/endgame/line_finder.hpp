#pragma once

// The moves of a game that is known to be won: the winners go out in the fewest turns that they can force,
// and the losers hold out for the most. A pass is a turn, but for that of a seat that is out of the trick and
// has no choice.
//
// The number of turns is found by tests of whether so many suffice, from below, with a table of both bounds
// for each position (MTD: Plaat, Schaeffer, Pijls and de Bruin, 1996). The winners try only the moves that
// win, and need a turn for each of the fewest plays that empty a hand.

#include <optional>
#include <vector>

#include "hands/endgame/search.hpp"
#include "hands/endgame/split_costs.hpp"

namespace cutwork::hands::endgame {

/// The position in which the next turn is taken.
[[nodiscard]] Position next_turn(const Deal& deal, Position position, Choice move);

/// Its effort is counted in steps, which also bound its memory. It shares nothing with another search and is
/// free of the memory limit, so that its moves depend on the question alone.
class LineFinder {
public:
    /// The side of the seat `winner` must win every position that it is asked about.
    LineFinder(const Deal& deal, detail::Monitor& monitor, int winner);

    /// The best move for the seat to move, unless `steps` are too few to find it. What it learns serves later
    /// calls.
    [[nodiscard]] std::optional<Choice> best_move(Position position, std::uint64_t steps);

private:
    /// Bounds on the turns that a game lasts from a position.
    struct Length {
        CardSet held = 0;  ///< 0 in a free slot.
        std::uint32_t trick = 0;
        std::int16_t least = 0;
        std::int16_t most = 0;
    };

    [[nodiscard]] bool is_winner(int seat) const { return deal_.are_partners(seat, winner_); }
    [[nodiscard]] Length& slot_of(CardSet held, std::uint32_t trick);
    [[nodiscard]] Length known(Position position);
    void remember(const Length& length);
    [[nodiscard]] std::optional<Length> test(Position position, int turns);
    [[nodiscard]] std::optional<Length> test_winner(Position position, int turns, Length length);
    [[nodiscard]] std::optional<Length> test_loser(Position position, int turns, Length length);

    const Deal& deal_;
    StopPoller poller_;
    int winner_;
    Search search_;
    SplitCosts fewest_plays_;
    std::vector<Length> lengths_;  // Open addressing, at most half full.
    std::size_t stored_ = 0;
    std::uint64_t steps_left_ = 0;
};

}  // namespace cutwork::hands::endgame
