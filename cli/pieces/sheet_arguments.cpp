#include "pieces/sheet_arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::cli {
namespace {

std::vector<std::string> split_at(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = text.find(separator);
        parts.emplace_back(detail::trimmed(text.substr(0, end)));
        if (end != std::string_view::npos) text.remove_prefix(end + separator.size());
    }
    return parts;
}

std::vector<std::size_t> parse_sides(const std::string& text) {
    const auto malformed = [&] {
        return InputError(
            fmt::format("{} is not a grid; give rows and columns, as in 3x4, or three sides, as in 3x3x3",
                        detail::quote(text)));
    };
    const std::vector<std::string> parts =
        split_at(detail::lower_case(text), text.find("×") == std::string::npos ? "x" : "×");
    if (parts.size() != 2 && parts.size() != 3) throw malformed();
    std::vector<std::size_t> sides;
    for (const std::string& part : parts) {
        const std::optional<std::uint64_t> side = detail::whole_number(part);
        if (!side) throw malformed();
        sides.push_back(*side);
        if (*side >= SIZE_MAX) {
            throw InputError(fmt::format("{} is past the limit of {} cells", detail::quote(text),
                                         pieces::Graph::max_vertices));
        }
    }
    return sides;
}

/// Names may hold commas, so the text is parted at the first comma that has a vertex on either side.
pieces::Join parse_join(std::string_view text, const pieces::Graph& graph) {
    for (std::size_t at = text.find(','); at != std::string_view::npos; at = text.find(',', at + 1)) {
        pieces::Join join(detail::trimmed(text.substr(0, at)), detail::trimmed(text.substr(at + 1)));
        if (graph.find(join.first) && graph.find(join.second)) return join;
    }
    throw InputError(
        fmt::format("--join: {} is not two vertices of this sheet with a comma between; a vertex "
                    "that only a table of weights has needs --add-unknown",
                    detail::quote(text)));
}

}  // namespace

std::string name_in_file(const Sheet& sheet) {
    const std::string& graph6 = sheet.file.graph6;
    return fmt::format("graph {}{}", *sheet.index, graph6.empty() ? "" : " (" + detail::quote(graph6) + ")");
}

void SheetArguments::add_to(Command& command) {
    command
        .option(
            "--grid", "RxC", [this](const std::string& text) { sides_ = parse_sides(text); },
            "A grid, such as 3x4 or 3x3x3; its cells are 1, 2, ... row by row")
        .file("--board", board_, "A drawing in which # is a cell and . a hole")
        .option(
            "--lattice", "NAME", [this](const std::string& text) { lattice_ = pieces::parse_lattice(text); },
            "Which cells touch: square, king, hex, triangle or cube; alone, the unbounded lattice")
        .option(
            "--wrap", "HOW", [this](const std::string& text) { wrap_ = pieces::parse_wrap(text); },
            "Join the sides of a grid or board: cylinder or torus")
        .file("--graph", graph_, "A graph file, gzipped or not")
        .option(
            "--graph-format", "NAME", [this](const std::string& text) { reading_.format = text; },
            fmt::format("Its format, if not detected: {}", fmt::join(pieces::graph_formats(), ", ")))
        .option(
            "--names", "ATTRIBUTE", [this](const std::string& text) { reading_.names = text; },
            "Name its vertices by this attribute, such as label")
        .option(
            "--columns", "A,B", [this](const std::string& text) { reading_.columns = split_at(text, ","); },
            "The columns of an edge list that hold the ends, by heading or number")
        .flag("--header", header_, "The first row of an edge list is a header")
        .flag("--no-header", no_header_, "The first row of an edge list is an edge")
        .option(
            "--separator", "MARK", [this](const std::string& text) { reading_.separator = text; },
            "What separates the fields of a table, if unclear: a character, tab or space")
        .option(
            "--encoding", "NAME", [this](const std::string& text) { reading_.encoding = text; },
            "The encoding of the graph and of its weights, if not UTF-8, such as GBK")
        .option("--join", "A,B", joins_, "Add an edge, as from an island to the shore; may be repeated");
}

void SheetArguments::keep_arcs() {
    if (!graph_) throw InputError("--directed needs --graph FILE; a grid or board has no directions");
    reading_.keep_arcs = true;
}

