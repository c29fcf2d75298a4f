// Random graphs with given degrees, by the switching chain (Milo and others, 2003). A step picks two edges
// and swaps their ends, unless that would make a loop or join two vertices that are joined already. A step
// that fails still counts, which is what makes the chain's limit uniform.
//
// In a directed graph, as in mfinder (Milo and others, 2002), a mutual pair is one edge and swaps only with
// another, and a one-way arc only with a one-way arc. So each vertex keeps its numbers of arcs in, arcs out
// and mutual pairs. Swaps alone cannot turn a triangle of one-way arcs round, so where the two arcs lie on
// one, the step does that (Rao, Jana and Bandyopadhyay, 1996).

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "pieces/motifs/motifs.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// The one-way arcs and then the two-way edges of a network, with a hash index by their ends in either order.
/// The buckets are chains through the list, so changing an edge allocates nothing.
class IndexedEdges {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    explicit IndexedEdges(const Network& network)
        : buckets_(std::bit_ceil(4 * network.graph().edge_count() + 2), none),
          next_(network.graph().edge_count()) {
        std::vector<Edge> two_way;
        for (Vertex vertex = 0; vertex < network.graph().vertex_count(); ++vertex) {
            const auto neighbours = network.graph().neighbours(vertex);
            for (std::size_t index = 0; index < neighbours.size(); ++index) {
                const Direction direction = network.direction(vertex, index);
                if (direction == outward) edges_.emplace_back(vertex, neighbours[index]);
                if (direction == (outward | inward) && vertex < neighbours[index])
                    two_way.emplace_back(vertex, neighbours[index]);
            }
        }
        one_way_count_ = edges_.size();
        edges_.insert(edges_.end(), two_way.begin(), two_way.end());
        for (std::uint32_t index = 0; index < edges_.size(); ++index) link(index);
    }

    [[nodiscard]] const std::vector<Edge>& all() const { return edges_; }
    [[nodiscard]] bool is_one_way(std::uint32_t index) const { return index < one_way_count_; }

    /// A random edge of the same kind as this one.
    [[nodiscard]] std::uint32_t random_like(std::uint32_t index, numbers::Random& random) const {
        return static_cast<std::uint32_t>(
            is_one_way(index) ? random.below(one_way_count_)
                              : one_way_count_ + random.below(edges_.size() - one_way_count_));
    }

    /// The edge that joins these two, whichever way it points.
    [[nodiscard]] std::uint32_t find(Edge edge) const {
        edge = lesser_first(edge);
        std::uint32_t index = buckets_[bucket_of(edge)];
        while (index != none && lesser_first(edges_[index]) != edge) index = next_[index];
        return index;
    }

    [[nodiscard]] bool can_add(Edge edge) const { return edge.first != edge.second && find(edge) == none; }

    void replace(std::uint32_t index, Edge edge) {
        std::uint32_t* pointer = &buckets_[bucket_of(edges_[index])];
        while (*pointer != index) pointer = &next_[*pointer];
        *pointer = next_[index];
        edges_[index] = is_one_way(index) ? edge : lesser_first(edge);
        link(index);
    }

private:
    [[nodiscard]] static Edge lesser_first(Edge edge) { return std::minmax(edge.first, edge.second); }
    [[nodiscard]] std::size_t bucket_of(Edge edge) const {
        const auto [lesser, greater] = lesser_first(edge);
        return numbers::Random(std::uint64_t{lesser} << 32U | greater).next() & (buckets_.size() - 1);
    }
    void link(std::uint32_t index) {
        next_[index] = std::exchange(buckets_[bucket_of(edges_[index])], index);
    }

    std::vector<Edge> edges_;
    std::size_t one_way_count_ = 0;
    std::vector<std::uint32_t> buckets_;
    std::vector<std::uint32_t> next_;
};

void try_switch(IndexedEdges& edges, numbers::Random& random) {
    const auto first = static_cast<std::uint32_t>(random.below(edges.all().size()));
    const std::uint32_t second = edges.random_like(first, random);
    const auto [a, b] = edges.all()[first];
    auto [c, d] = edges.all()[second];
    if (!edges.is_one_way(first) && random.below(2) == 1) std::swap(c, d);
    if (edges.can_add({a, d}) && edges.can_add({c, b})) {
        edges.replace(first, {a, d});
        edges.replace(second, {c, b});
    } else if (edges.is_one_way(first) && b == c) {
        const std::uint32_t third = edges.find({d, a});
        if (!edges.is_one_way(third) || edges.all()[third] != Edge(d, a)) return;
        edges.replace(first, {b, a});
        edges.replace(second, {d, b});
        edges.replace(third, {a, d});
    }
}

}  // namespace

Network rewired(const Network& network, numbers::Random& random, Monitor& monitor) {
    IndexedEdges edges(network);
    StopPoller poller(monitor);
    for (std::size_t step = 0; step < switches_an_edge * edges.all().size(); ++step) {
        try_switch(edges, random);
        poller.spend(50);
    }
    const std::size_t vertices = network.graph().vertex_count();
    if (!network.is_directed()) return Network(Graph::from_edges(vertices, edges.all()));
    std::vector<Edge> arcs = edges.all();
    for (std::uint32_t index = 0; index < edges.all().size(); ++index) {
        if (!edges.is_one_way(index)) arcs.emplace_back(edges.all()[index].second, edges.all()[index].first);
    }
    return {vertices, arcs};
}

}  // namespace cutwork::pieces::motifs
