#include "graph/symmetry.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "graph/lattice.hpp"

namespace cutwork::graph {
namespace {

/// A layer, a row and a column, any of which may be negative.
using Place = std::array<int, 3>;

bool is_sixfold(Lattice lattice) {
    return lattice == Lattice::hex || lattice == Lattice::triangle;
}

LatticePoint point_at(Lattice lattice, const Place& place) {
    if (!is_sixfold(lattice)) return place;
    const auto [layer, row, column] = place;
    if (lattice == Lattice::hex) return {row, column - (row >> 1), (row >> 1) - row - column};
    // The centre of a triangle is so many thirds of a row from the top.
    const int thirds = 3 * row + ((row + column) % 2 == 0 ? 2 : 1);
    return {column, (thirds - column) / 2, -(thirds + column) / 2};
}

Place place_at(Lattice lattice, const LatticePoint& point) {
    if (!is_sixfold(lattice)) return point;
    if (lattice == Lattice::hex) return {0, point[0], point[1] + (point[0] >> 1)};
    const int thirds = point[1] - point[2];
    return {0, thirds > 0 ? thirds / 3 : thirds / 3 - 1, point[0]};
}

int least_of(std::span<const Place> places, std::size_t axis) {
    return (*std::ranges::min_element(places, {}, [&](const Place& place) { return place[axis]; }))[axis];
}

/// Turns points into the places, in reading order, of their translation into the top left corner.
void move_to_corner(Lattice lattice, std::span<LatticePoint> points) {
    const int top = lattice == Lattice::hex ? least_of(points, 0) : 0;  // Odd and even rows differ.
    for (LatticePoint& point : points) point = place_at(lattice, {point[0] - top, point[1], point[2]});
    Place corner = {least_of(points, 0), least_of(points, 1), least_of(points, 2)};
    if (lattice == Lattice::triangle) corner[2] -= (corner[1] + corner[2]) & 1;
    for (Place& place : points) place = {place[0] - corner[0], place[1] - corner[1], place[2] - corner[2]};
    std::ranges::sort(points);
}

}  // namespace

LatticePoint point_of(Lattice lattice, Cell cell) {
    return point_at(
        lattice, {static_cast<int>(cell.layer), static_cast<int>(cell.row), static_cast<int>(cell.column)});
}

bool is_cell(Lattice lattice, const LatticePoint& point) {
    if (!is_sixfold(lattice)) return lattice == Lattice::cube || point[0] == 0;
    return point[0] + point[1] + point[2] == 0 && (lattice == Lattice::hex || (point[0] - point[1]) % 3 != 0);
}

bool is_translation(Lattice lattice, const LatticePoint& vector) {
    if (lattice != Lattice::triangle) return is_cell(lattice, vector);
    return is_cell(Lattice::hex, vector) && !is_cell(lattice, vector);
}

std::vector<LatticePoint> neighbours_of(Lattice lattice, const LatticePoint& point) {
    const auto [layer, row, column] = place_at(lattice, point);
    std::vector<LatticePoint> neighbours;
    for (const CellOffset& step : steps_from(lattice, row, column))
        neighbours.push_back(
            point_at(lattice, {layer + step.layers, row + step.rows, column + step.columns}));
    return neighbours;
}

std::vector<PointSymmetry> point_group(Lattice lattice, Symmetry symmetry) {
    std::vector<PointSymmetry> group;
    std::array<std::size_t, 3> source = {0, 1, 2};
    do {
        const bool is_even = (source[0] + 1) % 3 == source[1];
        for (int flips = 0; flips < 8; ++flips) {
            const std::array sign = {1 - 2 * (flips & 1), 1 - (flips & 2), 1 - (flips & 4) / 2};
            const bool keeps_lattice = is_sixfold(lattice)
                                           ? flips % 7 == 0
                                           : lattice == Lattice::cube || (source[0] == 0 && sign[0] == 1);
            // Changing all three signs is a half turn of the plane of hexagons.
            const bool is_rotation = is_even == (is_sixfold(lattice) || sign[0] * sign[1] * sign[2] == 1);
            if (keeps_lattice && (is_rotation || symmetry == Symmetry::free))
                group.push_back({source, sign, is_rotation});
        }
    } while (std::ranges::next_permutation(source).found);
    if (symmetry == Symmetry::fixed) group.resize(1);
    return group;
}

Polyform canonical_form(Lattice lattice, std::span<const PointSymmetry> group, std::span<const Cell> cells) {
    using Ranked = std::tuple<int, int, std::vector<Place>>;  // The last layer, the last row, the places.
    Ranked best;
    Ranked image;
    for (const PointSymmetry& symmetry : group) {
        auto& [last_layer, last_row, places] = image;
        places.clear();
        for (const Cell cell : cells) places.push_back(symmetry(point_of(lattice, cell)));
        move_to_corner(lattice, places);
        last_layer = places.back()[0];
        last_row = std::ranges::max(places, {}, [](const Place& place) { return place[1]; })[1];
        if (&symmetry == group.data() || image < best) std::swap(image, best);
    }
    Polyform shape{lattice, {}};
    shape.cells.reserve(cells.size());
    for (const auto [layer, row, column] : std::get<2>(best)) {
        shape.cells.push_back({static_cast<std::uint32_t>(layer), static_cast<std::uint32_t>(row),
                               static_cast<std::uint32_t>(column)});
    }
    return shape;
}

std::string_view letter_of(const Polyform& shape) {
    // Each in its canonical form as a free polyomino. The letters are Golomb's.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 17> letters = {{
        {"####", "I"},
        {"###/#..", "L"},
        {"##/##", "O"},
        {"##./.##", "S"},
        {"###/.#.", "T"},
        {"##./.##/.#.", "F"},
        {"#####", "I"},
        {"####/#...", "L"},
        {"###./..##", "N"},
        {"###/##.", "P"},
        {"###/.#./.#.", "T"},
        {"###/#.#", "U"},
        {"###/#../#..", "V"},
        {"##./.##/..#", "W"},
        {".#./###/.#.", "X"},
        {"####/.#..", "Y"},
        {"##./.#./.##", "Z"},
    }};
    if (shape.lattice != Lattice::square || shape.cells.size() > 5) return {};
    const std::string rows =
        to_string(canonical_form(shape.lattice, point_group(shape.lattice, Symmetry::free), shape.cells));
    for (const auto& [known, letter] : letters) {
        if (known == rows) return letter;
    }
    return {};
}

Cell far_corner(std::span<const Cell> cells) {
    Cell corner;
    for (const Cell cell : cells) {
        corner = {std::max(corner.layer, cell.layer), std::max(corner.row, cell.row),
                  std::max(corner.column, cell.column)};
    }
    return corner;
}

}  // namespace cutwork::graph

namespace cutwork::pieces {

std::string to_string(const Polyform& shape) {
    const Cell last = graph::far_corner(shape.cells);
    const std::size_t line = std::size_t{last.column} + 2;
    const std::size_t layer = line * (std::size_t{last.row} + 1);
    std::string text(layer * (std::size_t{last.layer} + 1) - 1, '.');
    for (std::size_t end = line; end <= text.size(); end += line)
        text[end - 1] = end % layer == 0 ? '|' : '/';
    for (const Cell cell : shape.cells) text[cell.layer * layer + cell.row * line + cell.column] = '#';
    return text;
}

}  // namespace cutwork::pieces
