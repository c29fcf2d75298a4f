#include "pieces/motifs/common/ranked_graph.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "numbers/random.hpp"

namespace cutwork::pieces::motifs {
namespace {

Direction reversed(Direction direction) {
    return direction == outward ? inward : direction == inward ? outward : direction;
}

bool are_twins(const Network& network, Vertex u, Vertex v) {
    const auto ours = network.graph().neighbours(u);
    const auto theirs = network.graph().neighbours(v);
    if (ours.size() != theirs.size()) return false;
    for (std::size_t i = 0, j = 0;; ++i, ++j) {
        if (i < ours.size() && ours[i] == v && network.direction(u, i++) != (outward | inward)) return false;
        if (j < theirs.size() && theirs[j] == u) ++j;
        if (i == ours.size() || j == theirs.size()) return i == j;
        if (ours[i] != theirs[j] || network.direction(u, i) != network.direction(v, j)) return false;
    }
}

/// For each vertex, the first of its class of twins. Twins that do not touch have equal neighbourhoods, and
/// those that do have equal ones once each counts as its own neighbour, so a sort by each hash brings them
/// together. No vertex has twins of both kinds.
std::vector<Vertex> first_twins(const Network& network, std::span<const Vertex> apart,
                                detail::Monitor& monitor) {
    const Graph& graph = network.graph();
    const auto hash_of = [](Vertex vertex, Direction direction) {
        return numbers::Random(std::uint64_t{vertex} << 2U | direction).next();
    };
    std::vector<std::pair<std::uint64_t, Vertex>> hashed(graph.vertex_count());
    for (Vertex vertex = 0; vertex < hashed.size(); ++vertex) {
        hashed[vertex].second = vertex;
        std::size_t index = 0;
        for (const Vertex neighbour : graph.neighbours(vertex))
            hashed[vertex].first += hash_of(neighbour, network.direction(vertex, index++));
    }
    std::vector<Vertex> firsts(hashed.size());
    std::iota(firsts.begin(), firsts.end(), Vertex{0});
    std::erase_if(hashed, [&](const auto& entry) { return std::ranges::binary_search(apart, entry.second); });
    const auto join_equals = [&] {
        monitor.poll();
        std::ranges::sort(hashed);
        for (std::size_t place = 1; place < hashed.size(); ++place) {
            const auto& [hash, vertex] = hashed[place];
            const auto& [hash_before, before] = hashed[place - 1];
            if (hash == hash_before && are_twins(network, before, vertex)) firsts[vertex] = firsts[before];
        }
    };
    join_equals();
    for (auto& [hash, vertex] : hashed) hash += hash_of(vertex, outward | inward);
    join_equals();
    return firsts;
}

}  // namespace

RankedGraph::RankedGraph(const Network& network, detail::Monitor& monitor, std::span<const Vertex> apart)
    : directed_(network.is_directed()) {
    const Graph& graph = network.graph();
    if (constexpr std::size_t most_edges = INT32_MAX; graph.edge_count() > most_edges) {
        throw LimitError(
            fmt::format("a count by shape takes up to {} edges, not {}", most_edges, graph.edge_count()));
    }
    rank_vertices(network, apart, monitor);
    std::vector<Rank> ranks(size());
    starts_.resize(size() + 1);
    for (Rank rank = 0; rank < size(); ++rank) {
        ranks[vertex(rank)] = rank;
        starts_[rank + 1] = starts_[rank] + static_cast<Arc>(graph.neighbours(vertex(rank)).size());
    }

    // Each vertex enters its neighbours' lists in turn, which leaves them sorted.
    heads_.resize(arc_count());
    directions_.resize(directed_ ? arc_count() : 0);
    earlier_.resize(size());
    std::vector<Arc> ends = starts_;
    for (Rank head = 0; head < size(); ++head) {
        earlier_[head] = ends[head] - starts_[head];
        std::size_t index = 0;
        for (const Vertex tail : graph.neighbours(vertex(head))) {
            const Arc arc = ends[ranks[tail]]++;
            heads_[arc] = head;
            if (directed_) directions_[arc] = reversed(network.direction(vertex(head), index++));
        }
    }
    monitor.poll();
}

void RankedGraph::rank_vertices(const Network& network, std::span<const Vertex> apart,
                                detail::Monitor& monitor) {
    const std::vector<Vertex> firsts = first_twins(network, apart, monitor);
    std::vector<std::pair<std::uint64_t, Vertex>> keyed(firsts.size());
    for (Vertex vertex = 0; vertex < keyed.size(); ++vertex)
        keyed[vertex] = {~std::uint64_t{network.graph().neighbours(vertex).size()} << 32U | firsts[vertex],
                         vertex};
    std::ranges::sort(keyed);

    vertices_.resize(keyed.size());
    twins_.resize(keyed.size());
    for (Rank first = 0, end = 0; first < size(); first = end) {
        while (end < size() && keyed[end].first == keyed[first].first) ++end;
        for (Rank rank = first; rank < end; ++rank) {
            vertices_[rank] = keyed[rank].second;
            twins_[rank] = {.earlier = rank - first, .later = end - 1 - rank};
        }
    }
}

Direction RankedGraph::direction_between(Rank tail, Rank head) const {
    const std::span<const Rank> shorter = earlier(std::max(tail, head));
    const auto found = std::ranges::lower_bound(shorter, std::min(tail, head));
    if (found == shorter.end() || *found != std::min(tail, head)) return 0;
    if (!directed_) return outward | inward;
    return tail > head ? direction(arc_at(*found)) : reversed(direction(arc_at(*found)));
}

Arc RankedGraph::arc_between(Rank tail, Rank head) const {
    const Rank& entry = *std::ranges::lower_bound(neighbours(tail), head);
    assert(entry == head);
    return arc_at(entry);
}

}  // namespace cutwork::pieces::motifs
