#include "hands/player/sure_wins.hpp"

#include <algorithm>

#include "hands/moves/replies.hpp"

namespace cutwork::hands {
namespace {

std::uint64_t hash_of(const PublicState& state, const Pile& hand, int replies) {
    std::uint64_t hash = 0;
    const auto add = [&](std::uint64_t word) { hash = SplitMix(hash + word).next(); };
    add(hand.hash());
    add(state.unplayed.hash() + state.shown.size());
    std::uint64_t trick = replies;
    for (const SeatRecord& seat : state.seats)
        trick = trick << 7U | seat.left << 1U | static_cast<unsigned>(seat.passed);
    add(trick);
    if (const auto& table = state.table)
        add((((table->form->kind * 64ULL + table->form->size) * 1024 + table->height) * 8 +
             table->suit_height) *
                4 +
            state.owner + 1);
    return hash;
}

}  // namespace

SureWins::SureWins(const Referee& referee, const SeatView& view, StopPoller& poller)
    : referee_(referee), view_(view), seat_(view.state.turn), legal_(referee, poller) {
    const Clues clues(referee, view);
    if (!clues.has_refusals()) return;
    possible_.emplace();
    for (int seat = 0; seat < referee.seats(); ++seat) (*possible_)[seat] = clues.possible_cards(seat);
}

bool SureWins::is_sure(const Action& action, int replies) {
    return wins_after(view_.state, view_.hand, action, replies);
}

bool SureWins::wins_after(PublicState state, Pile hand, const Action& action, int replies) {
    const int mover = state.turn;
    if (action.cards.size() == state.seats[mover].left) return referee_.are_partners(mover, seat_);
    if (--steps_left_ < 0) return false;
    if (mover == seat_) hand -= action.cards;
    referee_.apply(state, action);
    if (state.turn != seat_) return every_move_loses(state, hand, replies);
    const std::uint64_t key = hash_of(state, hand, replies);
    if (const auto known = verdicts_.find(key); known != verdicts_.end()) return known->second;
    const bool wins = some_move_wins(state, hand, replies);
    if (wins || steps_left_ >= 0) verdicts_.emplace(key, wins);
    return wins;
}

bool SureWins::some_move_wins(const PublicState& state, const Pile& hand, int replies) {
    const std::vector<Action> actions = actions_of(state, hand);
    return std::ranges::any_of(
        actions, [&](const Action& action) { return wins_after(state, hand, action, replies); });
}

bool SureWins::every_move_loses(const PublicState& state, const Pile& hand, int replies) {
    const Pile cards = cards_of_other(state, hand);
    const int left = state.seats[state.turn].left;
    const auto after_a_pass = [&] { return !state.table || wins_after(state, hand, {}, replies); };
    if (referee_.are_partners(state.turn, seat_) && !referee_.must_play(state, cards)) return after_a_pass();
    if (state.table && !has_reply(referee_.game(), cards.holding(), *state.table, left))
        return after_a_pass();
    if (replies == 0 || !has_few_moves(state, cards)) return false;
    for (const Action& action : actions_of(state, cards)) {
        // The first seat must be left with room for its shown cards.
        const bool is_possible =
            state.turn != 0 || state.shown.less(action.cards).size() + action.cards.size() <= left;
        if (!action.is_pass() && is_possible && !wins_after(state, hand, action, replies - 1)) return false;
    }
    return (cards.size() == left && referee_.must_play(state, cards)) || after_a_pass();
}

Pile SureWins::cards_of_other(const PublicState& state, const Pile& hand) const {
    Pile cards = state.unplayed - hand;
    if (state.turn == 0 && state.shown.size() == state.seats[0].left) return state.shown;
    if (state.turn != 0 && seat_ != 0) cards -= state.shown;
    return possible_ ? cards - cards.less((*possible_)[state.turn]) : cards;
}

/// A lead from many cards has thousands of moves, and so has a long play where suits or wild cards vary it.
bool SureWins::has_few_moves(const PublicState& state, const Pile& cards) const {
    const int longest = state.table ? state.table->form->size : state.seats[state.turn].left;
    if (cards.size() <= 14) return true;
    if (!cards.wilds.empty() || referee_.game().deck().copies() > 1) return false;
    return longest <= (referee_.faces().suits_matter() ? 3 : 8);
}

/// The longest come first, and of those the strongest, since they settle a line soonest.
std::vector<Action> SureWins::actions_of(const PublicState& state, const Pile& cards) {
    const std::span<const Action> listed = legal_.list(state, cards);
    steps_left_ -= std::ssize(listed);
    std::vector<Action> actions(listed.rbegin(), listed.rend());
    std::ranges::stable_sort(actions, std::greater(),
                             [](const Action& action) { return action.cards.size(); });
    return actions;
}

}  // namespace cutwork::hands
