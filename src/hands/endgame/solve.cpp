// `Game::solve`: checks the question, and answers it from the search's verdicts on single moves. Moves are
// tried in an order that depends on the position alone, so the same question always gets the same answer.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/endgame/compiled_deal.hpp"
#include "hands/endgame/search.hpp"
#include "hands/moves/readings.hpp"

namespace cutwork::hands {
namespace endgame {
namespace {

std::string named(std::string_view option) {
    return detail::option_name(option, fmt::format("--{}", option));
}

void check_cards(const CompiledGame& game, std::span<const Hand> hands, const SolveOptions& options) {
    if (hands.size() < 2 || hands.size() > max_seats) {
        throw InputError(fmt::format("an endgame has 2 to {} hands, as in \"3455KK / 345522\", not {}",
                                     max_seats, hands.size()));
    }
    PackedHand seen;
    const auto add = [&](const Hand& cards, std::string_view whose) {
        seen.size = 0;  // Only one hand at a time is held to the limit on a hand's size.
        try {
            for (const Card card : cards.cards()) game.deck().add(seen, card, options.notation);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} share more cards than the deck has: {}", whose, error.draft()));
        }
    };
    int cards = 0;
    for (const Hand& hand : hands) {
        if (hand.empty())
            throw InputError(
                fmt::format("the hand of seat {} is empty, so the game is over", &hand - hands.data() + 1));
        add(hand, "the hands");
        cards += hand.size();
    }
    if (options.beat) add(*options.beat, "the hands and the play to beat");
    if (cards > most_cards)
        throw InputError(
            fmt::format("the hands hold {} cards, and an endgame may have at most {}", cards, most_cards));
}

/// Two hands are always opponents. More are the seats of a whole table, or else it is in doubt which seats
/// they are, and whether one that is missing has won already.
Sides sides_for(const Rules& rules, std::string_view given, int seats) {
    const std::optional<Sides> sides = !given.empty() ? Sides::named(given)
                                       : seats == 2   ? Sides{}
                                                      : rules.sides;
    if (sides && (sides->each_alone() || std::ssize(sides->letters) == seats)) return *sides;
    const std::string wanted =
        fmt::format(R"(two sides with a letter for each of the {} seats, such as {}, or be "alone")", seats,
                    seats == 3 ? "ABB" : std::string_view("ABAB", seats));
    if (!given.empty())
        throw InputError(
            fmt::format("{} must name {}, not {}", named("sides"), wanted, detail::quote(given)));
    const std::string cause =
        sides
            ? fmt::format("{} has {} seats, and there are {} hands", rules.name, sides->letters.size(), seats)
            : fmt::format("the rules of {} do not say who plays with whom", rules.name);
    throw InputError(fmt::format("{}, so {} must name {}", cause, named("sides"), wanted));
}

/// The question is whether the side to move can force a win, so all other seats count as one side.
std::vector<int> teams_of(const Sides& sides, int seats, int turn) {
    std::vector<int> teams(seats);
    for (int seat = 0; seat < seats; ++seat) teams[seat] = sides.are_partners(seat, turn) ? 1 : 2;
    return teams;
}

/// From 0, for a seat that the user numbered from 1.
int seat_of(int number, int seats, std::string_view option) {
    if (number < 1 || number > seats)
        throw InputError(fmt::format("{} must be a seat from 1 to {}, not {}", named(option), seats, number));
    return number - 1;
}

/// The state of the trick, with seats from 0.
struct Trick {
    std::optional<Strength> table;
    int turn = 0;
    int by = 0;
    unsigned passed = 0;
};

Trick trick_of(const CompiledGame& game, int seats, const SolveOptions& options) {
    Trick trick{.turn = seat_of(options.turn, seats, "turn")};
    trick.table = table_of(game, options.beat, options.beat_as, options.notation);
    if (!trick.table) {
        if (!options.by && options.passed.empty()) return trick;
        throw InputError(fmt::format("{} goes with {}, which was not given",
                                     named(options.by ? "by" : "passed"), named("beat")));
    }
    for (const int number : options.passed) trick.passed |= 1U << seat_of(number, seats, "passed");
    if (trick.passed != 0 && !game.rules().turns.pass_lasts_trick)
        throw InputError(
            fmt::format("in {} a pass lasts for one turn; leave out {}", game.rules().name, named("passed")));
    trick.by = options.by ? seat_of(*options.by, seats, "by") : (trick.turn + seats - 1) % seats;
    if (trick.by == trick.turn) {
        throw InputError(fmt::format("seat {} cannot beat its own play; if all others passed, leave out {}",
                                     options.turn, named("beat")));
    }
    if ((trick.passed >> trick.by & 1U) != 0) {
        throw InputError(
            fmt::format("{} cannot name seat {}, whose play is to be beaten", named("passed"), trick.by + 1));
    }
    if ((trick.passed >> trick.turn & 1U) != 0 &&
        std::ranges::none_of(game.rules().ladder, &LadderStep::after_pass))
        throw InputError(
            fmt::format("{} cannot name seat {}, which is to move", named("passed"), options.turn));
    for (int seat = (trick.by + 1) % seats; seat != trick.turn; seat = (seat + 1) % seats)
        trick.passed |= game.rules().turns.pass_lasts_trick ? 1U << seat : 0U;
    return trick;
}

std::vector<Choice> winning_moves(Search& search, Position position, bool all, detail::Monitor& monitor) {
    const std::vector<Choice> moves = search.moves(position);
    std::vector<Choice> winning;
    const auto count = static_cast<double>(moves.size());
    for (double tried = 0; const Choice move : moves) {
        monitor.begin_stage(tried / count, (tried + 1) / count);
        ++tried;
        if (search.wins(position, move)) winning.push_back(move);
        if (!all && !winning.empty()) break;
    }
    return winning;
}

Hand without(const Game& game, const Hand& hand, const Play& play) {
    std::vector<Card> cards = hand.cards();
    for (const Card card : play.cards) cards.erase(std::ranges::find(cards, card));
    return game.hand(cards);
}

/// The winners take their first winning move, and the losers the move that looks best.
std::vector<Turn> play_out(const Game& game, const CompiledDeal& compiled, Search& search, Position position,
                           std::vector<Hand> hands, bool wins) {
    const Deal& deal = compiled.deal();
    const int first = position.turn;
    std::vector<Turn> line;
    while (true) {
        const int seat = position.turn;
        const std::vector<Choice> moves = search.moves(position);
        const bool is_winner = deal.are_partners(seat, first) == wins;
        const auto move = std::ranges::find_if(
            moves, [&](Choice choice) { return !is_winner || search.wins(position, choice); });
        assert(move != moves.end());
        line.push_back({seat + 1, compiled.in_cards(seat, *move, hands[seat])});
        hands[seat] = without(game, hands[seat], line.back().play);
        if (hands[seat].empty()) return line;
        position = deal.after(position, *move);
        // A seat that is out of the trick does not pass again unless it has a choice.
        while (position.has_passed() && !deal.can_play(position)) position = deal.after(position, nullptr);
    }
}

}  // namespace
}  // namespace endgame