void SheetArguments::keep_edge_values(const std::string& attribute) {
    if (!graph_) throw InputError("a grid or board has no values on its edges; give --graph FILE");
    if (attribute.empty()) throw InputError("give the name of the edges' column or attribute");
    reading_.edge_attribute = attribute;
}

std::optional<pieces::Lattice> SheetArguments::unbounded_lattice() const {
    check_clashes();
    return sides_.empty() && !board_ && !graph_ ? lattice_ : std::nullopt;
}

void SheetArguments::check_clashes() const {
    const int sheets = (sides_.empty() ? 0 : 1) + (board_ ? 1 : 0) + (graph_ ? 1 : 0);
    if (sheets > 1) throw InputError("give only one of --grid, --board and --graph");
    if (sheets == 0 && !lattice_)
        throw InputError("no sheet is given; give --grid 3x4, --board FILE or --graph FILE");
    if (graph_ && lattice_)
        throw InputError("--lattice is for a grid or board; a graph file has its own edges");
    if (wrap_ && (graph_ || sheets == 0)) throw InputError("--wrap needs --grid or --board");
    if (!joins_.empty() && sheets == 0) throw InputError("--join needs --grid, --board or --graph");
    if (header_ && no_header_) throw InputError("give only one of --header and --no-header");
    const bool describes_file = header_ || no_header_ || !reading_.format.empty() ||
                                !reading_.names.empty() || !reading_.columns.empty();
    if (describes_file && !graph_)
        throw InputError("--graph-format, --names, --columns, --header and --no-header need --graph FILE");
}

pieces::GridOptions SheetArguments::grid_options() const {
    if (lattice_ == pieces::Lattice::cube)
        throw InputError("the cube lattice needs three sides, as in --grid 3x3x3");
    return {lattice_.value_or(pieces::Lattice::square), wrap_.value_or(pieces::Wrap::none)};
}

pieces::Graph SheetArguments::build_grid() const {
    if (sides_.size() == 2) return pieces::Graph::grid(sides_[0], sides_[1], grid_options());
    if (lattice_ && lattice_ != pieces::Lattice::cube) {
        throw InputError(
            fmt::format("the {} lattice is flat; a grid with three sides is of cubes", to_string(*lattice_)));
    }
    return pieces::Graph::box(sides_[0], sides_[1], sides_[2], wrap_.value_or(pieces::Wrap::none));
}

Sheet SheetArguments::complete(Sheet sheet, Console& console) const {
    const pieces::WeightOptions tables = {
        .encoding = reading_.encoding,
        .separator = reading_.separator,
        .on_notice = [&](std::string_view notice) { console.notice(notice); },
        .lists_vertices = sheet.file.lists_vertices};
    try {
        for (const ValueReader& read : readers_) read(sheet, tables);
        std::vector<pieces::Join> joins;
        joins.reserve(joins_.size());
        for (const std::string& text : joins_) joins.push_back(parse_join(text, sheet.file.graph));
        sheet.file.join(joins);
    } catch (const InputError& error) {
        if (!sheet.index) throw;
        throw InputError(name_in_file(sheet) + ": " + error.draft());
    }
    return sheet;
}

void SheetArguments::for_each(Console& console, const std::function<void(const Sheet&)>& use,
                              const Control& limits) const {
    if (unbounded_lattice()) {
        throw InputError(
            "--lattice alone is unbounded, and can only be counted or listed; add --grid RxC or --board "
            "FILE");
    }
    if (!graph_) {
        const pieces::Graph grid =
            board_ ? pieces::read_board(*board_, grid_options(), reading_.encoding) : build_grid();
        use(complete({.file = {.graph = grid, .format = board_ ? "board" : "grid"}}, console));
        return;
    }
    pieces::ReadOptions options = reading_;
    options.control = console.watch(limits);
    if (header_ || no_header_) options.header = header_;
    std::size_t index = 0;
    pieces::for_each_graph(*graph_, options, [&](pieces::GraphFile file, bool is_last) {
        for (const std::string& notice : file.notices) console.notice(notice);
        use(complete(
            {.file = std::move(file), .index = index == 0 && is_last ? std::nullopt : std::optional(index)},
            console));
        ++index;
    });
}

}  // namespace cutwork::cli
