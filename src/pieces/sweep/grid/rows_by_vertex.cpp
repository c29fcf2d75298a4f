// The forward-backward algorithm on the dense path. The pieces that have a state at the end of a row are its
// count times its completions, and a state shows which cells of that row they hold. Counts are found
// downwards and completions upwards, so the counts are stored: every row's if they fit, and else those of
// about the square root of the rows, from which the others are found again. If the board reads the same from
// the bottom up, the way back ends in the middle.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "numbers/product_sum.hpp"
#include "pieces/sweep/grid/row_sweeper.hpp"
#include "pieces/sweep/grid/rows.hpp"

namespace cutwork::pieces::sweep {
namespace {

/// The sums of one thread. Adding a state's product to each of its cells would be slow. Instead the row is
/// cut in two, and the product added to one sum on each side: that for the set of cells which the state takes
/// there.
class CellSums {
public:
    CellSums(unsigned width, const ProductSum& zero)
        : left_cells_(width / 2),
          left_(std::size_t{1} << left_cells_, zero),
          right_(std::size_t{1} << (width - left_cells_), zero) {}

    void add(std::uint32_t taken, const ProductSum& product) {
        left_[taken & (left_.size() - 1)] += product;
        right_[taken >> left_cells_] += product;
    }

    void add_column_to(ProductSum& sum, unsigned column) const {
        const std::vector<ProductSum>& side = column < left_cells_ ? left_ : right_;
        const unsigned bit = column < left_cells_ ? column : column - left_cells_;
        for (std::size_t taken = 0; taken < side.size(); ++taken) {
            if ((taken >> bit & 1U) != 0) sum += side[taken];
        }
    }

private:
    unsigned left_cells_;
    std::vector<ProductSum> left_;
    std::vector<ProductSum> right_;
};

/// The last row that the way back must reach.
std::size_t highest_row_needed(const RowSchedule& schedule) {
    const auto rows = std::span(schedule.rows).subspan(1);
    const auto are_alike = [](const RowSchedule::Row& a, const RowSchedule::Row& b) {
        return a.cells == b.cells && a.required == b.required;
    };
    return std::equal(rows.begin(), rows.end(), rows.rbegin(), are_alike) ? rows.size() / 2 + 1 : 1;
}

/// Sets the answer for the cells of the row that both tables are of.
void count_cells(RowSweeper& sweeper, const RowSchedule& schedule, const RowTable& counts,
                 const RowTable& completions, std::span<Count> by_vertex) {
    assert(counts.row == completions.row && counts.planes.sizes.begin == completions.planes.sizes.begin);
    constexpr std::size_t batch = RowSweeper::states_gathered_at_once;
    const ProductSum zero(counts.planes.limbs, completions.planes.limbs);
    std::vector<std::optional<CellSums>> sums(sweeper.threads());
    sweeper.for_each_range(counts, [&](std::size_t first, std::size_t last, unsigned thread) {
        if (!sums[thread]) sums[thread].emplace(schedule.width, zero);
        std::vector<std::uint64_t> above(batch * counts.planes.stride());
        std::vector<std::uint64_t> below(batch * completions.planes.stride());
        ProductSum product = zero;
        for (; first < last; first += batch) {
            const std::size_t size = std::min(batch, last - first);
            counts.gather(first, size, above.data());
            completions.gather(first, size, below.data());
            for (std::size_t i = 0; i < size; ++i) {
                product.clear();
                product.add(&above[i * counts.planes.stride()], &below[i * completions.planes.stride()],
                            counts.planes.sizes.size());
                sums[thread]->add(sweeper.states()[first + i].taken, product);
            }
        }
    });
    std::size_t position = schedule.rows[counts.row - 1].swept;
    for_each_slot(schedule.rows[counts.row].cells, [&](unsigned column) {
        ProductSum sum = zero;
        for (const std::optional<CellSums>& part : sums) {
            if (part) part->add_column_to(sum, column);
        }
        by_vertex[schedule.order[position++]] = sum.total(schedule.limb_bits);
    });
}

/// The memory for a table of completions, two of counts, and the counts of the first row of each stretch and
/// of all the rows of one.
double bytes_with_stretches(const RowSchedule& schedule, std::size_t stretch) {
    std::size_t completions = 0;
    std::size_t beginnings = 0;
    std::vector<std::size_t> of_stretch(schedule.rows.size() / stretch + 1);
    for (std::size_t row = 0; row < schedule.rows.size(); ++row) {
        completions = std::max(completions, schedule.completion_planes(row).tiles());
        (row % stretch == 0 ? beginnings : of_stretch[row / stretch]) += schedule.rows[row].planes.tiles();
    }
    return schedule.bytes(completions + schedule.most_tiles() + beginnings + std::ranges::max(of_stretch));
}

}  // namespace

std::vector<Count> count_rows_by_vertex(const Problem& problem, Path path, Monitor& monitor) {
    const RowSchedule schedule = RowSchedule::of(problem, path).value();
    const std::size_t rows = schedule.rows.size();
    const bool all_fit =
        bytes_with_stretches(schedule, rows) < static_cast<double>(monitor.memory_limit()) / 2;
    const std::size_t stretch = all_fit ? rows : static_cast<std::size_t>(std::ceil(std::sqrt(rows)));
    RowSweeper sweeper(schedule, 0, bytes_with_stretches(schedule, stretch), monitor);
    const std::size_t highest = highest_row_needed(schedule);
    const auto share_of = [&](std::size_t row) {
        return schedule.rows[row].seconds / schedule.rows.back().seconds;
    };

    // A stack of the tables that are stored, by rising row.
    std::vector<RowTable> stored;
    stored.push_back(sweeper.start());
    const auto sweep_to = [&](std::size_t last) {
        RowTable table = sweeper.copy(stored.back());
        while (table.row < last) {
            monitor.poll();
            if (last + 1 == rows) monitor.report(share_of(table.row) / 3);
            sweeper.advance(table);
            if (table.row % stretch == 0 || (table.row / stretch == last / stretch && table.row >= highest))
                stored.push_back(sweeper.copy(table));
        }
    };
    std::vector<Count> by_vertex(problem.graph.vertex_count());
    for (RowTable completions = sweeper.last_completions();; sweeper.retreat(completions)) {
        monitor.poll();
        if (stored.back().row < completions.row) sweep_to(completions.row);
        count_cells(sweeper, schedule, stored.back(), completions, by_vertex);
        stored.pop_back();
        monitor.report(1 - share_of(completions.row) * 2 / 3);
        if (completions.row == highest) break;
    }
    for (std::size_t row = 1; row < highest; ++row) {
        const std::size_t first = schedule.rows[row - 1].swept;
        const std::size_t mirrored = schedule.rows[rows - row - 1].swept;
        for (std::size_t cell = 0; first + cell < schedule.rows[row].swept; ++cell)
            by_vertex[schedule.order[first + cell]] = by_vertex[schedule.order[mirrored + cell]];
    }
    return by_vertex;
}

}  // namespace cutwork::pieces::sweep
