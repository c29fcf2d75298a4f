#pragma once

#include <cstdint>
#include <vector>

#include "pieces/animals/diagonal_spec.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::animals {

/// Runs a sweep on the monitor's threads, and returns its counts by size from 0. They are exact if `modulus`
/// is 0. `expected_bytes` is for the message if memory runs out.
[[nodiscard]] std::vector<Count> sweep_diagonals(const DiagonalSpec& spec, std::uint64_t modulus,
                                                 double expected_bytes, const Checkpoints& checkpoints,
                                                 Monitor& monitor);

}  // namespace cutwork::pieces::animals
