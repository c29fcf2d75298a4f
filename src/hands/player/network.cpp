#include "hands/player/network.hpp"

#include <algorithm>
#include <utility>

#include "core/platform/vectors.hpp"

namespace cutwork::hands {
namespace {

[[gnu::always_inline]] inline void add_rows(const Row* rows, std::span<const Input> inputs, const Row* start,
                                            Row* total) {
    using Lanes [[gnu::vector_size(32), gnu::may_alias]] = std::uint16_t;
    constexpr std::size_t parts = sizeof(Row) / sizeof(Lanes);
    Lanes sums[parts];  // NOLINT(modernize-avoid-c-arrays): as in `BlockSum`.
#pragma GCC unroll 12
    for (std::size_t part = 0; part < parts; ++part) sums[part] = reinterpret_cast<const Lanes*>(start)[part];
    for (const Input input : inputs) {
#pragma GCC unroll 12
        for (std::size_t part = 0; part < parts; ++part)
            sums[part] += reinterpret_cast<const Lanes*>(rows + input)[part];
    }
#pragma GCC unroll 12
    for (std::size_t part = 0; part < parts; ++part) reinterpret_cast<Lanes*>(total)[part] = sums[part];
}

[[gnu::always_inline]] inline void round_blocks(std::span<const Block> blocks, Row* rows, int column) {
    constexpr float limit = 32000;
    for (const Block& block : blocks) {
        std::uint16_t* const lanes = rows++->data() + column * block_size;
        for (int lane = 0; lane < block_size; ++lane) {
            // Above 0, a conversion rounds down.
            const float raised = block[lane] * (1 / row_unit) + (limit + 0.5F);
            const float low = raised > 0 ? raised : 0;
            lanes[lane] = static_cast<std::uint16_t>(static_cast<int>(low < 2 * limit ? low : 2 * limit) -
                                                     static_cast<int>(limit));
        }
    }
}

[[gnu::always_inline]] inline void run_forward(const Row* rows, const Block* head,
                                               std::span<const Input> inputs, const Row* shared,
                                               Activations* result) {
    Row total;
    add_rows(rows, inputs, shared, &total);
    for (int block = 0; block < row_blocks; ++block) {
        for (int lane = 0; lane < block_size; ++lane)
            result->sums[block][lane] =
                row_unit * static_cast<float>(static_cast<std::int16_t>(total[block * block_size + lane]));
    }
    for (int block = 0; block < gated_blocks; ++block) {
        const Block& gates = result->sums[block];
        const Block& values = result->sums[gated_blocks + block];
        for (int lane = 0; lane < block_size; ++lane)
            result->gated[block][lane] = (gates[lane] > 0 ? gates[lane] : 0.0F) * (1 + values[lane]);
    }
    // Two sums take turns, so that neither waits for its last addition.
    BlockSum<1> even(head + HeadLayout::hidden_bias);
    BlockSum<1> odd;
    const Block* weights = head;
    for (const Block& units : result->gated) {
        for (int lane = 0; lane < block_size; lane += 2) {
            even.add(weights++, units[lane]);
            odd.add(weights++, units[lane + 1]);
        }
    }
    odd.store(&result->hidden);
    even.add(&result->hidden);
    even.store(&result->hidden);
    for (float& unit : result->hidden) unit = unit > unit * leak ? unit : unit * leak;
    const BlockSum<1> hidden(&result->hidden);
    for (int output = 0; output < output_count; ++output) {
        result->outputs[output] =
            head[HeadLayout::output_bias][output] + hidden.dot(head[HeadLayout::outputs + output]);
    }
}

}  // namespace

Network::Network(int inputs, int roles)
    : inputs_(inputs), roles_(roles), weights_(head_start(roles)), rows_(inputs) {}

void Network::randomise(SplitMix& random) {
    const auto fill = [&](std::size_t first, std::size_t blocks, float reach) {
        for (Block& block : weights().subspan(first, blocks)) {
            for (float& weight : block) weight = reach * (2 * random.fraction() - 1);
        }
    };
    fill(0, head_start(0), 0.01F);
    fill(head_start(0), gated_units, 0.25F);
    fill(head_start(0) + HeadLayout::outputs + win_odds, 1, 0.3F);
    // The roles start alike, so that what one teaches the rows also serves the others.
    for (int role = 1; role < roles_; ++role)
        std::copy_n(&weights_[head_start(0)], HeadLayout::blocks, &weights_[head_start(role)]);
    round_rows();
}

void Network::round_column(int column) {
    detail::run_vectorised<round_blocks>(
        std::as_const(*this).weights().subspan(column * rows_.size(), rows_.size()), rows_.data(), column);
}

void Network::round_rows() {
    for (int column = 0; column < row_blocks; ++column) round_column(column);
}

Row Network::sum(std::span<const Input> inputs) const {
    Row total{};
    detail::run_vectorised<add_rows>(rows_.data(), inputs, &total, &total);
    return total;
}

void Network::evaluate(int role, const Row& shared, std::span<const Input> inputs,
                       Activations& result) const {
    detail::run_vectorised<run_forward>(rows_.data(), &weights_[head_start(role)], inputs, &shared, &result);
}

}  // namespace cutwork::hands
