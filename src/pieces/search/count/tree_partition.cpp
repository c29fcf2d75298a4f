// Cuts the search tree into units of about equal work, for threads, checkpoints and shards to share out, and
// reads and writes the result. The work of a subtree comes from Knuth's estimate (tree_size_estimator.hpp).

#include <algorithm>
#include <bit>
#include <utility>

#include "pieces/search/count/search_space.hpp"
#include "pieces/search/count/tree_size_estimator.hpp"
#include "pieces/search/search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

constexpr double steps_a_second = 1 / timings::search_step;
constexpr std::uint64_t heaviest_unit = std::uint64_t{1} << 36;
constexpr std::uint64_t most_units = std::uint64_t{1} << 26;

/// What a stored plan searches.
enum class SearchSpaceCode : std::uint8_t { graph, shapes };

/// Walks down from the roots. The *grain* is the work wanted in one unit. A child that is heavier is divided
/// in turn, and runs of lighter ones are gathered into units. A child's work is first guessed, as a share of
/// its parent's, and is estimated by probes only if it is heavy enough to be worth their cost.
class TreePartitioner {
public:
    TreePartitioner(const SearchSpace& space, const Problem& problem, std::size_t shares, Monitor& monitor)
        : space_(space),
          problem_(problem),
          estimator_(space, problem, monitor),
          partial_(estimator_.workspace().partial) {
        whole_ = std::max(estimator_.whole(TreeSizeEstimator::ceiling), 1.0);
        const double seconds = whole_ / steps_a_second;
        // There are enough units to balance the shares, to move a progress bar, and to lose no more than a
        // few seconds at a checkpoint.
        const bool is_hopeless = seconds > 1e8;
        const double for_sharing =
            shares > 1
                ? (shares > 4 ? 48.0 : 16.0) * static_cast<double>(std::min<std::size_t>(shares, 1 << 13))
                : 1;
        const double for_progress = std::clamp(seconds * 20, 1.0, 256.0);
        const double for_checkpoints = is_hopeless ? 1 : std::min(seconds / 4, 16384.0);
        const double units = std::max({for_sharing, for_progress, for_checkpoints});
        grain_ = units > 1 ? std::max(whole_ / units, finest_grain) : TreeSizeEstimator::ceiling;

        // The probes may cost a percent or two of the count, and never more than a fraction of a second.
        const double budget =
            steps_a_second *
            (is_hopeless ? 0.02
                         : std::min({(shares > 4 ? 0.02 : 0.005) * seconds, 0.03 + 1e-5 * seconds, 0.3}));
        budget_share_ = budget / whole_;
        last_step_ = partial_.work().steps() + 10 * budget + 40'000 * units;
    }

    std::vector<Unit> units() && {
        partial_.rewind({});
        divide(nullptr, estimator_.root_shares(), whole_);
        const double heaviest = *std::max_element(weights_.begin(), weights_.end());
        for (std::size_t index = 0; index < units_.size(); ++index) {
            units_[index].weight = 1 + static_cast<std::uint64_t>(weights_[index] / (heaviest + 1) * 0x1p32);
        }
        return std::move(units_);
    }

private:
    static constexpr double finest_grain = 2000;
    static constexpr std::size_t deepest = 256;

    /// Makes units of the children of `node`, or of the roots if that is null.
    void divide(const Branch* node, std::span<const double> shares, double steps) {
        const std::uint32_t first = node != nullptr ? 0 : space_.first_root();
        const auto last = static_cast<std::uint32_t>(first + shares.size());
        const PartialPiece::Mark mark = partial_.mark();
        std::uint32_t from = first;
        double gathered = 0;
        double ahead = steps;
        const auto close_at = [&](std::uint32_t to) {
            if (from < to) add_unit(from, to, std::exchange(gathered, 0));
            from = to;
        };
        for (std::uint32_t index = first; index < last; ++index) {
            if (node != nullptr && std::has_single_bit(index) &&
                is_best_whole(node->without_first(index), ahead)) {
                close_at(index);
                gathered = estimator_.part(node->without_first(index), budget_for(ahead));
                break;
            }
            double work = steps * shares[index - first];
            ahead -= work;
            if ((work > grain_ || pays_for_estimate(work)) && partial_.work().steps() < last_step_) {
                const Branch child =
                    node != nullptr ? partial_.child(*node, index) : partial_.start_at(index, problem_);
                if (should_divide(child, work)) {
                    close_at(index);
                    divide_child(index, child, std::exchange(work, 0));
                    from = index + 1;
                }
                partial_.rewind(mark);
            }
            if (gathered + work > grain_ && gathered > 0 && work > 0) close_at(index);
            gathered += work;
        }
        close_at(last + 1);
    }

    void divide_child(std::uint32_t index, const Branch& child, double steps) {
        partial_.sort_busiest_first(child);
        path_.push_back(index);
        divide(&child, estimator_.child_shares(child), steps);
        path_.pop_back();
    }

    [[nodiscard]] double budget_for(double work) const {
        return std::max(work * budget_share_, 2 * estimator_.steps_a_probe());
    }

    [[nodiscard]] bool pays_for_estimate(double work) const {
        return grain_ < TreeSizeEstimator::ceiling && work * budget_share_ > 3 * estimator_.steps_a_probe();
    }

