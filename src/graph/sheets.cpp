// Grids and boards: from a layout to its graph.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces/graph.hpp"
#include "graph/lattice.hpp"

namespace cutwork::pieces {
namespace {

constexpr std::size_t worth_a_memory_check = std::size_t{16} << 20U;

Layout full_layout(std::size_t layers, std::size_t rows, std::size_t columns, GridOptions options) {
    const std::string shape =
        (layers != 1 ? fmt::format("{}x", layers) : "") + fmt::format("{}x{}", rows, columns);
    if (layers == 0 || rows == 0 || columns == 0) {
        throw InputError(fmt::format("a {} grid has no cells; each side must be at least 1", shape));
    }
    if (layers > Graph::max_vertices / rows / columns) {
        throw InputError(fmt::format("a {} grid is past the limit of {} cells", shape, Graph::max_vertices));
    }
    return {options.lattice,
            options.wrap,
            static_cast<std::uint32_t>(layers),
            static_cast<std::uint32_t>(rows),
            static_cast<std::uint32_t>(columns),
            {}};
}

void check_seams(const Layout& layout) {
    const auto require_even = [&](std::uint32_t side, std::string_view lines) {
        if (side % 2 == 0) return;
        throw InputError(fmt::format("a {} {} needs an even number of {} for its edges to meet, not {}",
                                     to_string(layout.lattice), to_string(layout.wrap), lines, side));
    };
    const bool triangles = layout.lattice == Lattice::triangle;
    if (triangles && layout.wrap != Wrap::none) require_even(layout.columns, "columns");
    if ((triangles || layout.lattice == Lattice::hex) && layout.wrap == Wrap::torus)
        require_even(layout.rows, "rows");
}

/// Checks a layout and returns its number of vertices. A board that has no hole becomes a full grid.
std::size_t normalise(Layout& layout) {
    full_layout(layout.layers, layout.rows, layout.columns, {});
    if (layout.layers > 1 && layout.lattice != Lattice::cube) {
        throw InputError(
            fmt::format("the {} lattice is flat; a grid with layers is of cubes", to_string(layout.lattice)));
    }
    check_seams(layout);
    const std::size_t cells = std::size_t{layout.layers} * layout.rows * layout.columns;
    auto& places = layout.places;
    if (std::adjacent_find(places.begin(), places.end(), std::greater_equal()) != places.end() ||
        (!places.empty() && places.back() >= cells)) {
        throw InputError("a layout's places must rise and lie within its grid");
    }
    if (places.size() == cells) places = {};
    return places.empty() ? cells : places.size();
}

/// Moves along one side. Without wrapping, a move off either end gives a value past the side.
std::uint32_t moved(std::uint32_t at, int by, std::uint32_t side, bool wraps) {
    const std::uint32_t to = at + static_cast<std::uint32_t>(by);
    if (!wraps || to < side) return to;
    return by < 0 ? side - 1 : 0;
}

}  // namespace

Cell Layout::cell(Vertex vertex) const {
    const std::uint32_t line = place(vertex) / columns;
    return {line / rows, line % rows, place(vertex) % columns};
}

std::optional<Vertex> Layout::vertex_at(Cell cell) const {
    if (cell.layer >= layers || cell.row >= rows || cell.column >= columns) return std::nullopt;
    const std::uint32_t wanted = (cell.layer * rows + cell.row) * columns + cell.column;
    if (is_full()) return wanted;
    const auto found = std::lower_bound(places.begin(), places.end(), wanted);
    if (found == places.end() || *found != wanted) return std::nullopt;
    return static_cast<Vertex>(found - places.begin());
}

Graph Graph::grid(std::size_t rows, std::size_t columns, GridOptions options) {
    return from_layout(full_layout(1, rows, columns, options));
}

Graph Graph::box(std::size_t layers, std::size_t rows, std::size_t columns, Wrap wrap) {
    return from_layout(full_layout(layers, rows, columns, {Lattice::cube, wrap}));
}

Graph Graph::board(std::size_t rows, std::size_t columns, const std::vector<bool>& present,
                   GridOptions options) {
    Layout layout = full_layout(1, rows, columns, options);
    if (present.size() != rows * columns) {
        throw InputError(fmt::format("a {}x{} board has {} places, not {}", rows, columns, rows * columns,
                                     present.size()));
    }
    for (std::uint32_t place = 0; place < present.size(); ++place) {
        if (present[place]) layout.places.push_back(place);
    }
    if (layout.places.empty()) throw InputError("the board has no cells");
    return from_layout(std::move(layout));
}

Graph Graph::from_layout(Layout layout) {
    const std::size_t vertex_count = normalise(layout);
    const bool torus = layout.wrap == Wrap::torus;
    const std::size_t degree = graph::steps_from(layout.lattice, 0, 0).size();
    const std::size_t bytes = vertex_count * (sizeof(std::size_t) + degree * sizeof(Vertex));
    if (bytes > worth_a_memory_check)
        detail::Monitor().require_memory(static_cast<double>(bytes), "the sheet");

    Data data;
    auto& neighbours = data.neighbours;
    data.starts.reserve(vertex_count + 1);
    neighbours.reserve(vertex_count * degree);
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
        const Cell cell = layout.cell(vertex);
        for (const graph::CellOffset& step : graph::steps_from(layout.lattice, cell.row, cell.column)) {
            const auto neighbour = layout.vertex_at(
                {moved(cell.layer, step.layers, layout.layers, torus),
                 moved(cell.row, step.rows, layout.rows, torus),
                 moved(cell.column, step.columns, layout.columns, layout.wrap != Wrap::none)});
            if (neighbour && *neighbour != vertex) neighbours.push_back(*neighbour);
        }
        if (layout.wrap != Wrap::none) {  // Round a side of 2, two steps reach the same cell.
            const auto first = neighbours.begin() + static_cast<std::ptrdiff_t>(data.starts.back());
            std::sort(first, neighbours.end());
            neighbours.erase(std::unique(first, neighbours.end()), neighbours.end());
        }
        data.starts.push_back(neighbours.size());
    }
    data.layout = std::move(layout);
    return Graph(std::move(data));
}

}  // namespace cutwork::pieces
