// `Game::match`: duplicate deals, in which both contestants get the same cards, so that luck mostly cancels.

#include <algorithm>
#include <cmath>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"
#include "hands/player/adviser.hpp"

namespace cutwork::hands {
namespace {

/// Plays what leaves the fewest plays, the weakest first. It does not beat a partner, and until an opponent
/// is close to going out it passes rather than break up its hand or spend a bomb.
Action greedy_action(const Referee& referee, const SeatView& view, LegalActions& legal) {
    const std::span<const Action> actions = legal.ranked(view.state, view.hand);
    const int left = legal.plays_left().front();
    if (!actions.back().is_pass() || actions.size() == 1 || left == 0) return actions.front();
    if (referee.are_partners(view.state.turn, view.state.owner)) return {};
    if (view.state.seats[view.state.owner].left <= 4) return actions.front();
    return left > (actions.front().pattern.form->bomb ? 1 : legal.plays_left().back()) ? Action{}
                                                                                       : actions.front();
}

class Entrant {
public:
    Entrant(const Playing& playing, const Contestant& contestant)
        : playing_(playing),
          contestant_(contestant),
          network_(contestant.method == Contestant::Method::player ? &playing.network(contestant.player)
                                                                   : nullptr) {
        check_effort(contestant.effort);
    }

    [[nodiscard]] Action choose(const SeatView& view, LegalActions& legal, SplitMix& random,
                                detail::Monitor& monitor) const {
        if (contestant_.method == Contestant::Method::greedy)
            return greedy_action(playing_.referee(), view, legal);
        const std::span<const Action> actions = legal.list(view.state, view.hand);
        if (network_ == nullptr || actions.size() == 1) return actions[random.below(actions.size())];
        const auto poll = [&monitor] {
            monitor.poll();
            return false;
        };
        const AdviseOptions options{
            .aim = contestant_.aim,
            .effort = contestant_.effort,
            .seed = random.next(),
            .control = {.threads = 1, .memory_limit = monitor.memory_limit(), .should_stop = poll}};
        return advised_actions(playing_.layout(), *network_, view, options).front().action;
    }

private:
    const Playing& playing_;
    const Contestant& contestant_;
    const Network* network_;
};

/// The first contestant's totals over the games of one deal.
struct DealResult {
    int wins = 0;
    std::int64_t score = 0;
};

/// The sums for a mean and its interval, by the normal approximation.
class Tally {
public:
    void add(double value) {
        ++count_;
        sum_ += value;
        squares_ += value * value;
    }

    [[nodiscard]] MatchFigure figure() const {
        const double mean = sum_ / count_;
        const double margin = 1.96 * std::sqrt(std::max(squares_ / count_ - mean * mean, 0.0) / (count_ - 1));
        return {mean, mean - margin, mean + margin};
    }

private:
    double count_ = 0;
    double sum_ = 0;
    double squares_ = 0;
};

/// A seat of each side.
std::vector<int> first_seats(const Referee& referee) {
    std::vector<int> firsts;
    for (int seat = 0; seat < referee.seats(); ++seat) {
        if (std::ranges::none_of(firsts, [&](int first) { return referee.are_partners(seat, first); }))
            firsts.push_back(seat);
    }
    return firsts;
}

DealResult play_deal(const Referee& referee, const Entrant& first, const Entrant& second, SplitMix random,
                     detail::Monitor& monitor) {
    StopPoller poller(monitor);
    LegalActions legal(referee, poller);
    const World dealt = referee.deal(random);
    DealResult result;
    for (const int side : first_seats(referee)) {
        World world = dealt;
        std::vector<Step> past;
        while (!world.state.over) {
            const Entrant& mover = referee.are_partners(world.state.turn, side) ? first : second;
            past.push_back(
                {world.state, mover.choose({world.state, world.hand(), past}, legal, random, monitor)});
            referee.apply(world, past.back().action);
        }
        result.wins += static_cast<int>(referee.has_won(world.state, side));
        const Scores scores = referee.scores(world.state);
        for (int seat = 0; seat < referee.seats(); ++seat)
            result.score += referee.are_partners(seat, side) ? scores[seat] : 0;
    }
    return result;
}

}  // namespace

Match Game::match(const Contestant& first, const Contestant& second, const MatchOptions& options) const {
    if (options.deals < 30)
        throw InputError("a match needs at least 30 deals, or its intervals would mislead");
    const Playing& playing = Playing::of(*compiled_);
    const Entrant ours(playing, first);
    const Entrant theirs(playing, second);
    const auto sides = static_cast<int>(first_seats(playing.referee()).size());
    detail::Monitor monitor(options.control);
    detail::ThreadPool pool(monitor);
    Tally wins;
    Tally score;
    std::vector<DealResult> results;
    for (std::uint64_t done = 0; done < options.deals; done += results.size()) {
        results.resize(std::min<std::uint64_t>(4096, options.deals - done));
        pool.for_each(results.size(), [&](std::size_t index, unsigned) {
            monitor.report(static_cast<double>(done + index) / static_cast<double>(options.deals));
            // Training counts its deals up from 0, so these are others even under the same seed.
            results[index] =
                play_deal(playing.referee(), ours, theirs, {options.seed, ~(done + index)}, monitor);
        });
        for (const DealResult& result : results) {
            wins.add(static_cast<double>(result.wins) / sides);
            score.add(static_cast<double>(result.score) / sides);
        }
    }
    const MatchFigure share = wins.figure();
    return {options.deals,
            sides,
            {share.mean, std::max(share.low, 0.0), std::min(share.high, 1.0)},
            score.figure()};
}

}  // namespace cutwork::hands
