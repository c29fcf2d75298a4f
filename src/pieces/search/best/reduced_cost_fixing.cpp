#include "pieces/search/best/reduced_cost_fixing.hpp"

#include <cassert>

namespace cutwork::pieces::search {
namespace {

/// Shortest distances by Dijkstra's algorithm, from each vertex at the distance `start(vertex)`. The step
/// from the head of an arc to its tail has the length `length(arc)`. Distances above `limit` are given as
/// `limit`.
template <class Start, class Length>
std::vector<Weight> distances_within(const Kernel& kernel, Weight limit, WorkCounter& work, Start start,
                                     Length length) {
    VertexQueue<Weight> queue;
    std::vector<Weight> least(kernel.vertices.size(), limit);
    const auto relax = [&](Vertex vertex, Weight distance) {
        if (distance >= least[vertex]) return;
        least[vertex] = distance;
        queue.emplace(distance, vertex);
    };
    for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) relax(vertex, start(vertex));
    while (!queue.empty()) {
        const auto [distance, vertex] = queue.top();
        queue.pop();
        if (distance > least[vertex]) continue;
        work.spend(5 * (WorkCounter::call + kernel.degree(vertex)));
        work.check();
        for (std::size_t arc = kernel.starts[vertex]; arc < kernel.starts[vertex + 1]; ++arc)
            relax(kernel.tails[arc], distance + length(arc));
    }
    return least;
}

/// The edges between vertices that reach `cutoff`, and that have an arc for which `is_useful(tail, arc,
/// head)`. An edge of positive weight counts even outside a piece's tree, and so always stays.
template <class Test>
void keep_useful_edges(const Kernel& kernel, ContractedGraph& graph, Weight cutoff, Test is_useful) {
    graph.edges = kernel.edges_where([&](Vertex lower, std::size_t arc, Vertex higher) {
        return graph.vertices[higher].bound >= cutoff && graph.vertices[lower].bound >= cutoff &&
               (kernel.weight(arc) > 0 || is_useful(lower, arc, higher) ||
                is_useful(higher, kernel.opposites[arc], lower));
    });
}

}  // namespace

// A piece's tree has a *core*, whose arcs each lie on a path from the root to a terminal, and which loses the
// reduced cost of that path. The rest of the tree hangs from the core, holds no terminal, and loses its full
// cost on top of that.
ContractedGraph fixed_by_reduced_costs(const Kernel& kernel, const DualSolution& dual, Weight cutoff,
                                       Weight slack, Leaves leaves, WorkCounter& work) {
    ContractedGraph graph{.vertices = kernel.vertices};
    if (!kernel.vertices[dual.root].required) {
        // A tree can be rooted at either end of any of its edges, and then loses that arc's reduced cost.
        const auto bound_from = [&](Vertex root) {
            return dual.moat_sums[root] - kernel.vertices[root].cost();
        };
        Weight highest = -infinite_weight;
        for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex)
            highest = std::max(highest, bound_from(vertex));
        keep_useful_edges(kernel, graph, cutoff, [&](Vertex tail, std::size_t arc, Vertex head) {
            return std::min(bound_from(tail) - dual.reduced_costs[arc],
                            bound_from(head) - dual.reduced_costs[kernel.opposites[arc]]) >= highest - slack;
        });
        return graph;
    }
    assert(slack >= 0);
    work.spend(30 * kernel.vertices.size() + 5 * kernel.tails.size());
    const Weight too_much = slack + 1;
    const auto cost_to_hang = [&](Vertex vertex, std::size_t arc) {
        return leaves == Leaves::any && !kernel.vertices[vertex].is_terminal()
                   ? kernel.vertices[vertex].cost() + kernel.cost(arc)
                   : too_much;
    };
    const std::vector<Weight> before = distances_within(
        kernel, too_much, work, [&](Vertex vertex) { return vertex == dual.root ? 0 : too_much; },
        [&](std::size_t arc) { return dual.reduced_costs[kernel.opposites[arc]]; });
    const std::vector<Weight> after = distances_within(
        kernel, too_much, work,
        [&](Vertex vertex) { return kernel.vertices[vertex].is_terminal() ? 0 : too_much; },
        [&](std::size_t arc) { return dual.reduced_costs[arc]; });
    const std::vector<Weight> losses = distances_within(
        kernel, too_much, work, [&](Vertex vertex) { return before[vertex] + after[vertex]; },
        [&](std::size_t arc) { return cost_to_hang(kernel.tails[arc], arc); });

    for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
        if (losses[vertex] > slack) graph.vertices[vertex].bound = -infinite_weight;
        if (dual.residual_prizes[vertex] > slack) graph.vertices[vertex].required = true;
    }
    keep_useful_edges(kernel, graph, cutoff, [&](Vertex tail, std::size_t arc, Vertex head) {
        return head != dual.root && (before[tail] + dual.reduced_costs[arc] + after[head] <= slack ||
                                     losses[tail] + cost_to_hang(head, arc) <= slack);
    });
    return graph;
}

}  // namespace cutwork::pieces::search
