#pragma once

// Union-find with path halving (Tarjan and van Leeuwen, "Worst-case analysis of set union algorithms", 1984).
// The caller says which root survives a union, because each user keeps data of its own at the roots. Without
// union by rank, an operation takes amortised logarithmic time.

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace cutwork::graph {

class DisjointSets {
public:
    /// Each of the elements 0 to `size - 1` is a set of its own.
    explicit DisjointSets(std::size_t size = 0) { reset(size); }

    /// Starts again, in the memory that it has.
    void reset(std::size_t size) {
        parents_.resize(size);
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    [[nodiscard]] bool is_root(std::uint32_t element) const { return parents_[element] == element; }

    /// The root of the set that holds `element`.
    [[nodiscard]] std::uint32_t find(std::uint32_t element) {
        while (!is_root(element)) element = parents_[element] = parents_[parents_[element]];
        return element;
    }

    /// Joins the sets of two different roots. `kept` is the root of the union.
    void link(std::uint32_t kept, std::uint32_t absorbed) {
        assert(kept != absorbed && is_root(kept) && is_root(absorbed));
        parents_[absorbed] = kept;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace cutwork::graph