Solution Game::solve(std::span<const Hand> hands, const SolveOptions& options) const {
    using namespace endgame;
    if (const std::string& reason = compiled_->rules().turns.unsupported; !reason.empty())
        throw InputError(
            fmt::format("endgames of {} cannot be solved, because its turns have {}", name(), reason));
    check_cards(*compiled_, hands, options);
    const auto seats = static_cast<int>(hands.size());
    const Trick trick = trick_of(*compiled_, seats, options);
    const Sides sides = sides_for(compiled_->rules(), options.sides, seats);

    detail::Monitor monitor(options.control);
    const CompiledDeal compiled(*compiled_, hands, teams_of(sides, seats, trick.turn), trick.table, trick.by,
                                monitor);
    Position start{0, compiled.first_table(), static_cast<std::uint8_t>(trick.turn),
                   static_cast<std::uint8_t>(trick.passed)};
    for (const CardSet cards : compiled.deal().cards) start.held |= cards;
    Search search(compiled.deal(), monitor, compiled.bytes());

    Solution solution;
    for (const Choice move : winning_moves(search, start, options.all, monitor))
        solution.moves.push_back(compiled.in_cards(trick.turn, move, hands[trick.turn]));
    solution.wins = !solution.moves.empty();
    monitor.begin_stage(1, 1);
    if (options.line)
        solution.line = play_out(*this, compiled, search, start, {hands.begin(), hands.end()}, solution.wins);
    return solution;
}

}  // namespace cutwork::hands
