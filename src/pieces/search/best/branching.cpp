#include "pieces/search/best/branching.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

namespace cutwork::pieces::search {

Branching::Branching(ContractedGraph graph)
    : kernel(std::move(graph)), last_children(kernel.vertices.size(), UINT32_MAX) {
    for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
        if (kernel.vertices[vertex].required) required.push_back(vertex);
    }
}

void Branching::add_pivot(Vertex pivot) {
    assert(!kernel.vertices[pivot].required);
    last_children[pivot] = static_cast<std::uint32_t>(pivots.size());
    pivots.push_back(pivot);
}

void Branching::bar_approaches(Weight cutoff, WorkCounter& work) {
    const std::uint32_t child = last_children[pivots.back()];
    VertexQueue<Weight> queue;  // By what the path from the pivot loses, with the vertex itself.
    for (queue.emplace(-kernel.vertices[pivots.back()].weight, pivots.back()); !queue.empty();) {
        const auto [loss, vertex] = queue.top();
        queue.pop();
        for (std::size_t arc = kernel.starts[vertex]; arc < kernel.starts[vertex + 1]; ++arc) {
            const Vertex next = kernel.tails[arc];
            const Weight further = loss - kernel.weight(arc);
            if (further > 0 || last_children[next] <= child || kernel.vertices[next].bound < cutoff) continue;
            last_children[next] = child;
            queue.emplace(further - kernel.vertices[next].weight, next);
        }
        work.spend(4 * (WorkCounter::call + kernel.degree(vertex)));
    }
}

double Branching::bytes() const {
    return static_cast<double>(sizeof(*this) + (sizeof(ContractedVertex) + 16) * kernel.vertices.size() +
                               12 * kernel.tails.size() + sizeof(Weight) * kernel.arc_weights.size());
}

Brancher::Brancher(const Instance& instance, WorkCounter& work)
    : instance_(instance),
      work_(work),
      numbers_(instance.weights().size(), absent),
      is_seen_(numbers_.size()) {}

// Dijkstra's algorithm. Lengths lie on vertices, so the first path that is found to a vertex is a shortest
// one.
template <class IsAllowed, class Length>
std::vector<Vertex> Brancher::within_reach(const Kernel& kernel, Vertex root, Weight radius,
                                           IsAllowed is_allowed, Length length) {
    std::vector<Vertex> found;
    VertexQueue<Weight> queue;
    const auto visit = [&](Vertex vertex, Weight distance) {
        if (is_seen_[vertex] || !is_allowed(vertex)) return;
        distance += length(vertex);
        if (distance > radius) return;
        is_seen_[vertex] = true;
        found.push_back(vertex);
        queue.emplace(distance, vertex);
    };
    for (visit(root, 0); !queue.empty();) {
        const auto [distance, vertex] = queue.top();
        queue.pop();
        for (const Vertex next : kernel.neighbours(vertex)) visit(next, distance);
        work_.spend(4 * (WorkCounter::call + kernel.degree(vertex)));
        work_.check();
    }
    for (const Vertex vertex : found) is_seen_[vertex] = false;
    return found;
}

std::vector<Vertex> Brancher::members_of(const Branching& branching, std::uint32_t index) {
    const Kernel& kernel = branching.kernel;
    const Weight cutoff = instance_.cutoff();
    const auto is_left = [&](Vertex vertex) {
        return index <= branching.last_children[vertex] && kernel.vertices[vertex].bound >= cutoff;
    };
    std::vector<Vertex> members;
    std::vector<Vertex> required = branching.required;
    if (index < branching.pivots.size()) required.push_back(branching.pivots[index]);
    if (required.empty()) {
        for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
            if (is_left(vertex)) members.push_back(vertex);
        }
        return members;
    }
    const auto is_required = [&](Vertex vertex) {
        return kernel.vertices[vertex].required || vertex == required.back();
    };
    if (branching.is_reducible || instance_.limits().empty()) {
        members = within_reach(kernel, required.front(), 0, is_left, [](Vertex) { return 0; });
    } else {
        // Of two limits, one is enough to keep a child small, and the bound sees to the other.
        const WholeBudget& limit = instance_.limits()[index % instance_.limits().size()];
        const auto cost_of = [&](Vertex vertex) { return limit.costs[kernel.vertices[vertex].originals]; };
        Weight radius = limit.most;
        for (const Vertex vertex : required) radius -= cost_of(vertex);
        members = within_reach(kernel, required.front(), radius, is_left,
                               [&](Vertex vertex) { return is_required(vertex) ? 0 : cost_of(vertex); });
    }
    if (std::cmp_less(std::ranges::count_if(members, is_required), required.size())) members.clear();
    return members;
}

