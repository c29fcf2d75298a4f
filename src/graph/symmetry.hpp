#pragma once

// The symmetries of the five lattices.
//
// Every cell is given a *point* of three whole coordinates, chosen so that each symmetry that keeps the
// origin only permutes the coordinates and changes their signs. Squares and cubes keep their layer, row and
// column. Hexagons lie in the plane where the three add up to 0. Triangles lie there too, on two points of
// every three, and the third is a corner at which six of them meet.

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "cutwork/pieces/polyforms.hpp"
#include "graph/names.hpp"

namespace cutwork::graph {

using LatticePoint = std::array<int, 3>;

[[nodiscard]] LatticePoint point_of(Lattice lattice, Cell cell);
[[nodiscard]] bool is_cell(Lattice lattice, const LatticePoint& point);
/// Whether moving by `vector` maps the lattice to itself.
[[nodiscard]] bool is_translation(Lattice lattice, const LatticePoint& vector);
[[nodiscard]] std::vector<LatticePoint> neighbours_of(Lattice lattice, const LatticePoint& point);

/// A symmetry that keeps the origin.
struct PointSymmetry {
    std::array<std::size_t, 3> source;  ///< The coordinate that each is taken from.
    std::array<int, 3> sign;
    bool is_rotation;

    [[nodiscard]] LatticePoint operator()(const LatticePoint& point) const {
        return {sign[0] * point[source[0]], sign[1] * point[source[1]], sign[2] * point[source[2]]};
    }
};

/// Those that `symmetry` allows, with the identity first.
[[nodiscard]] std::vector<PointSymmetry> point_group(Lattice lattice, Symmetry symmetry);

/// The one polyform that stands for all the translations of some cells' images under `group`: the flattest,
/// and of those the first in reading order.
[[nodiscard]] Polyform canonical_form(Lattice lattice, std::span<const PointSymmetry> group,
                                      std::span<const Cell> cells);

/// The letter by which a tetromino or pentomino is known. Empty for any other shape.
[[nodiscard]] std::string_view letter_of(const Polyform& shape);

/// The last layer, the last row and the last column that hold a cell.
[[nodiscard]] Cell far_corner(std::span<const Cell> cells);

}  // namespace cutwork::graph
