#pragma once

#include <span>

#include "core/run/split_mix.hpp"
#include "pieces/scan/likelihood.hpp"

namespace cutwork::pieces::scanning {

/// Deals the map's cases out again, each to a region with a chance in proportion to its population. The same
/// stream gives the same cases on every machine. The time grows as the square roots of the expected cases.
void redraw_cases(std::span<Totals> regions, SplitMix& random, Monitor& monitor);

}  // namespace cutwork::pieces::scanning
