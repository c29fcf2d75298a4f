#pragma once

#include "binding.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/pieces.hpp"

namespace cutwork::python {

void bind_best(nb::module_& scope);

/// A piece in the caller's own objects, which the sequence `vertices` holds by position.
inline nb::object labelled(std::span<const pieces::Vertex> piece, nb::handle vertices) {
    return tuple_of(
        piece, [&](pieces::Vertex vertex) { return checked(PySequence_GetItem(vertices.ptr(), vertex)); });
}

inline std::vector<pieces::Decimal> parse_weights(const std::vector<std::string>& texts,
                                                  const pieces::Graph& graph) {
    std::vector<pieces::Decimal> weights;
    weights.reserve(texts.size());
    try {
        for (const std::string& text : texts) weights.push_back(pieces::Decimal::parse(text));
    } catch (const InputError& error) {
        const std::string vertex = detail::quote(graph.name(static_cast<pieces::Vertex>(weights.size())));
        throw InputError("the weight of vertex " + vertex + ": " + error.what());
    }
    return weights;
}

/// From a `cutwork.pieces._edge_values.EdgeValues`.
inline std::vector<pieces::EdgeValue> edge_values_from(nb::handle given) {
    const std::vector<pieces::Edge> edges = edges_from(field<EdgeArray>(given, "ends"));
    const auto digits = field<std::vector<std::string>>(given, "digits");
    std::vector<pieces::EdgeValue> values;
    values.reserve(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i)
        values.push_back({edges[i], pieces::Decimal::parse(digits.at(i))});
    return values;
}

inline std::vector<pieces::Position> positions_from(const std::vector<std::pair<double, double>>& places) {
    std::vector<pieces::Position> positions;
    positions.reserve(places.size());
    for (const auto& [x, y] : places) positions.push_back({x, y});
    return positions;
}

/// The two ends of a range, from `cutwork.pieces._question.ends_of`.
inline std::pair<std::optional<pieces::Decimal>, std::optional<pieces::Decimal>> ends_from(nb::handle range) {
    const auto end = [&](int index) -> std::optional<pieces::Decimal> {
        const auto text = nb::cast<std::optional<std::string>>(range[index]);
        return text ? std::optional(pieces::Decimal::parse(*text)) : std::nullopt;
    };
    return {end(0), end(1)};
}

/// From the fields `checkpoint` and `checkpoint_every`.
inline std::optional<pieces::Checkpoint> checkpoint_from(nb::handle request) {
    const auto path = field<std::optional<nb::bytes>>(request, "checkpoint");
    if (!path) return std::nullopt;
    return pieces::Checkpoint{path_from(*path), Seconds(field<double>(request, "checkpoint_every"))};
}

/// The options that all questions about pieces share, from a `cutwork.pieces._question.Question`,
/// which must outlive them.
template <class Options>
Options options_from(nb::handle question) {
    Options options;
    if (const auto sizes = field<std::optional<std::string>>(question, "sizes"))
        options.sizes = pieces::Sizes::parse(*sizes);
    options.include = field<std::vector<pieces::Vertex>>(question, "include");
    options.exclude = field<std::vector<pieces::Vertex>>(question, "exclude");
    options.method = pieces::parse_method(field<std::string>(question, "method"));
    options.explain = field<bool>(question, "explain");
    options.control = control_from(question.attr("control"));
    if (const auto costs = field<std::optional<std::vector<std::string>>>(question, "costs")) {
        pieces::Budget& budget = options.budget.emplace();
        for (const std::string& cost : *costs) budget.costs.push_back(pieces::Decimal::parse(cost));
        std::tie(budget.least, budget.most) = ends_from(question.attr("budget"));
    }
    return options;
}

}  // namespace cutwork::python
