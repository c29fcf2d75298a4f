// One cell of the dense path, as sums of whole blocks of states.
//
// Deciding a cell changes the two edges beside it. The words (motzkin.hpp) are therefore grouped by their
// *prefix*, the edges before those two. All the words with one prefix and one pair of edges are neighbours in
// the array, and form a *block* that moves as one.
//
// In the tables, c is a bracket that closes, n is none, and o is one that opens. If the cell is decided as
// the one above it was, no bracket changes, so that count stays where it is. The tables give the other
// choice.
//
//     The left cell is not taken (even depth)        The left cell is taken (odd depth)
//     edges   choice   leads to                      edges       choice   leads to
//     nn      take     oc, a new fragment            oc          take     nn
//     nc, no  take     a pinched state               cn, on      take     nc, no
//     cn, on  skip     nc, no                        cc, co, oo  take     a pinched state
//     co      skip     nn                            nn          skip     oc
//     oo      skip     nn, and a later c turns o     nc, no      skip     cn, on
//     cc      skip     nn, and an earlier o turns c
//     oc      skip     nothing: a fragment is cut off
//
// The bracket that turns is the partner of the inner one of the two that vanish.
//
// In the middle of a row, the last new cell and the old cell above the next touch only at a corner. If both
// are taken but not connected, two brackets share that edge. Such a *pinched* state is no Motzkin word and
// has no number. Its count goes to a queue, in the order of the prefixes, which is the order in which the
// next cell reads them. With the shared edge in square brackets, and x for any edge:
//
//     edges    taking leads to                  edges            skipping leads to
//     [cc]x    nx, and an earlier o turns c     [cc]n, [cc]o     cc, cn
//     [co]x    nx                               [co]n, [oo]n     co, oo
//     [oo]x    nx, and a later c turns o        [cc]c            cn, and an earlier o turns c
//                                               [co]o, [oo]o     cn, on, and a later c turns o
//                                               [co]c, [oo]c     nothing: a fragment is cut off
//
// A crossing is a linear map, made of steps that each add one block to another. Its transpose, which counts
// completions from the last row upwards, makes the same steps in reverse order with their blocks exchanged.

#include "pieces/sweep/grid/row_kernel.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "core/platform/vectors.hpp"
#include "pieces/sweep/grid/block_sums.hpp"
#include "pieces/sweep/grid/motzkin.hpp"

namespace cutwork::pieces::sweep {
namespace {

enum class Bracket : std::uint8_t { close, none, open };

/// The nine blocks of one prefix, named by their two edges: c closes, n has no bracket, o opens.
struct BlockStarts {
    [[gnu::always_inline]] BlockStarts(PlaneLanes* first, int edges, int depth)
        : cc(first),
          cn(cc + endings(edges, depth)[-2]),
          co(cn + endings(edges, depth)[-1]),
          nc(first + endings(edges + 1, depth)[-1]),
          nn(nc + endings(edges, depth)[-1]),
          no(nn + endings(edges, depth)[0]),
          oc(no + endings(edges, depth)[1]),
          on(oc + endings(edges, depth)[0]),
          oo(on + endings(edges, depth)[1]) {}

    PlaneLanes *cc, *cn, *co, *nc, *nn, *no, *oc, *on, *oo;
};

constexpr int any_edges = -1;

struct CellTask {
    PlaneLanes* values;
    PlaneLanes* pinched_before;  ///< The queue between this cell and the one to its left.
    PlaneLanes* pinched_after;   ///< And that to its right.
    int edges_after;             ///< This many edges follow the cell's two.
    /// Bit 2n + p is set if a prefix with n edges still to choose leaves the part at a depth of parity p.
    std::uint64_t outside;
};

/// The sweep of one cell. Sums only ever go to the same prefix or to one already done, since joining two
/// brackets that close turns an earlier `(` into `)`.
///
/// The last cells of a row have blocks of a state or two. `FixedEdges` then makes every size a constant.
template <class Vectors, bool Backwards, int FixedEdges>
class CellSweep {
public:
    CellSweep(const CellTask& task, Monitor& monitor) : task_(task), monitor_(monitor) {}

