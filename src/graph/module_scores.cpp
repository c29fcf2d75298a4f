#include "cutwork/pieces/module_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <boost/math/tools/minima.hpp>
#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::pieces {
namespace {

using graph::formats::counted;

/// How near to 0 or 1 a parameter of the mixture may come.
constexpr double parameter_margin = 1e-5;

bool is_p_value(const Decimal& value) {
    return value >= Decimal(0) && value <= Decimal(1);
}

/// It holds even where the p-value is too small for a double.
double log_of(const Decimal& p_value) {
    return std::log(static_cast<double>(p_value.scaled(p_value.places()).value_or(1))) -
           p_value.places() * std::numbers::ln10;
}

struct MixtureFit {
    double noise = 0;
    double log_likelihood = 0;
};

/// The best fit with a given shape. The likelihood is concave in the noise, so bisection on its slope finds
/// that.
MixtureFit fit_noise(std::span<const double> logs, double shape) {
    MixtureFit fit;
    std::vector<double>
        ratios;  // Of the uniform density to the beta density, which is finite at any p-value.
    ratios.reserve(logs.size());
    for (const double log_p : logs) {
        const double log_beta = std::log(shape) + (shape - 1) * log_p;
        fit.log_likelihood += log_beta;
        ratios.push_back(std::exp(-log_beta));
    }
    double low = parameter_margin;
    double high = 1 - parameter_margin;
    while (high - low > 1e-10) {
        fit.noise = (low + high) / 2;
        double slope = 0;
        for (const double ratio : ratios) slope += (ratio - 1) / (1 + fit.noise * (ratio - 1));
        (slope > 0 ? low : high) = fit.noise;
    }
    for (const double ratio : ratios) fit.log_likelihood += std::log1p(fit.noise * (ratio - 1));
    return fit;
}

/// Where there is little signal, the likelihood is flat over most shapes. So a coarse grid finds its peak
/// before Brent's method closes in.
double fit_shape(std::span<const double> logs) {
    constexpr int steps = 20;
    constexpr int bits = 26;
    const auto misfit = [&](double shape) { return -fit_noise(logs, shape).log_likelihood; };
    const auto shape_at = [](int step) {
        return std::clamp(1.0 * step / steps, parameter_margin, 1 - parameter_margin);
    };
    std::pair<double, int> best(misfit(shape_at(1)), 1);
    for (int step = 2; step < steps; ++step) best = std::min(best, {misfit(shape_at(step)), step});
    return boost::math::tools::brent_find_minima(misfit, shape_at(best.second - 1), shape_at(best.second + 1),
                                                 bits)
        .first;
}

}  // namespace

ModuleScores module_scores(std::span<const std::optional<Decimal>> p_values, double fdr) {
    if (std::isnan(fdr) || fdr <= 0 || fdr >= 1)
        throw InputError(
            fmt::format("the false discovery rate must be between 0 and 1, such as 0.01, not {}", fdr));
    std::optional<Decimal> smallest;
    for (const std::optional<Decimal>& value : p_values) {
        if (value && !is_p_value(*value))
            throw InputError(
                fmt::format("{} is not a p-value, which is from 0 to 1", detail::quote(value->to_string())));
        if (value && *value != Decimal(0) && (!smallest || *value < *smallest)) smallest = value;
    }
    if (!smallest) throw InputError("there is no p-value above 0 to fit");
    std::vector<double> logs;
    for (const std::optional<Decimal>& value : p_values) {
        if (value) logs.push_back(log_of(std::max(*value, *smallest)));
    }

    ModuleScores result{.shape = fit_shape(logs)};
    result.noise = fit_noise(logs, result.shape).noise;
    const double most_noise = result.noise + (1 - result.noise) * result.shape;  // The density at 1.
    const double toll = std::log((most_noise - fdr * result.noise) / (fdr * (1 - result.noise)));
    const auto score = [&](double log_p) {
        return Decimal(std::llround(((result.shape - 1) * log_p - toll) * 1e6), -6);
    };
    result.threshold = std::min(std::exp(toll / (result.shape - 1)), 1.0);
    result.least = score(0);
    auto log_p = logs.begin();
    for (const std::optional<Decimal>& value : p_values)
        result.scores.push_back(value ? score(*log_p++) : result.least);
    return result;
}

WeightedGraph read_module_scores(const std::filesystem::path& path, const Graph& graph, double fdr,
                                 const WeightOptions& options) {
    WeightOptions whole_table = options;
    whole_table.add_unknown = whole_table.allow_missing = true;
    whole_table.ignore_unknown = false;
    WeightedGraph table = read_weighted_graph(path, graph, whole_table);
    std::vector<std::optional<Decimal>> p_values(table.weights.begin(), table.weights.end());
    for (const Vertex vertex : table.missing) p_values[vertex].reset();
    for (Vertex vertex = 0; vertex < p_values.size(); ++vertex) {
        if (!p_values[vertex] || is_p_value(table.weights[vertex])) continue;
        throw InputError(fmt::format("{}: the p-value of {} is {}, which is not from 0 to 1",
                                     detail::display_name(path), detail::quote(table.graph.name(vertex)),
                                     table.weights[vertex].to_string()));
    }
    ModuleScores fit = module_scores(p_values, fdr);
    for (const Vertex vertex : table.missing) fit.scores[vertex] = options.default_weight.value_or(fit.least);

    WeightedGraph scored{options.add_unknown ? table.graph : graph, std::move(fit.scores)};
    scored.weights.resize(scored.graph.vertex_count());
    if (!options.on_notice) return scored;
    options.on_notice(fmt::format(
        "fitted {} p-values with lambda = {:.3f} and a = {:.3f}; those under {:.3g} score above 0",
        p_values.size() - table.missing.size(), fit.noise, fit.shape, fit.threshold));
    if (const auto zeros =
            static_cast<std::uint64_t>(std::ranges::count(p_values, std::optional(Decimal(0))));
        zeros > 0)
        options.on_notice(fmt::format("counted {} of 0 as the smallest of the others",
                                      counted(zeros, "p-value", "p-values")));
    std::erase_if(table.missing, [&](Vertex vertex) { return vertex >= scored.weights.size(); });
    if (!table.missing.empty())
        options.on_notice(fmt::format("gave the score {} to {} with no p-value, such as {}",
                                      scored.weights[table.missing[0]].to_string(),
                                      counted(table.missing.size(), "vertex", "vertices"),
                                      detail::quote(table.graph.name(table.missing[0]))));
    return scored;
}

}  // namespace cutwork::pieces
