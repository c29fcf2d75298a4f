// Moves as the caller sees them: as plays of a hand's own cards, or as rows of counts for many hands at once.

#include <algorithm>
#include <array>
#include <atomic>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"
#include "hands/game/card_assigner.hpp"
#include "hands/game/counts.hpp"
#include "hands/moves/move_finder.hpp"
#include "hands/moves/readings.hpp"

namespace cutwork::hands {
namespace {

void assign_move(CardAssigner whole_hand, const MoveFinder& finder, const FoundMove& move, Play& play) {
    const SuitCounts suits = finder.suits_of(move);
    whole_hand.reserve(suits);
    whole_hand.assign(move.pattern, suits, play);
}

/// The moves of some consecutive rows, with offsets that count from the first of those and omit the 0.
/// Aligned so that threads share no cache line.
struct alignas(64) RowBlock {
    MovesBatch moves;
    std::string error;
};

/// Holds the result and the blocks of all threads within the memory limit.
class MemoryAccount {
public:
    explicit MemoryAccount(const detail::Monitor& monitor) : monitor_(monitor) {}

    /// Throws unless `bytes` more fit, with `briefly` more again that are soon freed.
    void charge(std::size_t bytes, std::size_t briefly = 0) {
        monitor_.require_memory(static_cast<double>((held_ += bytes) + briefly), "the moves of this batch");
    }
    [[nodiscard]] std::size_t within_limit(std::size_t bytes) const {
        return std::min<std::uint64_t>(bytes, monitor_.memory_limit());
    }

private:
    const detail::Monitor& monitor_;
    std::atomic<std::size_t> held_ = 0;
};

class BatchOfMoves {
public:
    BatchOfMoves(const CompiledGame& game, std::span<const std::uint8_t> counts, std::size_t rows,
                 const MovesBatchOptions& options)
        : game_(game),
          deck_(game.deck()),
          solver_(game.solver_for(options.costs, options.keep_bombs)),
          counts_(counts),
          options_(options),
          rows_(rows),
          columns_(columns_of(deck_, counts, rows)),
          beat_columns_(options.beat.empty() ? 0 : columns_of(deck_, options.beat, rows)) {
        const bool has_readings = !options.beat_kind.empty() || !options.beat_rank.empty();
        if (has_readings &&
            (options.beat.empty() || options.beat_kind.size() != rows || options.beat_rank.size() != rows))
            throw InputError("to pick readings, give a play to beat, a kind and a rank for every row");
        for (std::size_t index = 0; index < deck_.ranks().size(); ++index)
            rank_indices_[index_of(deck_.ranks()[index])] = static_cast<int>(index);
        for (const int slot : deck_.slots_rising())
            slot_columns_[slot] = rank_indices_[index_of(deck_.rank_in(slot))];
        for (std::size_t index = 0; index < deck_.cards().size(); ++index) {
            const Card card = deck_.cards()[index];
            card_indices_[index_of(card.rank)][index_of(card.suit)] = static_cast<int>(index);
        }
    }

    /// Works in rounds. In each, the threads fill some blocks, while one of them first appends the blocks of
    /// the round before to the result. So the blocks are few, and stay in the cache.
    MovesBatch run() const {
        detail::Monitor monitor(options_.control);
        detail::ThreadPool pool(monitor);
        MemoryAccount memory(monitor);
        std::vector<RowBlock> filling;
        std::vector<RowBlock> filled;
        MovesBatch all{.offsets = {0}};
        memory.charge((rows_ + 1) * sizeof(std::int64_t));
        all.offsets.reserve(rows_ + 1);
        const auto append_filled = [&] {
            for (const RowBlock& block : filled) append(all, block, memory);
        };
        // Under a tight limit a round has fewer blocks, which leaves the memory to the result.
        constexpr std::size_t bytes_for_each_block = 8 << 20;
        const std::size_t blocks = std::clamp<std::uint64_t>(
            options_.control.memory_limit.value_or(UINT64_MAX) / bytes_for_each_block, 1,
            16 * std::uint64_t{pool.size()});
        for (std::size_t first = 0; first < rows_; first += filled.size() * rows_a_block) {
            filling.resize(std::min(blocks, (rows_ - first + rows_a_block - 1) / rows_a_block));
            const std::size_t appenders = filled.empty() ? 0 : 1;
            pool.for_each(appenders + filling.size(), [&](std::size_t task, unsigned) {
                if (task < appenders) return append_filled();
                fill(filling[task - appenders], first + (task - appenders) * rows_a_block, monitor, memory);
            });
            std::swap(filling, filled);
            monitor.report(static_cast<double>(first) / static_cast<double>(rows_));
        }
        append_filled();
        return all;
    }

private:
    static constexpr std::size_t rows_a_block = 64;

