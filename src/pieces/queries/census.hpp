#pragma once

// What a census and a batch of them share.

#include <map>
#include <utility>
#include <vector>

#include "cutwork/pieces/census.hpp"
#include "pieces/motifs/motifs.hpp"

namespace cutwork::pieces {

/// The greatest size. Throws `InputError` if there is none, or it is too great.
unsigned checked_census_size(const Sizes& sizes, bool directed);

/// The rows in the order of a census, each with its size, its string and its names filled in.
[[nodiscard]] std::vector<std::pair<motifs::SmallGraph, ShapeCount>> named_rows(
    std::map<motifs::SmallGraph, ShapeCount> rows, bool directed);

}  // namespace cutwork::pieces
