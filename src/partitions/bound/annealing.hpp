#pragma once

// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), for cheap parts and for compact partitions. It
// proves nothing. Its seeds are fixed and its arithmetic is portable, so it goes the same way everywhere.

#include <optional>
#include <span>
#include <vector>

#include "core/run/split_mix.hpp"
#include "partitions/bound/tariff.hpp"

namespace cutwork::partitions {

class Annealer {
public:
    /// The tariff must outlive it.
    Annealer(const Tariff& tariff, Monitor& monitor);

    /// A set of about the right population, round one or two random vertices.
    [[nodiscard]] Members random_ball();
    /// The cheapest part that it meets in so many sweeps over the vertices, as it cools from `heat`, which is
    /// about 1 where a part begins to melt.
    [[nodiscard]] std::optional<Part> cheap_part(const Members& start, float heat, unsigned sweeps);
    /// Labels for the partition with the fewest cut ticks that it meets as it cools. The parts begin as
    /// near as may be to the `sketch`, and at random where that ends. The problem must have a number of
    /// parts. Its `most_cuts` is not looked at.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> compact_partition(
        std::span<const Part* const> sketch, float heat, unsigned sweeps);

private:
    /// What it costs to be outside the window.
    [[nodiscard]] static float strain(Population population, PopulationRange window, float stiffness);
    /// A random run of exponential variates, one for each vertex.
    [[nodiscard]] const float* noise();
    [[nodiscard]] std::vector<std::uint32_t> grow_parts(std::span<const Part* const> sketch);
    /// Whether the part of `vertex` is seen to stay connected without it, by a search that does not go far.
    [[nodiscard]] bool can_leave(Vertex vertex, std::span<const std::uint32_t> labels);

    const Tariff& tariff_;
    const Problem& problem_;
    Monitor& monitor_;
    SplitMix random_{1};
    std::vector<float> noise_;
    float melting_point_;
    float stiffness_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t stamp_ = 0;
    std::vector<Vertex> queue_;
};

}  // namespace cutwork::partitions
