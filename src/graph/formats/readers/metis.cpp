// METIS, as in section 4.1.1 of its manual: a line "vertices edges [fmt [ncon]]", then a line a vertex with
// its neighbours. A blank line is a vertex that has none.

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

struct MetisHeader {
    std::uint64_t vertices = 0;
    std::uint64_t edges = 0;
    bool has_sizes = false;
    std::uint64_t vertex_weights = 0;
    bool has_edge_weights = false;
};

/// Every edge is listed from both ends, so marks that are added at one end and taken off at the other cancel.
struct MetisTally {
    std::uint64_t ends = 0;
    std::uint64_t loops = 0;
    std::uint64_t imbalance = 0;

    void add(Vertex from, Vertex to) {
        const auto mark = [](std::uint64_t a, std::uint64_t b) {
            const std::uint64_t mixed = (a << 32U | b) * 0x9E3779B97F4A7C15;
            return (mixed ^ mixed >> 29U) * 0xBF58476D1CE4E5B9;
        };
        ++(from == to ? loops : ends);
        imbalance += mark(from, to) - mark(to, from);
    }

    /// The format has no loops, so writers that keep them differ on what they count for.
    [[nodiscard]] bool makes(std::uint64_t edges) const {
        return edges == ends / 2 || edges == (ends + loops) / 2 || edges == ends / 2 + loops;
    }
};

MetisHeader read_metis_header(Input& input) {
    std::string_view line;
    if (!input.next_content(line))
        input.fail("there is no METIS header; it would be the numbers of vertices and edges");
    MetisHeader header;
    header.vertices = input.number(take_word(line), "the number of vertices");
    header.edges = input.number(take_word(line), "the number of edges");
    const std::string_view fmt = take_word(line);
    if (fmt.size() > 3 || fmt.find_first_not_of("01") != std::string_view::npos)
        input.fail(
            fmt::format("{} is not a METIS fmt field, which is up to three digits 0 or 1", quote(fmt)));
    const std::uint64_t flags = whole_number(fmt).value_or(0);
    header.has_sizes = flags >= 100;
    header.has_edge_weights = flags % 10 == 1;
    if (flags / 10 % 10 == 1) {
        const std::string_view ncon = take_word(line);
        // METIS itself takes an ncon of 0 for one that is left out.
        header.vertex_weights =
            ncon.empty() || ncon == "0" ? 1 : input.number(ncon, "the number of weights a vertex");
    }
    return header;
}

void read_metis_vertex(Input& input, GraphBuilder& builder, const MetisHeader& header, Vertex vertex,
                       std::string_view line, MetisTally& tally) {
    if (header.has_sizes)
        builder.set_attribute(vertex, "size", input.value(take_word(line), "the size of the vertex"));
    for (std::uint64_t i = 1; i <= header.vertex_weights; ++i)
        builder.set_attribute(vertex, i == 1 ? "weight" : fmt::format("weight{}", i),
                              input.value(take_word(line), "a weight of the vertex"));
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        const Vertex neighbour = builder.numbered(word);
        const std::string_view weight =
            header.has_edge_weights ? input.value(take_word(line), "the weight of the edge") : "";
        tally.add(vertex, neighbour);
        if (vertex > neighbour) continue;
        builder.add_edge(vertex, neighbour);
        builder.describe_last_edge(weight);
    }
}

}  // namespace

void read_metis(Input& input, GraphBuilder& builder) {
    const MetisHeader header = read_metis_header(input);
    builder.number_vertices(header.vertices, 1);
    builder.expect_edges(header.edges);
    MetisTally tally;
    Vertex vertex = 0;
    for (std::string_view line; input.next_line(line);) {
        line = without_leading_space(line);
        if (line.starts_with('%') || line.starts_with('#')) continue;
        if (vertex < header.vertices) {
            read_metis_vertex(input, builder, header, vertex++, line, tally);
        } else if (!line.empty()) {
            input.fail(fmt::format("{} follows the last of the {} vertices that the METIS header declares",
                                   quote(line), header.vertices));
        }
    }
    // A last vertex with no neighbours has no line at all when the final newline is lost.
    if (vertex + (tally.makes(header.edges) ? 1 : 0) < header.vertices)
        input.fail_cut_off(vertex, header.vertices, "vertices");
    if (tally.imbalance != 0)
        input.fail_at(0, fmt::format("an edge is listed from one end only, and METIS lists each from both{}",
                                     input.cut_line_hint()));
    if (!tally.makes(header.edges))
        input.fail_at(0, fmt::format("the METIS header declares {} edges, but {} follow", header.edges,
                                     tally.ends / 2));
}

}  // namespace cutwork::graph::formats
