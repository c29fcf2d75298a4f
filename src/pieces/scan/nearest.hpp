#pragma once

#include <vector>

#include "cutwork/pieces/scan.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::scanning {

/// For each vertex, itself and the others of its window, rising. The coordinates must be finite.
[[nodiscard]] std::vector<std::vector<Vertex>> nearest_regions(const ScanWindows& windows, Monitor& monitor);

}  // namespace cutwork::pieces::scanning
