#include "hands/game/compiled_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"

namespace cutwork::hands {
namespace {

std::u32string_view tabulated_arcs(std::string_view name, std::string_view toml) {
    for (const TabulatedGame& game : tabulated_games()) {
        if (game.name == name && toml == built_in_rules(name)) return game.arcs;
    }
    return {};
}

}  // namespace

CompiledGame::CompiledGame(std::string toml, std::string_view source, std::optional<Rank> level)
    : toml_(std::move(toml)),
      level_(level),
      rules_(read_rules(toml_, source)),
      deck_(rules_, level),
      tables_(rules_, deck_),
      has_flushes_(std::any_of(rules_.kinds.begin(), rules_.kinds.end(),
                               [](const Kind& kind) { return kind.shape == Shape::flush; })),
      plain_solver_(tables_, prices_of({}, false)) {
    if (const std::u32string_view arcs = tabulated_arcs(rules_.name, toml_); !arcs.empty())
        automaton_ = {arcs, forms().slots(),
                      most_cards_for_automaton(plain_solver_, deck_, rules_.hand_size)};
    for (const Kind& kind : rules_.kinds) kinds_.push_back(kind.name);
}

CompiledGame::~CompiledGame() {
    for (const auto& kept : kept_solvers_) delete kept.load();
}

int CompiledGame::kind_named(std::string_view name) const {
    const auto kind = rules_.kind_named(detail::lower_case(name));
    if (!kind) {
        throw InputError(fmt::format("{} is not a kind of play in {}; its kinds are {}", detail::quote(name),
                                     rules_.name, in_words(kinds_, "and")));
    }
    return *kind;
}

Prices CompiledGame::prices_of(const Costs& costs, bool keep_bombs) const {
    Prices prices{.keeps_bombs = keep_bombs};
    for (std::size_t kind = 0; kind < rules_.kinds.size(); ++kind) {
        prices.by_kind[kind] = score_of_play(keep_bombs && rules_.kinds[kind].bomb ? 0 : 1);
    }
    for (const auto& [name, cost] : costs) {
        const int kind = kind_named(name);
        if (cost < 0 || cost > max_cost) {
            throw InputError(
                fmt::format("{} cannot cost {}; a cost is from 0 to {}", kinds_[kind], cost, max_cost));
        }
        prices.by_kind[kind] = score_of_play(cost);
    }
    return prices;
}

BorrowedSolver CompiledGame::solver_at(const Prices& prices) const {
    if (prices == plain_solver_.prices()) return BorrowedSolver(plain_solver_);
    std::unique_ptr<const CostedSolver> made;
    for (auto& place : kept_solvers_) {
        const CostedSolver* kept = place.load(std::memory_order_acquire);
        if (kept == nullptr) {
            if (!made) made = std::make_unique<CostedSolver>(tables_, prices);
            if (place.compare_exchange_strong(kept, made.get())) return BorrowedSolver(*made.release());
        }
        if (kept->prices() == prices) return BorrowedSolver(*kept);
    }
    return BorrowedSolver(made ? std::move(made) : std::make_unique<const CostedSolver>(tables_, prices));
}

void CompiledGame::check_hand(const Hand& hand, const CostedSolver& solver, Question question) const {
    if (!deck_.holds(packing_of(hand))) {
        PackedHand again;
        for (const Card card : hand.cards()) deck_.add(again, card);
    }
    const auto need_suits = [&](std::string_view why) {
        throw InputError(
            fmt::format("every card needs its suit, as in \"9h\", because in {} {}", rules_.name, why));
    };
    if (deck_.suit_makes_wild()) need_suits("a card's suit can make it wild");
    if (has_flushes_) need_suits("cards of one suit make a flush");
    if (solver.prices_suits()) need_suits("straight flushes have their own cost here");
    if (question != Question::split && !forms().suited().empty())
        need_suits("a run of one suit is a play of its own");
    if (question == Question::beat && deck_.ranks_suits()) need_suits("suits break ties");
}

template <std::size_t Count>
bool CompiledGame::look_up(const Hand* hands, std::uint8_t* plays) const {
    const auto is_read = [&](const Hand& hand) {
        return hand.size() <= automaton_.most_cards && deck_.holds(packing_of(hand));
    };
    if (!std::all_of(hands, hands + Count, is_read)) return false;
    automaton_.read<Count>(deck_, hands, plays);
    return true;
}

int CompiledGame::fewest(const Hand& hand, const CostedSolver& solver, StopPoller& poller) const {
    if (std::uint8_t plays = 0; &solver == &plain_solver_ && look_up<1>(&hand, &plays)) return plays;
    return plays_of(best_score(solver, holding(hand, solver, Question::split), poller));
}

void CompiledGame::fewest_of_each(std::span<const Hand> hands, std::span<std::uint8_t> plays,
                                  const CostedSolver& solver, detail::Monitor& monitor) const {
    constexpr std::size_t together = 16;
    const bool is_plain = &solver == &plain_solver_;
    StopPoller poller(monitor);
    for (std::size_t first = 0; first < hands.size(); first += together) {
        poller.step();
        const auto some = hands.subspan(first, std::min(together, hands.size() - first));
        if (is_plain && some.size() == together && look_up<together>(some.data(), &plays[first])) continue;
        std::ranges::transform(some, &plays[first],
                               [&](const Hand& hand) { return fewest(hand, solver, poller); });
    }
}

bool CompiledGame::is_half_step(const Pattern& pattern) const {
    return rules_.wild.alone == Alone::half_step && pattern.form->size == 1 && pattern.cards.wilds == 1;
}

bool CompiledGame::is_top_set(const Pattern& pattern) const {
    return rules_.wild.alone == Alone::top && forms().has_fixed_rank(*pattern.form, pattern.cards);
}

}  // namespace cutwork::hands
