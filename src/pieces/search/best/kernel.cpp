#include "pieces/search/best/kernel.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace cutwork::pieces::search {

Kernel::Kernel(ContractedGraph graph)
    : vertices(std::move(graph.vertices)),
      starts(vertices.size() + 1),
      tails(2 * graph.edges.size()),
      opposites(tails.size()) {
    for (const auto& [a, b, weight] : graph.edges) {
        ++starts[a], ++starts[b];
        if (weight != 0) arc_weights.resize(tails.size());
        if (weight > 0) has_positive_edges = true;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto& [a, b, weight] : graph.edges) {
        assert(a != b);
        const std::size_t into_a = --starts[a];
        const std::size_t into_b = --starts[b];
        tails[into_a] = b;
        tails[into_b] = a;
        opposites[into_a] = into_b;
        opposites[into_b] = into_a;
        if (weight != 0) arc_weights[into_a] = arc_weights[into_b] = weight;
    }
}

Vertex Kernel::root() const {
    const auto rank = [](const ContractedVertex& vertex) {
        return std::pair(vertex.required, vertex.weight);
    };
    return static_cast<Vertex>(std::ranges::max_element(vertices, {}, rank) - vertices.begin());
}

}  // namespace cutwork::pieces::search
