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

#include "pieces/search/count/series.hpp"
#include "pieces/search/count/survey.hpp"

namespace cutwork::pieces::search {

class ClosedFormCounter {
public:
    static constexpr std::uint32_t depth = 4;

    /// The ways to add 0, 1, ... vertices.
    template <class Word>
    using Ways = std::array<Word, depth + 1>;

    explicit ClosedFormCounter(Survey::Scratch& scratch) : scratch_(&scratch) {}

    /// Entries past `branch.most` mean nothing. Sums wrap, which is harmless while the results
    /// are under 2^60 in a `std::uint64_t`; in a `DoubleWord` they always fit.
    template <class Word>
    [[nodiscard]] Ways<Word> count(const Branch& branch);

    /// About the steps that `count` would take, from a sample of its work that `offset` picks.
    [[nodiscard]] double sample_steps(const Branch& branch, std::uint64_t offset);

private:
    template <class Word>
    class Formula;

    Survey::Scratch* scratch_;
};

}  // namespace cutwork::pieces::search
