#pragma once

// Listing and sampling the pieces of one shape.

#include <optional>
#include <span>
#include <vector>

#include "cutwork/pieces/sample.hpp"
#include "pieces/motifs/motifs.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {

/// A question with a shape, and the way in which its pieces are listed.
struct ShapeQuestion {
    /// From the options of a list or a sample, which have a shape.
    template <class Options>
    ShapeQuestion(const Graph& graph, const Options& options, Monitor& monitor)
        : shape(motifs::parse_shape(options.shape.value().name, options.sizes,
                                    options.shape.value().arcs.has_value())) {
        pose(Domain(graph, shape.size, options.include, options.exclude, options.budget),
             options.shape.value().arcs, options.method, monitor);
        if (options.explain) monitor.notice(explanation());
    }

    /// Whether a piece of the problem's graph holds the required vertices, and is within the budget.
    [[nodiscard]] bool allows(std::span<const Vertex> piece) const;

    motifs::SmallGraph shape;
    Subproblem whole;  ///< Its graph is empty if no component can hold a piece.
    motifs::Network network{Graph()};
    std::optional<motifs::RankedGraph> ranked;
    std::optional<motifs::ShapePlan> plan;  ///< Empty if the shape is too small to have a core.
    double census_seconds = 0;
    /// Whether to look at every piece that the other options allow, and not to go from core to core.
    bool looks_at_all = true;

private:
    void pose(const Domain& domain, const std::optional<std::vector<Edge>>& arcs, Method method,
              Monitor& monitor);
    [[nodiscard]] bool allows_few(Monitor& monitor) const;
    [[nodiscard]] std::string explanation() const;
};

class PiecesOfShape {
public:
    /// The question must outlive it.
    explicit PiecesOfShape(const ShapeQuestion& question);

    /// The next piece, in the caller's vertices. Empty after the last, or once it has taken `last_step` steps
    /// in all. If the monitor throws, a later call goes on from the same place.
    [[nodiscard]] std::span<const Vertex> next(Monitor& monitor, std::uint64_t last_step = UINT64_MAX);
    [[nodiscard]] bool is_done() const { return by_cores_ ? by_cores_->is_done() : !all_; }

private:
    [[nodiscard]] std::span<const Vertex> advance(Monitor& monitor);
    [[nodiscard]] std::uint64_t steps() const { return by_cores_ ? by_cores_->steps() : steps_; }

    const ShapeQuestion& question_;
    std::optional<motifs::ShapeLister> by_cores_;
    std::optional<search::Lister> all_;
    StopPoller poller_;
    std::uint64_t steps_ = 0;
    Piece piece_;
};

[[nodiscard]] std::vector<Piece> sample_of_shape(const ShapeQuestion& question, const SampleOptions& options,
                                                 Monitor& monitor);

}  // namespace cutwork::pieces
