// DIMACS, as in the second challenge's "Clique and Coloring Problems Graph Format": a line "p edge vertices
// edges", then "e u v" for an edge and "n v weight" for a vertex. The arcs ("a u v length") of the other
// challenges and the bare "u v" of PACE are read too.

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

constexpr std::string_view dimacs_comment_marks = "cC#%";

/// Reads the problem line, and returns the number of edges that it declares.
std::uint64_t read_dimacs_problem(Input& input, GraphBuilder& builder) {
    std::string_view line;
    const bool found = input.next_content(line, dimacs_comment_marks);
    std::string_view rest = line;
    if (!found || lower_case(take_word(rest)) != "p")
        input.fail_expecting("the DIMACS problem line, such as \"p edge 5 7\"", found ? line : "");
    const std::string problem = lower_case(take_word(rest));
    if (is_among(problem, "cnf wcnf sat"))
        input.fail(fmt::format("{} begins a formula, not a graph", quote(line)));
    if (is_among(problem, "hs htd"))
        input.fail(fmt::format("{} begins a PACE hypergraph, which is not read", quote(line)));
    builder.number_vertices(input.number(take_word(rest), "the number of vertices"), 1);
    const std::uint64_t edges = input.number(take_word(rest), "the number of edges");
    builder.expect_edges(edges);
    return edges;
}

}  // namespace

void read_dimacs(Input& input, GraphBuilder& builder) {
    const std::uint64_t declared = read_dimacs_problem(input, builder);
    for (std::string_view line; input.next_content(line, dimacs_comment_marks);) {
        std::string_view rest = line;
        const std::string kind = is_digit(line[0]) ? "e" : lower_case(take_word(rest));
        if (kind == "e" || kind == "a") {
            const Vertex from = builder.numbered(take_word(rest));
            builder.add_edge(from, builder.numbered(take_word(rest)), kind == "a");
            builder.describe_last_edge(take_word(rest));
        } else if (kind == "n") {
            const Vertex vertex = builder.numbered(take_word(rest));
            builder.set_attribute(vertex, "weight", take_word(rest));
        } else if (!is_among(kind, "d v x")) {  // these describe how a geometric graph was generated
            input.fail_expecting("a DIMACS line that starts with e, a, n or c", line);
        }
    }
    // Some of the challenge's own files, such as the DSJC graphs, count each edge from both its ends.
    const bool counts_ends = 2 * builder.listed_edges() == declared;
    if (builder.listed_edges() < declared && !counts_ends)
        input.fail_cut_off(builder.listed_edges(), declared, "edges");
}

}  // namespace cutwork::graph::formats
