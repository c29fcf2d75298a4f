// Each call takes a `cutwork.partitions._request.PartitionRequest`, which must outlive it.

#include "cutwork/partitions.hpp"

#include "question.hpp"

namespace cutwork::python {
namespace {

using partitions::Partition;

struct PartitionRequest {
    explicit PartitionRequest(nb::handle request)
        : graph(field<const pieces::Graph&>(request, "graph")),
          spanning_trees(field<bool>(request, "spanning_trees")),
          checkpoint(checkpoint_from(request)),
          explain(field<bool>(request, "explain")),
          control(control_from(request.attr("control"))) {
        constraints.parts = field<std::optional<std::size_t>>(request, "parts");
        constraints.weights = parse_weights(field<std::vector<std::string>>(request, "weights"), graph);
        std::tie(constraints.least, constraints.most) = ends_from(request.attr("bounds"));
        if (const auto tolerance = field<std::optional<std::string>>(request, "tolerance"))
            constraints.tolerance = pieces::Decimal::parse(*tolerance);
        constraints.most_cuts = field<std::optional<std::size_t>>(request, "most_cuts");
        if (const nb::object lengths = request.attr("edge_lengths"); !lengths.is_none())
            constraints.edge_lengths = edge_values_from(lengths);
    }

    [[nodiscard]] partitions::CountOptions count_options() const {
        return {spanning_trees, checkpoint, explain, control};
    }

    const pieces::Graph& graph;
    partitions::Constraints constraints;
    bool spanning_trees;
    std::optional<pieces::Checkpoint> checkpoint;
    bool explain;
    Control control;
};

/// The assignment's bytes, the cut edges, and as text the parts' weights and any length.
nb::object partition_fields(const Partition& partition) {
    return nb::make_tuple(
        nb::bytes(partition.assignment.data(), partition.assignment.size() * sizeof(std::uint32_t)),
        partition.cuts,
        tuple_of(partition.weights,
                 [](const pieces::Decimal& weight) { return nb::cast(weight.to_string()); }),
        partition.length ? nb::cast(partition.length->to_string()) : nb::none());
}

nb::object fields_or_none(const std::optional<Partition>& partition) {
    return partition ? partition_fields(*partition) : nb::none();
}

nb::object count_partitions(nb::handle request) {
    const PartitionRequest asked(request);
    return to_int(without_gil(
        [&] { return partitions::count(asked.graph, asked.constraints, asked.count_options()); }));
}

nb::object count_partitions_by_cuts(nb::handle request) {
    const PartitionRequest asked(request);
    return tuple_of(
        without_gil(
            [&] { return partitions::count_by_cuts(asked.graph, asked.constraints, asked.count_options()); }),
        [](const partitions::CutCount& row) {
            return nb::make_tuple(row.cuts, to_int(row.trees.value_or(row.count)));
        });
}

nb::object sample_partitions(nb::handle request, std::size_t samples, std::optional<std::uint64_t> seed) {
    const PartitionRequest asked(request);
    const partitions::SampleOptions options{samples, seed, asked.spanning_trees, asked.explain,
                                            asked.control};
    return tuple_of(without_gil([&] { return partitions::sample(asked.graph, asked.constraints, options); }),
                    partition_fields);
}

/// If the search is stopped, the partition so far and the bound are first appended to `stopped`.
nb::object best_partition(nb::handle request, nb::list stopped) {
    const PartitionRequest asked(request);
    partitions::BestSoFar so_far;
    const partitions::BestOptions options{asked.explain, asked.control,
                                          [&](const partitions::BestSoFar& known) { so_far = known; }};
    try {
        return fields_or_none(
            without_gil([&] { return partitions::best(asked.graph, asked.constraints, options); }));
    } catch (...) {
        if (so_far.partition)
            stopped.append(nb::make_tuple(
                partition_fields(*so_far.partition),
                so_far.least_length.value_or(static_cast<long long>(so_far.bound)).to_string()));
        throw;
    }
}

}  // namespace

void bind_partitions(nb::module_& scope) {
    using partitions::PartitionStream;
    nb::class_<PartitionStream>(scope, "PartitionStream")
        .def(
            "__init__",
            [](PartitionStream* stream, nb::handle request, std::optional<std::string> most_length) {
                const PartitionRequest asked(request);
                partitions::ListOptions options{asked.explain, asked.control};
                if (most_length) options.most_length = pieces::Decimal::parse(*most_length);
                without_gil([&] { new (stream) PartitionStream(asked.graph, asked.constraints, options); });
            },
            nb::arg(), nb::arg().none())
        .def("set_aside", &PartitionStream::set_aside)
        .def("next", [](PartitionStream& stream) {
            return fields_or_none(without_gil([&] { return stream.next(); }));
        });
    scope.def("count_partitions", count_partitions);
    scope.def("count_partitions_by_cuts", count_partitions_by_cuts);
    scope.def("sample_partitions", sample_partitions, nb::arg(), nb::arg(), nb::arg().none());
    scope.def("best_partition", best_partition);
    scope.def("partitions_to_svg",
              [](const pieces::Graph& sheet, const std::vector<std::vector<std::uint32_t>>& assignments,
                 const std::vector<std::pair<double, double>>& places, std::vector<std::string> names) {
                  return partitions::to_svg(sheet, assignments,
                                            {.positions = positions_from(places), .names = std::move(names)});
              });
}

}  // namespace cutwork::python
