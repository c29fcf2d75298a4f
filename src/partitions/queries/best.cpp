// The shortest cut, in rounds of growing effort. A round improves the prices, anneals for a shorter
// partition, and makes a table for the cuts just above the bound. Beams then search those cuts. Once a beam
// drops nothing, it has found the best partition among them, or shown that there is none.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "partitions/bound/pricing.hpp"
#include "partitions/queries/beam.hpp"
#include "partitions/queries/model.hpp"
#include "partitions/queries/within_cuts.hpp"

namespace cutwork::partitions {
namespace {

class CutMinimiser {
public:
    CutMinimiser(const Problem& problem, const BestOptions& options, Monitor& monitor)
        : plan_(problem, monitor, true),
          problem_(plan_.problem),
          options_(options),
          monitor_(monitor),
          budget_(monitor.memory_limit(), 0),
          pricing_(plan_, budget_, monitor),
          lengths_(problem.goes_by_length() && problem_.lengths ? &*problem_.lengths : nullptr),
          ceiling_(1 + (lengths_ != nullptr ? lengths_->total
                                            : problem.most_cuts.value_or(problem.graph.edge_count()))) {}

    std::optional<Partition> run() {
        if (options_.explain) monitor_.notice(describe(plan_) + ", in beams of growing width");
        if (lengths_ == nullptr && problem_.parts != 0)
            raise_bound(problem_.parts - static_cast<Ticks>(problem_.graph.component_count()));
        if (lengths_ != nullptr &&
            list_few_within_cuts(problem_, monitor_, [&](Partition found) { offer(std::move(found)); }))
            raise_bound(most_ticks() + 1);
        const double sets_a_step = member_sets(plan_.steps) / static_cast<double>(plan_.steps.size());
        // A sweep that is this narrow may have fewer states than a table would have entries.
        if (sets_a_step < 16 && bound_ < ceiling_) search(nullptr, most_ticks(), 4);
        // Without bounds, prices are of no use and beams find partitions with ease.
        const double most_sweeps = problem_.is_bounded() ? 3e5 : 256;
        for (double sweeps = std::clamp(64 * sets_a_step, 256.0, 4096.0); bound_ < ceiling_; sweeps *= 4) {
            pricing_.improve(std::min(sweeps, most_sweeps));
            anneal(std::min(sweeps / 4, most_sweeps));
            // A table waits until the quicker work has taken about as long as it would. Without bounds, the
            // shortest cut is often so short that a beam needs no table to prove it.
            if (bound_ < ceiling_ && sweeps > 0.5 * std::min(sets_a_step, 1e6)) {
                prove(sweeps, sets_a_step < 1000);
            } else if (bound_ < ceiling_ && !problem_.is_bounded()) {
                search(nullptr, most_ticks(), static_cast<std::size_t>(sweeps / 8));
            }
            if (options_.explain)
                monitor_.notice(fmt::format("after a round of {:.0f} sweeps: {}", sweeps, to_string(known_)));
            if (sweeps > 5e5 && !std::exchange(has_warned_, true) && bound_ < ceiling_)
                monitor_.notice(
                    "the time that a proof will take cannot be foreseen; a search that is stopped gives its "
                    "best partition so far, with a bound");
        }
        return known_.partition;
    }

private:
    /// A partition that cuts more is of no use.
    [[nodiscard]] Ticks most_ticks() const {
        return static_cast<Ticks>(std::min<Weight>((ceiling_ - 1) / problem_.tick, problem_.all_ticks()));
    }
    [[nodiscard]] Ticks least_ticks() const { return static_cast<Ticks>(bound_ / problem_.tick); }

    void anneal(double sweeps) {
        const double each = 3 * std::sqrt(sweeps);
        for (int tries = static_cast<int>(sweeps / each);
             tries > 0 && problem_.parts != 0 && bound_ < ceiling_; --tries) {
            if (auto labels = pricing_.compact_partition(static_cast<unsigned>(each)))
                offer(problem_.partition_of(std::move(*labels)));
        }
    }

