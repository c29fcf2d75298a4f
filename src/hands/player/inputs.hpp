#pragma once

// What the network is told: facts about the position after a move, as one seat sees it. Their number and
// meaning follow from the rules, so no game is named here. They are part of the format of a player's file.
//
// A *height* is a rank's place in the order of strength, from 0. A *relation* is how far round the table
// another seat sits, and whether it is a partner. A *grade* is a chance, in eight steps.

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <vector>

#include "cutwork/hands/player.hpp"
#include "hands/player/network.hpp"
#include "hands/player/outlook.hpp"

namespace cutwork::hands {

/// Inputs of which one is on for each combination of some small numbers. A number too large counts as the
/// largest.
template <std::size_t Count>
struct InputGrid {
    int first = 0;
    std::array<int, Count> sizes{};

    template <class... Numbers>
    [[nodiscard]] Input operator()(Numbers... numbers) const {
        static_assert(sizeof...(numbers) == Count);
        int index = 0;
        std::size_t axis = 0;
        ((index = index * sizes[axis] + std::min<int>(numbers, sizes[axis] - 1), ++axis), ...);
        assert(index >= 0);
        return static_cast<Input>(first + index);
    }
};

class InputList {
public:
    void clear() { size_ = 0; }
    void add(Input input) {
        assert(size_ < inputs_.size());
        inputs_[size_++] = input;
    }
    [[nodiscard]] std::span<const Input> all() const { return {inputs_.data(), size_}; }

private:
    std::array<Input, 160> inputs_;  // No position has more.
    std::size_t size_ = 0;
};

/// Where each input of a game lies, and the tables that finding them takes.
struct InputLayout {
    explicit InputLayout(const Referee& game_referee);

    const Referee& referee;
    Chains chains;
    int inputs = 0;
    int roles = 1;  ///< Of seats that play differently: 1 if the table is the same from every seat.
    std::array<int, slot_count> heights{};                          ///< By slot.
    std::array<std::array<int, max_seats>, max_seats> relations{};  ///< By seat and other; 0 for itself.
    std::array<std::array<const Form*, slot_count>, 9> sets{};      ///< By width and slot.

    // The position, whatever the move.
    InputGrid<2> role_and_aim;
    InputGrid<1> level;
    InputGrid<2> unseen;        ///< Height, count.
    InputGrid<1> unseen_wilds;  ///< Count.
    InputGrid<1> bomb_risk;     ///< Grade.
    InputGrid<1> shown;         ///< Height.
    InputGrid<2> cards_left;    ///< Relation, count.
    InputGrid<2> standing;      ///< Relation; out of the trick, or the place in which it went out.
    InputGrid<3> played;        ///< Relation, height, count.
    InputGrid<3> declined;      ///< Relation, single or pair, height.
    InputGrid<3> last_kind;     ///< Relation, play or lead, kind.
    // The hand that the move leaves, and its best split with bombs kept.
    InputGrid<2> held;   ///< Height; the count, and how many of those are in no run.
    InputGrid<2> wilds;  ///< Count, and how many are in no run.
    InputGrid<2> part;   ///< Kind and grade of safety, for each play of the split.
    InputGrid<1> size;   ///< Cards.
    InputGrid<1> cost;   ///< Plays that are no bombs.
    InputGrid<1> bombs;  ///< Count.
    InputGrid<2>
        prospects;  ///< Twice the plays that should lose the lead, and twice those that should win it.
    // The play on the table after the move. Its *party* is this seat, a partner or an opponent.
    InputGrid<2> table_kind;    ///< The owner's relation, kind.
    InputGrid<3> table_height;  ///< The owner's relation, size, height.
    InputGrid<3> table_safety;  ///< Party, grade against the opponents, cost.
    InputGrid<2> table_help;    ///< Party, grade against the partners.
    InputGrid<3> table_threat;  ///< Party, relation; too few cards, more, or just so many and the grade.
    InputGrid<3> recapture;     ///< Party, size; none, or the grade of this hand's best reply.
};

/// Finds the inputs of one seat's moves. It remembers the splits of recent hands.
class InputFinder {
public:
    /// It keeps `2 ^ memory_bits` splits.
    InputFinder(const InputLayout& layout, StopPoller& poller, int memory_bits);

    /// Turns to a new position, and gives the inputs that all its moves share.
    void describe_position(const PublicState& state, const Pile& hand, Aim aim, InputList& inputs);
    void describe_move(const Action& action, InputList& inputs);

private:
    /// A best split with bombs kept, in brief.
    struct Outline {
        Pile hand;
        Stock loose;                          // In no run.
        std::array<std::uint16_t, 8> runs{};  // Indices of forms.
        std::uint8_t run_count = 0;
        std::uint8_t cost = 0;
    };

    void describe_seat(int other, InputList& inputs) const;
    [[nodiscard]] const Outline& outline_of(const Pile& hand);
    void describe_hand(const Outline& outline, InputList& inputs);
    void describe_table(const Strength& table, int owner, const Outline& outline, InputList& inputs);
    [[nodiscard]] int top_suit(const Pile& hand, int slot) const;

    const InputLayout& layout_;
    const CompiledGame& game_;
    BorrowedSolver solver_;
    StopPoller& poller_;
    Outlook opponents_;
    Outlook partners_;
    const PublicState* state_ = nullptr;
    Pile hand_;
    std::vector<Pattern> runs_;
    int memory_bits_;
    std::vector<Outline> outlines_;
};

}  // namespace cutwork::hands
