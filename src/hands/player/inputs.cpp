#include "hands/player/inputs.hpp"

#include <utility>

namespace cutwork::hands {
namespace {

constexpr int grades = 8;
constexpr int widest_held = 5;

/// The steps are finest near certainty, where a play changes from a hope into a plan.
int grade_of(float chance) {
    constexpr std::array<float, grades - 1> steps{0.02F, 0.1F, 0.25F, 0.45F, 0.65F, 0.85F, 0.9999F};
    int grade = 0;
    for (const float step : steps) grade += static_cast<int>(chance > step);
    return grade;
}

/// Numbers the pairs of a count from 1 and a part of it from 0.
int count_and_part(int count, int part) {
    const int excess = std::max(count - widest_held, 0);
    count -= excess;
    return count * (count + 1) / 2 - 1 + std::min(part, count);
}

template <class Visit>
void for_each_slot(RankCounts counts, const Visit& visit) {
    while (!counts.empty()) {
        const int slot = counts.lowest_slot();
        visit(slot, counts[slot]);
        counts = counts.without_slot(slot);
    }
}

bool is_same_from_every_seat(const Referee& referee) {
    const int seats = referee.seats();
    bool same = referee.rule().shown == 0;
    for (int seat = 0; seat < seats; ++seat) {
        same &= referee.rule().deal[seat] == referee.rule().deal[0];
        for (int offset = 0; offset < seats; ++offset)
            same &= referee.are_partners(seat, (seat + offset) % seats) == referee.are_partners(0, offset);
    }
    return same;
}

/// Fills in `relations`, and returns how many there are besides 0.
int number_relations(InputLayout& layout) {
    const int seats = layout.referee.seats();
    std::array<std::array<int, 2>, max_seats> numbers{};
    int count = 0;
    for (int seat = 0; seat < seats; ++seat) {
        for (int offset = 1; offset < seats; ++offset) {
            const int other = (seat + offset) % seats;
            int& number = numbers[offset][layout.referee.are_partners(seat, other) ? 1 : 0];
            if (number == 0) number = ++count;
            layout.relations[seat][other] = number;
        }
    }
    return count;
}

}  // namespace

InputLayout::InputLayout(const Referee& game_referee)
    : referee(game_referee),
      chains(referee.game().forms()),
      roles(is_same_from_every_seat(referee) ? 1 : referee.seats()) {
    const CompiledGame& game = referee.game();
    const int ranks = game.forms().slots();
    for (int height = 0; height < ranks; ++height) heights[game.forms().slots_rising()[height]] = height;
    for (const Form& form : game.forms().all()) {
        if (form.shape != Shape::set || form.body[form.top] >= std::ssize(sets)) continue;
        const Form*& set = sets[form.body[form.top]][form.top];
        if (set == nullptr ||
            std::pair(form.last_only, form.kickers) < std::pair(set->last_only, set->kickers))
            set = &form;
    }

    const int others = number_relations(*this);
    const int kinds = static_cast<int>(game.kinds().size());
    const int copies = 4 * game.deck().copies();
    const int largest = *std::ranges::max_element(referee.rule().deal);
    const int wild_counts = game.deck().has_wilds() ? 5 : 0;
    const auto grid = [&](auto... sizes) {
        return InputGrid<sizeof...(sizes)>{std::exchange(inputs, inputs + (sizes * ...)), {sizes...}};
    };
    role_and_aim = grid(roles, 2);
    level = grid(game.level() ? ordinary_slots : 0);
    unseen = grid(ranks, copies);
    unseen_wilds = grid(wild_counts);
    bomb_risk = grid(grades);
    shown = grid(referee.rule().shown > 0 ? ranks : 0);
    cards_left = grid(others, largest + 1);
    standing = grid(others, 3);
    played = grid(others, ranks, 3);
    declined = grid(others, 2, ranks);
    last_kind = grid(others, 2, kinds);
    held = grid(ranks, count_and_part(copies, copies) + 1);
    wilds = grid(wild_counts, wild_counts);
    part = grid(kinds, grades);
    size = grid(largest + 1);
    cost = grid(14);
    bombs = grid(5);
    prospects = grid(12, 8);
    table_kind = grid(others + 1, kinds);
    table_height = grid(others + 1, 3, ranks);
    table_safety = grid(3, grades, 5);
    table_help = grid(3, grades);
    table_threat = grid(3, others, 2 + grades);
    recapture = grid(3, 3, 1 + grades);
}

InputFinder::InputFinder(const InputLayout& layout, StopPoller& poller, int memory_bits)
    : layout_(layout),
      game_(layout.referee.game()),
      solver_(game_.solver_for({}, true)),
      poller_(poller),
      opponents_(game_.deck(), layout.chains),
      partners_(game_.deck(), layout.chains),
      memory_bits_(memory_bits),
      outlines_(std::size_t{1} << memory_bits) {}

void InputFinder::describe_position(const PublicState& state, const Pile& hand, Aim aim, InputList& inputs) {
    state_ = &state;
    hand_ = hand;
    const Pile unseen = state.unplayed - hand;
    opponents_.reset(unseen);
    partners_.reset(unseen);
    inputs.clear();
    inputs.add(layout_.role_and_aim(state.turn, static_cast<int>(aim)));
    if (game_.level()) inputs.add(layout_.level(index_of(*game_.level())));
    for_each_slot(unseen.naturals,
                  [&](int slot, int count) { inputs.add(layout_.unseen(layout_.heights[slot], count - 1)); });
    if (game_.deck().has_wilds()) inputs.add(layout_.unseen_wilds(unseen.wilds.total()));
    if (state.turn != 0)
        for_each_slot(state.shown.naturals,
                      [&](int slot, int) { inputs.add(layout_.shown(layout_.heights[slot])); });
    for (int other = 0; other < layout_.referee.seats(); ++other) {
        if (other == state.turn) continue;
        describe_seat(other, inputs);
        if (const int left = state.seats[other].left; left > 0)
            (layout_.referee.are_partners(state.turn, other) ? partners_ : opponents_).add_rival(left);
    }
    inputs.add(layout_.bomb_risk(grade_of(opponents_.chance_of_no_bomb())));
}

void InputFinder::describe_seat(int other, InputList& inputs) const {
    const SeatRecord& seat = state_->seats[other];
    const int relation = layout_.relations[state_->turn][other] - 1;
    inputs.add(layout_.cards_left(relation, seat.left));
    if (seat.passed || seat.place > 0) inputs.add(layout_.standing(relation, seat.place));
    if (seat.left == 0) return;
    for_each_slot(seat.played.naturals, [&](int slot, int count) {
        inputs.add(layout_.played(relation, layout_.heights[slot], count - 1));
    });
    for (int which = 0; which < 2; ++which) {
        if (const Form* form = seat.declined[which])
            inputs.add(layout_.declined(relation, which, layout_.heights[form->top]));
        if (const Form* form = which == 0 ? seat.last_play : seat.last_lead)
            inputs.add(layout_.last_kind(relation, which, form->kind));
    }
}

void InputFinder::describe_move(const Action& action, InputList& inputs) {
    inputs.clear();
    const Outline& outline = outline_of(hand_ - action.cards);
    describe_hand(outline, inputs);
    if (action.is_pass()) return describe_table(*state_->table, state_->owner, outline, inputs);
    describe_table(action.strength, state_->turn, outline, inputs);
}

const InputFinder::Outline& InputFinder::outline_of(const Pile& hand) {
    Outline& outline = outlines_[hand.hash() >> (64 - memory_bits_)];
    if (outline.hand == hand) return outline;

    const Score score = best_runs(*solver_, hand.holding(), poller_, runs_);
    outline = {.hand = hand, .loose = hand.stock(), .cost = static_cast<std::uint8_t>(cost_of(score))};
    for (const Pattern& run : runs_) {
        // Which cards became the kickers of a run is an accident of the search, so they stay loose.
        const bool has_kickers = run.form->kickers > 0 && !run.form->suited;
        outline.loose =
            outline.loose -
            (has_kickers ? Stock{run.cards.naturals.within(run.form->body.with_any())} : run.cards);
        if (outline.run_count < outline.runs.size())
            outline.runs[outline.run_count++] =
                static_cast<std::uint16_t>(layout_.chains.index_of(*run.form));
    }
    return outline;
}

int InputFinder::top_suit(const Pile& hand, int slot) const {
    int height = 0;
    if (!game_.deck().ranks_suits()) return height;
    for (const Suit suit : all_suits) {
        if (hand.suits[index_of(suit)][slot] > 0) height = std::max(height, game_.deck().height_of(suit));
    }
    return height;
}

void InputFinder::describe_hand(const Outline& outline, InputList& inputs) {
    const Pile& hand = outline.hand;
    float winners = 0;
    int bombs = 0;
    const auto add_part = [&](const Form& form) {
        const float safety = opponents_.safety(form, top_suit(hand, form.top));
        inputs.add(layout_.part(form.kind, grade_of(safety)));
        if (form.bomb) ++bombs;
        if (!form.bomb) winners += safety;
    };
    for_each_slot(hand.naturals, [&](int slot, int count) {
        inputs.add(layout_.held(layout_.heights[slot], count_and_part(count, outline.loose.naturals[slot])));
    });
    if (game_.deck().has_wilds()) inputs.add(layout_.wilds(hand.wilds.total(), outline.loose.wilds));
    for (const std::uint16_t run : std::span(outline.runs).first(outline.run_count))
        add_part(game_.forms().all()[run]);
    RankCounts loose = outline.loose.naturals;
    for (const Form* rocket : game_.forms().rockets()) {
        if (!loose.contains(rocket->body)) continue;
        loose -= rocket->body;
        add_part(*rocket);
    }
    for_each_slot(loose, [&](int slot, int count) {
        if (const Form* set = layout_.sets[count][slot]) add_part(*set);
    });
    inputs.add(layout_.size(hand.size()));
    inputs.add(layout_.cost(outline.cost));
    inputs.add(layout_.bombs(bombs));
    const int halves = static_cast<int>(4 * winners + 1) / 2;
    inputs.add(layout_.prospects(std::max(2 * outline.cost - halves, 0), halves + 2 * bombs));
}

void InputFinder::describe_table(const Strength& table, int owner, const Outline& outline,
                                 InputList& inputs) {
    const Form& form = *table.form;
    const int turn = state_->turn;
    const int party = owner == turn ? 0 : layout_.referee.are_partners(turn, owner) ? 1 : 2;
    const int relation = layout_.relations[turn][owner];
    const int grade = grade_of(opponents_.safety(form, table.suit_height));
    inputs.add(layout_.table_kind(relation, form.kind));
    const int top = form.shape == Shape::flush ? game_.deck().slot_of(table.rank) : form.top;
    inputs.add(layout_.table_height(relation, form.size - 1, layout_.heights[top]));
    inputs.add(layout_.table_safety(party, grade, outline.cost));
    if (partners_.has_rivals())
        inputs.add(layout_.table_help(party, grade_of(partners_.safety(form, table.suit_height))));
    for (int other = 0; other < layout_.referee.seats(); ++other) {
        const int left = state_->seats[other].left;
        if (other == turn || left > form.size + 2 || left == 0) continue;
        Outlook& side = layout_.referee.are_partners(turn, other) ? partners_ : opponents_;
        const int threat = left == form.size ? 2 + grade_of(side.safety(form, table.suit_height))
                                             : static_cast<int>(left > form.size);
        inputs.add(layout_.table_threat(party, layout_.relations[turn][other] - 1, threat));
    }
    const Form* reply = nullptr;
    for (const Form* next = layout_.chains.after(form); next != nullptr; next = layout_.chains.after(*next)) {
        if (!next->suited && outline.hand.naturals.contains(next->body)) reply = next;
    }
    const int reply_grade =
        reply == nullptr ? -1 : grade_of(opponents_.safety(*reply, top_suit(outline.hand, reply->top)));
    inputs.add(layout_.recapture(party, form.size - 1, 1 + reply_grade));
}

}  // namespace cutwork::hands
