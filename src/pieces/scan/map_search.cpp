#include "pieces/scan/map_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutwork::pieces::scanning {

SearchArea::SearchArea(const Graph& map, const Likelihood& model, const Limits& cluster_limits,
                       std::vector<Window> open)
    : graph(map),
      likelihood(model),
      limits(cluster_limits),
      windows(std::move(open)),
      holders(map.vertex_count()),
      starts(1, 0) {
    for (std::uint32_t index = 0; index < windows.size(); ++index) {
        for (const Vertex member : windows[index].members) {
            if (member != windows[index].centre) holders[member].push_back(index);
        }
        starts.push_back(starts.back() + windows[index].members.size());
    }
}

MapSearch::MapSearch(const SearchArea& area, std::span<const Totals> regions, Monitor& monitor,
                     OnLongSolve on_long_solve)
    : area_(area),
      regions_(regions),
      monitor_(monitor),
      on_long_solve_(std::move(on_long_solve)),
      by_rate_(area.starts.back()),
      ends_(area.starts) {
    std::vector<Vertex> order;
    for (Vertex vertex = 0; vertex < regions.size(); ++vertex) {
        expected_.push_back(area.likelihood.expected(regions[vertex].population));
        if (regions[vertex].cases > 0) order.push_back(vertex);
    }
    // One sort serves every window.
    std::ranges::stable_sort(order, [&](Vertex a, Vertex b) {
        return regions[a].cases * regions[b].population > regions[b].cases * regions[a].population;
    });
    for (const Vertex vertex : order) {
        for (const std::uint32_t window : area.holders[vertex]) by_rate_[ends_[window]++] = vertex;
    }
}

void MapSearch::climb(double threshold, const Raise& raise) {
    constexpr std::size_t windows_a_poll = 256;
    for (std::size_t index = 0; index < area_.windows.size(); ++index) {
        if (index % windows_a_poll == 0) monitor_.poll();
        const Window& window = area_.windows[index];
        std::optional<ChordSearch> chords;
        while (const std::optional<CaseRange> range = range_to_search(index, threshold)) {
            if (!chords) chords.emplace(chord_search(window));
            std::optional<Candidate> found = chords->find(threshold, *range);
            if (!found) break;
            for (Vertex& vertex : found->vertices) vertex = window.members[vertex];
            const std::optional<double> next = raise(std::move(*found), window);
            if (!next) return;
            threshold = *next;
        }
    }
}

/// From the prefix before the first that may reach the threshold, to the one after the last. Empty if none
/// may.
std::optional<CaseRange> MapSearch::range_to_search(std::size_t index, double threshold) const {
    const Window& window = area_.windows[index];
    const Likelihood& likelihood = area_.likelihood;
    Totals prefix = window.centre ? regions_[*window.centre] : Totals{};
    double expected = window.centre ? expected_[*window.centre] : 0;
    std::int64_t before = prefix.cases - 1;
    std::optional<CaseRange> range;
    for (std::size_t next = area_.starts[index];; ++next) {
        const bool is_last = next == ends_[index] || prefix.population > area_.limits.population;
        if (!likelihood.is_plainly_under(static_cast<double>(prefix.cases), expected, threshold) &&
            !likelihood.is_under(prefix, threshold)) {
            range = {range ? range->least : before,
                     prefix.cases + (is_last ? 0 : regions_[by_rate_[next]].cases)};
        }
        if (is_last) break;
        before = prefix.cases;
        prefix += regions_[by_rate_[next]];
        expected += expected_[by_rate_[next]];
    }
    if (range && area_.limits.max_size < window.members.size())
        range->most = std::min(range->most, most_cases_in(window));
    return range && range->least < range->most ? range : std::nullopt;
}

/// For a window that has more members than a cluster may.
std::int64_t MapSearch::most_cases_in(const Window& window) const {
    std::vector<std::int64_t> cases;
    cases.reserve(window.members.size());
    for (const Vertex member : window.members) cases.push_back(regions_[member].cases);
    const auto end = cases.begin() + static_cast<std::ptrdiff_t>(area_.limits.max_size);
    std::ranges::nth_element(cases, end, std::greater());
    return std::accumulate(cases.begin(), end, std::int64_t{0});
}

ChordSearch MapSearch::chord_search(const Window& window) const {
    std::vector<Totals> members;
    members.reserve(window.members.size());
    for (const Vertex member : window.members) members.push_back(regions_[member]);
    return {window_problem(area_.graph, regions_, area_.limits, window), std::move(members), area_.likelihood,
            monitor_, on_long_solve_};
}

}  // namespace cutwork::pieces::scanning
