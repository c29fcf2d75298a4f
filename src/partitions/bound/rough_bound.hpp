#pragma once

// A quick bound on what a part has still to cost, for every set of members at every step.
//
// Population is dropped as a constraint and charged for instead, at a few rates at once, one in each lane of
// a vector. Each rate gives a straight line that lies below the true cost as a function of the population to
// come.

#include <array>

#include "partitions/bound/ranked_step.hpp"
#include "partitions/bound/staircase.hpp"

namespace cutwork::partitions {

class RoughBound {
public:
    /// The memory that it takes to make.
    [[nodiscard]] static double bytes(const Plan& plan);

    /// The rates are spread round that of a part with this perimeter.
    RoughBound(const Tariff& tariff, Cost perimeter, MemoryBudget& budget, Monitor& monitor);

    /// By the band of the window's top less the population to come: the most that a part with these members
    /// may have cost before `step`, if it is to end within `ceiling`.
    [[nodiscard]] Profile allowance(std::size_t step, RankSet members, Cost ceiling) const;

private:
    static constexpr std::size_t rates = 8;
    using Lanes = std::array<Cost, rates>;
    using Grains = std::array<std::uint8_t, rates>;

    /// A set's costs are held as so many grains above the layer's floor, rounded down.
    struct LayerStart {
        std::size_t first;
        Lanes floor;
    };
    struct Pass;

    unsigned grain_shift_;
    std::array<Profile, rates> charges_{};  ///< The least that each rate charges for a band.
    Buffer<LayerStart> layers_;
    Buffer<Grains> grains_;
};

}  // namespace cutwork::partitions
