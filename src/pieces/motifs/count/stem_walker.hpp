#pragma once

// Visits each piece of a given size once, by Wernicke's ESU (2006): a piece grows from its earliest vertex,
// and once a candidate has been tried, the later branches do without it. The last vertex is left to the
// caller, who is given the *stem* before it together with all the candidates that could end it.
//
// Twins are interchangeable, so only the pieces that use the first few of each class are visited. Each has a
// *weight*, the number of pieces that it stands for.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/platform/double_word.hpp"
#include "numbers/random.hpp"
#include "pieces/motifs/common/ranked_graph.hpp"
#include "pieces/motifs/common/workers.hpp"

namespace cutwork::pieces::motifs {

/// How a vertex is joined to the stem: a bit for each of the stem's vertices, or in a directed graph a
/// `Direction` for each, as seen from the stem.
using Link = std::uint8_t;

/// A stem's own shape: the links of its vertices to those before them, one after another from the lowest bit.
using StemCode = std::uint32_t;

/// Where the link of the vertex at `depth` starts in a code, and so the length of a code of that many
/// vertices.
[[nodiscard]] constexpr unsigned code_bits(unsigned depth, bool directed) {
    return depth * (depth - 1) / (directed ? 1 : 2);
}

[[nodiscard]] StemCode encode(const SmallGraph& graph, bool directed);
[[nodiscard]] SmallGraph decode(StemCode code, unsigned size, bool directed);

/// The part of the search that starts at `root`, and whose second vertex is every `slices`th candidate.
struct Branch {
    Rank root = 0;
    std::uint16_t slice = 0;
    std::uint16_t slices = 1;
};

/// Branches that cover the search, fine enough to keep many threads busy.
[[nodiscard]] std::vector<Branch> branches_of(const RankedGraph& graph, unsigned stem_size);

class StemWalker {
public:
    /// Is set in the links of the stem's own vertices.
    static constexpr Link in_stem = 0x80;

    struct Stem {
        StemCode code = 0;
        DoubleWord weight = 1;
        std::span<const Rank> candidates;
    };

    StemWalker(const RankedGraph& graph, unsigned stem_size, Monitor& monitor);

    /// Calls `visit(stem)` with each stem of the branch.
    template <class Visit>
    void walk(Branch branch, const Visit& visit) {
        descend(start(branch), 0, visit);
    }

    /// An unbiased estimate of the sum of `cost(candidate)` over the candidates of all stems that start at
    /// `root`, from one random path (Knuth, 1975).
    template <class Cost>
    [[nodiscard]] double probe(Rank root, numbers::Random& random, const Cost& cost) {
        return probe(start({root}), 0, random, cost);
    }

    /// Each vertex's link to the stem.
    [[nodiscard]] const Link* links() const { return links_.data(); }
    /// How many vertices have each link. The entry for no link at all means nothing.
    [[nodiscard]] const std::uint32_t* histogram() const { return histogram_.data(); }
    [[nodiscard]] StopPoller& poller() { return poller_; }

    /// The weight of a stem once `vertex` has joined it.
    [[nodiscard]] DoubleWord weight_with(DoubleWord weight, Rank vertex) const {
        const bool has_twins = (graph_.earlier_twins(vertex) | graph_.later_twins(vertex)) != 0;
        return has_twins ? weight_with_twin(weight, vertex) : weight;
    }

    // The moves of `walk`, for a caller that keeps its own stack.

    /// The empty stem, whose one candidate is the root.
    Stem start(Branch branch) {
        branch_ = branch;
        candidates_[0] = branch.root;
        return {.candidates = {candidates_.data(), 1}};
    }
    /// Adds the candidate at `index` to a stem of `depth` vertices, and passes over those before it.
    [[nodiscard]] Stem take(const Stem& stem, std::size_t index, unsigned depth);
    void put_back(Rank vertex, unsigned depth);

private:
    template <class Visit>
    void descend(const Stem& stem, unsigned depth, const Visit& visit) {
        if (depth == stem_size_) return visit(stem);
        const std::size_t stride = depth == 1 ? branch_.slices : 1;
        for (std::size_t index = depth == 1 ? branch_.slice : 0; index < stem.candidates.size();
             index += stride) {
            descend(take(stem, index, depth), depth + 1, visit);
            put_back(stem.candidates[index], depth);
        }
    }

    template <class Cost>
    double probe(const Stem& stem, unsigned depth, numbers::Random& random, const Cost& cost) {
        if (stem.candidates.empty()) return 0;
        const std::size_t index = random.below(stem.candidates.size());
        const auto width = static_cast<double>(stem.candidates.size());
        if (depth == stem_size_) return width * cost(stem.candidates[index]);
        const double below = probe(take(stem, index, depth), depth + 1, random, cost);
        put_back(stem.candidates[index], depth);
        return width * below;
    }

    /// What a neighbour's link gains from the stem's vertex at `depth`, along the arc between them.
    [[nodiscard]] Link link_along(const Rank& neighbour, unsigned depth) const;
    void flip(Rank vertex, Link bits);
    [[nodiscard]] DoubleWord weight_with_twin(DoubleWord weight, Rank vertex) const;

    const RankedGraph& graph_;
    unsigned stem_size_;
    StopPoller poller_;
    Branch branch_;
    std::vector<Link> links_;
    std::array<std::uint32_t, 256> histogram_{};
    std::vector<Rank> candidates_;  // A stack. Each stem's candidates end where those of the next begin.
};

}  // namespace cutwork::pieces::motifs
