// STP, the format of SteinLib and of the 11th DIMACS challenge: sections that run from "SECTION name" to
// "END". The section Graph has "Nodes n", "Edges m" and a line "E u v" or "E u v cost" an edge, or "Arcs m"
// and "A u v". A vertex's weight stands in the section Terminals, as "T v weight" or "TP v prize", or in
// NodeWeights, as "NW weight". A solution must hold the vertex of "Root v", of "RootP v" and of a bare "T v".

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {

namespace {

void note_unsolved_section(const std::string& section, GraphBuilder& builder) {
    if (section.empty() || is_among(section, "graph terminals comment comments coordinates drawing tree"))
        return;
    builder.set_unsolved_part(section == "maximumdegrees" ? "limits on degrees"
                              : section == "nodeweights"  ? "NodeWeights, which may be costs or prizes"
                                                          : "a section " + quote(section));
}

void read_terminal(const std::string& keyword, std::string_view rest, GraphBuilder& builder) {
    if (keyword == "terminals") return;
    if (!is_among(keyword, "t tp tf root rootp"))
        return builder.set_unsolved_part("terminals of the kind " + quote(keyword));
    const Vertex vertex = builder.numbered(take_word(rest));
    if (const std::string_view weight = take_word(rest); !weight.empty())
        return builder.set_attribute(vertex, "weight", weight);
    builder.require(vertex);
}

/// Returns whether the edge costs anything.
bool read_edge(bool is_arc, std::string_view rest, const std::string& cost, GraphBuilder& builder) {
    const Vertex from = builder.numbered(take_word(rest));
    builder.add_edge(from, builder.numbered(take_word(rest)), is_arc);
    const std::string_view value = take_word(rest);
    builder.describe_last_edge(value, cost);
    if (is_arc) builder.set_unsolved_part("directed arcs");
    return !is_zero(value);
}

}  // namespace

void read_stp(Input& input, GraphBuilder& builder) {
    std::string section;
    bool has_nodes = false;
    std::uint64_t declared = 0;
    std::uint64_t node_weights = 0;
    // The costs are part of the file's problem, and so are kept unasked. They go by either name.
    const std::string& asked = builder.options().edge_attribute;
    const std::string cost = asked == "weight" ? asked : "cost";
    if (asked.empty()) builder.edge_column().want(cost);
    bool has_costs = false;
    for (std::string_view line; input.next_content(line);) {
        std::string_view rest = line;
        const std::string keyword = lower_case(take_word(rest));
        if (keyword == "section" || keyword == "end") {
            section = lower_case(take_word(rest));
            note_unsolved_section(section, builder);
        } else if (section == "graph" && (keyword == "e" || keyword == "a")) {
            has_costs |= read_edge(keyword == "a", rest, cost, builder);
        } else if (section == "graph" && keyword == "nodes") {
            if (has_nodes) input.fail("a second graph begins here; save each in a file of its own");
            builder.number_vertices(input.number(take_word(rest), "the number of vertices"), 1);
            has_nodes = true;
        } else if (section == "graph") {
            if (!is_among(keyword, "edges arcs"))
                input.fail_expecting("Nodes, Edges, Arcs, E, A or END", line);
            builder.expect_edges(declared += input.number(take_word(rest), "the number of edges"));
        } else if (section == "terminals") {
            read_terminal(keyword, rest, builder);
        } else if (section == "nodeweights" && keyword == "nw") {
            builder.set_attribute(builder.numbered(std::to_string(++node_weights)), "weight",
                                  take_word(rest));
        }
    }
    if (asked.empty() && !has_costs) builder.edge_column().want("");
    if (!section.empty()) input.fail_expecting(fmt::format("the END of the section {}", quote(section)), "");
    if (!has_nodes) input.fail_expecting("\"SECTION Graph\" with the number of its Nodes", "");
    if (builder.listed_edges() != declared)
        input.fail_at(0, fmt::format("the section Graph declares {} edges, but {} follow", declared,
                                     builder.listed_edges()));
}

}  // namespace cutwork::graph::formats
