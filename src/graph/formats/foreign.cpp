// Formats that are not read, but whose lines would pass for the rows of an edge list. Each is refused by
// name.

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "graph/formats/catalogue.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// A line such as "graph {" or "strict digraph name {".
bool is_dot(HeadLines lines) {
    return std::any_of(lines.begin(), lines.end(), [&](const HeadLine& line) {
        const bool opens = line.text.find('{') != std::string_view::npos ||
                           (&line != &lines.back() && (&line)[1].first == "{");
        const bool has_edge_data =
            line.text.ends_with(" {}") || line.text.find(" {'") != std::string_view::npos;
        return opens && !has_edge_data &&
               is_among(lower_case(line.first.substr(0, line.first.find('{'))), "graph digraph strict");
    });
}

/// "# vertex" above each vertex's neighbours, which stand one a line, perhaps with a weight.
bool is_lgl(HeadLines lines) {
    std::set<std::string_view> heads;
    std::string_view head;
    for (const HeadLine& line : lines) {
        if (line.first == "#") heads.insert(head = line.second);
        if (line.words > 2 || head.empty() || line.first == head ||
            (line.first != "#" && line.words == 2 && !is_number(line.second)))
            return false;
    }
    return std::ranges::any_of(lines, [&](const HeadLine& line) {
        return heads.contains(line.first) ||
               (line.words == 1 && line.first.find_first_of(",;|") == std::string_view::npos);
    });
}

/// An id and a label for each vertex, a line "#", and then edges between those ids.
bool is_tgf(HeadLines lines) {
    const auto mark = std::ranges::find(lines, "#", &HeadLine::text);
    std::set<std::string_view> ids;
    return lines.end() - mark > 1 &&
           std::all_of(lines.begin(), mark,
                       [&](const HeadLine& line) { return ids.insert(line.first).second; }) &&
           std::all_of(lines.begin(), mark,
                       [&](const HeadLine& line) {
                           return line.second == line.first || !ids.contains(line.second);
                       }) &&
           std::all_of(mark + 1, lines.end(), [&](const HeadLine& line) {
               return ids.contains(line.first) && ids.contains(line.second);
           });
}

/// Only atoms, bonds and branches in the first column, with a ring or a double bond among them. What follows
/// on a line names the molecule, so unlike the second end of an edge it is not written in the same way.
bool is_smiles(HeadLines lines) {
    const auto has_structure = [](std::string_view text) {
        return std::ranges::any_of(std::array{"c1c", "=O", "=C", "(C)"}, [&](const char* part) {
            return text.find(part) != std::string_view::npos;
        });
    };
    if (!lines.empty() && lower_case(lines[0].first).starts_with("smiles")) lines = lines.subspan(1);
    const auto starts_with_molecule = [&](const HeadLine& line) {
        const std::string_view word = line.first.substr(0, line.first.find(','));
        return !is_digit(line.first[0]) && !has_structure(line.text.substr(word.size())) &&
               (word.find('[') != std::string_view::npos ||
                word.find_first_not_of("BCNOPSFIbcnopslr0123456789()=#-+./\\%") == std::string_view::npos);
    };
    return std::ranges::all_of(lines, starts_with_molecule) &&
           std::ranges::any_of(lines, has_structure, &HeadLine::text);
}

/// The rule under a table's headings, such as "|---|:--|".
bool is_markdown(HeadLines lines) {
    return std::ranges::any_of(lines, [](const HeadLine& line) {
        return line.text.find_first_not_of("|-:+ ") == std::string_view::npos &&
               line.text.find('|') != std::string_view::npos &&
               line.text.find("--") != std::string_view::npos;
    });
}

struct ForeignFormat {
    std::string_view name;
    std::string_view extensions;
    std::string_view advice;
    bool (*is_shown_by)(HeadLines) = nullptr;
    std::string_view opening;  ///< How its files start, in lower case, if they all start alike.
};

constexpr std::string_view save_as_graph = "save the graph as GraphML, GML or an edge list";
constexpr std::string_view save_bonds = "save the bonds of a molecule as an edge list";

constexpr std::array<ForeignFormat, 12> foreign_formats = {{
    {"Graphviz DOT", ".dot .gv", "gv2gml turns it into GML", is_dot},
    {"LGL", ".lgl", save_as_graph, is_lgl},
    {"TGF", ".tgf", save_as_graph, is_tgf},
    {"SMILES", ".smi .smiles", save_bonds, is_smiles},
    {"a Markdown table", "", "save it as CSV", is_markdown},
    {"an MDL molfile", ".mol .sdf", save_bonds},
    {"a hypergraph", ".hgr", "an edge here has two ends"},
    {"an Esri raster", ".asc", "give it as the weights of a grid", nullptr, "ncols "},
    {"LEDA's format", ".gw .lgr", save_as_graph, nullptr, "leda.graph"},
    {"UCINET DL", ".dl", save_as_graph, nullptr, "dl n="},
    {"GUESS GDF", ".gdf", save_as_graph, nullptr, "nodedef>"},
    {"Tulip TLP", ".tlp", save_as_graph, nullptr, "(tlp "},
}};

}  // namespace

void refuse_foreign_format(const Input& input, std::string_view extension, HeadLines lines) {
    const std::string first = lines.empty() ? "" : lower_case(lines[0].text);
    for (const ForeignFormat& format : foreign_formats) {
        if (is_among(extension, format.extensions) ||
            (format.is_shown_by != nullptr && format.is_shown_by(lines)) ||
            (!format.opening.empty() && first.starts_with(format.opening)))
            input.fail_at(0, fmt::format("this is {}, which is not read; {}", format.name, format.advice));
    }
}

}  // namespace cutwork::graph::formats