    void fill(RowBlock& block, std::size_t row, detail::Monitor& monitor, MemoryAccount& memory) const {
        StopPoller poller(monitor);
        MoveFinder finder(game_, *solver_, poller);
        block.moves.offsets.clear();
        resize(block.moves, 0);
        try {
            for (const std::size_t end = std::min(row + rows_a_block, rows_); row < end; ++row) {
                const Hand hand = hand_of_counts(deck_, counts_.subspan(row * columns_, columns_));
                const std::span<const FoundMove* const> moves = finder.find(hand, table_in(row));
                const std::size_t room = block.moves.kind.capacity();
                if (const std::size_t needed = block.moves.kind.size() + moves.size(); needed > room) {
                    memory.charge((2 * needed - room) * bytes_a_move(), room * bytes_a_move());
                    reserve(block.moves, 2 * needed);
                }
                write_row(hand, finder, moves, block.moves);
            }
        } catch (const InputError& error) {
            block.error = fmt::format("row {}: {}", row, error.draft());
        }
    }

    [[nodiscard]] std::optional<Strength> table_in(std::size_t row) const {
        if (beat_columns_ == 0) return std::nullopt;
        const Hand cards = hand_of_counts(deck_, options_.beat.subspan(row * beat_columns_, beat_columns_));
        if (cards.empty()) return std::nullopt;
        if (options_.beat_kind.empty() || options_.beat_kind[row] < 0) return play_to_beat(game_, cards);
        const auto kind = static_cast<std::size_t>(options_.beat_kind[row]);
        const auto rank = static_cast<std::size_t>(options_.beat_rank[row]);
        if (kind >= game_.kinds().size() || rank >= deck_.ranks().size())
            throw InputError("the play to beat has a kind or a rank that is no index into the game's");
        return play_to_beat(game_, cards, game_.kinds()[kind] + ":" + to_string(deck_.ranks()[rank]));
    }

    [[nodiscard]] std::size_t bytes_a_move() const { return columns_ + 3 * sizeof(std::int32_t); }

    void reserve(MovesBatch& batch, std::size_t moves) const {
        batch.cards.reserve(moves * columns_);
        for (auto* column : {&batch.kind, &batch.rank, &batch.left}) column->reserve(moves);
    }

    void resize(MovesBatch& batch, std::size_t moves) const {
        batch.cards.resize(moves * columns_);
        for (auto* column : {&batch.kind, &batch.rank, &batch.left}) column->resize(moves);
    }

