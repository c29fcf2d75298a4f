#include "cutwork/pieces/orbits.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

#include "cutwork/error.hpp"
#include "pieces/commands.hpp"
#include "pieces/question_arguments.hpp"
#include "table.hpp"

namespace cutwork::cli {
namespace {

/// Appends a row's counts, with `separator` between them.
void append_counts(std::string& line, const pieces::Orbits& orbits, std::size_t row,
                   std::string_view separator) {
    constexpr std::size_t longest_count = 40;
    const std::size_t start = line.size();
    line.resize(start + orbits.columns * (longest_count + separator.size()));
    char* next = &line[start];
    for (std::size_t orbit = 0; orbit < orbits.columns; ++orbit) {
        if (orbit > 0) next = std::ranges::copy(separator, next).out;
        const std::uint64_t count = orbits.table[row * orbits.columns + orbit];
        next = count < UINT64_MAX ? std::to_chars(next, next + longest_count, count).ptr
                                  : std::ranges::copy(orbits.at(row, orbit).to_string(), next).out;
    }
    line.resize(next - line.data());
}

struct OrbitsCommand {
    SheetArguments sheets;
    pieces::OrbitOptions options;
    Format format = Format::text;

    void answer(const Sheet& sheet, Console& console) const {
        pieces::OrbitOptions watched = options;
        watched.control = console.watch(options.control);
        const pieces::Orbits orbits = pieces::orbits(sheet.file.graph, watched);
        console.clear_progress();
        if (format == Format::text) {
            console.out().print("{}{}", sheet.index > 0 ? "\n" : "", options.edges ? "u\tv" : "vertex");
            for (std::size_t orbit = 0; orbit < orbits.columns; ++orbit)
                console.out().print("\t{}{}", options.edges ? 'e' : 'o', orbit);
            console.out().write("\n");
        }
        std::string line;
        for (std::size_t row = 0; row < orbits.rows(); ++row) {
            if (watched.control.should_stop()) throw Cancelled();
            line = label(sheet, orbits, row);
            append_counts(line, orbits, row, format == Format::text ? "\t" : R"(",")");
            line += format == Format::text ? "\n" : "\"]}\n";
            console.out().write(line);
        }
    }

    /// A row up to its first count.
    [[nodiscard]] std::string label(const Sheet& sheet, const pieces::Orbits& orbits, std::size_t row) const {
        const auto name = [&](std::size_t vertex) {
            const std::string plain = sheet.file.graph.name(static_cast<pieces::Vertex>(vertex));
            return format == Format::text ? table_field(plain, '\t') : json_string(plain);
        };
        const std::string first = name(options.edges ? orbits.edges[row].first : row);
        const std::string second = options.edges ? name(orbits.edges[row].second) : "";
        if (format == Format::text) return options.edges ? first + '\t' + second + '\t' : first + '\t';
        const std::string ends =
            options.edges ? fmt::format(R"("u":{},"v":{})", first, second) : R"("vertex":)" + first;
        return open_json(sheet) + ends + R"(,"orbits":[")";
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
