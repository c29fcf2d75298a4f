#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/motifs/orbits/hom_totals.hpp"

namespace cutwork::pieces::motifs {

/// The counts for the triangles that are found from one of their own edges, and not from the root. The scan
/// of each edge adds to those of the arcs around it, so they are complete only once every edge has been
/// scanned.
struct LateHoms {
    LateHoms(Rank vertices, Arc arcs) : a_a_none(vertices), a_a_b(arcs), a_both_both(arcs), a_b_both(arcs) {}

    /// The entries for the arc from `a`. All the others are 0.
    [[nodiscard]] EdgeHoms at(const RankedGraph& graph, Rank a, const Rank& b) const;

    // Each is named by its ties. The first is by the rank of a, and the rest by the arc from a to b. All but
    // the last count a triangle once, and not once for each way round.
    std::vector<std::uint64_t> a_a_none;
    std::vector<std::uint64_t> a_a_b;
    std::vector<std::uint64_t> a_both_both;
    std::vector<std::atomic<std::uint64_t>> a_b_both;
    RowLocks locks;  ///< By the rank of a, for all but the last.
};

/// Counts the homomorphisms at each edge from a vertex a to a later vertex b. What depends on a alone is
/// found once. Each edge then costs a scan of the neighbours of b, and for five vertices of the four-cycles
/// through it and of the neighbours of its common neighbours.
class HomCounter {
public:
    /// `late` is null if patterns have only up to four vertices.
    HomCounter(const RankedGraph& graph, const EdgeTables& tables, HomTotals& totals, LateHoms* late,
               Monitor& monitor);

    void add_edges_from(Rank a);

private:
    /// An arc to a neighbour of a.
    struct Step {
        Rank head;
        std::uint32_t triangles;
    };

    /// Sums over a vertex's neighbours x, which depend on a but not on b. Each is found when first needed.
    struct TowardsA {
        std::uint64_t walks = 0;  ///< Of two steps from x to a.
        // The rest are only over the x that touch a.
        std::uint64_t degrees = 0;
        std::uint64_t triangles_with_a = 0;
        std::uint64_t triangles_with_vertex = 0;
        std::uint32_t first_step = 0;  ///< Where the arcs to those x start in `steps_`.
        Rank a = UINT32_MAX;           ///< For which it was found.
    };

    /// The counters that are filled anew for each edge count up from a floor, which spares clearing them.
    struct Mark {
        std::uint32_t common_neighbours = 0;  ///< Its neighbours that touch both a and b.
        std::uint32_t touches_b = 0;          ///< All ones or all zeros.
    };

    void count_at_end(Rank end, Tie tie, EdgeHoms& homs) const;
    void enter(Rank a);
    void leave(Rank a);
    void count_near(Rank a, const Rank& b);
    void count_far(Rank a, Rank b);
    void look_towards_a(Rank a, Rank c);
    [[nodiscard]] std::span<const Step> steps_from(Rank c) const;
    void mark_around(Rank a, Rank b);
    template <Tie OwnTie>
    void count_from_neighbour(const Rank& c);
    void count_from_common_neighbour(Rank b, const Rank& c);

    const RankedGraph& graph_;
    const EdgeTables& tables_;
    HomTotals& totals_;
    LateHoms* late_;
    StopPoller poller_;

    EdgeHoms homs_;
    EdgeHoms homs_of_a_;                 // The entries that do not depend on b.
    std::vector<Arc> arcs_from_a_;       // To each vertex, or `no_arc`.
    std::vector<std::uint32_t> shared_;  // Each vertex's neighbours that touch a.
    std::vector<TowardsA> towards_a_;
    std::vector<Step> steps_;
    std::vector<std::uint64_t> a_both_both_;  // For each step, what `LateHoms` will gain when a is left.
    std::size_t step_count_ = 0;

    std::vector<Mark> marks_;
    std::uint32_t marks_floor_ = 0;
    std::vector<std::uint64_t> shared_with_b_;  // For the neighbours of a, and not counting a itself.
    std::uint64_t shared_with_b_floor_ = 0;
};

}  // namespace cutwork::pieces::motifs
