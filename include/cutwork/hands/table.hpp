#pragma once

// Whole deals, with turns, sides and scores as the rules file states them. Seats are numbered from 1, and
// seat 1 leads first.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/hands/endgames.hpp"
#include "cutwork/hands/player.hpp"

namespace cutwork::hands {

/// One deal, and its referee. A copy goes on by itself. `Game::table` makes one.
class Table {
public:
    Table(const Table& other);
    Table(Table&& other) noexcept;
    Table& operator=(Table other) noexcept;
    ~Table();

    [[nodiscard]] int seats() const;
    /// The seat to move or, once the deal is over, the one that moved last.
    [[nodiscard]] int turn() const;
    [[nodiscard]] bool over() const;
    /// For each seat. They are all 0 until the deal is over.
    [[nodiscard]] std::vector<int> scores() const;
    /// The seats on this one's side, itself included.
    [[nodiscard]] std::vector<int> side(int seat) const;

    [[nodiscard]] Hand hand(int seat) const;
    /// The cards of seat 1 that all have seen, as they were dealt.
    [[nodiscard]] Hand shown() const;
    /// The cards that are neither played nor the seat's own, in the order of `Game::cards`. They have suits
    /// only in a game where suits matter.
    [[nodiscard]] std::vector<Card> unseen(int seat) const;
    [[nodiscard]] const std::vector<Turn>& history() const;
    /// The play on the table, unless the seat to move leads.
    [[nodiscard]] std::optional<Turn> to_beat() const;

    /// The legal moves as `Game::moves` gives them, and last a pass if that is legal.
    [[nodiscard]] std::vector<Move> moves() const;
    /// Each throws `InputError`, which says why, and changes nothing, unless the move is legal.
    void play(const ToldMove& move, Notation notation = Notation::standard);
    void play(const Play& play);
    /// Takes back the last move. Throws `InputError` if there is none.
    void undo();

    /// `Game::advise` for the seat to move, from just what that seat knows.
    [[nodiscard]] std::vector<Advice> advise(const AdviseOptions& options = {}) const;

private:
    friend class Game;
    struct State;

    explicit Table(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// What a step did to each table.
struct TablesStep {
    std::vector<std::int32_t> scores;  ///< A row of seats for each table; zeros unless its deal ended.
    std::vector<std::uint8_t> done;    ///< 1 if it did, so that the table now has a new deal.
};

/// Many tables that move in step, for training. `Game::tables` makes them. One thread at a time may use them.
class Tables {
public:
    Tables(const Tables& other);
    Tables(Tables&& other) noexcept;
    Tables& operator=(Tables other) noexcept;
    ~Tables();

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] int seats() const;
    /// The length of a row of counts: that of `Game::cards` where suits matter, else that of `Game::ranks`.
    [[nodiscard]] std::size_t columns() const;
    [[nodiscard]] std::size_t observation_size() const;

    /// The moves of each table, in the order of `Table::moves`. A pass is a row of zeros, of kind and rank
    /// -1.
    [[nodiscard]] MovesBatch moves() const;
    /// A row for each table, of just what its seat to move may know. docs/playing.md lists the columns.
    [[nodiscard]] std::vector<std::uint8_t> observe() const;
    /// The seat to move at each table.
    [[nodiscard]] std::vector<std::int32_t> turns() const;
    /// Makes a move at each table, given as an index among that table's own. Throws `InputError`, and changes
    /// nothing, if any index is out of range.
    TablesStep step(std::span<const std::int64_t> choices);

    /// Where every table stands, for `restore` in the same release to bring as many tables of the same game
    /// there. That throws `InputError`, and changes nothing, if the words do not fit them.
    [[nodiscard]] std::vector<std::uint64_t> snapshot() const;
    void restore(std::span<const std::uint64_t> words);

private:
    friend class Game;
    class Batch;

    explicit Tables(std::unique_ptr<Batch> batch);

    std::unique_ptr<Batch> batch_;
};

}  // namespace cutwork::hands