    /// Visits the prefixes that go on for `left` more edges from here. `number` is that of their first word.
    /// `lowered` is the sum of the terms that the same edges would give if they stood two levels lower, as
    /// those after a bracket do once it is turned from `(` to `)`.
    [[gnu::always_inline]] static void walk(CellSweep* sweep, int left, int depth, std::size_t number,
                                            std::size_t lowered, Bracket last) {
        if ((sweep->task_.outside >> (2 * left + (depth & 1)) & 1U) != 0) return;
        if (left == 0) return sweep->visit_at_depth(depth, number, lowered, last);
        const int edges = left + sweep->edges() + 1;
        if (edges == edges_between_polls) sweep->monitor_.poll();
        const std::size_t* ways = endings(edges, depth);
        if (Backwards && depth <= edges) sweep->walk_open(left, depth, number, lowered, ways);
        if (!Backwards && depth > 0)
            Vectors::template run<walk>(sweep, left - 1, depth - 1, number, lowered, Bracket::close);
        // A prefix that is one level too deep for any word may still have pinched states.
        if (depth <= edges + 1)
            Vectors::template run<walk>(sweep, left - 1, depth, number + ways[-1], lowered + ways[-3],
                                        Bracket::none);
        if (Backwards && depth > 0)
            Vectors::template run<walk>(sweep, left - 1, depth - 1, number, lowered, Bracket::close);
        if (!Backwards && depth <= edges) sweep->walk_open(left, depth, number, lowered, ways);
    }

    /// The first cell has only the empty prefix, whose steps fall into two chains that share no block.
    [[gnu::always_inline]] static void run_chain(CellSweep* sweep, Chain chain) {
        const BlockStarts at(sweep->task_.values, sweep->edges(), 0);
        const std::size_t* ways = endings(sweep->edges(), 0);
        if (chain == Chain::joining)
            return run(AddBlock{at.oc, at.nn, ways[0]}, JoinOpening{at.nn, at.oo, sweep->edges(), 0});
        run(Enqueue{claim(sweep->task_.pinched_after, ways[1]), at.no, ways[1]},
            AddBlock{at.no, at.on, ways[1]});
    }

private:
    static constexpr int edges_between_polls = 13;

    [[nodiscard]] int edges() const { return FixedEdges == any_edges ? task_.edges_after : FixedEdges; }

    [[gnu::always_inline]] void walk_open(int left, int depth, std::size_t number, std::size_t lowered,
                                          const std::size_t* ways) {
        lowered += ways[-3] + ways[-2];
        const std::size_t outer = std::exchange(turned_[depth + 1], number - lowered);
        Vectors::template run<walk>(this, left - 1, depth + 1, number + ways[-1] + ways[0], lowered,
                                    Bracket::open);
        turned_[depth + 1] = outer;
    }

    template <int Depth = 0>
    [[gnu::always_inline]] void visit_at_depth(int depth, std::size_t number, std::size_t lowered,
                                               Bracket last) {
        if constexpr (FixedEdges == any_edges) {
            visit(depth, number, lowered, last);
        } else if (depth == Depth) {
            visit(Depth, number, lowered, last);
        } else if constexpr (Depth < FixedEdges + 3) {
            visit_at_depth<Depth + 1>(depth, number, lowered, last);
        }
    }

    [[gnu::always_inline]] void visit(int depth, std::size_t number, std::size_t lowered, Bracket last) {
        const BlockStarts blocks(task_.values + number, edges(), depth);
        if (depth % 2 == 0) return after_skipped(blocks, depth, lowered);
        if (!Backwards) after_taken(blocks, depth);
        // The last cell made no pinched state after a c, and no [oo] after an o.
        if (last != Bracket::close) unpinch(blocks, depth, lowered, last);
        if (Backwards) after_taken(blocks, depth);
    }

