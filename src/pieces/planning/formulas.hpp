#pragma once

// For small pieces of graphs with hubs, the census engine's formulas can beat both search and the sweep, even
// at finding plain totals. They take a domain whole, so they serve no checkpoint and no shard.

#include <memory>
#include <optional>

#include "pieces/motifs/motifs.hpp"
#include "pieces/planning/request.hpp"

namespace cutwork::pieces {

struct FormulaChoice {
    Problem problem;
    std::shared_ptr<const motifs::RankedGraph> graph;  ///< The problem's, as it was ranked for the estimate.
};

/// The formulas, if they apply, fit in memory and are expected to take less than `rival_seconds`. Explains
/// and warns as `choose` and `warn_of_cost` do.
[[nodiscard]] std::optional<FormulaChoice> choose_formulas(const Domain& domain, const Request& request,
                                                           double rival_seconds, bool explain,
                                                           Monitor& monitor);

/// Whether they would be done before the other engines had been weighed.
[[nodiscard]] bool formulas_need_no_rival(const Domain& domain);

[[nodiscard]] Tally count_by_formulas(const Problem& problem, const motifs::RankedGraph& graph,
                                      Monitor& monitor);

}  // namespace cutwork::pieces
