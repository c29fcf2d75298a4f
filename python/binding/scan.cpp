// The spatial scan.

#include "question.hpp"

namespace cutwork::python {
namespace {

/// From a `cutwork.pieces._scan.ScanRequest`. Each cluster is the fields of a `Cluster`, with its vertices'
/// positions.
nb::object scan_map(const pieces::Graph& graph, nb::handle request) {
    pieces::ScanOptions options{.top = field<std::size_t>(request, "top"),
                                .replicates = field<std::size_t>(request, "replicates"),
                                .seed = field<std::optional<std::uint64_t>>(request, "seed"),
                                .control = control_from(request.attr("control"))};
    if (const auto sizes = field<std::optional<std::string>>(request, "sizes"))
        options.sizes = pieces::Sizes::parse(*sizes);
    if (const auto share = field<std::optional<std::string>>(request, "most_share"))
        options.most_share = pieces::Decimal::parse(*share);
    if (const auto window = field<std::optional<std::size_t>>(request, "window")) {
        options.windows = {*window, field<std::vector<double>>(request, "x"),
                           field<std::vector<double>>(request, "y"), field<bool>(request, "is_lonlat")};
    }
    const auto cases = parse_weights(field<std::vector<std::string>>(request, "cases"), graph);
    const auto population = parse_weights(field<std::vector<std::string>>(request, "population"), graph);
    const auto fields_of_cluster = [](const pieces::Cluster& cluster) {
        return nb::make_tuple(cluster.llr, cluster.p, cluster.cases, cluster.expected, cluster.vertices);
    };
    return tuple_of(without_gil([&] { return pieces::scan(graph, cases, population, options); }),
                    fields_of_cluster);
}

}  // namespace

void bind_scan(nb::module_& scope) {
    scope.def("scan", scan_map);
}

}  // namespace cutwork::python