    /// The cell to the left is not taken.
    [[gnu::always_inline]] void after_skipped(const BlockStarts& at, int depth, std::size_t lowered) {
        const std::size_t* ways = endings(edges(), depth);
        PlaneLanes* queue = claim(task_.pinched_after, ways[-1] + ways[1]);
        PlaneLanes* nn_turned =
            depth == 0 ? at.nn : turned(depth, lowered) + endings(edges() + 1, depth)[-3] + ways[-3];
        run(Enqueue{queue, at.nc, ways[-1]}, Enqueue{queue + ways[-1], at.no, ways[1]},
            AddBlock{at.oc, at.nn, ways[0]}, AddBlock{at.nc, at.cn, ways[-1]},
            AddBlock{at.no, at.on, ways[1]}, JoinOpening{at.nn, at.oo, edges(), depth},
            AddBlock{at.nn, at.co, depth == 0 ? 0 : ways[0]}, AddBlock{nn_turned, at.cc, ways[-2]});
    }

    /// The cell to the left is taken, and connected with the one above if that is taken too.
    [[gnu::always_inline]] void after_taken(const BlockStarts& at, int depth) {
        const std::size_t* ways = endings(edges(), depth);
        PlaneLanes* queue = claim(task_.pinched_after, ways[-2] + ways[0] + ways[2]);
        run(Enqueue{queue, at.cc, ways[-2]}, Enqueue{queue + ways[-2], at.co, ways[0]},
            Enqueue{queue + ways[-2] + ways[0], at.oo, ways[2]}, AddBothWays{at.cn, at.nc, ways[-1]},
            AddBothWays{at.on, at.no, ways[1]}, AddBothWays{at.nn, at.oc, ways[0]});
    }

    /// The cells to the left and above are both taken, and pinched.
    [[gnu::always_inline]] void unpinch(const BlockStarts& at, int depth, std::size_t lowered, Bracket last) {
        const std::size_t* ways = endings(edges(), depth);
        const std::size_t* longer = endings(edges() + 1, depth);
        const std::size_t cc_size = depth >= 3 ? longer[-2] : 0;
        const std::size_t oo_size = last == Bracket::open ? 0 : longer[2];
        PlaneLanes* co = claim(task_.pinched_before, cc_size + longer[0] + oo_size) + cc_size;
        // The three runs read different blocks of the queue and write none, so their order does not matter.
        if (depth >= 3) {
            PlaneLanes* cc = co - longer[-2];
            run(AddBlock{turned(depth, lowered) + longer[-3], cc, longer[-2]},
                AddBlock{turned(depth - 1, lowered) + ways[-4], cc, ways[-3]},
                AddBlock{at.cc, cc + ways[-3], ways[-2] + ways[-1]}, Dequeue{cc, longer[-2]});
        }
        run(AddBlock{at.nc, co, longer[0]}, AddBlock{at.co, co + ways[-1], ways[0]},
            JoinOpening{at.cn, co + ways[-1] + ways[0], edges(), depth - 1}, Dequeue{co, longer[0]});
        if (last == Bracket::open) return;
        PlaneLanes* oo = co + longer[0];
        run(JoinOpening{at.nc, oo, edges() + 1, depth}, AddBlock{at.oo, oo + ways[1], ways[2]},
            JoinOpening{at.on, oo + ways[1] + ways[2], edges(), depth + 1}, Dequeue{oo, longer[2]});
    }

    template <class... Steps>
    [[gnu::always_inline]] static void run(const Steps&... steps) {
        run_steps<Vectors, Backwards>(steps...);
    }

    /// The next `size` places of a queue. Backwards it is used from its end.
    [[gnu::always_inline]] static PlaneLanes* claim(PlaneLanes*& queue, std::size_t size) {
        return Backwards ? queue -= size : std::exchange(queue, queue + size);
    }

    /// The first word of this prefix with the bracket that opened level `depth` turned to close instead.
    [[nodiscard]] PlaneLanes* turned(int depth, std::size_t lowered) const {
        return task_.values + (turned_[depth] + lowered);
    }

