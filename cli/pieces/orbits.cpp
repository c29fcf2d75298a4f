#include "cutwork/pieces/orbits.hpp"

#include <memory>

#include "cutwork/detail/pieces_json.hpp"
#include "cutwork/error.hpp"
#include "pieces/commands.hpp"
#include "pieces/question_arguments.hpp"
#include "table.hpp"

namespace cutwork::cli {
namespace {

struct OrbitsCommand {
    SheetArguments sheets;
    pieces::OrbitOptions options;
    Format format = Format::text;

    void answer(const Sheet& sheet, Console& console) const {
        pieces::OrbitOptions watched = options;
        watched.control = console.watch(options.control);
        const pieces::Orbits orbits = pieces::orbits(sheet.file.graph, watched);
        console.clear_progress();
        const auto print = [&](std::string_view opening, std::string_view row, std::string_view closing) {
            if (watched.control.should_stop()) throw Cancelled();
            for (const std::string_view text : {opening, row, closing}) console.out().write(text);
        };
        if (format == Format::json) {
            const std::string opening = open_json(sheet);
            return detail::for_each_json_row(
                sheet.file.graph, orbits, [&](std::string_view members) { print(opening, members, "}\n"); });
        }
        console.out().print("{}{}", sheet.index > 0 ? "\n" : "", options.edges ? "u\tv" : "vertex");
        for (std::size_t orbit = 0; orbit < orbits.columns; ++orbit)
            console.out().print("\t{}{}", options.edges ? 'e' : 'o', orbit);
        console.out().write("\n");
        const auto field = [&](std::size_t vertex) {
            return table_field(sheet.file.graph.name(static_cast<pieces::Vertex>(vertex)), '\t') + '\t';
        };
        std::string counts;
        for (std::size_t row = 0; row < orbits.rows(); ++row) {
            counts.clear();
            detail::append_orbits(counts, orbits, row, "\t");
            print(
                options.edges ? field(orbits.edges[row].first) + field(orbits.edges[row].second) : field(row),
                counts, "\n");
        }
    }
};

}  // namespace

void add_orbits_command(Command& parent) {
    const auto self = std::make_shared<OrbitsCommand>();
    pieces::OrbitOptions& options = self->options;
    Command command =
        parent.subcommand("orbits", "Count each vertex's or edge's graphlet orbits, numbered as by ORCA");
    self->sheets.add_to(command);
    command
        .option(
            "-k,--size", "K", [&options](const std::string& text) { options.size = parse_whole(text, 4, 5); },
            "Graphlets of up to 4 vertices, or up to 5 (default)")
        .flag("--edges", options.edges, "A row for each edge, not for each vertex");
    add_format_option(command, self->format);
    add_threads_option(command, options.control);
    add_limit_options(command, options.control);
    command
        .examples({
            "cutwork pieces orbits --graph network.csv -k 5",
            "cutwork pieces orbits --graph network.csv -k 4 --edges --format json",
        })
        .runs([self](Console& console) {
            self->sheets.for_each(
                console, [&](const Sheet& sheet) { self->answer(sheet, console); }, self->options.control);
            return Status::done;
        });
}

}  // namespace cutwork::cli
