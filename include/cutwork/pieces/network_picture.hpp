#pragma once

// Pictures of pieces of any graph, as dots and lines.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/graph.hpp"

namespace cutwork::pieces {

/// A point of the plane, with y upward.
struct Position {
    double x = 0;
    double y = 0;
};

struct DrawnPiece {
    Piece vertices;
    std::optional<std::vector<Edge>> edges;  ///< By default, every edge between two of them.
    std::string caption;
};

/// Each list is empty, or has an entry for every vertex of the graph.
struct NetworkStyle {
    std::vector<Position> positions;
    std::vector<Decimal> weights;  ///< Written under the names. A vertex of negative weight is drawn hollow.
    std::vector<std::string> names;  ///< In place of the graph's.
};

/// The most vertices of a piece that is drawn without positions.
inline constexpr std::size_t most_vertices_laid_out = 2000;

/// An SVG picture in which each piece has a colour. With positions, they lie on one map of the whole graph,
/// the first uppermost. Without, each is drawn by itself, as Kamada and Kawai's springs lay it out. Throws
/// `InputError` if a piece is not one of the graph's, or is too large to lay out.
[[nodiscard]] std::string network_svg(const Graph& graph, std::span<const DrawnPiece> pieces,
                                      const NetworkStyle& style = {});

}  // namespace cutwork::pieces