    CellTask task_;
    Monitor& monitor_;
    /// By depth: `number` less `lowered` at the bracket that opened that level, as if it had closed instead.
    std::array<std::size_t, widest_row + 2> turned_{};
};

template <class Vectors, bool Backwards, int FixedEdges = 2>
void sweep_cell(const CellTask& task, const RowCell& cell, Monitor& monitor) {
    if constexpr (FixedEdges != any_edges) {
        if (task.edges_after != FixedEdges)
            return sweep_cell<Vectors, Backwards, FixedEdges - 1>(task, cell, monitor);
    }
    using Cell = CellSweep<Vectors, Backwards, FixedEdges>;
    Cell sweep(task, monitor);
    if constexpr (FixedEdges == any_edges) {
        if (cell.chain) return Vectors::template run<Cell::run_chain>(&sweep, *cell.chain);
    }
    // Column 0 has no pinched states to read, so the walk starts as if after a closing bracket.
    Vectors::template run<Cell::walk>(&sweep, static_cast<int>(cell.column), 0, std::size_t{0},
                                      std::size_t{0}, Bracket::close);
}

template <bool Backwards>
void cross(const RowCell& cell, std::span<PlaneLanes> values, std::span<PlaneLanes> before,
           std::span<PlaneLanes> after, Monitor& monitor) {
    // A cell is taken if the depth after its left edge is odd.
    std::uint64_t outside = 0;
    for (unsigned at = 0; at < cell.part.cells; ++at)
        outside |= std::uint64_t{2U >> (cell.part.taken >> at & 1U)} << 2 * (cell.column - 1 - at);
    const CellTask task{.values = values.data(),
                        .pinched_before = before.data() + (Backwards ? before.size() : 0),
                        .pinched_after = after.data() + (Backwards ? after.size() : 0),
                        .edges_after = static_cast<int>(cell.width - 1 - cell.column),
                        .outside = outside};
    cell.direction.wide ? sweep_cell<detail::WideVectors, Backwards>(task, cell, monitor)
                        : sweep_cell<detail::BaselineVectors, Backwards>(task, cell, monitor);
}

}  // namespace

std::size_t pinched_states(unsigned width, unsigned column, RowPart part) {
    std::array<std::size_t, widest_row + 2> prefixes{1};  // By depth.
    for (unsigned edge = 0; edge < column; ++edge) {
        std::size_t lower = 0;
        for (unsigned depth = 0; depth <= edge + 1; ++depth) {
            const bool in_part = edge >= part.cells || depth % 2 == (part.taken >> edge & 1U);
            const std::size_t longer = lower + prefixes[depth] + prefixes[depth + 1];
            lower = std::exchange(prefixes[depth], in_part ? longer : 0);
        }
    }
    std::size_t pinched = 0;
    for (unsigned depth = 0; depth <= column; ++depth) {
        const std::size_t* ways = endings(static_cast<int>(width - 1 - column), static_cast<int>(depth));
        pinched += prefixes[depth] * (depth % 2 == 0 ? ways[-1] + ways[1] : ways[-2] + ways[0] + ways[2]);
    }
    return pinched;
}

void cross_cell(const RowCell& cell, std::span<PlaneLanes> values, std::span<PlaneLanes> pinched_before,
                std::span<PlaneLanes> pinched_after, Monitor& monitor) {
    assert(values.size() == row_states(cell.width) && cell.part.cells <= cell.column);
    assert(pinched_after.size() >= pinched_states(cell.width, cell.column, cell.part));
    assert(!cell.chain || (cell.column == 0 && cell.width > 3));
    cell.direction.backwards ? cross<true>(cell, values, pinched_before, pinched_after, monitor)
                             : cross<false>(cell, values, pinched_before, pinched_after, monitor);
    if (cell.width >= 12) monitor.poll();
}

}  // namespace cutwork::pieces::sweep
