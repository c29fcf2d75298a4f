#include "pieces/count_printer.hpp"

#include "cutwork/detail/pieces_json.hpp"
#include "pieces/question_arguments.hpp"
#include "table.hpp"

namespace cutwork::cli {
namespace {

detail::JsonRowUser json_printer(Console& console, std::string_view opening) {
    return [&console, opening](std::string_view members) {
        for (const std::string_view text : {opening, members, std::string_view("}\n")})
            console.out().write(text);
    };
}

}  // namespace

void print_counts(Console& console, const pieces::Counts& counts, Format format,
                  std::string_view json_opening) {
    console.clear_progress();
    if (format == Format::json) return detail::for_each_json_row(counts, json_printer(console, json_opening));
    const pieces::Sizes& sizes = counts.sizes();
    if (counts.total_only() || sizes.is_single())
        return console.out().write(counts.total().to_string() += '\n');
    for (std::size_t size = sizes.least();; ++size) {
        console.out().print("{}\t{}\n", size, counts.of_size(size).to_string());
        if (size == sizes.most()) return;
    }
}

void print_counts_by_vertex(Console& console, const Sheet& sheet, std::span<const Count> counts,
                            const std::optional<Count>& modulus, Format format) {
    console.clear_progress();
    const pieces::Graph& graph = sheet.file.graph;
    if (format == Format::json)
        return detail::for_each_json_row(graph, counts, modulus, json_printer(console, open_json(sheet)));
    if (sheet.index > 0) console.out().write("\n");
    for (pieces::Vertex vertex = 0; vertex < counts.size(); ++vertex)
        console.out().print("{}\t{}\n", table_field(graph.name(vertex), '\t'), counts[vertex].to_string());
}

}  // namespace cutwork::cli
