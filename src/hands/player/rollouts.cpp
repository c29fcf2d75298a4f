#include "hands/player/rollouts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutwork::hands {
namespace {

// The amounts for each unit of effort.
constexpr std::uint64_t work_an_effort = 150'000;
constexpr int worlds_an_effort = 2880;
constexpr std::size_t fewest_worlds_an_effort = 300;

constexpr std::size_t most_candidates = 6;
constexpr std::size_t worlds_a_wave = 16;
/// The network's own rating counts as much as so many rollouts.
constexpr double prior_rollouts = 24;
/// How much of a rollout's value comes from beyond the seat's next decision, as in Sutton's TD(lambda). The
/// rest is the network's estimate there, which is far less noisy than a result.
constexpr float trace = 0.8F;

/// How likely the seat was to make the step's move with this hand. It is never 0, since people and other
/// programs make moves that the network would not.
double likelihood(Rater& rater, const Step& step, const Pile& hand, Aim aim) {
    constexpr double whim = 0.1;
    const std::span<const Action> actions = rater.likely_actions(step.before, hand);
    if (actions.size() == 1) return 1;
    rater.rate(step.before, hand, actions, aim);
    const std::span<const float> weights = rater.weights(0.25F);
    const Pattern& made = step.action.pattern;
    double all = 0;
    double same = 0;
    for (std::size_t index = 0; index < actions.size(); ++index) {
        all += weights[index];
        if (actions[index].pattern.form == made.form && actions[index].pattern.cards == made.cards)
            same += weights[index];
    }
    return (1 - whim) * same / all + whim / static_cast<double>(actions.size());
}

/// Drops most of the light worlds and gives their weight to those that stay, which leaves every expectation
/// as it was (rejection control: Liu, Chen and Wong, 1998). Weights then have a mean of about 1.
void thin(std::vector<ImaginedHands>& worlds, double least_weight, SplitMix& random) {
    double total = 0;
    for (const ImaginedHands& world : worlds) total += world.weight;
    const double mean = total / static_cast<double>(worlds.size());
    std::size_t kept = 0;
    for (const ImaginedHands& world : worlds) {
        const double weight = world.weight / mean;
        if (weight > least_weight * random.fraction())
            worlds[kept++] = {world.hands, std::max(weight, least_weight)};
    }
    worlds.resize(kept);
}

/// A move that is still in the running, with its outcome in each world so far.
struct Candidate {
    RatedAction* rated = nullptr;
    Outcome prior;
    std::vector<Outcome> outcomes;
};

/// The sums over the worlds that have been played.
class Evidence {
public:
    Evidence(std::span<const ImaginedHands> worlds, Stakes stakes, Aim aim)
        : worlds_(worlds), stakes_(stakes), aim_(aim) {
        double squares = 0;
        for (const ImaginedHands& world : worlds) {
            total_ += world.weight;
            squares += world.weight * world.weight;
        }
        effective_ = total_ * total_ / squares;  // Kish's effective sample size.
    }

    [[nodiscard]] Rating rating(const Candidate& move) const {
        const double trust = effective_ / (effective_ + prior_rollouts);
        Outcome outcome = static_cast<float>(1 - trust) * move.prior;
        for (std::size_t world = 0; world < worlds_.size(); ++world)
            outcome =
                outcome + static_cast<float>(trust * worlds_[world].weight / total_) * move.outcomes[world];
        return {outcome, stakes_.merit(outcome, aim_)};
    }

    /// The standard error of the difference between two moves' merits.
    [[nodiscard]] double error(const Candidate& a, const Candidate& b) const {
        double squares = 0;
        for (std::size_t world = 0; world < worlds_.size(); ++world) {
            const double gap = stakes_.merit(a.outcomes[world] - b.outcomes[world], aim_);
            squares += worlds_[world].weight / total_ * gap * gap;
        }
        return std::sqrt(squares / (effective_ + prior_rollouts));
    }

private:
    std::span<const ImaginedHands> worlds_;
    Stakes stakes_;
    Aim aim_;
    double total_ = 0;
    double effective_ = 0;
};

/// The best few moves, as far as the network's error could put them first.
std::vector<Candidate> candidates_of(std::span<RatedAction> moves) {
    const Rating& best = moves.front().rating;
    std::vector<Candidate> candidates;
    for (RatedAction& move : moves.first(std::min(moves.size(), most_candidates))) {
        if (best.merit - move.rating.merit <= best.slope())
            candidates.push_back({&move, move.rating.outcome});
    }
    return candidates;
}

}  // namespace

Rollouts::Rollouts(const InputLayout& layout, const Network& network, const SeatView& view, Aim aim,
                   detail::Monitor& monitor)
    : layout_(layout),
      network_(network),
      view_(view),
      aim_(aim),
      monitor_(monitor),
      pool_(monitor),
      workers_(pool_.size()) {}

Rater& Rollouts::rater_of(unsigned worker) {
    if (!workers_[worker]) workers_[worker] = std::make_unique<Worker>(layout_, network_, monitor_);
    return workers_[worker]->rater;
}

