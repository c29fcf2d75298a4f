#include "pieces/animals/animals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph/symmetry.hpp"
#include "pieces/animals/diagonal_sweep.hpp"
#include "pieces/animals/fixed_spec.hpp"
#include "pieces/animals/symmetric_search.hpp"
#include "pieces/animals/symmetric_spec.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::animals {
namespace {

/// The terms that are swept, those of rotations first. Each stands for itself and, if it is counted twice,
/// for its image under a quarter turn. Stored plans rely on this order.
constexpr std::array<std::pair<Half, std::uint64_t>, 6> swept_terms = {{
    {Half::turn_about_cell, 1},
    {Half::turn_about_corner, 1},
    {Half::turn_about_side, 2},
    {Half::diagonal_mirror, 2},
    {Half::mirror_through_cells, 2},
    {Half::mirror_between_cells, 2},
}};

std::size_t swept_term_count(const Plan& plan) {
    if (plan.widths.empty() || plan.symmetry == Symmetry::fixed) return 0;
    return plan.symmetry == Symmetry::free ? swept_terms.size() : 3;
}

/// About what share of the states belong to polyominoes of up to `width` columns. Like the figures in
/// `estimate`, this is fitted to runs of 24 to 36 cells.
double share_up_to(std::uint32_t width, std::uint32_t size) {
    const double spread = (width + 0.5 - 0.52 * size) / (0.13 * size);
    return 0.5 + 0.5 * spread / std::sqrt(1 + spread * spread);
}

double share_of(const Plan& plan, std::size_t unit) {
    const std::uint32_t size = plan.widths.back();
    return (plan.widths[unit] == size ? 1 : share_up_to(plan.widths[unit], size)) -
           (unit == 0 ? 0 : share_up_to(plan.widths[unit - 1], size));
}

/// The symmetries other than the identity that no sweep of the plan accounts for.
std::vector<PointSymmetry> left_to_search(const Plan& plan) {
    std::vector<PointSymmetry> group = point_group(plan.lattice, plan.symmetry);
    group.erase(group.begin());
    const auto is_own_inverse = [](const PointSymmetry& g) {
        return g(g({1, 2, 3})) == LatticePoint{1, 2, 3};
    };
    if (!plan.widths.empty()) std::erase_if(group, is_own_inverse);
    return group;
}

/// By size, from 0.
std::vector<Count> count_unit(const Problem& problem, const Plan& plan, std::size_t unit,
                              const Checkpoints& checkpoints, Monitor& monitor) {
    const auto size = static_cast<int>(problem.max_size);
    const std::size_t ranges = plan.widths.size();
    if (unit >= ranges + swept_term_count(plan))
        return count_symmetric(plan.lattice, left_to_search(plan), size, monitor);
    const double bytes = estimate(plan).bytes;
    if (unit < ranges) {
        const FixedSpec spec(size, unit == 0 ? 1 : static_cast<int>(plan.widths[unit - 1]) + 1,
                             static_cast<int>(plan.widths[unit]));
        return sweep_diagonals(spec, problem.modulus, bytes, checkpoints, monitor);
    }
    const auto [half, times] = swept_terms.at(unit - ranges);
    std::vector<Count> counts =
        sweep_diagonals(SymmetricSpec(size, half), problem.modulus, bytes, checkpoints, monitor);
    for (Count& entry : counts) entry *= times;
    return counts;
}

}  // namespace

std::size_t Plan::unit_count() const {
    return widths.size() + swept_term_count(*this) + (symmetry == Symmetry::fixed ? 0 : 1);
}

std::uint64_t Plan::weight(std::size_t unit) const {
    return unit < widths.size() ? 1 + static_cast<std::uint64_t>(1000 * share_of(*this, unit)) : 30;
}

void Plan::write(ByteWriter& out) const {
    out.vertices(widths);
}

Plan Plan::read(ByteReader& in, Lattice lattice, Symmetry symmetry, std::size_t size) {
    Plan plan{lattice, symmetry, in.vertices(size + 1)};
    const auto& widths = plan.widths;
    in.require(widths.empty() ? symmetry != Symmetry::fixed
                              : lattice == Lattice::square && size <= largest_swept &&
                                    widths.back() == size && std::ranges::is_sorted(widths),
               "its widths do not fit the count");
    return plan;
}

Plan plan_sweeps(std::size_t size, Symmetry symmetry, std::size_t processes, std::uint64_t memory) {
    const auto widest = static_cast<std::uint32_t>(size);
    // Each range sweeps the narrower beginnings of its polyominoes anew, so there are as few as will do.
    for (std::size_t ranges = std::min(processes, size);; ++ranges) {
        Plan plan{.symmetry = symmetry};
        const auto range_of = [&](std::uint32_t width) {
            return std::floor((share_up_to(width - 1, widest) + share_up_to(width, widest)) / 2 *
                              static_cast<double>(ranges));
        };
        for (std::uint32_t width = 1; width <= widest; ++width) {
            if (width == widest || range_of(width) != range_of(width + 1)) plan.widths.push_back(width);
        }
        if (ranges == size || estimate(plan).bytes <= static_cast<double>(memory)) return plan;
    }
}

Cost estimate(const Plan& plan) {
    Cost whole = {timings::polyominoes_of_30, 6e7};  // For 30 cells.
    for (std::uint32_t size = 30; size < plan.widths.back(); ++size)
        whole = {whole.seconds * timings::polyomino_cell_more, whole.bytes * 1.4};
    for (std::uint32_t size = 30; size > plan.widths.back(); --size)
        whole = {whole.seconds / timings::polyomino_cell_fewer, whole.bytes / 1.4};
    constexpr double repeated = 0.15;  // What a range does again of the others' work.
    Cost cost;
    for (std::size_t unit = 0; unit < plan.widths.size(); ++unit) {
        const double share = repeated + (1 - repeated) * share_of(plan, unit);
        cost = {cost.seconds + share * whole.seconds, std::max(cost.bytes, share * whole.bytes)};
    }
    return cost;
}

Tally count(const Problem& problem, const Plan& plan, std::size_t unit, const Checkpoints& checkpoints,
            Monitor& monitor) {
    const std::vector<Count> by_size = count_unit(problem, plan, unit, checkpoints, monitor);
    const auto wanted = std::span(by_size).subspan(problem.min_size);
    if (problem.total_only) return {std::accumulate(wanted.begin(), wanted.end(), Count())};
    return {wanted.begin(), wanted.end()};
}

}  // namespace cutwork::pieces::animals
