// Uniform samples without a count, by rejection (von Neumann, 1951): draw from a larger family that is easy
// to sample until the result is a piece. Each proposal has a trial first, on random numbers of its own so
// that the choice between them cannot bias the samples. The one that yields pieces fastest then draws them
// all.

#include <algorithm>
#include <atomic>
#include <limits>

#include "cutwork/detail/thread_pool.hpp"
#include "pieces/search/sample/proposal.hpp"
#include "pieces/search/search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

constexpr double longest_trial = 4 / timings::search_step;
constexpr int successes_wanted = 4;

struct Trial {
    std::unique_ptr<Proposal> proposal;
    Random random{0};
    double steps = 0;
    int successes = 0;

    /// Goes on until the trial has cost `limit` steps in all, or has shown enough.
    void run(double limit, Attempt& attempt) {
        while (proposal && steps < limit && successes < successes_wanted) {
            const double before = attempt.work.steps();
            successes += proposal->draw(random, attempt) ? 1 : 0;
            steps += attempt.work.steps() - before;
            attempt.work.check();
        }
    }

    [[nodiscard]] double steps_a_piece() const {
        return successes > 0 ? steps / successes : std::numeric_limits<double>::infinity();
    }
};

/// The proposal that needs fewest steps for a piece, or null if none is seen to need under `allowed`.
std::unique_ptr<Proposal> choose_proposal(const Problem& problem, double allowed, Cost set_up,
                                          Monitor& monitor) {
    Attempt attempt(problem.graph, monitor);
    const double budget = set_up.seconds / timings::search_step;
    const double limit = std::min({successes_wanted * allowed, budget, longest_trial});
    Trial sets{propose_sets(problem, attempt.work)};
    sets.run(std::min(limit, 1e5), attempt);
    Trial trees{sets.successes < successes_wanted ? propose_trees(problem, set_up, attempt.work) : nullptr};
    for (double round = 1e5; std::max(sets.successes, trees.successes) < successes_wanted; round *= 2) {
        sets.run(std::min(round, limit), attempt);
        trees.run(std::min(round, limit), attempt);
        if (round >= limit) break;
    }
    Trial& better = sets.steps_a_piece() <= trees.steps_a_piece() ? sets : trees;
    return better.steps_a_piece() < allowed ? std::move(better.proposal) : nullptr;
}

}  // namespace

Draws draw_pieces(const Proposal& proposal, const Graph& graph, std::size_t samples, std::uint64_t seed,
                  Monitor& monitor) {
    constexpr std::size_t batch = 16;
    std::vector<Piece> pieces(samples);
    std::vector<std::unique_ptr<Attempt>> attempts(monitor.threads());
    std::atomic<std::size_t> done = 0;
    detail::ThreadPool(monitor).for_each((samples + batch - 1) / batch, [&](std::size_t task,
                                                                            unsigned worker) {
        if (!attempts[worker]) attempts[worker] = std::make_unique<Attempt>(graph, monitor);
        Attempt& attempt = *attempts[worker];
        for (std::size_t sample = task * batch; sample < std::min(samples, (task + 1) * batch); ++sample) {
            Random random(seed, sample);
            do {
                attempt.work.check();
                ++attempt.made;
            } while (!proposal.draw(random, attempt));
            pieces[sample] = attempt.piece;
            monitor.report(static_cast<double>(++done) / static_cast<double>(samples));
        }
    });
    std::uint64_t made = 0;
    for (const auto& attempt : attempts) made += attempt ? attempt->made : 0;
    return {std::move(pieces), made, proposal.family_size()};
}

std::optional<Draws> sample_by_rejection(const Problem& problem, std::size_t samples, std::uint64_t seed,
                                         Cost allowed, Monitor& monitor) {
    const double steps_a_piece =
        allowed.seconds / timings::search_step / static_cast<double>(std::max<std::size_t>(samples, 1));
    const std::unique_ptr<Proposal> proposal =
        choose_proposal(problem, steps_a_piece, {allowed.seconds / 8, allowed.bytes}, monitor);
    if (!proposal) return std::nullopt;
    return draw_pieces(*proposal, problem.graph, samples, seed, monitor);
}

}  // namespace cutwork::pieces::search
