#include "pieces/polyform_printer.hpp"

#include <vector>

#include "cutwork/error.hpp"

namespace cutwork::cli {
namespace {

std::string polyform_as_json(const pieces::Polyform& shape) {
    std::string line =
        fmt::format(R"({{"size":{},"shape":"{}","cells":[)", shape.cells.size(), to_string(shape));
    for (const auto [layer, row, column] : shape.cells) {
        line += shape.lattice == pieces::Lattice::cube ? fmt::format("[{},{},{}],", layer, row, column)
                                                       : fmt::format("[{},{}],", row, column);
    }
    line.back() = ']';
    return line + '}';
}

}  // namespace

void add_symmetry_option(Command& command, std::optional<pieces::Symmetry>& symmetry,
                         const std::string& help) {
    command.option(
        "--symmetry", "NAME",
        [&symmetry](const std::string& text) { symmetry = pieces::parse_symmetry(text); }, help);
}

void print_polyforms(Console& console, pieces::PolyformStream stream, std::uint64_t limit, Format format,
                     const PictureArguments& pictures) {
    pictures.check(format);
    std::optional<SideFile> svg;
    if (pictures.svg) svg.emplace(console.out(), *pictures.svg);
    std::vector<pieces::Polyform> pictured;
    for (; limit > 0; --limit) {
        const std::optional<pieces::Polyform> shape = stream.next();
        if (!shape) break;
        if (svg) {
            PictureArguments::require_room(pictured.size());
            pictured.push_back(*shape);
        }
        console.clear_progress();
        console.out().print("{}\n", format == Format::json ? polyform_as_json(*shape) : to_string(*shape));
        if (pictures.draw)
            console.out().print("{}\n", pieces::draw(*shape, {.colour = Console::has_colour()}));
    }
    if (svg) svg->save(pieces::to_svg(pictured));
}

}  // namespace cutwork::cli
