#include "pieces/motifs/count/stem_walker.hpp"

#include <algorithm>
#include <cassert>

#include "cutwork/error.hpp"

namespace cutwork::pieces::motifs {

StemCode encode(const SmallGraph& graph, bool directed) {
    StemCode code = 0;
    for (unsigned v = 1, shift = 0; v < graph.size; ++v) {
        for (unsigned u = 0; u < v; ++u, shift += directed ? 2 : 1) {
            if (graph.has_arc(u, v)) code |= StemCode{outward} << shift;
            if (directed && graph.has_arc(v, u)) code |= StemCode{inward} << shift;
        }
    }
    return code;
}

SmallGraph decode(StemCode code, unsigned size, bool directed) {
    SmallGraph graph{.size = size};
    for (unsigned v = 1; v < size; ++v) {
        for (unsigned u = 0; u < v; ++u, code >>= directed ? 2U : 1U) {
            if ((code & outward) != 0) graph.add_arc(u, v);
            if ((code & (directed ? inward : outward)) != 0) graph.add_arc(v, u);
        }
    }
    return graph;
}

std::vector<Branch> branches_of(const RankedGraph& graph, unsigned stem_size) {
    // Each slice of a root scans its neighbours anew, which only a search of some depth repays.
    const std::size_t most_slices = stem_size < 2 ? 1 : stem_size == 2 ? 64 : 1024;
    constexpr std::size_t least_slice = 8;
    std::vector<Branch> branches;
    for (Rank root = 0; root < graph.size(); ++root) {
        if (graph.earlier_twins(root) != 0) continue;
        const auto unlike = static_cast<std::size_t>(std::ranges::count_if(
            graph.later(root), [&](Rank rank) { return graph.earlier_twins(rank) == 0; }));
        const auto slices =
            static_cast<std::uint16_t>(std::clamp<std::size_t>(unlike / least_slice, 1, most_slices));
        for (std::uint16_t slice = 0; slice < slices; ++slice) branches.push_back({root, slice, slices});
    }
    return branches;
}

StemWalker::StemWalker(const RankedGraph& graph, unsigned stem_size, Monitor& monitor)
    : graph_(graph),
      stem_size_(stem_size),
      poller_(monitor),
      links_(graph.size()),
      candidates_(graph.size() + 1) {
    assert(1U << stem_size * (graph.is_directed() ? 2 : 1) <= in_stem);
}

StemWalker::Stem StemWalker::take(const Stem& stem, std::size_t index, unsigned depth) {
    const Rank vertex = stem.candidates[index];
    const StemCode code = stem.code | StemCode{links_[vertex]} << code_bits(depth, graph_.is_directed());
    flip(vertex, in_stem);

    // A twin becomes a candidate only once the twin before it is in the stem. For the root's twin, that is
    // before it has any link, so it waits to be reached like a vertex with no twins.
    const Rank root = branch_.root;
    Rank* end = candidates_.data() + (stem.candidates.data() - candidates_.data()) + stem.candidates.size();
    if (depth > 0 && graph_.later_twins(vertex) != 0) *end++ = vertex + 1;
    for (const Rank& neighbour : graph_.neighbours(vertex)) {
        const unsigned may_join = static_cast<unsigned>(graph_.earlier_twins(neighbour) == 0) |
                                  static_cast<unsigned>(neighbour == root + 1);
        *end = neighbour;
        end += may_join & static_cast<unsigned>(links_[neighbour] == 0) &
               static_cast<unsigned>(neighbour > root);
        flip(neighbour, link_along(neighbour, depth));
    }
    poller_.spend(8 * graph_.degree(vertex));
    return {code, weight_with(stem.weight, vertex), {stem.candidates.data() + index + 1, end}};
}

void StemWalker::put_back(Rank vertex, unsigned depth) {
    for (const Rank& neighbour : graph_.neighbours(vertex)) flip(neighbour, link_along(neighbour, depth));
    flip(vertex, in_stem);
}

Link StemWalker::link_along(const Rank& neighbour, unsigned depth) const {
    return static_cast<Link>(graph_.is_directed() ? graph_.direction(graph_.arc_at(neighbour)) << 2 * depth
                                                  : 1 << depth);
}

void StemWalker::flip(Rank vertex, Link bits) {
    const Link before = links_[vertex];
    links_[vertex] = before ^ bits;
    --histogram_[before];
    ++histogram_[before ^ bits];
}

DoubleWord StemWalker::weight_with_twin(DoubleWord weight, Rank vertex) const {
    // With j of its s twins taken, the weight has the factor C(s, j), which now becomes C(s, j + 1).
    if (__builtin_mul_overflow(weight, graph_.later_twins(vertex) + 1, &weight))
        throw LimitError(
            "the graph has too many vertices with the same neighbours for a census of this size");
    return weight / (graph_.earlier_twins(vertex) + 1);
}

}  // namespace cutwork::pieces::motifs
