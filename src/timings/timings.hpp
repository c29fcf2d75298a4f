#pragma once

// What the engines' steps take, in seconds on one core of a 3 GHz machine. The planners count steps and
// multiply by these figures, and never read a clock, so that a question gets the same plan everywhere.
//
// The figures are round numbers, which are meant to put a whole run within about a factor of two. To measure
// a group, run the command at its head with `--explain --threads 1`, and divide the CPU time by the
// estimate that it prints. In brackets is that ratio on a busy virtual machine. A new figure changes no
// count. But it can change a plan, and with it the division into shards and the pieces that a seed draws.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace cutwork::timings {

// Search: pieces count --grid 6x7 -k 21 --method search (2.0)

/// About one look at a neighbour, which is the step of `WorkCounter`.
inline constexpr double search_step = 1.2e-9;
/// A node or a neighbour of the walk under a budget, which has no short cuts.
inline constexpr double budget_step = 4e-9;
/// One vertex of a piece that is drawn by rejection and then tried against a budget.
inline constexpr double drawn_vertex = 3e-7;

/// The steps that ordering a graph and preparing its search take.
inline double steps_to_set_up_search(double vertices, double arcs) {
    return 60 * vertices + 12 * arcs;
}
/// A step takes up to five times as long once the arcs that lead far in memory outgrow the cache.
inline double search_slowdown(double far_arcs) {
    return 1 + 4 * far_arcs / (far_arcs + 1e6);
}

// The general sweep: pieces count --grid 12x12 --wrap cylinder -k 72 --method sweep (1.3)

/// Finding the children of a layer's states, whose labels take `blocks` machine words. It takes longer once
/// the table outgrows the cache, if sizes are kept apart, and if states are pruned by distance.
inline double expansion(double states, unsigned blocks, bool tracks_sizes, bool prunes, unsigned width) {
    const double out_of_cache = states / (states + 1e6);
    const double nanoseconds =
        26 + 8 * blocks + 15 * out_of_cache + (tracks_sizes ? 5 : 0) + (prunes ? 10 + 4 * width : 0);
    return states * nanoseconds * 1e-9;
}
/// Adding one word of a count of `words` words along the arcs, in a layer whose counts take `bytes`.
inline double summed_word(double words, double bytes) {
    return (words > 1 ? 1.8e-9 : 1.2e-9) + 1.5e-9 * bytes / (bytes + 2e7);
}
/// What a sweep takes even with no states, if it keeps so many distances among the frontier's vertices.
inline double sweep_overhead(double vertices, double distances) {
    return vertices * (600 + 10 * distances) * 1e-9;
}
/// A step of the pilot run that corrects an estimate, beside its states.
inline constexpr double pilot_step = 3e-7;
/// A state at one step, where nothing but the width is known.
inline constexpr double guessed_state = 5e-8;
/// Keeping a byte of the layers, to go back through them.
inline constexpr double recorded_byte = 0.8e-9;
/// Tracing one piece back through one step.
inline constexpr double traced_step = 2e-8;
/// Tracing one draw back through a diagram that is tilted towards a budget, with totals of `words` words.
inline double tilted_draw(std::size_t steps, std::size_t words) {
    return static_cast<double>(steps * (40 + 8 * words)) * 1e-9;
}
/// What a count by vertex, and a search for the best piece under a budget, cost in plain sweeps.
inline constexpr double sweeps_by_vertex = 3;
inline constexpr double sweeps_for_best_under_budget = 15;

// The dense sweep: pieces count --grid 13x13 -k 84 (1.1)

/// Crossing a row of `width` cells with one tile of counts, and then carrying it.
inline double dense_tile(double states, unsigned width) {
    const double out_of_cache = states / (states + 3e5);
    return (states * (width * (1.2 + 3.3 * out_of_cache) + 30) + 30 * width) * 1e-9;
}

// The census: pieces census --grid 60x60 --lattice king -k 7 (1.3)

/// In nanoseconds: a visited piece, by its size, with the `degree` neighbours of its last vertex.
inline double census_piece_nanoseconds(unsigned size, bool directed, double degree) {
    constexpr std::array<double, 7> by_size = {0, 20, 20, 20, 30, 150, 300};
    return by_size[size] + (directed ? 2.5 : size < 5 ? 1 : 1.5) * degree;
}
/// The orbits at one edge, around which so many neighbours are scanned.
inline double orbits_at_edge(double scanned) {
    return 2e-9 * (1000 + 2 * scanned);
}
/// The orbits of a graph whose degrees are low, by the formulas; and one graphlet, if they are visited
/// instead.
inline double orbits_of_sparse_graph(unsigned size, double edges) {
    return 2e-5 + (size == 4 ? 6e-7 : 2e-6) * edges;
}
inline double visited_graphlet(bool of_edges) {
    return of_edges ? 2.5e-8 : 8e-9;
}
/// What the formulas cost on a small graph, in the steps of a walk that visits each piece. Most of it goes to
/// their tables and equations.
inline std::int64_t visits_for_a_census(unsigned size, bool directed, std::int64_t vertices) {
    constexpr std::array<std::int64_t, 9> by_size = {0,      1000,    1000,      4000,      12'000,
                                                     60'000, 600'000, 4'000'000, 20'000'000};
    return by_size[directed && size > 2 ? size + 1 + size / 5 : size] +
           std::min<std::int64_t>(vertices, 1 << 20) * 40 * size;
}
inline constexpr std::int64_t visits_for_a_canonical_form = 100;
/// One look at a neighbour in the search for a shape, and finding the shape of a piece that is given.
inline constexpr double shape_step = 2e-9;
inline constexpr double classified_piece = 5e-7;
/// One step of the chain that switches edges to make a random graph.
inline constexpr double edge_switch = 5e-8;

// Polyominoes: pieces count --lattice square -k 28 (1.6)

/// The transfer matrix at 30 cells, and its factor for each cell more and each cell fewer.
inline constexpr double polyominoes_of_30 = 2;
inline constexpr double polyomino_cell_more = 1.45;
inline constexpr double polyomino_cell_fewer = 1.55;

// Partitions, for which `--explain` gives a time only where samples are drawn by rejection.

inline constexpr double partition_state = 3e-8;
/// What the order is worth before a proof of the best partition, for each unit of the root of its member
/// sets.
inline constexpr double order_for_a_proof = 8e-5;
/// One step of one draw by rejection.
inline constexpr double partition_draw_step = 2.5e-8;

// Planning itself, which these keep to a small share of the work that it plans.

/// Weighing the engines for one small component.
inline constexpr double weighing = 1e-3;
/// One edge that the beam search for an order looks at.
inline constexpr double beam_edge = 2.5e-9;
/// Finding a sweep's order and estimating its layers, for each vertex of a graph with no layout.
inline constexpr double ordered_vertex = 2e-6;
/// Ranking a graph and estimating its census.
inline double weighing_the_census(double vertices, double edges) {
    return 5e-4 + 3e-7 * vertices + 5e-8 * edges;
}

}  // namespace cutwork::timings
