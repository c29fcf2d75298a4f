#pragma once

// The state that every search shares: a connected piece, grown a vertex at a time from its first vertex, the
// *root* (Redelmeier, "Counting polyominoes: yet another attack", 1981).
//
// A vertex after the root is *free* until the piece touches it. It is then a *candidate* (Redelmeier's
// untried set) until the search either takes it or passes over it. A vertex that was passed over is never
// offered again below that choice, so exactly one path of choices leads to each piece.
//
// Changes are undone in the reverse of their order, back to a `Mark`. Between calls these invariants hold,
// unless a search is using `set_free` on its own:
// - a vertex is free if and only if it comes after the root and is not in `touched_`;
// - for such a vertex, `degree` counts its neighbours after the root, and `free_degree` the free ones.

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "pieces/search/tree/ordered_graph.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// The ways to extend the piece grown so far by `least` to `most` vertices, each of them one of
/// the branch's candidates or joined to one through free vertices.
struct Branch {
    std::size_t first = 0;  ///< The candidates are [first, last) on the partial piece's stack.
    std::size_t last = 0;
    std::uint32_t least = 0;
    std::uint32_t most = 0;
    std::uint32_t reach = 0;          ///< No more vertices than this can join.
    std::uint32_t required_left = 0;  ///< Required vertices that the piece still lacks.

    [[nodiscard]] std::uint32_t width() const { return static_cast<std::uint32_t>(last - first); }
    /// Whether the piece is wanted as it stands.
    [[nodiscard]] bool may_stop() const { return least == 0 && required_left == 0; }
    /// False only if no larger piece is wanted.
    [[nodiscard]] bool may_grow() const {
        return first < last && most > 0 && least <= reach && required_left <= most;
    }

    /// The part of this branch that passes over its first `count` candidates.
    [[nodiscard]] Branch without_first(std::uint32_t count) const {
        return {first + count, last, least, most, reach - count, required_left};
    }
};

class PartialPiece {
public:
    /// A state that `rewind` can return to: the lengths of the three stacks.
    struct Mark {
        std::size_t taken = 0;
        std::size_t touched = 0;
        std::size_t stacked = 0;
    };

    PartialPiece(const OrderedGraph& graph, Monitor& monitor);

    /// Starts afresh at `root`, for pieces of the problem's sizes. The vertices before the root leave
    /// the graph, in time linear in the edges between the last root and this one.
    [[nodiscard]] Branch start_at(Position root, const Problem& problem);

    /// Adds `vertex`, a candidate that `rest` no longer holds, to the piece. The new branch has its own
    /// copy of the candidates.
    [[nodiscard]] Branch take(const Branch& rest, Position vertex) {
        Branch grown = copy(rest);
        extend(grown, vertex);
        return grown;
    }
    /// The part of `branch` that passes over its first `index` candidates and takes the next.
    [[nodiscard]] Branch child(const Branch& branch, std::uint32_t index) {
        return take(branch.without_first(index + 1), stack_[branch.first + index]);
    }
    /// Like `take`, but in place. The branch must be the newest that is still in use.
    void extend(Branch& branch, Position vertex);
    /// A branch that may reorder and remove candidates without disturbing `branch`.
    [[nodiscard]] Branch copy(const Branch& branch);
    /// Removes the candidate at `index` from `branch` and returns it.
    Position remove(Branch& branch, std::size_t index) {
        assert(index < branch.width() && branch.reach > 0);
        std::swap(stack_[branch.first + index], stack_[branch.last - 1]);
        --branch.reach;
        return stack_[--branch.last];
    }
    /// Makes room for `more` candidates. This is all that can throw when a branch is made.
    void reserve(std::size_t more);
    /// Keeps a free vertex out of every piece, until a rewind.
    void touch(Position vertex);

    [[nodiscard]] Mark mark() const { return {piece_.size(), touched_.size(), stacked_}; }
    void rewind(const Mark& mark);

    /// Changes `is_free` alone, for a search that needs no degrees and undoes the change itself.
    void set_free(Position vertex, bool free) { vertices_[vertex].free = free ? 1 : 0; }

    /// In the order taken.
    [[nodiscard]] std::span<const Position> piece() const { return piece_; }
    /// The vertices after the root that are not free, in the order touched.
    [[nodiscard]] std::span<const Position> touched() const { return touched_; }
    /// Valid until the next branch is made or extended.
    [[nodiscard]] std::span<Position> candidates(const Branch& branch) {
        return {stack_.data() + branch.first, branch.width()};
    }
    /// Orders the candidates: required ones, then by falling free degree, then by position. This leaves
    /// the least work to the later ones. Stored plans depend on it, so it must never change.
    void sort_busiest_first(const Branch& branch);

    /// The neighbours that come after the root, last first.
    [[nodiscard]] std::span<const Position> neighbours(Position vertex) const {
        return {adjacency_ + vertices_[vertex].first, vertices_[vertex].degree};
    }
    [[nodiscard]] bool is_free(Position vertex) const { return vertices_[vertex].free != 0; }
    /// 1 for a free vertex, else 0, for loops that must not branch.
    [[nodiscard]] std::uint32_t freedom(Position vertex) const { return vertices_[vertex].free; }
    [[nodiscard]] std::uint32_t free_degree(Position vertex) const { return vertices_[vertex].free_degree; }

    [[nodiscard]] Position root() const { return floor_ - 1; }
    [[nodiscard]] const OrderedGraph& graph() const { return *graph_; }
    [[nodiscard]] WorkCounter& work() { return work_; }

private:
    struct VertexState {
        std::uint32_t first;  // Where its neighbours begin in `adjacency_`.
        std::uint32_t degree;
        std::uint32_t free_degree;
        std::uint32_t free;
    };

    void move_floor(Position floor);

    const OrderedGraph* graph_;
    const Position* adjacency_;
    WorkCounter work_;
    std::vector<VertexState> vertices_;
    std::vector<Position> piece_;
    std::vector<Position> touched_;  // The vertices that are no longer free, in that order.
    std::vector<Position> stack_;    // The candidates of every branch in use, in the first `stacked_` places.
    std::size_t stacked_ = 0;
    Position floor_ = 0;  // The first vertex that has not left the graph.
};

}  // namespace cutwork::pieces::search
