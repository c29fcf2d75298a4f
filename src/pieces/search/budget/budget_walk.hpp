#pragma once

// Redelmeier's method (1981) under a budget. Whether a piece is wanted now depends on which vertices it
// holds, so the formulas that count whole subtrees do not apply, and each piece is visited. A branch is
// dropped if it costs too much already, or if not even the dearest vertices could bring it up to the least.

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "core/run/stop_poller.hpp"
#include "pieces/search/tree/ordered_graph.hpp"

namespace cutwork::pieces::search {

/// A problem's budget by position. The required vertices are paid for in advance, and so cost nothing here.
struct OrderedBudget {
    OrderedBudget(const OrderedGraph& graph, const Problem& problem);

    std::vector<Weight> costs;
    Weight least;
    Weight most;
    std::vector<Weight>
        cheapest;                 ///< For each n up to the greatest size, the least that n vertices can cost.
    std::vector<Weight> dearest;  ///< And the most.
    std::vector<Weight> from;     ///< For each position, the cost of all the vertices from it on.
};

/// A node of the search tree: its root, and then the place on the stack of each candidate that was taken.
using NodePath = std::vector<std::uint32_t>;

/// Stands at one node of the search tree, or above them all, where the piece is empty and the roots are the
/// children.
class BudgetWalk {
public:
    BudgetWalk(const OrderedGraph& graph, const Problem& problem, const OrderedBudget& budget);

    /// In the order taken.
    [[nodiscard]] std::span<const Vertex> piece() const { return piece_; }
    [[nodiscard]] bool is_wanted() const {
        return piece_.size() >= min_size_ && top().missing == 0 && top().cost >= budget_.least;
    }
    [[nodiscard]] Weight cost() const { return top().cost; }
    [[nodiscard]] std::size_t candidates() const { return top().end - top().next; }
    [[nodiscard]] NodePath path() const;
    /// The nodes entered and the neighbours looked at so far.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    void go_to(const NodePath& path);
    /// Enters the next child that may lead to a wanted piece. False if there is none.
    bool descend();
    void ascend();
    /// Goes to the next node in depth-first order, but not above the one of `floor` vertices. False if there
    /// is none. If the monitor throws, a later call goes on from the same place.
    bool advance(std::size_t floor, Monitor& monitor) {
        poller_.report_to(monitor);
        poller_.reach(steps_ * nanoseconds_a_step);
        for (; !descend(); ascend()) {
            if (piece_.size() == floor) return false;
        }
        return true;
    }

private:
    static constexpr std::uint64_t nanoseconds_a_step = 4;

    struct Node {
        Weight cost;
        Weight attainable;   ///< The cost of the piece and of all that has not been passed over.
        std::uint32_t next;  ///< The candidates still to try are [next, end) on the stack.
        std::uint32_t end;
        std::uint32_t attainable_size;
        std::uint32_t missing;   ///< Required vertices that the piece lacks.
        std::uint32_t taken_at;  ///< The last step of its path.
    };

    [[nodiscard]] const Node& top() const { return nodes_[piece_.size()]; }
    [[nodiscard]] Position next_candidate(const Node& node) const {
        return piece_.empty() ? node.next : stack_[node.next];
    }
    [[nodiscard]] bool may_take(const Node& node, Position vertex) const;
    void pass_over(Node& node, Position vertex) const;
    void take(Node& node, Position vertex);

    const OrderedGraph& graph_;
    const OrderedBudget& budget_;
    std::size_t min_size_;
    std::size_t max_size_;
    std::vector<Node> nodes_;  ///< By the size of the piece.
    std::vector<Vertex> piece_;
    std::vector<Position> stack_;
    std::vector<std::uint8_t> stacked_;  ///< By position, whether it is on the stack.
    std::uint64_t steps_ = 0;
    StopPoller poller_;
};

}  // namespace cutwork::pieces::search
