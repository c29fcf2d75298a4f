#pragma once

// Simulated annealing for Steiner trees, by inserting and eliminating one vertex at a time (Minoux, 1990;
// Uchoa and Werneck, 2012). Each move is judged by the minimum spanning tree that it leaves. Where costs have
// few values, an insertion often pays only through later eliminations, and branching alone finds the optimum
// last of all. Weights are rounded here, so a piece must be weighed again before it counts.
//
// After a run, branch and bound has a *trial* on the few vertices that the runs held most. That combines the
// good parts of many trees, like the recombination of Gamrath and others (2017).

#include <optional>
#include <vector>

#include "pieces/search/best/kernel.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// Runs of growing length on one kernel, each from the best piece of the one before.
class LocalSearch {
public:
    /// The first vertex of `piece` stays in it.
    LocalSearch(Kernel kernel, std::vector<Vertex> piece);

    [[nodiscard]] const Kernel& kernel() const { return kernel_; }
    /// The best piece of one more run. Empty if runs and trials would then be over half of all the work.
    [[nodiscard]] std::optional<SteinerTree> run_if_due(WorkCounter& work);
    /// The graph for a trial. The other vertices have no edges, and bounds that rule them out.
    [[nodiscard]] ContractedGraph most_visited() const;
    /// The next trial has more vertices if this one was finished, and otherwise fewer.
    void end_trial(bool is_finished, double steps);

private:
    Kernel kernel_;
    std::vector<Vertex> piece_;
    unsigned rounds_ = 4;  ///< Of the next run. A round tries each vertex once.
    double steps_ = 0;
    std::vector<std::uint32_t> visits_;  ///< By vertex, the rounds that held it. Each run halves the older.
    double spare_share_ = 0.5;  ///< How many vertices a trial adds to the piece, for each of its own.
};

}  // namespace cutwork::pieces::search
