// Shapes with no sheet under them, as text and as SVG.

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/pictures/svg_text.hpp"
#include "graph/pictures/tiling.hpp"
#include "graph/symmetry.hpp"

namespace cutwork::pieces {
namespace {

/// A shape as a piece of the least flat sheet that holds it.
struct LaidOut {
    Graph sheet;
    Piece piece;

    /// Layers stand side by side, with a column of holes between them.
    explicit LaidOut(const Polyform& shape) {
        const Cell last = graph::far_corner(shape.cells);
        const std::uint32_t stride = last.column + 2;
        const std::size_t columns = std::size_t{stride} * (last.layer + 1) - 1;
        std::vector<bool> present(columns * (last.row + 1));
        for (std::size_t i = 0; i < present.size(); ++i) present[i] = i % columns % stride != stride - 1;
        sheet = Graph::board(last.row + 1, columns, present,
                             {.lattice = shape.lattice == Lattice::cube ? Lattice::square : shape.lattice});
        for (const Cell cell : shape.cells)
            piece.push_back(*sheet.layout()->vertex_at({0, cell.row, cell.layer * stride + cell.column}));
    }

    [[nodiscard]] graph::pictures::Point extent() const {
        const Layout& layout = *sheet.layout();
        return graph::pictures::Tiling(layout.lattice).extent(layout.rows, layout.columns);
    }

    /// An SVG path round the cells that are in the piece, or round the others.
    [[nodiscard]] std::string outline(bool of_piece, graph::pictures::Point origin) const {
        const graph::pictures::Tiling tiling(sheet.layout()->lattice);
        std::string path;
        for (Vertex vertex = 0; vertex < sheet.vertex_count(); ++vertex) {
            if ((std::ranges::find(piece, vertex) != piece.end()) != of_piece) continue;
            const Cell cell = sheet.layout()->cell(vertex);
            char command = 'M';
            for (const graph::pictures::Point corner : tiling.corners(cell.row, cell.column)) {
                const graph::pictures::Point point = origin + tiling.centre(cell.row, cell.column) + corner;
                path += fmt::format("{}{:.1f} {:.1f}", std::exchange(command, 'L'), point.x, point.y);
            }
            path += 'Z';
        }
        return path;
    }
};

}  // namespace

std::string draw(const Polyform& shape, DrawOptions options) {
    const LaidOut laid_out(shape);
    return draw(laid_out.sheet, laid_out.piece, options);
}

std::string to_svg(std::span<const Polyform> shapes, std::span<const std::string> captions) {
    using graph::pictures::Point;
    if (!captions.empty() && captions.size() != shapes.size())
        throw InputError(fmt::format("there are {} captions for {} shapes", captions.size(), shapes.size()));
    constexpr double gap = graph::pictures::Tiling::pitch;
    constexpr double letter_width = 8;
    const std::vector<LaidOut> all(shapes.begin(), shapes.end());
    Point frame;
    for (const LaidOut& shape : all)
        frame = {std::max(frame.x, shape.extent().x), std::max(frame.y, shape.extent().y)};
    for (const std::string& caption : captions)
        frame.x = std::max(frame.x, letter_width * static_cast<double>(caption.size()));
    const Point stride = frame + Point{gap, captions.empty() ? gap : 1.75 * gap};

    // About twice as wide as it is high.
    const auto count = static_cast<double>(std::max<std::size_t>(all.size(), 1));
    const double across =
        std::ceil(count / std::max(1.0, std::round(std::sqrt(count * stride.x / stride.y / 2))));
    const Point size = {across * stride.x + gap, std::ceil(count / across) * stride.y + gap};
    const Point shown = std::min(1.0, 1200 / std::max(size.x, size.y)) * size;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.0f} {:.0f}" width="{:.0f}" height="{:.0f}" )"
        R"(font-family="sans-serif" font-size="13" text-anchor="middle">)"
        "\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n",
        size.x, size.y, shown.x, shown.y);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto index = static_cast<double>(i);
        const Point foot = {gap + std::fmod(index, across) * stride.x + frame.x / 2,
                            gap + std::floor(index / across) * stride.y + frame.y};
        const Point origin = foot - Point{all[i].extent().x / 2, all[i].extent().y};
        svg +=
            fmt::format(R"(<g stroke="#ffffff" stroke-width="1.2"><title>{}</title>)", to_string(shapes[i]));
        // The empty cells show how a polycube's layers line up.
        if (shapes[i].lattice == Lattice::cube)
            svg += fmt::format(R"(<path fill="#dfe4ea" d="{}"/>)", all[i].outline(false, origin));
        svg += fmt::format(R"(<path fill="#d9480f" d="{}"/></g>)", all[i].outline(true, origin));
        if (!captions.empty()) {
            svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="#57606a">{}</text>)", foot.x,
                               foot.y + 0.75 * gap, graph::pictures::as_svg_text(captions[i]));
        }
        svg += '\n';
    }
    return svg + "</svg>\n";
}

}  // namespace cutwork::pieces
