#pragma once

// The player's network. Its inputs are facts that hold or not, of which some 70 do, so its first layer is a
// sum of rows, and the rows that all moves share are summed once, as in Nasu's NNUE (2018). Half of the sums
// gate the other half (ReGLU: Shazeer, 2020). Each role at the table then has its own small second layer.
//
//     inputs -> 192 sums -> 96 gated -> 32 hidden -> 3 outputs
//
// Rows are summed as integers of 16 bits, since fetching them takes most of the time. The rest is in single
// precision, lane by lane and in a fixed order, so every machine gets the same bits whatever its vectors.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/run/split_mix.hpp"
#include "hands/player/block.hpp"

namespace cutwork::hands {

inline constexpr int gated_blocks = 3;
inline constexpr int row_blocks = 2 * gated_blocks;
inline constexpr int gated_units = gated_blocks * block_size;
inline constexpr float leak = 0.0625F;  ///< The slope of a hidden unit below zero.

using Input = std::uint16_t;
/// An input's weights, or a sum of those, in fixed point and two's complement.
struct alignas(64) Row : std::array<std::uint16_t, std::size_t{row_blocks} * block_size> {};
inline constexpr float row_unit = 1.0F / 1024;
using Sums = std::array<Block, row_blocks>;

/// The log odds of a win, and how much larger than usual a win and a loss would be.
enum Output : std::uint8_t { win_odds, win_size, loss_size, output_count };
using Outputs = std::array<float, output_count>;

/// Where a role's weights lie among its blocks: first a block for each gated unit.
struct HeadLayout {
    static constexpr int hidden_bias = gated_units;
    static constexpr int outputs = hidden_bias + 1;
    static constexpr int output_bias = outputs + output_count;
    static constexpr int blocks = output_bias + 1;
};

/// What the network computed for one move, all of which learning needs.
struct Activations {
    Sums sums;
    std::array<Block, gated_blocks> gated;
    Block hidden;
    Outputs outputs;
};

class Network {
public:
    /// With every weight 0.
    Network(int inputs, int roles);
    /// Gives it the random weights that learning starts from.
    void randomise(SplitMix& random);

    [[nodiscard]] int inputs() const { return inputs_; }
    [[nodiscard]] int roles() const { return roles_; }
    /// Those of the inputs, a column of blocks at a time, and then the heads of the roles.
    [[nodiscard]] std::span<Block> weights() { return weights_; }
    [[nodiscard]] std::span<const Block> weights() const { return weights_; }
    [[nodiscard]] std::size_t head_start(int role) const {
        return static_cast<std::size_t>(inputs_) * row_blocks +
               static_cast<std::size_t>(role) * HeadLayout::blocks;
    }

    /// Takes a column of blocks of the inputs' weights into the rows. Due after any change to them.
    void round_column(int column);
    void round_rows();

    [[nodiscard]] Row sum(std::span<const Input> inputs) const;
    /// For the inputs of `shared` and these.
    void evaluate(int role, const Row& shared, std::span<const Input> inputs, Activations& result) const;

private:
    int inputs_;
    int roles_;
    std::vector<Block> weights_;
    std::vector<Row> rows_;
};

/// e to the power of `x`, as (1 + x / 1024) ^ 1024: within 3% up to a size of 7, and the same everywhere.
[[nodiscard]] inline float rough_exp(float x) {
    float power = 1 + (x < -40 ? -40 : x > 40 ? 40 : x) / 1024;
    for (int squaring = 0; squaring < 10; ++squaring) power *= power;
    return power;
}

[[nodiscard]] inline float chance_of(float log_odds) {
    return 1 / (1 + rough_exp(-log_odds));
}

}  // namespace cutwork::hands