std::uint64_t Rollouts::work() const {
    std::uint64_t work = 0;
    for (const auto& worker : workers_) work += worker ? worker->rater.work() : 0;
    return work;
}

std::vector<ImaginedHands> Rollouts::imagine(int effort, std::uint64_t seed) {
    SplitMix random(seed);
    const Clues clues(layout_.referee, view_);
    const std::vector<Pile> cards = clues.cards_to_deal();
    const bool is_dear = layout_.referee.faces().suits_matter() || clues.has_refusals();
    const int wanted = effort * worlds_an_effort / (is_dear ? 3 : 1);
    monitor_.require_memory(2.0 * wanted * sizeof(ImaginedHands), "this effort");
    std::vector<ImaginedHands> worlds;
    for (int attempt = 0; attempt < (worlds.size() < worlds_a_wave ? 16 * wanted : wanted); ++attempt) {
        if (attempt % 64 == 0) monitor_.poll();
        if (const auto world = clues.deal(cards, random)) worlds.push_back(*world);
    }
    // The latest moves say the most about the cards that are left, and are the quickest to judge.
    for (std::size_t index = view_.past.size(); index-- > 0;) {
        const Step& step = view_.past[index];
        if (worlds.size() < effort * fewest_worlds_an_effort || work() > effort * work_an_effort / 2) break;
        if (step.before.turn == view_.state.turn) continue;
        weigh_by(step, worlds);
        thin(worlds, 0.4, random);
    }
    if (!worlds.empty()) thin(worlds, 1, random);
    return worlds;
}

void Rollouts::weigh_by(const Step& step, std::vector<ImaginedHands>& worlds) {
    const int seat = step.before.turn;
    const Pile played_since = view_.state.seats[seat].played - step.before.seats[seat].played;
    pool_.for_each(
        (worlds.size() + worlds_a_wave - 1) / worlds_a_wave, [&](std::size_t task, unsigned worker) {
            const std::size_t first = task * worlds_a_wave;
            for (ImaginedHands& world :
                 std::span(worlds).subspan(first, std::min(worlds_a_wave, worlds.size() - first)))
                world.weight *= likelihood(rater_of(worker), step, world.hands[seat] + played_since, aim_);
        });
}

Outcome Rollouts::play_on(Rater& rater, const Hands& hands, const Action& action) const {
    const Referee& referee = layout_.referee;
    const int seat = view_.state.turn;
    World world{view_.state, hands};
    referee.apply(world, action);
    Outcome outcome;
    float unsettled = 1;
    while (!world.state.over) {
        const std::span<const Action> actions = rater.likely_actions(world.state, world.hand());
        if (actions.size() == 1) {
            referee.apply(world, actions.front());
            continue;
        }
        const std::span<const Rating> ratings = rater.rate(world.state, world.hand(), actions, aim_);
        if (world.state.turn == seat) {
            const Outcome& estimate = ratings[rater.best()].outcome;
            if (unsettled < 0.35F) return outcome + unsettled * estimate;
            outcome = outcome + unsettled * (1 - trace) * estimate;
            unsettled *= trace;
        }
        referee.apply(world, actions[rater.best()]);
    }
    return outcome + unsettled * outcome_of(referee, world.state, seat);
}

void Rollouts::refine(std::span<RatedAction> moves, int effort, std::uint64_t seed) {
    std::vector<Candidate> candidates = candidates_of(moves);
    if (candidates.size() < 2) return;
    const std::vector<ImaginedHands> worlds = imagine(effort, seed);
    const Stakes stakes = Stakes::of(layout_.referee, view_.state);
    const Aim aim = aim_in(view_.state, aim_);
    const std::uint64_t allowed = effort * work_an_effort;
    Rating leader = moves.front().rating;
    for (std::size_t played = 0;
         played < worlds.size() && candidates.size() > 1 && (played == 0 || work() < allowed);) {
        const std::size_t wave = std::min(worlds_a_wave, worlds.size() - played);
        for (Candidate& move : candidates) move.outcomes.resize(played + wave);
        pool_.for_each(wave, [&](std::size_t task, unsigned worker) {
            for (Candidate& move : candidates)
                move.outcomes[played + task] =
                    play_on(rater_of(worker), worlds[played + task].hands, move.rated->action);
        });
        played += wave;
        monitor_.report(static_cast<double>(work()) / static_cast<double>(allowed));

        const Evidence evidence({worlds.data(), played}, stakes, aim);
        const Candidate best = *std::ranges::max_element(
            candidates, {}, [&](const Candidate& move) { return evidence.rating(move).merit; });
        // The moves that are out of the running keep their distance from the best.
        const Rating before = std::exchange(leader, evidence.rating(best));
        for (RatedAction& move : moves)
            move.rating = {move.rating.outcome + (leader.outcome - before.outcome),
                           move.rating.merit + (leader.merit - before.merit)};
        for (const Candidate& move : candidates) move.rated->rating = evidence.rating(move);
        std::erase_if(candidates, [&](const Candidate& move) {
            return leader.merit - move.rated->rating.merit > 2 * evidence.error(best, move);
        });
    }
}

}  // namespace cutwork::hands
