#include "pieces/problem/domain.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "graph/whole_numbers.hpp"

namespace cutwork::pieces {
namespace {

std::vector<Vertex> as_set(std::vector<Vertex> vertices, const Graph& graph) {
    std::sort(vertices.begin(), vertices.end());
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    if (!vertices.empty() && vertices.back() >= graph.vertex_count()) {
        throw InputError(fmt::format("vertex {} is outside a graph of {} vertices, counted from 0",
                                     vertices.back(), graph.vertex_count()));
    }
    return vertices;
}

bool holds(const std::vector<Vertex>& set, Vertex vertex) {
    return std::binary_search(set.begin(), set.end(), vertex);
}

Sizes closed(const Sizes& sizes, const Graph& graph) {
    return sizes.most() ? sizes
                        : Sizes::between(sizes.least(), std::max(sizes.least(), graph.vertex_count()));
}

}  // namespace

Piece Subproblem::restore(Piece piece) const {
    for (Vertex& vertex : piece) vertex = originals[vertex];
    std::sort(piece.begin(), piece.end());
    return piece;
}

Domain::Domain(Graph graph, Sizes sizes, std::vector<Vertex> include, std::vector<Vertex> exclude,
               const std::optional<Budget>& budget)
    : graph_(std::move(graph)),
      sizes_(closed(sizes, graph_)),
      include_(as_set(std::move(include), graph_)),
      exclude_(as_set(std::move(exclude), graph_)),
      budget_(budget ? std::optional(whole_budget(graph_, *budget)) : std::nullopt),
      components_(graph_, left_out()) {
    for (const Vertex vertex : include_) {
        if (!holds(exclude_, vertex)) continue;
        throw InputError(
            fmt::format("vertex {} is forced both in and out", detail::quote(graph_.name(vertex))));
    }
    find_regions(include_.size());
}

Domain::Domain(Lattice lattice, Sizes sizes) : Domain(near_origins(lattice, sizes), sizes) {}

Domain::Domain(Anchored lattice, Sizes sizes)
    : graph_(std::move(lattice.graph)),
      sizes_(sizes),
      include_(std::move(lattice.anchors)),
      unbounded_(true),
      components_(graph_, {}) {
    find_regions(1);
}

Domain Domain::narrowed(std::vector<Vertex> include, std::vector<Vertex> exclude) const {
    Domain narrow = *this;
    narrow.include_ = as_set(std::move(include), graph_);
    narrow.exclude_ = as_set(std::move(exclude), graph_);
    narrow.components_ = Components(graph_, narrow.left_out());
    narrow.regions_.clear();
    narrow.find_regions(narrow.include_.size());
    return narrow;
}

std::vector<Vertex> Domain::left_out() const {
    std::vector<Vertex> vertices = exclude_;
    for (Vertex vertex = 0; budget_ && vertex < graph_.vertex_count(); ++vertex) {
        if (budget_->costs[vertex] > budget_->most) vertices.push_back(vertex);
    }
    return as_set(std::move(vertices), graph_);
}

void Domain::find_regions(std::size_t included_in_each) {
    if (included_in_each > *sizes_.most() || (budget_ && budget_->least > budget_->most)) return;
    for (std::uint32_t component = 0; component < components_.count(); ++component) {
        const auto vertices = components_[component];
        if (budget_ && budget_->cost_of(vertices) < budget_->least) continue;
        const auto included =
            std::count_if(vertices.begin(), vertices.end(), [&](Vertex v) { return holds(include_, v); });
        if (vertices.size() >= sizes_.least() && static_cast<std::size_t>(included) == included_in_each) {
            regions_.push_back(component);
        }
    }
}

Regions Domain::all_regions() const {
    Regions regions(region_count());
    std::iota(regions.begin(), regions.end(), 0);
    return regions;
}

Subproblem Domain::subproblem(const Regions& regions) const {
    std::vector<Vertex> originals;
    std::size_t largest = 0;
    for (const std::uint32_t region : regions) {
        const auto vertices = components_[regions_[region]];
        originals.insert(originals.end(), vertices.begin(), vertices.end());
        largest = std::max(largest, vertices.size());
    }
    if (originals.size() == graph_.vertex_count()) {
        std::iota(originals.begin(), originals.end(), 0);
    } else {
        std::sort(originals.begin(), originals.end());
    }

    Problem problem{.graph = induced_subgraph(graph_, originals),
                    .min_size = sizes_.least(),
                    .max_size = std::min(*sizes_.most(), largest)};
    for (const Vertex vertex : include_) {
        const auto found = std::lower_bound(originals.begin(), originals.end(), vertex);
        if (found != originals.end() && *found == vertex)
            problem.required.push_back(static_cast<Vertex>(found - originals.begin()));
    }
    // A budget that every set of these vertices meets is no budget.
    if (budget_ && (budget_->least > 0 || budget_->cost_of(originals) > budget_->most)) {
        problem.budget = {.least = budget_->least,
                          .most = std::min(budget_->most, budget_->cost_of(originals))};
        for (const Vertex vertex : originals) problem.budget->costs.push_back(budget_->costs[vertex]);
    }
    return {std::move(problem), std::move(originals), largest};
}

}  // namespace cutwork::pieces
