#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/platform/double_word.hpp"

namespace cutwork::numbers {

/// Divides long numbers by one word, multiplying by its reciprocal in place of each division instruction
/// (Möller and Granlund, "Improved division by invariant integers", 2011, algorithm 4).
class WordDivisor {
public:
    constexpr explicit WordDivisor(std::uint64_t divisor)
        : shift_(static_cast<unsigned>(std::countl_zero(divisor))),
          divisor_(divisor << shift_),
          reciprocal_(static_cast<std::uint64_t>(~DoubleWord{0} / divisor_)) {}

    /// Replaces a number, least significant word first, by its quotient, and returns the remainder.
    std::uint64_t divide(std::span<std::uint64_t> words) const {
        std::uint64_t remainder = 0;  // Shifted, like the divisor, until the end.
        for (std::size_t i = words.size(); i-- > 0;) {
            const std::uint64_t high = remainder | (words[i] >> 1U >> (63 - shift_));
            const std::uint64_t low = words[i] << shift_;
            assert(high < divisor_);
            const DoubleWord estimate = DoubleWord{reciprocal_} * high + (DoubleWord{high} << 64U | low);
            std::uint64_t quotient = static_cast<std::uint64_t>(estimate >> 64U) + 1;
            remainder = low - quotient * divisor_;
            // The estimate is one too high about half of the time, so a mask corrects it, not a branch.
            const std::uint64_t too_high = -std::uint64_t{remainder > static_cast<std::uint64_t>(estimate)};
            quotient += too_high;
            remainder += too_high & divisor_;
            if (remainder >= divisor_) [[unlikely]] {
                ++quotient;
                remainder -= divisor_;
            }
            words[i] = quotient;
        }
        return remainder >> shift_;
    }

private:
    unsigned shift_;
    std::uint64_t divisor_;     // Shifted so that its top bit is set.
    std::uint64_t reciprocal_;  // (2^128 - 1) / divisor_, less 2^64.
};

}  // namespace cutwork::numbers
