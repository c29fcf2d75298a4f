#include "cutwork/pieces/census.hpp"

#include <memory>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "pieces/commands.hpp"
#include "pieces/polyform_printer.hpp"
#include "pieces/question_arguments.hpp"

namespace cutwork::cli {
namespace {

std::string shape_as_text(const pieces::ShapeCount& row) {
    const std::string name = row.name.empty() && row.graphlet ? fmt::format("G{}", *row.graphlet) : row.name;
    std::string line =
        fmt::format("{}\t{}{}\t{}", row.shape, row.interval ? "~" : "", row.count.to_string(), name);
    if (row.interval)
        line += fmt::format("\t{}\t{}", row.interval->low.to_string(), row.interval->high.to_string());
    if (row.null) {
        line += fmt::format("\t{:.2f}\t{:.2f}\t{}", row.null->mean, row.null->deviation,
                            row.null->z ? fmt::format("{:.2f}", *row.null->z) : "nan");
    }
    return line;
}

struct CensusCommand {
    SheetArguments sheets;
    pieces::CensusOptions options;
    bool directed = false;
    OptionalPath svg;
    Format format = Format::text;

    Status run(Console& console) {
        if (directed) sheets.keep_arcs();
        sheets.for_each(
            console, [&](const Sheet& sheet) { answer(sheet, console); }, options.control);
        return Status::done;
    }

    void answer(const Sheet& sheet, Console& console) const {
        if (svg && sheet.index) throw InputError("--svg is for one graph, and this file holds several");
        std::optional<SideFile> picture;
        if (svg) picture.emplace(console.out(), *svg);

        pieces::CensusOptions watched = options;
        watched.control = console.watch(options.control);
        const pieces::Graph& graph = sheet.file.graph;
        const pieces::Census census =
            directed ? pieces::directed_census(graph.vertex_count(), sheet.file.arcs, watched)
                     : pieces::census(graph, watched);
        console.clear_progress();
        if (format == Format::text && sheet.index > 0) console.out().write("\n");
        for (const pieces::ShapeCount& row : census.shapes)
            console.out().print("{}\n", format == Format::text
                                            ? shape_as_text(row)
                                            : open_json(sheet) + detail::json_members(row) + '}');
        if (picture) picture->save(pieces::to_svg(census));
    }
};

}  // namespace

void add_census_command(Command& parent) {
    const auto self = std::make_shared<CensusCommand>();
    pieces::CensusOptions& options = self->options;
    Command command = parent.subcommand("census", "Count the pieces by shape: graphlets and motifs");
    self->sheets.add_to(command);
    command
        .option(
            "-k,--size", "K",
            [&options](const std::string& text) { options.sizes = pieces::Sizes::parse(text); },
            "One size up to 8, or a range such as 3..5")
        .flag("--directed", self->directed, "Keep the direction of a file's edges, for sizes up to 5")
        .option(
            "--null", "N",
            [&options](const std::string& text) { options.null_graphs = parse_whole(text, 2); },
            "Add the mean, deviation and z-score over N random graphs with the same degrees")
        .option(
            "--samples", "N", [&options](const std::string& text) { options.samples = parse_whole(text, 1); },
            "Estimate from N uniform pieces, with 95% intervals")
        .option(
            "--seed", "S", [&options](const std::string& text) { options.seed = parse_whole(text, 0); },
            "Draw the same graphs or pieces each time")
        .output("--svg", self->svg, "Write the shapes and their counts as one picture")
        .flag("--explain", options.explain, "Say how it is counted, and about how long that takes");
    add_symmetry_option(command, options.symmetry,
                        "On a grid or board, sort into fixed, one-sided or free polyominoes");
    add_format_option(command, self->format);
    add_threads_option(command, options.control);
    add_limit_options(command, options.control);
    command
        .examples({
            "cutwork pieces census --graph network.csv -k 3..5",
            "cutwork pieces census --graph network.csv -k 4 --svg graphlets.svg",
            "cutwork pieces census --graph network.csv -k 3 --directed --null 1000 --seed 1",
            "cutwork pieces census --graph network.csv -k 8 --samples 100000",
            "cutwork pieces census --grid 3x4 -k 5 --symmetry free --svg stamps.svg",
        })
        .runs([self](Console& console) { return self->run(console); });
}

}  // namespace cutwork::cli
