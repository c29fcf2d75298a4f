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
