#pragma once

#include <cstdint>

#include "pieces/search/count/expansion.hpp"
#include "pieces/search/tree/required_vertex_branching.hpp"

namespace cutwork::pieces::search {

/// Counts any branch, on one thread. After a throw it must not be used again.
class BranchCounter {
public:
    BranchCounter(const OrderedGraph& graph, Monitor& monitor)
        : BranchCounter(graph, Footprint(graph), monitor) {}
    BranchCounter(const OrderedGraph& graph, const Footprint& footprint, Monitor& monitor)
        : workspace_(graph, footprint, monitor),
          branching_(workspace_.partial),
          in_words_(workspace_),
          in_counts_(workspace_, &in_words_) {}

    [[nodiscard]] PartialPiece& partial() { return workspace_.partial; }
    [[nodiscard]] Workspace& workspace() { return workspace_; }

    /// Visits branches that have all the required vertices, and between them the pieces of `branch`. Leaves
    /// the partial piece as it was.
    template <class Visit>
    void for_each_complete(const Branch& branch, const Visit& visit) {
        const PartialPiece::Mark start = partial().mark();
        branching_.start(partial().copy(branch));
        while (const std::optional<Branch> complete = branching_.next()) {
            visit(*complete);
            partial().work().spend(steps_a_branch);
        }
        partial().rewind(start);
    }

    /// Adds to `sizes` what `Expansion::count` gives, raised by `shift`.
    template <class Number>
    void add_ways(const Branch& branch, std::uint32_t shift, bool flat, Series<Number>& sizes) {
        if (fits_a_word(partial(), branch)) {
            sizes.add(shift, in_words_.count(branch, flat));
        } else {
            sizes.add(shift, in_counts_.count(branch, flat));
        }
    }

    /// Adds the branch's pieces to `sizes`, by their whole size.
    void add(const Branch& branch, Series<Count>& sizes) {
        for_each_complete(branch, [&](const Branch& complete) {
            const bool flat = sizes.is_flat() && complete.least == 0 && complete.most >= complete.reach;
            add_ways(complete, static_cast<std::uint32_t>(partial().piece().size()), flat, sizes);
        });
    }

    /// The number of pieces in a branch.
    [[nodiscard]] Count total(const Branch& branch) {
        Series<Count> sum;
        sum.reset(0, 0, true);
        add(branch, sum);
        return sum.end() > 0 ? sum[0] : Count{};
    }

    /// The cost of `add` on a branch that needs no search.
    static constexpr std::size_t steps_a_branch = 8 * WorkCounter::call;

private:
    Workspace workspace_;
    RequiredVertexBranching branching_;
    Expansion<std::uint64_t> in_words_;
    Expansion<Count> in_counts_;
};

}  // namespace cutwork::pieces::search
