// Arrangements as the caller sees them: locked plays are set aside, the other cards are searched
// (arranger.hpp), and the plays are put in the order of display.

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "hands/arrange/arranger.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/game/card_assigner.hpp"
#include "hands/moves/readings.hpp"

namespace cutwork::hands {
namespace {

struct LaidPlay {
    Pattern pattern;
    Play play;
};

/// Moves a lock's cards out of `cards`. Where either lacks suits, any card of the rank will do.
Hand take_cards(const CompiledGame& game, const Hand& lock, std::vector<Card>& cards, Notation notation) {
    PackedHand taken;
    for (const Card wanted : lock.cards()) {
        const auto held = std::find_if(cards.begin(), cards.end(), [&](Card card) {
            return card == wanted || (card.rank == wanted.rank && (is_bare(card) || is_bare(wanted)));
        });
        if (held == cards.end())
            throw InputError(fmt::format("the hand has no \"{}\" left for it", to_string(wanted, notation)));
        game.deck().add(taken, *held);
        cards.erase(held);
    }
    return hand_of(taken);
}

/// Reads a lock as a bomb if it can be, else as a play that need not be the last, and as strong as it can be.
LaidPlay lay_lock(const CompiledGame& game, const Hand& lock, std::vector<Card>& cards, Notation notation) {
    if (lock.empty()) throw InputError("it has no cards");
    static_cast<void>(game.holding(lock, game.plain_solver(), Question::plays));  // Its suits may be needed.
    const Hand taken = take_cards(game, lock, cards, notation);
    const Holding holding = game.holding(taken, game.plain_solver(), Question::plays);
    const std::vector<Reading> readings = readings_of(game, holding);
    if (readings.empty()) throw InputError(why_no_play(game, holding));
    const auto merit = [](const Reading& reading) {
        const Form& form = *reading.pattern.form;
        return std::tuple(form.bomb, !form.last_only, form.step, reading.strength.height, -form.kickers);
    };
    LaidPlay laid{std::max_element(readings.begin(), readings.end(), [&](const Reading& a, const Reading& b) {
                      return merit(a) < merit(b);
                  })->pattern};
    CardAssigner(game, taken).assign(laid.pattern, {}, laid.play);
    return laid;
}

/// Lays the locks, and takes their cards out of the hand.
std::vector<LaidPlay> lay_locks(const CompiledGame& game, Hand& hand, const ArrangeOptions& options) {
    if (options.locks.empty()) return {};
    std::vector<Hand> locks = options.locks;
    std::stable_partition(locks.begin(), locks.end(), [](const Hand& lock) { return lock.has_suits(); });
    std::vector<Card> cards = hand.cards();
    std::vector<LaidPlay> laid;
    for (const Hand& lock : locks) {
        try {
            laid.push_back(lay_lock(game, lock, cards, options.notation));
            if (std::count_if(laid.begin(), laid.end(),
                              [](const LaidPlay& play) { return play.pattern.form->last_only; }) > 1)
                throw InputError("it must be the last play, and so must another lock");
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("cannot lock \"{}\": {}", spell(lock.cards(), options.notation), error.draft()));
        }
    }
    PackedHand rest;
    for (const Card card : cards) game.deck().add(rest, card);
    hand = hand_of(rest);
    return laid;
}

/// Bombs come first, from weak to strong, and then the other plays, the longest first and from low to high.
auto place_in_display(const Pattern& play) {
    const Form& form = *play.form;
    return std::tuple(!form.bomb, form.bomb ? form.step : 0, form.bomb ? form.size : -form.size,
                      tier_of(play), form.height, form.kind, play.reading, play.suit, play.cards.naturals);
}

Arrangement lay_out(const CompiledGame& game, const Hand& hand, std::vector<Pattern> patterns,
                    const std::vector<LaidPlay>& locks, int bomb_worth) {
    const auto is_before = [](const Pattern& a, const Pattern& b) {
        return place_in_display(a) < place_in_display(b);
    };
    std::sort(patterns.begin(), patterns.end(), is_before);
    CardAssigner assigner(game, hand);
    for (const Pattern& pattern : patterns) assigner.reserve(fixed_suits(pattern));
    Arrangement arrangement;
    arrangement.plays.reserve(patterns.size() + locks.size());
    for (const Pattern& pattern : patterns)
        assigner.assign(pattern, fixed_suits(pattern), arrangement.plays.emplace_back());
    for (const LaidPlay& lock : locks) {
        const auto place = std::upper_bound(patterns.begin(), patterns.end(), lock.pattern, is_before);
        arrangement.plays.insert(arrangement.plays.begin() + (place - patterns.begin()), lock.play);
        patterns.insert(place, lock.pattern);
    }
    for (const Pattern& pattern : patterns) arrangement.bombs += static_cast<int>(pattern.form->bomb);
    arrangement.score = arrangement.count() - arrangement.bombs - bomb_worth * arrangement.bombs;
    return arrangement;
}

}  // namespace

std::vector<Arrangement> Game::arrangements(const Hand& hand, std::size_t count,
                                            const ArrangeOptions& options) const {
    const CompiledGame& game = *compiled_;
    if (options.bomb_worth < 0 || options.bomb_worth > max_cost)
        throw InputError(fmt::format("a bomb cannot be worth {}; its worth is from 0 to {}",
                                     options.bomb_worth, max_cost));
    if (count == 0 || count > max_arrangements)
        throw InputError(
            fmt::format("cannot give {} arrangements; ask for 1 to {}", count, max_arrangements));
    Holding holding = game.holding(hand, game.plain_solver(), Question::plays);
    Hand rest = hand;
    const std::vector<LaidPlay> locks = lay_locks(game, rest, options);
    if (!locks.empty()) holding = game.holding(rest, game.plain_solver(), Question::plays);
    for (const LaidPlay& lock : locks) holding.has_last_play |= lock.pattern.form->last_only;

    StopPoller poller(options.control);
    std::vector<Arrangement> best;
    for (std::vector<Pattern>& patterns : best_arrangements(game, holding, options.bomb_worth, count, poller))
        best.push_back(lay_out(game, rest, std::move(patterns), locks, options.bomb_worth));
    return best;
}

Arrangement Game::arrange(const Hand& hand, const ArrangeOptions& options) const {
    return std::move(arrangements(hand, 1, options).front());
}

}  // namespace cutwork::hands
