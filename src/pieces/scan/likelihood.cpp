#include "pieces/scan/likelihood.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numbers>

#include "numbers/portable_math.hpp"

namespace cutwork::pieces::scanning {
namespace {

/// count ln(count / mean) - excess, where the excess is count - mean. Where those two terms nearly cancel, it
/// sums their difference as a series (Loader, 2000), and so keeps about 14 digits at any count.
double deviance_term(double count, double mean, double excess) {
    if (count == 0) return mean;
    const double z = excess / (count + mean);
    if (std::abs(z) >= 0.1) return count * portable_log2(count / mean) * std::numbers::ln2 - excess;
    double series = 0;
    for (int odd = 17; odd > 1; odd -= 2) series = (series + 1.0 / odd) * z * z;
    return z * (excess + 2 * count * series);
}

}  // namespace

Likelihood::Likelihood(Totals map) : map_(map) {
    assert(map.cases > 0 && map.cases <= most_cases && map.population > 0 &&
           map.population <= most_population);
}

double Likelihood::expected(Weight population) const {
    return static_cast<double>(map_.cases * population) / static_cast<double>(map_.population);
}

double Likelihood::log_ratio(const Totals& set) const {
    const Weight scaled_excess = set.cases * map_.population - map_.cases * set.population;
    if (scaled_excess <= 0) return 0;
    if (set.population == 0) return std::numeric_limits<double>::infinity();
    const double excess = static_cast<double>(scaled_excess) / static_cast<double>(map_.population);
    return deviance_term(static_cast<double>(set.cases), expected(set.population), excess) +
           deviance_term(static_cast<double>(map_.cases - set.cases),
                         expected(map_.population - set.population), -excess);
}

bool Likelihood::is_under(const Totals& set, double threshold) const {
    return log_ratio(set) * (1 + 1e-11) < threshold;
}

Totals Likelihood::just_under(std::int64_t cases, double threshold) const {
    // A bisection, from the population at which these cases are no more than expected.
    const Weight ordinary = (cases * map_.population + map_.cases - 1) / map_.cases;
    Weight enough = ordinary;
    constexpr int precision = 12;  // In bits, of both the population and what it lacks of the ordinary.
    for (Weight too_few = 0; enough - too_few > 1 + (std::min(enough, ordinary - enough) >> precision);) {
        const Weight middle = (too_few + enough) / 2;
        (is_under({cases, middle}, threshold) ? enough : too_few) = middle;
    }
    return {cases, enough};
}

}  // namespace cutwork::pieces::scanning
