#pragma once

// Edges of positive weight. A piece gains one exactly when it holds both ends, whether or not its tree uses
// the edge. So the weight is divided into two *shares*, one added to each end, and the edge itself is free.
// No piece loses by that, so every division gives a bound. The shares are the Lagrange multipliers of "no
// edge without its ends", and are tuned by the subgradient method (Held, Wolfe and Crowder, 1974).

#include <span>
#include <vector>

#include "pieces/search/best/kernel.hpp"

namespace cutwork::pieces::search {

class EdgeShares {
public:
    /// Adds the shares to the kernel's vertices. The lighter end is served first, and a required end gets
    /// nothing.
    explicit EdgeShares(Kernel& kernel);

    /// By vertex, what has been added to it.
    [[nodiscard]] const std::vector<Weight>& sums() const { return sums_; }
    /// Where `piece` gains a share of an edge whose other end it lacks, moves some of it to that end, by
    /// about `excess` in all. Returns the ends of those edges.
    std::vector<Vertex> shift_from(std::span<const Vertex> piece, Weight excess);

private:
    void add(Vertex head, std::size_t arc, Weight amount);

    Kernel& kernel_;
    std::vector<Weight> shares_;  // By arc, that of its head.
    std::vector<Weight> sums_;
};

/// Adds `sign` times each of `sums`, which may be empty, to the weight of its vertex.
void add_shares(std::span<ContractedVertex> vertices, std::span<const Weight> sums, int sign);

}  // namespace cutwork::pieces::search
