#include "pieces/sweep/grid/row_crosser.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <thread>

#include "pieces/sweep/grid/motzkin.hpp"

namespace cutwork::pieces::sweep {
namespace {

constexpr std::size_t states_in_the_cache = 1 << 13;
constexpr std::size_t states_past_any_cache = 1 << 21;
constexpr std::size_t states_worth_a_thread = 1 << 13;
constexpr unsigned longest_head = 8;

/// A scratch is two queues, which the cells use in turn.
RowCrosser::Lanes queue_after(unsigned column, RowCrosser::Lanes scratch) {
    return scratch.subspan(column % 2 * (scratch.size() / 2), scratch.size() / 2);
}

std::size_t flag_of(RowPart part) {
    return 1U << part.cells | part.taken;
}

}  // namespace

std::size_t RowCrosser::scratch_size(unsigned width, RowPart part) {
    std::size_t most = 0;
    for (unsigned column = part.cells; column < width; ++column)
        most = std::max(most, pinched_states(width, column, part));
    return 2 * most;
}

RowCrosser::RowCrosser(unsigned width, std::size_t most_tiles, double spare_bytes, MemoryBudget& budget,
                       detail::ThreadPool& pool, Monitor& monitor)
    : width_(width),
      split_cells_(static_cast<unsigned>(std::bit_width(row_states(width) / states_in_the_cache / 2))),
      pool_(pool),
      monitor_(monitor) {
    const std::size_t states = row_states(width);
    const std::size_t size = scratch_size(width);
    auto spare = static_cast<std::uint64_t>(spare_bytes / sizeof(PlaneLanes));
    std::size_t part_size = 0;
    if (pool.size() > 1 && states > 4 * states_worth_a_thread) {
        list_shared_parts(std::min(longest_head, static_cast<unsigned>(std::bit_width(pool.size())) + 2));
        for (const RowPart part : parts_) part_size = std::max(part_size, scratch_size(width, part));
        if ((pool.size() - 1) * part_size > spare) part_size = 0;
    }
    if (part_size == 0) parts_.clear();
    spare -= (pool.size() - 1) * part_size;
    tile_workers_ =
        std::min<std::uint64_t>({pool.size(), most_tiles, 1 + most_tiles * states / states_worth_a_thread,
                                 1 + spare / std::max<std::size_t>(size - part_size, 1)});
    // A few tiles that no cache holds are shared as quickly as they are crossed side by side, and in less
    // memory.
    const bool few_and_large = most_tiles < 2 * pool.size() && states > states_past_any_cache;
    if (!parts_.empty() && (tile_workers_ < pool.size() || few_and_large)) tile_workers_ = 1;
    for (std::size_t worker = 0; worker < (parts_.empty() ? tile_workers_ : pool.size()); ++worker)
        scratch_.emplace_back(budget).reset(worker < tile_workers_ ? size : part_size);
}

void RowCrosser::list_shared_parts(unsigned head) {
    head_ = head;
    for (unsigned cells = 1; cells <= head; ++cells) {
        const std::uint32_t count = 1U << (cells - 1);
        for (std::uint32_t taken = 0; taken < count; ++taken) parts_.push_back({cells, taken});
        std::ranges::sort(std::span(parts_).last(count), std::greater{},
                          [&](RowPart part) { return scratch_size(width_, part); });
    }
}

/// Threads do best with a tile each. They share those that would leave some of them idle.
void RowCrosser::cross(std::span<Buffer<PlaneLanes>> tiles, Direction direction) {
    std::size_t whole = tiles.size();
    if (!parts_.empty()) whole = tile_workers_ < pool_.size() ? 0 : whole - whole % pool_.size();
    const std::size_t workers = std::min(whole, tile_workers_);
    const auto cross_share = [&](std::size_t worker, unsigned /*thread*/) {
        for (std::size_t tile = worker; tile < whole; tile += workers) {
            cross_from({width_, 0, {}, direction}, tiles[tile].span(), {}, scratch_[worker].span(), {});
            if (tiles[tile].size() > 1000 || tile / workers % 256 == 255) monitor_.poll();
        }
    };
    if (workers > 0) workers == 1 ? cross_share(0, 0) : pool_.for_each(workers, cross_share);
    for (Buffer<PlaneLanes>& tile : tiles.subspan(whole)) cross_together(tile.span(), direction);
}

// The first worker crosses the part that takes every cell of the head. The pool starts that worker first, and
// a part waits only for parts that were begun before it, so the loop ends on any number of threads.
void RowCrosser::cross_together(Lanes tile, Direction direction) {
    std::vector<std::atomic<bool>> handed_over(std::size_t{2} << head_);
    std::atomic<std::size_t> next = 0;
    const Lanes first_queue = queue_after(0, scratch_[0].span());
    const auto cross_first_cell = [&](std::size_t chain, unsigned /*thread*/) {
        cross_cell({width_, 0, {}, direction, static_cast<Chain>(chain)}, tile, {}, first_queue, monitor_);
    };
    if (!direction.backwards) pool_.for_each(2, cross_first_cell);
    handed_over[flag_of(parts_.front())] = !direction.backwards;
    pool_.for_each(scratch_.size(), [&](std::size_t worker, unsigned /*thread*/) {
        const auto cross_part = [&](RowPart part, Lanes queue) {
            cross_from({width_, part.cells, part, direction}, tile, queue, scratch_[worker].span(),
                       handed_over);
        };
        if (worker == 0 && !direction.backwards) cross_part({1, 1}, first_queue);
        for (std::size_t index = next++; index < parts_.size(); index = next++) {
            const RowPart part = parts_[direction.backwards ? parts_.size() - 1 - index : index];
            if (!direction.backwards) await(handed_over[flag_of(part)]);
            cross_part(part, {});
            if (direction.backwards) handed_over[flag_of(part)] = true;
        }
        if (worker == 0 && direction.backwards) cross_part({1, 1}, first_queue);
    });
    if (direction.backwards) pool_.for_each(2, cross_first_cell);
}

void RowCrosser::await(const std::atomic<bool>& handed_over) const {
    for (; !handed_over; std::this_thread::yield()) monitor_.poll();
}

/// Crosses `cell` and the rest of the row, for its part. `queue` has the pinched states from before it. If
/// there are flags, the parts that skip a cell of the head are other tasks'.
void RowCrosser::cross_from(const RowCell& cell, Lanes tile, Lanes queue, Lanes scratch,
                            Flags handed_over) const {
    if (cell.column == width_) return;
    const Lanes after = queue_after(cell.column, scratch);
    const auto go_on = [&](RowPart part, Lanes inherited) {
        cross_from({width_, cell.column + 1, part, cell.direction}, tile, inherited, scratch, handed_over);
    };
    const bool shares = !handed_over.empty() && cell.column < head_;
    const bool splits = !shares && cell.column < split_cells_;
    const RowPart skipped = cell.part.then(false);
    const RowPart rest = shares || splits ? cell.part.then(true) : cell.part;
    // The part that takes the cell runs next to it, before any other can overwrite their queue.
    if (cell.direction.backwards) {
        if (splits) go_on(skipped, {});
        go_on(rest, after);
        if (shares) await(handed_over[flag_of(skipped)]);
        cross_cell(cell, tile, queue, after, monitor_);
    } else {
        cross_cell(cell, tile, queue, after, monitor_);
        if (shares) handed_over[flag_of(skipped)] = true;
        go_on(rest, after);
        if (splits) go_on(skipped, {});
    }
}

}  // namespace cutwork::pieces::sweep
