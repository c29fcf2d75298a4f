#include "hands/player/adviser.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/player/rollouts.hpp"
#include "hands/player/sure_wins.hpp"
#include "hands/table/table_state.hpp"
#include "hands/table/telling.hpp"

namespace cutwork::hands {
namespace {

/// How long to look for a win that lets the opponents reply. Nearly all such wins come when few cards are
/// left, or when a hand that the network likes has few plays, and a search that finds none is most of the
/// cost of advice.
std::int64_t steps_for_replies(const Referee& referee, const SeatView& view,
                               std::span<const RatedAction> moves, StopPoller& poller) {
    if (view.state.unplayed.size() <= 14) return 20'000;
    if (moves.size() == 1 || moves.front().rating.outcome.win < 0.6F) return 0;
    const int plays = plays_of(best_score(referee.game().plain_solver(), view.hand.holding(), poller));
    return plays <= 4 ? 3000 : 600;
}

/// Marks each move that begins a run of unbeatable plays. Then, among the moves before the first of
/// those, it looks for one that wins against every reply too. The moves come in the network's order.
void prove_wins(const Referee& referee, const SeatView& view, int effort, StopPoller& poller,
                std::vector<RatedAction>& moves) {
    SureWins search(referee, view, poller);
    search.allow(200'000);
    for (RatedAction& move : moves) move.is_sure = search.is_sure(move.action, 0);
    if (moves.front().is_sure) return;
    search.allow(steps_for_replies(referee, view, moves, poller) + std::int64_t{60'000} * effort);
    for (const int replies : {1, 2, max_hand_size}) {
        if (!search.has_steps()) return;
        for (RatedAction& move : moves) {
            move.is_sure = move.is_sure || search.is_sure(move.action, replies);
            if (move.is_sure) break;
        }
    }
}

/// A sure move is rated as the win that it is, of the size that the network expects of a win.
void rate_as_sure(const Referee& referee, const SeatView& view, Aim aim, RatedAction& move) {
    Outcome& outcome = move.rating.outcome;
    if (view.state.first_out < 0)
        outcome = {
            1, outcome.win > 0.001F ? outcome.gain / outcome.win : Stakes::of(referee, view.state).gain, 0};
    // Only a clear gain, such as another bomb, is worth putting off going out.
    const bool goes_out = move.action.cards.size() == view.hand.size();
    if (aim == Aim::score)
        move.rating.merit = outcome.score() + (goes_out ? std::abs(outcome.score()) / 2 : 0);
    if (aim == Aim::win && goes_out) move.rating.merit = 2;
}

void sort_best_first(std::vector<RatedAction>& moves) {
    std::ranges::stable_sort(moves, std::greater(), [](const RatedAction& move) {
        return std::pair(move.is_sure, move.rating.merit);
    });
}

std::vector<Advice> advice_in_cards(const CompiledGame& game, const SeatView& view, const Hand& hand,
                                    const AdviseOptions& options) {
    const Playing& playing = Playing::of(game);
    const CardAssigner cards(game, hand);
    const std::vector<RatedAction> moves =
        advised_actions(playing.layout(), playing.network(options.player), view, options);
    std::vector<Advice> advice;
    advice.reserve(moves.size());
    for (const auto& [action, rating, is_sure] : moves) {
        advice.push_back({play_of(cards, action), std::clamp(rating.outcome.win, 0.0F, 1.0F),
                          rating.outcome.score(), is_sure && rating.outcome.win == 1});
    }
    return advice;
}

}  // namespace

Aim parse_aim(std::string_view name) {
    const std::string aim = detail::lower_case(name);
    if (aim != "score" && aim != "win")
        throw InputError(fmt::format(R"(the aim is "score" or "win", not {})", detail::quote(name)));
    return aim == "win" ? Aim::win : Aim::score;
}

void check_effort(int effort) {
    if (effort < 0 || effort > max_effort)
        throw InputError(fmt::format("the effort is from 0 to {}, not {}", max_effort, effort));
}

std::vector<RatedAction> advised_actions(const InputLayout& layout, const Network& network,
                                         const SeatView& view, const AdviseOptions& options) {
    check_effort(options.effort);
    StopPoller poller(options.control);
    Rater rater(layout, network, poller, Rater::one_move);
    const std::span<const Action> actions = rater.legal_actions(view.state, view.hand);
    const std::span<const Rating> ratings = rater.rate(view.state, view.hand, actions, options.aim);
    std::vector<RatedAction> moves(actions.size());
    for (std::size_t index = 0; index < moves.size(); ++index)
        moves[index] = {actions[index], ratings[index]};
    sort_best_first(moves);

    prove_wins(layout.referee, view, options.effort, poller, moves);
    if (std::ranges::any_of(moves, &RatedAction::is_sure)) {
        for (RatedAction& move : moves) {
            if (move.is_sure) rate_as_sure(layout.referee, view, options.aim, move);
        }
    } else if (options.effort > 0 && moves.size() > 1) {
        detail::Monitor monitor(options.control);
        Rollouts(layout, network, view, options.aim, monitor).refine(moves, options.effort, options.seed);
    } else {
        return moves;
    }
    sort_best_first(moves);
    return moves;
}

std::vector<Advice> Game::advise(const Hand& hand, std::span<const ToldMove> history, const Hand& shown,
                                 const AdviseOptions& options) const {
    const Referee& referee = Playing::of(*compiled_).referee();
    const Replay known = replay(referee, hand, history, shown, options.notation);
    const auto is_possible_until = [&](std::size_t end) {
        return Clues(referee, {known.state, known.hand, std::span(known.past).first(end)}).leave_room();
    };
    if (!is_possible_until(history.size())) {
        std::size_t index = 0;
        while (is_possible_until(index + 1)) ++index;
        blame(history, index, known.past[index].before.turn,
              "however the unseen cards lie, a seat that passed had a play that it was bound to make",
              options.notation);
    }
    return advice_in_cards(*compiled_, known.view(), hand, options);
}

std::vector<Advice> Table::advise(const AdviseOptions& options) const {
    if (over()) throw InputError("the deal is over, so there is no move to make");
    const World& world = state_->world;
    return advice_in_cards(state_->referee->game(), {world.state, world.hand(), state_->past}, hand(turn()),
                           options);
}

double Game::strength(const Hand& hand, const StrengthOptions& options) const {
    const Playing& playing = Playing::of(*compiled_);
    const Referee& referee = playing.referee();
    const int dealt = referee.rule().deal[0];
    if (hand.size() > dealt)
        throw InputError(
            fmt::format("seat 1 of {} is dealt {} cards, and the hand has {}", name(), dealt, hand.size()));
    StopPoller poller(options.control);
    Rater rater(playing.layout(), playing.network(options.player), poller, Rater::one_move);
    const Pile held = referee.faces().pile_of(hand);
    std::vector<Pile> others = referee.faces().singly(referee.faces().deck() - held);
    // So many draws of the cards to come leave a standard error of about a hundredth.
    const int draws = hand.size() == dealt ? 1 : 256;
    SplitMix random(0);
    double wins = 0;
    for (int draw = 0; draw < draws; ++draw) {
        random.shuffle(std::span(others));
        Pile cards = held;
        for (const Pile& card : std::span(others).first(dealt - hand.size())) cards += card;
        const PublicState state = referee.opening({});
        const std::span<const Rating> ratings =
            rater.rate(state, cards, rater.likely_actions(state, cards), Aim::win);
        wins += ratings[rater.best()].outcome.win;
    }
    return wins / draws;
}

}  // namespace cutwork::hands
