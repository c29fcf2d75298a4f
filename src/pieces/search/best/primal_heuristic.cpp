#include "pieces/search/best/primal_heuristic.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <queue>

#include "pieces/search/best/tree_knapsack.hpp"

namespace cutwork::pieces::search {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

/// One run of Dijkstra's algorithm, in which each path that joins a goal to the tree is queued again at
/// distance 0. Returns the parents, and the vertices that were reached in no useful order but the root first.
/// `length(arc, head)` is asked of the arc that is opposite to `arc`. The search ends once it has reached
/// `enough` vertices and all that are required.
template <class IsGoal, class Length>
SteinerTree shortest_path_tree(const Kernel& kernel, Vertex root, std::size_t enough, WorkCounter& work,
                               IsGoal is_goal, Length length) {
    enum class State : std::uint8_t { unseen, seen, joined };
    SteinerTree tree{.members = {root},
                     .parents = std::vector<Vertex>(kernel.vertices.size(), root),
                     .parent_arcs = std::vector<std::size_t>(kernel.vertices.size())};
    std::vector<State> states(kernel.vertices.size());
    std::vector<double> distances(kernel.vertices.size(), unreached);  // From the vertices that have joined.
    auto missing = std::ranges::count_if(kernel.vertices, &ContractedVertex::required);
    VertexQueue<double> queue;
    const auto join = [&](Vertex vertex) {
        states[vertex] = State::joined;
        distances[vertex] = 0;
        queue.emplace(0, vertex);
        if (kernel.vertices[vertex].required) --missing;
    };
    join(root);
    while (!queue.empty() && (missing > 0 || tree.members.size() < enough)) {
        const auto [distance, vertex] = queue.top();
        queue.pop();
        if (distance > distances[vertex]) continue;
        work.spend(5 * (WorkCounter::call + kernel.degree(vertex)));
        if (states[vertex] == State::unseen) tree.members.push_back(vertex), states[vertex] = State::seen;
        if (states[vertex] != State::joined && is_goal(vertex)) {
            for (Vertex step = vertex; states[step] != State::joined; step = tree.parents[step]) join(step);
            continue;
        }
        for (std::size_t arc = kernel.starts[vertex]; arc < kernel.starts[vertex + 1]; ++arc) {
            const Vertex next = kernel.tails[arc];
            if (distances[next] <= distance) continue;
            const double further = distance + length(arc, next);
            if (further >= distances[next]) continue;
            tree.parents[next] = vertex;
            tree.parent_arcs[next] = arc;
            queue.emplace(distances[next] = further, next);
        }
    }
    assert(missing == 0);
    return tree;
}

/// The same with the terminals as the goals.
template <class Length>
SteinerTree shortest_path_tree(const Kernel& kernel, Vertex root, std::size_t enough, WorkCounter& work,
                               Length length) {
    return shortest_path_tree(
        kernel, root, enough, work, [&](Vertex vertex) { return kernel.vertices[vertex].is_terminal(); },
        length);
}

/// Puts the members in depth-first order.
void sort_in_preorder(SteinerTree& tree) {
    constexpr Vertex none = UINT32_MAX;
    std::vector<Vertex> first_children(tree.parents.size(), none);
    std::vector<Vertex> next_siblings(tree.parents.size());
    for (const Vertex member : std::span(tree.members).subspan(1))
        next_siblings[member] = std::exchange(first_children[tree.parents[member]], member);
    std::vector<Vertex> stack = {tree.members.front()};
    tree.members.clear();
    while (!stack.empty()) {
        tree.members.push_back(stack.back());
        stack.pop_back();
        for (Vertex child = first_children[tree.members.back()]; child != none; child = next_siblings[child])
            stack.push_back(child);
    }
}

/// Strong pruning (Johnson, Minkoff and Phillips, 2000). One pass from the leaves up finds the best weight of
/// each subtree, and one pass down drops those that do not pay and hold no required vertex.
void prune_strongly(const Kernel& kernel, SteinerTree& tree) {
    std::vector<Weight> gains(kernel.vertices.size());
    std::vector<bool> is_needed(kernel.vertices.size());
    for (std::size_t index = tree.members.size(); index-- > 1;) {
        const Vertex member = tree.members[index];
        gains[member] += kernel.vertices[member].weight - kernel.cost(tree.parent_arcs[member]);
        if (kernel.vertices[member].required) is_needed[member] = true;
        if (is_needed[member]) is_needed[tree.parents[member]] = true;
        if (is_needed[member] || gains[member] >= 0) gains[tree.parents[member]] += gains[member];
    }
    is_needed[tree.members.front()] = true;
    for (const Vertex member : tree.members) {
        if (gains[member] >= 0 && is_needed[tree.parents[member]]) is_needed[member] = true;
    }
    std::erase_if(tree.members, [&](Vertex member) { return !is_needed[member]; });
}

/// A tree around `guide`, whose vertices are made to seem cheap. Every vertex has a small length that falls
/// with its weight, so that even among terminals the light ones tend to be leaves.
SteinerTree tree_around(const Kernel& kernel, std::span<const Vertex> guide, std::size_t enough,
                        WorkCounter& work) {
    const auto own_weight = [&](Vertex vertex) { return kernel.vertices[vertex].weight; };
    const Weight heaviest = std::ranges::max(kernel.vertices, {}, &ContractedVertex::weight).weight;
    std::vector<double> lengths;
    lengths.reserve(kernel.vertices.size());
    for (const ContractedVertex& vertex : kernel.vertices) {
        const Weight length = vertex.cost() + (heaviest - vertex.weight) / 1024;
        lengths.push_back(static_cast<double>(length));
    }
    for (const Vertex vertex : guide) lengths[vertex] /= 8;
    std::vector<double> edge_scales(kernel.has_edge_weights() ? kernel.vertices.size() : 0, 1);
    for (std::size_t i = 0; i < guide.size() && kernel.has_edge_weights(); ++i) edge_scales[guide[i]] = 0.5;
    const Vertex root =
        kernel.vertices[guide.front()].required ? guide.front() : std::ranges::max(guide, {}, own_weight);
    work.spend(20 * kernel.vertices.size());
    SteinerTree tree = shortest_path_tree(kernel, root, enough, work, [&](std::size_t arc, Vertex head) {
        return lengths[head] +
               (kernel.has_edge_weights() ? edge_scales[head] * static_cast<double>(kernel.cost(arc)) : 0);
    });
    sort_in_preorder(tree);
    return tree;
}

/// Extends a piece that is too small or too cheap, always by the heaviest neighbour that still fits.
void complete_greedily(const Kernel& kernel, std::vector<Vertex>& piece, const Instance& instance) {
    Usage usage(instance);
    for (const Vertex vertex : piece) usage.add(kernel.vertices[vertex].originals);
    if (usage.is_enough()) return;
    std::vector<bool> is_seen(kernel.vertices.size());
    for (const Vertex vertex : piece) is_seen[vertex] = true;
    std::priority_queue<std::pair<Weight, Vertex>> candidates;
    for (std::size_t next = 0; !usage.is_enough(); candidates.pop()) {
        for (; next < piece.size(); ++next) {
            for (const Vertex other : kernel.neighbours(piece[next])) {
                if (!is_seen[other]) candidates.emplace(kernel.vertices[other].weight, other);
                is_seen[other] = true;
            }
        }
        if (candidates.empty()) return;
        const Vertex vertex = candidates.top().second;
        if (!usage.has_room_for(kernel.vertices[vertex].originals)) continue;
        usage.add(kernel.vertices[vertex].originals);
        piece.push_back(vertex);
    }
}

}  // namespace

