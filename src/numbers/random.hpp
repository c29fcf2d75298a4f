#pragma once

#include <cstdint>
#include <vector>

#include "core/run/split_mix.hpp"
#include "cutwork/count.hpp"

namespace cutwork::numbers {

/// A seeded stream of random numbers of any size.
class Random : public SplitMix {
public:
    using SplitMix::SplitMix;

    /// Exactly uniform below `bound`, which is not 0.
    Count count_below(const Count& bound) {
        std::vector<std::uint64_t> words(bound.words().size());
        for (;;) {
            for (std::uint64_t& word : words) word = next();
            words.back() >>= 64 * words.size() - bound.bit_width();
            if (Count drawn = Count::from_words(words); drawn < bound) return drawn;
        }
    }
};

}  // namespace cutwork::numbers
