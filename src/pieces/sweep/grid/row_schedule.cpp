#include "pieces/sweep/grid/row_schedule.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "pieces/sweep/grid/motzkin.hpp"
#include "pieces/sweep/grid/row_crosser.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::sweep {
namespace {

void lay_out_planes(RowSchedule& schedule, std::uint64_t modulus) {
    const double seconds_a_tile =
        timings::dense_tile(static_cast<double>(row_states(schedule.width)), schedule.width);
    schedule.rows[0].planes = {.sizes = {0, 1}};
    for (std::size_t index = 1; index < schedule.rows.size(); ++index) {
        const RowSchedule::Row& above = schedule.rows[index - 1];
        RowSchedule::Row& row = schedule.rows[index];
        row.swept = above.swept + std::popcount(row.cells);
        std::size_t bits = schedule.sizes.bits_after(row.swept);
        if (modulus != 0) bits = std::min<std::size_t>(bits, std::bit_width(modulus));
        row.planes = {schedule.sizes.after(row.swept), (bits + schedule.limb_bits - 1) / schedule.limb_bits};
        // After the last row nothing more is added, so the top limb may stay full.
        if (index + 1 == schedule.rows.size())
            row.planes.limbs = std::min(row.planes.limbs, above.planes.limbs);
        row.seconds = above.seconds + seconds_a_tile * static_cast<double>(above.planes.tiles());
    }
}

}  // namespace

std::optional<RowSchedule> RowSchedule::of(const Problem& problem, Path path) {
    const Layout* layout = problem.graph.layout();
    if (layout == nullptr || layout->lattice != Lattice::square || layout->wrap != Wrap::none)
        return std::nullopt;
    const auto place_of = [&](Vertex vertex) {
        const Cell cell = layout->cell(vertex);
        return path == Path::rows ? std::pair(cell.row, cell.column) : std::pair(cell.column, cell.row);
    };
    const auto count = static_cast<Vertex>(problem.graph.vertex_count());
    auto [top, left] = place_of(0);
    auto [bottom, right] = place_of(0);
    for (Vertex vertex = 0; vertex < count; ++vertex) {
        const auto [row, column] = place_of(vertex);
        top = std::min(top, row), bottom = std::max(bottom, row);
        left = std::min(left, column), right = std::max(right, column);
        if (right - left >= widest_row) return std::nullopt;
    }

    RowSchedule schedule{.sizes = TrackedSizes(problem, Goal::count), .width = right - left + 1};
    schedule.limb_bits = static_cast<unsigned>(std::countl_zero(std::uint64_t{row_states(schedule.width)}));
    schedule.rows.resize(bottom - top + 2);
    for (Vertex vertex = 0; vertex < count; ++vertex) {
        const auto [row, column] = place_of(vertex);
        schedule.rows[row - top + 1].cells |= 1U << (column - left);
    }
    for (const Vertex vertex : problem.required) {
        const auto [row, column] = place_of(vertex);
        schedule.rows[row - top + 1].required |= 1U << (column - left);
        schedule.last_required_row = std::max<std::size_t>(schedule.last_required_row, row - top + 1);
    }
    lay_out_planes(schedule, problem.modulus);
    schedule.order.resize(count);
    for (Vertex vertex = 0; vertex < count; ++vertex) {
        const auto [row, column] = place_of(vertex);
        const Row& home = schedule.rows[row - top + 1];
        schedule.order[home.swept - std::popcount(home.cells >> (column - left))] = vertex;
    }
    return schedule;
}

Planes RowSchedule::completion_planes(std::size_t row) const {
    const std::size_t bits = sizes.completion_bits(rows[std::min(row + 1, rows.size() - 1)].swept);
    return {rows[row].planes.sizes, (bits + limb_bits - 1) / limb_bits};
}

std::size_t RowSchedule::most_tiles() const {
    std::size_t most = 0;
    for (const Row& row : rows) most = std::max(most, row.planes.tiles());
    return most;
}

double RowSchedule::bytes(std::size_t tiles) const {
    const auto states = static_cast<double>(row_states(width));
    return states * static_cast<double>(tiles * sizeof(PlaneLanes) + sizeof(RowState)) +
           static_cast<double>(RowCrosser::scratch_size(width) * sizeof(PlaneLanes));
}

}  // namespace cutwork::pieces::sweep
