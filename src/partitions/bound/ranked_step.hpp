#pragma once

// A step as one part sees it. Its members on the frontier are a set of *ranks*: the vertices that leave first
// have the lowest. So the sets that a step merges are neighbours when sorted, and the sets are numbered with
// no gaps.

#include <algorithm>
#include <array>
#include <vector>

#include "partitions/bound/tariff.hpp"

namespace cutwork::partitions {

using RankSet = std::uint32_t;

class RankedStep {
public:
    RankedStep(const Tariff& tariff, std::size_t index)
        : step(tariff.plan.steps[index]),
          price_(tariff.prices[step.vertex]),
          leaving_(static_cast<unsigned>(std::popcount(step.leaving))) {
        for_each_slot(tariff.plan.frontier_before(index), [&](unsigned slot) {
            slots_[width_++] = static_cast<std::uint8_t>(slot);
            place_ += step.exit_keys[slot + 1] != 0 && step.exit_keys[slot + 1] < step.exit_keys[0] ? 1 : 0;
        });
        std::sort(slots_.begin(), slots_.begin() + width_, [&](unsigned a, unsigned b) {
            return std::pair(step.exit_keys[a + 1], a) < std::pair(step.exit_keys[b + 1], b);
        });
        for (unsigned rank = 0; rank < width_; ++rank) {
            std::vector<Cost>& sums = edges_[rank < width_ / 2 ? 0 : 1];
            const Cost cost = tariff.tick * static_cast<Cost>(step.ticks[slots_[rank]]);
            for (std::size_t set = 0, known = sums.size(); set < known; ++set)
                sums.push_back(sums[set] + cost);
        }
    }

    /// The number of sets before the step.
    [[nodiscard]] std::size_t sets() const { return std::size_t{1} << width_; }
    /// The members after the step, if the part `takes` the vertex or not.
    [[nodiscard]] RankSet after(RankSet members, bool takes) const {
        const RankSet staying = members >> leaving_;
        if (!step.stays) return staying;
        const RankSet below = staying & ((1U << place_) - 1);
        return (staying ^ below) << 1U | (takes ? 1U : 0U) << place_ | below;
    }
    /// The sets that agree in this lead to a run of sets of their own.
    [[nodiscard]] RankSet run_of(RankSet members) const { return members >> leaving_ >> place_; }
    /// What the step adds to the part's cost.
    [[nodiscard]] Cost cost(RankSet members, bool takes) const {
        const Cost inside = edges_[0][members & (edges_[0].size() - 1)] + edges_[1][members >> (width_ / 2)];
        return takes ? edges_[0].back() + edges_[1].back() - inside - price_ : inside;
    }
    [[nodiscard]] SlotSet slots_of(RankSet members) const {
        SlotSet slots = 0;
        for_each_slot(members, [&](unsigned rank) { slots |= slot_bit(slots_[rank]); });
        return slots;
    }

    const PlannedStep& step;

private:
    Cost price_;
    unsigned leaving_;
    unsigned width_ = 0;
    unsigned place_ = 0;                                 ///< The vertex's rank afterwards.
    std::array<std::uint8_t, widest_frontier> slots_{};  ///< By rank.
    /// The cost of the vertex's edges to each set of the lower ranks, and of the higher.
    std::array<std::vector<Cost>, 2> edges_ = {{{0}, {0}}};
};

}  // namespace cutwork::partitions
