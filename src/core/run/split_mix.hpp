#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <utility>

#include "core/platform/double_word.hpp"

namespace cutwork {

/// A seeded stream of random numbers that is the same on every machine, which the standard library's
/// distributions are not. The generator is SplitMix64 (Steele, Lea and Flood, 2014).
class SplitMix {
public:
    explicit SplitMix(std::uint64_t seed) : state_(mix(seed)) {}
    /// One of many independent streams from a seed, such as one for each sample.
    SplitMix(std::uint64_t seed, std::uint64_t stream) : SplitMix(mix(seed) + stream) {}

    /// A seed from the system, for a caller that was given none.
    [[nodiscard]] static std::uint64_t fresh_seed() {
        std::random_device device;
        return std::uint64_t{device()} << 32U | device();
    }

    std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }

    /// Exactly uniform below `bound`, which is not 0: the draws that would favour some results are
    /// thrown away (Lemire, 2019).
    std::uint64_t below(std::uint64_t bound) {
        for (;;) {
            const auto product = static_cast<DoubleWord>(next()) * bound;
            const auto low = static_cast<std::uint64_t>(product);
            if (low >= bound || low >= -bound % bound) return static_cast<std::uint64_t>(product >> 64U);
        }
    }

    /// Uniform from 0 to below 1, in steps of 2^-24.
    float fraction() { return static_cast<float>(next() >> 40U) / (1U << 24U); }

    /// The Fisher-Yates shuffle.
    template <class Item>
    void shuffle(std::span<Item> items) {
        for (std::size_t index = 0; index < items.size(); ++index)
            std::swap(items[index], items[index + static_cast<std::size_t>(below(items.size() - index))]);
    }

private:
    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
        return bits ^ bits >> 31U;
    }

    std::uint64_t state_;
};

}  // namespace cutwork
