#pragma once

// For each vertex, counts the ways to add up to four more vertices to a piece that include that one. These
// are to the closed forms of count/closed_form_counter.hpp what a vertex's orbits are to a census (Hočevar
// and Demšar, "A combinatorial approach to graphlet counting", 2014), and they take the same two steps out
// from the candidates. closed_form_by_vertex.cpp derives them.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/search/count/expansion.hpp"

namespace cutwork::pieces::search {

/// `Word` is `std::uint64_t`, or for the branches that do not fit that, `DoubleWord`.
template <class Word>
class ClosedFormByVertex {
public:
    static constexpr std::uint32_t depth = ClosedFormCounter::depth;

    /// By size, the ways to grow a branch that hold a free vertex are its `ways` plus the `onward` of all its
    /// neighbours. For a candidate they are its `ways` alone.
    struct Share {
        /// These wrap, and are to be read with a sign: `onward` counts too many, and they make up for it.
        ClosedFormCounter::Ways<Word> ways{};
        /// The paths from a candidate that end here and are one vertex short. Each goes on to every free
        /// neighbour, and those are too many to visit for each branch.
        ClosedFormCounter::Ways<Word> onward{};
        Word twice_four = 0;  ///< Scratch: the terms of `ways[4]` that are found twice.
    };

    explicit ClosedFormByVertex(Workspace& workspace);

    /// The ways to grow the branch. Entries past `branch.most` mean nothing, here and in the shares.
    [[nodiscard]] ClosedFormCounter::Ways<DoubleWord> count(const Branch& branch);

    /// After `count`: the vertices that have a share.
    [[nodiscard]] std::span<const Position> vertices() const { return {vertices_.data(), size_}; }
    [[nodiscard]] const Share& operator[](Position vertex) const { return shares_[vertex]; }

private:
    class Formula;

    /// What a vertex of the boundary passes to each of its candidates, apart from its notes.
    struct Message {
        Word triangles = 0;  // B(u)
        Word four = 0;       // A term of their `ways[4]`.
    };

    Workspace* workspace_;
    std::vector<Share> shares_;
    std::vector<Message> messages_;
    std::vector<std::uint32_t> shared_;  // i(v,u), by the row of u in the link of v.
    std::vector<Word> by_column_;  // Terms of `ways[4]` on their way to the neighbours of u; else zeros.
    std::vector<Position> vertices_;
    std::size_t size_ = 0;
};

/// Whether each share of a branch of at most four vertices is sure to fit 64 bits, with a sign.
[[nodiscard]] bool shares_fit_a_word(const PartialPiece& partial, const Branch& branch);

template <class Word>
[[nodiscard]] bool is_negative(Word share) {
    return share >> (8 * sizeof(Word) - 1) != 0;
}

}  // namespace cutwork::pieces::search
