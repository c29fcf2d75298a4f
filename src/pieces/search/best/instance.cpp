#include "pieces/search/best/instance.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <optional>

namespace cutwork::pieces::search {
namespace {

Weight floor_quotient(Weight dividend, Weight divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

}  // namespace

/// Calls `visit(one, other, weight)` for each edge of the problem, with its weight as the incumbents have it.
template <class Visit>
void Instance::for_each_edge(Visit visit) const {
    const EdgeWeights* weights = incumbents_.edge_weights();
    const std::vector<Vertex>& originals = subproblem_.originals;
    for (Vertex vertex = 0; vertex < originals.size(); ++vertex) {
        std::size_t place = 0;  // Among its neighbours in the whole graph, which rise as these do.
        for (const Vertex lower : subproblem_.problem.graph.neighbours(vertex)) {
            if (lower > vertex) break;
            while (weights != nullptr &&
                   weights->graph().neighbours(originals[vertex])[place] != originals[lower])
                ++place;
            visit(lower, vertex, weights != nullptr ? weights->around(originals[vertex])[place] : 0);
        }
    }
}

Instance::Instance(const Subproblem& subproblem, Incumbents& incumbents)
    : subproblem_(subproblem), incumbents_(incumbents) {
    const auto measure = [&](Weight weight) {
        Weight rest = std::max(weight, -weight);
        magnitude_ += rest;
        while (rest != 0 && divisor_ != 1) rest = std::exchange(divisor_, rest) % rest;
    };
    for (const Vertex vertex : subproblem.originals)
        measure(weights_.emplace_back(incumbents.weights()[vertex]));
    if (incumbents.edge_weights() != nullptr) {
        for_each_edge([&](Vertex, Vertex, Weight weight) {
            measure(weight);
            edge_gains_ += std::max<Weight>(weight, 0);
        });
    }
    divisor_ = std::max<Weight>(divisor_, 1);
    magnitude_ /= divisor_;
    while ((magnitude_ + 1) * unit_ < Weight{1} << 100) unit_ *= 2;
    for (Weight& weight : weights_) weight = weight / divisor_ * unit_;
    edge_gains_ = edge_gains_ / divisor_ * unit_;

    const Problem& problem = subproblem.problem;
    if (problem.min_size > 1 || problem.max_size < std::min(weights_.size(), subproblem.largest_region))
        limits_.push_back({std::vector<Weight>(weights_.size(), 1),
                           problem.min_size > 1 ? problem.min_size : 0, problem.max_size});
    if (problem.budget) limits_.push_back(*problem.budget);
    typical_size_ = weights_.size();
    for (const WholeBudget& limit : limits_) {
        const Weight all = std::accumulate(limit.costs.begin(), limit.costs.end(), Weight{1});
        highest_prices_.push_back((Weight{1} << 120) / all);
        const double share = static_cast<double>(limit.most) / static_cast<double>(all);
        typical_size_ = std::min(typical_size_,
                                 1 + static_cast<std::size_t>(share * static_cast<double>(weights_.size())));
    }
}

ContractedGraph Instance::whole_graph() const {
    const Problem& problem = subproblem_.problem;
    ContractedGraph graph;
    graph.vertices.reserve(weights_.size());
    graph.edges.reserve(problem.graph.edge_count());
    for (Vertex vertex = 0; vertex < weights_.size(); ++vertex)
        graph.vertices.push_back({.weight = weights_[vertex], .originals = vertex});
    for_each_edge([&](Vertex one, Vertex other, Weight weight) {
        graph.edges.push_back({one, other, weight == 0 ? 0 : weight / divisor_ * unit_});
    });
    for (const Vertex vertex : problem.required) graph.vertices[vertex].required = true;
    return graph;
}

Weight Instance::cutoff() const {
    const std::optional<Weight> threshold = incumbents_.threshold();
    if (!threshold) return -magnitude_ * unit_;
    // The threshold may come from another part of the graph, with far greater weights.
    return std::clamp(floor_quotient(*threshold, divisor_) + 1, -magnitude_, magnitude_ + 1) * unit_;
}

Weight Instance::round_down(Weight bound) const {
    return bound & -unit_;  // The unit is a power of two.
}

Weight Instance::unscaled(Weight bound) const {
    return std::clamp(floor_quotient(bound, unit_), -magnitude_, magnitude_) * divisor_;
}

void Instance::offer(Weight weight, std::vector<VertexSetId> parts) {
    if (weight < cutoff()) return;
    Piece piece;
    while (!parts.empty()) {
        const VertexSetId part = parts.back();
        parts.pop_back();
        assert(part < weights_.size() + unions_.size());
        if (part < weights_.size()) {
            piece.push_back(subproblem_.originals[part]);
        } else {
            parts.push_back(unions_[part - weights_.size()].first);
            parts.push_back(unions_[part - weights_.size()].second);
        }
    }
    assert(piece.size() >= subproblem_.problem.min_size && piece.size() <= max_size());
    incumbents_.offer(std::move(piece));
}

void Instance::offer_if_allowed(const Kernel& kernel, std::span<const Vertex> piece) {
    std::vector<VertexSetId> parts;
    Weight weight = edge_gains_;
    Usage usage(*this);
    for (const Vertex vertex : piece) {
        parts.push_back(kernel.vertices[vertex].originals);
        assert(parts.back() < weights_.size());
        weight += weights_[parts.back()];
        usage.add(parts.back());
    }
    if (!parts.empty() && usage.is_enough() && usage.fits()) offer(weight, std::move(parts));
}

VertexSetId Instance::unite(VertexSetId a, VertexSetId b) {
    unions_.emplace_back(a, b);
    return static_cast<VertexSetId>(weights_.size() + unions_.size() - 1);
}

void Instance::keep_first_unions(std::size_t count) {
    assert(count <= unions_.size());
    unions_.resize(count);
}

}  // namespace cutwork::pieces::search
