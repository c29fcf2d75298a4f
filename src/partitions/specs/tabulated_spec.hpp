#pragma once

// Partitions within bounds, in two passes, as in Iwashita and Minato's subsetting of a diagram (2013).
//
// The first pass ignores populations, and so has far fewer states. Its diagram is kept as a table of *nodes*.
// A pass backwards removes the nodes that lead nowhere, which for a planar graph is all those whose parts
// would have to cross. It also finds, for each open part of a node, the range of populations from which it
// can still end within the bounds. The second pass is this spec. Its state is a node's number, as the key,
// and the populations.

#include <functional>
#include <vector>

#include "frontier/diagram/layer.hpp"
#include "partitions/specs/partition_spec.hpp"

namespace cutwork::partitions {

class TabulatedSpec final : public Spec {
public:
    struct Move {
        StateIndex child;
        ArcLabel label;
        PartChange change;
    };
    struct Node {
        std::uint32_t first_move;
        std::uint32_t first_range;
        std::uint32_t yet_to_begin;
    };
    /// The nodes before one step. A last, spare node ends the moves and ranges of the one before it.
    struct NodeLayer {
        explicit NodeLayer(MemoryBudget& budget)
            : nodes(budget), moves(budget), ranges(budget), move_ranges(budget), signatures(budget) {}

        Buffer<Node> nodes;
        Buffer<Move> moves;
        Buffer<PopulationRange> ranges;
        Buffer<Word> move_ranges;  ///< If `EqualParts` suits, the populations that each move allows.
        Buffer<Word> signatures;   ///< Each node as a state of the first pass.

        [[nodiscard]] std::size_t size() const { return nodes.size() - 1; }
        [[nodiscard]] std::span<const Move> moves_of(std::size_t node) const {
            return {moves.data() + nodes[node].first_move, moves.data() + nodes[node + 1].first_move};
        }
        [[nodiscard]] std::span<const PopulationRange> ranges_of(std::size_t node) const {
            return {ranges.data() + nodes[node].first_range, ranges.data() + nodes[node + 1].first_range};
        }
    };

    /// Makes the first pass, and shows `watch` each layer of it. The plan must outlive it. The options have
    /// no `most_ticks`.
    TabulatedSpec(const Plan& plan, SpecOptions options, MemoryBudget& budget, Monitor& monitor,
                  const std::function<void(const Layer&)>& watch);

    void expand(std::size_t step, const StateBatch& parents, Children& children) const override;
    [[nodiscard]] bool is_graded(std::size_t /*step*/) const override { return by_cuts_; }

    /// `step` may be one past the last. The first layer has the root alone, or nothing if there is no
    /// partition.
    [[nodiscard]] const NodeLayer& layer(std::size_t step) const { return layers_[step]; }
    [[nodiscard]] static StateIndex node_of(const Word* state) { return static_cast<StateIndex>(state[0]); }

    void load(std::size_t step, const Word* state, OpenParts& parts) const {
        rules_.load(state, static_cast<unsigned>(layers_[step].ranges_of(node_of(state)).size()), parts);
    }
    /// Writes the state that a move leads to, or returns false if it cannot end within the bounds.
    [[gnu::always_inline]] bool follow(std::size_t step, const OpenParts& parts, const Move& move,
                                       Word* child) const {
        const NodeLayer& next = layers_[step + 1];
        const Node& node = next.nodes[move.child];
        OpenParts after;
        if (!rules_.advance(parts, plan_.steps[step], move.change, node.yet_to_begin, after)) return false;
        bool in_range = true;
        for (unsigned part = 0; part < after.count; ++part)
            in_range &= next.ranges[node.first_range + part].holds(after.populations[part]);
        rules_.store(move.child, after, child);
        return in_range;
    }

    /// A rough number of states in the whole second pass. It is seldom too low, and may be a thousand times
    /// too high.
    [[nodiscard]] double estimated_states() const;

private:
    const Plan& plan_;
    PopulationRules rules_;
    bool by_cuts_;
    std::vector<NodeLayer> layers_;
};

}  // namespace cutwork::partitions
