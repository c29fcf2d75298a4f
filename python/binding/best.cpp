// The best piece, and what goes with it: Steiner trees, scores from p-values, and pictures of networks.

#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "question.hpp"

namespace cutwork::python {
namespace {

using RealArray = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Each piece is its weight, and the positions of its vertices and edges. If the search is stopped, the
/// pieces so far and the bound are first appended to `stopped`.
nb::object top_pieces(const pieces::Graph& graph, nb::handle question,
                      const std::vector<std::string>& weight_texts, nb::handle edge_values, std::size_t count,
                      bool minimize, bool disjoint, nb::list stopped) {
    auto options = options_from<pieces::BestOptions>(question);
    options.minimize = minimize;
    options.disjoint = disjoint;
    if (!edge_values.is_none())
        (field<bool>(edge_values, "are_costs") ? options.edge_costs : options.edge_weights) =
            edge_values_from(edge_values);
    std::optional<pieces::BestSoFar> so_far;
    options.on_best_so_far = [&](const pieces::BestSoFar& known) { so_far = known; };
    const auto weights = parse_weights(weight_texts, graph);
    const auto weighed = [&](const pieces::BestPiece& piece) {
        return nb::make_tuple(piece.weight.to_string(), piece.vertices, piece.edges);
    };
    try {
        return tuple_of(without_gil([&] { return pieces::top(graph, weights, count, options); }), weighed);
    } catch (...) {
        if (so_far)
            stopped.append(nb::make_tuple(tuple_of(so_far->pieces, weighed), so_far->bound.to_string()));
        throw;
    }
}

nb::tuple prize_tree(const EdgeArray& ends, const RealArray& prizes, const RealArray& costs,
                     std::optional<pieces::Vertex> root, nb::handle control) {
    const pieces::PrizeTree tree = without_gil([&, limits = control_from(control)] {
        return pieces::steiner_tree(edges_from(ends), {prizes.data(), prizes.size()},
                                    {costs.data(), costs.size()}, root, limits);
    });
    return nb::make_tuple(tree.vertices, tree.edges);
}

/// The scores, the least score, and the fit.
nb::tuple scores_of(const std::vector<std::optional<std::string>>& texts, double fdr) {
    std::vector<std::optional<pieces::Decimal>> p_values;
    p_values.reserve(texts.size());
    for (const auto& text : texts)
        p_values.push_back(text ? std::optional(pieces::Decimal::parse(*text)) : std::nullopt);
    const pieces::ModuleScores fit = without_gil([&] { return pieces::module_scores(p_values, fdr); });
    return nb::make_tuple(
        tuple_of(fit.scores, [](const pieces::Decimal& score) { return nb::cast(score.to_string()); }),
        fit.least.to_string(), fit.noise, fit.shape, fit.threshold);
}

std::string network_picture(
    const pieces::Graph& graph,
    const std::vector<std::tuple<pieces::Piece, std::optional<std::vector<pieces::Edge>>, std::string>>&
        parts,
    const std::vector<std::pair<double, double>>& positions, const std::vector<std::string>& weights,
    std::vector<std::string> names) {
    std::vector<pieces::DrawnPiece> drawn;
    drawn.reserve(parts.size());
    for (const auto& [vertices, edges, caption] : parts) drawn.push_back({vertices, edges, caption});
    const pieces::NetworkStyle style{positions_from(positions), parse_weights(weights, graph),
                                     std::move(names)};
    return without_gil([&] { return pieces::network_svg(graph, drawn, style); });
}

}  // namespace

void bind_best(nb::module_& scope) {
    scope.def("top", top_pieces, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
              nb::arg(), nb::arg());
    scope.def("steiner_tree", prize_tree, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
    scope.def("module_scores", scores_of);
    scope.def("network_svg", network_picture);
}

}  // namespace cutwork::python
