#pragma once

// Proofs that a move wins, however the unseen cards lie. The others may play any cards that they could hold,
// chosen as they go, since some deal agrees with every such line. So one tree stands for all deals, and a
// strategy that wins in it needs no knowledge of them. A partner is asked for nothing but to pass.

#include <cstdint>
#include <unordered_map>

#include "hands/player/clues.hpp"

namespace cutwork::hands {

class SureWins {
public:
    SureWins(const Referee& referee, const SeatView& view, StopPoller& poller);

    /// Allows the next proofs so many steps in all. A step is a move that is listed or tried.
    void allow(std::int64_t steps) { steps_left_ = steps; }
    [[nodiscard]] bool has_steps() const { return steps_left_ > 0; }
    /// Whether the seat's side is sure to be the next to go out after the action. It looks only at lines in
    /// which the others make at most `replies` plays, and says no if it runs out of steps.
    [[nodiscard]] bool is_sure(const Action& action, int replies);

private:
    [[nodiscard]] bool wins_after(PublicState state, Pile hand, const Action& action, int replies);
    [[nodiscard]] bool some_move_wins(const PublicState& state, const Pile& hand, int replies);
    [[nodiscard]] bool every_move_loses(const PublicState& state, const Pile& hand, int replies);
    [[nodiscard]] Pile cards_of_other(const PublicState& state, const Pile& hand) const;
    [[nodiscard]] bool has_few_moves(const PublicState& state, const Pile& cards) const;
    /// They are copied, since the search goes on while they are in use.
    [[nodiscard]] std::vector<Action> actions_of(const PublicState& state, const Pile& cards);

    const Referee& referee_;
    SeatView view_;
    int seat_;
    LegalActions legal_;
    std::optional<Hands> possible_;                     // Only where passes rule cards out.
    std::unordered_map<std::uint64_t, bool> verdicts_;  // By a hash of the position.
    std::int64_t steps_left_ = 0;
};

}  // namespace cutwork::hands