    /// Also improves the guess at the branch's `work`.
    bool should_divide(const Branch& branch, double& work) {
        const Division division = judge(branch);
        if (division != Division::costs_nothing || pays_for_estimate(work)) {
            work = estimator_.part(branch, budget_for(work));
        }
        return work > grain_ && is_worthwhile(division, work);
    }

    /// What dividing a branch does to its work. Units share nothing, so each child of a product works out the
    /// other factors again. That matters little while one factor outweighs the rest.
    enum class Division : std::uint8_t { costs_nothing, repeats_little, repeats_much, impossible };

    Division judge(const Branch& branch) {
        if (path_.size() >= deepest || branch.most <= ClosedFormCounter::depth || !branch.may_grow())
            return Division::impossible;
        if (space_.shapes() != nullptr || branch.required_left > 0) return Division::costs_nothing;
        ComponentSplitter& splitter = estimator_.workspace().splitter;
        Branch trial = partial_.copy(branch);
        const Strategy strategy = splitter.choose(trial);
        if (strategy == Strategy::pivot) return Division::costs_nothing;
        if (strategy != Strategy::multiply || splitter.groups().empty()) return Division::impossible;
        const std::vector<double> shares = estimator_.group_shares();
        const auto heaviest = std::max_element(shares.begin(), shares.end());
        const bool is_search = splitter.groups()[heaviest - shares.begin()].width() > 1 || branch.most < 16;
        return *heaviest > 0.4 && is_search ? Division::repeats_little : Division::repeats_much;
    }

    bool is_best_whole(const Branch& rest, double work) {
        return work > grain_ && !is_worthwhile(judge(rest), work);
    }

    [[nodiscard]] bool is_worthwhile(Division division, double work) const {
        if (division == Division::costs_nothing) return true;
        if (division == Division::impossible || planned_ > 2 * whole_) return false;
        return division == Division::repeats_little || work > 60 * steps_a_second;
    }

    void add_unit(std::uint32_t from, std::uint32_t to, double work) {
        units_.push_back({.path = path_, .from = from, .to = to});
        weights_.push_back(work + finest_grain / 4);
        planned_ += work;
    }

    const SearchSpace& space_;
    const Problem& problem_;
    TreeSizeEstimator estimator_;
    PartialPiece& partial_;
    double whole_;
    double planned_ = 0;  // The work of the units so far.
    double grain_;
    double budget_share_;
    double last_step_;  // Past this, planning has cost enough, and what is left stays whole.
    std::vector<std::uint32_t> path_;
    std::vector<Unit> units_;
    std::vector<double> weights_;
};

std::shared_ptr<const SearchSpace> read_space(ByteReader& in, const Problem& problem) {
    Monitor monitor;
    if (static_cast<SearchSpaceCode>(in.number_below(2)) == SearchSpaceCode::shapes) {
        in.require(Shapes::apply_to(problem), "its plan counts shapes, which this sheet does not allow");
        return std::make_shared<SearchSpace>(Shapes(problem), monitor);
    }
    std::vector<Vertex> order = in.order(problem.graph.vertex_count());
    in.require(std::equal(problem.required.begin(), problem.required.end(), order.begin()),
               "its order does not begin with the required vertices");
    return std::make_shared<SearchSpace>(problem, std::move(order), monitor);
}

}  // namespace

TreePartition make_plan(std::shared_ptr<const SearchSpace> space, const Problem& problem, std::size_t shares,
                        Monitor& monitor) {
    std::vector<Unit> units = TreePartitioner(*space, problem, shares, monitor).units();
    return {std::move(space), std::move(units)};
}

TreePartition undivided(std::shared_ptr<const SearchSpace> space) {
    Unit whole{.from = space->first_root(), .to = space->last_root()};
    return {std::move(space), {std::move(whole)}};
}

void TreePartition::write(ByteWriter& out) const {
    out.number(static_cast<std::uint64_t>(space->shapes() != nullptr ? SearchSpaceCode::shapes
                                                                     : SearchSpaceCode::graph));
    if (space->shapes() == nullptr) out.vertices(space->graph().order());
    out.number(units.size());
    for (const Unit& unit : units) {
        out.vertices(unit.path);
        out.number(unit.from);
        out.number(unit.to);
        out.number(unit.weight);
    }
}

TreePartition TreePartition::read(ByteReader& in, const Problem& problem) {
    TreePartition plan{.space = read_space(in, problem)};
    const std::uint64_t positions = plan.space->graph().size();
    const std::uint64_t count = in.number_below(most_units);
    in.require(count > 0, "its plan has no units");
    while (plan.units.size() < count) {
        Unit unit{.path = in.vertices(positions)};
        unit.from = static_cast<std::uint32_t>(in.number_below(positions + 1));
        unit.to = static_cast<std::uint32_t>(in.number_below(positions + 2));
        unit.weight = in.number_below(heaviest_unit);
        in.require(unit.from < unit.to && unit.weight > 0, "its plan has an empty unit");
        plan.units.push_back(std::move(unit));
    }
    return plan;
}

}  // namespace cutwork::pieces::search
