#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "cutwork/pieces/orbits.hpp"
#include "pieces/motifs/common/ranked_graph.hpp"
#include "pieces/motifs/common/workers.hpp"
#include "pieces/motifs/orbits/edge_tables.hpp"
#include "pieces/motifs/orbits/orbit_equations.hpp"

namespace cutwork::pieces::motifs {

/// Locks for the rows of a table, each shared by many rows.
class RowLocks {
public:
    [[nodiscard]] std::mutex& operator[](std::size_t row) { return locks_[row % locks_.size()].mutex; }

private:
    struct alignas(64) Lock {
        std::mutex mutex;
    };
    std::array<Lock, 509> locks_;
};

/// The homomorphisms from each orbit's pattern, summed for each vertex or for each edge. They are kept in the
/// table that will hold the answer, and the rare sums that pass 64 bits keep their high words aside.
class HomTotals {
public:
    HomTotals(const RankedGraph& graph, const EdgeTables& tables, unsigned size, bool of_edges);

    /// Adds the patterns rooted at the arc from `a`, and at its reverse. Threads may call it at once.
    void add(Rank a, const Rank& b, const EdgeHoms& homs);
    /// Solves each row's equations in place.
    [[nodiscard]] Orbits solve(const Workers& workers) &&;

private:
    void add_to_row(std::size_t row, OrbitEquations::Factors OrbitEquations::Pattern::*side,
                    const EdgeHoms& homs);
    template <class Word>
    void solve_row(std::size_t row, std::uint64_t single_edges);

    const RankedGraph& graph_;
    const EdgeTables& tables_;
    const OrbitEquations& equations_;
    std::size_t first_orbit_;  // That of the first column: edges have none for a single edge.
    Orbits orbits_;
    RowLocks row_locks_;
    std::map<std::size_t, std::uint64_t> high_words_;
    std::mutex rare_mutex_;  // For the high words, and for the answer's large counts.
};

}  // namespace cutwork::pieces::motifs
