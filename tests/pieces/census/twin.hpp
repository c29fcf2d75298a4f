#pragma once

// The slow twin of the census and the orbits. It looks at every subset of the vertices, and finds a subset's
// shape by trying every order.

#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "cutwork/pieces/graph.hpp"

namespace cutwork::test {

struct Arcs {
    std::size_t vertices = 0;
    std::vector<pieces::Edge> arcs;

    [[nodiscard]] pieces::Graph graph() const { return pieces::Graph::from_edges(vertices, arcs); }
    [[nodiscard]] std::string to_string() const;
};

/// Of any density. Some vertices are copies of others, joined to them or not, since the engine folds those.
[[nodiscard]] Arcs random_arcs(std::mt19937_64& random, std::size_t vertices);

[[nodiscard]] std::map<std::string, std::uint64_t> census_by_subsets(const Arcs& arcs, std::size_t size,
                                                                     bool directed);

/// The pieces of each shape, in rising order.
[[nodiscard]] std::map<std::string, std::vector<pieces::Piece>> pieces_by_shape(const Arcs& arcs,
                                                                                std::size_t size,
                                                                                bool directed);

/// All 73 or 68 orbits, by the published numbering in tests/cases. A vertex v has the key (v, v).
[[nodiscard]] std::map<pieces::Edge, std::vector<std::uint64_t>> orbits_by_subsets(const Arcs& arcs,
                                                                                   bool of_edges);

}  // namespace cutwork::test
