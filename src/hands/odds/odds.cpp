// Odds over deals: the choice of method, and the two methods that look at one hand after another.

#include "cutwork/hands/odds.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "core/run/split_mix.hpp"
#include "core/run/wilson_interval.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/automaton/holding_deals.hpp"
#include "hands/automaton/path_sum.hpp"
#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {
namespace {

/// So few patterns are solved one by one sooner than an automaton is built.
constexpr DoubleWord few_patterns = 20'000;
/// Where suits matter each pattern is solved on its own, and these take a minute or two of one core.
constexpr DoubleWord most_patterns_by_suit = 100'000'000;
/// No single deck has more patterns of ranks, and two decks have as many at 19 cards.
constexpr DoubleWord most_patterns_by_rank = 2'000'000'000;

/// Solves a hand of each pattern.
class Enumeration {
public:
    Enumeration(const CostedSolver& solver, const DealSpace& deals) : solver_(solver), deals_(deals) {}

    DealsByPlays run(detail::Monitor& monitor) const {
        std::vector<Prefix> tasks;
        walk({.cards = deals_.cards()}, 1 + deals_.patterns() / 1024,
             [&](const Prefix& part) { tasks.push_back(part); });
        return sum_of_tasks(monitor, tasks.size(),
                            [&](std::size_t task, DealsByPlays& totals, StopPoller& poller) {
                                walk(tasks[task], 0, [&](const Prefix& whole) {
                                    poller.step();
                                    totals[plays_of(best_score(solver_, whole.hand, poller))] += whole.deals;
                                });
                            });
    }

private:
    /// The cards taken from the piles before `pile`, and how many are still to come.
    struct Prefix {
        Holding hand;
        DoubleWord deals = 1;
        int pile = DeckPile::wild_slot;
        int cards = 0;
    };

    /// Extends the prefix in every way, until it is whole or at most `patterns` begin with it.
    template <class Visit>
    void walk(const Prefix& prefix, DoubleWord patterns, const Visit& visit) const {
        if (prefix.cards == 0 || deals_.patterns(prefix.pile, prefix.cards) <= patterns) return visit(prefix);
        deals_.for_each_count(prefix.pile, prefix.cards, [&](int count, unsigned ways) {
            Prefix next{prefix.hand, prefix.deals * ways, prefix.pile + 1, prefix.cards - count};
            deals_.pile(prefix.pile).add_to(next.hand, count);
            walk(next, patterns, visit);
        });
    }

