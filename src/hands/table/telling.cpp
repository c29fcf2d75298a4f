#include "hands/table/telling.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/moves/readings.hpp"

namespace cutwork::hands {
namespace {

/// Keeps the readings that pass the test, and returns whether there are any.
template <class Test>
bool narrow(std::vector<Reading>& readings, const Test& test) {
    std::erase_if(readings, [&](const Reading& reading) { return !test(reading); });
    return !readings.empty();
}

/// Moves the cards named out of `held`, and returns them as it held them. A card without a suit, on either
/// side, matches any of its rank, unless suits matter and that leaves a choice.
std::vector<Card> take_cards(std::vector<Card>& held, const Hand& named, bool suits_matter,
                             Notation notation) {
    std::vector<Card> taken;
    std::vector<Card> guessed;
    std::vector<Card> wanted = named.cards();
    std::stable_partition(wanted.begin(), wanted.end(), [](Card card) { return card.suit != Suit::none; });
    for (const Card card : wanted) {
        const auto matches = [&](Card own) {
            return own.rank == card.rank &&
                   (own.suit == card.suit || own.suit == Suit::none || card.suit == Suit::none);
        };
        auto found = std::ranges::find(held, card);
        if (found == held.end()) found = std::ranges::find_if(held, matches);
        if (found == held.end()) {
            throw InputError(fmt::format("it has no {}{}",
                                         std::ranges::any_of(taken, matches) ? "further " : "",
                                         to_string(card, notation)));
        }
        if (suits_matter && *found != card) guessed.push_back(*found);
        taken.push_back(*found);
        held.erase(found);
    }
    for (const Card card : guessed) {
        const auto rival =
            std::ranges::find_if(held, [&](Card own) { return own.rank == card.rank && own != card; });
        if (rival != held.end()) {
            throw InputError(fmt::format("suits matter, so say whether it is {} or {}",
                                         to_string(card, notation), to_string(*rival, notation)));
        }
    }
    return taken;
}

/// The shown cards must be the first seat's, whether it has played them or not.
void check_shown(const Replay& known, std::span<const ToldMove> history, Notation notation) {
    const PublicState& state = known.state;
    if (state.shown.empty()) return;
    const Pile others = state.turn == 0 ? Pile{} : known.hand;
    for (std::size_t index = 0; index < known.past.size(); ++index) {
        const PublicState& after = index + 1 < known.past.size() ? known.past[index + 1].before : state;
        if (!after.unplayed.contains(after.shown) || after.shown.size() > after.seats[0].left)
            blame(history, index, known.past[index].before.turn, "seat 1 could not then hold the shown cards",
                  notation);
    }
    if (state.turn == 0 && !known.hand.contains(state.shown))
        throw InputError("the shown cards are seat 1's, but it neither holds nor has played them all");
    if (!(state.unplayed - others).contains(state.shown))
        throw InputError("the hand, the history and the shown cards share more cards than the deck has");
}

}  // namespace

void blame(std::span<const ToldMove> history, std::size_t index, int seat, std::string_view reason,
           Notation notation) {
    const Hand& cards = history[index].cards;
    throw InputError(fmt::format("play {} of the history, \"{}\" by seat {}, cannot be right: {}", index + 1,
                                 cards.empty() ? "pass" : spell(cards.cards(), notation), seat + 1, reason));
}

Action action_of(const Referee& referee, const PublicState& state, const ToldMove& move, Notation notation) {
    const CompiledGame& game = referee.game();
    if (state.over) throw InputError("the deal is over");
    if (move.cards.empty()) {
        if (!state.table) throw InputError("the seat leads, so it cannot pass");
        return {};
    }
    const int left = state.seats[state.turn].left;
    if (move.cards.size() > left) throw InputError(fmt::format("the seat has only {} left", left));
    const Pile cards = referee.faces().pile_of(move.cards);
    std::vector<Reading> readings = readings_of(game, cards.holding());
    if (readings.empty()) throw InputError(why_no_play(game, cards.holding()));
    if (!move.as.empty()) readings = readings_named(game, move.cards, readings, move.as, notation);
    const bool is_last = move.cards.size() == left;
    if (!narrow(readings, [&](const Reading& one) { return is_last || !one.pattern.form->last_only; }))
        throw InputError("it may be played only to empty the hand");
    if (!narrow(readings, [&](const Reading& one) { return Referee::is_open(state, *one.pattern.form); }))
        throw InputError("the seat has passed, and is out of this trick");
    if (state.table &&
        !narrow(readings, [&](const Reading& one) { return beats(game, one.strength, *state.table); })) {
        throw InputError(fmt::format("it does not beat the {} \"{}\"", game.kinds()[state.table->form->kind],
                                     spell(referee.faces().cards_of(state.table_cards), notation)));
    }
    // Where the first seat out ends the deal, a last play's reading can matter only as a bomb.
    if (is_last && referee.rule().score != Scoring::places) {
        const auto bomb =
            std::ranges::find_if(readings, [](const Reading& one) { return one.pattern.form->bomb; });
        readings = {bomb == readings.end() ? readings.front() : *bomb};
    }
    const Reading reading = presumed_reading(game, move.cards, readings, notation);
    return {reading.pattern, reading.strength, cards};
}

HeldMove held_move(const Game& game, const Referee& referee, const World& world, const Hand& hand,
                   const ToldMove& move, Notation notation) {
    if (world.state.over) throw InputError("the deal is over");
    std::vector<Card> held = hand.cards();
    const Hand taken = game.hand(take_cards(held, move.cards, referee.faces().suits_matter(), notation));
    const Action action = action_of(referee, world.state, {taken, move.as}, notation);
    const bool is_allowed = action.is_pass()
                                ? !referee.must_play(world.state, world.hand())
                                : world.state.begun || referee.opens_rightly(action.cards, world.hand());
    if (!is_allowed) throw InputError(why_contradicted({world.state, action}));
    return {action, taken, game.hand(held)};
}

std::string why_contradicted(const Step& step) {
    return step.action.is_pass() ? "a seat that can beat the play on the table must do so"
                                 : "the first lead must have the lowest card that was dealt";
}

Pile shown_pile(const Referee& referee, const Hand& shown) {
    if (!shown.empty() && shown.size() != referee.rule().shown) {
        throw InputError(fmt::format("in {} {} cards are shown, not {}", referee.game().rules().name,
                                     referee.rule().shown, shown.size()));
    }
    return referee.faces().pile_of(shown);
}

Play play_of(CardAssigner hand, const Action& action) {
    if (action.is_pass()) return {.kind = "pass"};
    Play play;
    hand.reserve(action.cards.suits);
    hand.assign(action.pattern, action.cards.suits, play);
    return play;
}

Replay replay(const Referee& referee, const Hand& hand, std::span<const ToldMove> history, const Hand& shown,
              Notation notation) {
    Replay known{referee.opening(shown_pile(referee, shown)), referee.faces().pile_of(hand)};
    PublicState& state = known.state;
    known.past.reserve(history.size());
    for (std::size_t index = 0; index < history.size(); ++index) {
        try {
            const Action action = action_of(referee, state, history[index], notation);
            if (!(state.unplayed - known.hand).contains(action.cards))
                throw InputError(
                    "with the hand and the earlier plays, it takes more cards than the deck has");
            known.past.push_back({state, action});
        } catch (const InputError& error) {
            blame(history, index, state.turn, error.draft(), notation);
        }
        referee.apply(state, known.past.back().action);
    }
    if (state.over) throw InputError("the history ends the deal, so there is no move to make");
    if (const int left = state.seats[state.turn].left; hand.size() != left) {
        throw InputError(
            fmt::format("after this history seat {} is to move with {} cards, but the hand has {}",
                        state.turn + 1, left, hand.size()));
    }
    check_shown(known, history, notation);
    Hands held{state.shown};
    held[state.turn] = known.hand;
    if (const auto index = referee.first_contradiction(known.past, held))
        blame(history, *index, known.past[*index].before.turn, why_contradicted(known.past[*index]),
              notation);
    if (const Pile lowest = referee.lowest_card(); !lowest.empty()) {
        const Pile& opener = history.empty() ? known.hand : known.past.front().action.cards;
        if (!referee.opens_rightly(opener, lowest)) {
            const std::string reason = fmt::format("seat 1 holds the lowest card, {}, and must lead it",
                                                   spell(referee.faces().cards_of(lowest), notation));
            if (history.empty()) throw InputError(reason + ", but the hand lacks it");
            blame(history, 0, 0, reason, notation);
        }
    }
    return known;
}

}  // namespace cutwork::hands
