#pragma once

#include <cstdint>
#include <vector>

#include "pieces/motifs/visits/piece_walker.hpp"

namespace cutwork::pieces::motifs {

/// A shape in one word: the code of its canonical order, under a bit that marks the code's length.
using ShapeCode = std::uint32_t;

[[nodiscard]] ShapeCode code_of_shape(const SmallGraph& shape, bool directed);
[[nodiscard]] SmallGraph shape_with_code(ShapeCode code, bool directed);

/// Takes the census of one small graph after another, by a visit to each piece.
class ShapeVisitor {
public:
    struct Entry {
        ShapeCode shape = 0;
        std::uint32_t count = 0;
    };

    ShapeVisitor(const Network& network, unsigned least_size, unsigned greatest_size, Monitor& monitor);

    /// Appends the census of the vertices from `first` to before `end`, which no edge may leave. Once that
    /// has cost about what the formulas would, it appends nothing and returns false.
    [[nodiscard]] bool count(Vertex first, Vertex end, std::vector<Entry>& census);

private:
    [[nodiscard]] ShapeCode shape_of(StemCode code, unsigned size);
    void add(ShapeCode shape);

    const Network& network_;
    unsigned least_size_;
    unsigned greatest_size_;
    PieceWalker walker_;
    unsigned table_bits_;
    std::vector<Entry> table_;  // A hash table with room for every shape. It is empty between calls.
    std::vector<std::uint32_t> used_;
};

}  // namespace cutwork::pieces::motifs