    const CostedSolver& solver_;
    const DealSpace& deals_;
};

/// Counts random deals by what `outcome` says of each. A task has a stream of its own, so threads change
/// nothing.
template <class Outcome>
DealsByPlays sample(const DealSpace& deals, std::uint64_t samples, std::uint64_t seed,
                    detail::Monitor& monitor, const Outcome& outcome) {
    Holding held;
    std::vector<const DeckPile*> unseen;
    for (const DeckPile& pile : deals.piles()) {
        pile.add_to(held, pile.held);
        unseen.insert(unseen.end(), pile.unseen, &pile);
    }
    const auto drawn = static_cast<std::size_t>(deals.cards() - held.stock.size());
    constexpr std::uint64_t samples_a_task = 1024;
    const std::uint64_t tasks = (samples - 1) / samples_a_task + 1;
    return sum_of_tasks(monitor, tasks, [&](std::size_t task, DealsByPlays& totals, StopPoller& poller) {
        SplitMix random(seed, task);
        std::vector<const DeckPile*> deck = unseen;
        for (auto left = std::min(samples_a_task, samples - task * samples_a_task); left > 0; --left) {
            Holding hand = held;
            for (std::size_t card = 0; card < drawn; ++card) {  // The first steps of a Fisher-Yates shuffle.
                std::swap(deck[card], deck[card + random.below(deck.size() - card)]);
                deck[card]->add_to(hand, 1);
            }
            ++totals[outcome(hand, poller)];
        }
    });
}

DealsByPlays count_by_plays(const CompiledGame& game, const DealSpace& deals, detail::Monitor& monitor) {
    if (deals.patterns() > (deals.by_suit() ? most_patterns_by_suit : most_patterns_by_rank)) {
        throw LimitError(
            fmt::format("the exact odds are out of reach, as {} has {:.1e} different hands here; name more "
                        "of the cards, or "
                        "give {} for an estimate",
                        game.rules().name, static_cast<double>(deals.patterns()),
                        detail::option_name("samples=100000", "--samples 100000")));
    }
    if (deals.by_suit() || deals.patterns() <= few_patterns)
        return Enumeration(game.plain_solver(), deals).run(monitor);
    return sum_over_paths(game.plain_solver(), deals, monitor);
}

bool can_make(const Forms& forms, const std::vector<const Form*>& wanted, const Holding& hand) {
    bool found = false;
    for (std::size_t index = 0; index < wanted.size() && !found; ++index)
        for_each_pattern(forms, *wanted[index], hand.stock, hand.suits,
                         [&](const Pattern&) { found = true; });
    return found;
}

Chance chance_of(DealCount deals, const Odds& odds) {
    const auto all = static_cast<double>(odds.deals);
    const double share = static_cast<double>(deals) / all;
    if (odds.exact) return {deals, share, share, share};
    const auto [low, high] = wilson_interval(static_cast<double>(deals), all);
    return {deals, share, low, high};
}

std::vector<const Form*> forms_named(const CompiledGame& game, const std::vector<std::string>& names) {
    std::array<bool, most_kinds> is_named{};
    for (const std::string& name : names) is_named[game.kind_named(name)] = true;
    std::vector<const Form*> forms;
    for (const Form& form : game.forms().all()) {
        if (is_named[form.kind]) forms.push_back(&form);
    }
    return forms;
}

DealSpace deals_of(const CompiledGame& game, const Hand& held, const OddsOptions& options, bool by_suit) {
    const int cards = options.cards.value_or(game.rules().hand_size);
    if (cards < 1 || cards > max_hand_size)
        throw InputError(fmt::format("a deal has from 1 to {} cards, not {}", max_hand_size, cards));
    if (held.size() > cards) {
        throw InputError(fmt::format("{} cards are held, but a deal has only {}; {} sets its size",
                                     held.size(), cards, detail::option_name("cards", "--cards")));
    }
    const std::vector<Card> held_cards = held.cards();
    for (const std::vector<Card>* named : {&held_cards, &options.without}) {
        for (const Card card : *named) {
            PackedHand alone;
            game.deck().add(alone, card);
            if (by_suit ||
                game.deck().suit_makes_wild())  // This throws, with the reason, if the card has no suit.
                static_cast<void>(game.holding(hand_of(alone), game.plain_solver(), Question::plays));
        }
    }
    return {game.deck(), cards, held_cards, options.without, by_suit};
}

}  // namespace

std::string to_string(DealCount deals) {
    return fmt::to_string(deals);
}

Odds Game::odds(const Hand& held, const OddsOptions& options) const {
    const CompiledGame& game = *compiled_;
    const std::string samples_name = detail::option_name("samples", "--samples");
    if (options.samples == 0U) throw InputError(fmt::format("{} must be at least 1", samples_name));
    if (options.seed && !options.samples)
        throw InputError(fmt::format("{} goes with {}", detail::option_name("seed", "--seed"), samples_name));
    const bool asks_plays = options.holds.empty();
    const std::vector<const Form*> wanted = forms_named(game, options.holds);
    const bool by_suit = asks_plays ? !game.plain_solver().suited().empty()
                                    : std::any_of(wanted.begin(), wanted.end(), std::mem_fn(&Form::suited));
    const DealSpace deals = deals_of(game, held, options, by_suit);
    detail::Monitor monitor(options.control);

    Odds odds{.deals = deals.deals()};
    DealsByPlays totals{};  // With `holds`, a deal counts under 1 if it can make the play.
    if (options.samples) {
        odds = {.exact = false,
                .deals = *options.samples,
                .seed = options.seed ? *options.seed : SplitMix::fresh_seed()};
        totals = sample(deals, *options.samples, *odds.seed, monitor,
                        [&](const Holding& hand, StopPoller& poller) {
                            return asks_plays ? plays_of(best_score(game.plain_solver(), hand, poller))
                                              : static_cast<int>(can_make(game.forms(), wanted, hand));
                        });
    } else if (asks_plays) {
        totals = count_by_plays(game, deals, monitor);
    } else {
        totals[1] = count_holding(game.forms(), wanted, deals, monitor);
    }
    if (!asks_plays) odds.holding = chance_of(totals[1], odds);
    for (int plays = 1; asks_plays && plays <= deals.cards(); ++plays) {
        if (totals[plays] > 0) odds.plays[plays] = chance_of(totals[plays], odds);
    }
    return odds;
}

}  // namespace cutwork::hands
