#pragma once

// Which move to try first. No result depends on it, but the size of a proof does, a hundredfold.
//
// A move is rated by the hand that it leaves. That hand's rating is its fewest plays, weighted: a play that
// the opponents can beat in many ways counts as one play, and one that they can hardly beat counts as less
// than none, since it wins the lead. The killer heuristic of chess programs adds what the search has learnt.

#include <span>
#include <vector>

#include "core/run/stop_poller.hpp"
#include "hands/endgame/deal.hpp"
#include "hands/endgame/split_costs.hpp"

namespace cutwork::hands::endgame {

struct RatedMove {
    Choice move = nullptr;
    CardSet cards = all_cards;  ///< Those of the move. A pass is in every zone of the search.
    int rating = 0;             ///< In hundredths of a play. The lowest goes first.
};

class MoveOrder {
public:
    MoveOrder(const Deal& deal, StopPoller& poller);

    /// The part of a rating that depends on the position alone.
    [[nodiscard]] int static_rating(Position position, Choice move);
    /// Rates the moves of a position, with what has been learnt.
    void rate(Position position, std::span<RatedMove> moves);
    void learn(Position position, Choice winner);

    [[nodiscard]] std::size_t bytes() const { return costs_.bytes() + killers_.size() * sizeof(Killer); }

private:
    /// The move that last won with the same hand in the same trick, as 1 more than its play's index.
    using Killer = std::uint32_t;

    [[nodiscard]] Killer& killer_at(Position position);

    const Deal& deal_;
    SplitCosts costs_;
    std::vector<Killer> killers_;
};

}  // namespace cutwork::hands::endgame
