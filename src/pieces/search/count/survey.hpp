#pragma once

// The walks around a branch's candidates that the closed forms are made of, for the count and for the count
// by vertex. closed_form_counter.cpp gives the notation.

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/search/count/link_cache.hpp"
#include "pieces/search/tree/partial_piece.hpp"

namespace cutwork::pieces::search {

template <class Word>
[[nodiscard]] Word pairs(Word n) {
    return n * (n - 1) / 2;
}
template <class Word>
[[nodiscard]] Word triples(Word n) {
    return pairs(n) * (n - 2) / 3;
}

#if defined(__x86_64__)
template <class Formula>
[[gnu::target("popcnt"), gnu::flatten]] auto evaluate_with_popcnt(Formula& formula) {
    return formula.evaluate();
}
#endif

/// Counts bits by one instruction where the processor has it, which x86-64 does not promise.
template <class Formula>
auto evaluate_quickest(Formula formula) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("popcnt")) return evaluate_with_popcnt(formula);
#endif
    return formula.evaluate();
}

/// The base of a formula, which lives for one branch.
class Survey {
public:
    /// What a formula notes about a vertex. All but `paths` is zero between calls.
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

    /// The memory that one worker's surveys use in turn.
    struct Scratch {
        Scratch(PartialPiece& piece, const Footprint& footprint)
            : partial(piece),
              links(piece.graph(), footprint, piece.work()),
              notes(piece.graph().size()),
              boundary(notes.size() + 1),
              around(piece.graph().widest_from(0) / 64 + 1),
              zero_words(around.size()),
              rows(piece.graph().widest_from(0)) {}

        PartialPiece& partial;
        LinkCache links;
        std::vector<Note> notes;
        std::vector<Position> boundary;  // The free vertices that touch a candidate.
        std::vector<Neighbours> around;
        std::vector<std::uint64_t> zero_words;
        std::vector<std::span<const LinkWord>> rows;
        std::uint32_t path_ceiling = 0;
    };

protected:
    /// The words of one row of a link.
    using Row = std::span<const LinkWord>;

    Survey(Scratch& scratch, const Branch& branch)
        : scratch_(scratch),
          partial_(scratch.partial),
          notes_(scratch.notes.data()),
          candidates_(scratch.partial.candidates(branch)),
          most_(branch.most) {}

    static std::uint32_t ones(std::uint64_t bits) { return static_cast<std::uint32_t>(std::popcount(bits)); }

    /// Also notes a(u) and r(u) for each vertex of it.
    std::span<const Position> find_boundary() {
        Position* const boundary = scratch_.boundary.data();
        std::size_t size = 0;
        for (const Position v : candidates_) {
            assert(!partial_.is_free(v) && notes_[v].candidate == 0);
            notes_[v].candidate = 1;
            const std::uint32_t d = partial_.free_degree(v);
            if (d == 0) continue;
            for (const Position u : partial_.neighbours(v)) {
                const std::uint32_t free = partial_.freedom(u);
                boundary[size] = u;
                size += free & static_cast<std::uint32_t>(notes_[u].attached == 0);
                notes_[u].attached += free;
                notes_[u].attached_degrees += free * d;
            }
            steps_ += 2 * partial_.neighbours(v).size();
        }
        return {boundary, size};
    }

    void clear_notes(std::span<const Position> boundary) {
        for (const Position u : boundary) notes_[u].attached = notes_[u].attached_degrees = 0;
        for (const Position v : candidates_) notes_[v].candidate = 0;
    }

    /// A floor above every count of paths so far, with room for `paths` more: this spares clearing the counts
    /// between candidates.
    std::uint32_t raise_path_floor(std::uint32_t paths) {
        if (scratch_.path_ceiling > UINT32_MAX - paths) {
            for (Note& note : scratch_.notes) note.paths = 0;
            scratch_.path_ceiling = 0;
        }
        scratch_.path_ceiling += paths;
        return scratch_.path_ceiling - paths;
    }

    std::span<const LinkWord> link_of(Position vertex) { return scratch_.links.of(vertex); }

    /// Sorts the neighbours of `vertex` into free ones and candidates, for use with its link, and shows each
    /// to `visit`.
    template <class Visit>
    void classify_neighbours(Position vertex, const Visit& visit) {
        const std::span<const Position> neighbours = partial_.neighbours(vertex);
        const std::size_t words = (partial_.graph().neighbours(vertex).size() + 63) / 64;
        for (std::size_t word = 0; word < words; ++word) {
            Neighbours masks;
            for (std::size_t j = std::min(neighbours.size(), 64 * word + 64); j-- > 64 * word;) {
                masks.free = 2 * masks.free + partial_.freedom(neighbours[j]);
                masks.candidates = 2 * masks.candidates + notes_[neighbours[j]].candidate;
                visit(neighbours[j]);
            }
            scratch_.around[word] = masks;
        }
        steps_ += neighbours.size();
    }

    /// For each edge at a classified vertex that is in a triangle, gives `visit` its row of the link, 1 if
    /// its other end is free, and the free vertices and the candidates that touch both ends.
    template <class Visit>
    void for_each_row(Position vertex, const Visit& visit) {
        const std::span<const LinkWord> link = link_of(vertex);
        const std::size_t degree = partial_.neighbours(vertex).size();
        const Neighbours* const around = scratch_.around.data();
        // A link covers the whole graph. The neighbours that are in play come first, so later rows are
        // skipped.
        auto entry = link.begin();
        if (partial_.graph().neighbours(vertex).size() <= 64) {
            // Each row is one word. This leaves nothing for the general loop below.
            const Neighbours masks = *around;
            for (; entry != link.end() && entry->row < degree; ++entry)
                visit(Row(entry, 1), masks.free >> entry->row & 1, ones(entry->bits & masks.free),
                      ones(entry->bits & masks.candidates));
        }
        while (entry != link.end() && entry->row < degree) {
            const auto first = entry;
            const std::uint32_t row = entry->row;
            std::uint32_t free = 0;
            std::uint32_t candidates = 0;
            do {
                free += ones(entry->bits & around[entry->word].free);
                candidates += ones(entry->bits & around[entry->word].candidates);
            } while (++entry != link.end() && entry->row == row);
            visit(Row(first, entry), around[row / 64].free >> row % 64 & 1, free, candidates);
        }
        steps_ += 2 * static_cast<std::size_t>(entry - link.begin());
    }

    /// Which of 64 neighbours of the classified vertex are free, and which are candidates.
    [[nodiscard]] std::uint64_t free_columns(std::uint32_t word) const { return scratch_.around[word].free; }
    [[nodiscard]] std::uint64_t candidate_columns(std::uint32_t word) const {
        return scratch_.around[word].candidates;
    }
    [[nodiscard]] std::uint64_t free_before_diagonal(const LinkWord& entry) const {
        const std::uint64_t free = entry.bits & free_columns(entry.word);
        if (entry.word == entry.row / 64) return free & ((std::uint64_t{1} << (entry.row % 64)) - 1);
        return entry.word < entry.row / 64 ? free : 0;
    }
    /// Room for the rows of any link.
    Row* rows() { return scratch_.rows.data(); }
    /// Room for one row with all its words. They must be zero again afterwards.
    std::uint64_t* zero_words() { return scratch_.zero_words.data(); }

    Scratch& scratch_;
    PartialPiece& partial_;
    Note* notes_;
    std::span<const Position> candidates_;
    std::uint32_t most_;
    std::size_t steps_ = 0;
};

}  // namespace cutwork::pieces::search
