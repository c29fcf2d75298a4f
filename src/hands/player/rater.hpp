#pragma once

// The network alone as a player: it estimates the outcome of each legal move.

#include <span>
#include <vector>

#include "hands/player/inputs.hpp"

namespace cutwork::hands {

/// An outcome for one seat, or the expectation of one. Its parts are all means, so outcomes may be averaged.
struct Outcome {
    float win = 0;
    float gain = 0;  ///< The score if the seat wins, and else 0.
    float loss = 0;  ///< Minus the score if it does not, and else 0.

    [[nodiscard]] float score() const { return gain - loss; }

    friend Outcome operator+(Outcome a, Outcome b) {
        return {a.win + b.win, a.gain + b.gain, a.loss + b.loss};
    }
    friend Outcome operator*(float times, Outcome a) {
        return {times * a.win, times * a.gain, times * a.loss};
    }
    friend Outcome operator-(Outcome a, Outcome b) { return a + -1 * b; }
};

/// Of a deal that is over.
[[nodiscard]] Outcome outcome_of(const Referee& referee, const PublicState& state, int seat);

/// The usual size of a seat's win and of its loss, which are the units of the network's outputs.
struct Stakes {
    float gain = 1;
    float loss = 1;

    /// For the seat to move, after a move that is a bomb or not.
    [[nodiscard]] static Stakes of(const Referee& referee, const PublicState& state, bool bomb = false);

    /// What the aim makes of an outcome, on a scale where a usual win is 1 better than a usual loss.
    [[nodiscard]] float merit(const Outcome& outcome, Aim aim) const {
        return aim == Aim::win ? outcome.win : outcome.score() / (gain + loss);
    }
};

struct Rating {
    Outcome outcome;
    float merit = 0;

    /// About how much the merit changes for each unit of the log odds of a win.
    [[nodiscard]] float slope() const { return outcome.win * (1 - outcome.win) + 0.02F; }
};

/// Once the first seat out has settled who wins, only the score is left to play for.
[[nodiscard]] inline Aim aim_in(const PublicState& state, Aim aim) {
    return state.first_out >= 0 ? Aim::score : aim;
}

struct RatedAction {
    Action action;
    Rating rating;
    bool is_sure = false;  ///< Whether the seat's side is sure to be the next to go out.
};

/// For one thread. What it returns lasts until its next call.
class Rater {
public:
    /// How many splits it remembers, as a power of two.
    enum Memory : std::uint8_t { one_move = 3, one_deal = 9, many_moves = 12 };

    Rater(const InputLayout& layout, const Network& network, StopPoller& poller, Memory memory);

    [[nodiscard]] const Referee& referee() const { return layout_.referee; }
    [[nodiscard]] int role(const PublicState& state) const { return std::min(state.turn, layout_.roles - 1); }
    [[nodiscard]] std::span<const Action> legal_actions(const PublicState& state, const Pile& hand) {
        return legal_.list(state, hand);
    }
    /// The same, but of very many only those that break up the hand least. Imagined play needs no others.
    [[nodiscard]] std::span<const Action> likely_actions(const PublicState& state, const Pile& hand);

    std::span<const Rating> rate(const PublicState& state, const Pile& hand, std::span<const Action> actions,
                                 Aim aim);
    /// The first of the best of those.
    [[nodiscard]] std::size_t best() const { return best_; }
    /// For each of those, how likely a player is to choose it who errs by about `temperature` in the log odds
    /// of a win. The best has weight 1.
    [[nodiscard]] std::span<const float> weights(float temperature);
    /// Adds all the inputs of one of those to `inputs`.
    void append_inputs(const Action& action, std::vector<Input>& inputs);

    /// The work done so far, in units of about the time that one simple move takes to rate.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    [[nodiscard]] Outcome estimate(const PublicState& state, const Action& action, const Row& shared);

    const InputLayout& layout_;
    const Network& network_;
    StopPoller& poller_;
    LegalActions legal_;
    InputFinder finder_;
    InputList position_inputs_;
    InputList move_inputs_;
    std::array<Stakes, 2> stakes_;  // After a move that is no bomb, and after one that is.
    std::vector<std::pair<int, std::uint32_t>> damage_;
    std::vector<Action> likely_;
    std::vector<Rating> ratings_;
    std::vector<float> weights_;
    std::size_t best_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace cutwork::hands
