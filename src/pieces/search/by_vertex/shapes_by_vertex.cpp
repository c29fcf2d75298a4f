#include "pieces/search/by_vertex/shapes_by_vertex.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <utility>

#include "cutwork/detail/thread_pool.hpp"
#include "pieces/search/count/shapes.hpp"

namespace cutwork::pieces::search {
namespace {

/// Columns, rows and layers.
using Triple = std::array<int, 3>;

/// Hexagons are measured across in half cells, since every other row is shifted by one of those.
int column_width(const Layout& layout) {
    return layout.lattice == Lattice::hex ? 2 : 1;
}

Triple sides_of(const Layout& layout) {
    return {column_width(layout) * static_cast<int>(layout.columns), static_cast<int>(layout.rows),
            static_cast<int>(layout.layers)};
}

Triple point_of(const Layout& layout, Vertex vertex) {
    const Cell cell = layout.cell(vertex);
    const auto row = static_cast<int>(cell.row);
    return {column_width(layout) * static_cast<int>(cell.column) + row % column_width(layout), row,
            static_cast<int>(cell.layer)};
}

/// The marked shapes by their *reach*: how far they extend from the mark to the left, the top and the front.
/// Triangles have a table for each way that the mark can point.
class ReachTable {
public:
    explicit ReachTable(const Layout& window)
        : sides_(sides_of(window)),
          orientations_(window.lattice == Lattice::triangle ? 2 : 1),
          counts_(index({}, orientations_)) {}

    [[nodiscard]] int orientation(Triple point) const { return (point[0] + point[1]) % orientations_; }
    [[nodiscard]] int index(Triple reach, int orientation) const {
        return ((orientation * sides_[2] + reach[2]) * sides_[1] + reach[1]) * sides_[0] + reach[0];
    }
    [[nodiscard]] std::size_t size() const { return counts_.size(); }

    void add(std::span<const std::uint64_t> counts) {
        std::ranges::transform(counts_, counts, counts_.begin(), std::plus{});
    }

    /// Makes each entry count the shapes of that reach or less.
    void accumulate() {
        std::size_t stride = 1;
        for (const int side : sides_) {
            for (std::size_t at = 0; at < counts_.size(); ++at)
                counts_[at] += at / stride % side > 0 ? counts_[at - stride] : 0;
            stride *= side;
        }
    }

    /// After `accumulate`: the pieces that hold a vertex. The sum may wrap on its way.
    [[nodiscard]] std::uint64_t pieces_holding(const Layout& sheet, Vertex vertex) const {
        const Triple point = point_of(sheet, vertex);
        const Triple sides = sides_of(sheet);
        const std::array wraps{sheet.wrap != Wrap::none, sheet.wrap == Wrap::torus,
                               sheet.wrap == Wrap::torus};
        std::array<Triple, 3> limits{};  // For each axis: the near side, the far side, and neither.
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const int any = sides_[axis] - 1;
            limits[axis] = wraps[axis] ? Triple{any, any, any}
                                       : Triple{std::min(point[axis], any),
                                                std::min(sides[axis] - 1 - point[axis], any), any};
        }
        std::uint64_t sum = 0;
        for (int term = 0; term < 27; ++term) {
            const Triple side{term % 3, term / 3 % 3, term / 9};
            // Reflecting the bottom onto the top turns a triangle over.
            const int facing = (orientation(point) + side[1]) % orientations_;
            const std::uint64_t shapes =
                counts_[index({limits[0][side[0]], limits[1][side[1]], limits[2][side[2]]}, facing)];
            sum += (side[0] / 2 + side[1] / 2 + side[2] / 2) % 2 == 0 ? shapes : -shapes;
        }
        return sum;
    }

private:
    Triple sides_;
    int orientations_;
    std::vector<std::uint64_t> counts_;
};

/// A shape's bounding box in the window. Every shape begins in the front layer.
struct Bounds {
    int left, right, top, bottom, back;

    [[nodiscard]] Bounds with(Triple point) const {
        return {std::min(left, point[0]), std::max(right, point[0]), std::min(top, point[1]),
                std::max(bottom, point[1]), std::max(back, point[2])};
    }
};

/// One of `count` parts of the work.
struct WorkShare {
    std::size_t index, count;
};

/// Redelmeier's recursion over one share of the shapes. A cell is in all the shapes that are grown while it
/// is taken, so those are tallied by the top left corner of their bounds, and marked together when it leaves.
class MarkingWalk {
public:
    MarkingWalk(const Problem& problem, const Shapes& shapes, const ReachTable& table, WorkShare share,
                Monitor& monitor)
        : window_(shapes.window()),
          sheet_(sides_of(*problem.graph.layout())),
          share_(share),
          spare_(problem.max_size - problem.min_size),
          shared_level_(problem.max_size / 2),
          step_(column_width(*window_.layout())),
          row_(table.index({0, 1, 0}, 0)),
          marked_(table.size()),
          by_corner_(problem.max_size + 1, std::vector<std::uint64_t>(table.index({0, 0, 1}, 0))),
          untried_(window_.vertex_count() + 1),
          work_(monitor) {
        for (Vertex cell = 0; cell < window_.vertex_count(); ++cell) {
            const Triple point = point_of(*window_.layout(), cell);
            cells_.push_back({point, table.index(point, table.orientation(point))});
        }
        for (Vertex anchor = shapes.first_anchor(); anchor < shapes.last_anchor(); ++anchor) {
            for (Vertex cell = 0; cell <= anchor; ++cell) cells_[cell].unseen = 0;
            const auto [column, row, layer] = cells_[anchor].point;
            untried_[0] = anchor;
            grow(0, 1, {column, column, row, row, layer}, problem.max_size - 1);
        }
    }

