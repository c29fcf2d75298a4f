// Sampling: by unranking uniform numbers in the whole diagram, or where populations make that too large, by
// rejection. Both are exact. The choice rests on a pilot with a fixed seed, so it cannot bias the samples.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "frontier/diagram/sweeper.hpp"
#include "frontier/diagram/traceback.hpp"
#include "numbers/random.hpp"
#include "partitions/queries/model.hpp"
#include "partitions/queries/rejection.hpp"
#include "partitions/queries/spanning_trees.hpp"
#include "timings/timings.hpp"

namespace cutwork::partitions {
namespace {

using Paths = std::vector<std::vector<BranchIndex>>;

constexpr double hopeless_states = 1e11;

Paths by_unranking(Model& model, std::size_t samples, std::uint64_t seed, Monitor& monitor) {
    const ExactCount semiring;
    Diagram diagram(model.spec(), semiring, model.budget(), monitor);
    const Count total = total_count(diagram.outcome());
    if (total == 0) return {};
    std::vector<Count> ranks;
    ranks.reserve(samples);
    while (ranks.size() < samples) ranks.push_back(numbers::Random(seed, ranks.size()).count_below(total));
    Paths paths(samples, std::vector<BranchIndex>(model.spec().steps()));
    trace_ranks(diagram, semiring, ranks, monitor,
                [&](std::size_t step, std::span<const BranchIndex> branches) {
                    for (std::size_t sample = 0; sample < samples; ++sample)
                        paths[sample][step] = branches[sample];
                });
    return paths;
}

/// The samples are the first accepted draws, whichever threads made them.
Paths by_rejection(const RejectionSampler& sampler, std::size_t samples, std::uint64_t seed,
                   Monitor& monitor) {
    detail::ThreadPool pool(monitor);
    Paths paths;
    std::vector<Paths> rounds(pool.size());
    std::uint64_t first = 0;
    for (std::uint32_t draws = RejectionSampler::fewest_draws; paths.size() < samples;
         draws = std::min(4 * draws, RejectionSampler::most_draws)) {
        monitor.report(static_cast<double>(paths.size()) / static_cast<double>(samples));
        pool.for_each(rounds.size(), [&](std::size_t round, unsigned /*thread*/) {
            rounds[round] =
                sampler.run_round(seed, first + round * draws, draws, samples - paths.size(), monitor);
        });
        first += rounds.size() * draws;
        for (Paths& round : rounds) std::ranges::move(round, std::back_inserter(paths));
    }
    paths.resize(samples);
    return paths;
}

struct Pilot {
    std::uint32_t draws = 0;
    std::size_t accepted = 0;
};

/// Ever larger rounds, until one has enough accepted draws to tell their share.
Pilot run_pilot(const RejectionSampler& sampler, Monitor& monitor) {
    constexpr std::size_t enough = 30;
    for (std::uint32_t draws = RejectionSampler::fewest_draws;; draws *= 4) {
        const std::size_t accepted =
            sampler.run_round(0, std::uint64_t{1} << 50U, draws, draws, monitor).size();
        if (accepted >= enough || draws >= RejectionSampler::most_draws) return {draws, accepted};
    }
}

Count count_plan(const Plan& plan, Monitor& monitor) {
    Model model(plan, {.most_ticks = plan.problem.most_cuts}, false, monitor);
    model.require_reach(monitor);
    const ExactCount semiring;
    Sweeper sweeper(model.spec(), &semiring, model.budget(), monitor);
    while (!sweeper.done()) sweeper.advance();
    return total_count(sweeper.layer().table);
}

/// The partitions are listed once for the total of their trees, and again to find those that the ranks fall
/// on.
std::vector<Partition> by_listing(const Plan& plan, const Count& partitions, std::size_t samples,
                                  std::uint64_t seed, Monitor& monitor) {
    Count total;
    monitor.begin_stage(0, 0.5);
    list_with_trees(plan, partitions, monitor,
                    [&](const Partition& /*partition*/, const Count& trees) { total += trees; });
    if (total == 0) return {};
    std::vector<std::pair<Count, std::size_t>> ranks;
    while (ranks.size() < samples)
        ranks.emplace_back(numbers::Random(seed, ranks.size()).count_below(total), ranks.size());
    std::ranges::sort(ranks);
    std::vector<Partition> drawn(samples);
    auto next = ranks.begin();
    Count passed;
    monitor.begin_stage(0.5, 1);
    list_with_trees(plan, partitions, monitor, [&](const Partition& partition, const Count& trees) {
        for (passed += trees; next != ranks.end() && next->first < passed; ++next)
            drawn[next->second] = partition;
    });
    return drawn;
}

Paths draw_paths(const Plan& plan, const SampleOptions& options, std::uint64_t seed, double paths_bytes,
                 Monitor& monitor) {
    Model model(plan, {.spanning_trees = options.spanning_trees, .most_ticks = plan.problem.most_cuts},
                options.explain, monitor);
    model.budget().set_aside(static_cast<std::size_t>(paths_bytes));
    const TabulatedSpec* table = model.tabulated();
    const double exact_seconds = table != nullptr ? table->estimated_states() * timings::partition_state : 0;
    if (exact_seconds > 0.2) {
        const RejectionSampler sampler(*table, model.budget());
        const Pilot pilot = run_pilot(sampler, monitor);
        const double seconds = static_cast<double>(options.samples * table->steps()) * pilot.draws /
                               std::max(static_cast<double>(pilot.accepted), 1.0) *
                               timings::partition_draw_step;
        if (pilot.accepted > 0 ? seconds < exact_seconds : table->estimated_states() > hopeless_states) {
            if (pilot.accepted == 0) {
                monitor.notice(
                    fmt::format("the bounds are so narrow that none of {} trial draws kept to them; this may "
                                "take far more than {}, or never end if there is no such partition; a low {} "
                                "keeps to the compact partitions, which need no such draws",
                                pilot.draws, detail::describe_seconds(seconds),
                                detail::option_name("most_cuts", "--most-cuts")));
            } else if (options.explain || seconds > 600) {
                monitor.notice(fmt::format("samples by rejection, which will take about {} on one core",
                                           detail::describe_seconds(seconds)));
            }
            return by_rejection(sampler, options.samples, seed, monitor);
        }
    }
    if (options.explain) monitor.notice("samples by numbering all the partitions");
    if (exact_seconds > 10 || plan.width > 10) model.require_reach(monitor);
    return by_unranking(model, options.samples, seed, monitor);
}

}  // namespace

std::vector<Partition> sample(const Graph& graph, const Constraints& constraints,
                              const SampleOptions& options) {
    Monitor monitor(options.control);
    const std::optional<Problem> problem = pose(graph, constraints, monitor);
    if (!problem || options.samples == 0) return {};
    // A sample is first a rank and a path, beside the diagram. Then it is a partition, which the caller
    // copies.
    const auto samples = static_cast<double>(options.samples);
    const auto vertices = static_cast<double>(graph.vertex_count());
    const double paths_bytes = samples * (160 + 2 * vertices);
    monitor.require_memory(
        paths_bytes +
            samples * (200 + 8 * vertices + 100 * (problem->parts != 0 ? problem->parts : vertices / 2)),
        "the samples");
    if (problem->sole) return std::vector(options.samples, *problem->sole);
    const Plan plan(*problem, monitor);
    const std::uint64_t seed = options.seed ? *options.seed : SplitMix::fresh_seed();
    if (options.spanning_trees && problem->most_cuts) {
        const Count all = count_plan(plan, monitor);
        if (is_worth_listing(plan, all)) return by_listing(plan, all, options.samples, seed, monitor);
    }
    const Paths paths = draw_paths(plan, options, seed, paths_bytes, monitor);
    std::vector<Partition> partitions;
    partitions.reserve(options.samples);
    for (const std::vector<BranchIndex>& path : paths) {
        monitor.poll();
        partitions.push_back(plan.partition_of(path));
    }
    return partitions;
}

}  // namespace cutwork::partitions
