#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cutwork/pieces/network_picture.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::pictures {

/// The layout of a sheet that can be drawn. Throws `InputError`, with the reason, for any other.
[[nodiscard]] const Layout& flat_layout(const Graph& sheet);

/// The vertices of `piece` in rising order. Throws `InputError` if one is not the sheet's.
[[nodiscard]] Piece sorted_piece(const Graph& sheet, std::span<const Vertex> piece);

using CellMarker = std::function<std::string(Cell, Vertex)>;
/// The sheet as lines of text, with a mark of one column for each cell.
[[nodiscard]] std::string drawn_sheet(const Layout& layout, const CellMarker& mark);

/// Some cells, by the colour that fills them.
using Patches = std::vector<std::pair<std::string_view, Piece>>;
/// One SVG picture, with `patches(copy)` on each copy of the sheet; the bare sheet if there are no copies.
[[nodiscard]] std::string patched_svg(const Graph& sheet, std::size_t copies,
                                      const std::function<Patches(std::size_t)>& patches);
/// The same for any graph, as dots and lines at the style's positions.
[[nodiscard]] std::string patched_maps_svg(const Graph& graph, const pieces::NetworkStyle& style,
                                           std::size_t copies,
                                           const std::function<Patches(std::size_t)>& patches);

}  // namespace cutwork::graph::pictures
