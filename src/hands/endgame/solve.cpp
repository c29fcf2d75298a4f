// `Game::solve`: checks the question, and answers it from the search's verdicts on single moves. Moves are
// tried in an order that depends on the position alone, so the same question always gets the same answer.

#include <algorithm>

#include "hands/endgame/compiled_deal.hpp"
#include "hands/endgame/line_finder.hpp"
#include "hands/endgame/puzzle.hpp"
#include "hands/endgame/search.hpp"

namespace cutwork::hands {
namespace endgame {
namespace {

std::vector<Choice> winning_moves(Search& search, Position position, bool all,
                                  detail::Monitor* stages = nullptr) {
    const std::vector<Choice> moves = search.moves(position);
    std::vector<Choice> winning;
    const auto count = static_cast<double>(moves.size());
    for (double tried = 0; const Choice move : moves) {
        if (stages != nullptr) stages->begin_stage(tried / count, (tried + 1) / count);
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

/// The steps that a line may take to find its first move, and each later one.
constexpr std::uint64_t first_effort = 1'000'000;
constexpr std::uint64_t later_effort = 40'000;

/// Where the effort does not suffice, the winners take their first winning move, and the losers the move that
/// looks best. Returns the first move.
Choice play_out(const Game& game, const CompiledDeal& compiled, Search& search, detail::Monitor& monitor,
                Position position, std::vector<Hand> hands, Solution& solution) {
    const Deal& deal = compiled.deal();
    int winner = 0;
    while (deal.are_partners(winner, position.turn) != solution.wins) ++winner;
    LineFinder finder(deal, monitor, winner);
    for (Choice first = nullptr;;) {
        const int seat = position.turn;
        std::optional<Choice> move =
            finder.best_move(position, solution.approximate_line ? later_effort : first_effort);
        if (!move) {
            solution.approximate_line = true;
            move = deal.are_partners(seat, winner) ? winning_moves(search, position, false).front()
                                                   : search.moves(position).front();
        }
        if (solution.line.empty()) first = *move;
        solution.line.push_back({seat + 1, compiled.in_cards(seat, *move, hands[seat])});
        hands[seat] = without(game, hands[seat], solution.line.back().play);
        if (hands[seat].empty()) return first;
        position = next_turn(deal, position, *move);
    }
}

}  // namespace
}  // namespace endgame

Solution Game::solve(std::span<const Hand> hands, const SolveOptions& options) const {
    using namespace endgame;
    const Puzzle puzzle = puzzle_of(*this, *compiled_, hands, options);
    const Trick& trick = puzzle.trick;
    detail::Monitor monitor(options.control);
    const CompiledDeal compiled(*compiled_, puzzle.hands, puzzle.sides, trick.table, trick.by, monitor);
    Position start{0, compiled.first_table(), static_cast<std::uint8_t>(trick.turn),
                   static_cast<std::uint8_t>(trick.passed)};
    for (const CardSet cards : compiled.deal().cards) start.held |= cards;
    Search search(compiled.deal(), monitor, compiled.bytes());

    std::vector<Choice> winning = winning_moves(search, start, options.all, &monitor);
    Solution solution{.wins = !winning.empty(), .turn = trick.turn + 1};
    if (trick.table) solution.by = trick.by + 1;
    monitor.begin_stage(1, 1);
    if (options.line) {
        const Choice first = play_out(*this, compiled, search, monitor, start, puzzle.hands, solution);
        if (solution.wins) {
            winning.erase(options.all ? std::ranges::find(winning, first) : winning.begin());
            winning.insert(winning.begin(), first);
        }
    }
    for (const Choice move : winning)
        solution.moves.push_back(compiled.in_cards(trick.turn, move, puzzle.hands[trick.turn]));
    return solution;
}

}  // namespace cutwork::hands