// With each vertex a goal, the shortest-path heuristic is Prim's algorithm.
SteinerTree pruned_spanning_tree(const Kernel& kernel, std::span<const Vertex> piece, WorkCounter& work) {
    std::vector<bool> is_member(kernel.vertices.size());
    for (const Vertex member : piece) is_member[member] = true;
    SteinerTree tree = shortest_path_tree(
        kernel, piece.front(), SIZE_MAX, work, [](Vertex) { return true; },
        [&](std::size_t arc, Vertex head) {
            return is_member[head] ? static_cast<double>(kernel.cost(arc)) : unreached;
        });
    prune_strongly(kernel, tree);
    return tree;
}

SteinerTree tree_of_terminals(const Kernel& kernel, Vertex root, WorkCounter& work) {
    SteinerTree tree = shortest_path_tree(kernel, root, SIZE_MAX, work, [&](std::size_t arc, Vertex head) {
        work.check();
        return static_cast<double>(kernel.vertices[head].cost() + kernel.cost(arc));
    });
    sort_in_preorder(tree);
    return tree;
}

Weight weight_of(const Kernel& kernel, const SteinerTree& tree) {
    Weight weight = kernel.vertices[tree.members.front()].weight;
    for (const Vertex member : std::span(tree.members).subspan(1))
        weight += kernel.vertices[member].weight - kernel.cost(tree.parent_arcs[member]);
    return weight;
}

SteinerTree relaxed_piece(const Kernel& kernel, const DualSolution& dual, Vertex root, WorkCounter& work) {
    SteinerTree tree = shortest_path_tree(kernel, root, SIZE_MAX, work, [&](std::size_t arc, Vertex head) {
        work.check();
        return dual.reduced_costs[kernel.opposites[arc]] > 0
                   ? unreached
                   : static_cast<double>(kernel.vertices[head].cost() + kernel.cost(arc));
    });
    sort_in_preorder(tree);
    prune_strongly(kernel, tree);
    return kernel.has_edge_weights() ? pruned_spanning_tree(kernel, tree.members, work) : tree;
}

void search_near(const Kernel& kernel, std::span<const Vertex> guide, Instance& instance, WorkCounter& work) {
    // Without limits, the local search of later nodes does better for its time.
    const int most_tries = kernel.has_edge_weights() && instance.limits().empty() ? 1 : 8;
    const std::size_t enough = 1000 + 8 * instance.max_size();
    std::vector<Vertex> piece(guide.begin(), guide.end());
    for (int tries = 0; tries < most_tries && !piece.empty(); ++tries) {
        const Weight cutoff = instance.cutoff();
        piece = best_subtree(kernel, tree_around(kernel, piece, enough, work), instance, work);
        complete_greedily(kernel, piece, instance);
        instance.offer_if_allowed(kernel, piece);
        if (instance.cutoff() == cutoff) break;
    }
}

}  // namespace cutwork::pieces::search
