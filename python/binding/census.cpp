// Counting by shape: the census and the orbits.

#include <memory>
#include <utility>

#include "question.hpp"

namespace cutwork::python {
namespace {

using pieces::ShapeCount;

/// The fields of a `cutwork.pieces.ShapeCount`.
nb::tuple fields_of(const ShapeCount& row) {
    const auto interval = row.interval ? nb::make_tuple(to_int(row.interval->low), to_int(row.interval->high))
                                       : nb::object(nb::none());
    const auto of_null = [&](double ShapeCount::Null::*figure) {
        return row.null ? std::optional((*row.null).*figure) : std::nullopt;
    };
    return nb::make_tuple(row.size, row.shape, row.graphlet, row.name, to_int(row.count), interval,
                          of_null(&ShapeCount::Null::mean), of_null(&ShapeCount::Null::deviation),
                          row.null ? row.null->z : std::nullopt);
}

/// `arcs` is given for a directed census.
nb::object take_census(const pieces::Graph& graph, const std::optional<EdgeArray>& arcs, nb::handle question,
                       std::size_t null_graphs, std::size_t samples, std::optional<std::uint64_t> seed,
                       const std::optional<std::string>& symmetry) {
    const pieces::CensusOptions options{
        .sizes = pieces::Sizes::parse(field<std::string>(question, "sizes")),
        .null_graphs = null_graphs,
        .samples = samples,
        .seed = seed,
        .explain = field<bool>(question, "explain"),
        .control = control_from(question.attr("control")),
        .symmetry = symmetry ? std::optional(pieces::parse_symmetry(*symmetry)) : std::nullopt};
    const pieces::Census census = without_gil([&] {
        return arcs ? pieces::directed_census(graph.vertex_count(), edges_from(*arcs), options)
                    : pieces::census(graph, options);
    });
    return tuple_of(census.shapes, fields_of);
}

/// The inverse of `to_string`.
pieces::Polyform polyform_of(std::string_view shape, const std::string& lattice) {
    pieces::Polyform polyform{pieces::parse_lattice(lattice)};
    pieces::Cell next;
    for (const char mark : shape) {
        if (mark == '#') polyform.cells.push_back(next);
        ++next.column;
        if (mark == '/') next = {next.layer, next.row + 1, 0};
        if (mark == '|') next = {next.layer + 1, 0, 0};
    }
    return polyform;
}

/// From a sequence of `cutwork.pieces.ShapeCount`. Only what a picture shows is carried over.
/// `lattice` is given for a census of polyforms.
std::string census_to_svg(nb::handle shapes, const std::optional<std::string>& lattice) {
    pieces::Census census;
    for (const nb::handle shape : shapes) {
        ShapeCount& row = census.shapes.emplace_back();
        row.shape = field<std::string>(shape, "shape");
        if (lattice) row.polyform = polyform_of(row.shape, *lattice);
        row.graphlet = field<std::optional<unsigned>>(shape, "graphlet");
        row.name = field<std::string>(shape, "name");
        row.count = Count::parse(nb::repr(shape.attr("pieces")).c_str());
        if (!shape.attr("interval").is_none()) row.interval.emplace();
        row.null = {.z = field<std::optional<double>>(shape, "z")};
    }
    return without_gil([&] { return pieces::to_svg(census); });
}

/// The table, which NumPy takes over with no copy, and the counts that do not fit it, by their flat indices.
nb::tuple table_of(std::vector<std::uint64_t> cells, const std::map<std::size_t, Count>& large_counts) {
    nb::dict large;
    for (const auto& [index, count] : large_counts) large[nb::int_(index)] = to_int(count);
    return nb::make_tuple(array_of(std::move(cells)), large);
}

/// The columns, and the table.
nb::tuple count_orbits(const pieces::Graph& graph, std::size_t size, bool of_edges, nb::handle control) {
    const pieces::OrbitOptions options{size, of_edges, control_from(control)};
    pieces::Orbits orbits = without_gil([&] { return pieces::orbits(graph, options); });
    return nb::make_tuple(orbits.columns, table_of(std::move(orbits.table), orbits.large));
}

/// The rows, the shapes and the table.
nb::tuple take_census_batch(const pieces::Graph& graph, const std::optional<EdgeArray>& arcs,
                            const std::vector<std::size_t>& offsets, std::string_view sizes,
                            nb::handle control) {
    const pieces::CensusBatchOptions options{pieces::Sizes::parse(sizes), control_from(control)};
    pieces::CensusBatch batch = without_gil([&] {
        return arcs ? pieces::directed_census_batch(graph.vertex_count(), edges_from(*arcs), offsets, options)
                    : pieces::census_batch(graph, offsets, options);
    });
    return nb::make_tuple(batch.graphs, tuple_of(batch.shapes, fields_of),
                          table_of(std::move(batch.counts), batch.large));
}

}  // namespace

void bind_census(nb::module_& scope) {
    scope.def("census", take_census, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
              nb::arg().none(), nb::arg().none());
    scope.def("census_batch", take_census_batch, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
              nb::arg());
    scope.def("census_to_svg", census_to_svg, nb::arg(), nb::arg().none());
    scope.def("lattice_of", [](const pieces::Graph& sheet) { return to_string(sheet.layout()->lattice); });
    nb::class_<pieces::PolyformStream>(scope, "PolyformStream")
        .def("__init__",
             [](pieces::PolyformStream* place, const std::string& lattice, const std::string& symmetry,
                nb::handle question) {
                 std::construct_at(place, pieces::parse_lattice(lattice), pieces::parse_symmetry(symmetry),
                                   options_from<pieces::ListOptions>(question));
             })
        .def("next", [](pieces::PolyformStream& stream) {
            const auto shape = without_gil([&] { return stream.next(); });
            return shape ? to_string(*shape) : "";
        });
    scope.def("orbits", count_orbits);
}

}  // namespace cutwork::python
