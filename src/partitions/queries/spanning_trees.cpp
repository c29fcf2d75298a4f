#include "partitions/queries/spanning_trees.hpp"

#include <cmath>
#include <unordered_map>

#include "partitions/queries/path_walker.hpp"

namespace cutwork::partitions {
namespace {

/// Kirchhoff's determinant, by eliminating each vertex as it leaves the frontier. That is the star-mesh
/// transform of a network of unit conductances, and Bareiss's exact divisions (1968) keep them whole.
class TreeCounter {
public:
    /// The members must be connected.
    Count count(const Plan& plan, const std::vector<bool>& members) {
        trees_ = 1;
        for (const PlannedStep& step : plan.steps) {
            if (members[step.vertex]) {
                for_each_slot(step.neighbours & held_,
                              [&](unsigned slot) { between(slot, newcomer) = trees_; });
                held_ |= slot_bit(newcomer);
            }
            for_each_slot(held_ & (step.leaving | (step.stays ? 0 : slot_bit(newcomer))),
                          [&](unsigned slot) { eliminate(slot); });
            if ((held_ & slot_bit(newcomer)) == 0) continue;
            held_ ^= slot_bit(newcomer);
            for_each_slot(
                held_, [&](unsigned slot) { std::swap(between(slot, step.slot), between(slot, newcomer)); });
            held_ |= slot_bit(step.slot);
        }
        return trees_;
    }

private:
    /// The slot of the step's vertex, until those that leave have made room.
    static constexpr unsigned newcomer = widest_frontier;

    Count& between(unsigned a, unsigned b) { return conductances_[std::max(a, b)][std::min(a, b)]; }

    void eliminate(unsigned slot) {
        held_ ^= slot_bit(slot);
        if (held_ == 0) return;
        Count pivot;
        for_each_slot(held_, [&](unsigned other) { pivot += between(slot, other); });
        for_each_slot(held_, [&](unsigned one) {
            for_each_slot(held_ & (slot_bit(one) - 1), [&](unsigned other) {
                between(one, other) =
                    (between(one, other) * pivot + between(slot, one) * between(slot, other)) / trees_;
            });
        });
        for_each_slot(held_, [&](unsigned other) { between(slot, other) = 0; });
        trees_ = std::move(pivot);
    }

    SlotSet held_ = 0;
    Count trees_;  ///< The determinant of what has been eliminated, by which every conductance is multiplied.
    std::array<std::array<Count, newcomer + 1>, newcomer + 1> conductances_;
};

}  // namespace

bool is_worth_listing(const Plan& plan, const Count& partitions) {
    const double most = std::min(std::ldexp(16.0, 2 * static_cast<int>(plan.width)),
                                 1e11 / static_cast<double>(plan.steps.size()));
    return partitions <= static_cast<std::uint64_t>(most);
}

void list_with_trees(const Plan& plan, const Count& partitions, Monitor& monitor,
                     const std::function<void(const Partition&, const Count&)>& visit) {
    PathWalker walker(plan, plan.problem.most_cuts, false, monitor);
    // Compact partitions share most of their parts.
    std::unordered_map<std::vector<bool>, Count> known;
    const auto bytes = static_cast<std::size_t>(std::min<std::uint64_t>(monitor.memory_limit() / 8, 1 << 26));
    walker.budget().set_aside(bytes);
    TreeCounter counter;
    double done = 0;
    while (const std::optional<Partition> partition = walker.next(monitor)) {
        monitor.report(done++ / static_cast<double>(partitions.words().front()));
        if (known.size() * (200 + plan.steps.size()) > bytes) known.clear();
        std::vector parts(partition->weights.size(), std::vector<bool>(plan.steps.size()));
        for (Vertex vertex = 0; vertex < plan.steps.size(); ++vertex)
            parts[partition->assignment[vertex] - 1][vertex] = true;
        Count trees = 1;
        for (std::vector<bool>& part : parts) {
            const auto [entry, is_new] = known.try_emplace(std::move(part));
            if (is_new) entry->second = counter.count(plan, entry->first);
            trees *= entry->second;
        }
        visit(*partition, trees);
    }
}

}  // namespace cutwork::partitions
