// Let t(x, M) be the number of neighbours of x that have the tie M. Then the count for a path whose centre
// has the tie C is the sum of t(x, M1) t(x, M2) over the vertices x with that tie, and an edge is a path with
// one end. Where the centre need not touch b but an end must, the sum is taken from that end instead, so
// that it too runs over the neighbours of b. A triangle that has a vertex with no tie is an edge weighted by
// its number of triangles. The other triangles are cliques, or are in `LateHoms`.

#include "pieces/motifs/orbits/hom_counter.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cutwork::pieces::motifs {
namespace {

constexpr Arc no_arc = UINT32_MAX;

}  // namespace

EdgeHoms LateHoms::at(const RankedGraph& graph, Rank a, const Rank& b) const {
    const Arc forward = graph.arc_at(b);
    const Arc backward = graph.arc_between(b, a);
    EdgeHoms homs;
    homs[hom::triangle(to_a, to_a, to_none)] = 2 * a_a_none[a];
    homs[hom::triangle(to_b, to_b, to_none)] = 2 * a_a_none[b];
    homs[hom::triangle(to_a, to_a, to_b)] = 2 * a_a_b[forward];
    homs[hom::triangle(to_b, to_b, to_a)] = 2 * a_a_b[backward];
    homs[hom::triangle(to_a, to_both, to_both)] = 2 * a_both_both[forward];
    homs[hom::triangle(to_b, to_both, to_both)] = 2 * a_both_both[backward];
    homs[hom::triangle(to_a, to_b, to_both)] = a_b_both[forward];
    return homs;
}

HomCounter::HomCounter(const RankedGraph& graph, const EdgeTables& tables, HomTotals& totals, LateHoms* late,
                       Monitor& monitor)
    : graph_(graph),
      tables_(tables),
      totals_(totals),
      late_(late),
      poller_(monitor),
      arcs_from_a_(graph.size(), no_arc) {
    if (late == nullptr) return;
    shared_.resize(graph.size());
    towards_a_.resize(graph.size());
    marks_.resize(graph.size());
    shared_with_b_.resize(graph.size());
}

void HomCounter::add_edges_from(Rank a) {
    if (graph_.later(a).empty()) return;
    enter(a);
    Rank previous = graph_.size();
    for (const Rank& b : graph_.later(a)) {
        // A twin has the same counts, and with no triangle it has nothing to add to the arcs around it.
        const bool repeats =
            b == previous + 1 && graph_.earlier_twins(b) != 0 && homs_[hom::vertex(to_both)] == 0;
        if (!repeats) {
            homs_ = homs_of_a_;
            count_near(a, b);
            if (late_ != nullptr) count_far(a, b);
        }
        totals_.add(a, b, homs_);
        poller_.spend(500 + 4 * graph_.degree(b));
        previous = b;
    }
    leave(a);
}

void HomCounter::count_at_end(Rank end, Tie tie, EdgeHoms& homs) const {
    const EdgeTables::VertexSums& sums = tables_.around(end);
    homs[hom::vertex(tie)] = graph_.degree(end);
    homs[hom::edge(tie, to_none)] = sums.degrees;
    homs[hom::edge(tie, tie)] = sums.triangles;
    homs[hom::path(to_none, tie, tie)] = sums.three_step_walks;
    homs[hom::triangle(tie, tie, tie)] = 2 * sums.four_cliques;
}

void HomCounter::enter(Rank a) {
    EdgeHoms& homs = homs_of_a_ = {};
    count_at_end(a, to_a, homs);
    for (const Rank& c : graph_.neighbours(a)) {
        const Arc arc = arcs_from_a_[c] = graph_.arc_at(c);
        if (late_ == nullptr) continue;
        const std::uint64_t degree = graph_.degree(c);
        const std::uint64_t shared = tables_.triangles(arc);
        homs[hom::path(to_a, to_none, to_none)] += degree * degree;
        homs[hom::path(to_a, to_none, to_a)] += degree * shared;
        homs[hom::path(to_a, to_a, to_a)] += shared * shared;
        homs[hom::path(to_none, to_a, to_none)] += tables_.around(c).degrees;
        homs[hom::triangle(to_a, to_none, to_none)] += tables_.around(c).triangles;
        for (const Rank x : graph_.neighbours(c)) ++shared_[x];
        poller_.spend(2 * degree);
    }
    // No more steps can lead to a's neighbours than lead from them.
    if (const std::size_t most = tables_.around(a).degrees + 1; late_ != nullptr && steps_.size() < most) {
        steps_.resize(most);
        a_both_both_.resize(most);
    }
    step_count_ = 0;
}

