#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/pieces/network_picture.hpp"
#include "graph/pictures/colours.hpp"
#include "graph/pictures/flat_sheet.hpp"
#include "graph/pictures/spring_layout.hpp"
#include "graph/pictures/svg_text.hpp"

namespace cutwork::graph::pictures {
namespace {

constexpr std::array<std::string_view, 8> network_colours = {piece_colour, "#1c7ed6", "#2f9e44", "#9c36b5",
                                                             "#e0a800",    "#0c8599", "#d6336c", "#846046"};

class NetworkPicture {
public:
    NetworkPicture(const Graph& graph, const NetworkStyle& style)
        : graph_(graph), style_(style), points_(graph.vertex_count()) {
        for (const std::size_t size : {style.positions.size(), style.weights.size(), style.names.size()}) {
            if (size != 0 && size != graph.vertex_count())
                throw InputError(
                    fmt::format("a picture was given {} values for {} vertices", size, graph.vertex_count()));
        }
    }

    /// The whole graph at its positions, with the pieces on top.
    void add_map(std::span<const DrawnPiece> pieces) {
        constexpr std::size_t most_labels = 60;
        std::size_t shown = 0;
        for (std::size_t i = 0; i < pieces.size(); ++i)
            write_caption(pieces[i], i), shown += pieces[i].vertices.size();
        for (const Vertex vertex : place_map()) write_dot(vertex, radius_ / 2, sheet_colour, false);
        for (std::size_t i = pieces.size(); i-- > 0;)
            write_piece(pieces[i], colour_of(i), shown <= most_labels);
    }

    /// The whole graph in colours, below what has been drawn.
    void add_map(const Patches& patches) {
        place_map();
        for (const auto& [colour, vertices] : patches) write_piece({vertices}, colour, false);
    }

    /// One piece by itself, below what has been drawn.
    void add_laid_out(const DrawnPiece& piece, std::size_t rank) {
        constexpr double edge_length = 90;
        const Piece vertices = sorted_piece(graph_, piece.vertices);
        if (vertices.size() > most_vertices_laid_out)
            throw InputError(fmt::format(
                "a piece of {} vertices is too large to lay out; the limit without coordinates is {}",
                vertices.size(), most_vertices_laid_out));
        std::vector<Edge> edges = edges_of(piece);
        const auto place = [&](Vertex end) {
            return static_cast<Vertex>(std::ranges::lower_bound(vertices, end) - vertices.begin());
        };
        for (Edge& edge : edges) edge = {place(edge.first), place(edge.second)};
        const std::vector<Point> points = spring_layout(vertices.size(), edges);
        for (std::size_t i = 0; i < vertices.size(); ++i) points_[vertices[i]] = points[i];
        write_caption(piece, rank);
        take_room(vertices, move_to_origin(vertices), edge_length);
        write_piece(piece, colour_of(rank), true);
    }

    [[nodiscard]] std::string finish() const {
        constexpr double widest_shown = 1200;
        const Point shown = std::min(1.0, widest_shown / size_.x) * size_;
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.0f} {:.0f}" width="{:.0f}" height="{:.0f}" )"
            R"(font-family="sans-serif" font-size="11" text-anchor="middle"><rect width="100%" height="100%" fill="{}"/>)"
            "\n{}</svg>\n",
            size_.x, size_.y, shown.x, shown.y, paper_colour, body_);
    }

private:
    static std::string_view colour_of(std::size_t rank) {
        return network_colours[rank % network_colours.size()];
    }

    [[nodiscard]] std::string name_of(Vertex vertex) const {
        return as_svg_text(style_.names.empty() ? graph_.name(vertex) : style_.names[vertex]);
    }

    [[nodiscard]] std::vector<Edge> edges_of(const DrawnPiece& piece) const {
        const Piece vertices = sorted_piece(graph_, piece.vertices);
        const auto holds = [&](Vertex vertex) { return std::ranges::binary_search(vertices, vertex); };
        std::vector<Edge> edges = piece.edges.value_or(std::vector<Edge>());
        for (const auto& [one, other] : edges) {
            if (!holds(one) || !holds(other))
                throw InputError(fmt::format("the edge ({}, {}) is not within its piece", one, other));
        }
        if (piece.edges) return edges;
        for (const Vertex vertex : vertices) {
            for (const Vertex other : graph_.neighbours(vertex)) {
                if (vertex < other && holds(other)) edges.emplace_back(vertex, other);
            }
        }
        return edges;
    }

    /// Puts every vertex at its position, draws the edges, and returns the vertices.
    Piece place_map() {
        constexpr double side = 900;
        Piece all;
        for (const auto [x, y] : style_.positions) {
            if (!std::isfinite(x) || !std::isfinite(y))
                throw InputError(fmt::format("({}, {}) is not a position", x, y));
            points_[all.size()] = {x, -y};
            all.push_back(static_cast<Vertex>(all.size()));
        }
        const Point extent = move_to_origin(all);
        const double longer = std::max(extent.x, extent.y);
        take_room(all, extent, longer > 0 ? side / longer : 1);
        radius_ = std::clamp(side / 8 / std::sqrt(static_cast<double>(all.size())), 2.0, radius_);
        write_lines(edges_of({all}), sheet_colour, 1);
        return all;
    }

