#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/platform/double_word.hpp"

namespace cutwork::numbers {

/// Adds `value` times 2^`bit` to a number in base 2^64, least significant word first, and lengthens it as
/// needed.
inline void add_at_bit(std::vector<std::uint64_t>& words, std::size_t bit, std::uint64_t value) {
    DoubleWord carry = DoubleWord{value} << bit % 64;
    for (std::size_t i = bit / 64; carry != 0; ++i, carry >>= 64U) {
        if (words.size() <= i) words.resize(i + 1);
        carry += words[i];
        words[i] = static_cast<std::uint64_t>(carry);
    }
}

}  // namespace cutwork::numbers
