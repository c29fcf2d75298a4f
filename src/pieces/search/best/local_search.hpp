#pragma once

// Local search for Steiner trees, by inserting and eliminating one vertex at a time (Minoux, 1990; Uchoa and
// Werneck, 2012). Each move is judged by the minimum spanning tree that it leaves. Moves that tie are taken,
// since where costs have few values an insertion often pays only through a later elimination.

#include <vector>

#include "pieces/search/best/kernel.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// About how many steps `search_locally` takes on a piece of this size.
[[nodiscard]] inline double local_search_steps(const Kernel& kernel, std::size_t size) {
    return 20 * static_cast<double>(kernel.vertices.size()) * static_cast<double>(size);
}

/// The vertices of a piece that is about as heavy as `piece` or heavier, with the same one first.
[[nodiscard]] std::vector<Vertex> search_locally(const Kernel& kernel, std::span<const Vertex> piece,
                                                 WorkCounter& work);

}  // namespace cutwork::pieces::search
