#include "hands/game/counts.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"
#include "hands/game/compiled_game.hpp"

namespace cutwork::hands {
namespace {

void check_columns(const Deck& deck, std::size_t columns) {
    if (columns == deck.ranks().size() || columns == deck.cards().size()) return;
    throw InputError(fmt::format("a hand of {} has {} counts of ranks or {} of cards, not {}",
                                 deck.game_name(), deck.ranks().size(), deck.cards().size(), columns));
}

/// Packs the counts without a branch on their values, and returns whether they were within bounds.
bool pack_counts(const Deck& deck, std::span<const std::uint8_t> counts, PackedHand& hand) {
    const bool by_rank = counts.size() == deck.ranks().size();
    const std::size_t bare_columns = by_rank ? ordinary_slots : 0;
    int excess = 0;  // Negative if any count is too large.
    for (std::size_t column = 0; column < bare_columns; ++column) {
        hand.ranks += RankCounts::of(index_of(deck.ranks()[column]), counts[column] & 15).bits();
        hand.bare += counts[column];
        excess |= deck.cards_of(deck.ranks()[column]) - counts[column];
    }
    hand.size = hand.bare;
    for (std::size_t column = bare_columns; column < counts.size(); ++column) {
        const Card card = by_rank ? Card{deck.ranks()[column]} : deck.cards()[column];
        hand.once |= bit_of(card) * static_cast<std::uint64_t>(counts[column] > 0);
        hand.twice |= bit_of(card) * static_cast<std::uint64_t>(counts[column] > 1);
        if (!is_special(card.rank))
            hand.ranks += RankCounts::of(index_of(card.rank), counts[column] & 15).bits();
        hand.size += counts[column];
        excess |= deck.copies() - counts[column];
    }
    return excess >= 0 && hand.size <= max_hand_size;
}

/// The lowest row that is bad, whichever thread finds which first.
class FirstBadRow {
public:
    void report(std::size_t row, const InputError& error) {
        const std::lock_guard lock(mutex_);
        if (row > row_) return;
        row_ = row;
        message_ = error.draft();
    }
    [[nodiscard]] bool is_before(std::size_t row) const { return row_ < row; }
    void throw_if_any() const {
        if (row_ != SIZE_MAX) throw InputError(fmt::format("row {}: {}", row_.load(), message_));
    }

private:
    std::mutex mutex_;
    std::atomic<std::size_t> row_ = SIZE_MAX;
    std::string message_;
};

}  // namespace

std::size_t columns_of(const Deck& deck, std::span<const std::uint8_t> counts, std::size_t rows) {
    if (rows == 0 && counts.empty()) return deck.ranks().size();
    if (rows == 0 || counts.size() % rows != 0)
        throw InputError(fmt::format("{} counts cannot be {} rows of one length", counts.size(), rows));
    check_columns(deck, counts.size() / rows);
    return counts.size() / rows;
}

Hand hand_of_counts(const Deck& deck, std::span<const std::uint8_t> counts) {
    if (PackedHand hand; pack_counts(deck, counts, hand)) return hand_of(hand);
    // Dealing the cards one by one finds the fault and words it.
    PackedHand hand;
    for (std::size_t column = 0; column < counts.size(); ++column) {
        const Card card =
            counts.size() == deck.ranks().size() ? Card{deck.ranks()[column]} : deck.cards()[column];
        for (int copy = 0; copy < counts[column]; ++copy) deck.add(hand, card);
    }
    return hand_of(hand);
}

Hand Game::hand_from_counts(std::span<const std::uint8_t> counts) const {
    check_columns(compiled_->deck(), counts.size());
    return hand_of_counts(compiled_->deck(), counts);
}

int Game::fewest(std::span<const std::uint8_t> counts) const {
    return fewest(hand_from_counts(counts));
}

void Game::fewest_batch(std::span<const std::uint8_t> counts, std::span<std::uint8_t> plays,
                        const SplitOptions& options) const {
    const CompiledGame& game = *compiled_;
    const BorrowedSolver solver = game.solver_for(options.costs, options.keep_bombs);
    const std::size_t columns = columns_of(game.deck(), counts, plays.size());

    constexpr std::size_t rows_a_task = 1024;
    const std::size_t tasks = (plays.size() + rows_a_task - 1) / rows_a_task;
    detail::Monitor monitor(options.control);
    FirstBadRow bad_row;
    detail::ThreadPool(monitor).for_each(tasks, [&](std::size_t task, unsigned) {
        const std::size_t first = task * rows_a_task;
        const std::size_t rows = std::min(rows_a_task, plays.size() - first);
        if (bad_row.is_before(first)) return;
        monitor.report(static_cast<double>(task) / static_cast<double>(tasks));
        std::vector<Hand> hands;
        hands.reserve(rows);
        try {
            for (std::size_t row = first; row < first + rows; ++row) {
                const Hand hand = hand_of_counts(game.deck(), counts.subspan(row * columns, columns));
                game.require_fit(hand, *solver, Question::split);
                hands.push_back(hand);
            }
        } catch (const InputError& error) {
            return bad_row.report(first + hands.size(), error);
        }
        game.fewest_of_each(hands, plays.subspan(first, rows), *solver, monitor);
    });
    bad_row.throw_if_any();
}

}  // namespace cutwork::hands
