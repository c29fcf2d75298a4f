#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "pieces/problem/domain.hpp"

namespace cutwork::pieces {

/// The memory to plan for where a plan must be the same on every machine: for shards, and for seeded samples.
inline constexpr std::uint64_t portable_memory = std::uint64_t{8} << 30U;

inline constexpr double a_day = 86'400;

/// What the engines will be asked, beyond what the domain says.
struct Request {
    Goal goal = Goal::count;
    Method method = Method::automatic;
    bool total_only = false;
    std::uint64_t modulus = 0;
    /// The memory to plan for, in place of the monitor's limit.
    std::optional<std::uint64_t> assumed_memory;
    /// How many pieces will be drawn by rank.
    std::size_t draws = 0;
    /// How many times longer than its count a search takes with the draws, once a pilot run has shown that.
    std::optional<double> search_slowdown;
    /// Whether a count is for each vertex.
    bool by_vertex = false;
    /// Plans a sweep only as well as it would against a rival of so many seconds, even if search is slower.
    double stake_seconds = std::numeric_limits<double>::infinity();

    [[nodiscard]] std::uint64_t memory(const Monitor& monitor) const {
        return assumed_memory ? *assumed_memory : monitor.memory_limit();
    }

    /// The problem that `regions` set an engine.
    [[nodiscard]] Subproblem pose(const Domain& domain, const Regions& regions) const {
        Subproblem subproblem = domain.subproblem(regions);
        subproblem.problem.total_only = total_only;
        subproblem.problem.modulus = modulus;
        return subproblem;
    }
};

}  // namespace cutwork::pieces
