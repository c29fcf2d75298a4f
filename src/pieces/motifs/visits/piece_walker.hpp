#pragma once

// Visits every small piece, by Wernicke's ESU (2006), in the network just as it is numbered. It prepares
// nothing, so on a graph with few pieces, such as a molecule, it has ended before the formulas could begin.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/motifs/count/stem_walker.hpp"

namespace cutwork::pieces::motifs {

class PieceWalker {
public:
    PieceWalker(const Network& network, unsigned greatest_size, Monitor& monitor)
        : network_(network), greatest_size_(greatest_size), poller_(monitor) {}

    /// Calls `visit(code, piece)` with each piece among the vertices from `first` to before `end`, which no
    /// edge may leave. The piece is a span of fixed length, in the order of the code. Returns false if it
    /// gave up, since it had taken `allowed` steps, each a piece or a look at a neighbour.
    template <class Visit>
    bool walk(Vertex first, Vertex end, std::int64_t allowed, const Visit& visit) {
        first_ = first;
        steps_left_ = allowed;
        links_.resize(end - first);
        candidates_.resize(end - first + 1);
        for (Vertex root = first; root < end && steps_left_ >= 0; ++root) {
            const std::int64_t before = steps_left_;
            candidates_[0] = root;
            extend<0>(0, candidates_.data(), candidates_.data() + 1, visit);
            poller_.spend(4 * (before - steps_left_));
        }
        return steps_left_ >= 0;
    }

    /// For work of the visitor's own.
    void spend(std::int64_t steps) { steps_left_ -= steps; }

private:
    /// Adds each candidate in turn to a piece of `Depth` vertices.
    template <unsigned Depth, class Visit>
    void extend(StemCode code, const Vertex* next, Vertex* end, const Visit& visit) {
        const unsigned shift = code_bits(Depth, network_.is_directed());
        const bool is_last = Depth + 1 == greatest_size_;
        steps_left_ -= end - next;
        for (; next != end && steps_left_ >= 0; ++next) {
            const Vertex vertex = piece_[Depth] = *next;
            const StemCode grown = code | StemCode{links_[vertex - first_]} << shift;
            visit(grown, std::span<const Vertex, Depth + 1>(piece_.data(), Depth + 1));
            if constexpr (Depth + 1 < largest_shape) {
                if (is_last) continue;
                extend<Depth + 1>(grown, next + 1, flip_links(vertex, Depth, end), visit);
                flip_links(vertex, Depth, end);
            }
        }
    }

    /// Links a vertex to its neighbours, or unlinks it. Those that had no link become candidates, from `end`
    /// on.
    Vertex* flip_links(Vertex vertex, unsigned depth, Vertex* end) {
        const std::span<const Vertex> neighbours = network_.graph().neighbours(vertex);
        const bool directed = network_.is_directed();
        const Vertex first = first_;
        const Vertex root = piece_[0];
        Link* links = links_.data();
        for (std::size_t index = 0; index < neighbours.size(); ++index) {
            const Vertex neighbour = neighbours[index];
            const Link before = links[neighbour - first];
            *end = neighbour;
            end += static_cast<unsigned>(before == 0) & static_cast<unsigned>(neighbour > root);
            links[neighbour - first] = static_cast<Link>(
                before ^ (directed ? network_.direction(vertex, index) << 2 * depth : 1 << depth));
        }
        steps_left_ -= std::ssize(neighbours);
        return end;
    }

    const Network& network_;
    unsigned greatest_size_;
    StopPoller poller_;
    Vertex first_ = 0;
    std::int64_t steps_left_ = 0;
    std::array<Vertex, largest_shape> piece_{};
    std::vector<Link> links_;         // From the first vertex on. All 0 between calls.
    std::vector<Vertex> candidates_;  // A stack, as in `StemWalker`.
};

}  // namespace cutwork::pieces::motifs
