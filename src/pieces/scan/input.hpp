#pragma once

// A scan's arguments, checked and in whole numbers. Each function throws `InputError`.

#include <span>
#include <vector>

#include "cutwork/pieces/scan.hpp"
#include "pieces/scan/windows.hpp"

namespace cutwork::pieces::scanning {

/// The counts of each vertex. The populations keep their proportions exactly, unless they are written with
/// more digits than `most_population` has room for. On a map of 10,000 regions that is 21 digits of the
/// greatest.
[[nodiscard]] std::vector<Totals> checked_regions(const Graph& graph, std::span<const Decimal> cases,
                                                  std::span<const Decimal> population);

[[nodiscard]] Limits checked_limits(const Graph& graph, const Totals& map, const ScanOptions& options,
                                    Monitor& monitor);

}  // namespace cutwork::pieces::scanning
