#pragma once

#include <span>
#include <vector>

#include "cutwork/pieces/options.hpp"
#include "graph/components.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces {

/// Components of a domain, each given by its number there.
using Regions = std::vector<std::uint32_t>;

/// Some regions as a problem for an engine.
struct Subproblem {
    Problem problem;
    std::vector<Vertex> originals;          ///< Each of its vertices in the whole graph, rising.
    std::size_t largest_region = SIZE_MAX;  ///< No connected set has more vertices.

    /// A piece of the problem as one of the whole graph.
    [[nodiscard]] Piece restore(Piece piece) const;
};

/// Where a question's pieces can lie. Its *regions* are the components that remain once the excluded
/// vertices are gone, but for those that are too small or lack an included vertex. They are numbered in
/// the order of their first vertices. Stored plans rely on that. Under a budget, a vertex that costs more
/// than all of it counts as excluded, and a component that costs too little is no region.
class Domain {
public:
    /// Throws `InputError` if a vertex is not the graph's, or is both included and excluded.
    Domain(Graph graph, Sizes sizes, std::vector<Vertex> include, std::vector<Vertex> exclude,
           const std::optional<Budget>& budget = {});
    /// The same from any question's options.
    template <class Options>
    Domain(Graph graph, const Options& options)
        : Domain(std::move(graph), options.sizes, options.include, options.exclude, options.budget) {}

    /// The domain of an unbounded lattice: a region for each kind of cell that a piece can start with,
    /// which holds that cell, as an included vertex, and those after it within reach.
    Domain(Lattice lattice, Sizes sizes);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    /// With a greatest.
    [[nodiscard]] const Sizes& sizes() const { return sizes_; }
    [[nodiscard]] const std::vector<Vertex>& include() const { return include_; }
    [[nodiscard]] const std::vector<Vertex>& exclude() const { return exclude_; }
    [[nodiscard]] const std::optional<WholeBudget>& budget() const { return budget_; }
    [[nodiscard]] bool is_unbounded() const { return unbounded_; }

    [[nodiscard]] std::size_t region_count() const { return regions_.size(); }
    /// A region's vertices, in breadth-first order.
    [[nodiscard]] std::span<const Vertex> region(std::uint32_t index) const {
        return components_[regions_[index]];
    }
    [[nodiscard]] std::size_t region_size(std::uint32_t index) const { return region(index).size(); }
    [[nodiscard]] Regions all_regions() const;
    /// Whether several regions can make one problem.
    [[nodiscard]] bool can_pool() const { return include_.empty(); }

    /// The same question with these vertices included and excluded instead. None may be both.
    [[nodiscard]] Domain narrowed(std::vector<Vertex> include, std::vector<Vertex> exclude) const;

    /// `regions` is not empty, and has only one unless `can_pool`.
    [[nodiscard]] Subproblem subproblem(const Regions& regions) const;

private:
    struct Anchored {
        Graph graph;
        std::vector<Vertex> anchors;
    };

    static Anchored near_origins(Lattice lattice, const Sizes& sizes);
    Domain(Anchored lattice, Sizes sizes);
    [[nodiscard]] std::vector<Vertex> left_out() const;
    void find_regions(std::size_t included_in_each);

    Graph graph_;
    Sizes sizes_;
    std::vector<Vertex> include_;
    std::vector<Vertex> exclude_;
    std::optional<WholeBudget> budget_;
    bool unbounded_ = false;
    Components components_;
    std::vector<std::uint32_t> regions_;  // Each one's component.
};

}  // namespace cutwork::pieces
