// Pieces as one SVG picture. The sheet is defined once and used under each piece. A cell's name is its
// number, so nothing that is written here needs escaping.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "cutwork/pieces/pictures.hpp"
#include "graph/lattice.hpp"
#include "graph/pictures/colours.hpp"
#include "graph/pictures/flat_sheet.hpp"
#include "graph/pictures/tiling.hpp"

namespace cutwork::graph::pictures {
namespace {

/// To a tenth of a unit, which is finer than a screen shows.
std::string svg_point(Point point) {
    return fmt::format("{} {}", std::round(point.x * 10) / 10 + 0.0, std::round(point.y * 10) / 10 + 0.0);
}

class SvgPicture {
public:
    SvgPicture(const Graph& sheet, std::size_t copies)
        : sheet_(sheet),
          layout_(flat_layout(sheet)),
          tiling_(layout_.lattice),
          extent_(tiling_.extent(layout_.rows, layout_.columns)),
          gap_(Tiling::pitch * (layout_.wrap == Wrap::none ? 0.75 : 1.5) +
               std::min(extent_.x, extent_.y) / 20),
          stride_(extent_ + Point{gap_, gap_}),
          across_(copies_across(copies)),
          has_numbers_(copies <= 12 && layout_.rows * layout_.columns < 1000) {
        begin(copies);
    }

