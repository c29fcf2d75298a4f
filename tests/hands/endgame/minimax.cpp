#include "hands/endgame/minimax.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace cutwork::test {
namespace {

Cards part_of(const Cards& hand, unsigned part) {
    Cards cards;
    for (std::size_t index = 0; index < hand.size(); ++index) {
        if ((part >> index & 1U) != 0) cards.push_back(hand[index]);
    }
    return cards;
}

/// Of equal cards, a seat always plays the first that it still holds.
bool skips_an_equal_card(const Cards& hand, unsigned held, unsigned part) {
    for (std::size_t index = 1; index < hand.size(); ++index) {
        if ((part >> index & 1U) != 0 && ((held & ~part) >> (index - 1) & 1U) != 0 &&
            hand[index] == hand[index - 1])
            return true;
    }
    return false;
}

}  // namespace

Minimax::Minimax(const TwinRules& rules, TwinTurns turns, const std::vector<Cards>& hands, std::string sides)
    : rules_(rules), turns_(turns), hands_(hands), sides_(std::move(sides)) {
    for (Cards& hand : hands_) {
        std::ranges::sort(hand, {}, [](hands::Card card) { return std::pair(card.rank, card.suit); });
        std::vector<Move>& plays = plays_.emplace_back();
        for (unsigned part = (1U << hand.size()) - 1; part != 0; --part) {
            const Cards cards = part_of(hand, part);
            for (const TwinReading& reading : twin_readings(rules, cards))
                plays.push_back({part, cards, reading});
        }
    }
}

Minimax::State Minimax::start(int turn) const {
    State state{.turn = turn};
    for (std::size_t seat = 0; seat < hands_.size(); ++seat)
        state.held[seat] = (1U << hands_[seat].size()) - 1;
    return state;
}

Cards Minimax::hand(const State& state, int seat) const {
    return part_of(hands_[seat], state.held[seat]);
}

std::vector<const Minimax::Move*> Minimax::moves(const State& state) const {
    std::vector<const Move*> legal;
    const unsigned held = state.held[state.turn];
    for (const Move& play : plays_[state.turn]) {
        if ((play.part & ~held) != 0 || skips_an_equal_card(hands_[state.turn], held, play.part)) continue;
        if (play.part != held && rules_.kind(play.reading.kind).last_only) continue;
        if ((state.passed >> state.turn & 1U) != 0 && !turns_.may_follow_a_pass(play.reading)) continue;
        if (state.table != nullptr) {
            const auto [known, is_new] = beats_.try_emplace({&play, state.table});
            if (is_new)
                known->second =
                    twin_beats(rules_, play.reading, play.cards, state.table->reading, state.table->cards);
            if (!known->second) continue;
        }
        legal.push_back(&play);
    }
    if (state.table != nullptr && (legal.empty() || !turns_.must_beat)) legal.push_back(nullptr);
    return legal;
}

Minimax::State Minimax::after(State state, const Move* move) const {
    const auto seats = static_cast<int>(hands_.size());
    if (move == nullptr) {
        state.passed |= 1U << state.turn;
    } else {
        state.held[state.turn] &= ~move->part;
        state.by = state.turn;
        // What beats a card also beats the Phoenix on top of it.
        if (state.table == nullptr || move->reading.rank != 'P') state.table = move;
        state.passed = turns_.pass_lasts_trick ? state.passed & ~(1U << state.turn) : 0;
    }
    do {
        state.turn = (state.turn + 1) % seats;
        if (state.turn == state.by) return {.held = state.held, .turn = state.by};
    } while ((state.passed >> state.turn & 1U) != 0 && moves(state).front() == nullptr);
    return state;
}

void Minimax::set_all_against(int seat) {
    sides_.assign(hands_.size(), 'B');
    sides_[seat] = 'A';
    wins_.clear();
    lengths_.clear();
}

bool Minimax::wins(const State& state, const Move* move) {
    const State next = after(state, move);
    return next.held[state.turn] == 0 || wins(next) == (sides_[next.turn] == sides_[state.turn]);
}

bool Minimax::wins(const State& state) {
    if (const auto known = wins_.find(state); known != wins_.end()) return known->second;
    const bool found = std::ranges::any_of(moves(state), [&](const Move* move) { return wins(state, move); });
    return wins_[state] = found;
}

int Minimax::turns(const State& state) {
    if (const auto known = lengths_.find(state); known != lengths_.end()) return known->second;
    std::set<int> lengths;
    for (const Move* move : moves(state)) {
        if (wins(state, move) != wins(state)) continue;
        const State next = after(state, move);
        lengths.insert(next.held[state.turn] == 0 ? 1 : 1 + turns(next));
    }
    return lengths_[state] = wins(state) ? *lengths.begin() : *lengths.rbegin();
}

}  // namespace cutwork::test
