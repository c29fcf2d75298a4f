#include "graph/lattice.hpp"

#include <array>

namespace cutwork::graph {
namespace {

constexpr CellOffset above{-1, 0, 0};
constexpr CellOffset north_west{0, -1, -1};
constexpr CellOffset north{0, -1, 0};
constexpr CellOffset north_east{0, -1, 1};
constexpr CellOffset west{0, 0, -1};
constexpr CellOffset east{0, 0, 1};
constexpr CellOffset south_west{0, 1, -1};
constexpr CellOffset south{0, 1, 0};
constexpr CellOffset south_east{0, 1, 1};
constexpr CellOffset below{1, 0, 0};

constexpr std::array square_steps = {north, west, east, south};
constexpr std::array king_steps = {north_west, north, north_east, west, east, south_west, south, south_east};
constexpr std::array even_hex_steps = {north_west, north, west, east, south_west, south};
constexpr std::array odd_hex_steps = {north, north_east, west, east, south, south_east};
constexpr std::array upward_triangle_steps = {west, east, south};
constexpr std::array downward_triangle_steps = {north, west, east};
constexpr std::array cube_steps = {above, north, west, east, south, below};

}  // namespace

std::span<const CellOffset> steps_from(Lattice lattice, std::int64_t row, std::int64_t column) {
    switch (lattice) {
        case Lattice::square:
            return square_steps;
        case Lattice::king:
            return king_steps;
        case Lattice::hex:
            return row % 2 == 0 ? even_hex_steps : odd_hex_steps;
        case Lattice::triangle:
            return (row + column) % 2 == 0 ? upward_triangle_steps : downward_triangle_steps;
        case Lattice::cube:
            break;
    }
    return cube_steps;
}

}  // namespace cutwork::graph
