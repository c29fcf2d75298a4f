#include "pieces/queries/budget_sample.hpp"

#include <algorithm>
#include <iterator>
#include <memory>

#include <fmt/format.h>

#include "graph/whole_numbers.hpp"
#include "pieces/planning/chooser.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {
namespace {

/// Lets search draw pieces of the sizes that the budget allows, and keeps those that are within it.
class FilteredSearch final : public RejectionSampler {
public:
    FilteredSearch(const Problem& problem, Cost allowed)
        : budget_(*problem.budget), sized_(budget_as_sizes(problem)), allowed_(allowed) {}

    [[nodiscard]] std::optional<std::vector<Piece>> attempt(std::size_t tries, Random& random,
                                                            Monitor& monitor) override {
        auto draws = search::sample_by_rejection(*sized_, tries, random.next(), allowed_, monitor);
        if (!draws) return std::nullopt;
        std::erase_if(draws->pieces,
                      [&](const Piece& piece) { return !budget_.allows(budget_.cost_of(piece)); });
        return std::move(draws->pieces);
    }
    [[nodiscard]] double seconds_a_try() const override {
        return timings::drawn_vertex * static_cast<double>(sized_->max_size);
    }
    [[nodiscard]] bool finds_nothing() const override { return !sized_; }

private:
    WholeBudget budget_;
    std::optional<Problem> sized_;
    Cost allowed_;
};

/// A sweep of all the regions, one after another, for a tilted sampler. Empty if it would cost more than
/// `allowed`.
std::optional<sweep::SweepPlan> plan_tilt(const Domain& domain, const Request& request,
                                          const Subproblem& whole, Cost allowed, Monitor& monitor) {
    const double slowdown = sweep::tilting_slowdown(whole.problem);
    sweep::SweepPlan plan;
    for (const std::uint32_t region : domain.all_regions()) {
        const Subproblem part = request.pose(domain, {region});
        const sweep::CostEstimate estimate =
            sweep::make_plan(part.problem.without_budget(), Goal::rank, allowed.seconds / slowdown, monitor);
        allowed.seconds -= slowdown * estimate.cost.seconds;
        if (allowed.seconds < 0 || !can_run(estimate, static_cast<std::uint64_t>(allowed.bytes)))
            return std::nullopt;
        for (const Vertex vertex : estimate.plan.order) {
            const auto place = std::ranges::lower_bound(whole.originals, part.originals[vertex]);
            plan.order.push_back(static_cast<Vertex>(place - whole.originals.begin()));
        }
    }
    return plan;
}

/// Tries in rounds, each sized by how the earlier ones fared. Which pieces were kept has no say in that, nor
/// in whether it gives up, so they stay uniform.
std::optional<std::vector<Piece>> draw_from(RejectionSampler& sampler, std::size_t samples,
                                            std::size_t largest, std::uint64_t seed, double rival_seconds,
                                            bool explain, Monitor& monitor) {
    std::vector<Piece> drawn;
    if (sampler.finds_nothing()) return drawn;
    const double most_at_once = std::clamp(2e7 / static_cast<double>(largest), 64.0, 2e5);
    Random random(seed);
    double tried = 0;
    bool warned = false;
    while (drawn.size() < samples) {
        const double needed =
            static_cast<double>(samples - drawn.size()) * (tried + 1) / static_cast<double>(drawn.size() + 1);
        const double seconds = needed * sampler.seconds_a_try();
        if (seconds > rival_seconds) return std::nullopt;
        if (!warned && drawn.empty() && tried * sampler.seconds_a_try() > 5) {
            monitor.notice(
                fmt::format("none of {:.0f} pieces drawn so far is within the budget; it may be too narrow, "
                            "or allow no piece",
                            tried));
            warned = true;
        }
        const auto tries = static_cast<std::size_t>(std::min(1.2 * needed + 32, most_at_once));
        std::optional<std::vector<Piece>> kept = sampler.attempt(tries, random, monitor);
        if (!kept) return std::nullopt;
        tried += static_cast<double>(tries);
        std::ranges::move(*kept, std::back_inserter(drawn));
    }
    if (explain) monitor.notice(fmt::format("kept {} of {:.0f} draws", drawn.size(), tried));
    drawn.resize(samples);
    return drawn;
}

}  // namespace

std::optional<std::vector<Piece>> sample_within_budget(const Domain& domain, const SampleOptions& options,
                                                       const Request& request, std::uint64_t seed,
                                                       double rival_seconds, Monitor& monitor) {
    const Subproblem whole = request.pose(domain, domain.all_regions());
    const auto draw = [&](RejectionSampler& sampler, double seconds, std::string_view method) {
        if (options.explain) monitor.notice(fmt::format("drawing by rejection instead, from {}", method));
        auto pieces = draw_from(sampler, options.samples, whole.problem.max_size, seed++, seconds,
                                options.explain, monitor);
        if (pieces)
            std::ranges::for_each(*pieces, [&](Piece& piece) { piece = whole.restore(std::move(piece)); });
        return pieces;
    };
    const auto memory = static_cast<double>(request.memory(monitor));
    // Search goes first if the sweep would be slow, and gets about the time that the sweep would take.
    for (double seconds = 2;; seconds *= 30) {
        seconds = std::min(seconds, rival_seconds);
        if (options.method != Method::search) {
            if (const auto plan = plan_tilt(domain, request, whole, {seconds, memory}, monitor))
                return draw(*sweep::tilted_sampler(whole.problem, *plan, monitor), rival_seconds,
                            "a sweep that is tilted by cost");
        }
        if (options.method != Method::sweep) {
            FilteredSearch sampler(whole.problem, {seconds, memory});
            if (auto pieces = draw(sampler, seconds, "pieces of any cost")) return pieces;
        }
        if (seconds >= std::min(rival_seconds, a_day)) return std::nullopt;
    }
}

}  // namespace cutwork::pieces
