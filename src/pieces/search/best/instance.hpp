#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "pieces/problem/domain.hpp"
#include "pieces/problem/incumbents.hpp"
#include "pieces/search/best/kernel.hpp"

namespace cutwork::pieces::search {

/// A problem as branch and bound sees it, and the way back from a kernel's pieces to the incumbents.
///
/// Weights are *scaled*: divided by their greatest common divisor, and multiplied by a large unit. A Lagrange
/// multiplier can then be a whole number, so that every bound is exact, and a bound that does not beat the
/// incumbent by a whole unit prunes.
class Instance {
public:
    /// A limit on size is a budget in which each vertex costs 1, so there are at most two *limits*.
    static constexpr std::size_t most_limits = 2;

    Instance(const Subproblem& subproblem, Incumbents& incumbents);

    /// Scaled, and by vertex of the problem.
    [[nodiscard]] std::span<const Weight> weights() const { return weights_; }
    [[nodiscard]] std::span<const WholeBudget> limits() const { return limits_; }
    /// The greatest Lagrange multiplier of a limit, of either sign, at which no sum of charges overflows.
    [[nodiscard]] Weight highest_price(std::size_t limit) const { return highest_prices_[limit]; }
    [[nodiscard]] std::size_t max_size() const { return subproblem_.problem.max_size; }
    /// How many vertices of average cost the limits allow.
    [[nodiscard]] std::size_t typical_size() const { return typical_size_; }
    [[nodiscard]] bool wants_one_piece() const { return incumbents_.wanted() == 1; }
    [[nodiscard]] ContractedGraph whole_graph() const;

    /// The scaled sum of the edges' positive weights: the most that its edges can add to a piece.
    [[nodiscard]] Weight edge_gains() const { return edge_gains_; }

    /// The least scaled weight at which a piece is still of use.
    [[nodiscard]] Weight cutoff() const;
    /// The greatest multiple of the unit that is at most `bound`.
    [[nodiscard]] Weight round_down(Weight bound) const;
    /// A scaled bound in the incumbents' terms.
    [[nodiscard]] Weight unscaled(Weight bound) const;

    /// Offers the piece that `parts` make up, which must be within the limits. It is passed over if `weight`,
    /// which is scaled, is under the cutoff.
    void offer(Weight weight, std::vector<VertexSetId> parts);
    /// Offers a piece of a kernel that has no contracted vertex, if it is within the limits.
    void offer_if_allowed(const Kernel& kernel, std::span<const Vertex> piece);

    [[nodiscard]] VertexSetId unite(VertexSetId a, VertexSetId b);
    [[nodiscard]] std::size_t union_count() const { return unions_.size(); }
    /// Forgets the later unions, when the search backtracks.
    void keep_first_unions(std::size_t count);

private:
    template <class Visit>
    void for_each_edge(Visit visit) const;

    const Subproblem& subproblem_;
    Incumbents& incumbents_;
    std::vector<Weight> weights_;
    std::vector<WholeBudget> limits_;
    std::vector<Weight> highest_prices_;
    std::size_t typical_size_ = 0;
    Weight edge_gains_ = 0;
    Weight divisor_ = 0;
    Weight unit_ = 1;
    Weight magnitude_ = 0;  // The sum of the weights' absolute values, in units.
    std::vector<std::pair<VertexSetId, VertexSetId>> unions_;
};

/// How much of each limit some of the problem's vertices use.
class Usage {
public:
    explicit Usage(const Instance& instance) : limits_(instance.limits()) {}

    [[nodiscard]] Weight operator[](std::size_t limit) const { return amounts_[limit]; }
    void add(Vertex vertex) {
        for (std::size_t i = 0; i < limits_.size(); ++i) amounts_[i] += limits_[i].costs[vertex];
    }
    [[nodiscard]] bool is_enough() const {
        return holds_for_all([&](const WholeBudget& limit, Weight amount) { return amount >= limit.least; });
    }
    [[nodiscard]] bool fits() const {
        return holds_for_all([&](const WholeBudget& limit, Weight amount) { return amount <= limit.most; });
    }
    [[nodiscard]] bool has_room_for(Vertex vertex) const {
        return holds_for_all([&](const WholeBudget& limit, Weight amount) {
            return amount + limit.costs[vertex] <= limit.most;
        });
    }

private:
    template <class Test>
    [[nodiscard]] bool holds_for_all(Test test) const {
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            if (!test(limits_[i], amounts_[i])) return false;
        }
        return true;
    }

    std::span<const WholeBudget> limits_;
    std::array<Weight, Instance::most_limits> amounts_{};
};

}  // namespace cutwork::pieces::search
