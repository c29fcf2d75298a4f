#include "partitions/partition_arguments.hpp"

#include "cutwork/error.hpp"
#include "pieces/question_arguments.hpp"

namespace cutwork::cli {
namespace {

/// An island shares no boundary with the shore that it is joined to.
std::vector<pieces::EdgeValue> lengths_of(const pieces::GraphFile& file) {
    std::vector<pieces::EdgeValue> lengths = file.edge_values;
    for (const pieces::Edge& ends : file.joined) lengths.push_back({ends, 0});
    return lengths;
}

}  // namespace

void PartitionArguments::add_to(Command& command) {
    sheets.add_to(command);
    const auto take_bounds = [this](const std::string& text) {
        const pieces::Budget range = parse_range(text);
        constraints.least = range.least;
        constraints.most = range.most;
    };
    command
        .option(
            "-d,--parts", "N", [this](const std::string& text) { constraints.parts = parse_whole(text, 1); },
            "The number of parts (default: any)")
        .option("--bounds", "LO..HI", take_bounds, "What each part must weigh; either end may be left out")
        .option(
            "--tolerance", "P%",
            [this](const std::string& text) { constraints.tolerance = parse_percentage(text); },
            "How far a part may be from an equal share, such as 0.5%")
        .flag("--equal", equal, "Parts of exactly equal weight")
        .option(
            "--most-cuts", "N",
            [this](const std::string& text) { constraints.most_cuts = parse_whole(text, 0); },
            "Only partitions with at most N cut edges")
        .option("--edge-lengths", "NAME", edge_lengths,
                "The edges' column or attribute that gives each partition a length");
    weights.add_to(command, sheets);
    command.flag("--explain", explain, "Say how wide the sweep is, and which method was picked");
    add_threads_option(command, limits);
    add_limit_options(command, limits);
}

void PartitionArguments::for_each_sheet(
    Console& console, const std::function<void(const Sheet&, const partitions::Constraints&)>& use) {
    if (equal && constraints.tolerance) throw InputError("--equal is --tolerance 0%; give one of them");
    weights.check(false);
    if (edge_lengths) sheets.keep_edge_values(*edge_lengths);
    sheets.for_each(console, naming_errors([&](const Sheet& sheet) {
                        partitions::Constraints whole = constraints;
                        if (equal) whole.tolerance = 0;
                        if (weights.is_given()) whole.weights = weights.read(sheet);
                        if (edge_lengths) whole.edge_lengths = lengths_of(sheet.file);
                        use(sheet, whole);
                    }),
                    limits);
}

}  // namespace cutwork::cli
