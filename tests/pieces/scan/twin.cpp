#include "pieces/scan/twin.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/pieces_twin.hpp"

namespace cutwork::test {
namespace {

using pieces::Piece;
using pieces::Vertex;

long long sum_over(const std::vector<long long>& values, const Piece& set) {
    long long sum = 0;
    for (const Vertex vertex : set) sum += values[vertex];
    return sum;
}

/// Something that rises with the distance: its square, or on a sphere its haversine.
double remoteness(const pieces::ScanWindows& windows, Vertex a, Vertex b) {
    const double across = windows.x[a] - windows.x[b];
    const double up = windows.y[a] - windows.y[b];
    if (!windows.is_lonlat) return across * across + up * up;
    constexpr double radian = std::numbers::pi / 180;
    return std::pow(std::sin(up * radian / 2), 2) + std::cos(windows.y[a] * radian) *
                                                        std::cos(windows.y[b] * radian) *
                                                        std::pow(std::sin(across * radian / 2), 2);
}

}  // namespace

Piece twin_window(const pieces::ScanWindows& windows, Vertex centre) {
    Piece all(windows.x.size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::stable_sort(
        all, {}, [&](Vertex other) { return other == centre ? -1 : remoteness(windows, centre, other); });
    all.resize(std::min(all.size(), windows.size));
    std::ranges::sort(all);
    return all;
}

std::vector<pieces::Cluster> DiseaseMap::scan() const {
    return pieces::scan(graph, std::vector<pieces::Decimal>(cases.begin(), cases.end()),
                        std::vector<pieces::Decimal>(people.begin(), people.end()), options);
}

std::vector<Piece> DiseaseMap::allowed_sets() const {
    const long long everyone = std::reduce(people.begin(), people.end());
    const auto percent = static_cast<long long>(options.most_share.value_or(1).scaled(2).value());
    const pieces::Sizes sizes = options.sizes.value_or(pieces::Sizes());
    std::vector<Piece> windows;
    for (Vertex centre = 0; options.windows && centre < graph.vertex_count(); ++centre)
        windows.push_back(twin_window(*options.windows, centre));
    std::vector<Piece> sets = twin_pieces({.graph = graph, .max_size = graph.vertex_count()});
    std::erase_if(sets, [&](const Piece& set) {
        const auto holds_it = [&](Vertex centre) { return std::ranges::includes(windows[centre], set); };
        return set.size() < sizes.least() || set.size() > sizes.most().value_or(SIZE_MAX) ||
               100 * sum_over(people, set) > percent * everyone ||
               (options.windows && std::ranges::none_of(set, holds_it));
    });
    return sets;
}

double DiseaseMap::log_ratio(const Piece& set) const {
    const auto all = static_cast<long double>(std::reduce(cases.begin(), cases.end()));
    const auto everyone = static_cast<long double>(std::reduce(people.begin(), people.end()));
    const auto seen = static_cast<long double>(sum_over(cases, set));
    const long double due = all * static_cast<long double>(sum_over(people, set)) / everyone;
    if (seen <= due) return 0;
    const long double outside = seen == all ? 0 : (all - seen) * std::log((all - seen) / (all - due));
    return static_cast<double>(seen * std::log(seen / due) + outside);
}

void DiseaseMap::redraw(std::mt19937_64& random) {
    const long long everyone = std::reduce(people.begin(), people.end());
    long long left = std::reduce(cases.begin(), cases.end());
    for (std::ranges::fill(cases, 0); left > 0; --left) {
        auto person = static_cast<long long>(random() % everyone);
        std::size_t region = 0;
        for (; person >= people[region]; ++region) person -= people[region];
        ++cases[region];
    }
}

std::string DiseaseMap::describe() const {
    const pieces::Sizes sizes = options.sizes.value_or(pieces::Sizes());
    const pieces::ScanWindows windows = options.windows.value_or(pieces::ScanWindows{0});
    return fmt::format("{}; cases {}; people {}; share {}; window {} at {} and {}",
                       test::describe({graph, sizes.least(), sizes.most().value_or(graph.vertex_count())}),
                       cases, people, options.most_share.value_or(1).to_string(), windows.size, windows.x,
                       windows.y);
}

}  // namespace cutwork::test
