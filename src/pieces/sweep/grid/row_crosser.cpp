#include "pieces/sweep/grid/row_crosser.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <thread>

#include "pieces/sweep/grid/motzkin.hpp"

namespace cutwork::pieces::sweep {
namespace {

constexpr std::size_t states_in_the_cache = 1 << 13;
constexpr std::size_t states_worth_a_thread = 1 << 13;
constexpr unsigned longest_head = 8;

/// A scratch is two queues, which the cells use in turn.
RowCrosser::Lanes queue_after(unsigned column, RowCrosser::Lanes scratch) {
    return scratch.subspan(column % 2 * (scratch.size() / 2), scratch.size() / 2);
}

std::size_t number_of(RowPart part) {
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
    const auto can_spare = [&](std::size_t lanes) {
        const auto bytes = static_cast<double>(lanes * sizeof(PlaneLanes));
        return bytes <= spare_bytes && (spare_bytes -= bytes, true);
    };
    const std::size_t states = row_states(width);
    const std::size_t size = scratch_size(width);
    tile_scratch_.emplace_back(budget).reset(size);
    if (pool.size() > 1 && states > 4 * states_worth_a_thread) {
        list_shared_parts(std::min(longest_head, static_cast<unsigned>(std::bit_width(pool.size())) + 2));
        const std::size_t largest = scratch_size(width, parts_[1]);
        if (can_spare(pool.size() * largest)) {
            while (part_scratch_.size() < pool.size()) part_scratch_.emplace_back(budget).reset(largest);
            if (most_tiles < pool.size()) return;
        }
    }
    const auto useful =
        std::min<std::size_t>({pool.size(), most_tiles, 1 + most_tiles * states / states_worth_a_thread});
    while (tile_scratch_.size() < useful && can_spare(size)) tile_scratch_.emplace_back(budget).reset(size);
}

void RowCrosser::list_shared_parts(unsigned head) {
    head_ = head;
    parts_.emplace_back();
    for (unsigned cells = 1; cells <= head; ++cells) {
        for (std::uint32_t taken = 0; taken < 1U << (cells - 1); ++taken) parts_.push_back({cells, taken});
    }
    std::ranges::stable_sort(parts_, std::greater{},
                             [&](RowPart part) { return scratch_size(width_, part); });
}

/// Threads do best with a tile each. They share those that would leave some of them idle.
void RowCrosser::cross(std::span<Buffer<PlaneLanes>> tiles, Direction direction) {
    std::size_t whole = tiles.size();
    if (!part_scratch_.empty())
        whole = tile_scratch_.size() < pool_.size() ? 0 : whole - whole % pool_.size();
    const std::size_t workers = std::min(whole, tile_scratch_.size());
    const auto cross_share = [&](std::size_t worker, unsigned /*thread*/) {
        for (std::size_t tile = worker; tile < whole; tile += workers) {
            cross_from({width_, 0, {}, direction}, tiles[tile].span(), {}, tile_scratch_[worker].span(), {});
            if (tiles[tile].size() > 1000 || tile / workers % 256 == 255) monitor_.poll();
        }
    };
    if (workers > 0) workers == 1 ? cross_share(0, 0) : pool_.for_each(workers, cross_share);
    for (Buffer<PlaneLanes>& tile : tiles.subspan(whole)) cross_together(tile.span(), direction);
}

// A part waits only for tasks that were handed out before it, so the loop ends on any number of threads.
void RowCrosser::cross_together(Lanes tile, Direction direction) {
    std::vector<std::atomic<bool>> handed_over(std::size_t{2} << head_);
    pool_.for_each(parts_.size(), [&](std::size_t index, unsigned thread) {
        const RowPart part = parts_[direction.backwards ? parts_.size() - 1 - index : index];
        const bool is_whole = part.cells == 0;
        if (!direction.backwards && !is_whole) await(handed_over[number_of(part)]);
        cross_from({width_, part.cells, part, direction}, tile, {},
                   (is_whole ? tile_scratch_[0] : part_scratch_[thread]).span(), handed_over);
        if (direction.backwards) handed_over[number_of(part)] = true;
    });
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
        if (shares) await(handed_over[number_of(skipped)]);
        cross_cell(cell, tile, queue, after, monitor_);
    } else {
        cross_cell(cell, tile, queue, after, monitor_);
        if (shares) handed_over[number_of(skipped)] = true;
        go_on(rest, after);
        if (splits) go_on(skipped, {});
    }
}

}  // namespace cutwork::pieces::sweep
