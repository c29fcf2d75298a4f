#pragma once

// A whole sweep, kept so that it can be gone through backwards.
//
// Going backwards needs every step's values and arcs, which may be far more than fits. They are held for one
// *stretch* of steps at a time, and found again from the layer at which the stretch begins, as in the
// checkpointing of reverse-mode differentiation. A stretch ends when it outweighs all such layers so far, so
// n steps cost the memory of about 3 sqrt(n) layers, and each pass backwards the time of one more sweep.

#include <cstddef>
#include <functional>
#include <vector>

#include "frontier/diagram/flow.hpp"

namespace cutwork::frontier {

class Sweeper;

struct DiagramOptions {
    /// A stretch is never cut shorter than this, or a quarter of the memory limit: small diagrams are built
    /// once.
    std::size_t free_bytes = std::size_t{32} << 20U;
    /// For reports of progress: the share of a sweep's time that passes before each step. By default even.
    std::vector<double> share_done;
    /// The steps whose records have the values and the states. If it is empty, all have values and none
    /// states.
    std::vector<bool> detailed;
};

class Diagram {
public:
    struct StepRecord {
        std::size_t step;
        ValueTable parents;
        Buffer<Word> states;  ///< The parents'.
        StepArcs arcs;
    };

    /// Runs the sweep. The first three arguments must outlive the diagram.
    Diagram(const Spec& spec, const Semiring& semiring, MemoryBudget& budget, detail::Monitor& monitor,
            DiagramOptions options = {});

    /// The values of the last layer.
    [[nodiscard]] const ValueTable& outcome() const { return outcome_; }
    [[nodiscard]] const Spec& spec() const { return spec_; }
    [[nodiscard]] MemoryBudget& budget() const { return budget_; }

    /// Visits every step, from the last to the first. A record is valid only during its visit.
    void for_each_step_backwards(detail::Monitor& monitor,
                                 const std::function<void(const StepRecord&)>& visit);

private:
    [[nodiscard]] double share_before(std::size_t step) const;
    [[nodiscard]] bool is_detailed(std::size_t step) const {
        return options_.detailed.empty() || options_.detailed[step];
    }
    void record_last_step(const Sweeper& sweeper);
    [[nodiscard]] std::size_t bytes_of_last_step(const Sweeper& sweeper) const;
    void rebuild(std::size_t stretch, detail::Monitor& monitor);

    const Spec& spec_;
    const Semiring& semiring_;
    MemoryBudget& budget_;
    DiagramOptions options_;
    std::vector<Layer> beginnings_;  ///< Of each stretch.
    std::vector<StepRecord> records_;
    std::size_t recorded_stretch_ = 0;  ///< The one that `records_` are of, or past the last for none.
    ValueTable outcome_;
};

}  // namespace cutwork::frontier
