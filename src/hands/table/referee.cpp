#include "hands/table/referee.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "hands/moves/replies.hpp"

namespace cutwork::hands {
namespace {

const TableRule& table_rule_of(const Rules& rules) {
    if (!rules.turns.unsupported.empty()) {
        throw InputError(fmt::format("whole deals of {} cannot be played, because its turns have {}",
                                     rules.name, rules.turns.unsupported));
    }
    if (!rules.table) {
        throw InputError(fmt::format(
            "the rules of {} do not say how a whole deal is played; give them \"sides\" and a [table], "
            "like those of doudizhu",
            rules.name));
    }
    return *rules.table;
}

}  // namespace

Referee::Referee(const CompiledGame& game)
    : Referee(game, table_rule_of(game.rules()), game.rules().sides.value_or(Sides{})) {}

Referee::Referee(const CompiledGame& game, const TableRule& rule, Sides sides)
    : game_(game),
      rule_(rule),
      sides_(std::move(sides)),
      faces_(game),
      cards_(faces_.singly(faces_.deck())),
      deals_every_card_(std::reduce(rule_.deal.begin(), rule_.deal.end()) == std::ssize(cards_)) {
    for (const Form& form : game.forms().all()) {
        if (form.after_pass) late_plays_.push_back(&form);
    }
}

PublicState Referee::opening(const Pile& shown) const {
    PublicState state{.unplayed = faces_.deck(), .shown = shown};
    for (int seat = 0; seat < seats(); ++seat) state.seats[seat].left = rule_.deal[seat];
    return state;
}

World Referee::deal(SplitMix& random) const {
    std::vector<const Pile*> deck(cards_.size());
    std::ranges::transform(cards_, deck.begin(), [](const Pile& card) { return &card; });
    random.shuffle(std::span(deck));
    World world{opening({})};
    Pile dealt;
    auto next = deck.begin();
    for (int seat = 0; seat < seats(); ++seat) {
        for (int card = 0; card < rule_.deal[seat]; ++card) world.hands[seat] += **next++;
        dealt += world.hands[seat];
    }
    for (int card = 0; card < rule_.shown; ++card) world.state.shown += *deck[card];
    if (rule_.lowest_leads) {
        const Pile lowest = faces_.lowest_of(dealt);
        const std::span hands = std::span(world.hands).first(seats());
        std::rotate(hands.begin(),
                    std::ranges::find_if(hands, [&](const Pile& hand) { return hand.contains(lowest); }),
                    hands.end());
    }
    return world;
}

void Referee::apply(PublicState& state, const Action& action) const {
    SeatRecord& seat = state.seats[state.turn];
    state.begun = true;
    if (action.is_pass()) {
        const Form& form = *state.table->form;
        if (form.size <= 2 && !form.bomb && !seat.passed && !are_partners(state.turn, state.owner))
            seat.declined[form.size - 1] = &form;
        seat.passed = game_.rules().turns.pass_lasts_trick;
        return pass_the_turn(state);
    }
    const Form& form = *action.pattern.form;
    seat.played += action.cards;
    seat.left -= form.size;
    seat.passed = false;
    seat.last_play = &form;
    if (!state.table) seat.last_lead = &form;
    state.unplayed -= action.cards;
    if (state.turn == 0 && !state.shown.empty()) state.shown = state.shown.less(action.cards);
    Strength strength = action.strength;
    if (strength.half_step && state.table) strength.height = state.table->height + 1;
    state.table = strength;
    state.table_cards = action.cards;
    state.owner = state.turn;
    state.bombs += static_cast<int>(form.bomb);
    if (seat.left == 0) {
        seat.place = ++state.seats_out;
        if (seat.place == 1) state.first_out = state.turn;
        state.over = ends_the_deal(state);
    }
    if (!state.over) pass_the_turn(state);
}

void Referee::pass_the_turn(PublicState& state) const {
    const auto after = [&](int seat) { return seat + 1 == seats() ? 0 : seat + 1; };
    for (state.turn = after(state.turn); state.turn != state.owner; state.turn = after(state.turn)) {
        const SeatRecord& seat = state.seats[state.turn];
        if (seat.left > 0 && (!seat.passed || might_return(state, state.turn))) return;
    }
    // The trick is over. A seat that is out leaves its lead to a partner or, where each is alone, to the
    // next.
    state.table.reset();
    state.table_cards = {};
    for (SeatRecord& seat : state.seats) seat.passed = false;
    while (state.seats[state.turn].left == 0 ||
           !(sides_.each_alone() || are_partners(state.turn, state.owner)))
        state.turn = after(state.turn);
}

/// It goes by what all can see, since a turn that depended on the seat's cards would give them away.
bool Referee::might_return(const PublicState& state, int seat) const {
    return std::ranges::any_of(late_plays_, [&](const Form* form) {
        return form->size <= state.seats[seat].left && may_beat(game_, *form, *state.table);
    });
}

bool Referee::ends_the_deal(const PublicState& state) const {
    if (rule_.score != Scoring::places) return true;
    if (sides_.each_alone()) return state.seats_out == seats() - 1;
    for (int seat = 0; seat < seats(); ++seat) {
        if (are_partners(seat, state.turn) && state.seats[seat].left > 0) return false;
    }
    return true;
}

int Referee::side_size(int seat) const {
    int size = 0;
    for (int other = 0; other < seats(); ++other) size += static_cast<int>(are_partners(seat, other));
    return size;
}

/// Each loser pays each winner, and the sums are divided by the size of the smaller side.
int Referee::share(int seat, int winner) const {
    const int winners = side_size(winner);
    const int losers = seats() - winners;
    return (are_partners(seat, winner) ? losers : -winners) / std::min(winners, losers);
}

Scores Referee::scores(const PublicState& state) const {
    Scores scores{};
    int losers_ahead = 0;  // Of the last of the winners.
    for (int seat = 0; seat < seats(); ++seat)
        losers_ahead += static_cast<int>(!has_won(state, seat) && state.seats[seat].place > 0);
    for (int seat = 0; seat < seats(); ++seat) {
        const SeatRecord& record = state.seats[seat];
        if (rule_.score == Scoring::cards_left) {
            scores[seat] -= record.left;
            scores[state.first_out] += record.left;
        } else if (rule_.score == Scoring::stake) {
            scores[seat] = share(seat, state.first_out);
        } else if (sides_.each_alone()) {
            scores[seat] = record.place > 0 ? rule_.points[record.place - 1] : rule_.points.back();
        } else {
            scores[seat] = share(seat, state.first_out) * rule_.points[losers_ahead];
        }
    }
    for (int& score : scores) score *= multiplier(state.bombs);
    return scores;
}

bool Referee::opens_rightly(const Pile& lead, const Pile& among) const {
    if (!rule_.lowest_leads) return true;
    const Pile lowest = faces_.lowest_of(among);
    return game_.deck().ranks_suits() ? lead.contains(lowest) : lead.naturals.contains(lowest.naturals);
}

bool Referee::must_play(const PublicState& state, const Pile& held) const {
    const SeatRecord& seat = state.seats[state.turn];
    return !state.table || (game_.rules().turns.must_beat && !seat.passed &&
                            has_reply(game_, held.holding(), *state.table, seat.left));
}

std::optional<std::size_t> Referee::first_contradiction(std::span<const Step> past, Hands held) const {
    if (!game_.rules().turns.must_beat && !rule_.lowest_leads) return std::nullopt;
    Pile dealt;
    for (const Step& step : past) held[step.before.turn] += step.action.cards;
    for (const Pile& hand : held) dealt += hand;
    for (std::size_t index = 0; index < past.size(); ++index) {
        const auto& [before, action] = past[index];
        if (index == 0 && !opens_rightly(action.cards, dealt)) return index;
        if (action.is_pass() && must_play(before, held[before.turn])) return index;
        held[before.turn] -= action.cards;
    }
    return std::nullopt;
}

std::span<const Action> LegalActions::list(const PublicState& state, const Pile& cards) {
    actions_.clear();
    for (const FoundMove* move : finder_.list(cards.holding(), state.table, referee_.faces().suits_matter(),
                                              state.seats[state.turn].left))
        add(state, cards, *move);
    add_pass(state);
    return actions_;
}

std::span<const Action> LegalActions::ranked(const PublicState& state, const Pile& hand) {
    actions_.clear();
    plays_left_.clear();
    finder_.list(hand.holding(), state.table, referee_.faces().suits_matter(), hand.size());
    for (const FoundMove* move : finder_.rank()) {
        if (add(state, hand, *move)) plays_left_.push_back(plays_of(move->rest_score));
    }
    if (add_pass(state)) plays_left_.push_back(plays_of(finder_.whole_score()));
    return actions_;
}

bool LegalActions::add(const PublicState& state, const Pile& cards, const FoundMove& move) {
    const Pattern& pattern = move.pattern;
    if (!Referee::is_open(state, *pattern.form)) return false;
    Pile taken{pattern.cards.naturals, finder_.suits_of(move)};
    for (int wild = 0; wild < pattern.cards.wilds; ++wild)
        taken.wilds += RankCounts::of((cards.wilds - taken.wilds).lowest_slot());
    if (!state.begun && !referee_.opens_rightly(taken, cards)) return false;
    actions_.push_back({pattern, strength_of(referee_.game(), pattern, taken.suits), taken});
    return true;
}

bool LegalActions::add_pass(const PublicState& state) {
    const bool is_forbidden =
        referee_.game().rules().turns.must_beat && !actions_.empty() && !state.seats[state.turn].passed;
    if (!state.table || is_forbidden) return false;
    actions_.emplace_back();
    return true;
}

}  // namespace cutwork::hands
