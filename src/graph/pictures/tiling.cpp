#include "graph/pictures/tiling.hpp"

#include <numbers>

namespace cutwork::graph::pictures {
namespace {

constexpr double half_pitch = Tiling::pitch / 2;
constexpr double hexagon_side = Tiling::pitch / std::numbers::sqrt3;
constexpr double triangle_side = 1.5 * Tiling::pitch;
constexpr double triangle_height = triangle_side * std::numbers::sqrt3 / 2;

bool triangle_points_up(std::int64_t row, std::int64_t column) {
    return (row + column) % 2 == 0;
}

}  // namespace

Point Tiling::centre(std::int64_t row, std::int64_t column) const {
    const auto down = static_cast<double>(row);
    const auto across = static_cast<double>(column);
    switch (lattice_) {
        case Lattice::hex:
            return {across * pitch + (row % 2 == 0 ? half_pitch : pitch), (1.5 * down + 1) * hexagon_side};
        case Lattice::triangle:
            return {(across + 1) * triangle_side / 2,
                    (3 * down + (triangle_points_up(row, column) ? 2 : 1)) * triangle_height / 3};
        default:
            return {across * pitch + half_pitch, down * pitch + half_pitch};
    }
}

std::vector<Point> Tiling::corners(std::int64_t row, std::int64_t column) const {
    constexpr double h = half_pitch;
    switch (lattice_) {
        case Lattice::hex: {
            constexpr double s = hexagon_side;
            return {{0, -s}, {h, -s / 2}, {h, s / 2}, {0, s}, {-h, s / 2}, {-h, -s / 2}};
        }
        case Lattice::triangle: {
            const double base = (triangle_points_up(row, column) ? 1 : -1) * triangle_height / 3;
            return {{0, -2 * base}, {triangle_side / 2, base}, {-triangle_side / 2, base}};
        }
        case Lattice::king: {  // Octagons, between which a diagonal link can be seen.
            constexpr double c = h / 2;
            return {{-c, -h}, {c, -h}, {h, -c}, {h, c}, {c, h}, {-c, h}, {-h, c}, {-h, -c}};
        }
        default:
            return {{-h, -h}, {h, -h}, {h, h}, {-h, h}};
    }
}

Point Tiling::extent(std::uint32_t rows, std::uint32_t columns) const {
    switch (lattice_) {
        case Lattice::hex:
            return {columns * pitch + (rows > 1 ? half_pitch : 0), (1.5 * rows + 0.5) * hexagon_side};
        case Lattice::triangle:
            return {(columns + 1) * triangle_side / 2, rows * triangle_height};
        default:
            return {columns * pitch, rows * pitch};
    }
}

}  // namespace cutwork::graph::pictures
