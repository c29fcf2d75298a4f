// Formats that are not read, but whose lines would pass for the rows of an edge list. Each is refused by
// name.

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "graph/formats/catalogue.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::pieces::formats {
namespace {

/// A line that is not blank, with its first two words.
struct HeadLine {
    std::string_view text;
    std::string_view first;
    std::string_view second;
};
using HeadLines = std::span<const HeadLine>;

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

/// "# vertex" above each vertex's neighbours, so that some vertex is named in both ways.
bool is_lgl(HeadLines lines) {
    std::set<std::string_view> heads;
    std::string_view head;
    for (const HeadLine& line : lines) {
        const bool is_head = line.first == "#";
        if (!line.text.ends_with(line.second) || line.first == head) return false;
        if (is_head ? line.second.empty() : head.empty() || !(line.second.empty() || is_number(line.second)))
            return false;
        if (is_head) heads.insert(head = line.second);
    }
    return std::any_of(lines.begin(), lines.end(), [&](const HeadLine& line) {
        return line.first != "#" &&
               (heads.contains(line.first) ||
                (line.second.empty() && line.first.find_first_of(",;|") == std::string_view::npos));
    });
}

/// An id and a label for each vertex, a line "#", and then edges between those ids.
bool is_tgf(HeadLines lines) {
    const auto mark =
        std::find_if(lines.begin(), lines.end(), [](const HeadLine& line) { return line.text == "#"; });
    if (mark == lines.begin() || lines.end() - mark < 2) return false;
    std::set<std::string_view> ids;
    const auto is_new_id = [&](const HeadLine& line) {
        return line.first[0] != '#' && ids.insert(line.first).second;
    };
    const auto has_label = [&](const HeadLine& line) {
        return line.second == line.first || !ids.contains(line.second);
    };
    const auto joins_ids = [&](const HeadLine& line) {
        return ids.contains(line.first) && ids.contains(line.second);
    };
    return std::all_of(lines.begin(), mark, is_new_id) && std::all_of(lines.begin(), mark, has_label) &&
           std::all_of(mark + 1, lines.end(), joins_ids);
}

/// Only atoms, bonds and branches in the first column, with a ring or a double bond among them. What follows
/// on a line names the molecule, so unlike the second end of an edge it is not written in the same way.
bool is_smiles(HeadLines lines) {
    const auto is_molecule = [](std::string_view word) {
        const bool has_bracketed_atom = word.find('[') != std::string_view::npos;
        return !word.empty() && !is_digit(word[0]) &&
               (has_bracketed_atom ||
                word.find_first_not_of("BCNOPSFIbcnopslr0123456789()=#-+./\\%") == std::string_view::npos);
    };
    const auto has_structure = [](std::string_view word) {
        return word.find("c1c") != std::string_view::npos || word.find("=O") != std::string_view::npos ||
               word.find("=C") != std::string_view::npos || word.find("(C)") != std::string_view::npos;
    };
    if (!lines.empty() && lower_case(lines[0].first).starts_with("smiles")) lines = lines.subspan(1);
    bool is_structured = false;
    for (const HeadLine& line : lines) {
        const std::string_view molecule = line.first.substr(0, line.first.find(','));
        if (!is_molecule(molecule) || has_structure(line.text.substr(molecule.size()))) return false;
        is_structured = is_structured || has_structure(molecule);
    }
    return is_structured;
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

void refuse_foreign_format(const Input& input, std::string_view extension, std::string_view head) {
    std::vector<HeadLine> lines;
    for (head = without_leading_space(head); !head.empty(); head = without_leading_space(head)) {
        std::string_view words = head.substr(0, head.find('\n'));
        head.remove_prefix(words.size());
        lines.push_back({trimmed(words), take_word(words), take_word(words)});
    }
    const std::string first = lines.empty() ? "" : lower_case(lines[0].text);
    for (const ForeignFormat& format : foreign_formats) {
        if (is_among(extension, format.extensions) ||
            (format.is_shown_by != nullptr && format.is_shown_by(lines)) ||
            (!format.opening.empty() && first.starts_with(format.opening)))
            input.fail_at(0, fmt::format("this is {}, which is not read; {}", format.name, format.advice));
    }
}

}  // namespace cutwork::pieces::formats
