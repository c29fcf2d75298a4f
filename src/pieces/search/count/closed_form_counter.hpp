#pragma once

// Counts the ways to add up to four more vertices to a piece, without visiting any of them.
//
// The ways are classed by how many of the new vertices are candidates. Each class is a sum of degrees,
// triangles, four-cycles and four-cliques next to the candidates, so the cost is that of walking two steps
// out from them. Four-vertex graphlets are counted from the same quantities (Ahmed, Neville, Rossi and
// Duffield, "Efficient graphlet counting for large networks", 2015). closed_form_counter.cpp derives the
// formulas.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/search/count/link_cache.hpp"
#include "pieces/search/count/series.hpp"
#include "pieces/search/tree/partial_piece.hpp"

namespace cutwork::pieces::search {

class ClosedFormCounter {
public:
    static constexpr std::uint32_t depth = 4;

    /// The ways to add 0, 1, ... vertices.
    template <class Word>
    using Ways = std::array<Word, depth + 1>;

    explicit ClosedFormCounter(PartialPiece& partial);

    /// Entries past `branch.most` mean nothing. Sums wrap, which is harmless while the results
    /// are under 2^60 in a `std::uint64_t`; in a `DoubleWord` they always fit.
    template <class Word>
    [[nodiscard]] Ways<Word> count(const Branch& branch);

    /// About the steps that `count` would take, from a sample of its work that `offset` picks.
    [[nodiscard]] double sample_steps(const Branch& branch, std::uint64_t offset);

    class Survey;

private:
    template <class Word>
    class Formula;

    /// What the formula notes about a vertex. All but `paths` is zero between calls.
    struct Note {
        std::uint32_t attached = 0;          // The candidates that touch this free vertex.
        std::uint32_t attached_degrees = 0;  // The sum of their free degrees.
        std::uint32_t candidate = 0;
        std::uint32_t paths = 0;  // Two-step paths that end here, counted up from a floor.
    };

    /// 64 neighbours of one vertex, by their index in its list.
    struct Neighbours {
        std::uint64_t free = 0;
        std::uint64_t candidates = 0;
    };

    PartialPiece* partial_;
    LinkCache links_;
    std::vector<Note> notes_;
    std::vector<Position> boundary_;  // The free vertices that touch a candidate.
    std::vector<Neighbours> around_;
    std::vector<std::uint64_t> shared_;
    std::vector<std::span<const LinkWord>> rows_;
    std::uint32_t path_ceiling_ = 0;
};

}  // namespace cutwork::pieces::search
