#pragma once

// Finds the pieces of one shape as the census counts them: each is a *core*, which is a piece two vertices
// smaller, and a *pair* of its neighbours. Only the cores that can be part of the shape are visited, and
// their histograms of links show at once which have no pair to offer.
//
// One pair of the shape is chosen. Its automorphisms may carry that pair to others, its *rivals*, so every
// piece of the shape is met equally often: once for each.

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "pieces/motifs/count/stem_walker.hpp"

namespace cutwork::pieces::motifs {

/// The pairs that make the shape from a core with some code.
struct Ending {
    std::array<Link, 2> links{};
    Direction between = 0;      ///< From the first to the second, or 0 if they must not touch.
    bool is_symmetric = false;  ///< Whether the two may change places.
    /// By their places in the piece, in which the pair follows the core.
    std::vector<std::pair<std::uint8_t, std::uint8_t>> rivals;
};

class ShapePlan {
public:
    /// The shape is connected, and has at least three vertices.
    ShapePlan(const SmallGraph& shape, bool directed);

    [[nodiscard]] unsigned core_size() const { return core_size_; }
    /// Whether a stem can grow into a core, or is one.
    [[nodiscard]] bool leads_to_core(StemCode code) const { return leads_to_core_[code]; }
    [[nodiscard]] std::span<const Ending> endings(StemCode core) const { return endings_[core]; }

private:
    unsigned core_size_;
    std::vector<bool> leads_to_core_;
    std::vector<std::vector<Ending>> endings_;
};

/// Moves from core to core in short steps, so that a stream can stop anywhere. Like `StemWalker`, it takes
/// only the first few of each class of twins.
class CoreWalker {
public:
    CoreWalker(const RankedGraph& graph, const ShapePlan& plan);

    /// The branch before must be done.
    void start(Branch branch);
    [[nodiscard]] bool is_done() const { return depth_ == 0 && next_[0] == 1; }
    /// Takes one step, and returns the endings of the core that it has reached, if any.
    [[nodiscard]] std::span<const Ending> step();
    /// The neighbours that it has looked at.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    [[nodiscard]] std::span<const Rank> core() const { return std::span(core_).first(depth_); }
    /// How many cores this one stands for.
    [[nodiscard]] DoubleWord weight() const { return stems_[depth_].weight; }
    [[nodiscard]] Link link_of(Rank vertex) const { return walker_.links()[vertex]; }
    [[nodiscard]] std::uint32_t class_size(Link link) const { return walker_.histogram()[link]; }
    /// The shortest list of neighbours that holds all the vertices with this link.
    [[nodiscard]] std::span<const Rank> around(Link link) const;
    /// Replaces `members` by those vertices.
    void gather(Link link, std::vector<Rank>& members);

private:
    const RankedGraph& graph_;
    const ShapePlan& plan_;
    Monitor unwatched_;  // A step must not be cut short, so the caller polls between steps.
    StemWalker walker_;
    Branch branch_;
    unsigned depth_ = 0;
    std::array<Rank, largest_shape> core_{};
    std::array<StemWalker::Stem, largest_shape> stems_;
    std::array<std::size_t, largest_shape> next_ = {1};  // For each stem, the candidate to try next.
    std::uint64_t steps_ = 0;
};

}  // namespace cutwork::pieces::motifs
