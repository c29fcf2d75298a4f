#pragma once

// Takes the row kernel across a whole row. Each state of the new row gets the sum of the old row's states
// that it can follow with no fragment cut off. Backwards, each old state gets the sum of the new ones.
//
// Once a cell is decided, the states that have it never again meet those that lack it, so each cell splits
// the work into independent *parts*. One thread goes through them depth first, which soon leaves it with a
// part that stays in the cache for the rest of the row. Every pinched state has its last cell taken, so the
// part that skips a cell inherits no queue, and can go to another thread. That is done for the first few
// cells, the *head*. The very first cell leaves nothing to hand over yet, so two threads take a `Chain` of it
// each.

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "cutwork/detail/thread_pool.hpp"
#include "pieces/sweep/common/frontier_names.hpp"
#include "pieces/sweep/grid/row_kernel.hpp"

namespace cutwork::pieces::sweep {

class RowCrosser {
public:
    using Lanes = std::span<PlaneLanes>;

    /// The scratch that one thread needs, in lanes.
    [[nodiscard]] static std::size_t scratch_size(unsigned width) { return scratch_size(width, {}); }

    /// For up to `most_tiles` tiles at once. Beyond one thread's scratch it takes at most `spare_bytes`.
    RowCrosser(unsigned width, std::size_t most_tiles, double spare_bytes, MemoryBudget& budget,
               detail::ThreadPool& pool, Monitor& monitor);

    /// Crosses each tile in place.
    void cross(std::span<Buffer<PlaneLanes>> tiles, Direction direction);

private:
    /// For each part that a task of its own crosses: forwards whether it may begin, backwards whether it is
    /// done.
    using Flags = std::span<std::atomic<bool>>;

    [[nodiscard]] static std::size_t scratch_size(unsigned width, RowPart part);
    void list_shared_parts(unsigned head);
    void cross_together(Lanes tile, Direction direction);
    void cross_from(const RowCell& cell, Lanes tile, Lanes queue, Lanes scratch, Flags handed_over) const;
    void await(const std::atomic<bool>& handed_over) const;

    unsigned width_;
    unsigned split_cells_;  ///< One thread splits the work at only this many cells.
    detail::ThreadPool& pool_;
    Monitor& monitor_;
    std::vector<Buffer<PlaneLanes>> scratch_;  ///< By worker.
    std::size_t tile_workers_ = 1;  ///< So many have room to cross a tile alone, and the others for a part.
    unsigned head_ = 0;
    /// Those that end by skipping a cell of the head: by that cell, then by falling size. Empty if threads
    /// cannot share a tile.
    std::vector<RowPart> parts_;
};

}  // namespace cutwork::pieces::sweep
