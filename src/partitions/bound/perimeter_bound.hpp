#pragma once

// A lower bound on the cut to come: the least that each part has still to cost, with no regard to the others.
//
// It is found by dynamic programming from the last step back, by the part's members on the frontier and by
// its population. The part must end within the window, and ends when it leaves the frontier, but it is not
// otherwise held to be connected. The table knows only of parts that cost at most a *ceiling* from beginning
// to end, which keeps it small. Each pass is pruned by the one before it, as in Ibaraki's successive
// sublimation (1987). Without populations a ceiling would rule out little and a set has but one cost, so the
// table is then a plain array of all the sets.

#include <vector>

#include "partitions/bound/beginnings.hpp"

namespace cutwork::partitions {

class PerimeterBound {
public:
    /// The beginnings are those within `ceiling`.
    PerimeterBound(const Tariff& tariff, const Beginnings& beginnings, Cost ceiling, MemoryBudget& budget,
                   Monitor& monitor);
    /// The plain table, for a problem that is not bounded. It serves every partition.
    PerimeterBound(const Tariff& tariff, MemoryBudget& budget, Monitor& monitor);
    /// The size of that table.
    [[nodiscard]] static std::size_t plain_entries(const Plan& plan);

    [[nodiscard]] bool is_plain() const { return !plain_.empty(); }
    /// No partition cuts fewer ticks.
    [[nodiscard]] Ticks least_cut() const { return least_cut_; }
    /// The table serves every partition that cuts fewer ticks than this.
    [[nodiscard]] Ticks reach() const { return reach_; }
    /// What the prices and the parts' costs add up to for each tick that is cut.
    [[nodiscard]] Cost cost_a_tick() const { return cost_a_tick_; }

    /// For a part that is open before `step`.
    [[nodiscard]] Cost least_cost(std::size_t step, SlotSet members, Population population) const {
        const StepTable& table = tables_[step];
        if (is_plain()) return plain_[table.first + members];
        for (std::size_t place = table.place_of(members);;
             place = (place + 1) & (UINT32_MAX >> table.shift)) {
            const Row& row = rows_[table.first + place];
            if (row.members == members || row.size == 0)
                return cost_at({stairs_.data() + row.first, row.size}, population);
        }
    }
    /// For a part that has not begun by then.
    [[nodiscard]] Cost least_of_new(std::size_t step) const { return tables_[step].least_of_new; }
    /// The prices of the vertices that are still to be swept.
    [[nodiscard]] Cost prices_from(std::size_t step) const { return tables_[step].prices; }

    /// For up to `most` first vertices, the cheapest part, if it costs at most `limit`. The tariff is the
    /// table's.
    [[nodiscard]] std::vector<Part> cheapest_parts(const Tariff& tariff, Cost limit, std::size_t most) const;

private:
    struct Row {
        std::uint32_t members;
        std::uint32_t size;
        std::size_t first;
    };
    /// A hash table of rows, by linear probing. The row of the empty set is for a part that has closed.
    struct StepTable {
        std::size_t first;
        unsigned shift;
        Cost least_of_new;
        Cost prices;

        [[nodiscard]] std::size_t place_of(SlotSet members) const {
            return static_cast<std::size_t>(members * 0x9E3779B97F4A7C15 >> 32U >> shift);
        }
    };

    template <class SlotsOf>
    void record(std::size_t step, const StaircaseLayer& layer, SlotsOf slots_of);
    /// Sums up a step whose later steps are done.
    void finish_step(const Tariff& tariff, std::size_t index, Cost ceiling);
    /// Sums up the whole table.
    void finish(const Plan& plan, Cost ceiling);
    /// The least that a part with these members will cost, if it `takes` the step's vertex or not.
    [[nodiscard]] Cost cost_after(const Tariff& tariff, std::size_t index, SlotSet members,
                                  Population population, bool takes) const;

    Cost cost_a_tick_;
    Ticks least_cut_ = 0;
    Ticks reach_ = 0;
    Buffer<StepTable> tables_;
    Buffer<Row> rows_;
    Buffer<Stair> stairs_;
    Buffer<Cost> plain_;  ///< In place of the rows and stairs: by step, and by set of slots.
};

}  // namespace cutwork::partitions
