#pragma once

// The slow twin of the endgame solver: plain minimax over every part of every hand that the referee calls a
// play, remembering only exact positions.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hands/referee.hpp"

namespace cutwork::test {

struct TwinTurns {
    bool pass_lasts_trick = false;
    bool must_beat = false;
    int chopping_pairs = 0;  ///< A run of so many pairs may be played by a seat that has passed.

    [[nodiscard]] bool may_follow_a_pass(const TwinReading& play) const {
        return play.kind == "pair-run" && play.size == 2 * chopping_pairs;
    }
};

class Minimax {
public:
    struct Move {
        unsigned part = 0;  ///< A bit for each card of the seat's first hand.
        Cards cards;
        TwinReading reading;
    };
    /// Seats count from 0, and a null move is a pass.
    struct State {
        std::array<unsigned, 4> held{};
        const Move* table = nullptr;
        int by = 0;
        int turn = 0;
        unsigned passed = 0;  ///< Since the last play, or since the lead if a pass lasts for the trick.

        friend auto operator<=>(const State&, const State&) = default;
    };

    Minimax(const TwinRules& rules, TwinTurns turns, const std::vector<Cards>& hands, std::string sides);

    [[nodiscard]] State start(int turn) const;
    [[nodiscard]] Cards hand(const State& state, int seat) const;
    [[nodiscard]] std::vector<const Move*> moves(const State& state) const;
    [[nodiscard]] State after(State state, const Move* move) const;
    void set_all_against(int seat);
    /// Whether the move wins for the side that makes it.
    [[nodiscard]] bool wins(const State& state, const Move* move);
    [[nodiscard]] bool wins(const State& state);
    /// How many turns the game lasts, this one included, if the winners hurry and the losers hold out.
    [[nodiscard]] int turns(const State& state);

private:
    const TwinRules& rules_;
    TwinTurns turns_;
    std::vector<Cards> hands_;
    std::string sides_;
    std::vector<std::vector<Move>> plays_;  // By seat.
    mutable std::map<std::pair<const Move*, const Move*>, bool> beats_;
    std::map<State, bool> wins_;
    std::map<State, int> lengths_;
};

}  // namespace cutwork::test
