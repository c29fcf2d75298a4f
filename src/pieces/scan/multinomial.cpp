// A multinomial draw as a binomial one for each region in turn, from the cases that are left (Davis, 1993).
// Each binomial is drawn by inversion. Its chances are found as multiples of the mode's, by the ratio of each
// to the next, so no logarithm or factorial is needed.

#include "pieces/scan/multinomial.hpp"

#include <algorithm>
#include <vector>

namespace cutwork::pieces::scanning {
namespace {

/// How many of the trials succeed, when each does so at these odds. `chances` is room to work in.
std::int64_t draw_binomial(std::int64_t trials, double odds, SplitMix& random, std::vector<double>& chances) {
    constexpr double negligible = 0x1p-53;  // A step of the uniform number below.
    const auto all = static_cast<double>(trials);
    const std::int64_t mode = std::min(trials, static_cast<std::int64_t>((all + 1) * odds / (1 + odds)));
    chances.assign(1, 1.0);
    std::int64_t least = mode;
    for (; least > 0 && chances.back() > negligible; --least) {
        const auto count = static_cast<double>(least);
        chances.push_back(chances.back() * (count / (odds * (all - count + 1))));
    }
    std::ranges::reverse(chances);
    for (std::int64_t most = mode; most < trials && chances.back() > negligible; ++most) {
        const auto count = static_cast<double>(most);
        chances.push_back(chances.back() * (odds * (all - count) / (count + 1)));
    }
    for (std::size_t index = 1; index < chances.size(); ++index) chances[index] += chances[index - 1];
    const double drawn = static_cast<double>(random.next() >> 11U) * negligible * chances.back();
    return least + (std::ranges::lower_bound(chances, drawn) - chances.begin());
}

}  // namespace

void redraw_cases(std::span<Totals> regions, SplitMix& random, Monitor& monitor) {
    Totals left;
    for (const Totals& region : regions) left += region;
    std::vector<double> chances;
    std::size_t work = 0;
    for (Totals& region : regions) {
        left.population -= region.population;
        if (region.population == 0 || left.population == 0) {
            region.cases = region.population == 0 ? 0 : left.cases;
        } else {
            const double odds = static_cast<double>(region.population) / static_cast<double>(left.population);
            region.cases = draw_binomial(left.cases, odds, random, chances);
        }
        left.cases -= region.cases;
        if (work += chances.size(); work > 1U << 17U) {
            work = 0;
            monitor.poll();
        }
    }
}

}  // namespace cutwork::pieces::scanning
