#include "graph/pictures/flat_sheet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/pieces/pictures.hpp"

namespace cutwork::graph::pictures {
namespace {

constexpr std::size_t most_places_drawn = 1'000'000;

}  // namespace

const Layout& flat_layout(const Graph& sheet) {
    const Layout* layout = sheet.layout();
    if (can_draw(sheet)) return *layout;
    if (layout == nullptr)
        throw InputError(
            "only a grid or a board can be drawn; a graph, or a grid that was given another edge, has no "
            "places for its vertices");
    if (layout->layers > 1)
        throw InputError("only a flat grid or board can be drawn, and this grid has three sides");
    throw InputError(fmt::format("a {}x{} sheet is too large to draw; the limit is {} cells", layout->rows,
                                 layout->columns, most_places_drawn));
}

Piece sorted_piece(const Graph& sheet, std::span<const Vertex> piece) {
    Piece sorted(piece.begin(), piece.end());
    std::sort(sorted.begin(), sorted.end());
    if (!sorted.empty() && sorted.back() >= sheet.vertex_count()) {
        throw InputError(fmt::format("vertex {} is outside a sheet of {} cells, counted from 0",
                                     sorted.back(), sheet.vertex_count()));
    }
    return sorted;
}

}  // namespace cutwork::graph::pictures

namespace cutwork::pieces {

bool can_draw(const Graph& sheet) {
    const Layout* layout = sheet.layout();
    return layout != nullptr && layout->layers == 1 &&
           std::size_t{layout->rows} * layout->columns <= graph::pictures::most_places_drawn;
}

}  // namespace cutwork::pieces
