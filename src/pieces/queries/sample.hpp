#pragma once

#include "cutwork/pieces/sample.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {

/// What `sample` draws, with what the drawing shows about the number of pieces, which under a budget may be
/// nothing. Ignores `options.control` and `options.shape`.
[[nodiscard]] search::Draws draw_sample(const Graph& graph, const SampleOptions& options, Monitor& monitor);

}  // namespace cutwork::pieces
