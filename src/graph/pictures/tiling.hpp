#pragma once

#include <cstdint>
#include <vector>

#include "graph/names.hpp"

namespace cutwork::graph::pictures {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(double scale, Point a) { return {scale * a.x, scale * a.y}; }
};

/// Where a lattice's cells lie in the plane, with y downward. Rows and columns may be outside the sheet.
class Tiling {
public:
    /// About how far apart the centres of neighbours are.
    static constexpr double pitch = 24;

    explicit Tiling(Lattice lattice) : lattice_(lattice) {}

    [[nodiscard]] Point centre(std::int64_t row, std::int64_t column) const;
    /// In order round the cell, and from its centre.
    [[nodiscard]] std::vector<Point> corners(std::int64_t row, std::int64_t column) const;
    /// The width and height of a sheet, whose top left is at the origin.
    [[nodiscard]] Point extent(std::uint32_t rows, std::uint32_t columns) const;

private:
    Lattice lattice_;
};

}  // namespace cutwork::graph::pictures
