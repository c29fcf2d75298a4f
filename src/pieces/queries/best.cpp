// The `best` query: turns decimal weights into integers, and gives each connected region to branch and bound
// or to the sweep, whichever is likely to finish first.

#include "cutwork/pieces/best.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/planning/chooser.hpp"
#include "pieces/queries/best_by_sweep.hpp"
#include "pieces/queries/best_weights.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {
namespace {

constexpr double no_budget = std::numeric_limits<double>::infinity();

struct RegionGroup {
    Regions regions;
    Method method;
};

/// Divides the regions into groups to solve. Those that go straight to branch and bound form one group, so
/// that an incumbent from one prunes the others. Every other region is a group by itself.
std::vector<RegionGroup> groups_of(const Domain& domain, Method method) {
    std::vector<RegionGroup> groups;
    Regions pool;
    for (const std::uint32_t region : domain.all_regions()) {
        if (method == Method::search ||
            (method == Method::automatic && domain.region_size(region) <= tiny_region)) {
            pool.push_back(region);
        } else {
            groups.push_back({{region}, method});
        }
    }
    if (!pool.empty()) groups.push_back({std::move(pool), Method::search});
    return groups;
}

/// Offers the incumbents the heaviest pieces of some regions.
///
/// The cost of branch and bound cannot be foreseen, so it is given a budget that grows by rounds, and the
/// sweep takes over once it costs little more than the next round would. Branch and bound always starts,
/// since it has a piece and a bound at once, where a sweep has neither until it ends.
class Optimiser {
public:
    Optimiser(const Domain& domain, RegionGroup group, Incumbents& incumbents, Monitor& monitor)
        : domain_(domain),
          group_(std::move(group)),
          subproblem_(domain.subproblem(group_.regions)),
          incumbents_(incumbents),
          monitor_(monitor),
          search_(subproblem_, incumbents, static_cast<double>(memory()) / 4, monitor) {}

    void solve() {
        const Problem& problem = subproblem_.problem;
        if (group_.method == Method::sweep) {
            sweep_estimate_ = sweep::make_plan(problem, Goal::best, no_budget, monitor_);
            return by_sweep();
        }
        constexpr double first_budget = 0.002;
        constexpr double budget_factor = 8;
        constexpr int warning_round = 3;  // It ends after about a second.
        constexpr int rounds = 7;         // The last is of about ten minutes.
        double budget = first_budget;
        for (int round = 0; round < rounds; ++round) {
            if (search_.advance(budget)) return;
            budget *= budget_factor;
            if (group_.method == Method::automatic)
                sweep_estimate_ = sweep::make_plan(problem, Goal::best, budget, monitor_);
            if (sweep_seconds() < 2 * budget) return by_sweep();
            if (round == warning_round && sweep_seconds() > 3600) warn_of_open_end();
        }
        if (sweep_seconds() < no_budget) return by_sweep();
        search_.advance(no_budget);
    }

    [[nodiscard]] std::optional<Weight> bound() const { return swept_ ? std::nullopt : search_.bound(); }

    /// For `explain`: the sweep's estimated cost, and the engine that ran.
    [[nodiscard]] std::string explanation() {
        const Graph& graph = subproblem_.problem.graph;
        if (!sweep_estimate_ && graph.component_count() == 1 && incumbents_.edge_weights() == nullptr)
            sweep_estimate_ = sweep::make_plan(subproblem_.problem, Goal::best, 0, monitor_);
        return fmt::format("{}: {}chose {}", describe(group_.regions, graph),
                           sweep_estimate_ ? fmt::format("sweep: {}; ", describe(*sweep_estimate_)) : "",
                           swept_ ? "sweep" : "search, by branch and bound");
    }

private:
    /// Capped, so that all machines with enough of it choose alike among pieces that tie.
    [[nodiscard]] std::uint64_t memory() const { return std::min(monitor_.memory_limit(), portable_memory); }

    [[nodiscard]] double sweep_seconds() const {
        if (!sweep_estimate_ || !can_run(*sweep_estimate_, memory())) return no_budget;
        return sweep_estimate_->cost.seconds * sweeps_needed(subproblem_.problem, incumbents_.wanted());
    }

    void by_sweep() {
        require_room(*sweep_estimate_, monitor_);
        warn_of_time(sweep_estimate_->cost.seconds, monitor_);
        sweep_best(domain_, subproblem_, sweep_estimate_->plan, incumbents_, monitor_);
        swept_ = true;
    }

    void warn_of_open_end() const {
        monitor_.notice(
            fmt::format("the time that a proof will take cannot be foreseen, and may be years; {} or Ctrl-C "
                        "gives the best piece "
                        "so far, with a bound",
                        detail::option_name("time_limit", "--time-limit")));
    }

