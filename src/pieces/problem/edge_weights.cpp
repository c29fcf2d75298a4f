#include "pieces/problem/edge_weights.hpp"

#include <algorithm>

#include "graph/disjoint_sets.hpp"

namespace cutwork::pieces {

Links EdgeWeights::best_links(std::span<const Vertex> piece) const {
    std::vector<std::pair<Weight, Edge>> inner;  // Between places in the piece.
    for (Vertex place = 0; place < piece.size(); ++place) {
        const std::span<const Vertex> others = graph_.neighbours(piece[place]);
        for (std::size_t i = 0; i < others.size() && others[i] < piece[place]; ++i) {
            const auto found = std::ranges::lower_bound(piece, others[i]);
            if (*found == others[i])
                inner.emplace_back(around(piece[place])[i],
                                   Edge(static_cast<Vertex>(found - piece.begin()), place));
        }
    }
    std::ranges::stable_sort(inner, std::greater<>(), &std::pair<Weight, Edge>::first);
    Links links;
    DisjointSets trees(piece.size());
    for (const auto& [weight, ends] : inner) {
        const Vertex one = trees.find(ends.first);
        const Vertex other = trees.find(ends.second);
        if (one == other && weight <= 0) continue;
        if (one != other) trees.link(one, other);
        links.weight += weight;
        links.edges.emplace_back(piece[ends.first], piece[ends.second]);
    }
    return links;
}

}  // namespace cutwork::pieces
