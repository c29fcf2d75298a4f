#pragma once

#include <vector>

#include "pieces/motifs/listing/core_walker.hpp"

namespace cutwork::pieces::motifs {

/// Yields each piece of a shape once. A piece is given only at the last of its rival pairs, and only if it
/// takes the first few of each class of twins. Then come all the other choices of those twins.
class ShapeLister {
public:
    /// The graph and the plan must outlive it. Cores that no pair could join to all of `required` are
    /// skipped, but a piece that it yields may still lack one. They must have no twins.
    ShapeLister(const RankedGraph& graph, const ShapePlan& plan, std::span<const Vertex> required);

    [[nodiscard]] bool is_done() const { return is_done_; }
    /// Works for some microseconds at most, unless a hub takes longer. Returns the piece that it found, in
    /// any order and until the next call, or else nothing.
    [[nodiscard]] std::span<const Vertex> advance();
    [[nodiscard]] std::uint64_t steps() const { return steps_ + cores_.steps(); }

private:
    void take_next_core();
    void take_next_ending();
    void take_next_outer();
    [[nodiscard]] bool is_wanted() const;
    [[nodiscard]] bool choose_next_twins();
    [[nodiscard]] std::span<const Vertex> vertices();

    const RankedGraph& graph_;
    std::vector<Rank> required_;
    std::vector<Branch> branches_;
    std::size_t next_branch_ = 0;
    CoreWalker cores_;
    bool is_done_ = false;
    std::uint64_t steps_ = 0;

    // Three nested loops within a core, each with the items that it has still to take. The outer vertex of a
    // pair is the one from the smaller class.
    std::span<const Ending> endings_;
    std::span<const Rank> outers_;
    std::span<const Rank> inners_;
    const Ending* ending_ = nullptr;
    unsigned outer_side_ = 0;
    std::array<std::vector<Rank>, 2> classes_;
    std::vector<Rank> piece_;  // The core, and then the pair.
    std::vector<Rank> twins_;  // The same, rising, while the choices of its twins are given. Else empty.
    std::vector<Vertex> vertices_;
};

}  // namespace cutwork::pieces::motifs
