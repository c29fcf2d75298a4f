#pragma once

// The slow twin of both engines for pieces: it tries every set of vertices.

#include <random>
#include <string>
#include <vector>

#include "pieces/problem/problem.hpp"

namespace cutwork::test {

/// Whether the vertices are distinct, at least one, and connected.
[[nodiscard]] bool is_piece(const pieces::Graph& graph, const pieces::Piece& vertices);

/// The problem's pieces, each rising, in dictionary order. For graphs of up to about 20 vertices.
[[nodiscard]] std::vector<pieces::Piece> twin_pieces(const pieces::Problem& problem);
/// For each vertex, how many of those hold it.
[[nodiscard]] std::vector<Count> twin_by_vertex(const pieces::Problem& problem);
/// Their tally, reduced if the problem has a modulus.
[[nodiscard]] pieces::Tally twin_tally(const pieces::Problem& problem);
/// `found` in the order that `twin_pieces` gives, repeats kept.
[[nodiscard]] std::vector<pieces::Piece> in_order(std::vector<pieces::Piece> found);

/// A graph with each edge by `chance`. If `connected`, a random tree is added.
[[nodiscard]] pieces::Graph random_graph(std::mt19937_64& random, std::size_t vertices, double chance,
                                         bool connected);
/// The same graph with its vertices renumbered and its edges reordered and turned at random.
[[nodiscard]] pieces::Graph shuffled(std::mt19937_64& random, const pieces::Graph& graph);
/// A problem on `graph` with random sizes and `total_only`, and if it is connected, sometimes required
/// vertices.
[[nodiscard]] pieces::Problem random_problem(std::mt19937_64& random, const pieces::Graph& graph);

/// All that is needed to repeat a failure.
[[nodiscard]] std::string describe(const pieces::Problem& problem);

}  // namespace cutwork::test