    const Domain& domain_;
    RegionGroup group_;
    Subproblem subproblem_;
    Incumbents& incumbents_;
    Monitor& monitor_;
    search::BranchAndBound search_;
    std::optional<sweep::CostEstimate> sweep_estimate_;
    bool swept_ = false;
};

/// Throws `InputError` if the options have no sense together, and else returns them.
const BestOptions* checked(const BestOptions& options, std::size_t count) {
    const auto weights = [] { return detail::option_name("edge_weights", "--edge-weights"); };
    if (count == 0) throw InputError("the number of pieces wanted must be at least 1");
    if (options.edge_costs && options.edge_weights)
        throw InputError(fmt::format("give only one of {} and {}", weights(),
                                     detail::option_name("edge_costs", "--edge-costs")));
    if (options.edge_costs && options.minimize)
        throw InputError(
            fmt::format("the costs of edges are subtracted, so {} would seek the dearest; leave it out, or "
                        "give them as {} to have them added",
                        detail::option_name("minimize", "--minimize"), weights()));
    if ((options.edge_costs || options.edge_weights) && options.method == Method::sweep)
        throw InputError("the sweep does not weigh edges; leave the method to be chosen");
    if (options.disjoint && count > 1 && !options.include.empty())
        throw InputError("disjoint pieces cannot all hold the vertices that are forced in");
    return &options;
}

/// With no weight under 0 the best piece is as large as it can be, which is seldom what a user of p-values
/// means.
bool look_like_p_values(std::span<const Decimal> weights) {
    return std::ranges::all_of(
               weights, [](const Decimal& weight) { return weight >= Decimal(0) && weight <= Decimal(1); }) &&
           std::ranges::any_of(weights, [](const Decimal& weight) { return weight.places() > 0; });
}

class BestQuery {
public:
    BestQuery(const Graph& graph, std::span<const Decimal> weights, std::size_t count,
              const BestOptions& options)
        : options_(*checked(options, count)),
          count_(count),
          monitor_(watched_control()),
          domain_(graph, options),
          objective_(graph, with_any_hint(weights), options),
          incumbents_(no_incumbents()) {}

    std::vector<BestPiece> run() {
        solve();
        while (options_.disjoint && !incumbents_.pieces().empty() && settled_.size() + 1 < count_) {
            optimisers_.clear();
            const Piece& last = settled_.emplace_back(*incumbents_.pieces().begin()).vertices;
            std::vector<Vertex> exclude = domain_.exclude();
            exclude.insert(exclude.end(), last.begin(), last.end());
            domain_ = domain_.narrowed({}, std::move(exclude));
            incumbents_ = no_incumbents();
            solve();
        }
        return pieces();
    }

private:
    /// The hint comes first, since tiny p-values have too many places to be added as weights.
    [[nodiscard]] std::span<const Decimal> with_any_hint(std::span<const Decimal> weights) const {
        // A few such weights are as likely to be shares, if a limit gives the question a point.
        constexpr std::size_t few = 20;
        const bool is_limited = options_.sizes.most() || options_.budget;
        if (!options_.edge_costs && !options_.edge_weights && !(is_limited && weights.size() < few) &&
            look_like_p_values(weights)) {
            monitor_.notice(
                fmt::format("every weight is from 0 to 1; if they are p-values, make scores of them with {}",
                            detail::option_name("module_scores", "--p-values FILE --fdr 0.01")));
        }
        return weights;
    }

    [[nodiscard]] Incumbents no_incumbents() const {
        return {objective_.vertices.values, options_.disjoint ? 1 : count_,
                objective_.edges ? &*objective_.edges : nullptr};
    }

    void solve() {
        // Nothing polls the monitor until every group has its first bound.
        for (RegionGroup& group : groups_of(domain_, objective_.edges ? Method::search : options_.method))
            optimisers_.emplace_back(domain_, std::move(group), incumbents_, monitor_);
        try {
            for (Optimiser& optimiser : optimisers_) {
                monitor_.poll();
                optimiser.solve();
                if (options_.explain) monitor_.notice(optimiser.explanation());
            }
        } catch (...) {
            tell_best_so_far();
            throw;
        }
    }

    Control watched_control() {
        Control control = options_.control;
        if (!control.on_progress) return control;
        control.on_progress = [this](const Progress& progress) {
            tell_best_so_far();
            options_.control.on_progress(progress);
        };
        return control;
    }

    [[nodiscard]] std::vector<BestPiece> pieces() const {
        std::vector<BestPiece> pieces;
        const auto add = [&](const WeighedPiece& found) {
            pieces.push_back({objective_.as_given(found.weight), found.vertices});
            if (objective_.edges) pieces.back().edges = objective_.edges->best_links(found.vertices).edges;
            std::ranges::sort(pieces.back().edges);
        };
        std::ranges::for_each(settled_, add);
        std::ranges::for_each(incumbents_.pieces(), add);
        return pieces;
    }

    void tell_best_so_far() const {
        if (!options_.on_best_so_far) return;
        std::optional<Weight> last;
        if (!incumbents_.pieces().empty()) last = incumbents_.pieces().rbegin()->weight;
        std::optional<Weight> bound = last;
        for (const Optimiser& optimiser : optimisers_) bound = std::max(bound, optimiser.bound());
        if (!bound) return;
        if (!settled_.empty()) bound = std::min(*bound, settled_.back().weight);
        const auto high = static_cast<double>(*bound);
        const auto low = static_cast<double>(last.value_or(*bound));
        const double gap = high == low ? 0 : (high - low) / std::max(std::abs(high), std::abs(low));
        options_.on_best_so_far({pieces(), objective_.as_given(*bound), gap});
    }

    const BestOptions& options_;
    std::size_t count_;
    Monitor monitor_;
    Domain domain_;
    Objective objective_;
    std::vector<WeighedPiece> settled_;  // The disjoint pieces before the one that is sought.
    Incumbents incumbents_;
    std::deque<Optimiser> optimisers_;
};

}  // namespace

std::vector<BestPiece> top(const Graph& graph, std::span<const Decimal> weights, std::size_t count,
                           const BestOptions& options) {
    return BestQuery(graph, weights, count, options).run();
}

std::optional<BestPiece> best(const Graph& graph, std::span<const Decimal> weights,
                              const BestOptions& options) {
    std::vector<BestPiece> found = top(graph, weights, 1, options);
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace cutwork::pieces
