#pragma once

// Kulldorff's likelihood ratio for Poisson counts (1997), as a function of a set's cases and population.
//
// It is the same on every machine, and equal totals give equal ratios to the last bit, since the totals are
// whole numbers. That matters because a replicate that only ties with a cluster counts against it.

#include <cstdint>

#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::scanning {

/// The most that a map's cases and its population may add up to. A few products of the two fit a `Weight`.
inline constexpr std::int64_t most_cases = 4'000'000'000;
inline constexpr Weight most_population = Weight{1} << 84;

/// The counts of a region, or of a set of them.
struct Totals {
    std::int64_t cases = 0;
    Weight population = 0;

    Totals& operator+=(const Totals& other) {
        cases += other.cases;
        population += other.population;
        return *this;
    }
};

class Likelihood {
public:
    /// The whole map, which must have a case.
    explicit Likelihood(Totals map);

    [[nodiscard]] const Totals& map() const { return map_; }
    [[nodiscard]] double expected(Weight population) const;
    /// 0 unless the set has more cases than expected. It is convex, and falls as the population rises.
    [[nodiscard]] double log_ratio(const Totals& set) const;

    /// Whether the ratio is under `threshold` by far more than its rounding error.
    [[nodiscard]] bool is_under(const Totals& set, double threshold) const;
    /// A quicker test that needs no logarithm, for totals that may be rounded. If it fails, nothing is known.
    [[nodiscard]] bool is_plainly_under(double cases, double expected_cases, double threshold) const {
        // The ratio is the integral of (cases - x) all / (x (all - x)) from the expected cases to the cases.
        const auto all = static_cast<double>(map_.cases);
        const double excess = cases * (1 + 1e-8) - expected_cases;
        return excess <= 0 || excess * excess * all < 2 * threshold * expected_cases * (all - cases);
    }
    /// Totals with so many cases that are under `threshold`, which is positive, but only just.
    [[nodiscard]] Totals just_under(std::int64_t cases, double threshold) const;

private:
    Totals map_;
};

}  // namespace cutwork::pieces::scanning
