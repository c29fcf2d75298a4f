#include "frontier/diagram/constrained_path.hpp"

#include <algorithm>
#include <cmath>

#include "frontier/diagram/sweeper.hpp"
#include "numbers/convex_minimum.hpp"

namespace cutwork::frontier {
namespace {

/// Prices are real numbers, but the bound must be rigorous. So the weights are scaled up, each charge is
/// rounded down to a whole number, and the price of the budget is rounded up by more than the error of a
/// double.
Relaxation relax(const ConstrainedWeights& problem, ArcWeight scale, double price) {
    const auto charge = [&](ArcWeight cost) {
        return price * static_cast<double>(scale) * static_cast<double>(cost);
    };
    const double whole = charge(price > 0 ? problem.most : problem.least);
    Relaxation relaxation{problem.weights, scale,
                          static_cast<ArcWeight>(std::ceil(whole + std::abs(whole) * 1e-14))};
    for (std::size_t i = 0; i < problem.costs.numbers.size(); ++i) {
        ArcWeight& weight = relaxation.weights.numbers[i];
        weight = weight * scale - static_cast<ArcWeight>(std::floor(charge(problem.costs.numbers[i])));
    }
    return relaxation;
}

/// Empty if the spec has no solution at all.
std::optional<ArcWeight> scaled_bound(const Relaxation& relaxation, const GreatestWeight& semiring,
                                      const ValueTable& outcome) {
    const std::optional<Words> greatest = semiring.greatest(outcome);
    if (!greatest) return std::nullopt;
    return *semiring.weight_of(*greatest) + relaxation.allowance;
}

Relaxation tightest_relaxation(const Spec& spec, const ConstrainedWeights& problem, MemoryBudget& budget,
                               detail::Monitor& monitor) {
    const ArcWeight weights = total_magnitude(problem.weights) + 1;
    const ArcWeight scale = std::max<ArcWeight>((ArcWeight{1} << 44U) / weights, 1);
    const auto bound_at = [&](double price) {
        const Relaxation relaxation = relax(problem, scale, price);
        const GreatestWeight semiring(relaxation.weights);
        Sweeper sweeper(spec, &semiring, budget, monitor);
        while (!sweeper.done()) sweeper.advance();
        const ArcWeight bound =
            scaled_bound(relaxation, semiring, sweeper.layer().table).value_or(-2 * weights * scale);
        return static_cast<double>(bound) / static_cast<double>(weights * scale);
    };
    const auto costs = static_cast<double>(total_magnitude(problem.costs) + 1);
    const double even_price = static_cast<double>(weights) / costs;
    const double highest_price = 0x1p121 / costs / static_cast<double>(scale);
    // A bound below the weight of the lightest set proves that no solution is within the budget.
    const double tolerance = 0.01 / static_cast<double>(spec.steps());
    return relax(problem, scale, numbers::convex_minimum(bound_at, even_price, highest_price, tolerance, -1));
}

}  // namespace

std::optional<std::vector<BranchIndex>> heaviest_within(const Spec& spec, const ConstrainedWeights& problem,
                                                        MemoryBudget& budget, detail::Monitor& monitor) {
    const Relaxation relaxation = tightest_relaxation(spec, problem, budget, monitor);
    const GreatestWeight semiring(relaxation.weights);
    Diagram diagram(spec, semiring, budget, monitor);
    const std::optional<ArcWeight> scaled = scaled_bound(relaxation, semiring, diagram.outcome());
    if (!scaled) return std::nullopt;

    const ArcWeight bound = *scaled / relaxation.scale;
    const ArcWeight lightest = -total_magnitude(problem.weights);
    std::optional<WeighedSolution> incumbent;
    LabelPass pass{.most_labels = 1 << 13};
    for (ArcWeight gap = 0;;) {
        const ArcWeight unattained = incumbent ? incumbent->weight + 1 : lightest;
        pass.target = std::max(bound - gap, unattained);
        if (pass.target > bound) break;
        auto [solution, thinned] = set_labels(pass, diagram, problem, relaxation, semiring, monitor);
        if (solution && solution->weight >= unattained) incumbent = std::move(solution);
        if (thinned) {
            pass.most_labels *= 4;
        } else if (pass.target == lightest || (incumbent && incumbent->weight + 1 >= pass.target)) {
            break;
        } else {
            gap = std::max(2 * gap + 1, -lightest >> 20U);
        }
    }
    return incumbent ? std::optional(std::move(incumbent->branches)) : std::nullopt;
}

}  // namespace cutwork::frontier
