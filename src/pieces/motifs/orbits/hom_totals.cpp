#include "pieces/motifs/orbits/hom_totals.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace cutwork::pieces::motifs {

HomTotals::HomTotals(const RankedGraph& graph, const EdgeTables& tables, unsigned size, bool of_edges)
    : graph_(graph),
      tables_(tables),
      equations_(OrbitEquations::of(size, of_edges)),
      first_orbit_(of_edges ? 1 : 0) {
    orbits_.columns = equations_.patterns().size() - first_orbit_;
    orbits_.table.resize(orbits_.columns * (of_edges ? graph.arc_count() / 2 : graph.size()));
}

void HomTotals::add(Rank a, const Rank& b, const EdgeHoms& homs) {
    const bool of_edges = first_orbit_ != 0;
    const EdgeNumber edge = tables_.edge_of(graph_.arc_at(b));
    add_to_row(of_edges ? edge : graph_.vertex(a), &OrbitEquations::Pattern::forward, homs);
    add_to_row(of_edges ? edge : graph_.vertex(b), &OrbitEquations::Pattern::backward, homs);
}

void HomTotals::add_to_row(std::size_t row, OrbitEquations::Factors OrbitEquations::Pattern::*side,
                           const EdgeHoms& homs) {
    const std::span<const OrbitEquations::Pattern> patterns = equations_.patterns();
    const std::size_t first = row * orbits_.columns - first_orbit_;
    std::uint64_t* table = orbits_.table.data();
    const std::lock_guard lock(row_locks_[row]);
    for (std::size_t orbit = 1; orbit < patterns.size(); ++orbit) {
        const auto [x, y, z] = patterns[orbit].*side;
        if (homs[x] == 0) continue;
        const DoubleWord sum = DoubleWord{homs[x]} * homs[y] * homs[z] + table[first + orbit];
        table[first + orbit] = static_cast<std::uint64_t>(sum);
        if (sum > UINT64_MAX) [[unlikely]] {
            const std::lock_guard rare_lock(rare_mutex_);
            high_words_[first + orbit] += static_cast<std::uint64_t>(sum >> 64U);
        }
    }
}

template <class Word>
void HomTotals::solve_row(std::size_t row, std::uint64_t single_edges) {
    const std::size_t first = row * orbits_.columns;
    std::array<Word, most_orbits> counts{};
    std::copy_n(&orbits_.table[first], orbits_.columns, &counts[first_orbit_]);
    counts[0] = single_edges;
    if constexpr (std::is_same_v<Word, DoubleWord>) {
        const auto end = high_words_.lower_bound(first + orbits_.columns);
        for (auto high = high_words_.lower_bound(first); high != end; ++high)
            counts[high->first - first + first_orbit_] += Word{high->second} << 64U;
    }
    equations_.solve(counts.data());
    for (std::size_t column = 0; column < orbits_.columns; ++column) {
        const Word count = counts[first_orbit_ + column];
        orbits_.table[first + column] = static_cast<std::uint64_t>(std::min<Word>(count, UINT64_MAX));
        if (count < UINT64_MAX) continue;
        const std::lock_guard lock(rare_mutex_);
        orbits_.large[first + column] = numbers::to_count(count);
    }
}

Orbits HomTotals::solve(const Workers& workers) && {
    const auto visit = [&](StopPoller& poller, std::size_t item) {
        const auto rank = static_cast<Rank>(item);
        const std::size_t row = first_orbit_ != 0 ? item : graph_.vertex(rank);
        const std::uint64_t single_edges = first_orbit_ != 0 ? 1 : graph_.degree(rank);
        const auto high = high_words_.lower_bound(row * orbits_.columns);
        const bool is_wide = high != high_words_.end() && high->first / orbits_.columns == row;
        is_wide ? solve_row<DoubleWord>(row, single_edges) : solve_row<std::uint64_t>(row, single_edges);
        poller.spend(1000);
    };
    workers.for_each<StopPoller>(orbits_.rows(), visit, workers.monitor());
    return std::move(orbits_);
}

}  // namespace cutwork::pieces::motifs
