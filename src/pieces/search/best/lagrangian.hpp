#pragma once

// Lagrangian relaxation of the limits on size and cost (Fisher, 1981). Each vertex is charged a *price* for
// what it uses of a limit, and the price of all that the limit allows is refunded: of the most if the price
// is positive, and of the least if it is negative. No piece within the limits loses by that, and what remains
// is a problem without limits, which dual ascent bounds.
//
// Every price gives a valid bound, and the best is found by a line search from that of the parent node. If
// the relaxed problem's piece uses too much, the price rises, and if too little, it falls. Once pieces of
// both kinds are known, the next price is the one at which they tie (Handler and Zang, 1980).

#include <array>
#include <optional>
#include <vector>

#include "pieces/search/best/edge_shares.hpp"
#include "pieces/search/best/primal_heuristic.hpp"

namespace cutwork::pieces::search {

struct Multiplier {
    Weight price = 0;
    Weight step = 0;  ///< The first change to try.
    Weight least_step = 0;
};

/// One for each of an instance's limits.
using Multipliers = std::array<Multiplier, Instance::most_limits>;

/// The multipliers that would be best if pieces did not have to be connected.
[[nodiscard]] Multipliers first_multipliers(const Instance& instance);

/// Gives the kernel's vertices their net weights at these prices, and returns the refund.
Weight charge(Kernel& kernel, const Multipliers& multipliers, const Instance& instance);

/// The relaxed problem at some prices.
struct Relaxation {
    Weight bound = 0;  ///< With the refund.
    Multipliers multipliers{};
    DualSolution dual;
    SteinerTree piece;
    /// The vertices that are in just one of two relaxed pieces that lie on either side of a limit. A linear
    /// programme would give them fractional values. Or else the ends of positive edges that the piece half
    /// holds.
    std::vector<Vertex> disputed;
    std::vector<Weight> shares;  ///< Of positive edges, by vertex. Empty if there are none.
    bool is_settled = true;      ///< False if the prices were still on their way when the line search ended.
};

/// Bounds a kernel at the weights that it has, and the given refund, and leaves it with the shares of its
/// positive edges added. If it has no required vertex, that also lowers the vertices' own bounds. Returns
/// nothing if `work` passes `step_limit`.
[[nodiscard]] std::optional<Relaxation> relax(Kernel& kernel, Weight refund, Weight cutoff, WorkCounter& work,
                                              double step_limit);

/// The same at the best prices that a short line search finds, at which the kernel is left charged. It must
/// have no contracted vertex. The relaxed pieces are offered to the instance.
[[nodiscard]] std::optional<Relaxation> relax_limits(Kernel& kernel, const Multipliers& start,
                                                     Instance& instance, WorkCounter& work,
                                                     double step_limit);

}  // namespace cutwork::pieces::search
