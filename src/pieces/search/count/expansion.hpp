#pragma once

// Counts the pieces of a branch by size, as a generating polynomial. At each node the `ComponentSplitter`
// picks a strategy: a closed form, a product over independent groups, or a *pivot*, which adds the count of
// the pieces that take one candidate to the count of those that pass over it.
//
// A stack of frames stands in for recursion, since a branch may be a million vertices deep. The arithmetic is
// in machine words wherever a bound shows that they suffice, which leaves `Count` only the top of the tree.

#include <cstdint>
#include <vector>

#include "pieces/search/count/closed_form_counter.hpp"
#include "pieces/search/count/component_splitter.hpp"
#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/series.hpp"
#include "pieces/search/tree/cut_vertices.hpp"
#include "pieces/search/tree/partial_piece.hpp"

namespace cutwork::pieces::search {

/// One worker's partial piece, with the scratch space of each technique that examines it.
struct Workspace {
    Workspace(const OrderedGraph& graph, Monitor& monitor) : Workspace(graph, Footprint(graph), monitor) {}
    Workspace(const OrderedGraph& graph, const Footprint& footprint, Monitor& monitor)
        : partial(graph, monitor),
          splitter(partial),
          survey(partial, footprint),
          closed_form(survey),
          cut_vertices(partial) {
        partial.work().set_workers(footprint.workers(monitor));
    }
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    PartialPiece partial;
    ComponentSplitter splitter;
    Survey::Scratch survey;
    ClosedFormCounter closed_form;
    CutVertices cut_vertices;
};

/// Whether the ways to grow `branch`, of all its sizes together, are sure to be under `limit`.
[[nodiscard]] bool has_fewer_ways(double limit, const PartialPiece& partial, const Branch& branch);

[[nodiscard]] inline bool fits_a_word(const PartialPiece& partial, const Branch& branch) {
    return has_fewer_ways(0x1p60, partial, branch);
}

/// `Number` is `std::uint64_t` or `Count`.
template <class Number>
class Expansion {
public:
    /// An expansion in `Count` hands what it can to `in_words`.
    explicit Expansion(Workspace& workspace, Expansion<std::uint64_t>* in_words = nullptr)
        : workspace_(&workspace), in_words_(in_words) {}

    /// The ways to grow a branch that has all its required vertices, by vertices added; valid until the next
    /// call. It may be `flat` only if every size is wanted. The branch's candidates end up in another order.
    const Series<Number>& count(const Branch& branch, bool flat);

private:
    struct Frame {
        enum class Kind : std::uint8_t {
            explore,       ///< Adds `branch` to the top series, raised by `shift`.
            start_factor,  ///< Explores `branch` into a new series.
            multiply,      ///< Multiplies the top two series, keeping the sizes of `branch`.
            collect,       ///< Adds the top series to the one below, raised by `shift`.
        };
        Kind kind;
        std::uint32_t shift;
        Branch branch;
        PartialPiece::Mark mark;
    };

    void explore(Branch branch, std::uint32_t shift, bool one_group);
    void add_closed_form(const Branch& branch, std::uint32_t shift);
    void add_nearly_all(const Branch& branch, std::uint32_t shift);
    void start_product(const Branch& branch, std::uint32_t shift);
    void multiply(const Branch& sizes);
    Series<Number>& push_series(const Branch& sizes);
    Series<Number>& top() { return series_[depth_ - 1]; }

    Workspace* workspace_;
    Expansion<std::uint64_t>* in_words_;
    std::vector<Frame> frames_;
    std::vector<Series<Number>> series_;  // The first `depth_` are in use; the rest keep their memory.
    std::size_t depth_ = 0;
    bool flat_ = false;
};

}  // namespace cutwork::pieces::search
