#pragma once

#include <cmath>
#include <utility>

namespace cutwork {

/// The 95% score interval of Wilson (1927) for a share of which `trials` draws showed `hits`. It stays within
/// 0 and 1, and holds up for rare outcomes.
[[nodiscard]] inline std::pair<double, double> wilson_interval(double hits, double trials) {
    constexpr double z = 1.959963984540054;
    const double share = hits / trials;
    const double pull = z * z / trials;
    const double centre = (share + pull / 2) / (1 + pull);
    const double radius = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return {hits == 0 ? 0 : centre - radius, hits == trials ? 1 : centre + radius};
}

}  // namespace cutwork
