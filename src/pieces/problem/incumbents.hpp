#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "pieces/problem/edge_weights.hpp"

namespace cutwork::pieces {

struct WeighedPiece {
    Weight weight = 0;
    Piece vertices;  ///< Rising.

    /// The heavier comes first.
    friend bool operator<(const WeighedPiece& a, const WeighedPiece& b) {
        return a.weight != b.weight ? a.weight > b.weight : a.vertices < b.vertices;
    }
};

/// The heaviest distinct pieces found so far, up to a number that is wanted. Among equals the earlier stays.
class Incumbents {
public:
    /// The weights are of the whole graph, and must outlive this. With `edge_weights`, a piece is still known
    /// by its vertices, and weighs what it does with its best edges.
    Incumbents(std::span<const Weight> weights, std::size_t wanted, const EdgeWeights* edge_weights = nullptr)
        : weights_(weights), edge_weights_(edge_weights), wanted_(wanted) {
        assert(wanted > 0);
    }

    [[nodiscard]] std::span<const Weight> weights() const { return weights_; }
    [[nodiscard]] const EdgeWeights* edge_weights() const { return edge_weights_; }
    [[nodiscard]] std::size_t wanted() const { return wanted_; }
    [[nodiscard]] const std::set<WeighedPiece>& pieces() const { return pieces_; }
    [[nodiscard]] double bytes() const { return static_cast<double>(bytes_); }
    /// The weight that a new piece must exceed. Empty while there is room for any.
    [[nodiscard]] std::optional<Weight> threshold() const {
        return pieces_.size() < wanted_ ? std::nullopt : std::optional(pieces_.rbegin()->weight);
    }

    [[nodiscard]] WeighedPiece weigh(Piece piece) const {
        std::ranges::sort(piece);
        Weight weight = edge_weights_ != nullptr ? edge_weights_->best_links(piece).weight : 0;
        for (const Vertex vertex : piece) weight += weights_[vertex];
        return {weight, std::move(piece)};
    }

    void offer(Piece piece) {
        assert(!piece.empty());
        WeighedPiece weighed = weigh(std::move(piece));
        if (const std::optional<Weight> least = threshold(); least && weighed.weight <= *least) return;
        if (const auto [place, is_new] = pieces_.insert(std::move(weighed)); is_new)
            bytes_ += bytes_of(*place);
        if (pieces_.size() > wanted_) bytes_ -= bytes_of(pieces_.extract(std::prev(pieces_.end())).value());
    }

private:
    static std::size_t bytes_of(const WeighedPiece& piece) {
        return 2 * sizeof(WeighedPiece) + piece.vertices.size() * sizeof(Vertex);
    }

    std::span<const Weight> weights_;
    const EdgeWeights* edge_weights_;
    std::size_t wanted_;
    std::set<WeighedPiece> pieces_;
    std::size_t bytes_ = 0;
};

}  // namespace cutwork::pieces
