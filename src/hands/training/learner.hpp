#pragma once

// Learning by backpropagation, in minibatches, with RMSProp (Tieleman and Hinton, 2012). The threads first
// share out a batch's examples, and then the weights, so that each sum has one order whatever their number.

#include <cstdint>
#include <span>
#include <vector>

#include "cutwork/detail/thread_pool.hpp"
#include "hands/player/player_file.hpp"
#include "hands/training/self_play.hpp"

namespace cutwork::hands {

/// An example, with its inputs at hand.
struct Lesson {
    std::span<const Input> inputs;
    const Example* example = nullptr;
};

/// What one lesson asks of the network: the activations, and the slope of the error at each.
struct Correction {
    Activations seen;
    Outputs output_slopes;
    Block hidden_slopes;
    Sums sum_slopes;
};

class Learner {
public:
    Learner(TrainedPlayer& player, unsigned threads);

    /// Makes one update, in which each weight also loses the share `decay` of itself. Nothing stops it part
    /// of the way, so the player is always fit to be saved.
    void learn(std::span<const Lesson> batch, float rate, float decay);

private:
    void transpose_heads();

    TrainedPlayer& player_;
    detail::Monitor monitor_;
    detail::ThreadPool pool_{monitor_};
    std::vector<Block> transposed_;  // For each role and hidden unit, its weights from the gated units.
    std::vector<Correction> corrections_;
    std::vector<std::vector<Block>> slopes_;  // For each column of the rows, and then for each role's head.
};

}  // namespace cutwork::hands
