// Partitions on a flat sheet or a map, as text and as SVG, with a colour for each part.

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/partitions.hpp"
#include "graph/pictures/flat_sheet.hpp"

namespace cutwork::partitions {
namespace {

using pieces::Piece;
using pieces::Vertex;

struct PartColour {
    std::string_view svg;
    int terminal;  ///< The nearest of xterm's 256.
};

constexpr std::array<PartColour, 10> part_colours = {{{"#e8763a", 208},
                                                      {"#4f94cd", 68},
                                                      {"#5fb36b", 71},
                                                      {"#edc240", 220},
                                                      {"#a57fc9", 140},
                                                      {"#e0607e", 168},
                                                      {"#4fc0bd", 73},
                                                      {"#a9805b", 137},
                                                      {"#b5cc55", 149},
                                                      {"#98a2ad", 247}}};

/// For each vertex, the index in `part_colours` of its part's colour. Parts that touch differ, as far as the
/// colours go. Throws `InputError` unless the assignment has a part, from 1 up to the number of vertices, for
/// each.
std::vector<std::size_t> shades_of(const Graph& sheet, std::span<const std::uint32_t> assignment) {
    const auto is_part = [&](std::uint32_t part) { return part >= 1 && part <= sheet.vertex_count(); };
    if (assignment.size() != sheet.vertex_count() || !std::ranges::all_of(assignment, is_part))
        throw InputError(fmt::format("an assignment must give each of the {0} cells a part from 1 to {0}",
                                     sheet.vertex_count()));
    std::map<std::uint32_t, Piece> parts;
    for (Vertex vertex = 0; vertex < assignment.size(); ++vertex) parts[assignment[vertex]].push_back(vertex);
    std::vector<std::size_t> shades(assignment.size(), part_colours.size());
    for (const auto& [part, cells] : parts) {
        std::bitset<part_colours.size() + 1> is_near;
        for (const Vertex cell : cells) {
            for (const Vertex other : sheet.neighbours(cell)) is_near.set(shades[other]);
        }
        std::size_t shade = part - 1;
        while (is_near[shade % part_colours.size()] && shade < part + part_colours.size()) ++shade;
        for (const Vertex cell : cells) shades[cell] = shade % part_colours.size();
    }
    return shades;
}

}  // namespace

std::string draw(const Graph& sheet, std::span<const std::uint32_t> assignment, pieces::DrawOptions options) {
    const pieces::Layout& layout = graph::pictures::flat_layout(sheet);
    const std::vector<std::size_t> shades = shades_of(sheet, assignment);
    return graph::pictures::drawn_sheet(layout, [&](pieces::Cell /*cell*/, Vertex vertex) {
        constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
        const char letter = letters[(assignment[vertex] - 1) % letters.size()];
        if (!options.colour) return std::string(1, letter);
        return fmt::format("\x1b[1;38;5;{}m{}\x1b[0m", part_colours[shades[vertex]].terminal, letter);
    });
}

std::string to_svg(const Graph& sheet, std::span<const std::vector<std::uint32_t>> assignments,
                   const pieces::NetworkStyle& style) {
    const auto patches_of = [&](std::size_t copy) {
        const std::vector<std::size_t> shades = shades_of(sheet, assignments[copy]);
        graph::pictures::Patches patches;
        for (const PartColour& colour : part_colours) patches.emplace_back(colour.svg, Piece());
        for (Vertex vertex = 0; vertex < shades.size(); ++vertex)
            patches[shades[vertex]].second.push_back(vertex);
        return patches;
    };
    return style.positions.empty()
               ? graph::pictures::patched_svg(sheet, assignments.size(), patches_of)
               : graph::pictures::patched_maps_svg(sheet, style, assignments.size(), patches_of);
}

}  // namespace cutwork::partitions
