#include "support/pieces_twin.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cutwork::test {

using pieces::Edge;
using pieces::Graph;
using pieces::Piece;
using pieces::Problem;
using pieces::Vertex;

namespace {

using Mask = std::uint32_t;

template <class Vertices>
Mask mask_of(const Vertices& vertices) {
    Mask mask = 0;
    for (const Vertex vertex : vertices) mask |= Mask{1} << vertex;
    return mask;
}

bool is_connected(const std::vector<Mask>& neighbours, Mask set) {
    Mask reached = set & -set;
    for (Mask before = 0; reached != before;) {
        before = reached;
        for (Mask rest = before; rest != 0; rest &= rest - 1)
            reached |= neighbours[std::countr_zero(rest)] & set;
    }
    return reached == set;
}

std::vector<Mask> twin_masks(const Problem& problem) {
    const Graph& graph = problem.graph;
    std::vector<Mask> neighbours;
    neighbours.reserve(graph.vertex_count());
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
        neighbours.push_back(mask_of(graph.neighbours(vertex)));
    const Mask required = mask_of(problem.required);
    std::vector<Mask> found;
    for (Mask set = 1; set < Mask{1} << graph.vertex_count(); ++set) {
        const auto size = static_cast<std::size_t>(std::popcount(set));
        if (size < problem.min_size || size > problem.max_size || (set & required) != required) continue;
        if (is_connected(neighbours, set)) found.push_back(set);
    }
    return found;
}

std::vector<Edge> edges_of(const Graph& graph) {
    std::vector<Edge> edges;
    for (Vertex from = 0; from < graph.vertex_count(); ++from) {
        for (const Vertex to : graph.neighbours(from)) {
            if (from < to) edges.emplace_back(from, to);
        }
    }
    return edges;
}

}  // namespace

bool is_piece(const Graph& graph, const Piece& vertices) {
    std::set<Vertex> unreached(vertices.begin(), vertices.end());
    if (vertices.empty() || unreached.size() != vertices.size()) return false;
    Piece reached = {vertices.front()};
    unreached.erase(vertices.front());
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Vertex neighbour : graph.neighbours(reached[next])) {
            if (unreached.erase(neighbour) != 0) reached.push_back(neighbour);
        }
    }
    return unreached.empty();
}

std::vector<Piece> twin_pieces(const Problem& problem) {
    std::vector<Piece> found;
    for (Mask set : twin_masks(problem)) {
        found.emplace_back();
        for (; set != 0; set &= set - 1) found.back().push_back(std::countr_zero(set));
    }
    return in_order(std::move(found));
}

std::vector<Count> twin_by_vertex(const Problem& problem) {
    std::vector<Count> counts(problem.graph.vertex_count());
    for (const Piece& piece : twin_pieces(problem)) {
        for (const Vertex vertex : piece) counts[vertex] += 1;
    }
    return counts;
}

pieces::Tally twin_tally(const Problem& problem) {
    std::vector<std::uint64_t> counts(problem.tally_size());
    for (const Mask set : twin_masks(problem))
        ++counts[problem.total_only ? 0 : std::popcount(set) - problem.min_size];
    pieces::Tally tally;
    for (const std::uint64_t count : counts)
        tally.emplace_back(problem.modulus != 0 ? count % problem.modulus : count);
    return tally;
}

std::vector<Piece> in_order(std::vector<Piece> found) {
    for (Piece& piece : found) std::sort(piece.begin(), piece.end());
    std::sort(found.begin(), found.end());
    return found;
}

Graph random_graph(std::mt19937_64& random, std::size_t vertices, double chance, bool connected) {
    std::bernoulli_distribution has_edge(chance);
    std::vector<Edge> edges;
    for (Vertex to = 1; to < vertices; ++to) {
        if (connected) edges.emplace_back(static_cast<Vertex>(random() % to), to);
        for (Vertex from = 0; from < to; ++from) {
            if (has_edge(random)) edges.emplace_back(from, to);
        }
    }
    return shuffled(random, Graph::from_edges(vertices, edges));
}

Graph shuffled(std::mt19937_64& random, const Graph& graph) {
    std::vector<Vertex> renamed(graph.vertex_count());
    std::iota(renamed.begin(), renamed.end(), 0);
    std::shuffle(renamed.begin(), renamed.end(), random);
    std::vector<Edge> edges = edges_of(graph);
    std::shuffle(edges.begin(), edges.end(), random);
    for (Edge& edge : edges) {
        edge = {renamed[edge.first], renamed[edge.second]};
        if (random() % 2 == 0) std::swap(edge.first, edge.second);
    }
    return Graph::from_edges(graph.vertex_count(), edges);
}

Problem random_problem(std::mt19937_64& random, const Graph& graph) {
    const std::size_t n = graph.vertex_count();
    Problem problem{.graph = graph, .min_size = 1 + random() % n, .total_only = random() % 3 == 0};
    problem.max_size = problem.min_size + (random() % 2 == 0 ? 0 : random() % (n - problem.min_size + 1));
    if (random() % 5 == 0) problem.min_size = 1, problem.max_size = n;

    Piece all(n);
    std::iota(all.begin(), all.end(), 0);
    if (random() % 3 == 0 && is_piece(graph, all)) {
        std::sample(all.begin(), all.end(), std::back_inserter(problem.required), 1 + random() % 3, random);
    }
    return problem;
}

std::string describe(const Problem& problem) {
    return fmt::format("{} vertices, edges {}, sizes {}..{}, required {}, total only {}, modulus {}",
                       problem.graph.vertex_count(), edges_of(problem.graph), problem.min_size,
                       problem.max_size, problem.required, problem.total_only, problem.modulus);
}

}  // namespace cutwork::test
