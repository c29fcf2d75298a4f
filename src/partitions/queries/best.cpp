// The fewest cut edges, by beam searches of growing width; these are the restricted diagrams of Bergman,
// Cire, van Hoeve and Hooker (2016). A state's *promise* is twice its cut edges so far plus its perimeter to
// come. Each layer keeps only the states of least promise, and none that cannot beat the incumbent. A better
// partition than the beam found must pass through a state that it dropped, so the least promise among those
// is a bound. Once the beam is wide enough to drop nothing, the incumbent is proved.

#include <algorithm>

#include <fmt/format.h>

#include "frontier/diagram/sweeper.hpp"
#include "partitions/queries/model.hpp"

namespace cutwork::partitions {
namespace {

class BeamSpec final : public PartitionSpec {
public:
    using PartitionSpec::PartitionSpec;

    /// Sets which states of the layer will have children: about `width` of them. Returns the least promise
    /// among the rest, if there are any.
    std::optional<Grade> narrow(const Layer& layer, std::size_t width) {
        threshold_ = UINT64_MAX;
        if (layer.table.map.states <= width) return std::nullopt;
        std::vector<Word> priorities(layer.table.map.states);
        layer.for_each_state(state_words(), [&](std::size_t index, Words state) {
            priorities[index] = priority_of(state, layer.table.map.grades(index));
        });
        std::ranges::nth_element(priorities, priorities.begin() + static_cast<std::ptrdiff_t>(width));
        threshold_ = priorities[width];
        return static_cast<Grade>(threshold_ >> 32U);
    }

    /// A parent that is dropped is given more cut edges than are allowed.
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
        return Word{2 * cuts.begin + perimeter_to_come(state)} << 32U |
               hash_of<0>(state.data(), state.size()) >> 32U;
    }

    Word threshold_ = UINT64_MAX;
};

class CutMinimiser {
public:
    CutMinimiser(const Problem& problem, const BestOptions& options, Monitor& monitor)
        : plan_(problem, monitor),
          options_(options),
          monitor_(monitor),
          budget_(monitor.memory_limit(), 0),
          ceiling_(problem.most_cuts.value_or(problem.graph.edge_count()) + 1) {}

    std::optional<Partition> run() {
        if (options_.explain) monitor_.notice(describe(plan_) + ", in beams of growing width");
        for (std::size_t width = first_width; known_.bound < ceiling_; width *= growth) {
            refine_bound(width);
            search(width);
            if (options_.explain)
                monitor_.notice(fmt::format("a beam of {} states leaves from {} to {} cut edges", width,
                                            known_.bound, ceiling_));
            if (options_.on_best_so_far) options_.on_best_so_far(known_);
            if (width == warning_width && known_.bound + 2 < ceiling_)
                monitor_.notice(
                    "the time that a proof will take cannot be foreseen; a search that is stopped gives its "
                    "best partition so far, with a bound");
        }
        return known_.partition;
    }

private:
    static constexpr std::size_t first_width = 64;
    static constexpr std::size_t growth = 4;
    static constexpr std::size_t warning_width = first_width << 10U;

    struct BackLink {
        StateIndex parent;
        BranchIndex branch;
    };

    /// The table may take about as long to fill as the beam will to run.
    void refine_bound(std::size_t width) {
        const double bytes = std::min(400 * static_cast<double>(width * plan_.steps.size()), 2e9);
        const std::size_t buckets =
            PerimeterBound::buckets_within(plan_, std::min(bytes, static_cast<double>(budget_.limit()) / 2));
        if (buckets > (bound_ ? bound_->buckets() : 0)) bound_.emplace(plan_, buckets, budget_, monitor_);
    }

    void search(std::size_t width) {
        BeamSpec spec(plan_, {.most_cuts = static_cast<std::uint32_t>(ceiling_ - 1),
                              .bound = bound_ ? &*bound_ : nullptr});
        Sweeper sweeper(spec, nullptr, budget_, monitor_);
        std::vector<Buffer<BackLink>> links;
        std::size_t least_dropped = ceiling_;
        while (!sweeper.done() && sweeper.layer().table.map.states != 0) {
            if (const std::optional<Grade> promise = spec.narrow(sweeper.layer(), width))
                least_dropped = std::min<std::size_t>(least_dropped, (*promise + 1) / 2);
            sweeper.advance();
            links.push_back(best_arcs(sweeper));
        }
        // With no open part, all the states of the last layer are one.
        if (sweeper.layer().table.map.states != 0) {
            std::vector<BranchIndex> branches(links.size());
            for (std::size_t step = links.size(), state = 0; step-- > 0; state = links[step][state].parent)
                branches[step] = links[step][state].branch;
            known_.partition = plan_.partition_of(branches);
            ceiling_ = known_.partition->cuts;
        }
        known_.bound = std::max(known_.bound, std::min(least_dropped, ceiling_));
    }

    /// For each state of the new layer, an arc that gives it its fewest cut edges.
    Buffer<BackLink> best_arcs(const Sweeper& sweeper) {
        const EntryMap& children = sweeper.layer().table.map;
        Buffer<BackLink> links(budget_);
        links.reset(children.states);
        for (const ShardArcs& shard : sweeper.arcs()) {
            for (const Arc& arc : shard.arcs.span()) {
                const std::size_t child = shard.first_child + arc.child;
                if (sweeper.previous().table.map.grades(arc.parent).begin + arc.label.gain ==
                    children.grades(child).begin)
                    links[child] = {arc.parent, arc.label.branch};
            }
        }
        return links;
    }

    Plan plan_;
    const BestOptions& options_;
    Monitor& monitor_;
    MemoryBudget budget_;
    std::optional<PerimeterBound> bound_;
    std::size_t ceiling_;  ///< Only partitions with fewer cut edges are still of use.
    BestSoFar known_;
};

}  // namespace

std::optional<Partition> best(const Graph& graph, const Constraints& constraints,
                              const BestOptions& options) {
    Monitor monitor(options.control);
    const std::optional<Problem> problem = pose(graph, constraints, monitor);
    if (problem && problem->sole) {
        if (options.on_best_so_far) options.on_best_so_far({problem->sole, problem->sole->cuts});
        return problem->sole;
    }
    return problem ? CutMinimiser(*problem, options, monitor).run() : std::nullopt;
}

}  // namespace cutwork::partitions
