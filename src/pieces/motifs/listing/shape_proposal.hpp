#pragma once

#include <vector>

#include "pieces/motifs/listing/core_walker.hpp"

namespace cutwork::pieces::motifs {

/// Draws the pieces of a shape by rejection. The family is every core with any two vertices that have the
/// links of one of its endings, whether or not those two touch as they should. Its size is a sum of products,
/// which costs what a census does, and it holds each piece equally often.
class ShapeProposal {
public:
    /// The graph and the plan must outlive it.
    ShapeProposal(const RankedGraph& graph, const ShapePlan& plan, const Workers& workers);

    struct Outcome {
        std::vector<Piece> pieces;  ///< Those of the attempts that succeeded, in their order.
        std::uint64_t steps = 0;    ///< As `ShapeLister` counts them.
    };

    [[nodiscard]] bool is_empty() const { return size_ == 0; }
    /// The family must not be empty. Only the branches in which an attempt falls are walked again.
    [[nodiscard]] Outcome attempt(std::size_t attempts, std::uint64_t seed, const Workers& workers) const;

private:
    const RankedGraph& graph_;
    const ShapePlan& plan_;
    std::vector<Branch> branches_;
    std::vector<Count> sizes_;  // Of each branch's part of the family.
    Count size_;
};

}  // namespace cutwork::pieces::motifs
