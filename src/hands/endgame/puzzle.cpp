#include "hands/endgame/puzzle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/endgame/deal.hpp"
#include "hands/moves/readings.hpp"
#include "hands/table/telling.hpp"

namespace cutwork::hands::endgame {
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

World world_at(const Referee& referee, const Puzzle& puzzle, const SolveOptions& options) {
    World world{referee.opening({})};
    PublicState& state = world.state;
    state.table = puzzle.trick.table;
    if (options.beat) state.table_cards = referee.faces().pile_of(*options.beat);
    state.owner = puzzle.trick.by;
    state.turn = puzzle.trick.turn;
    for (int seat = 0; seat < referee.seats(); ++seat) {
        world.hands[seat] = referee.faces().pile_of(puzzle.hands[seat]);
        state.seats[seat].passed = (puzzle.trick.passed >> seat & 1U) != 0;
    }
    return world;
}

/// Makes the moves of `options.after`, at a table whose deal is the puzzle's hands.
void make_moves(const Game& game, const CompiledGame& compiled, const Sides& sides,
                const SolveOptions& options, Puzzle& puzzle) {
    TableRule rule;
    for (const Hand& hand : puzzle.hands) rule.deal.push_back(hand.size());
    const Referee referee(compiled, rule, sides);
    StopPoller poller(options.control);
    LegalActions legal(referee, poller);
    World world = world_at(referee, puzzle, options);
    const PublicState& state = world.state;
    for (std::size_t index = 0; index < options.after.size(); ++index) {
        Hand& hand = puzzle.hands[state.turn];
        HeldMove made;
        try {
            made = held_move(game, referee, world, hand, options.after[index], options.notation);
        } catch (const InputError& error) {
            blame(options.after, index, state.turn, error.draft(), options.notation);
        }
        if (made.kept.empty()) {
            throw InputError(fmt::format("seat {} is out after play {} of {}, so the game is over",
                                         state.turn + 1, index + 1, named("after")));
        }
        hand = made.kept;
        referee.apply(world, made.action);
        // As in a line, a seat that is out of the trick does not pass again unless it has a choice.
        while (state.seats[state.turn].passed && legal.list(state, world.hand()).size() == 1)
            referee.apply(world, {});
    }
    puzzle.trick = {state.table, state.turn, state.owner};
    for (int seat = 0; seat < referee.seats(); ++seat)
        puzzle.trick.passed |= state.seats[seat].passed ? 1U << seat : 0U;
}

}  // namespace

Puzzle puzzle_of(const Game& game, const CompiledGame& compiled, std::span<const Hand> hands,
                 const SolveOptions& options) {
    if (const std::string& reason = compiled.rules().turns.unsupported; !reason.empty())
        throw InputError(
            fmt::format("endgames of {} cannot be solved, because its turns have {}", game.name(), reason));
    check_cards(compiled, hands, options);
    const auto seats = static_cast<int>(hands.size());
    Puzzle puzzle{{hands.begin(), hands.end()}, trick_of(compiled, seats, options)};
    const Sides sides = sides_for(compiled.rules(), options.sides, seats);
    if (!options.after.empty()) make_moves(game, compiled, sides, options, puzzle);
    puzzle.sides = teams_of(sides, seats, puzzle.trick.turn);
    return puzzle;
}

}  // namespace cutwork::hands::endgame
