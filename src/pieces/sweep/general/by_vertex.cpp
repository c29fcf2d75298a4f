// A state shows which vertices of the frontier are taken, so one layer answers for all of them. The backward
// pass reads as few layers as will show each vertex, and only their values need be kept. A vertex that never
// joins the frontier is counted from the arcs of its own step.

#include "pieces/sweep/general/by_vertex.hpp"

#include <algorithm>

#include "frontier/diagram/backward_pass.hpp"
#include "pieces/sweep/general/labels.hpp"
#include "pieces/sweep/general/run.hpp"

namespace cutwork::pieces::sweep {
namespace {

/// Waiting until an unread vertex is about to leave gives the fewest readings.
std::vector<bool> steps_to_read_before(std::span<const Step> steps) {
    std::vector<bool> read(steps.size());
    SlotSet unread = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        read[index] = (steps[index].leaving & unread) != 0;
        if (read[index]) unread = 0;
        if (steps[index].stays) unread |= slot_bit(steps[index].slot);
    }
    return read;
}

}  // namespace

std::vector<Count> count_generally_by_vertex(const Problem& problem, const SweepPlan& plan,
                                             Monitor& monitor) {
    GeneralRun run(problem, plan, Goal::rank, monitor);
    const Schedule& schedule = run.spec.schedule();
    const std::span<const Step> steps = schedule.steps();
    const std::vector<bool> read = steps_to_read_before(steps);
    std::vector<bool> detailed = read;
    for (std::size_t step = 0; step < steps.size(); ++step) detailed[step] = read[step] || !steps[step].stays;
    const auto taken_slots = [&](Words state) {
        SlotSet taken = 0;
        with_format(schedule.width(), [&](auto format) { taken = ~format.load(state).slots_matching({}); });
        return is_finished(state) ? 0 : taken;
    };

    const ExactCount semiring;
    Diagram diagram(run.spec, semiring, run.memory, monitor,
                    {.share_done = run.estimate.share_done, .detailed = detailed});
    std::vector<Count> by_vertex(steps.size());
    pass_backwards(diagram, monitor, [&](const BackwardStep& here) {
        const Step& step = steps[here.record.step];
        if (!step.stays) by_vertex[step.vertex] = here.count_by_branch(2)[take_branch];
        if (!read[here.record.step]) return;
        const Frontier frontier = schedule.frontier_before(here.record.step);
        const std::vector<Count> by_slot = here.count_by_mark(
            schedule.width(), [&](Words state) { return taken_slots(state) & frontier.slots; });
        for_each_slot(frontier.slots,
                      [&](unsigned slot) { by_vertex[frontier.vertex[slot]] = by_slot[slot]; });
    });
    return by_vertex;
}

}  // namespace cutwork::pieces::sweep
