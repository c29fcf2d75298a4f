#include "hands/player/rater.hpp"

#include <algorithm>
#include <cstdlib>

namespace cutwork::hands {
namespace {

/// More moves than this come of kickers, suits or wild cards, and most of them differ by a detail.
constexpr std::size_t most_likely_actions = 32;

/// How much a play breaks up the hand: it spends wild cards, most of all in place of natural ones, and takes
/// cards from ranks that it leaves in part.
int damage_of(const Action& action, const Pile& hand) {
    if (action.is_pass()) return 0;
    const Pattern& play = action.pattern;
    const RankCounts left = hand.naturals - play.cards.naturals;
    const RankCounts ones = RankCounts::everywhere(1);
    const int needless =
        ones.within(left.with_any()).within((play.reading - play.cards.naturals).with_any()).total();
    if (play.form->bomb) return 8 * needless + play.cards.wilds;
    const RankCounts broken = ones.within(left.with_any()).within(play.cards.naturals.with_any());
    const int broken_fours = broken.within(hand.naturals.with_at_least(4)).total();
    return 8 * needless + 3 * play.cards.wilds + 4 * broken_fours +
           (play.form->shape == Shape::set ? 2 * broken.total() : (broken.total() + 1) / 2);
}

}  // namespace

Outcome outcome_of(const Referee& referee, const PublicState& state, int seat) {
    const auto score = static_cast<float>(referee.scores(state)[seat]);
    return referee.has_won(state, seat) ? Outcome{1, score, 0} : Outcome{0, 0, -score};
}

Stakes Stakes::of(const Referee& referee, const PublicState& state, bool bomb) {
    const TableRule& rule = referee.rule();
    auto point = static_cast<float>(referee.multiplier(state.bombs + static_cast<int>(bomb)));
    if (rule.score == Scoring::cards_left) point *= static_cast<float>(rule.deal[0]) / 3;
    if (rule.score == Scoring::places) point *= static_cast<float>(std::abs(rule.points[0]) + 1) / 2;
    int rival = 0;
    while (referee.are_partners(state.turn, rival)) ++rival;
    return {point * static_cast<float>(referee.share(state.turn, state.turn)),
            point * static_cast<float>(-referee.share(state.turn, rival))};
}

Rater::Rater(const InputLayout& layout, const Network& network, StopPoller& poller, Memory memory)
    : layout_(layout),
      network_(network),
      poller_(poller),
      legal_(layout.referee, poller),
      finder_(layout, poller, memory) {}

std::span<const Action> Rater::likely_actions(const PublicState& state, const Pile& hand) {
    const std::span<const Action> actions = legal_actions(state, hand);
    work_ += 1 + actions.size() / 4;
    if (actions.size() <= most_likely_actions) return actions;
    damage_.clear();
    for (const Action& action : actions) damage_.emplace_back(damage_of(action, hand), damage_.size());
    std::partial_sort(damage_.begin(), damage_.begin() + most_likely_actions, damage_.end());
    likely_.clear();
    for (const auto& [damage, index] : std::span(damage_).first(most_likely_actions))
        likely_.push_back(actions[index]);
    return likely_;
}

std::span<const Rating> Rater::rate(const PublicState& state, const Pile& hand,
                                    std::span<const Action> actions, Aim aim) {
    finder_.describe_position(state, hand, aim, position_inputs_);
    const Row shared = network_.sum(position_inputs_.all());
    stakes_ = {Stakes::of(referee(), state), Stakes::of(referee(), state, true)};
    ratings_.clear();
    best_ = 0;
    for (const Action& action : actions) {
        poller_.step();
        const Outcome outcome = estimate(state, action, shared);
        ratings_.push_back({outcome, stakes_[0].merit(outcome, aim_in(state, aim))});
        if (ratings_.back().merit > ratings_[best_].merit) best_ = ratings_.size() - 1;
    }
    // Where suits matter, a hand's best split takes a search that grows with the hand.
    work_ += 2 + actions.size() * (referee().faces().suits_matter() ? 1 + hand.size() / 6 : 1);
    return ratings_;
}

Outcome Rater::estimate(const PublicState& state, const Action& action, const Row& shared) {
    const bool goes_out = !action.is_pass() && action.pattern.form->size == state.seats[state.turn].left;
    if (goes_out) {
        PublicState after = state;
        referee().apply(after, action);
        if (after.over) return outcome_of(referee(), after, state.turn);
    }
    finder_.describe_move(action, move_inputs_);
    Activations activations;
    network_.evaluate(role(state), shared, move_inputs_.all(), activations);
    const Outputs& outputs = activations.outputs;
    float win = goes_out ? 1 : chance_of(outputs[win_odds]);
    if (state.first_out >= 0) win = referee().has_won(state, state.turn) ? 1 : 0;
    const Stakes& stakes = stakes_[!action.is_pass() && action.pattern.form->bomb ? 1 : 0];
    return {win, win * stakes.gain * (1 + outputs[win_size]),
            (1 - win) * stakes.loss * (1 + outputs[loss_size])};
}

std::span<const float> Rater::weights(float temperature) {
    const Rating& best = ratings_[best_];
    const float scale = temperature * best.slope();
    weights_.clear();
    for (const Rating& rating : ratings_) weights_.push_back(rough_exp((rating.merit - best.merit) / scale));
    return weights_;
}

void Rater::append_inputs(const Action& action, std::vector<Input>& inputs) {
    finder_.describe_move(action, move_inputs_);
    for (const InputList* list : {&position_inputs_, &move_inputs_})
        inputs.insert(inputs.end(), list->all().begin(), list->all().end());
}

}  // namespace cutwork::hands
