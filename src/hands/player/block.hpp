#pragma once

#include <array>

namespace cutwork::hands {

/// The unit in which weights are stored, summed and learnt.
struct alignas(32) Block : std::array<float, 32> {};

inline constexpr int block_size = 32;

/// A running sum of `Count` adjacent blocks, which stays in registers. It is for `run_vectorised` to inline.
template <int Count>
class BlockSum {
public:
    [[gnu::always_inline]] BlockSum() = default;
    [[gnu::always_inline]] explicit BlockSum(const Block* start) { add(start); }

    [[gnu::always_inline]] void add(const Block* blocks) {
#pragma GCC unroll 12
        for (int part = 0; part < parts; ++part) sums_[part] += lanes_of(blocks)[part];
    }
    [[gnu::always_inline]] void add(const Block* blocks, float times) {
#pragma GCC unroll 12
        for (int part = 0; part < parts; ++part) sums_[part] += lanes_of(blocks)[part] * times;
    }
    [[gnu::always_inline]] void store(Block* blocks) const {
#pragma GCC unroll 12
        for (int part = 0; part < parts; ++part) reinterpret_cast<Lanes*>(blocks)[part] = sums_[part];
    }
    /// For one block. The products are added up in a fixed order.
    [[gnu::always_inline]] float dot(const Block& other) const {
        const Lanes* lanes = lanes_of(&other);
        const Lanes sum =
            (sums_[0] * lanes[0] + sums_[1] * lanes[1]) + (sums_[2] * lanes[2] + sums_[3] * lanes[3]);
        return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
    }

private:
    using Lanes [[gnu::vector_size(32), gnu::may_alias]] = float;
    static constexpr int parts = Count * block_size / 8;

    [[gnu::always_inline]] static const Lanes* lanes_of(const Block* blocks) {
        return reinterpret_cast<const Lanes*>(blocks);
    }

    Lanes sums_[parts]{};  // NOLINT(modernize-avoid-c-arrays): a template argument would lose the attributes.
};

}  // namespace cutwork::hands
