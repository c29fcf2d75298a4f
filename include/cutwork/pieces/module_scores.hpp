#pragma once

// From p-values to the weights of an active module (Dittrich, Klau, Rosenwald, Dandekar and Mueller, 2008).

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "cutwork/pieces/files.hpp"

namespace cutwork::pieces {

/// The p-values are fitted, by maximum likelihood, with the density `noise + (1 - noise) shape p^(shape -
/// 1)`.
struct ModuleScores {
    double noise = 0;  ///< The paper's lambda.
    double shape = 0;  ///< The paper's a.
    double threshold =
        0;  ///< The p-value that scores 0, and at which the false discovery rate is as was asked.
    std::vector<Decimal> scores;  ///< One for each p-value, to six decimal places.
    Decimal least;                ///< The score of a p-value of 1.
};

/// A p-value that is missing takes no part in the fit, and gets the least score. One of 0 counts as the
/// smallest of the others. Throws `InputError` unless they are from 0 to 1, and `fdr` is between those.
[[nodiscard]] ModuleScores module_scores(std::span<const std::optional<Decimal>> p_values, double fdr);

/// The scores of a graph's vertices, from a table of p-values that is read as one of weights is. All its rows
/// are fitted, whether or not they name a vertex. A vertex with no p-value gets `default_weight` or the least
/// score.
[[nodiscard]] WeightedGraph read_module_scores(const std::filesystem::path& path, const Graph& graph,
                                               double fdr, const WeightOptions& options = {});

}  // namespace cutwork::pieces