ContractedGraph Brancher::child(const Branching& branching, std::uint32_t index) {
    const Kernel& kernel = branching.kernel;
    ContractedGraph graph;
    const std::vector<Vertex> members = members_of(branching, index);
    graph.vertices.reserve(members.size());
    for (const Vertex member : members) {
        numbers_[member] = static_cast<Vertex>(graph.vertices.size());
        graph.vertices.push_back(kernel.vertices[member]);
        if (index < branching.pivots.size() && member == branching.pivots[index])
            graph.vertices.back().required = true;
        for (std::size_t arc = kernel.starts[member]; arc < kernel.starts[member + 1]; ++arc) {
            const Vertex other = numbers_[kernel.tails[arc]];
            if (other != absent) graph.edges.push_back({other, numbers_[member], kernel.weight(arc)});
        }
    }
    for (const Vertex member : members) numbers_[member] = absent;
    work_.spend(60 * graph.vertices.size() + 30 * graph.edges.size());
    return graph;
}

void Brancher::choose_pivots(Branching& branching, const Relaxation& relaxation) {
    if (const std::vector<Vertex> hubs = hubs_of(branching); !hubs.empty()) {
        for (const Vertex hub : hubs) branching.add_pivot(hub);
        return;
    }
    if (branching.required.empty()) return choose_roots(branching);
    const Kernel& kernel = branching.kernel;
    const SteinerTree& tree = relaxation.piece;
    std::vector<std::size_t> degrees(kernel.vertices.size());
    for (const Vertex member : std::span(tree.members).subspan(1))
        ++degrees[member], ++degrees[tree.parents[member]];
    std::vector<bool> is_disputed(kernel.vertices.size());
    for (const Vertex vertex : relaxation.disputed) is_disputed[vertex] = true;
    // Without limits, a fork of the relaxed tree decides the most. With them, it is a vertex on which the
    // prices cannot agree, or else one of the relaxed piece, and of those the one with the most weight at
    // stake.
    const auto priority = [&](Vertex vertex) -> std::pair<std::size_t, Weight> {
        if (branching.is_reducible)
            return {degrees[vertex] + (is_disputed[vertex] ? degrees.size() : 0), kernel.degree(vertex)};
        return {is_disputed[vertex] ? 2 : std::min<std::size_t>(degrees[vertex], 1),
                kernel.vertices[vertex].weight - relaxation.dual.residual_prizes[vertex]};
    };
    const Weight cutoff = instance_.cutoff();
    std::optional<Vertex> chosen;
    for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
        if (kernel.vertices[vertex].required || kernel.vertices[vertex].bound < cutoff) continue;
        if (!chosen || priority(vertex) > priority(*chosen)) chosen = vertex;
    }
    if (!chosen) return;
    branching.add_pivot(*chosen);
    if (branching.is_reducible) branching.bar_approaches(cutoff, work_);
}

// A relaxed piece pays for a hub once and gains from all its neighbours, though a limit lets a true piece
// take only a few. So the bound is weak until the hubs are decided, and every child that has one is large.
// The busiest comes first.
std::vector<Vertex> Brancher::hubs_of(const Branching& branching) const {
    if (branching.is_reducible) return {};
    const Kernel& kernel = branching.kernel;
    const std::size_t most_degree =
        std::max(8 * kernel.tails.size() / kernel.vertices.size(), 16 * instance_.typical_size());
    const Weight cutoff = instance_.cutoff();
    std::vector<Vertex> hubs;
    for (Vertex vertex = 0; vertex < kernel.vertices.size(); ++vertex) {
        if (kernel.degree(vertex) > most_degree && !kernel.vertices[vertex].required &&
            kernel.vertices[vertex].bound >= cutoff)
            hubs.push_back(vertex);
    }
    std::ranges::stable_sort(hubs, std::greater(), [&](Vertex hub) { return kernel.degree(hub); });
    return hubs;
}

// Takes heavy vertices with high bounds, and enough of them that bounding the last child, which is nearly the
// whole graph again, costs no more than bounding the others.
void Brancher::choose_roots(Branching& branching) {
    const std::vector<ContractedVertex>& vertices = branching.kernel.vertices;
    const Weight cutoff = instance_.cutoff();
    std::vector<std::pair<Weight, Vertex>> roots;
    for (Vertex vertex = 0; vertex < vertices.size(); ++vertex) {
        if (vertices[vertex].bound >= cutoff)
            roots.emplace_back(vertices[vertex].bound + vertices[vertex].weight, vertex);
    }
    std::ranges::make_heap(roots);
    for (std::size_t covered = 0; covered < roots.size(); roots.pop_back()) {
        std::ranges::pop_heap(roots);
        if (branching.last_children[roots.back().second] != UINT32_MAX) continue;
        branching.add_pivot(roots.back().second);
        if (branching.is_reducible) branching.bar_approaches(cutoff, work_);
        covered += members_of(branching, branching.last_children[roots.back().second]).size();
    }
}

}  // namespace cutwork::pieces::search
