// SIF, Cytoscape's simple interaction format: a line is a vertex, a kind of edge and one or more neighbours,
// or a vertex alone. If the file has tabs, only they separate, and names may hold spaces.

#include <algorithm>

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/edge_layout.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

bool starts_with_tabs(Input& input) {
    const Input::Lookahead lookahead(input);
    for (std::string_view line; lookahead.wants_more() && input.next_content(line, "#");) {
        if (trimmed(line).find('\t') != std::string_view::npos) return true;
    }
    return false;
}

std::string_view take_tabbed_name(std::string_view& rest) {
    rest = without_leading_space(rest);
    const std::string_view name = rest.substr(0, rest.find('\t'));
    rest.remove_prefix(name.size());
    return trimmed(name);
}

}  // namespace

void read_sif(Input& input, GraphBuilder& builder) {
    const auto take = starts_with_tabs(input) ? take_tabbed_name : take_word;
    builder.set_ends_ordered();
    std::string first_kind;
    bool is_first_kind_usual = false;
    std::string_view line;
    if (builder.options().header == true) input.next_content(line, "#");
    while (input.next_content(line, "#")) {
        std::string_view rest = line;
        const Vertex source = builder.mention(take(rest));
        const std::string_view kind = take(rest);
        if (builder.listed_edges() == 0) first_kind = kind;
        is_first_kind_usual |= is_number(first_kind) || (builder.listed_edges() > 0 && kind == first_kind);
        std::string_view target = take(rest);
        if (!kind.empty() && target.empty())
            input.fail_expecting("a vertex, a kind of edge and a neighbour", line);
        for (; !target.empty(); target = take(rest)) builder.add_edge(source, builder.mention(target));
    }
    if (builder.mentioned().size() == 0) input.fail_at(0, "there are no vertices in it");
    // The format has no header, but tables that have one are often saved as SIF.
    const std::vector<Edge>& edges = builder.edges();
    if (builder.options().header || edges.size() < 2 ||
        std::any_of(edges.begin() + 1, edges.end(),
                    [](const Edge& edge) { return std::min(edge.first, edge.second) < 2; }))
        return;
    const std::vector<std::string> ends = {std::string(builder.mentioned()[0]),
                                           std::string(builder.mentioned()[1])};
    if (!is_first_kind_usual || !end_headings(ends).empty())
        fail_unclear_header(input, {FieldSplitter(), fmt::format("{} {} {}", ends[0], first_kind, ends[1])},
                            "its names are in no other row");
}

}  // namespace cutwork::graph::formats
