#pragma once

#include <array>
#include <vector>

#include "hands/plays/run_table.hpp"
#include "hands/solver/set_table.hpp"
#include "hands/solver/transposition_table.hpp"

namespace cutwork::hands {

/// The part of a compiled game that no cost changes.
struct PlayTables {
    PlayTables(const Rules& rules, const Deck& deck);

    Forms forms;
    RunTable rarest_first;
    RunTable sweeping;
    int set_index_bits;
};

/// A game's plays with a price on each kind, and the bounds and tables that follow from those prices.
class CostedSolver {
public:
    CostedSolver(const PlayTables& tables, const Prices& prices);

    [[nodiscard]] const PlayTables& tables() const { return tables_; }
    [[nodiscard]] const Prices& prices() const { return prices_; }
    [[nodiscard]] Score price(const Form& form) const { return prices_.of(form); }
    /// The same for each run of the last layer of `rarest_first`, where a walk spends most of its time.
    [[nodiscard]] Score price_of_common_run(unsigned bit) const { return common_run_prices_[bit]; }

    /// The suited forms that can matter: all but the straight flushes that a plain run matches for no more.
    [[nodiscard]] const std::vector<const Form*>& suited() const { return suited_; }
    /// Whether any suited play has a price of its own, so that a hand must give its suits.
    [[nodiscard]] bool prices_suits() const { return prices_suits_; }

    /// No hand of so many cards scores less.
    [[nodiscard]] Score floor(int cards) const { return floors_[cards]; }
    /// Nor less than this without straight flushes, or without any suited play.
    [[nodiscard]] Score floor_without_suited_runs(int cards) const {
        return floors_without_suited_runs_[cards];
    }
    [[nodiscard]] Score unsuited_floor(int cards) const { return unsuited_floors_[cards]; }

    [[nodiscard]] const SetTable& set_table() const { return set_table_; }
    [[nodiscard]] const TranspositionTable& transpositions() const { return transpositions_; }

private:
    using Floors = std::array<Score, max_hand_size + 1>;

    template <class Counted>
    [[nodiscard]] Floors floors_of(const Counted& counted) const;

    const PlayTables& tables_;
    Prices prices_;
    std::array<Score, RunTable::layer_size> common_run_prices_{};
    std::vector<const Form*> suited_;
    bool prices_suits_ = false;
    Floors floors_;
    Floors floors_without_suited_runs_;
    Floors unsuited_floors_;
    SetTable set_table_;
    TranspositionTable transpositions_;
};

}  // namespace cutwork::hands
