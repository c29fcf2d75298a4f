// Derives a census from counts that are far cheaper than a visit to each piece.
//
// Call two vertices of a shape a *pair* if the rest is connected and both touch it. The pair extensions that
// make a shape H are then its own pairs that are not joined, once for each piece of that shape, and the
// joined pairs of the shapes that have one edge more and become H without it. Every connected graph but a
// clique or a cycle has a pair that is not joined, as in Lovász's proof of Brooks's theorem. So the equations
// are triangular, and are solved from the clique down, like those of Hočevar and Demšar's ORCA (2014), which
// extends by one vertex where this extends by two.
//
// The cycle has an equation of its own. A closed walk of length k visits a piece of up to k vertices, and of
// the shapes of k vertices with no more edges than the cycle, only the cycle has one that visits them all.
//
// No coefficient is written down: each is found by looking at the shape, and only for shapes that occur.

#include <bit>
#include <cassert>

#include "pieces/motifs/count/counts.hpp"
#include "pieces/motifs/motifs.hpp"

namespace cutwork::pieces::motifs {
namespace {

SmallGraph clique(unsigned size) {
    SmallGraph graph;
    while (graph.size < size) graph = graph.with_vertex(graph.all_vertices());
    return graph;
}

SmallGraph cycle(unsigned size) {
    SmallGraph graph{.size = size};
    for (unsigned vertex = 0; vertex < size; ++vertex) graph.add_arc(vertex, (vertex + 1) % size);
    return canonical(graph.undirected());
}

/// The walks of `steps` steps from `from` to `to` that pass through all of `unseen`.
std::uint64_t covering_walks(const SmallGraph& shape, unsigned from, unsigned to, unsigned steps,
                             unsigned unseen) {
    if (static_cast<unsigned>(std::popcount(unseen)) >= steps) return 0;
    if (steps == 1) return shape.has_arc(from, to) ? 1 : 0;
    std::uint64_t walks = 0;
    for (unsigned rest = shape.rows[from]; rest != 0; rest &= rest - 1) {
        const unsigned next = std::countr_zero(rest);
        walks += covering_walks(shape, next, to, steps - 1, unseen & ~(1U << next));
    }
    return walks;
}

/// The closed walks of this length that visit every vertex of one of the pieces.
Count closed_walks_within(const ShapeTally& tally, unsigned length, StopPoller& poller) {
    Count total;
    for (const auto& [shape, count] : tally) {
        // A walk that repeats no vertex may start at any of them alike.
        const unsigned starts = shape.size == length ? 1 : shape.size;
        std::uint64_t walks = 0;
        for (unsigned start = 0; start < starts; ++start)
            walks += covering_walks(shape, start, start, length, shape.all_vertices() & ~(1U << start));
        total += count * (walks * (shape.size / starts));
        poller.spend(10 * walks);
    }
    return total;
}

class PairEquations {
public:
    PairEquations(unsigned size, const ShapeTally& extensions, StopPoller& poller)
        : poller_(poller), unsolved_(size * (size - 1) / 2 + 1) {
        for (const auto& [shape, ways] : extensions) unsolved_[shape.arc_count() / 2].emplace(shape, ways);
    }

    /// Takes a shape's count as known, and removes its pieces from the equations of sparser shapes.
    void settle(const SmallGraph& shape, const Count& count) {
        if (count == 0) return;
        solved_[shape] = count;
        for_each_pair(shape, [&](unsigned x, unsigned y) {
            if (shape.has_arc(x, y))
                unsolved_[shape.arc_count() / 2 - 1].at(canonical(shape.without_edge(x, y))) -= count;
        });
        poller_.spend(10'000);
    }

    /// Solves for the shapes with this many edges, once all that have more are settled.
    void solve(unsigned edges) {
        for (const auto& entry : unsolved_[edges]) {
            const SmallGraph& shape = entry.first;
            std::uint64_t open_pairs = 0;
            for_each_pair(shape, [&](unsigned x, unsigned y) { open_pairs += shape.has_arc(x, y) ? 0 : 1; });
            assert(entry.second % open_pairs == 0);
            settle(shape, entry.second / open_pairs);
        }
    }

    [[nodiscard]] const ShapeTally& solved() const { return solved_; }

private:
    StopPoller& poller_;
    std::vector<ShapeTally> unsolved_;  // By the number of edges: the extensions not yet accounted for.
    ShapeTally solved_;
};

/// `smaller` has the census of each smaller size.
ShapeTally undirected_census(const RankedGraph& graph, unsigned size, const std::vector<ShapeTally>& smaller,
                             const Workers& workers, const Workers& main_workers) {
    StopPoller poller(workers.monitor());
    PairEquations equations(size, count_pair_extensions(graph, size, main_workers), poller);
    equations.settle(clique(size), numbers::to_count(count_cliques(graph, size, workers)));
    for (unsigned edges = size * (size - 1) / 2; edges >= size; --edges) equations.solve(edges);
    if (size > 3) {
        Count walks = numbers::to_count(count_closed_walks(graph, size, workers));
        for (const ShapeTally& tally : smaller) walks -= closed_walks_within(tally, size, poller);
        walks -= closed_walks_within(equations.solved(), size, poller);
        assert(walks % (2 * size) == 0);
        equations.settle(cycle(size), walks / (2 * size));
    }
    equations.solve(size - 1);
    return equations.solved();
}

/// A piece is an extension once for each vertex that it can lose and stay connected.
ShapeTally directed_census(const RankedGraph& graph, unsigned size, const Workers& workers) {
    ShapeTally tally = count_single_extensions(graph, size, workers);
    for (auto& [shape, count] : tally) {
        std::uint64_t removable = 0;
        for (unsigned vertex = 0; vertex < size; ++vertex)
            removable += shape.undirected().connects(shape.all_vertices() & ~(1U << vertex)) ? 1 : 0;
        assert(count % removable == 0);
        count /= removable;
    }
    return tally;
}

}  // namespace

std::vector<ShapeTally> count_shapes(const RankedGraph& graph, unsigned greatest_size,
                                     const Workers& workers) {
    std::vector<ShapeTally> tallies(1);
    for (unsigned size = 1; size <= greatest_size; ++size) {
        const Workers main_workers = size == greatest_size ? workers.reporting() : workers;
        if (size > 1 && tallies.back().empty()) {
            tallies.emplace_back();
        } else if (size > 1 && graph.is_directed()) {
            tallies.push_back(directed_census(graph, size, main_workers));
        } else if (size > 2) {
            tallies.push_back(undirected_census(graph, size, tallies, workers, main_workers));
        } else {
            const std::uint64_t count = size == 1 ? graph.size() : graph.arc_count() / 2;
            tallies.push_back(count == 0 ? ShapeTally() : ShapeTally{{clique(size), count}});
        }
    }
    return tallies;
}

ShapeTally count_shapes(const RankedGraph& graph, unsigned least_size, unsigned greatest_size,
                        const Workers& workers) {
    std::vector<ShapeTally> by_size = count_shapes(graph, greatest_size, workers);
    ShapeTally wanted;
    for (unsigned size = least_size; size <= greatest_size; ++size) wanted.merge(by_size[size]);
    return wanted;
}

}  // namespace cutwork::pieces::motifs
