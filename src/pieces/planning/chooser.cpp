#include "pieces/planning/chooser.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/planning/memory_refusal.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {
namespace {

using detail::describe_bytes;
using detail::describe_seconds;

constexpr double unbounded_seconds = std::numeric_limits<double>::infinity();
/// The first estimate of a search may cost a small share of this.
constexpr double first_look_seconds = 0.05;

class Chooser {
public:
    Chooser(const Domain& domain, const Request& request, bool explain, Monitor& monitor)
        : domain_(domain), request_(request), explain_(explain), monitor_(monitor) {}

    std::vector<EngineChoice> choose() {
        Regions large;
        for (const std::uint32_t region : domain_.all_regions())
            (needs_weighing(region) ? large : pool_).push_back(region);
        if (is_quicker_to_search_than_to_weigh(large)) pool_ = domain_.all_regions(), large.clear();

        std::vector<EngineChoice> choices;
        for (const std::uint32_t region : large) {
            EngineChoice choice = weigh(region);
            if (choice.method == Method::sweep) choice.search_space.reset();
            tell(choice);
            // Pooling lets one plan spread many small searches over the threads. It costs another estimate.
            const bool joins_pool = choice.method == Method::search && domain_.can_pool() && large.size() > 1;
            if (joins_pool) {
                pool_.push_back(region);
            } else {
                choices.push_back(std::move(choice));
            }
        }
        if (!pool_.empty()) {
            std::sort(pool_.begin(), pool_.end());
            choices.push_back(by_search(pool_));
            tell(choices.back());
        }
        return choices;
    }

private:
    [[nodiscard]] bool needs_weighing(std::uint32_t region) const {
        if (request_.method == Method::sweep || !domain_.can_pool() || domain_.region_count() == 1)
            return true;
        return request_.method == Method::automatic && domain_.region_size(region) > tiny_region;
    }

    bool is_quicker_to_search_than_to_weigh(const Regions& large) {
        constexpr std::size_t many = 8;
        if (request_.method != Method::automatic || large.size() < many) return false;
        return by_search(large).search_cost.seconds < timings::weighing * static_cast<double>(large.size());
    }

    EngineChoice by_search(const Regions& regions) {
        monitor_.poll();
        EngineChoice choice{.regions = regions, .subproblem = request_.pose(domain_, regions)};
        if (!request_.by_vertex)
            choice.search_space = search::prepare(choice.subproblem.problem, request_.goal, monitor_);
        estimate_search(choice, first_look_seconds);
        return choice;
    }

    void estimate_search(EngineChoice& choice, double rival_seconds) {
        const Problem& problem = choice.subproblem.problem;
        choice.search_cost = request_.by_vertex
                                 ? search::estimate_by_vertex(problem, rival_seconds, monitor_)
                                 : search::estimate(*choice.search_space, problem, rival_seconds, monitor_);
        choice.search_cost.seconds *= request_.search_slowdown.value_or(1);
    }

    void estimate_sweep(EngineChoice& choice, double rival_seconds) {
        const Problem& problem = choice.subproblem.problem;
        choice.sweep_estimate = sweep::make_plan(problem, request_.goal,
                                                 std::min(rival_seconds, request_.stake_seconds), monitor_);
        if (request_.by_vertex) choice.sweep_estimate->cost.seconds *= timings::sweeps_by_vertex;
        // The regions are taken to share the draws as they share the vertices.
        const auto vertices = static_cast<double>(problem.graph.vertex_count());
        const double share = vertices / static_cast<double>(domain_.graph().vertex_count());
        choice.sweep_estimate->cost.seconds +=
            share * static_cast<double>(request_.draws) * vertices * timings::traced_step;
    }

    /// A sweep is not even planned if the search would be over by then, or if planning it would not fit.
    [[nodiscard]] bool may_sweep(const EngineChoice& choice) const {
        const Graph& graph = choice.subproblem.problem.graph;
        const double ordering = graph.layout() != nullptr
                                    ? 0
                                    : timings::ordered_vertex * static_cast<double>(graph.vertex_count());
        return request_.method == Method::automatic &&
               choice.search_cost.seconds > std::max(timings::weighing, ordering) && has_room_to_order(graph);
    }

    [[nodiscard]] bool has_room_to_order(const Graph& graph) const {
        const double bytes = ordering_bytes_a_vertex * static_cast<double>(graph.vertex_count());
        return bytes <= planning_allowance || bytes <= static_cast<double>(memory());
    }

    EngineChoice weigh(std::uint32_t region) {
        EngineChoice choice = by_search({region});
        if (request_.method == Method::sweep) {
            estimate_sweep(choice, unbounded_seconds);
            choice.method = Method::sweep;
            return choice;
        }
        const bool is_contested = may_sweep(choice);
        if (is_contested || (explain_ && has_room_to_order(choice.subproblem.problem.graph)))
            estimate_sweep(choice, choice.search_cost.seconds);
        if (!is_contested) return choice;

        const Cost& sweeping = choice.sweep_estimate->cost;
        if (is_close(sweeping.seconds, choice.search_cost.seconds)) {
            estimate_search(choice, sweeping.seconds);
            const bool gave_up_too_soon =
                choice.sweep_estimate->plan.order.empty() && sweeping.seconds < choice.search_cost.seconds;
            if (gave_up_too_soon) estimate_sweep(choice, choice.search_cost.seconds);
        }
        // A sweep that does not fit gives way to a search that will end. Otherwise the user is better
        // served by learning how much memory it needs.
        const bool gives_way =
            choice.search_cost.seconds < a_day && !can_run(*choice.sweep_estimate, memory());
        if (sweeping.seconds < choice.search_cost.seconds && !gives_way) choice.method = Method::sweep;
        return choice;
    }

