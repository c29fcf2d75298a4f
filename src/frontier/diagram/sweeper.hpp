#pragma once

#include <utility>
#include <vector>

#include "cutwork/detail/thread_pool.hpp"
#include "frontier/diagram/flow.hpp"
#include "frontier/diagram/layer_builder.hpp"

namespace cutwork::frontier {

/// The layer before any step. Its one state is all zeros, at grade 0, and has the semiring's unit.
[[nodiscard]] Layer root_layer(const Spec& spec, const Semiring* semiring, MemoryBudget& budget);

/// Takes a layer through the steps of a spec on the monitor's threads, and holds only two layers at a time.
/// With states of w words, b arcs a state and v words of values a state, a state of the largest layer costs
/// about 16 w + 16 v + (4 w + 14) b bytes, and 40 more if the spec is graded.
class Sweeper {
public:
    /// Starts from the root. With no `semiring` it finds only the states and their grades.
    Sweeper(const Spec& spec, const Semiring* semiring, MemoryBudget& budget, detail::Monitor& monitor)
        : Sweeper(spec, semiring, root_layer(spec, semiring, budget), budget, monitor) {}
    Sweeper(const Spec& spec, const Semiring* semiring, Layer start, MemoryBudget& budget,
            detail::Monitor& monitor);

    [[nodiscard]] bool done() const { return layer_.step == spec_.steps(); }
    /// Makes one step. If the monitor stops it, the layer has the states and values that it had.
    void advance();

    [[nodiscard]] const Layer& layer() const { return layer_; }
    /// The layer from before the last step, and the arcs of that step.
    [[nodiscard]] const Layer& previous() const { return other_; }
    [[nodiscard]] const StepArcs& arcs() const { return arcs_; }

private:
    const Spec& spec_;
    const Semiring* semiring_;
    detail::Monitor& monitor_;
    detail::ThreadPool pool_;
    LayerBuilder builder_;
    Layer layer_;
    Layer other_;
    StepArcs arcs_;
};

}  // namespace cutwork::frontier
