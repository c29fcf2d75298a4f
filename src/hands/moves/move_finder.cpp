#include "hands/moves/move_finder.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "hands/game/card_assigner.hpp"

namespace cutwork::hands {
namespace {

/// So many take a few hundred megabytes. Only a hand far larger than any deal comes near.
constexpr std::size_t most_moves = 1'000'000;

[[noreturn]] void refuse_too_many_moves() {
    throw MemoryLimitError(fmt::format(
        "the hand has more than {} moves; ask about fewer cards, or give a play to beat", most_moves));
}

}  // namespace

std::span<const FoundMove* const> MoveFinder::find(const Hand& hand, const std::optional<Strength>& table) {
    list(game_.holding(hand, solver_, table ? Question::beat : Question::plays), table,
         hand.has_suits() && (game_.deck().ranks_suits() || !game_.forms().suited().empty()), hand.size());
    return rank();
}

std::span<const FoundMove* const> MoveFinder::list(const Holding& cards, const std::optional<Strength>& table,
                                                   bool by_suit, int size) {
    hand_ = cards;
    size_ = size;
    whole_.reset();
    table_ = table;
    by_suit_ = by_suit;
    is_plain_ = !by_suit_ && hand_.stock.wilds == 0;
    if (by_suit_) significant_ = significant_cards(hand_);
    moves_.clear();
    details_.clear();
    moves_.reserve(128);
    game_.form_index().for_each_within(
        hand_.stock, [&](const Form& form) { add_moves_of(form); }, table ? table->form : nullptr);

    distinct_.resize(moves_.size());
    std::iota(distinct_.begin(), distinct_.end(), moves_.data());
    if (!is_plain_) drop_repeats();
    return distinct_;
}

Score MoveFinder::whole_score() {
    if (whole_) return *whole_;
    const MinimalAutomaton* automaton = game_.automaton_for(solver_, size_);
    whole_ = automaton != nullptr ? score_of_play(1) * automaton->read(hand_.stock)
                                  : best_score(solver_, hand_, poller_);
    return *whole_;
}

std::span<const FoundMove* const> MoveFinder::rank() {
    if (is_plain_) {
        score_plain_rests();
    } else {
        score_rests();
        sort_by_strength();
    }
    sort_by_score();
    return sorted_;
}

void MoveFinder::add_moves_of(const Form& form) {
    if (form.last_only ? form.size != size_ : form.size > size_) return;
    if (table_ && !may_beat(game_, form, *table_)) return;
    if (is_plain_) {
        // Without suits or wild cards, the form alone decides how strong its plays are.
        if (table_ && !beats(game_, strength_of(game_, {&form, form.body, {form.body}}, {}), *table_)) return;
        // A last play short of kickers can be the same cards as the longer run that was found just before it.
        const Form* before = moves_.empty() ? nullptr : moves_.back().pattern.form;
        if (form.last_only && before != nullptr && before->kind == form.kind && before->top == form.top)
            return;
        if (form.kickers == 0) return keep({{&form, form.body, {form.body}}});
        return add_plain_kickers(form, form.body, form.room, form.kickers, game_.forms().slots_rising());
    }
    for_each_pattern(game_.forms(), form, hand_.stock, hand_.suits, [&](const Pattern& pattern) {
        if (!game_.allows(pattern)) return;
        const bool settled = !by_suit_ || pattern.suit != Suit::none;
        choose_suits(pattern, settled ? RankCounts() : pattern.cards.naturals.ordinary(), 0,
                     fixed_suits(pattern));
    });
}

/// `for_each_completion` for natural cards alone. Which slots can give a kicker is a toss-up to the
/// processor, so they are gathered without a branch.
void MoveFinder::add_plain_kickers(const Form& form, RankCounts cards, RankCounts room, int pending,
                                   std::span<const int> slots) {
    const RankCounts open = (hand_.stock.naturals - cards).with_at_least(form.kicker_size).within(room);
    std::array<int, slot_count> givers{};
    std::size_t count = 0;
    for (const int slot : slots) {
        givers[count] = slot;
        count += static_cast<std::size_t>(open[slot] != 0);
    }
    for (std::size_t index = 0; index < count; ++index) {
        const RankCounts more = cards + RankCounts::of(givers[index], form.kicker_size);
        if (pending == 1) {
            keep({{&form, more, {more}}});
        } else {
            add_plain_kickers(form, more, room_after(form, room, givers[index]), pending - 1,
                              std::span(givers).first(index + 1));
        }
    }
}

/// Gives a suit to each card of `undecided`, those of a rank in rising order from `first_suit`.
/// Of the cards whose suits are not significant, it tries only the first.
void MoveFinder::choose_suits(const Pattern& pattern, RankCounts undecided, int first_suit,
                              const SuitCounts& chosen) {
    if (undecided.empty()) return add(pattern, chosen);
    const int slot = undecided.lowest_slot();
    const RankCounts card = RankCounts::of(slot);
    bool tried_insignificant = false;
    for (int suit = first_suit; suit < 4; ++suit) {
        if (chosen[suit][slot] == hand_.suits[suit][slot]) continue;
        if (significant_[suit][slot] == 0 && std::exchange(tried_insignificant, true)) continue;
        SuitCounts next = chosen;
        next[suit] += card;
        choose_suits(pattern, undecided - card, undecided[slot] > 1 ? suit : 0, next);
    }
}

void MoveFinder::add(const Pattern& pattern, const SuitCounts& suits) {
    poller_.step();
    const Strength strength = strength_of(game_, pattern, suits);
    if (table_ && !beats(game_, strength, *table_)) return;
    Holding rest{hand_.stock - pattern.cards};
    if (by_suit_) {
        for (int suit = 0; suit < 4; ++suit)
            rest.suits[suit] = significant_[suit].common_with(hand_.suits[suit] - suits[suit]);
        rest.suits = significant_cards(rest);
        if (!game_.deck().ranks_suits()) std::sort(rest.suits.begin(), rest.suits.end());
    }
    keep({.pattern = pattern, .detail = static_cast<std::uint32_t>(details_.size())});
    details_.push_back({suits, strength, rest});
}

inline void MoveFinder::keep(const FoundMove& move) {
    poller_.step();
    if (moves_.size() == most_moves) refuse_too_many_moves();
    moves_.push_back(move);
}

/// The cards whose suits the rules can see: those that break ties, or could be part of a suited play.
SuitCounts MoveFinder::significant_cards(const Holding& hand) const {
    if (game_.deck().ranks_suits()) return hand.suits;
    SuitCounts significant{};
    for (int suit = 0; suit < 4; ++suit) {
        const RankCounts held = hand.suits[suit];
        if (held.empty()) continue;
        for (const Form* form : game_.forms().suited()) {
            if (form->shape == Shape::flush && held.total() >= form->size) significant[suit] = held;
            if (form->shape == Shape::run && cover(form->body, usable(*form, {held, hand.stock.wilds})))
                significant[suit] = significant[suit].joined(held.within(form->body.with_at_least(1)));
        }
    }
    return significant;
}

/// Leaves the first of each move, with those that leave the same cards together.
void MoveFinder::drop_repeats() {
    const auto identity = [&](const FoundMove* move) {
        const MoveDetail& detail = details_[move->detail];
        return std::tie(detail.rest.stock.naturals, detail.rest.stock.wilds, detail.rest.suits,
                        move->pattern.form->kind, detail.strength.height, detail.strength.suit_height);
    };
    std::stable_sort(distinct_.begin(), distinct_.end(),
                     [&](const FoundMove* a, const FoundMove* b) { return identity(a) < identity(b); });
    distinct_.erase(
        std::unique(distinct_.begin(), distinct_.end(),
                    [&](const FoundMove* a, const FoundMove* b) { return identity(a) == identity(b); }),
        distinct_.end());
}

void MoveFinder::score_plain_rests() {
    if (const MinimalAutomaton* automaton = game_.automaton_for(solver_, size_)) {
        for (FoundMove& move : moves_)
            move.rest_score = score_of_play(1) * automaton->read(hand_.stock - move.pattern.cards);
        return;
    }
    constexpr std::size_t moves_worth_a_list = 12;
    const bool is_listed = moves_.size() >= moves_worth_a_list && run_choices_.list(hand_.stock.naturals);
    set_plays_.clear();
    if (is_listed) {
        for (const FoundMove& move : moves_) {
            if (move.pattern.form->shape != Shape::run)
                set_plays_.push_back({move.pattern.reading, solver_.price(*move.pattern.form)});
        }
        run_choices_.bound_rests(set_plays_);
    }
    // The whole hand's score saves work only where the rests need the full search.
    const Score whole = is_listed || moves_.size() < 2 ? 0 : whole_score();
    auto set_play = set_plays_.begin();
    for (FoundMove& move : moves_) {
        poller_.step();
        const Form& form = *move.pattern.form;
        const ScoreBounds bounds = is_listed && form.shape != Shape::run
                                       ? (set_play++)->rest
                                       : ScoreBounds{whole - std::min(whole, solver_.price(form)), no_score};
        move.rest_score = bounds.lower == bounds.upper
                              ? bounds.upper
                              : best_score(solver_, {hand_.stock - move.pattern.cards}, poller_,
                                           {bounds.lower, bounds.upper});
    }
}

void MoveFinder::score_rests() {
    if (distinct_.empty()) return;
    const Score whole = whole_score();
    Holding last = hand_;
    Score last_score = whole;
    for (FoundMove* move : distinct_) {
        poller_.step();
        const Holding& rest = details_[move->detail].rest;
        if (rest.stock != last.stock || (!solver_.suited().empty() && rest.suits != last.suits)) {
            const Score price = solver_.price(*move->pattern.form);
            last_score = best_score(solver_, rest, poller_, {.floor = whole - std::min(whole, price)});
            last = rest;
        }
        move->rest_score = last_score;
    }
}

/// The order of `FormIndex` and of `for_each_pattern`, refined by what only suits and wild cards decide.
void MoveFinder::sort_by_strength() {
    const auto place = [&](const FoundMove* move) {
        const Form& form = *move->pattern.form;
        const Strength& strength = details_[move->detail].strength;
        // Played on another card, a half-step card is spent as the high card that it is.
        const int height =
            strength.half_step && table_ ? game_.deck().height_of(strength.rank) : strength.height;
        return std::tuple(form.step, form.step == off_ladder ? 0 : form.size, height, strength.suit_height,
                          form.size, form.kind);
    };
    const auto tie_break = [&](const FoundMove* move) {
        return std::tuple(weight_of_kickers(game_.forms(), move->pattern), move->pattern.cards.wilds, move);
    };
    std::sort(distinct_.begin(), distinct_.end(), [&](const FoundMove* a, const FoundMove* b) {
        const auto order = place(a) <=> place(b);
        return order != 0 ? order < 0 : tie_break(a) < tie_break(b);
    });
}

void MoveFinder::sort_by_score() {
    if (distinct_.size() < 2) return sorted_.assign(distinct_.begin(), distinct_.end());
    totals_.resize(distinct_.size());
    for (std::size_t index = 0; index < distinct_.size(); ++index)
        totals_[index] = distinct_[index]->rest_score + solver_.price(*distinct_[index]->pattern.form);
    order_by_score(totals_, order_);
    sorted_.resize(order_.size());
    for (std::size_t index = 0; index < order_.size(); ++index) sorted_[index] = distinct_[order_[index]];
}

}  // namespace cutwork::hands
