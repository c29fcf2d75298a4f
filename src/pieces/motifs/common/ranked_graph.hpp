#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "pieces/motifs/common/network.hpp"

namespace cutwork::pieces::motifs {

/// A vertex's place in the order of falling degrees.
using Rank = std::uint32_t;
/// An edge as seen from one of its ends. The arcs from a vertex are numbered in a row.
using Arc = std::uint32_t;

/// A network renumbered by falling degree. Work on an edge that scans only the neighbours of its later end
/// then stays near linear in sparse graphs, whatever their hubs, and no vertex has more than √(2m) earlier
/// neighbours (Chiba and Nishizeki, 1985).
///
/// *Twins* are vertices that have the same neighbours, apart from each other, such as the leaves of a star.
/// Each class of twins has consecutive ranks.
class RankedGraph {
public:
    /// The vertices of `apart`, which rise, are taken for nobody's twins. Throws `LimitError` if there are
    /// 2^31 edges or more.
    RankedGraph(const Network& network, detail::Monitor& monitor, std::span<const Vertex> apart = {});

    [[nodiscard]] Rank size() const { return static_cast<Rank>(vertices_.size()); }
    [[nodiscard]] Arc arc_count() const { return starts_.back(); }
    [[nodiscard]] std::uint32_t degree(Rank rank) const { return starts_[rank + 1] - starts_[rank]; }
    [[nodiscard]] std::uint32_t greatest_degree() const { return size() == 0 ? 0 : degree(0); }
    [[nodiscard]] Vertex vertex(Rank rank) const { return vertices_[rank]; }

    /// In rising order, as are its two parts.
    [[nodiscard]] std::span<const Rank> neighbours(Rank rank) const {
        return {heads_.data() + starts_[rank], degree(rank)};
    }
    [[nodiscard]] std::span<const Rank> earlier(Rank rank) const {
        return neighbours(rank).first(earlier_[rank]);
    }
    [[nodiscard]] std::span<const Rank> later(Rank rank) const {
        return neighbours(rank).subspan(earlier_[rank]);
    }

    [[nodiscard]] Arc first_arc(Rank rank) const { return starts_[rank]; }
    /// The arc of an entry of `neighbours`, which must be given by reference and not as a copy.
    [[nodiscard]] Arc arc_at(const Rank& entry) const { return static_cast<Arc>(&entry - heads_.data()); }
    /// The arc between two neighbours, by binary search.
    [[nodiscard]] Arc arc_between(Rank tail, Rank head) const;

    [[nodiscard]] bool is_directed() const { return directed_; }
    /// Only in a directed graph.
    [[nodiscard]] Direction direction(Arc arc) const { return directions_[arc]; }

    /// How one vertex is joined to another, or 0 if it is not. Undirected edges go both ways.
    [[nodiscard]] Direction direction_between(Rank tail, Rank head) const;

    [[nodiscard]] std::uint32_t earlier_twins(Rank rank) const { return twins_[rank].earlier; }
    [[nodiscard]] std::uint32_t later_twins(Rank rank) const { return twins_[rank].later; }

private:
    struct Twins {
        std::uint32_t earlier = 0;
        std::uint32_t later = 0;
    };

    void rank_vertices(const Network& network, std::span<const Vertex> apart, detail::Monitor& monitor);

    bool directed_;
    std::vector<Vertex> vertices_;
    std::vector<Twins> twins_;
    std::vector<Arc> starts_;
    std::vector<std::uint32_t> earlier_;
    std::vector<Rank> heads_;
    std::vector<Direction> directions_;
};

}  // namespace cutwork::pieces::motifs
