#pragma once

// An order of the vertices, with all that the specs need to know of each step.
//
// A step gives one vertex to a part. A part is *open* while it has a vertex on the frontier, and its *label*
// is one more than the slot of the member that leaves the frontier last. A step's branch is the label of the
// part that takes the vertex, or 0 if the vertex begins a new one.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "frontier/diagram/spec.hpp"
#include "frontier/order/order.hpp"
#include "partitions/problem/problem.hpp"

namespace cutwork::partitions {

using namespace cutwork::frontier;

inline constexpr unsigned widest_frontier = 32;

/// What a step does to the list of open parts, in which they stand by their labels.
struct PartChange {
    static constexpr std::uint8_t closes = 0xFF;

    std::uint32_t closed;  ///< A bit for each of the other parts that closes.
    std::uint8_t from;     ///< The place of the part that takes the vertex; past the last if it is new.
    std::uint8_t to;       ///< Its place afterwards, or `closes`.
};

struct PlannedStep : Step {
    Population population = 0;  ///< Of the vertex.
    Population remaining = 0;   ///< Of the vertices after it.
    /// After the step, the number of parts and the populations allow no fewer to have begun, and no more to
    /// have closed.
    std::int64_t least_begun = 0;
    std::int64_t most_closed = 0;
    /// By label before the step, a key that is greater for a later exit. Its low byte is the label
    /// afterwards. Entry 0 is for the vertex itself. A key is 0 if the exit is at this step.
    std::array<std::uint32_t, widest_frontier + 1> exit_keys{};
    /// By slot before the step: its vertex's population, and the least population of unswept vertices that
    /// would join it to this one.
    std::array<Population, widest_frontier> populations{};
    std::array<Population, widest_frontier> distances{};
    std::array<std::uint16_t, widest_frontier> ticks{};  ///< By slot, of its edge to the vertex.

    [[nodiscard]] Ticks ticks_to(SlotSet slots) const {
        Ticks sum = 0;
        for_each_slot(slots & neighbours, [&](unsigned other) { sum += ticks[other]; });
        return sum;
    }

    /// The label of a part once it has taken the vertex, or 0 if it closes.
    [[nodiscard]] std::uint8_t label_after(unsigned label) const {
        return static_cast<std::uint8_t>(std::max(exit_keys[0], exit_keys[label]));
    }

    /// `heads` are the slots that give the open parts their labels.
    [[nodiscard]] PartChange change_of(SlotSet heads, unsigned branch) const {
        const auto place_of = [](unsigned head, SlotSet among) {
            return static_cast<std::uint8_t>(std::popcount(among & (slot_bit(head) - 1)));
        };
        const SlotSet others = heads & ~(slot_bit(branch) >> 1U);
        const unsigned label = label_after(branch);
        PartChange change{.closed = 0,
                          .from = place_of(branch == 0 ? widest_frontier : branch - 1, heads),
                          .to = label == 0 ? PartChange::closes : place_of(label - 1, others & ~leaving)};
        for_each_slot(others & leaving, [&](unsigned head) { change.closed |= 1U << place_of(head, heads); });
        return change;
    }
};

/// The sets of frontier vertices that one part might hold, over all the steps.
template <class Steps>
[[nodiscard]] double member_sets(const Steps& steps) {
    double sets = 1;
    for (const Step& step : steps) sets += std::ldexp(1.0, std::popcount(step.frontier));
    return sets;
}

struct Plan {
    /// Finds a good order. Throws `MemoryLimitError` if the graph is too wide for any. Where it
    /// `seeks_short_cuts`, or the problem limits them, a good order has few `member_sets`, and otherwise few
    /// signatures.
    Plan(const Problem& posed, Monitor& monitor, bool seeks_short_cuts = false);
    Plan(Problem posed, const Order& order, Monitor& monitor);

    /// The partition that these branches make, one for each step.
    [[nodiscard]] Partition partition_of(std::span<const BranchIndex> branches) const;
    /// The slots in use before `step`, which may be one past the last.
    [[nodiscard]] SlotSet frontier_before(std::size_t step) const {
        return step == 0 ? 0 : steps[step - 1].frontier;
    }
    [[nodiscard]] unsigned most_open_parts() const {
        return problem.parts == 0 ? width : std::min(width, problem.parts);
    }

    Problem problem;
    std::vector<PlannedStep> steps;
    unsigned width = 0;
};

}  // namespace cutwork::partitions
