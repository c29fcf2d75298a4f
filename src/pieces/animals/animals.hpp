#pragma once

// The engine for *animals*, the pieces of an unbounded lattice, and the only header of it that the layers
// above include.
//
// By Burnside's lemma, the number of shapes under a group is the mean, over its symmetries, of the fixed
// shapes that each maps to themselves. This engine finds the terms of that sum. The identity's term is the
// number of all fixed shapes, which it finds on the square lattice and leaves to search on the others.
//
//   diagonal, completion   the frontier of a transfer matrix on the square lattice, and its bound
//   fixed_spec             that transfer matrix for all fixed polyominoes
//   symmetric_spec         and for those with a mirror or a half turn
//   symmetric_search       the shapes of any lattice with any symmetry, one at a time

#include <cstdint>
#include <vector>

#include "cutwork/pieces/polyforms.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::animals {

/// A frontier has to fit 32 bits.
inline constexpr std::size_t largest_swept = 60;

/// Some terms of Burnside's sum, divided into units. The first units are the fixed polyominoes, by ranges of
/// width. Then come the symmetric ones that a sweep can count, and last a search for all the other terms.
struct Plan {
    Lattice lattice = Lattice::square;
    Symmetry symmetry = Symmetry::fixed;
    /// The greatest width of each range, rising to the greatest size. If there are none, nothing is swept,
    /// and the identity's term is left out.
    std::vector<std::uint32_t> widths;

    [[nodiscard]] std::size_t unit_count() const;
    /// A unit's expected share of the work, in any measure; at least 1.
    [[nodiscard]] std::uint64_t weight(std::size_t unit) const;

    void write(ByteWriter& out) const;
    /// Throws `InputError` unless the bytes are a plan for shapes of up to `size` cells.
    [[nodiscard]] static Plan read(ByteReader& in, Lattice lattice, Symmetry symmetry, std::size_t size);
};

/// A plan that sweeps the square lattice, in enough units for `processes` and small enough ones for `memory`,
/// as far as that can be done. `size` is at most `largest_swept`.
[[nodiscard]] Plan plan_sweeps(std::size_t size, Symmetry symmetry, std::size_t processes,
                               std::uint64_t memory);
/// Of a plan that sweeps.
[[nodiscard]] Cost estimate(const Plan& plan);

/// A unit's part of the sum. Of the problem, only the sizes and the form of the tally are read.
[[nodiscard]] Tally count(const Problem& problem, const Plan& plan, std::size_t unit,
                          const Checkpoints& checkpoints, Monitor& monitor);

}  // namespace cutwork::pieces::animals