    /// Returns their width and height.
    Point move_to_origin(const Piece& vertices) {
        Point low = vertices.empty() ? Point() : points_[vertices[0]];
        Point high = low;
        for (const Vertex vertex : vertices) {
            low = {std::min(low.x, points_[vertex].x), std::min(low.y, points_[vertex].y)};
            high = {std::max(high.x, points_[vertex].x), std::max(high.y, points_[vertex].y)};
        }
        for (const Vertex vertex : vertices) points_[vertex] = points_[vertex] - low;
        return high - low;
    }

    /// Scales them, and puts them at the foot of the picture, with a margin for their labels.
    void take_room(const Piece& vertices, Point extent, double scale) {
        constexpr Point margin = {70, 40};
        for (const Vertex vertex : vertices)
            points_[vertex] = scale * points_[vertex] + margin + Point{0, size_.y};
        size_ = {std::max(size_.x, scale * extent.x + 2 * margin.x),
                 size_.y + scale * extent.y + 2 * margin.y};
    }

    void write_caption(const DrawnPiece& piece, std::size_t rank) {
        if (piece.caption.empty()) return;
        size_ = {std::max(size_.x, 24 + 8 * static_cast<double>(piece.caption.size())), size_.y + 20};
        body_ +=
            fmt::format(R"(<text x="12" y="{:.1f}" text-anchor="start" font-size="14" fill="{}">{}</text>)",
                        size_.y, colour_of(rank), as_svg_text(piece.caption));
    }

    void write_lines(std::span<const Edge> edges, std::string_view colour, double width) {
        if (edges.empty()) return;
        body_ += fmt::format(R"(<path stroke="{}" stroke-width="{}" d=")", colour, width);
        for (const auto& [one, other] : edges)
            body_ += fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", points_[one].x, points_[one].y,
                                 points_[other].x, points_[other].y);
        body_ += "\"/>\n";
    }

    void write_dot(Vertex vertex, double radius, std::string_view colour, bool is_hollow) {
        body_ += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}"><title>{}{}</title></circle>)"
            "\n",
            points_[vertex].x, points_[vertex].y, radius, is_hollow ? paper_colour : colour, colour,
            name_of(vertex), style_.weights.empty() ? "" : ": " + style_.weights[vertex].to_string());
    }

    void write_label(Vertex vertex) {
        const auto [x, y] = points_[vertex];
        // A map has no room to move a label, so one that would overprint another is left to its dot's title.
        const auto is_near = [at = points_[vertex]](Point other) {
            return std::abs(other.x - at.x) < 24 && std::abs(other.y - at.y) < 12;
        };
        if (!style_.positions.empty() && std::ranges::any_of(labelled_, is_near)) return;
        labelled_.push_back(points_[vertex]);
        body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="#1f2328">{}</text>)", x, y - radius_ - 3,
                             name_of(vertex));
        if (style_.weights.empty()) return;
        std::string weight = style_.weights[vertex].to_string();
        if (const int places = style_.weights[vertex].places(); places > 2)
            weight =
                fmt::format("{:.4g}", static_cast<double>(style_.weights[vertex].scaled(places).value_or(0)) /
                                          std::pow(10, places));
        body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="9" fill="{}">{}</text>)", x,
                             y + radius_ + 10, ink_colour, weight);
    }

    void write_piece(const DrawnPiece& piece, std::string_view colour, bool has_labels) {
        body_ += R"(<g stroke-opacity="0.6">)";
        write_lines(edges_of(piece), colour, 2);
        for (const Vertex vertex : piece.vertices)
            write_dot(vertex, radius_, colour,
                      !style_.weights.empty() && style_.weights[vertex] < Decimal(0));
        for (std::size_t i = 0; has_labels && i < piece.vertices.size(); ++i) write_label(piece.vertices[i]);
        body_ += "</g>\n";
    }

    const Graph& graph_;
    const NetworkStyle& style_;
    std::vector<Point> points_;  // By vertex, where it was last placed.
    std::vector<Point> labelled_;
    Point size_ = {1, 1};
    double radius_ = 7;
    std::string body_;
};

}  // namespace

std::string patched_maps_svg(const Graph& graph, const NetworkStyle& style, std::size_t copies,
                             const std::function<Patches(std::size_t)>& patches) {
    NetworkPicture picture(graph, style);
    for (std::size_t copy = 0; copy < copies; ++copy) picture.add_map(patches(copy));
    return picture.finish();
}

}  // namespace cutwork::graph::pictures

namespace cutwork::pieces {

std::string network_svg(const Graph& graph, std::span<const DrawnPiece> pieces, const NetworkStyle& style) {
    cutwork::graph::pictures::NetworkPicture picture(graph, style);
    if (style.positions.empty()) {
        for (std::size_t rank = 0; rank < pieces.size(); ++rank) picture.add_laid_out(pieces[rank], rank);
    } else {
        picture.add_map(pieces);
    }
    return picture.finish();
}

}  // namespace cutwork::pieces