    void write_row(const Hand& hand, const MoveFinder& finder, std::span<const FoundMove* const> moves,
                   MovesBatch& batch) const {
        std::size_t index = batch.kind.size();
        resize(batch, index + moves.size());
        batch.offsets.push_back(static_cast<std::int64_t>(batch.kind.size()));
        const bool by_rank = columns_ == deck_.ranks().size();
        const CardAssigner whole_hand(game_, hand);
        // Copies, since to the compiler a store of a byte might change any member.
        const int slots = game_.forms().slots();
        const std::array<int, slot_count> slot_columns = slot_columns_;
        Play play;
        for (const FoundMove* move : moves) {
            const Pattern& pattern = move->pattern;
            std::uint8_t* const counts = &batch.cards[index * columns_];
            if (by_rank && pattern.cards.wilds == 0 && !pattern.form->suited) {
                play.rank = deck_.rank_in(pattern.form->top);
                const RankCounts naturals = pattern.cards.naturals;
                for (int slot = 0; slot < slots; ++slot)
                    counts[slot_columns[slot]] = static_cast<std::uint8_t>(naturals[slot]);
            } else {
                play.wilds.clear();
                assign_move(whole_hand, finder, *move, play);
                for (const Card card : play.cards)
                    ++counts[by_rank ? rank_indices_[index_of(card.rank)]
                                     : card_indices_[index_of(card.rank)][index_of(card.suit)]];
            }
            batch.kind[index] = pattern.form->kind;
            batch.rank[index] = rank_indices_[index_of(play.rank)];
            batch.left[index++] = plays_of(move->rest_score);
        }
    }

    void append(MovesBatch& all, const RowBlock& block, MemoryAccount& memory) const {
        if (!block.error.empty()) throw InputError(block.error);
        const MovesBatch& more = block.moves;
        const std::int64_t start = all.offsets.back();
        for (const std::int64_t offset : more.offsets) all.offsets.push_back(start + offset);
        const std::size_t needed = all.kind.size() + more.kind.size();
        const bool is_copied = needed > all.kind.capacity();
        memory.charge(more.kind.size() * bytes_a_move(), is_copied ? all.kind.size() * bytes_a_move() : 0);
        if (is_copied) {
            // Room for the rows to come, judged by those so far, saves copying what is there again and again.
            // It takes no memory until it is written.
            const std::size_t expected = (needed / (all.offsets.size() - 1) + 1) * rows_;
            reserve(all, std::max(needed, memory.within_limit((expected + expected / 2) * bytes_a_move()) /
                                              bytes_a_move()));
        }
        const auto extend = [](auto& column, const auto& tail) {
            column.insert(column.end(), tail.begin(), tail.end());
        };
        extend(all.cards, more.cards);
        extend(all.kind, more.kind);
        extend(all.rank, more.rank);
        extend(all.left, more.left);
    }

    const CompiledGame& game_;
    const Deck& deck_;
    BorrowedSolver solver_;
    std::span<const std::uint8_t> counts_;
    const MovesBatchOptions& options_;
    std::size_t rows_;
    std::size_t columns_;
    std::size_t beat_columns_;
    std::array<int, slot_count> slot_columns_{};                 // In a row of ranks.
    std::array<int, rank_count> rank_indices_{};                 // Into `Deck::ranks`.
    std::array<std::array<int, 5>, rank_count> card_indices_{};  // Into `Deck::cards`, by rank and suit.
};

}  // namespace

std::vector<Move> Game::moves(const Hand& hand, const MoveOptions& options) const {
    const CompiledGame& game = *compiled_;
    const BorrowedSolver solver = game.solver_for(options.costs, options.keep_bombs);
    const std::optional<Strength> table = table_of(game, options.beat, options.beat_as, options.notation);
    StopPoller poller(options.control);
    MoveFinder finder(game, *solver, poller);
    const std::span<const FoundMove* const> found = finder.find(hand, table);

    const CardAssigner whole_hand(game, hand);
    std::vector<Move> moves(found.size());
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const FoundMove& move = *found[index];
        assign_move(whole_hand, finder, move, moves[index].play);
        moves[index].left = plays_of(move.rest_score);
        moves[index].cost = cost_of(solver->price(*move.pattern.form));
        moves[index].cost_left = cost_of(move.rest_score);
    }
    return moves;
}

MovesBatch Game::moves_batch(std::span<const std::uint8_t> counts, std::size_t rows,
                             const MovesBatchOptions& options) const {
    return BatchOfMoves(*compiled_, counts, rows, options).run();
}

}  // namespace cutwork::hands
