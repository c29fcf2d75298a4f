// A sheet as text. Cells stand two characters apart, which is about square, and leaves room to
// set the odd rows of hexagons half a cell to the right.

#include <algorithm>

#include "cutwork/pieces/pictures.hpp"
#include "graph/pictures/flat_sheet.hpp"

namespace cutwork::graph::pictures {
namespace {

std::string cell_mark(const Layout& layout, Cell cell, bool in_piece, DrawOptions options) {
    std::string mark = in_piece ? "#" : ".";
    if (layout.lattice == Lattice::triangle && (cell.row + cell.column) % 2 == 0) {
        mark = in_piece ? "▲" : "△";
    } else if (layout.lattice == Lattice::triangle) {
        mark = in_piece ? "▼" : "▽";
    }
    if (!options.colour) return mark;
    return (in_piece ? "\x1b[1;33m" : "\x1b[2m") + mark + "\x1b[0m";
}

std::string drawn_row(const Layout& layout, std::uint32_t row, const CellMarker& mark) {
    const bool is_wrapped = layout.wrap != Wrap::none;
    std::string line = layout.lattice == Lattice::hex && row % 2 == 1 ? " " : "";
    if (is_wrapped) line += "< ";
    for (std::uint32_t column = 0; column < layout.columns; ++column) {
        const Cell cell = {.row = row, .column = column};
        const std::optional<Vertex> vertex = layout.vertex_at(cell);
        line += vertex ? mark(cell, *vertex) : " ";
        line += ' ';
    }
    if (is_wrapped) line += '>';
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

/// The arrows above or below a torus.
std::string drawn_seam(const Layout& layout, std::uint32_t beside_row, char arrow) {
    if (layout.wrap != Wrap::torus) return "";
    std::string line(layout.lattice == Lattice::hex && beside_row % 2 == 1 ? 2 : 1, ' ');
    for (std::uint32_t column = 0; column < layout.columns; ++column) line += {' ', arrow};
    return line + '\n';
}

}  // namespace

std::string drawn_sheet(const Layout& layout, const CellMarker& mark) {
    std::string text = drawn_seam(layout, 0, '^');
    for (std::uint32_t row = 0; row < layout.rows; ++row) text += drawn_row(layout, row, mark);
    return text + drawn_seam(layout, layout.rows - 1, 'v');
}

}  // namespace cutwork::graph::pictures

namespace cutwork::pieces {

std::string draw(const Graph& sheet, std::span<const Vertex> piece, DrawOptions options) {
    const Layout& layout = graph::pictures::flat_layout(sheet);
    const Piece sorted = graph::pictures::sorted_piece(sheet, piece);
    return graph::pictures::drawn_sheet(layout, [&](Cell cell, Vertex vertex) {
        return graph::pictures::cell_mark(layout, cell, std::ranges::binary_search(sorted, vertex), options);
    });
}

}  // namespace cutwork::pieces