    /// Whether a better estimate could change the choice, with enough at stake to pay for one.
    static bool is_close(double a, double b) {
        return std::min(a, b) > first_look_seconds && std::max(a, b) < 8 * std::min(a, b);
    }

    [[nodiscard]] std::uint64_t memory() const { return request_.memory(monitor_); }

    void tell(const EngineChoice& choice) const {
        if (!explain_) return;
        std::string grounds = "search: about " + describe_seconds(choice.search_cost.seconds);
        if (request_.draws > 0 && !request_.search_slowdown) grounds += " before its draws";
        if (choice.sweep_estimate) grounds += "; sweep: " + describe(*choice.sweep_estimate);
        monitor_.notice(fmt::format("{}: {}; chose {}, {}",
                                    describe(choice.regions, choice.subproblem.problem.graph), grounds,
                                    to_string(choice.method), reason(choice)));
    }

    [[nodiscard]] std::string_view reason(const EngineChoice& choice) const {
        if (request_.method != Method::automatic) return "as asked";
        if (!choice.sweep_estimate) {
            return choice.regions == pool_ ? "for all the components that do not go to a sweep"
                                           : "as there is no memory to plan a sweep";
        }
        if (choice.method == Method::sweep ||
            choice.search_cost.seconds <= choice.sweep_estimate->cost.seconds)
            return "the faster";
        return can_run(*choice.sweep_estimate, memory()) ? "as it is quicker than planning a sweep"
                                                         : "as the sweep would not fit in memory";
    }

    const Domain& domain_;
    const Request& request_;
    bool explain_;
    Monitor& monitor_;
    Regions pool_;
};

}  // namespace

std::vector<EngineChoice> choose(const Domain& domain, const Request& request, bool explain,
                                 Monitor& monitor) {
    if (explain && domain.region_count() == 0)
        monitor.notice("no component can hold such a piece, so no engine is needed");
    require_room_to_plan(domain, request, monitor);
    return Chooser(domain, request, explain, monitor).choose();
}

double total_seconds(const std::vector<EngineChoice>& choices) {
    double seconds = 0;
    for (const EngineChoice& choice : choices) seconds += choice.cost().seconds;
    return seconds;
}

bool can_run(const sweep::CostEstimate& sweep_estimate, std::uint64_t memory) {
    return !sweep_estimate.plan.order.empty() && sweep_estimate.cost.bytes <= static_cast<double>(memory);
}

void require_room(const sweep::CostEstimate& sweep_estimate, const Monitor& monitor) {
    // An estimate can be off by a few times. Where it is that near, the sweep itself finds out.
    if (can_run(sweep_estimate, 4 * std::min(monitor.memory_limit(), UINT64_MAX / 4))) return;
    const std::string what = fmt::format("a sweep of width {}", sweep_estimate.width);
    require_room_for(what, sweep_estimate.cost, monitor);
    throw MemoryLimitError(
        fmt::format("{} is wider than the engine can hold; search has no such limit", what));
}

void warn_of_cost(const std::vector<EngineChoice>& choices, std::size_t cores, Monitor& monitor) {
    for (const EngineChoice& choice : choices) {
        if (choice.method == Method::sweep) {
            require_room(*choice.sweep_estimate, monitor);
        } else {
            require_room_for("the search", choice.search_cost, monitor);
        }
    }
    warn_of_time(total_seconds(choices) / static_cast<double>(cores), monitor);
}

void warn_of_count(const Domain& domain, const std::vector<EngineChoice>& choices, std::size_t cores,
                   Monitor& monitor) {
    try {
        warn_of_cost(choices, cores, monitor);
    } catch (const MemoryLimitError& error) {
        if (!domain.budget()) throw;
        throw MemoryLimitError(fmt::format(
            "an exact count under this budget is out of reach: {}. Costs that are rounded to fewer "
            "digits are easier, and sampling needs no count",
            error.draft()));
    }
}

void warn_of_time(double seconds, const Monitor& monitor) {
    if (seconds > a_day) monitor.notice(fmt::format("this will take about {}", describe_seconds(seconds)));
}

std::string describe(const Regions& regions, const Graph& graph) {
    return fmt::format("{} component{} of {} vertices and {} edges", regions.size(),
                       regions.size() == 1 ? "" : "s", graph.vertex_count(), graph.edge_count());
}

std::string describe(const sweep::CostEstimate& sweep_estimate) {
    return fmt::format("width {}, about {} and {}", sweep_estimate.width,
                       describe_seconds(sweep_estimate.cost.seconds),
                       describe_bytes(sweep_estimate.cost.bytes));
}

}  // namespace cutwork::pieces
