#include "pieces/queries/sample.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "numbers/random.hpp"
#include "pieces/planning/domain_ranking.hpp"
#include "pieces/queries/budget_sample.hpp"
#include "pieces/queries/of_shape.hpp"
#include "pieces/search/search.hpp"

namespace cutwork::pieces {
namespace {

void require_room_for_samples(std::size_t size, std::size_t samples, const Monitor& monitor) {
    constexpr double overhead = 160;  // Two ranks and a piece, each a small allocation.
    const double each = overhead + static_cast<double>(size * sizeof(Vertex));
    monitor.require_memory(static_cast<double>(samples) * each, fmt::format("{} samples", samples));
}

/// Draws by rejection or by rank, whichever is expected to be quicker.
///
/// What a search spends on each draw is known only once it has counted. So the engines are first compared
/// without that, and compared again if a pilot run shows that it matters. The count that is then thrown away
/// was expected to cost less than the method that replaces it.
class Sampler {
public:
    Sampler(const Domain& domain, const SampleOptions& options, Monitor& monitor)
        : domain_(domain),
          options_(options),
          monitor_(monitor),
          seed_(options.seed ? *options.seed : Random::fresh_seed()),
          request_{
              .goal = Goal::rank, .method = options.method, .total_only = true, .draws = options.samples} {
        // Each method turns a seed into different pieces, so the choice must not depend on the machine.
        if (options.seed) request_.assumed_memory = portable_memory;
    }

    search::Draws draw() {
        std::vector<EngineChoice> choices;
        if (auto draws = choose_unless_rejection_is_quick(choices)) return std::move(*draws);
        if (auto draws = by_rejection(seconds_if_they_fit(choices))) return std::move(*draws);
        const double counting = search_seconds(choices);
        rank(std::move(choices));
        if (ranking_->total() == 0) return {};

        const double drawing =
            ranking_->unforeseen_seconds(options_.samples, pilot_seconds + counting / 8, monitor_);
        if (drawing < std::max(counting, worth_choosing_again)) return by_rank();
        explain(fmt::format("the draws of the search would take about {}, so choosing again",
                            detail::describe_seconds(drawing)));
        request_.search_slowdown = 1 + drawing / counting;
        choices = choose(domain_, request_, options_.explain, monitor_);
        if (auto draws = by_rejection(seconds_if_they_fit(choices))) return std::move(*draws);
        if (search_seconds(choices) < total_seconds(choices)) {
            rank(std::move(choices));
        } else {
            warn_of_time(drawing / monitor_.threads(), monitor_);
        }
        return by_rank();
    }

private:
    static constexpr double pilot_seconds = 0.005;
    static constexpr double worth_choosing_again = 0.01;

    static double search_seconds(const std::vector<EngineChoice>& choices) {
        double seconds = 0;
        for (const EngineChoice& choice : choices)
            seconds += choice.method == Method::search ? choice.cost().seconds : 0;
        return seconds;
    }

    [[nodiscard]] double seconds_if_they_fit(const std::vector<EngineChoice>& choices) const {
        const bool fit = std::ranges::all_of(choices, [&](const EngineChoice& choice) {
            return choice.method != Method::sweep ||
                   can_run(*choice.sweep_estimate, request_.memory(monitor_));
        });
        return fit || !domain_.budget() ? total_seconds(choices) : std::numeric_limits<double>::infinity();
    }

    /// To plan a long sweep well may take seconds. So the first plan is a brief one, and unless that finds a
    /// quick way, rejection has a brief trial before the full plan.
    std::optional<search::Draws> choose_unless_rejection_is_quick(std::vector<EngineChoice>& choices) {
        constexpr double quick_seconds = 0.25;
        constexpr double trial_seconds = 1;
        Request request = request_;
        if (options_.method == Method::automatic && !domain_.budget()) request.stake_seconds = quick_seconds;
        choices = choose(domain_, request, options_.explain, monitor_);
        if (total_seconds(choices) <= request.stake_seconds) return std::nullopt;
        if (auto draws = by_rejection(std::min(total_seconds(choices), trial_seconds))) return draws;
        if (std::ranges::any_of(
                choices, [](const EngineChoice& choice) { return choice.sweep_estimate.has_value(); })) {
            explain("that is long, so choosing again with more effort");
            choices = choose(domain_, request_, options_.explain, monitor_);
        }
        return std::nullopt;
    }

    /// Rejection needs no count, so it can serve where counting is slow or out of reach.
    std::optional<search::Draws> by_rejection(double rival_seconds) {
        if (rival_seconds <= too_little_for_rejection_) return std::nullopt;
        if (!domain_.budget()) too_little_for_rejection_ = rival_seconds;
        const Subproblem whole = domain_.subproblem(domain_.all_regions());
        if (whole.problem.budget) {
            auto pieces = sample_within_budget(domain_, options_, request_, seed_, rival_seconds, monitor_);
            return pieces ? std::optional(search::Draws{std::move(*pieces)}) : std::nullopt;
        }
        if (options_.method == Method::sweep) return std::nullopt;
        const Cost allowed{rival_seconds, static_cast<double>(request_.memory(monitor_))};
        auto draws = search::sample_by_rejection(whole.problem, options_.samples, seed_, allowed, monitor_);
        if (!draws) return std::nullopt;
        explain("drew by rejection instead, which needs no count");
        for (Piece& piece : draws->pieces) piece = whole.restore(std::move(piece));
        return draws;
    }

    void rank(std::vector<EngineChoice> choices) {
        warn_of_cost(choices, monitor_.threads(), monitor_);
        ranking_.emplace(std::move(choices), monitor_);
    }

    search::Draws by_rank() {
        Random random(seed_);
        std::vector<Count> ranks(options_.samples);
        for (Count& rank : ranks) {
            rank = random.count_below(ranking_->total());
            monitor_.poll();
        }
        return {ranking_->pieces_at(ranks, monitor_), ranks.size(), ranking_->total()};
    }

    void explain(std::string_view message) const {
        if (options_.explain) monitor_.notice(message);
    }

    const Domain& domain_;
    const SampleOptions& options_;
    Monitor& monitor_;
    std::uint64_t seed_;
    Request request_;
    double too_little_for_rejection_ =
        0.02;  // Seconds that are not worth a trial, or in which one has failed.
    std::optional<DomainRanking> ranking_;
};

}  // namespace

search::Draws draw_sample(const Graph& graph, const SampleOptions& options, Monitor& monitor) {
    const Domain domain(graph, options);
    if (options.samples == 0) return {};
    require_room_for_samples(std::min(*domain.sizes().most(), graph.vertex_count()), options.samples,
                             monitor);
    return Sampler(domain, options, monitor).draw();
}

std::vector<Piece> sample(const Graph& graph, const SampleOptions& options) {
    Monitor monitor(options.control);
    if (!options.shape) return draw_sample(graph, options, monitor).pieces;
    const ShapeQuestion question(graph, options, monitor);
    require_room_for_samples(question.shape.size, options.samples, monitor);
    return sample_of_shape(question, options, monitor);
}

}  // namespace cutwork::pieces
