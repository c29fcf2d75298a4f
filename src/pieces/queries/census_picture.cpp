// A census as one SVG picture: a card for each shape, with its vertices on a circle and its figures below.

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cutwork/pieces/census.hpp"
#include "graph/pictures/colours.hpp"
#include "pieces/motifs/motifs.hpp"
#include "pieces/queries/polyforms.hpp"

namespace cutwork::pieces {
namespace {

using Spot = std::complex<double>;

constexpr double circle_radius = 28;
constexpr double dot_radius = 4.5;
constexpr std::size_t card_height = 136;

std::string svg_spot(Spot spot) {
    return fmt::format("{:.1f} {:.1f}", spot.real(), spot.imag());
}

std::string escaped_for_xml(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool is_markup = letter == '&' || letter == '<' || letter == '>';
        escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return escaped;
}

/// The same shape with its vertices in an order round the circle in which few edges cross, found by reversing
/// stretches of it for as long as that helps. Among equals, short edges win.
motifs::SmallGraph untangled(motifs::SmallGraph shape) {
    const auto tangle = [](const motifs::SmallGraph& directed) {
        const motifs::SmallGraph graph = directed.undirected();
        unsigned sum = 0;
        for (unsigned v = 0; v < graph.size; ++v) {
            for (unsigned u = 0; u < v; ++u) {
                if (!graph.has_arc(u, v)) continue;
                sum += std::min(v - u, graph.size - (v - u));
                for (unsigned between = u + 1; between < v; ++between)
                    sum += 100 * std::popcount(static_cast<unsigned>(graph.rows[between] >> (v + 1)));
            }
        }
        return sum;
    };
    for (unsigned least = tangle(shape), before = 0; least != before;) {
        before = least;
        for (unsigned from = 0; from < shape.size; ++from) {
            for (unsigned to = from + 1; to < shape.size; ++to) {
                motifs::SmallGraph::Order order{};
                std::iota(order.begin(), order.end(), std::uint8_t{0});
                std::reverse(order.begin() + from, order.begin() + to + 1);
                const motifs::SmallGraph moved = shape.relabelled(order);
                if (const unsigned sum = tangle(moved); sum < least) least = sum, shape = moved;
            }
        }
    }
    return shape;
}

/// The shape, about the origin.
std::string draw_shape(std::string_view graph6) {
    const motifs::SmallGraph shape = untangled(motifs::from_graph6(graph6));
    const auto spot = [&](unsigned vertex) {
        const double turn = (2.0 * vertex + 1) / shape.size + 0.5;
        return std::polar(shape.size == 1 ? 0 : circle_radius, turn * std::numbers::pi);
    };
    std::string lines;
    std::string arrows;
    std::string dots;
    for (unsigned u = 0; u < shape.size; ++u) {
        dots += fmt::format("M{}h0", svg_spot(spot(u)));
        for (unsigned v = 0; v < shape.size; ++v) {
            if (!shape.has_arc(u, v)) continue;
            if (u < v || !shape.has_arc(v, u))
                lines += fmt::format("M{}L{}", svg_spot(spot(u)), svg_spot(spot(v)));
            if (!graph6.starts_with('&')) continue;
            const Spot back = std::polar(1.0, std::arg(spot(u) - spot(v)));
            const Spot tip = spot(v) + dot_radius * back;
            arrows += fmt::format("M{}L{}L{}z", svg_spot(tip), svg_spot(tip + back * Spot(8, 3.5)),
                                  svg_spot(tip + back * Spot(8, -3.5)));
        }
    }
    return fmt::format(R"(<path d="{0}" stroke="{3}" stroke-width="1.5"/>{1})"
                       R"(<path d="{2}" stroke="{4}" stroke-width="{5}" stroke-linecap="round"/>)",
                       lines, arrows.empty() ? "" : fmt::format(R"(<path d="{}"/>)", arrows), dots,
                       graph::pictures::ink_colour, graph::pictures::piece_colour, 2 * dot_radius);
}

std::string figure_of(const ShapeCount& row) {
    return (row.interval ? "≈" : "") + row.count.to_string();
}

std::string draw_card(const ShapeCount& row) {
    std::string label = row.graphlet ? fmt::format("G{} {}", *row.graphlet, row.name) : row.name;
    if (label.empty()) label = row.shape;
    std::string card = fmt::format(
        R"(<title>{}</title>{}<text y="52" font-weight="bold">{}</text><text y="67">{}</text>)",
        escaped_for_xml(row.shape), draw_shape(row.shape), figure_of(row), escaped_for_xml(label));
    if (row.null && row.null->z) card += fmt::format(R"(<text y="82">z = {:.1f}</text>)", *row.null->z);
    return card;
}

}  // namespace

std::string to_svg(const Census& census) {
    if (!census.shapes.empty() && census.shapes.front().polyform) return polyforms_to_svg(census);
    constexpr std::size_t digit_width = 8;
    std::size_t card_width = 104;
    for (const ShapeCount& row : census.shapes)
        card_width = std::max(card_width, digit_width * (figure_of(row).size() + 1));
    const std::size_t cards = std::max<std::size_t>(census.shapes.size(), 1);
    const std::size_t across = std::clamp<std::size_t>(840 / card_width, 1, cards);

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="{2}" )"
        R"(font-family="sans-serif" font-size="12" text-anchor="middle"><rect width="{0}" height="{1}" fill="{3}"/>)"
        "\n",
        across * card_width, (cards + across - 1) / across * card_height, graph::pictures::ink_colour,
        graph::pictures::paper_colour);
    for (std::size_t index = 0; index < census.shapes.size(); ++index) {
        svg += fmt::format("<g transform=\"translate({} {})\">{}</g>\n",
                           index % across * card_width + card_width / 2, index / across * card_height + 44,
                           draw_card(census.shapes[index]));
    }
    return svg + "</svg>\n";
}

}  // namespace cutwork::pieces
