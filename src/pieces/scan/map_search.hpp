#pragma once

// The search of one map, true or drawn, through all its windows.
//
// Most windows are ruled out by a bound that ignores connection. Of all the sets with so many cases, none has
// less population than the regions taken in falling order of their rates, the last of them in part. So it is
// enough to try each prefix of that order (Neill, 2012). What remains goes to chords.hpp.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "pieces/scan/chords.hpp"
#include "pieces/scan/windows.hpp"

namespace cutwork::pieces::scanning {

/// What the searches of a map and of its replicates share.
struct SearchArea {
    SearchArea(const Graph& map, const Likelihood& model, const Limits& cluster_limits,
               std::vector<Window> open);

    const Graph& graph;
    const Likelihood& likelihood;
    const Limits& limits;
    std::vector<Window> windows;
    /// By vertex, the windows that hold it other than as their centre.
    std::vector<std::vector<std::uint32_t>> holders;
    /// Where each window's members begin in a list of them all.
    std::vector<std::size_t> starts;
};

class MapSearch {
public:
    /// Is given each cluster that reaches the threshold, with its window. It returns the next threshold,
    /// which is above that cluster's ratio, or nothing to end the search.
    using Raise = std::function<std::optional<double>(Candidate, const Window&)>;

    /// The area and the regions must outlive it.
    MapSearch(const SearchArea& area, std::span<const Totals> regions, Monitor& monitor,
              OnLongSolve on_long_solve);

    /// Ends once no cluster reaches the threshold, which is positive.
    void climb(double threshold, const Raise& raise);

private:
    [[nodiscard]] std::optional<CaseRange> range_to_search(std::size_t index, double threshold) const;
    [[nodiscard]] std::int64_t most_cases_in(const Window& window) const;
    [[nodiscard]] ChordSearch chord_search(const Window& window) const;

    const SearchArea& area_;
    std::span<const Totals> regions_;
    Monitor& monitor_;
    OnLongSolve on_long_solve_;
    std::vector<double> expected_;
    std::vector<Vertex> by_rate_;    // For each window in turn, its members that have a case, but the centre.
    std::vector<std::size_t> ends_;  // Where each window's end in that list.
};

}  // namespace cutwork::pieces::scanning
