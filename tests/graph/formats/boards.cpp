// Boards as they are read, and pieces as they are drawn.

#include <cmath>

#include <fmt/format.h>

#include "cutwork/pieces/pictures.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/reading.hpp"
#include "graph/formats/text/xml.hpp"
#include "graph/pictures/tiling.hpp"

namespace cutwork::test {
namespace {

using pieces::Lattice;
using pieces::Piece;

pieces::Graph board_in(std::string_view drawing, pieces::GridOptions options = {}) {
    graph::formats::Input input(detail::open_bytes(drawing), "file");
    return graph::formats::read_board_drawing(input, options);
}

TEST(Board, CellsKeepTheNamesOfTheEnclosingGrid) {
    for (const char* drawing : {"##.\n.##\n", "##\n.##\n", "110\n011\n", "1,1,0\n0,1,1\n",
                                "\xEF\xBB\xBF##.\r\n.##", "\n  # # .\n   . # #\n\n", "#;#;.\n.;#;#\n;;\n"}) {
        EXPECT_EQ(outline(board_in(drawing)), "1-2 2-5 5-6") << drawing;
    }
    EXPECT_EQ(outline(board_in("#.#\n", {.wrap = pieces::Wrap::cylinder})), "1-3");
    EXPECT_EQ(outline(board_in("# #\n # #\n", {.lattice = Lattice::hex})), "1-2 1-3 2-3 2-4 3-4");
    EXPECT_EQ(outline(board_in("#.\n.#\n", {.lattice = Lattice::king})), "1-4");
}

TEST(Board, ADrawingThatIsUnclearIsRefused) {
    const std::vector<FileCase> cases = {{"###\n#x#\n", "file:2: \"x\" is not part of a board"},
                                         {"###\n# #\n###\n", "file:2: it is unclear whether the gaps"},
                                         {" #\n###\n", "mark every hole"},
                                         {",#,#\n#,#,\n", "mark every hole"},
                                         {"## ##\n# ###\n", "mark every hole"},
                                         {"#,,#\n#,,#\n", "mark every hole"},
                                         {" ##\n## \n", "mark every hole"},
                                         {"#\t#\t\n\t#\t#\n", "mark every hole"},
                                         {"#\t\t#\n#\t\t#\n", "mark every hole"},
                                         {"1.0 0.0\n", "not with both"},
                                         {"...\n", "no cells"},
                                         {"", "no cells"}};
    for (const FileCase& one : cases) {
        EXPECT_THAT(result_of([&] { return outline(board_in(one.bytes)); }), is_refusal(one.expected))
            << one.bytes;
    }
}

TEST(Drawing, ShowsThePieceTheHolesAndTheSeams) {
    EXPECT_EQ(draw(board_in("#.#\n###\n"), Piece{3, 0, 2}), "#   .\n# # .\n");
    EXPECT_EQ(draw(pieces::Graph::grid(3, 2, {.lattice = Lattice::hex}), Piece{1, 2}), ". #\n # .\n. .\n");
    EXPECT_EQ(draw(pieces::Graph::grid(2, 3, {.lattice = Lattice::triangle}), Piece{0, 3}), "▲ ▽ △\n▼ △ ▽\n");
    EXPECT_EQ(draw(pieces::Graph::grid(1, 3, {.wrap = pieces::Wrap::torus}), Piece{0, 2}),
              "  ^ ^ ^\n< # . # >\n  v v v\n");
    EXPECT_EQ(draw(pieces::Graph::grid(1, 1), Piece{0}, {.colour = true}), "\x1b[1;33m#\x1b[0m\n");
}

TEST(Drawing, RefusesWhatHasNoFlatPicture) {
    const auto drawn = [](const pieces::Graph& sheet, const Piece& piece) {
        return result_of([&] { return draw(sheet, piece); });
    };
    EXPECT_THAT(drawn(pieces::Graph::box(2, 2, 2), {}), is_refusal("flat"));
    EXPECT_THAT(drawn(pieces::Graph::from_edges(2, {}), {}), is_refusal("grid or a board"));
    EXPECT_THAT(drawn(pieces::Graph::grid(2, 2), {4}), is_refusal("vertex 4 is outside"));
    EXPECT_FALSE(can_draw(pieces::Graph::box(2, 2, 2)));
    EXPECT_TRUE(can_draw(pieces::Graph::grid(2, 2)));
}

int shared_corners(const graph::pictures::Tiling& tiling, pieces::Cell a, pieces::Cell b) {
    int shared = 0;
    for (const auto first : tiling.corners(a.row, a.column)) {
        for (const auto second : tiling.corners(b.row, b.column)) {
            const auto apart =
                (tiling.centre(a.row, a.column) + first) - (tiling.centre(b.row, b.column) + second);
            shared += std::hypot(apart.x, apart.y) < 1e-6 ? 1 : 0;
        }
    }
    return shared;
}

TEST(Svg, CellsShareASideOnPaperExactlyIfTheyAreNeighbours) {
    for (const Lattice lattice : {Lattice::square, Lattice::hex, Lattice::triangle}) {
        const pieces::Graph sheet = pieces::Graph::grid(4, 5, {.lattice = lattice});
        for (pieces::Vertex u = 0; u < sheet.vertex_count(); ++u) {
            Piece touching;
            for (pieces::Vertex v = 0; v < sheet.vertex_count(); ++v) {
                if (shared_corners(graph::pictures::Tiling(lattice), sheet.layout()->cell(u),
                                   sheet.layout()->cell(v)) == 2)
                    touching.push_back(v);
            }
            EXPECT_THAT(touching,
                        testing::ElementsAreArray(sheet.neighbours(u).data(), sheet.neighbours(u).size()))
                << to_string(lattice) << " " << u;
        }
    }
}

/// For each piece of the picture: its title, and how many cells and links it has.
std::vector<std::string> svg_contents(const pieces::Graph& sheet, const std::vector<Piece>& all) {
    using graph::formats::XmlElement;
    const std::string picture = to_svg(sheet, all);
    graph::formats::Input input(detail::open_bytes(picture), "picture");
    std::vector<std::string> contents;
    std::string title;
    std::string paths;
    const auto open = [&](const XmlElement& element) {
        if (element.name() == "g" && element.name(1) == "svg") title = paths = "";
        if (element.name() == "path" && element.name(2) == "svg") paths += element.required("d");
    };
    const auto close = [&](const XmlElement& element, std::string_view text) {
        if (element.name() == "title") title = text;
        if (element.name() != "g" || element.name(1) != "svg") return;
        contents.push_back(fmt::format("{}: {} cells, {} links", title,
                                       std::count(paths.begin(), paths.end(), 'Z'),
                                       std::count(paths.begin(), paths.end(), 'l')));
    };
    read_xml(input, "svg", {open, close});
    return contents;
}

TEST(Svg, HoldsEachPieceWithLinksWhereCellsShareNoSide) {
    using testing::ElementsAre;
    EXPECT_THAT(svg_contents(board_in("#.#\n###\n"), {{2, 0}, {1}}),
                ElementsAre("1 4: 2 cells, 0 links", "3: 1 cells, 0 links"));
    EXPECT_THAT(svg_contents(pieces::Graph::grid(3, 3, {.lattice = Lattice::king}), {{0, 4}}),
                ElementsAre("1 5: 2 cells, 2 links"));
    EXPECT_THAT(
        svg_contents(pieces::Graph::grid(3, 3, {.wrap = pieces::Wrap::cylinder}), {{0, 2}, {0, 3, 6}}),
        ElementsAre("1 3: 2 cells, 2 links", "1 4 7: 3 cells, 0 links"));
    EXPECT_THAT(svg_contents(pieces::Graph::grid(2, 2), {}), ElementsAre(": 0 cells, 0 links"));
}

}  // namespace
}  // namespace cutwork::test
