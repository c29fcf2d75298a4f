#pragma once

// The search for good prices, by column generation.
//
// A *pool* holds cheap parts, which come from annealing and from the exact tables. The prices climb the bound
// that the pool alone would give, with its minimum made soft so that it has a gradient (Nesterov, 2005). That
// makes other parts cheap, which annealing then adds to the pool. Only the tables prove anything.

#include <optional>
#include <unordered_set>
#include <vector>

#include <boost/container_hash/hash.hpp>

#include "partitions/bound/annealing.hpp"
#include "partitions/bound/perimeter_bound.hpp"

namespace cutwork::partitions {

class Pricing {
public:
    /// All three must outlive it.
    Pricing(const Plan& plan, MemoryBudget& budget, Monitor& monitor);

    [[nodiscard]] const Tariff& tariff() const { return tariff_; }

    /// Labels for a compact partition, by annealing from cheap parts that overlap little. Its parts join the
    /// pool.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> compact_partition(unsigned sweeps);
    /// Spends about so many sweeps of annealing on the prices.
    void improve(double sweeps);
    /// The bound, in ticks, that the prices would give if the pool had the cheapest part of all.
    [[nodiscard]] double hope() const;
    /// A table that is meant to serve the partitions of up to `most` ticks. Empty if it would take more than
    /// `work`, in stairs, or more memory than there is.
    [[nodiscard]] std::optional<PerimeterBound> tabulate(Ticks most, double work);

private:
    static constexpr int tries_a_round = 16;

    [[nodiscard]] const Part* cheapest() const;
    /// The parts of the pool that cost little more than the cheapest.
    [[nodiscard]] std::vector<const Part*> contenders(Cost margin) const;
    void add(Part part);
    /// Drops the dearest parts.
    void thin_out();
    void climb(float softness, unsigned steps);
    void anneal_parts(unsigned sweeps);
    /// As many parts as a partition has, or fewer, from among so many random candidates.
    [[nodiscard]] std::vector<const Part*> sketch(std::size_t candidates);

    MemoryBudget& budget_;
    Monitor& monitor_;
    Tariff tariff_;
    Annealer annealer_;
    SplitMix random_{2};
    std::vector<float> prices_;  ///< Before they are rounded.
    std::vector<float> velocity_;
    std::vector<Part> pool_;
    std::unordered_set<Members, boost::hash<Members>> members_;  ///< Of the parts in the pool.
    std::size_t capacity_;                                       ///< Of the pool.
};

}  // namespace cutwork::partitions
