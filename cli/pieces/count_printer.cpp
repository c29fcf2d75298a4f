#include "pieces/count_printer.hpp"

#include "pieces/question_arguments.hpp"
#include "table.hpp"

namespace cutwork::cli {
namespace {

std::string modulus_field(const std::optional<Count>& modulus) {
    return modulus ? fmt::format(R"(,"modulus":"{}")", modulus->to_string()) : "";
}

}  // namespace

void print_counts(Console& console, const pieces::Counts& counts, Format format,
                  std::string_view json_opening) {
    console.clear_progress();
    const pieces::Sizes& sizes = counts.sizes();
    const std::string modulus = modulus_field(counts.modulus());
    const auto print = [&](std::optional<std::size_t> size, const Count& count) {
        if (format == Format::json) {
            console.out().print("{}{}\"count\":\"{}\"{}}}\n", json_opening,
                                size ? fmt::format("\"size\":{},", *size) : "", count.to_string(), modulus);
        } else if (size && !sizes.is_single()) {
            console.out().print("{}\t{}\n", *size, count.to_string());
        } else {
            console.out().print("{}\n", count.to_string());
        }
    };

    if (counts.total_only()) return print(std::nullopt, counts.total());
    for (std::size_t size = sizes.least();; ++size) {
        print(size, counts.of_size(size));
        if (size == sizes.most()) return;
    }
}

void print_counts_by_vertex(Console& console, const Sheet& sheet, std::span<const Count> counts,
                            const std::optional<Count>& modulus, Format format) {
    console.clear_progress();
    if (format == Format::text && sheet.index > 0) console.out().write("\n");
    const std::string opening = format == Format::json ? open_json(sheet) : "";
    const std::string closing = modulus_field(modulus);
    for (pieces::Vertex vertex = 0; vertex < counts.size(); ++vertex) {
        const std::string name = sheet.file.graph.name(vertex);
        if (format == Format::json) {
            console.out().print("{}\"vertex\":{},\"count\":\"{}\"{}}}\n", opening, json_string(name),
                                counts[vertex].to_string(), closing);
        } else {
            console.out().print("{}\t{}\n", table_field(name, '\t'), counts[vertex].to_string());
        }
    }
}

}  // namespace cutwork::cli
