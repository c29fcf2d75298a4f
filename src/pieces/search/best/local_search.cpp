#include "pieces/search/best/local_search.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

#include "graph/disjoint_sets.hpp"

namespace cutwork::pieces::search {
namespace {

class LocalSearch {
public:
    LocalSearch(const Kernel& kernel, std::span<const Vertex> piece, WorkCounter& work)
        : kernel_(kernel),
          work_(work),
          root_(piece.front()),
          is_member_(kernel.vertices.size()),
          size_(piece.size()) {
        for (const Vertex member : piece) {
            std::ranges::copy(edges_to_members(member), std::back_inserter(inner_));
            is_member_[member] = true;
        }
        std::ranges::sort(inner_);
        cost_ = span(inner_, no_vertex, size_).value_or(0);
        tree_.swap(trial_);
    }

    std::vector<Vertex> run() {
        constexpr int patience = 4;  // Rounds in a row that gain nothing.
        for (int idle = 0; idle < patience && (idle == 0 || ties_ > 0); ++idle) {
            const Weight before = prizes_ - cost_;
            ties_ = 0;
            const std::vector<bool> was_member = is_member_;
            for (Vertex vertex = 0; vertex < was_member.size(); ++vertex) {
                if (!was_member[vertex]) try_inserting(vertex);
            }
            for (Vertex vertex = 0; vertex < was_member.size(); ++vertex) {
                if (was_member[vertex] && vertex != root_ && !kernel_.vertices[vertex].required)
                    try_eliminating(vertex);
            }
            if (prizes_ - cost_ > before) idle = -1;
        }
        std::vector<Vertex> piece = {root_};
        for (Vertex vertex = 0; vertex < is_member_.size(); ++vertex) {
            if (is_member_[vertex] && vertex != root_) piece.push_back(vertex);
        }
        return piece;
    }

private:
    using PricedEdges = std::vector<std::pair<Weight, Edge>>;  // The cheapest first.
    static constexpr Vertex no_vertex = UINT32_MAX;

    [[nodiscard]] PricedEdges edges_to_members(Vertex vertex) const {
        PricedEdges edges;
        for (std::size_t arc = kernel_.starts[vertex]; arc < kernel_.starts[vertex + 1]; ++arc) {
            if (is_member_[kernel_.tails[arc]])
                edges.emplace_back(kernel_.cost(arc), Edge(vertex, kernel_.tails[arc]));
        }
        std::ranges::sort(edges);
        return edges;
    }

    /// Kruskal's algorithm, into `trial_`. Returns the cost, unless the edges fail to join `size` vertices.
    std::optional<Weight> span(const PricedEdges& edges, Vertex left_out, std::size_t size) {
        work_.spend(6 * edges.size() + is_member_.size() / 4);
        work_.check();
        parts_.reset(is_member_.size());
        trial_.clear();
        Weight cost = 0;
        for (auto edge = edges.begin(); edge != edges.end() && trial_.size() + 1 < size; ++edge) {
            if (edge->second.first == left_out || edge->second.second == left_out) continue;
            const Vertex one = parts_.find(edge->second.first);
            const Vertex other = parts_.find(edge->second.second);
            if (one == other) continue;
            parts_.link(other, one);
            cost += trial_.emplace_back(*edge).first;
        }
        return trial_.size() + 1 == size ? std::optional(cost) : std::nullopt;
    }

    void try_inserting(Vertex vertex) {
        const PricedEdges added = edges_to_members(vertex);
        const Weight gain = kernel_.vertices[vertex].weight;
        // A second edge helps only if it is cheaper than one of the tree's.
        const bool may_shorten = added.size() > 1 && !tree_.empty() &&
                                 added[1].first < tree_.back().first + (added.size() > 2 ? 1 : 0);
        if (added.empty() || (gain < added[0].first && !may_shorten)) return;
        merged_.clear();
        std::ranges::merge(tree_, added, std::back_inserter(merged_));
        const std::optional<Weight> cost = span(merged_, no_vertex, size_ + 1);
        if (!cost || *cost - gain > cost_) return;
        merged_.clear();
        std::ranges::merge(inner_, added, std::back_inserter(merged_));
        inner_.swap(merged_);
        accept(vertex, *cost);
    }

    void try_eliminating(Vertex vertex) {
        const Weight gain = kernel_.vertices[vertex].weight;
        const auto touches = [&](const auto& edge) {
            return edge.second.first == vertex || edge.second.second == vertex;
        };
        // The rest of the tree cannot fall by more than the cheapest edge of the vertex.
        const PricedEdges own = edges_to_members(vertex);
        if (own.empty() || gain > own[0].first) return;
        const std::optional<Weight> cost = span(inner_, vertex, size_ - 1);
        if (!cost || *cost + gain > cost_) return;
        std::erase_if(inner_, touches);
        accept(vertex, *cost);
    }

    void accept(Vertex vertex, Weight cost) {
        const Weight gain = (is_member_[vertex] ? -1 : 1) * kernel_.vertices[vertex].weight;
        if (gain == cost - cost_) ++ties_;
        prizes_ += gain;
        is_member_[vertex].flip();
        size_ = trial_.size() + 1;
        cost_ = cost;
        tree_.swap(trial_);
    }

    const Kernel& kernel_;
    WorkCounter& work_;
    Vertex root_;
    std::vector<bool> is_member_;
    std::size_t size_;
    PricedEdges inner_;  // All between members.
    PricedEdges tree_;
    Weight cost_ = 0;
    Weight prizes_ = 0;     // What the moves have added to the members' weights.
    std::size_t ties_ = 0;  // Moves of this round that changed nothing in all.
    PricedEdges trial_;
    PricedEdges merged_;
    DisjointSets parts_;
};

}  // namespace

std::vector<Vertex> search_locally(const Kernel& kernel, std::span<const Vertex> piece, WorkCounter& work) {
    return LocalSearch(kernel, piece, work).run();
}

}  // namespace cutwork::pieces::search