    void add(const Piece& piece) {
        open_copy();
        write("<title>");
        for (const Vertex vertex : piece) write("{}{}", vertex == piece[0] ? "" : " ", sheet_.name(vertex));
        write(R"(</title><use xlink:href="#{}"/>)", id_);
        if (const std::string links = links_of(piece); !links.empty()) {
            write(R"(<path d="{}" stroke="{}" stroke-width="5" stroke-linecap="round"/>)", links,
                  piece_colour);
        }
        write_cells(piece, piece_colour, paper_colour);
        write("</g>\n");
    }

    void add_patches(const Patches& patches) {
        open_copy();
        write(R"(<use xlink:href="#{}"/>)", id_);
        for (const auto& [fill, cells] : patches) write_cells(cells, fill, paper_colour);
        write("</g>\n");
    }

    /// One copy of the sheet, on which the piece's colour covers each cell in proportion to its count.
    void add_shades(std::span<const Count> counts) {
        write(R"svg(<g transform="translate({})"><use xlink:href="#{}"/>)svg", svg_point({gap_, gap_}), id_);
        Count greatest = 1;
        for (const Count& count : counts) greatest = std::max(greatest, count);
        for (Vertex vertex = 0; vertex < counts.size(); ++vertex) {
            write(R"(<g fill-opacity="{}"><title>{}: {}</title>)",
                  (counts[vertex] * 1000 / greatest).to_double() / 1000, sheet_.name(vertex),
                  counts[vertex].to_string());
            write_cells({vertex}, piece_colour, ink_colour);
            write("</g>\n");
        }
        write("</g>\n");
    }

    std::string finish() && { return std::move(svg_) + "</svg>\n"; }

private:
    template <class... Arguments>
    void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        svg_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    void open_copy() {
        const std::size_t row = added_ / across_;
        const Point place = {static_cast<double>(added_++ % across_) * stride_.x,
                             static_cast<double>(row) * stride_.y};
        write(R"svg(<g transform="translate({})">)svg", svg_point(place + Point{gap_, gap_}));
    }

    /// So many that the picture is about twice as wide as it is high, with its last row well filled.
    [[nodiscard]] std::size_t copies_across(std::size_t copies) const {
        const double rows =
            std::max(1.0, std::round(std::sqrt(static_cast<double>(copies) * stride_.x / (2 * stride_.y))));
        return static_cast<std::size_t>(std::ceil(static_cast<double>(copies) / rows));
    }

    void begin(std::size_t copies) {
        constexpr double largest_shown = 1200;
        const std::size_t down = (copies + across_ - 1) / across_;
        const Point size = {static_cast<double>(across_) * stride_.x + gap_,
                            static_cast<double>(down) * stride_.y + gap_};
        const Point shown = std::min(1.5, largest_shown / std::max(size.x, size.y)) * size;
        write(
            R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {}" )"
            R"(width="{}" height="{}" font-family="sans-serif" font-size="9" text-anchor="middle">)",
            svg_point(size), std::ceil(shown.x), std::ceil(shown.y));
        write("\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n", paper_colour);

        const std::string opening = std::exchange(svg_, {});
        Piece all(sheet_.vertex_count());
        std::iota(all.begin(), all.end(), 0);
        write_cells(all, sheet_colour, ink_colour);
        write_seams();
        // Pictures in one web page or notebook share their ids, so only equal sheets may have the same.
        id_ = fmt::format("sheet{:08x}", static_cast<std::uint32_t>(std::hash<std::string>{}(svg_)));
        svg_ = fmt::format("{}<defs><g id=\"{}\">{}</g></defs>\n", opening, id_, svg_);
    }

    void write_cells(const Piece& cells, std::string_view fill, std::string_view ink) {
        if (cells.empty()) return;
        write(R"(<path fill="{}" stroke="{}" stroke-width="1.2" stroke-linejoin="round" d=")", fill,
              paper_colour);
        for (const Vertex vertex : cells) {
            const Cell cell = layout_.cell(vertex);
            char command = 'M';
            for (const Point corner : tiling_.corners(cell.row, cell.column)) {
                write("{}{}", std::exchange(command, 'L'),
                      svg_point(tiling_.centre(cell.row, cell.column) + corner));
            }
            write("Z");
        }
        write("\"/>");
        for (std::size_t i = 0; has_numbers_ && i < cells.size(); ++i) {
            const Cell cell = layout_.cell(cells[i]);
            const Point centre = tiling_.centre(cell.row, cell.column);
            write(R"(<text x="{:.1f}" y="{:.1f}" fill="{}">{}</text>)", centre.x, centre.y + 3.2, ink,
                  sheet_.name(cells[i]));
        }
    }

    /// Dashes along the sides that are joined.
    void write_seams() {
        if (layout_.wrap == Wrap::none) return;
        const Point low = {-4, -4};
        const Point high = extent_ - low;
        const auto line = [](Point from, Point to) { return "M" + svg_point(from) + "L" + svg_point(to); };
        std::string path = line(low, {low.x, high.y}) + line({high.x, low.y}, high);
        if (layout_.wrap == Wrap::torus) path += line(low, {high.x, low.y}) + line({low.x, high.y}, high);
        write(R"(<path d="{}" stroke="{}" stroke-dasharray="3 3"/>)", path, ink_colour);
    }

    /// Strokes where two cells of the piece touch but share no side on paper: at a corner, or across a seam.
    [[nodiscard]] std::string links_of(const Piece& piece) const {
        std::string path;
        for (const Vertex vertex : piece) {
            const Cell cell = layout_.cell(vertex);
            for (const CellOffset& step : steps_from(layout_.lattice, cell.row, cell.column)) {
                const std::int64_t row = std::int64_t{cell.row} + step.rows;
                const std::int64_t column = std::int64_t{cell.column} + step.columns;
                const Cell reached = {
                    .row = static_cast<std::uint32_t>((row + layout_.rows) % layout_.rows),
                    .column = static_cast<std::uint32_t>((column + layout_.columns) % layout_.columns)};
                const bool is_open = (reached.row == row || layout_.wrap == Wrap::torus) &&
                                     (reached.column == column || layout_.wrap != Wrap::none);
                const bool crosses_seam = reached.row != row || reached.column != column;
                const bool is_corner =
                    layout_.lattice == Lattice::king && step.rows != 0 && step.columns != 0;
                const std::optional<Vertex> other = layout_.vertex_at(reached);
                if (!is_open || !(crosses_seam || is_corner) || !other || other == vertex ||
                    !std::binary_search(piece.begin(), piece.end(), *other))
                    continue;
                const Point from = tiling_.centre(cell.row, cell.column);
                path += "M" + svg_point(from) + "l" + svg_point(0.85 * (tiling_.centre(row, column) - from));
            }
        }
        return path;
    }

    const Graph& sheet_;
    const Layout& layout_;
    Tiling tiling_;
    Point extent_;
    double gap_;
    Point stride_;
    std::size_t across_;
    bool has_numbers_;
    std::size_t added_ = 0;
    std::string id_;
    std::string svg_;
};

}  // namespace

std::string patched_svg(const Graph& sheet, std::size_t copies,
                        const std::function<Patches(std::size_t)>& patches) {
    SvgPicture picture(sheet, std::max<std::size_t>(copies, 1));
    if (copies == 0) picture.add({});
    for (std::size_t copy = 0; copy < copies; ++copy) picture.add_patches(patches(copy));
    return std::move(picture).finish();
}

}  // namespace cutwork::graph::pictures

namespace cutwork::pieces {

std::string heat_map_svg(const Graph& sheet, std::span<const Count> counts) {
    if (counts.size() != sheet.vertex_count())
        throw InputError(
            fmt::format("{} counts were given for {} vertices", counts.size(), sheet.vertex_count()));
    graph::pictures::SvgPicture picture(sheet, 1);
    picture.add_shades(counts);
    return std::move(picture).finish();
}

std::string to_svg(const Graph& sheet, std::span<const Piece> pieces) {
    graph::pictures::SvgPicture picture(sheet, std::max<std::size_t>(pieces.size(), 1));
    if (pieces.empty()) picture.add({});
    for (const Piece& piece : pieces) picture.add(graph::pictures::sorted_piece(sheet, piece));
    return std::move(picture).finish();
}

}  // namespace cutwork::pieces
