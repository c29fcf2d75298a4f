#include "hands/endgame/line_finder.hpp"

#include <algorithm>
#include <utility>

namespace cutwork::hands::endgame {
namespace {

/// More turns than any game has.
constexpr std::int16_t never = most_cards * max_seats + 1;

std::int16_t one_more(int turns) {
    return static_cast<std::int16_t>(turns + 1);
}

}  // namespace

Position next_turn(const Deal& deal, Position position, Choice move) {
    position = deal.after(position, move);
    while (position.has_passed() && !deal.can_play(position)) position = deal.after(position, nullptr);
    return position;
}

LineFinder::LineFinder(const Deal& deal, detail::Monitor& monitor, int winner)
    : deal_(deal),
      poller_(monitor),
      winner_(winner),
      search_(deal, monitor, std::nullopt),
      fewest_plays_(deal, poller_, std::vector<int>(deal.plays.size(), 1)),
      lengths_(256) {}

std::optional<Choice> LineFinder::best_move(Position position, std::uint64_t steps) {
    const std::vector<Choice> moves = search_.moves(position);
    if (moves.size() == 1 || deal_.goes_out(position, moves.front())) return moves.front();
    steps_left_ = steps;
    std::optional<Length> length = known(position);
    while (length && length->least < length->most) length = test(position, length->least);
    if (!length) return std::nullopt;
    // Each bound came from those of the next positions, and none is forgotten.
    return *std::ranges::find_if(moves, [&](Choice move) {
        const Length next = known(next_turn(deal_, position, move));
        return is_winner(position.turn) ? next.most < length->most : next.least + 1 >= length->least;
    });
}

LineFinder::Length& LineFinder::slot_of(CardSet held, std::uint32_t trick) {
    const std::size_t last = lengths_.size() - 1;
    std::size_t slot = (hash_of(held) + hash_of(trick)) & last;
    while (lengths_[slot].held != 0 && (lengths_[slot].held != held || lengths_[slot].trick != trick))
        slot = (slot + 1) & last;
    return lengths_[slot];
}

// Between two plays of one seat every other has a turn, or at least one of them if a pass lasts for the
// trick.
LineFinder::Length LineFinder::known(Position position) {
    if (const Length& stored = slot_of(position.held, position.trick()); stored.held != 0) return stored;
    const int round = deal_.pass_lasts_trick ? 2 : deal_.seats;
    Length length{position.held, position.trick(), never, never};
    for (int seat = 0; seat < deal_.seats; ++seat) {
        if (!is_winner(seat)) continue;
        const int wait = std::min((seat + deal_.seats - position.turn) % deal_.seats, round - 1);
        const int plays = fewest_plays_.of_hand(position.held & deal_.cards[seat]);
        length.least = std::min(length.least, one_more(wait + round * (plays - 1)));
    }
    return length;
}

void LineFinder::remember(const Length& length) {
    Length& slot = slot_of(length.held, length.trick);
    stored_ += slot.held == 0 ? 1 : 0;
    slot = length;
    if (2 * stored_ <= lengths_.size()) return;
    for (const Length& old : std::exchange(lengths_, std::vector<Length>(2 * lengths_.size()))) {
        if (old.held != 0) slot_of(old.held, old.trick) = old;
    }
}

// Narrows the bounds until they tell whether `turns` suffice. It gives none once the steps are spent.
std::optional<LineFinder::Length> LineFinder::test(Position position, int turns) {
    const Length before = known(position);
    if (before.least > turns || before.most <= turns) return before;
    if (steps_left_ == 0) return std::nullopt;
    --steps_left_;
    poller_.spend(500);
    const std::optional<Length> length =
        is_winner(position.turn) ? test_winner(position, turns, before) : test_loser(position, turns, before);
    if (length) remember(*length);
    return length;
}

std::optional<LineFinder::Length> LineFinder::test_winner(Position position, int turns, Length length) {
    std::int16_t least = never;
    for (const Choice move : search_.moves(position)) {
        if (deal_.goes_out(position, move)) return Length{length.held, length.trick, 1, 1};
        const Position next = next_turn(deal_, position, move);
        std::optional<Length> after = known(next);
        if (after->least < turns) {
            const std::optional<bool> wins = search_.wins_within(position, move, steps_left_);
            if (wins == false) continue;
            if (wins) after = test(next, turns - 1);
            if (!wins || !after) return std::nullopt;
        }
        if (after->most < turns)
            return Length{length.held, length.trick, length.least, one_more(after->most)};
        least = std::min(least, one_more(after->least));
    }
    length.least = least;
    return length;
}

std::optional<LineFinder::Length> LineFinder::test_loser(Position position, int turns, Length length) {
    std::int16_t most = 0;
    for (const Choice move : search_.moves(position)) {
        const std::optional<Length> after = test(next_turn(deal_, position, move), turns - 1);
        if (!after) return std::nullopt;
        if (after->least >= turns)
            return Length{length.held, length.trick, one_more(after->least), length.most};
        most = std::max(most, one_more(after->most));
    }
    length.most = most;
    return length;
}

}  // namespace cutwork::hands::endgame
