#pragma once

#include "graph/formats/graph_builder.hpp"
#include "graph/formats/text/input.hpp"
#include "graph/names.hpp"

/// A reader takes one graph from the input into the builder, or throws InputError. Each has a file of its
/// own.
namespace cutwork::graph::formats {

void read_adjacency_list(Input& input, GraphBuilder& builder);
void read_adjacency_matrix(Input& input, GraphBuilder& builder);
void read_dimacs(Input& input, GraphBuilder& builder);
void read_edge_list(Input& input, GraphBuilder& builder);
void read_gal(Input& input, GraphBuilder& builder);
void read_gexf(Input& input, GraphBuilder& builder);
void read_gml(Input& input, GraphBuilder& builder);
void read_graph6(Input& input, GraphBuilder& builder);
void read_graphml(Input& input, GraphBuilder& builder);
void read_gwt(Input& input, GraphBuilder& builder);
void read_json(Input& input, GraphBuilder& builder);
void read_konect(Input& input, GraphBuilder& builder);
void read_matrix_market(Input& input, GraphBuilder& builder);
void read_metis(Input& input, GraphBuilder& builder);
void read_pajek(Input& input, GraphBuilder& builder);
void read_sif(Input& input, GraphBuilder& builder);
void read_stp(Input& input, GraphBuilder& builder);

/// `read_board` and `read_weighted_graph`, from any input.
[[nodiscard]] Graph read_board_drawing(Input& input, GridOptions options);
[[nodiscard]] WeightedGraph read_weight_table(Input& input, const Graph& graph, const WeightOptions& options);

/// Whether the line is a whole graph in graph6, sparse6 or digraph6.
[[nodiscard]] bool is_graph6_line(std::string_view line);

/// What the comments above the edges of KONECT and SNAP declare. A count that is not declared is 0.
struct Preamble {
    bool is_undirected = false;
    bool is_two_mode = false;
    std::uint64_t edges = 0;
    std::uint64_t vertices = 0;  ///< In a two-mode network, those on the left.
    std::uint64_t right_vertices = 0;
};
/// Leaves the input where it was.
[[nodiscard]] Preamble read_preamble(Input& input);

}  // namespace cutwork::graph::formats