void HomCounter::leave(Rank a) {
    if (late_ != nullptr) {
        for (const Rank c : graph_.neighbours(a)) {
            if (towards_a_[c].a != a || shared_[c] == 0) continue;
            std::uint64_t* count = &a_both_both_[towards_a_[c].first_step];
            const std::lock_guard lock(late_->locks[c]);
            for (const Rank& x : graph_.neighbours(c)) {
                if (arcs_from_a_[x] != no_arc)
                    late_->a_both_both[graph_.arc_at(x)] += std::exchange(*count++, 0);
            }
        }
        for (const Rank c : graph_.neighbours(a)) {
            for (const Rank x : graph_.neighbours(c)) shared_[x] = 0;
        }
    }
    for (const Rank c : graph_.neighbours(a)) arcs_from_a_[c] = no_arc;
}

/// The components of one or two vertices.
void HomCounter::count_near(Rank a, const Rank& b) {
    const EdgeTables::Counts& counts = tables_.of_arc(graph_.arc_at(b));
    count_at_end(b, to_b, homs_);
    homs_[hom::vertex(to_both)] = counts.triangles;
    homs_[hom::edge(to_a, to_b)] = tables_.three_step_walks(a, b);
    homs_[hom::edge(to_both, to_both)] = 2 * counts.four_cliques;
    homs_[hom::triangle(to_both, to_both, to_both)] = 6 * counts.five_cliques;
    for (const Rank& c : graph_.neighbours(b)) {
        if (arcs_from_a_[c] == no_arc) continue;
        homs_[hom::edge(to_both, to_none)] += graph_.degree(c);
        homs_[hom::edge(to_both, to_a)] += tables_.triangles(arcs_from_a_[c]);
        homs_[hom::edge(to_both, to_b)] += tables_.triangles(graph_.arc_at(c));
    }
}

/// The components of three vertices.
void HomCounter::count_far(Rank a, Rank b) {
    if (marks_floor_ > UINT32_MAX - graph_.degree(b)) {
        std::ranges::fill(marks_, Mark());
        marks_floor_ = 0;
    }
    mark_around(a, b);
    for (const Rank& c : graph_.neighbours(b)) {
        count_from_neighbour<to_b>(c);
        if (arcs_from_a_[c] == no_arc) continue;
        count_from_neighbour<to_both>(c);
        count_from_common_neighbour(b, c);
    }
    for (const Rank c : graph_.neighbours(b)) marks_[c].touches_b = 0;
    marks_floor_ += graph_.degree(b);
    shared_with_b_floor_ += graph_.degree(b);
}

void HomCounter::look_towards_a(Rank a, Rank c) {
    TowardsA sums{.first_step = static_cast<std::uint32_t>(step_count_), .a = a};
    Step* next = steps_.data() + step_count_;
    for (const Rank& x : graph_.neighbours(c)) {
        sums.walks += shared_[x];
        *next = {x, tables_.triangles(graph_.arc_at(x))};
        next += arcs_from_a_[x] != no_arc ? 1 : 0;
    }
    for (const auto [x, triangles] : std::span(steps_.data() + step_count_, next)) {
        sums.degrees += graph_.degree(x);
        sums.triangles_with_a += shared_[x];
        sums.triangles_with_vertex += triangles;
    }
    step_count_ += shared_[c];
    towards_a_[c] = sums;
    poller_.spend(2 * graph_.degree(c));
}

std::span<const HomCounter::Step> HomCounter::steps_from(Rank c) const {
    return {steps_.data() + towards_a_[c].first_step, shared_[c]};
}

/// Fills the counters for this edge, and with them counts the paths from a neighbour of a to two of b.
void HomCounter::mark_around(Rank a, Rank b) {
    Mark* marks = marks_.data();
    std::uint64_t* shared_with_b = shared_with_b_.data();
    const std::uint32_t marks_floor = marks_floor_;
    const std::uint64_t floor = shared_with_b_floor_;
    std::uint64_t pairs = 0;  // Of distinct ends, other than a.
    for (const Rank c : graph_.neighbours(b)) {
        marks[c].touches_b = UINT32_MAX;
        __builtin_prefetch(graph_.neighbours(c).data());
        __builtin_prefetch(&tables_.triangles(graph_.first_arc(c)));
        __builtin_prefetch(&towards_a_[c]);
    }
    for (const Rank c : graph_.neighbours(b)) {
        if (towards_a_[c].a != a) look_towards_a(a, c);
        if (c == a) continue;  // It may be a hub, which must not be scanned for each of its edges.
        for (const Step step : steps_from(c)) {
            const std::uint64_t before = std::max(shared_with_b[step.head], floor);
            shared_with_b[step.head] = before + 1;
            pairs += before - floor;
        }
        poller_.spend(shared_[c]);
        if (arcs_from_a_[c] == no_arc) continue;
        for (const Rank x : graph_.neighbours(c))
            marks[x].common_neighbours = std::max(marks[x].common_neighbours, marks_floor) + 1;
    }
    // A centre with n ends besides a has (n + 1)² = 2 C(n, 2) + 3 (n + 1) - 2 paths.
    homs_[hom::path(to_a, to_b, to_b)] =
        2 * pairs + 3 * homs_[hom::edge(to_a, to_b)] - 2 * homs_[hom::vertex(to_a)];
}

