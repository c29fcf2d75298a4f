// Making, reading, describing and drawing graphs.

#include <nanobind/stl/pair.h>

#include "binding.hpp"
#include "cutwork/pieces.hpp"

namespace cutwork::python {
namespace {

using pieces::Graph;
using pieces::GraphFile;
using pieces::Vertex;

using PlaceArray = nb::ndarray<const std::uint32_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

Graph graph_from_edges(std::size_t vertex_count, const EdgeArray& ends) {
    return Graph::from_edges(vertex_count, edges_from(ends));
}

/// `sides` are layers, rows and columns, and `places` is empty for a full grid.
Graph graph_from_layout(const std::vector<std::uint32_t>& sides, std::string_view lattice,
                        std::string_view wrap, const PlaceArray& places) {
    return Graph::from_layout({pieces::parse_lattice(lattice), pieces::parse_wrap(wrap), sides.at(0),
                               sides.at(1), sides.at(2),
                               std::vector(places.data(), places.data() + places.size())});
}

nb::bytes packed(const std::vector<std::uint32_t>& numbers) {
    return nb::bytes(numbers.data(), numbers.size() * sizeof(std::uint32_t));
}

nb::object layout_of(const Graph& graph) {
    const pieces::Layout* layout = graph.layout();
    if (layout == nullptr) return nb::none();
    return nb::make_tuple(nb::make_tuple(layout->layers, layout->rows, layout->columns),
                          to_string(layout->lattice), to_string(layout->wrap), packed(layout->places));
}

nb::bytes edge_ends(const Graph& graph) {
    std::vector<Vertex> ends;
    ends.reserve(2 * graph.edge_count());
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        for (const Vertex neighbour : graph.neighbours(vertex)) {
            if (vertex < neighbour) ends.insert(ends.end(), {vertex, neighbour});
        }
    }
    return packed(ends);
}

nb::bytes arc_ends(const GraphFile& file) {
    std::vector<Vertex> ends;
    ends.reserve(2 * file.arcs.size());
    for (const auto& [tail, head] : file.arcs) ends.insert(ends.end(), {tail, head});
    return packed(ends);
}

/// The ends of the edges that have values, and the digits of those.
nb::tuple edge_values_of(const GraphFile& file) {
    std::vector<Vertex> ends;
    nb::list digits;
    for (const auto& [edge, value] : file.edge_values) {
        ends.insert(ends.end(), {edge.first, edge.second});
        digits.append(value.to_string());
    }
    return nb::make_tuple(packed(ends), digits);
}

nb::list vertex_names(const Graph& graph) {
    nb::list names;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) names.append(graph.name(vertex));
    return names;
}

std::vector<std::string> as_texts(const std::vector<pieces::Decimal>& numbers) {
    std::vector<std::string> texts;
    texts.reserve(numbers.size());
    for (const pieces::Decimal& number : numbers) texts.push_back(number.to_string());
    return texts;
}

/// None for a vertex that lacks the attribute, which is one whose value follows the default.
nb::list attribute_digits(const GraphFile& file, std::string_view name) {
    const std::vector<pieces::Decimal> or_zero = file.weights(name, 0);
    const std::vector<pieces::Decimal> or_one = file.weights(name, 1);
    nb::list digits;
    for (std::size_t vertex = 0; vertex < or_zero.size(); ++vertex)
        digits.append(or_zero[vertex] == or_one[vertex] ? nb::cast(or_zero[vertex].to_string()) : nb::none());
    return digits;
}

std::vector<GraphFile> read_graph_file(const nb::bytes& path, bool only_one, std::string format,
                                       std::string names, std::optional<bool> header,
                                       std::vector<std::string> columns, std::string encoding,
                                       std::string separator, bool keep_arcs, std::vector<pieces::Join> join,
                                       std::string edge_attribute) {
    const pieces::ReadOptions options{
        std::move(format),   std::move(names),     header,    std::move(columns), interruptible(),
        std::move(encoding), std::move(separator), keep_arcs, std::move(join),    std::move(edge_attribute)};
    return without_gil([&, file = path_from(path)] {
        return only_one ? std::vector{pieces::read_graph(file, options)} : pieces::read_graphs(file, options);
    });
}

Graph read_board_file(const nb::bytes& path, std::string_view lattice, std::string_view wrap) {
    return without_gil([&, file = path_from(path)] {
        return pieces::read_board(file, {pieces::parse_lattice(lattice), pieces::parse_wrap(wrap)});
    });
}

