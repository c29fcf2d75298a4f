#pragma once

// Counts the pieces that hold each vertex in one walk of the tree that `Expansion` walks to count them all.
// It is the inside-outside algorithm (Baker, "Trainable grammars for speech recognition", 1979), which is
// also how a model counter finds every variable's marginal at once (Darwiche, "A differential approach to
// inference in Bayesian networks", 2003).
//
// A branch's *inside* series counts the ways to grow it, by the vertices added. Its *outside* series counts
// the ways to choose all the rest of a piece, likewise. A piece of less than the greatest size is padded up
// to it, as part of that rest. So the term of the greatest size in the product of the two series is the
// number of pieces that pass through the branch. A pivot is in all the pieces of the side that takes it. In a
// product of groups, a group's outside is that of the product times the insides of the other groups. So all
// the groups but one are first counted in the plain way, and the one spared is that which seems largest.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pieces/search/by_vertex/closed_form_by_vertex.hpp"
#include "pieces/search/count/branch_counter.hpp"

namespace cutwork::pieces::search {

/// `Number` is `Count`, or a `DoubleWord` if each branch has under 2^96 pieces and all together under 2^128.
template <class Number>
class InsideOutside {
public:
    InsideOutside(BranchCounter& counter, ClosedFormByVertex<std::uint64_t>& closed_form);

    /// Adds the pieces of a branch that has all its required vertices. Its candidates end up in another
    /// order.
    void add(const Branch& branch);

    /// Adds what it has found to `counts`, by vertex of the graph. Nothing may be added after that.
    void finish(std::span<Count> counts);

private:
    /// A branch that is being explored, or the product of the first so many groups of one.
    struct Level {
        Series<Number> inside;
        Series<Number> outside;
        Number pieces = 0;       // Those found so far that pass through the branch.
        double bytes_below = 0;  // The memory of the levels under it.
    };
    struct Frame {
        enum class Kind : std::uint8_t {
            explore,       ///< Adds `branch` to the top level, raised by `shift`.
            end_pivot,     ///< The side that takes `pivot` is done.
            start_factor,  ///< Explores the group `branch` on a new level.
            end_factor,    ///< Works out the outside of the product without that group.
            end_product,   ///< Only the leaves, `branch`, are left of a product.
        };
        Kind kind;
        Branch branch{};
        PartialPiece::Mark mark{};
        std::uint32_t shift = 0;
        Position pivot = 0;
        std::size_t owner = 0;  ///< For the largest group, 1 + the level that the product adds to.
    };
    /// A count is kept as a difference, since `Count` has no sign.
    enum Side : std::uint8_t { gain, loss };

    void explore(Branch branch, std::uint32_t shift, bool one_group);
    void add_closed_form(const Branch& branch, std::uint32_t shift);
    template <class Word>
    void add_shares(ClosedFormByVertex<Word>& closed_form, const Branch& branch, std::uint32_t shift);
    void add_nearly_all(const Branch& branch, std::uint32_t shift);
    void start_product(const Branch& branch, std::uint32_t shift);
    void end_factor(const Frame& frame);
    void end_product(const Branch& leaves);

    void add_product_to(Level& owner, std::uint32_t shift, const Level& product);
    void add_ways(Level& level, std::uint32_t size, const Number& ways);
    void settle_onward(std::span<const Position> vertices, Side side);
    void move_floor(Position floor);

    Level& push_level(const Branch& sizes);
    Level& top(std::size_t below = 0) { return levels_[depth_ - 1 - below]; }
    /// The ways to complete a piece to which the level's branch adds `size` vertices.
    [[nodiscard]] const Number& completions(const Level& level, std::uint32_t size) const {
        return level.outside.at(whole_ - size);
    }

    BranchCounter* counter_;
    Workspace* workspace_;
    ClosedFormByVertex<std::uint64_t>* closed_form_;
    std::optional<ClosedFormByVertex<DoubleWord>> wide_closed_form_;  // Only huge hubs need it.
    std::vector<Frame> frames_;
    std::vector<Branch> groups_;
    std::vector<Level> levels_;  // The first `depth_` are in use; the rest keep their memory.
    std::size_t depth_ = 0;
    std::uint32_t whole_ = 0;  // The size that an inside and its outside come to.
    bool flat_ = false;

    std::vector<std::array<Number, 2>> counts_;  // By `Side`.
    /// By vertex, the sum so far of `Share::onward` times the ways to complete those pieces.
    std::vector<Number> onward_;
    /// The vertices before this have left the graph, and have gained their neighbours' `onward_`.
    Position floor_ = 0;
};

}  // namespace cutwork::pieces::search
