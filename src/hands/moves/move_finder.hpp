#pragma once

// A hand's legal moves, each with the score of the cards that it leaves.
//
// Moves are found by rank, and then by suit only as far as suits can tell the hands left apart. Moves that
// leave the same hand share one search, and each search stops as soon as it meets the bound that the whole
// hand's score gives.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hands/game/compiled_game.hpp"
#include "hands/moves/run_choices.hpp"
#include "hands/moves/strength.hpp"

namespace cutwork::hands {

struct FoundMove {
    Pattern pattern;
    Score rest_score = 0;
    std::uint32_t detail = 0;  ///< For the finder's own use.
};

/// Keeps its buffers from one hand to the next, so a batch allocates almost nothing.
class MoveFinder {
public:
    MoveFinder(const CompiledGame& game, const CostedSolver& solver, StopPoller& poller)
        : game_(game), solver_(solver), poller_(poller) {}

    /// The distinct moves that beat `table`, or that lead if there is none, in the order of `Game::moves`.
    /// They last until the next call.
    [[nodiscard]] std::span<const FoundMove* const> find(const Hand& hand,
                                                         const std::optional<Strength>& table);
    /// The first half of that: the distinct moves, unscored and in no useful order, of a hand of `size` cards
    /// that are among `cards`. `by_suit` says whether to choose their suits.
    std::span<const FoundMove* const> list(const Holding& cards, const std::optional<Strength>& table,
                                           bool by_suit, int size);
    /// The second half, if the cards listed were just the hand.
    [[nodiscard]] std::span<const FoundMove* const> rank();
    /// The score of all those cards.
    [[nodiscard]] Score whole_score();
    /// The suits of a found move's natural cards, as far as they matter.
    [[nodiscard]] SuitCounts suits_of(const FoundMove& move) const {
        return is_plain_ ? SuitCounts{} : details_[move.detail].suits;
    }

private:
    /// What tells moves apart where the hand has wild cards, or suits that matter.
    struct MoveDetail {
        SuitCounts suits;
        Strength strength;
        Holding rest;  ///< With only the suits that matter.
    };

    void add_moves_of(const Form& form);
    void add_plain_kickers(const Form& form, RankCounts cards, RankCounts room, int pending,
                           std::span<const int> slots);
    void choose_suits(const Pattern& pattern, RankCounts undecided, int first_suit, const SuitCounts& chosen);
    void add(const Pattern& pattern, const SuitCounts& suits);
    void keep(const FoundMove& move);
    [[nodiscard]] SuitCounts significant_cards(const Holding& hand) const;
    void drop_repeats();
    void score_plain_rests();
    void score_rests();
    void sort_by_strength();
    void sort_by_score();

    const CompiledGame& game_;
    const CostedSolver& solver_;
    StopPoller& poller_;
    RunChoices run_choices_{solver_};
    std::vector<RunChoices::SetPlay> set_plays_;
    Holding hand_;
    int size_ = 0;
    std::optional<Score> whole_;
    std::optional<Strength> table_;
    bool by_suit_ = false;
    bool is_plain_ = false;  // Then moves are found distinct and from weak to strong, and need no details.
    SuitCounts significant_{};
    std::vector<FoundMove> moves_;
    std::vector<MoveDetail> details_;
    std::vector<FoundMove*> distinct_;
    std::vector<Score> totals_;  // Of `distinct_`: the move's price plus the score of the rest.
    std::vector<std::uint32_t> order_;
    std::vector<const FoundMove*> sorted_;
};

}  // namespace cutwork::hands