/// The weights, as digits, the names that were added, and the notices. The weights are for the cells of
/// `grid` or, if that is null, for `names`, and then for those added.
nb::tuple read_weights_file(const nb::bytes& path, const std::vector<std::string>& names, const Graph* grid,
                            std::string column, std::optional<bool> decimal_comma, std::string encoding,
                            std::string separator, std::string_view default_weight, bool ignore_unknown,
                            std::string vertex_column, bool add_unknown, bool lists_vertices) {
    const Graph graph = grid != nullptr ? *grid : Graph::from_edges(names.size(), {}, names);
    std::vector<std::string> notices;
    pieces::WeightOptions options{.column = std::move(column),
                                  .encoding = std::move(encoding),
                                  .separator = std::move(separator),
                                  .ignore_unknown = ignore_unknown,
                                  .on_notice = [&](std::string_view notice) { notices.emplace_back(notice); },
                                  .vertex_column = std::move(vertex_column),
                                  .add_unknown = add_unknown,
                                  .lists_vertices = lists_vertices};
    if (decimal_comma)
        options.decimal_mark = *decimal_comma ? pieces::DecimalMark::comma : pieces::DecimalMark::point;
    if (!default_weight.empty()) options.default_weight = pieces::Decimal::parse(default_weight);
    const pieces::WeightedGraph weighted = without_gil(
        [&, file = path_from(path)] { return pieces::read_weighted_graph(file, graph, options); });
    std::vector<std::string> added;
    for (std::size_t vertex = graph.vertex_count(); vertex < weighted.graph.vertex_count(); ++vertex)
        added.push_back(weighted.graph.name(static_cast<pieces::Vertex>(vertex)));
    return nb::make_tuple(as_texts(weighted.weights), added, notices);
}

}  // namespace

std::vector<pieces::Edge> edges_from(const EdgeArray& ends) {
    std::vector<pieces::Edge> edges(ends.shape(0));
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {ends(i, 0), ends(i, 1)};
    return edges;
}

void bind_graphs(nb::module_& scope) {
    using Unlocked = nb::call_guard<GilReleased>;
    nb::class_<Graph>(scope, "Graph")
        .def_static("from_edges", graph_from_edges, Unlocked())
        .def_static("from_layout", graph_from_layout, Unlocked())
        .def_static("read_board", read_board_file)
        .def("vertex_count", &Graph::vertex_count)
        .def("edge_count", &Graph::edge_count)
        .def("component_count", &Graph::component_count, Unlocked())
        .def("layout", layout_of)
        .def("edge_ends", edge_ends)
        .def("names", vertex_names)
        .def("can_draw", &pieces::can_draw)
        .def("draw", [](const Graph& graph, const pieces::Piece& piece) { return draw(graph, piece); })
        .def("heat_map_svg",
             [](const Graph& graph, const std::vector<std::vector<std::uint64_t>>& words) {
                 std::vector<Count> counts;
                 counts.reserve(words.size());
                 for (const auto& digits : words) counts.push_back(Count::from_words(digits));
                 return heat_map_svg(graph, counts);
             })
        .def("to_svg",
             [](const Graph& graph, const std::vector<pieces::Piece>& all) { return to_svg(graph, all); });

    nb::class_<GraphFile>(scope, "GraphFile")
        .def("graph", [](const GraphFile& file) { return file.graph; })
        .def("arc_ends", arc_ends)
        .def("edge_values", edge_values_of)
        .def_ro("edge_attributes", &GraphFile::edge_attributes)
        .def_ro("unsolved_part", &GraphFile::unsolved_part)
        .def_ro("format", &GraphFile::format)
        .def_ro("has_integer_names", &GraphFile::has_integer_names)
        .def_ro("lists_vertices", &GraphFile::lists_vertices)
        .def_ro("notices", &GraphFile::notices)
        .def_ro("joined", &GraphFile::joined)
        .def_ro("required", &GraphFile::required)
        .def("dropped",
             [](const GraphFile& file) {
                 return nb::make_tuple(file.dropped.direction, file.dropped.loops, file.dropped.repeats);
             })
        .def("attribute_names", &GraphFile::attribute_names)
        .def("weights", attribute_digits);

    scope.attr("MAX_VERTICES") = Graph::max_vertices;
    scope.def("read_graphs", read_graph_file, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
              nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
    scope.def("read_weights", read_weights_file, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
              nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
    scope.def("lattice_name", [](std::string_view name) { return to_string(pieces::parse_lattice(name)); });
    scope.def("describe_dropped", [](bool direction, std::uint64_t loops, std::uint64_t repeats) {
        return pieces::Dropped{direction, loops, repeats}.to_string();
    });
}

}  // namespace cutwork::python
