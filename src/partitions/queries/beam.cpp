#include "partitions/queries/beam.hpp"

#include <algorithm>

#include "frontier/diagram/sweeper.hpp"

namespace cutwork::partitions {
namespace {

class BeamSpec final : public PartitionSpec {
public:
    using PartitionSpec::PartitionSpec;

    /// Sets which states of the layer will have children: about `width` of them. Returns the least promise
    /// among the rest, if there are any.
    std::optional<Ticks> narrow(const Layer& layer, std::size_t width) {
        threshold_ = UINT64_MAX;
        if (layer.table.map.states <= width) return std::nullopt;
        std::vector<Word> priorities(layer.table.map.states);
        layer.for_each_state(state_words(), [&](std::size_t index, Words state) {
            priorities[index] = priority_of(state, layer.table.map.grades(index));
        });
        std::ranges::nth_element(priorities, priorities.begin() + static_cast<std::ptrdiff_t>(width));
        threshold_ = priorities[width];
        return ticks_of(threshold_ >> 32U);
    }

    /// A parent that is dropped is given more ticks than are allowed.
    void expand(std::size_t step, const StateBatch& parents, Children& children) const override {
        std::vector<GradeRange> grades(parents.size());
        for (std::size_t parent = 0; parent < parents.size(); ++parent) {
            if (priority_of(parents.state(parent), parents.grades(parent)) < threshold_)
                grades[parent] = parents.grades(parent);
        }
        PartitionSpec::expand(
            step, {{parents.state(0).data(), parents.size() * state_words()}, state_words(), grades},
            children);
    }

    void prune(std::size_t /*step*/, const StateBatch& /*states*/,
               std::span<GradeRange> grades) const override {
        for (GradeRange& range : grades) range.end = range.begin + 1;
    }

private:
    /// The promise, and then a hash to break ties.
    [[nodiscard]] Word priority_of(Words state, GradeRange cuts) const {
        return promise(state, cuts.begin) << 32U | hash_of<0>(state.data(), state.size()) >> 32U;
    }

    Word threshold_ = UINT64_MAX;
};

/// The shortest way to each state of a sweep, by exact lengths where the grades are only ticks.
class ShortestPaths {
public:
    ShortestPaths(const Plan& plan, const PartitionSpec& spec, MemoryBudget& budget)
        : plan_(plan), spec_(spec), budget_(budget), lengths_(budget) {
        lengths_.assign(1, 0);
    }

    /// Follows the step that the sweeper has just made.
    void advance(const Sweeper& sweeper) {
        const std::size_t step = links_.size();
        if (!plan_.problem.goes_by_length())
            return relax(sweeper, [](const Arc& arc) { return arc.label.gain; });
        const std::array<Weight, widest_frontier> by_slot = edge_lengths(plan_.steps[step]);
        Buffer<Words> parents(budget_);
        parents.reset(lengths_.size());
        sweeper.previous().for_each_state(spec_.state_words(),
                                          [&](std::size_t index, Words state) { parents[index] = state; });
        relax(sweeper, [&](const Arc& arc) {
            Weight length = 0;
            for_each_slot(spec_.cut_by(step, parents[arc.parent], arc.label.branch),
                          [&](unsigned slot) { length += by_slot[slot]; });
            return length;
        });
        frontier_.advance(plan_.steps[step]);
    }

    /// Once the sweep has ended.
    [[nodiscard]] std::optional<Partition> shortest() const {
        if (lengths_.empty()) return std::nullopt;
        std::vector<BranchIndex> branches(links_.size());
        auto state =
            static_cast<std::size_t>(std::ranges::min_element(lengths_.span()) - lengths_.span().begin());
        for (std::size_t step = links_.size(); step-- > 0; state = links_[step][state].parent)
            branches[step] = links_[step][state].branch;
        return plan_.partition_of(branches);
    }

private:
    struct BackLink {
        StateIndex parent;
        BranchIndex branch;
    };

    /// By slot, of its edge to the step's vertex.
    [[nodiscard]] std::array<Weight, widest_frontier> edge_lengths(const Step& step) const {
        const Problem& problem = plan_.problem;
        std::array<Weight, widest_frontier> by_slot{};
        for_each_slot(step.neighbours, [&](unsigned slot) {
            const std::optional<std::size_t> arc =
                graph::find_arc(problem.graph, step.vertex, frontier_.vertex[slot]);
            if (arc && problem.lengths) by_slot[slot] = problem.lengths->by_arc[*arc];
        });
        return by_slot;
    }

    template <class LengthOf>
    void relax(const Sweeper& sweeper, LengthOf length_of) {
        Buffer<Weight> lengths(budget_);
        lengths.assign(sweeper.layer().table.map.states, Lengths::sum_limit);
        Buffer<BackLink>& links = links_.emplace_back(budget_);
        links.reset(lengths.size());
        for (const ShardArcs& shard : sweeper.arcs()) {
            for (const Arc& arc : shard.arcs.span()) {
                const Weight length = lengths_[arc.parent] + length_of(arc);
                const std::size_t child = shard.first_child + arc.child;
                if (length < lengths[child])
                    lengths[child] = length, links[child] = {arc.parent, arc.label.branch};
            }
        }
        lengths_ = std::move(lengths);
    }

    const Plan& plan_;
    const PartitionSpec& spec_;
    MemoryBudget& budget_;
    Frontier frontier_;
    Buffer<Weight> lengths_;               ///< By state of the last layer.
    std::vector<Buffer<BackLink>> links_;  ///< By step, and by state after it.
};

}  // namespace

BeamOutcome search_beam(const Plan& plan, const PerimeterBound* table, Ticks most, std::size_t width,
                        MemoryBudget& budget, Monitor& monitor) {
    BeamSpec spec(plan, {.most_ticks = most, .bound = table});
    ShortestPaths paths(plan, spec, budget);
    Ticks least_unseen = most + 1;
    for (Sweeper sweeper(spec, nullptr, budget, monitor);
         !sweeper.done() && sweeper.layer().table.map.states != 0;) {
        least_unseen = std::min(least_unseen, spec.narrow(sweeper.layer(), width).value_or(least_unseen));
        sweeper.advance();
        paths.advance(sweeper);
    }
    return {paths.shortest(), least_unseen};
}

}  // namespace cutwork::partitions
