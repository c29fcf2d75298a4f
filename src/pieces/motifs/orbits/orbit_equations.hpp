#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/platform/double_word.hpp"
#include "pieces/motifs/orbits/edge_homs.hpp"

namespace cutwork::pieces::motifs {

/// The most orbits of either kind, with that of a single edge.
inline constexpr std::size_t most_orbits = 73;

/// Turns counts of homomorphisms into counts of orbits.
///
/// An orbit's *pattern* is its graphlet, rooted at an arc that leaves one of the orbit's vertices or runs
/// along one of its edges. The image of a homomorphism induces a graphlet that is smaller, or has more edges,
/// or is the pattern itself. So summed over the arcs of a vertex or an edge, the counts of homomorphisms are
/// a triangular transform of its orbit counts (Lovász, 1967). The coefficients are derived on first use, by
/// counting the homomorphisms from each pattern onto each graphlet.
///
/// Here the single edge is orbit 0 of both kinds, so edge orbits are numbered one higher than by ORCA.
class OrbitEquations {
public:
    /// The entries whose product is a pattern's count.
    using Factors = std::array<hom::Index, 3>;

    struct Pattern {
        Factors forward{};   ///< Rooted at the arc from a to b.
        Factors backward{};  ///< Rooted at the arc from b to a.
    };

    /// For the graphlets of up to `size` vertices.
    [[nodiscard]] static const OrbitEquations& of(unsigned size, bool of_edges);
    OrbitEquations(unsigned size, bool of_edges);

    /// By orbit.
    [[nodiscard]] std::span<const Pattern> patterns() const { return patterns_; }

    /// Replaces the counts of homomorphisms by those of orbits, which are never greater. The entry for orbit
    /// 0 must already be its count.
    template <class Word>
    void solve(Word* counts) const {
        for (const Equation& equation : equations_) {
            Word rest = counts[equation.own.orbit];
            for (const Term& term : equation.others) rest -= counts[term.orbit] * term.coefficient;
            counts[equation.own.orbit] = rest / equation.own.coefficient;
        }
    }

private:
    struct Term {
        std::uint32_t orbit = 0;
        std::uint32_t coefficient = 0;
    };
    struct Equation {
        Term own;
        std::vector<Term> others;
    };

    std::vector<Pattern> patterns_;
    std::vector<Equation> equations_;  // In an order in which each needs only those before it.
};

}  // namespace cutwork::pieces::motifs
