// Chooses the order and the path. Orders are compared by `estimated_states`, which is quick, and the best few
// by the slower model of cost_estimate.hpp. The effort is in proportion to what a better order could save,
// and is counted in predicted seconds, never by a clock, so that every machine makes the same plan.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>

#include "frontier/order/order_search.hpp"
#include "numbers/portable_math.hpp"
#include "pieces/sweep/common/frontier_names.hpp"
#include "pieces/sweep/general/cost_estimate.hpp"
#include "pieces/sweep/grid/rows.hpp"
#include "pieces/sweep/sweep.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::sweep {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
/// Planning may always take this long, so that a small graph gets an estimate however quick its rival is.
constexpr double least_planning_seconds = 2e-4;
constexpr double most_planning_seconds = 3;
constexpr double out_of_reach_seconds = 1e8;

class OrderPlanner final : public OrderSearch {
public:
    OrderPlanner(const Problem& problem, Goal goal, double rival_seconds, Monitor& monitor)
        : OrderSearch(problem.graph, monitor),
          problem_(problem),
          goal_(goal),
          rival_seconds_(rival_seconds) {}

    CostEstimate plan() {
        if (!affordable(0)) return without_plan();
        run(10 * overhead_seconds(graph_, 0));
        if (!update_estimate()) return without_plan();
        weigh_runners_up();
        refine_estimate();
        return {.plan = {.order = std::move(order_)}, .width = estimate_.width, .cost = estimate_.cost};
    }

private:
    /// No plan, and a cost from the width and the sizes alone, which is above the rival's or beyond reason.
    [[nodiscard]] CostEstimate without_plan() const {
        const std::size_t width = width_ != 0 ? width_ : rough_width(graph_);
        const auto breadth = static_cast<double>(width);
        double bits = std::min(1.45 * breadth, 900.0);
        if (width_ != 0 || !affordable(0)) {
            const auto left_out = static_cast<double>(graph_.vertex_count() - problem_.min_size);
            const double slot_bits = portable_log2(breadth + 1);
            bits = std::min({bits, slot_bits + static_cast<double>(problem_.max_size), slot_bits * left_out});
        } else {
            bits = std::max(bits, 1.45 * most_slots);
        }
        const double states = portable_exp2(bits);
        const double seconds = 2 * overhead_seconds(graph_, width) +
                               timings::guessed_state * states * static_cast<double>(graph_.vertex_count());
        return {.width = width, .cost = {.seconds = seconds, .bytes = 150 * states}};
    }

    /// Whether a sweep this wide could beat the rival at all.
    [[nodiscard]] bool affordable(std::size_t width) const {
        return overhead_seconds(graph_, width) < rival_seconds_ / 2 + 2 * least_planning_seconds;
    }

    void consider(Order order, double states) override {
        if (states < near_best * states_) runners_up_.emplace(states, order);
        while (runners_up_.size() > most_runners_up()) runners_up_.erase(std::prev(runners_up_.end()));
        OrderSearch::consider(std::move(order), states);
    }

    /// Roughly estimates the cost of the best order so far. False if no order is worth estimating.
    bool update_estimate() {
        if (states_ == estimated_for_) return !estimate_.share_done.empty();
        estimated_for_ = states_;
        width_ = width_of(steps_of(graph_, order_, {}));
        estimate_ = affordable(width_) ? estimate_layers(problem_, order_, goal_, {.layers = 3}, monitor_)
                                       : GeneralEstimate{};
        return !estimate_.share_done.empty();
    }

    [[nodiscard]] double search_seconds() override {
        const double own = update_estimate() ? estimate_.cost.seconds : infinite;
        // While a sweep is far out of reach, a few rounds show whether better orders will change that.
        const double few_rounds = 0.3 + 100 * overhead_seconds(graph_, 0);
        const double most =
            own > out_of_reach_seconds ? std::min(few_rounds, most_planning_seconds) : most_planning_seconds;
        return std::clamp(std::min(own / 6, rival_seconds_ / 25), least_planning_seconds, most);
    }

    [[nodiscard]] std::size_t most_runners_up() const { return std::min<std::size_t>(widest_beam() - 1, 12); }

    /// The quick guess can miss a short, tall peak of states, which the model sees. Memory counts too, if for
    /// less.
    void weigh_runners_up() {
        const double stake = std::min(estimate_.cost.seconds, rival_seconds_);
        if (stake < 0.2 || runners_up_.size() < 2) return;
        const Effort effort{.layers = 8, .population = stake < 2 ? 64U : 256U};
        double least = infinite;
        for (auto& [states, order] : runners_up_) {
            if (states > near_best * states_) break;
            GeneralEstimate estimate = estimate_layers(problem_, order, goal_, effort, monitor_);
            const double price = estimate.cost.seconds * std::sqrt(std::sqrt(estimate.cost.bytes));
            if (price >= least) continue;
            least = price;
            estimate_ = std::move(estimate);
            order_ = std::move(order);
        }
    }

    /// Spends more on the estimate the more the choice of engine hangs on it.
    void refine_estimate() {
        const double own = estimate_.cost.seconds;
        const double stake = std::min(own, rival_seconds_);
        const bool close = own < 4 * rival_seconds_ && rival_seconds_ < 3 * own;
        if (stake < 0.01 || (!close && stake < 0.05) || own > 50 * rival_seconds_) return;
        const Effort effort{.layers = static_cast<std::size_t>(std::min(6 + stake * 100, 32.0)),
                            .population = static_cast<std::size_t>(std::min(48 + stake * 400, 512.0)),
                            .pilot_seconds = std::min(stake * (close ? 0.12 : 0.03), 0.3)};
        estimate_ = estimate_layers(problem_, order_, goal_, effort, monitor_);
    }

    const Problem& problem_;
    Goal goal_;
    double rival_seconds_;
    std::map<double, Order> runners_up_;  ///< By estimated states, the best among them.
    std::size_t width_ = 0;
    GeneralEstimate estimate_;
    double estimated_for_ = infinite;  ///< The `states_` of the order that `estimate_` is for.
};

}  // namespace

CostEstimate make_plan(const Problem& problem, Goal goal, double rival_seconds, Monitor& monitor) {
    if (problem.budget && goal == Goal::best) {
        // That search keeps no costs in its states, but sweeps many times (constrained_path.hpp).
        constexpr double sweeps = timings::sweeps_for_best_under_budget;
        CostEstimate estimate = make_plan(problem.without_budget(), goal, rival_seconds / sweeps, monitor);
        estimate.cost.seconds *= sweeps;
        return estimate;
    }
    CostEstimate best{.cost = {infinite, infinite}};
    if (goal == Goal::count && !problem.budget &&
        overhead_seconds(problem.graph, 0) / 20 < rival_seconds + least_planning_seconds) {
        for (const Path path : {Path::rows, Path::columns}) {
            std::optional<CostEstimate> dense = plan_rows(problem, path);
            if (dense && dense->cost.seconds < best.cost.seconds) best = std::move(*dense);
        }
    }
    // The dense cost is known well, so the general path is worth a close look only if it may be far quicker.
    CostEstimate general =
        OrderPlanner(problem, goal, std::min(rival_seconds, best.cost.seconds / 4), monitor).plan();
    if (best.plan.order.empty()) return general;
    return std::move(general.plan.order.empty() || best.cost.seconds < 1.3 * general.cost.seconds ? best
                                                                                                  : general);
}

}  // namespace cutwork::pieces::sweep
