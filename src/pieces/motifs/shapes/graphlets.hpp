#pragma once

// The customary numbers and names of small shapes. The graphlets and their vertex orbits are numbered as by
// Pržulj (2007), the edge orbits as by Hočevar and Demšar's ORCA, and the triads have the codes of Davis,
// Holland and Leinhardt.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/pieces/options.hpp"
#include "pieces/motifs/shapes/small_graph.hpp"

namespace cutwork::pieces::motifs {

inline constexpr unsigned largest_graphlet = 5;

struct Graphlet {
    std::string_view graph6;
    std::string_view name;  ///< Empty if it has none in common use.
    std::vector<std::uint8_t> vertex_orbits;
    /// In the order in which graph6 lists the edges. A single edge has no edge orbit.
    std::vector<std::uint8_t> edge_orbits;
};

/// G0 to G29: by size, and within a size by the number of edges.
[[nodiscard]] std::span<const Graphlet> graphlets();

/// For an undirected shape in canonical order; empty unless it has from 2 to 5 vertices.
[[nodiscard]] std::optional<unsigned> graphlet_number(const SmallGraph& shape);
/// For a shape in canonical order; empty if it has no name in common use.
[[nodiscard]] std::string shape_name(const SmallGraph& shape, bool directed);
/// The connected shape, in canonical order, that a name, a graphlet's number or a graph6 or digraph6 string
/// means at these sizes. Throws `InputError` unless there is just one.
[[nodiscard]] SmallGraph parse_shape(std::string_view text, const Sizes& sizes, bool directed);

}  // namespace cutwork::pieces::motifs
