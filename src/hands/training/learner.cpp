#include "hands/training/learner.hpp"

#include <algorithm>
#include <cmath>

#include "core/platform/vectors.hpp"

namespace cutwork::hands {
namespace {

/// Added to each squared slope, it keeps a weight that is seldom used from leaping.
constexpr float least_square = 1e-5F;
constexpr std::size_t lessons_a_task = 32;
constexpr std::size_t transposed_blocks = std::size_t{block_size} * gated_blocks;

/// The error is the cross-entropy of the win, plus the squared errors of its size and of a loss's, each as
/// far as it happened.
Outputs output_slopes(const Outputs& outputs, const Outcome& target) {
    constexpr float weight_of_sizes = 0.06F;
    return {chance_of(outputs[win_odds]) - target.win,
            weight_of_sizes * (target.win * (1 + outputs[win_size]) - target.gain),
            weight_of_sizes * ((1 - target.win) * (1 + outputs[loss_size]) - target.loss)};
}

[[gnu::always_inline]] inline void run_backward(const Block* head, const Block* transposed,
                                                Correction* correction) {
    const Activations& seen = correction->seen;
    Block& hidden = correction->hidden_slopes;
    BlockSum<1> from_outputs;
    for (int output = 0; output < output_count; ++output)
        from_outputs.add(head + HeadLayout::outputs + output, correction->output_slopes[output]);
    from_outputs.store(&hidden);
    for (int lane = 0; lane < block_size; ++lane) hidden[lane] *= seen.hidden[lane] > 0 ? 1.0F : leak;

    BlockSum<gated_blocks> from_hidden;
    for (int unit = 0; unit < block_size; ++unit)
        from_hidden.add(transposed + unit * gated_blocks, hidden[unit]);
    std::array<Block, gated_blocks> gated;
    from_hidden.store(gated.data());
    for (int block = 0; block < gated_blocks; ++block) {
        for (int lane = 0; lane < block_size; ++lane) {
            const float gate = seen.sums[block][lane];
            const float any_slope = gated[block][lane];
            const float slope = gate > 0 ? any_slope : 0.0F;
            correction->sum_slopes[block][lane] = slope * (1 + seen.sums[gated_blocks + block][lane]);
            correction->sum_slopes[gated_blocks + block][lane] = slope * gate;
        }
    }
}

[[gnu::always_inline]] inline void add_to(Block& total, const Block& block, float times) {
    BlockSum<1> sum(&total);
    sum.add(&block, times);
    sum.store(&total);
}

[[gnu::always_inline]] inline void sum_column(std::span<const Lesson> batch, const Correction* corrections,
                                              int column, Block* slopes) {
    for (const Lesson& lesson : batch) {
        const BlockSum<1> slope(&corrections++->sum_slopes[column]);
        for (const Input input : lesson.inputs) {
            BlockSum<1> sum = slope;
            sum.add(slopes + input);
            sum.store(slopes + input);
        }
    }
}

[[gnu::always_inline]] inline void sum_head(std::span<const Lesson> batch, const Correction* corrections,
                                            int role, Block* slopes) {
    for (const Lesson& lesson : batch) {
        const Correction& correction = *corrections++;
        if (lesson.example->role != role) continue;
        const Block hidden = correction.hidden_slopes;
        for (int unit = 0; unit < gated_units; ++unit)
            add_to(slopes[unit], hidden, correction.seen.gated[unit / block_size][unit % block_size]);
        add_to(slopes[HeadLayout::hidden_bias], hidden, 1);
        for (int output = 0; output < output_count; ++output) {
            add_to(slopes[HeadLayout::outputs + output], correction.seen.hidden,
                   correction.output_slopes[output]);
            slopes[HeadLayout::output_bias][output] += correction.output_slopes[output];
        }
    }
}

struct Descent {
    float rate = 0;
    float decay = 0;
    float forgetting = 0;  ///< The share of the mean square that the latest slope gets.
};

/// Moves weights against their slopes, and clears those.
[[gnu::always_inline]] inline void descend(std::span<Block> slopes, Block* weights, Block* mean_squares,
                                           Descent descent) {
    for (Block& block : slopes) {
        const Block slope = std::exchange(block, {});
        Block weight = *weights;
        Block mean_square = *mean_squares;
        for (int lane = 0; lane < block_size; ++lane) {
            mean_square[lane] +=
                descent.forgetting * (slope[lane] * slope[lane] + least_square - mean_square[lane]);
            weight[lane] -=
                descent.rate * slope[lane] / std::sqrt(mean_square[lane]) + descent.decay * weight[lane];
        }
        *weights++ = weight;
        *mean_squares++ = mean_square;
    }
}

}  // namespace

Learner::Learner(TrainedPlayer& player, unsigned threads)
    : player_(player),
      monitor_({.threads = threads}),
      transposed_(player.network.roles() * transposed_blocks) {
    slopes_.assign(row_blocks, std::vector<Block>(player.network.inputs()));
    slopes_.insert(slopes_.end(), player.network.roles(), std::vector<Block>(HeadLayout::blocks));
}

void Learner::transpose_heads() {
    const Network& network = player_.network;
    for (int role = 0; role < network.roles(); ++role) {
        for (int gated = 0; gated < gated_units; ++gated) {
            const Block& weights = network.weights()[network.head_start(role) + gated];
            for (int hidden = 0; hidden < block_size; ++hidden)
                transposed_[role * transposed_blocks + hidden * gated_blocks + gated / block_size]
                           [gated % block_size] = weights[hidden];
        }
    }
}

void Learner::learn(std::span<const Lesson> batch, float rate, float decay) {
    Network& network = player_.network;
    transpose_heads();
    corrections_.resize(batch.size());
    pool_.for_each((batch.size() + lessons_a_task - 1) / lessons_a_task, [&](std::size_t task, unsigned) {
        const Row none{};
        for (std::size_t index = task * lessons_a_task;
             index < std::min((task + 1) * lessons_a_task, batch.size()); ++index) {
            const Example& example = *batch[index].example;
            Correction& correction = corrections_[index];
            network.evaluate(example.role, none, batch[index].inputs, correction.seen);
            correction.output_slopes = output_slopes(correction.seen.outputs, example.target);
            detail::run_vectorised<run_backward>(&network.weights()[network.head_start(example.role)],
                                                 &transposed_[example.role * transposed_blocks], &correction);
        }
    });

    // The first updates take the plain mean of the squares so far.
    const Descent descent{rate, decay,
                          1 / static_cast<float>(std::min<std::uint64_t>(++player_.updates, 500))};
    pool_.for_each(slopes_.size(), [&](std::size_t task, unsigned) {
        const int role = static_cast<int>(task) - row_blocks;
        if (role < 0)
            detail::run_vectorised<sum_column>(batch, corrections_.data(), static_cast<int>(task),
                                               slopes_[task].data());
        if (role >= 0)
            detail::run_vectorised<sum_head>(batch, corrections_.data(), role, slopes_[task].data());
        const std::size_t first = role < 0 ? task * network.inputs() : network.head_start(role);
        detail::run_vectorised<descend>(std::span(slopes_[task]), &network.weights()[first],
                                        &player_.mean_squares[first], descent);
        if (role < 0) network.round_column(static_cast<int>(task));
    });
}

}  // namespace cutwork::hands
