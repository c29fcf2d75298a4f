#include "pieces/search/tree/ordered_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cutwork/error.hpp"
#include "graph/disjoint_sets.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

std::vector<Vertex> hubs_first(const Problem& problem) {
    const Graph& graph = problem.graph;
    std::vector<std::uint32_t> ranks(graph.vertex_count());
    for (Vertex vertex = 0; vertex < ranks.size(); ++vertex) {
        ranks[vertex] = static_cast<std::uint32_t>(ranks.size() - graph.neighbours(vertex).size());
    }
    for (const Vertex vertex : problem.required) ranks[vertex] = 0;

    std::vector<std::uint32_t> starts(ranks.size() + 2);
    for (const std::uint32_t rank : ranks) ++starts[rank + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Vertex> order(ranks.size());
    for (Vertex vertex = 0; vertex < ranks.size(); ++vertex) order[starts[ranks[vertex]]++] = vertex;
    return order;
}

std::vector<Vertex> required_first(const Problem& problem) {
    std::vector<Vertex> order = problem.required;
    for (Vertex vertex = 0; vertex < problem.graph.vertex_count(); ++vertex) {
        if (!std::binary_search(problem.required.begin(), problem.required.end(), vertex))
            order.push_back(vertex);
    }
    return order;
}

OrderedGraph::OrderedGraph(const Graph& graph, std::vector<Vertex> order, std::size_t required,
                           Monitor& monitor)
    : order_(std::move(order)), required_(static_cast<std::uint32_t>(required)), offsets_(order_.size() + 1) {
    if (graph.edge_count() > UINT32_MAX / 2) throw LimitError("a search takes fewer than 2^31 edges");
    std::vector<Position> positions(size());
    for (Position position = 0; position < size(); ++position) {
        positions[order_[position]] = position;
        offsets_[position + 1] =
            offsets_[position] + static_cast<std::uint32_t>(graph.neighbours(order_[position]).size());
    }
    // Each list is filled from its end as the positions rise, which sorts it.
    adjacency_.resize(offsets_.back() + padding);
    std::vector<std::uint32_t> ends(offsets_.begin() + 1, offsets_.end());
    WorkCounter work(monitor);
    for (Position position = 0; position < size(); ++position) {
        const std::span<const Vertex> around = graph.neighbours(order_[position]);
        for (const Vertex neighbour : around) adjacency_[--ends[positions[neighbour]]] = position;
        work.spend(around.size() + 1);
        work.check();
    }
    measure_reach(monitor);
}

// The reach of a root is the size of its component among the vertices from it on. Adding the vertices from
// the last to the first, with union-find, gives every reach in one pass.
void OrderedGraph::measure_reach(Monitor& monitor) {
    reach_.assign(size(), 1);
    widest_.assign(order_.size() + 1, 0);
    DisjointSets components(size());
    WorkCounter work(monitor);
    for (Position root = size(); root-- > 0;) {
        for (const Position neighbour : neighbours(root)) {
            if (neighbour < root) break;
            const Position other = components.find(neighbour);
            if (other == root) continue;
            components.link(root, other);
            reach_[root] += reach_[other];
        }
        widest_[root] = std::max(widest_[root + 1], static_cast<std::uint32_t>(neighbours(root).size()));
        work.spend(neighbours(root).size() + 1);
        work.check();
    }
}

}  // namespace cutwork::pieces::search
