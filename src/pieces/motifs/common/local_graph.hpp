#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/motifs/common/ranked_graph.hpp"

namespace cutwork::pieces::motifs {

/// The subgraph on one vertex's earlier neighbours, as a matrix of bits. Every clique lies in the local graph
/// of its last vertex, which has at most √(2m) members, so the matrix is never larger than the graph.
class LocalGraph {
public:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    explicit LocalGraph(const RankedGraph& graph) : graph_(&graph), members_(graph.size()) {}

    /// Builds the local graph of `centre`, whose member i is its earlier neighbour i, and calls
    /// `on_edge(member, other, arc)` with each edge as it is added.
    template <class OnEdge>
    void build(Rank centre, const OnEdge& on_edge) {
        const std::span<const Rank> ranks = graph_->earlier(centre);
        size_ = static_cast<std::uint32_t>(ranks.size());
        words_ = (size_ + word_bits - 1) / word_bits;
        rows_.assign(size_ * words_, 0);
        for (std::uint32_t member = 0; member < size_; ++member) {
            members_[ranks[member]] = member + 1;
            for (const Rank& neighbour : graph_->earlier(ranks[member])) {
                if (members_[neighbour] == 0) continue;
                const std::uint32_t other = members_[neighbour] - 1;
                rows_[member * words_ + other / word_bits] |= bit(other);
                rows_[other * words_ + member / word_bits] |= bit(member);
                on_edge(member, other, graph_->arc_at(neighbour));
            }
        }
        for (const Rank rank : ranks) members_[rank] = 0;
    }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    /// The length of a set of members.
    [[nodiscard]] std::size_t words() const { return words_; }
    [[nodiscard]] const Word* row(std::size_t member) const { return rows_.data() + member * words_; }
    [[nodiscard]] static Word bit(std::size_t member) { return Word{1} << member % word_bits; }

    /// What `survey` finds in a set of members.
    struct Survey {
        std::uint64_t members = 0;
        std::uint64_t edges = 0;
        std::uint32_t busiest = 0;  ///< A member with the most neighbours in the set.
    };

    [[nodiscard]] Survey survey(const Word* set) const;
    /// Fills in only the number of members.
    [[nodiscard]] Survey count_members(const Word* set) const {
        Survey found;
        for (const Word word : std::span(set, words_)) found.members += std::popcount(word);
        return found;
    }

private:
    const RankedGraph* graph_;
    std::vector<std::uint32_t> members_;  // By rank, counted from 1. All 0 between calls.
    std::vector<Word> rows_;
    std::uint32_t size_ = 0;
    std::size_t words_ = 0;
};

}  // namespace cutwork::pieces::motifs