    /// Laid out as in the table.
    [[nodiscard]] std::span<const std::uint64_t> marked() const { return marked_; }

private:
    struct WindowCell {
        Triple point;
        int index;  ///< In the table. Less the index of a shape's corner, that is the index of its reach.
        std::uint32_t unseen = 1;
    };

    [[nodiscard]] bool fits(const Bounds& bounds) const {
        return bounds.right - bounds.left < sheet_[0] && bounds.bottom - bounds.top < sheet_[1] &&
               bounds.back < sheet_[2];
    }
    [[nodiscard]] int corner_of(const Bounds& bounds) const { return bounds.top * row_ + bounds.left; }

    /// Adds each untried cell in turn, which leaves the shape `missing` cells short of the largest.
    void grow(std::size_t first, std::size_t last, const Bounds& bounds, std::size_t missing) {
        work_.spend(WorkCounter::call * (last - first));
        work_.check();
        for (std::size_t next = first; next < last; ++next) {
            const Vertex cell = untried_[next];
            const Bounds grown = bounds.with(cells_[cell].point);
            if (!fits(grown) || (missing == shared_level_ && met_++ % share_.count != share_.index)) continue;
            if (missing <= spare_ && (missing <= shared_level_ || share_.index == 0))
                ++by_corner_[missing][corner_of(grown)];
            std::size_t end = last;
            for (const Vertex neighbour : window_.neighbours(cell)) {
                untried_[end] = neighbour;
                end += std::exchange(cells_[neighbour].unseen, 0);
            }
            if (missing == 1) add_last_cells(next + 1, end, grown);
            if (missing > 1) grow(next + 1, end, grown, missing - 1);
            while (end > last) cells_[untried_[--end]].unseen = 1;
            mark(cells_[cell], grown, missing);
        }
    }

    void add_last_cells(std::size_t first, std::size_t last, Bounds bounds) {
        for (std::size_t next = first; next < last; ++next) {
            const WindowCell& cell = cells_[untried_[next]];
            const Bounds grown = bounds.with(cell.point);
            if (!fits(grown)) continue;
            ++by_corner_[1][corner_of(grown)];
            ++marked_[cell.index - corner_of(grown)];
        }
    }

    /// Marks `cell` in the shapes that were grown from it, and hands their tally to the cell before.
    void mark(const WindowCell& cell, const Bounds& bounds, std::size_t missing) {
        std::uint64_t* const own = by_corner_[missing].data();
        std::uint64_t* const before = by_corner_[missing + 1].data();
        const int leftmost = std::max(0, bounds.left - step_ * static_cast<int>(missing));
        for (int top = std::max(0, bounds.top - static_cast<int>(missing)); top <= bounds.top; ++top) {
            for (int corner = top * row_ + leftmost; corner <= top * row_ + bounds.left; ++corner) {
                const std::uint64_t shapes = std::exchange(own[corner], 0);
                before[corner] += shapes;
                marked_[cell.index - corner] += shapes;
            }
        }
    }

    const Graph& window_;
    Triple sheet_;
    WorkShare share_;
    std::size_t spare_;         // A wanted shape is at most this many cells short of the largest.
    std::size_t shared_level_;  // The shares take turns at the shapes that are this many cells short.
    std::size_t met_ = 0;       // Those shapes so far.
    int step_;                  // The most that one cell can add to a shape's width.
    int row_;                   // The stride of a row in the table.
    std::vector<WindowCell> cells_;
    std::vector<std::uint64_t> marked_;
    std::vector<std::vector<std::uint64_t>> by_corner_;  // For each cell of the shape, by `missing`.
    std::vector<Vertex> untried_;
    WorkCounter work_;
};

}  // namespace

std::vector<Count> count_shapes_by_vertex(const Problem& problem, Monitor& monitor) {
    const Shapes shapes(problem);
    ReachTable table(*shapes.window().layout());
    const std::size_t shares = problem.max_size < 8 ? 1 : 16 * std::size_t{monitor.threads()};
    std::mutex mutex;
    detail::ThreadPool(monitor).for_each(shares, [&](std::size_t share, unsigned /*thread*/) {
        monitor.report(static_cast<double>(share) / static_cast<double>(shares));
        const MarkingWalk walk(problem, shapes, table, {share, shares}, monitor);
        const std::scoped_lock lock(mutex);
        table.add(walk.marked());
    });
    table.accumulate();
    std::vector<Count> counts(problem.graph.vertex_count());
    for (Vertex vertex = 0; vertex < counts.size(); ++vertex) {
        if (vertex % 4096 == 0) monitor.poll();
        counts[vertex] = table.pieces_holding(*problem.graph.layout(), vertex);
    }
    return counts;
}

}  // namespace cutwork::pieces::search
