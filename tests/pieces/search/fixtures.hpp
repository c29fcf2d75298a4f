#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "pieces/search/search.hpp"
#include "support/pieces_twin.hpp"

namespace cutwork::pieces::search {

[[nodiscard]] Problem of_size(const Graph& graph, std::size_t size);
[[nodiscard]] Problem of_every_size(const Graph& graph);
/// The fixed shapes of `size` cells: the pieces that hold the first cell of half a lattice.
[[nodiscard]] Problem unbounded(Lattice lattice, std::size_t size);

[[nodiscard]] Graph star(Vertex leaves);
/// A path whose vertex 0 is in the middle.
[[nodiscard]] Graph path_from_middle(Vertex vertices);
/// A problem on a random graph of 8 to `most_vertices` vertices, from a forest to a dense one.
[[nodiscard]] Problem any_problem(std::mt19937_64& random, std::size_t most_vertices);
/// A sparse random graph with a few vertices that touch most others.
[[nodiscard]] Graph with_hubs(std::mt19937_64& random, Vertex vertices, Vertex hubs);
/// Every graph of `vertices` vertices, up to isomorphism and with some repeats.
[[nodiscard]] std::vector<Graph> every_graph(Vertex vertices);

/// A monitor with one thread and no limits.
[[nodiscard]] Monitor& patient();
[[nodiscard]] TreePartition plan_for(const Problem& problem, std::size_t shares);
[[nodiscard]] Tally tally_of(const Problem& problem, const TreePartition& plan);
[[nodiscard]] Tally tally_of(const Problem& problem, std::size_t shares = 1);
/// A heaviest piece by branch and bound, which is empty if there is none. Nothing if `seconds` are too few.
[[nodiscard]] std::optional<Piece> heaviest(const Problem& problem, std::span<const Weight> weights,
                                            double seconds, double node_bytes = 1e9);
struct PieceAndBound {
    Piece piece;
    std::optional<Weight> bound;  ///< Empty if the piece is proven.
};
/// The same search, with what it knows when it ends or its work runs out.
[[nodiscard]] PieceAndBound attempt_heaviest(const Problem& problem, std::span<const Weight> weights,
                                             double seconds, double node_bytes = 1e9);
/// In the order of `test::twin_pieces`.
[[nodiscard]] std::vector<Piece> listed(const Problem& problem);
/// The tally of what the lister yields, for graphs past the twin's reach.
[[nodiscard]] Tally listed_tally(const Problem& problem);

}  // namespace cutwork::pieces::search