/// The components in which `c`, with its own tie, is the centre, an end or a corner.
template <Tie OwnTie>
void HomCounter::count_from_neighbour(const Rank& c) {
    const Arc arc = graph_.arc_at(c);
    const TowardsA& towards_a = towards_a_[c];
    const std::array<std::uint64_t, 4> ends = {
        graph_.degree(c), shared_[c], tables_.triangles(arc),
        std::max(marks_[c].common_neighbours, marks_floor_) - marks_floor_};
#pragma GCC unroll 16
    for (Tie ties = 0; ties < 16; ++ties) {
        const Tie x = ties / 4;
        const Tie y = ties % 4;
        if (x <= y) homs_[hom::path(OwnTie, x, y)] += ends[x] * ends[y];
    }
    homs_[hom::path(to_none, OwnTie, to_none)] += tables_.around(c).degrees;
    homs_[hom::path(to_none, OwnTie, to_a)] += towards_a.walks;
    homs_[hom::path(to_a, OwnTie, to_none)] += towards_a.degrees;
    homs_[hom::path(to_a, OwnTie, to_a)] += towards_a.triangles_with_a;
    homs_[hom::triangle(OwnTie, to_none, to_none)] += tables_.around(c).triangles;
    homs_[hom::triangle(OwnTie, to_a, to_none)] += towards_a.triangles_with_vertex;
}

/// Besides some of the root's own components, this counts the triangles in which ab is a side and not the
/// root:
///
///   (a, a, b)       the root is cx, and the third corner is a common neighbour that touches x
///   (a, both, both) the root is cx for a common neighbour x, and the third corner is one that touches c
///   (a, b, both)    the root is bc, with a as the corner that touches both; or the same with a and b swapped
void HomCounter::count_from_common_neighbour(Rank b, const Rank& c) {
    const Mark* marks = marks_.data();
    const std::uint32_t floor = marks_floor_;
    const std::lock_guard lock(late_->locks[c]);
    late_->a_a_none[c] += homs_[hom::vertex(to_both)];

    std::uint64_t* a_a_b = late_->a_a_b.data();
    std::uint64_t paths = 0;
    std::uint64_t wheels_about_b = 0;
    std::uint64_t triangles_towards_b = 0;
    for (const Rank& x : graph_.neighbours(c)) {
        const Arc arc = graph_.arc_at(x);
        const std::uint32_t common = marks[x].common_neighbours - floor;
        a_a_b[arc] += common;
        paths += common;
        wheels_about_b += common & marks[x].touches_b;
        triangles_towards_b += tables_.triangles(arc) & marks[x].touches_b;
    }

    std::uint64_t* a_both_both = &a_both_both_[towards_a_[c].first_step];
    const std::uint32_t common_at_c = std::max(marks[c].common_neighbours, floor) - floor;
    std::uint64_t wheels_about_a = 0;
    std::uint64_t triangles_towards_both = 0;
    std::uint64_t paths_to_b = shared_[c] * (1 - shared_with_b_floor_);  // The 1 is for a, as the other end.
    for (const auto [x, triangles] : steps_from(c)) {
        *a_both_both++ += common_at_c & marks[x].touches_b;
        wheels_about_a += marks[x].common_neighbours - floor;
        triangles_towards_both += triangles & marks[x].touches_b;
        paths_to_b += shared_with_b_[x];
    }

    late_->a_b_both[graph_.arc_at(c)].fetch_add(wheels_about_a, std::memory_order_relaxed);
    late_->a_b_both[arcs_from_a_[c]].fetch_add(wheels_about_b, std::memory_order_relaxed);
    homs_[hom::path(to_none, to_both, to_both)] += paths;
    homs_[hom::path(to_a, to_both, to_both)] += wheels_about_a;
    homs_[hom::path(to_a, to_both, to_b)] += paths_to_b;
    homs_[hom::triangle(to_both, to_b, to_none)] += triangles_towards_b;
    homs_[hom::triangle(to_both, to_both, to_none)] += triangles_towards_both;
    homs_[hom::path(to_none, to_both, to_b)] += tables_.three_step_walks(b, c);
    homs_[hom::triangle(to_both, to_b, to_b)] += 2 * tables_.of_arc(graph_.arc_at(c)).four_cliques;
    homs_[hom::triangle(to_both, to_a, to_a)] += 2 * tables_.of_arc(arcs_from_a_[c]).four_cliques;
    poller_.spend(3 * graph_.degree(c));
}

}  // namespace cutwork::pieces::motifs
