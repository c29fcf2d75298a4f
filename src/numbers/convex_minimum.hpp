#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutwork::numbers {

/// A point from -`limit` to `limit` at which a convex function is within about `tolerance` of its least value
/// there. Steps out from 0, first by `scale`, until the minimum is bracketed, and then closes in by
/// golden-section search (Kiefer, 1953). It stops early at a value below `low_enough`.
template <class Function>
[[nodiscard]] double convex_minimum(Function function, double scale, double limit, double tolerance,
                                    double low_enough) {
    struct Point {
        double x;
        double y;
    };
    const auto at = [&](double x) {
        x = std::clamp(x, -limit, limit);
        return Point{x, function(x)};
    };
    Point best = at(0);
    Point ahead = at(scale);
    Point behind = ahead.y < best.y ? best : at(-scale);
    if (behind.y < best.y) std::swap(behind, ahead);
    while (ahead.y < best.y && best.y >= low_enough) {
        behind = std::exchange(best, ahead);
        if (std::abs(best.x) < limit) ahead = at(3 * best.x);
    }
    constexpr int most_rounds = 24;
    constexpr double golden = 0.381966;
    for (int round = 0;
         round < most_rounds && std::max(behind.y, ahead.y) - best.y > tolerance && best.y >= low_enough;
         ++round) {
        if (std::abs(behind.x - best.x) > std::abs(ahead.x - best.x)) std::swap(behind, ahead);
        const Point trial = at(best.x + golden * (ahead.x - best.x));
        if (trial.y < best.y) {
            behind = std::exchange(best, trial);
        } else {
            ahead = trial;
        }
    }
    return best.x;
}

}  // namespace cutwork::numbers
