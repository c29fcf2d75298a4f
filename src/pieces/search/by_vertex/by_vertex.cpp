// Chooses how the pieces that hold each vertex are counted, and shares the search tree among the threads.

#include <memory>
#include <optional>

#include "pieces/search/budget/budget_search.hpp"
#include "pieces/search/by_vertex/inside_outside.hpp"
#include "pieces/search/by_vertex/shapes_by_vertex.hpp"
#include "pieces/search/count/search_space.hpp"

namespace cutwork::pieces::search {
namespace {

/// One thread's counts, in double words for the branches that they suit.
class VertexCounter {
public:
    /// The sum of the element sizes of a `ClosedFormByVertex` and an `InsideOutside<DoubleWord>`.
    static constexpr double bytes_a_vertex = 170;

    VertexCounter(const OrderedGraph& graph, const Footprint& footprint, Monitor& monitor)
        : counter_(graph, footprint, monitor),
          closed_form_(counter_.workspace()),
          in_words_(counter_, closed_form_) {}

    [[nodiscard]] PartialPiece& partial() { return counter_.partial(); }

    void add(const Branch& branch) {
        // The bound is loose for large pieces of sparse graphs, and a plain count costs far less than
        // `Count`s.
        const std::size_t bits =
            has_fewer_ways(0x1p96, partial(), branch) ? 96 : counter_.total(branch).bit_width();
        const bool fits = bits <= 96 && ++branches_in_words_ <= UINT32_MAX;
        if (!fits) {
            const double bytes_a_count = sizeof(Count) + static_cast<double>(bits) / 8;
            partial().work().require_memory(3 * bytes_a_count * partial().graph().size());
            if (!in_counts_) in_counts_.emplace(counter_, closed_form_);
        }
        counter_.for_each_complete(branch, [&](const Branch& complete) {
            fits ? in_words_.add(complete) : in_counts_->add(complete);
        });
    }

    void finish(std::span<Count> counts) {
        in_words_.finish(counts);
        if (in_counts_) in_counts_->finish(counts);
    }

private:
    BranchCounter counter_;
    ClosedFormByVertex<std::uint64_t> closed_form_;
    InsideOutside<DoubleWord> in_words_;
    std::optional<InsideOutside<Count>> in_counts_;
    std::uint64_t branches_in_words_ = 0;
};

}  // namespace

Cost estimate_by_vertex(const Problem& problem, double rival_seconds, Monitor& monitor) {
    const auto space = prepare(problem, Goal::count, monitor);
    const double slowdown = problem.budget || space->shapes() != nullptr ? 2 : 3;
    Cost cost = estimate(*space, problem, rival_seconds / slowdown, monitor);
    cost.seconds *= slowdown;
    return cost;
}

std::vector<Count> count_by_vertex(const Problem& problem, Monitor& monitor) {
    if (problem.budget) return count_by_vertex_under_budget(problem, monitor);
    if (Shapes::pay_off(problem)) return count_shapes_by_vertex(problem, monitor);
    const TreePartition plan =
        make_plan(prepare(problem, Goal::count, monitor), problem, monitor.threads(), monitor);
    const OrderedGraph& graph = plan.space->graph();
    const Footprint footprint(graph, VertexCounter::bytes_a_vertex * graph.size());
    std::vector<std::unique_ptr<VertexCounter>> counters(monitor.threads());
    for_each_within_memory(footprint, plan.unit_count(), monitor, [&](std::size_t unit, unsigned worker) {
        monitor.report(static_cast<double>(unit) / static_cast<double>(plan.unit_count()));
        if (!counters[worker]) counters[worker] = std::make_unique<VertexCounter>(graph, footprint, monitor);
        VertexCounter& counter = *counters[worker];
        plan.space->for_each_branch(problem, plan.units[unit], counter.partial(),
                                    [&](const Branch& branch) { counter.add(branch); });
    });
    std::vector<Count> counts(graph.size());
    for (const std::unique_ptr<VertexCounter>& counter : counters) {
        if (counter) counter->finish(counts);
    }
    return counts;
}

}  // namespace cutwork::pieces::search
