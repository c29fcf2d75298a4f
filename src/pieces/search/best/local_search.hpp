#pragma once

// Simulated annealing for Steiner trees, by inserting and eliminating one vertex at a time (Minoux, 1990;
// Uchoa and Werneck, 2012). Each move is judged by the minimum spanning tree that it leaves. Where costs have
// few values, an insertion often pays only through later eliminations, and branching alone finds the optimum
// last of all. Weights are rounded here, so a piece must be weighed again before it counts.

#include <optional>
#include <vector>

#include "pieces/search/best/kernel.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// Runs of growing length on one kernel, each from the best piece of the one before.
class LocalSearch {
public:
    /// The first vertex of `piece` stays in it.
    LocalSearch(Kernel kernel, std::vector<Vertex> piece)
        : kernel_(std::move(kernel)), piece_(std::move(piece)) {}

    [[nodiscard]] const Kernel& kernel() const { return kernel_; }
    /// The best piece of one more run. Empty if the runs would then be over half of all the work.
    [[nodiscard]] std::optional<SteinerTree> run_if_due(WorkCounter& work);

private:
    Kernel kernel_;
    std::vector<Vertex> piece_;
    unsigned rounds_ = 4;  ///< Of the next run. A round tries each vertex once.
    double steps_ = 0;
};

}  // namespace cutwork::pieces::search
