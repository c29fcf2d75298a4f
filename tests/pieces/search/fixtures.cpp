#include "pieces/search/fixtures.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace cutwork::pieces::search {
namespace {

using Edges = std::vector<Edge>;

std::uint64_t canonical_form(const Edges& edges, Vertex vertices) {
    std::vector<Vertex> names(vertices);
    std::iota(names.begin(), names.end(), 0);
    std::uint64_t least = UINT64_MAX;
    do {
        std::uint64_t matrix = 0;
        for (const auto& [a, b] : edges)
            matrix |= 1ULL << (8 * names[a] + names[b]) | 1ULL << (8 * names[b] + names[a]);
        least = std::min(least, matrix);
    } while (std::next_permutation(names.begin(), names.end()));
    return least;
}

std::vector<Edges> every_edge_list(Vertex vertices) {
    if (vertices == 1) return {{}};
    const Vertex last = vertices - 1;
    std::vector<Edges> all;
    std::set<std::uint64_t> forms;
    for (const Edges& smaller : every_edge_list(last)) {
        if (!forms.insert(canonical_form(smaller, last)).second) continue;
        for (Vertex mask = 0; mask < 1U << last; ++mask) {
            all.push_back(smaller);
            for (Vertex other = 0; other < last; ++other) {
                if ((mask >> other) % 2 != 0) all.back().emplace_back(other, last);
            }
        }
    }
    return all;
}

}  // namespace

Problem of_size(const Graph& graph, std::size_t size) {
    return {.graph = graph, .min_size = size, .max_size = size};
}

Problem of_every_size(const Graph& graph) {
    return {.graph = graph, .min_size = 1, .max_size = graph.vertex_count()};
}

Problem unbounded(Lattice lattice, std::size_t size) {
    const auto side = static_cast<std::uint32_t>(2 * size + 1);
    const bool solid = lattice == Lattice::cube;
    Layout layout{.lattice = lattice, .layers = solid ? side : 1, .rows = side, .columns = side};
    for (std::uint32_t place = (solid ? side * side : side) / 2; place < layout.layers * side * side;
         ++place) {
        layout.places.push_back(place);
    }
    return {.graph = Graph::from_layout(layout), .min_size = size, .max_size = size, .required = {0}};
}

Graph star(Vertex leaves) {
    Edges edges;
    for (Vertex leaf = 0; leaf < leaves; ++leaf) edges.emplace_back(leaf, leaves);
    return Graph::from_edges(leaves + 1, edges);
}

Graph path_from_middle(Vertex vertices) {
    Edges edges = {{0, 1}};
    for (Vertex vertex = 2; vertex < vertices; ++vertex) edges.emplace_back(vertex - 2, vertex);
    return Graph::from_edges(vertices, edges);
}

Problem any_problem(std::mt19937_64& random, std::size_t most_vertices) {
    constexpr std::array chances = {0.0, 0.03, 0.08, 0.15, 0.3, 0.6};
    const std::size_t vertices = 8 + random() % (most_vertices - 7);
    const double chance = chances.at(random() % chances.size());
    return test::random_problem(random, test::random_graph(random, vertices, chance, random() % 4 != 0));
}

Graph with_hubs(std::mt19937_64& random, Vertex vertices, Vertex hubs) {
    Edges edges;
    for (Vertex to = 1; to < vertices; ++to) {
        for (Vertex from = 0; from < to; ++from) {
            if (random() % 100 < (from < hubs ? 85 : 5)) edges.emplace_back(from, to);
        }
    }
    return test::shuffled(random, Graph::from_edges(vertices, edges));
}

std::vector<Graph> every_graph(Vertex vertices) {
    std::vector<Graph> graphs;
    for (const Edges& edges : every_edge_list(vertices)) graphs.push_back(Graph::from_edges(vertices, edges));
    return graphs;
}

Monitor& patient() {
    static Monitor monitor({.threads = 1});
    return monitor;
}

TreePartition plan_for(const Problem& problem, std::size_t shares) {
    return make_plan(prepare(problem, Goal::count, patient()), problem, shares, patient());
}

Tally tally_of(const Problem& problem, const TreePartition& plan) {
    Counter counter(problem, plan, patient());
    Tally tally(problem.tally_size());
    // Backwards, since units may be counted in any order.
    for (std::size_t unit = plan.unit_count(); unit-- > 0;) {
        const Tally part = counter.count(unit, 0, patient());
        for (std::size_t entry = 0; entry < tally.size(); ++entry) tally[entry] += part.at(entry);
    }
    return tally;
}

Tally tally_of(const Problem& problem, std::size_t shares) {
    return tally_of(problem, plan_for(problem, shares));
}

PieceAndBound attempt_heaviest(const Problem& problem, std::span<const Weight> weights, double seconds,
                               double node_bytes) {
    Subproblem whole{problem, std::vector<Vertex>(weights.size())};
    std::iota(whole.originals.begin(), whole.originals.end(), 0);
    Incumbents incumbents(weights, 1);
    BranchAndBound search(whole, incumbents, node_bytes, patient());
    static_cast<void>(search.advance(seconds));
    return {incumbents.pieces().empty() ? Piece() : incumbents.pieces().begin()->vertices, search.bound()};
}

std::optional<Piece> heaviest(const Problem& problem, std::span<const Weight> weights, double seconds,
                              double node_bytes) {
    const PieceAndBound attempt = attempt_heaviest(problem, weights, seconds, node_bytes);
    return attempt.bound ? std::nullopt : std::optional(attempt.piece);
}

std::vector<Piece> listed(const Problem& problem) {
    std::vector<Piece> pieces;
    Lister lister(problem);
    for (auto piece = lister.next(patient()); !piece.empty(); piece = lister.next(patient())) {
        pieces.emplace_back(piece.begin(), piece.end());
    }
    return test::in_order(std::move(pieces));
}

Tally listed_tally(const Problem& problem) {
    std::vector<std::uint64_t> counts(problem.tally_size());
    Lister lister(problem);
    Monitor& monitor = patient();
    for (auto piece = lister.next(monitor); !piece.empty(); piece = lister.next(monitor)) {
        ++counts.at(problem.total_only ? 0 : piece.size() - problem.min_size);
    }
    return {counts.begin(), counts.end()};
}

}  // namespace cutwork::pieces::search