    /// A table grows fast with the cuts that it must serve, unless the sweep `is_narrow`.
    void prove(double sweeps, bool is_narrow) {
        const double edge = static_cast<double>(pricing_.tariff().edge) / pricing_.tariff().tick;
        const double near_bound = std::max<double>(pricing_.hope(), least_ticks()) + stride_ * edge;
        const Ticks aim =
            is_narrow ? most_ticks() : static_cast<Ticks>(std::min<double>(most_ticks(), near_bound));
        if (!table_)
            table_ =
                pricing_.tabulate(aim, std::max(64 * sweeps * static_cast<double>(plan_.steps.size()), 3e7));
        const Ticks reach = table_ ? table_->reach() : UINT32_MAX;
        if (table_) raise_bound(table_->least_cut());
        const double widest = table_ ? sweeps : sweeps / 256;
        for (; bound_ < ceiling_ && least_ticks() < reach && static_cast<double>(width_) <= widest;
             width_ *= 4)
            search(table_ ? &*table_ : nullptr, std::min(most_ticks(), reach - 1), width_);
        if (least_ticks() > aim) stride_ *= 1.3;
        if (table_ && !table_->is_plain()) table_.reset();
    }

    void search(const PerimeterBound* table, Ticks most, std::size_t width) {
        BeamOutcome outcome = search_beam(plan_, table, most, width, budget_, monitor_);
        if (outcome.shortest) offer(std::move(*outcome.shortest));
        raise_bound(outcome.least_unseen);
    }

    void offer(Partition partition) {
        const Weight length = lengths_ != nullptr && partition.length
                                  ? partition.length->scaled(lengths_->places).value_or(ceiling_)
                                  : partition.cuts;
        if (length >= ceiling_ || partition.cuts > problem_.most_cuts.value_or(UINT32_MAX)) return;
        ceiling_ = length;
        known_.partition = std::move(partition);
        report();
    }

    /// No partition that is shorter than the ceiling cuts fewer ticks.
    void raise_bound(Ticks ticks) {
        const Weight bound = ticks > most_ticks() ? ceiling_ : ticks * problem_.tick;
        if (bound <= bound_) return;
        bound_ = bound;
        report();
    }

    void report() {
        if (lengths_ != nullptr) {
            known_.least_length = lengths_->as_decimal(bound_);
        } else {
            known_.bound = static_cast<std::size_t>(bound_);
        }
        if (options_.on_best_so_far) options_.on_best_so_far(known_);
    }

    Plan plan_;
    const Problem& problem_;
    const BestOptions& options_;
    Monitor& monitor_;
    MemoryBudget budget_;
    Pricing pricing_;
    std::optional<PerimeterBound>
        table_;               ///< Only a plain one outlasts its round, since its prices never change.
    const Lengths* lengths_;  ///< Null if cut edges are counted.
    Weight ceiling_;          ///< Only partitions that are shorter are still of use.
    Weight bound_ = 0;
    double stride_ = 2.5;  ///< By how many edges a table aims above the bound.
    std::size_t width_ = 64;
    bool has_warned_ = false;
    BestSoFar known_;
};

}  // namespace

std::optional<Partition> best(const Graph& graph, const Constraints& constraints,
                              const BestOptions& options) {
    Monitor monitor(options.control);
    std::optional<Problem> problem = pose(graph, constraints, monitor);
    if (!problem) return std::nullopt;
    if (const std::optional<Partition>& sole = problem->sole) {
        if (options.on_best_so_far) options.on_best_so_far({sole, sole->cuts, sole->length});
        return sole;
    }
    problem->go_by_length();
    return CutMinimiser(*problem, options, monitor).run();
}

std::string to_string(const BestSoFar& known) {
    const std::optional<Partition>& found = known.partition;
    const std::string bound =
        known.least_length ? known.least_length->to_string() : std::to_string(known.bound);
    if (!found) return "no partition yet, bound " + bound;
    if (found->length) return fmt::format("length {}, bound {}", found->length->to_string(), bound);
    return fmt::format("{} cut edges, bound {}", found->cuts, bound);
}

}  // namespace cutwork::partitions
