#pragma once

// How to put a problem to frontier-based search (Kawahara, Inoue, Iwashita and Minato, "Frontier-based search
// for enumerating all constrained subgraphs with compressed representation", 2017).
//
// A solution is a sequence of decisions, one for each *step*. A *state* holds all that the later steps need
// to know of the earlier ones, so partial solutions with equal states can be counted together. The states
// after a step form a *layer*, and the decisions are *arcs* from one layer to the next. The solutions are the
// paths from the root to the last layer of this *diagram*. As in Iwashita's TdZdd, a problem is only a *spec*
// of its states and transitions. Building the diagram and evaluating it are the same for every problem.
//
// To write a spec:
//
//  1. Pack the state into a fixed number of words. The root is all zeros. Two states are merged only if all
//     their bits are equal, so choose one form for each and clear what is unused.
//  2. In `expand`, give each parent its children, each under a *branch* number that says what was decided.
//     Give no child for a decision that cannot lead to a solution. Every state of the last layer is a
//     solution.
//  3. If solutions are told apart by a small number that adds up along the path, such as a size or a number
//     of cut edges, make that their *grade* and keep it out of the state. A state then has an array of
//     values, one for each grade at which it is reached, which costs far less than a state for each.
//  4. If a bound shows that a state is of use only at some grades, or at none, say so in `prune`.
//
// These are the ways to choose among n things in a row, no two of them neighbours, by how many are chosen:
//
//     class NoNeighbours final : public Spec {
//     public:
//         explicit NoNeighbours(std::size_t things) : Spec(things, 1) {}
//
//         void expand(std::size_t step, const StateBatch& parents, Children& children) const override {
//             for (std::size_t parent = 0; parent < parents.size(); ++parent) {
//                 const bool chose_last = parents.state(parent)[0] == 1;
//                 children.next()[0] = 0;
//                 children.add(parent, {.branch = 0});
//                 children.next()[0] = 1;
//                 children.add_if(!chose_last, parent, {.branch = 1, .gain = 1});
//             }
//         }
//     };
//
// Then `Sweeper` counts in the memory of two layers. `Diagram` keeps the layers, so that traceback.hpp can
// turn a number into a solution, to list or sample them, or find the heaviest, and so that backward_pass.hpp
// can count the solutions that use each branch. tests/frontier/ has examples of each.

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "frontier/diagram/memory_budget.hpp"

namespace cutwork::frontier {

using Word = std::uint64_t;
using Words = std::span<const Word>;
using Grade = std::uint32_t;
using BranchIndex = std::uint16_t;

/// The grades from `begin` up to, but not including, `end`.
struct GradeRange {
    Grade begin = std::numeric_limits<Grade>::max();
    Grade end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] std::size_t size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] bool contains(Grade grade) const { return begin <= grade && grade < end; }
    /// Only for a range that is not empty.
    [[nodiscard]] GradeRange shifted(Grade by) const { return {begin + by, end + by}; }
    [[nodiscard]] GradeRange within(GradeRange other) const {
        return {std::max(begin, other.begin), std::min(end, other.end)};
    }
    /// Only for ranges that are either not empty or as default-constructed.
    [[nodiscard]] GradeRange joined(GradeRange other) const {
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }
};

/// A few thousand states of one layer, each with the grades at which it is reached.
class StateBatch {
public:
    StateBatch(Words states, std::size_t state_words, std::span<const GradeRange> grades)
        : states_(states.data()), state_words_(state_words), grades_(grades) {
        assert(states.size() == grades.size() * state_words);
    }

    [[nodiscard]] std::size_t size() const { return grades_.size(); }
    [[nodiscard]] Words state(std::size_t index) const {
        assert(index < size());
        return {states_ + index * state_words_, state_words_};
    }
    /// The least range that holds them. It is never empty.
    [[nodiscard]] GradeRange grades(std::size_t index) const { return grades_[index]; }

private:
    const Word* states_;
    std::size_t state_words_;
    std::span<const GradeRange> grades_;
};

/// What an arc stands for.
struct ArcLabel {
    BranchIndex branch = 0;  ///< Which decision it is. Semirings weigh it, and a traceback reports it.
    std::uint16_t gain = 0;  ///< What it adds to the grade.
};

/// Collects the children of a batch. Each is held as a *record*: its state, and then one word for its arc.
class Children {
public:
    /// An arc from a state of the batch.
    struct Origin {
        std::uint32_t parent;
        ArcLabel label;
    };

    Children(Buffer<Word>& records, std::size_t state_words) : records_(records), state_words_(state_words) {
        use_all_from(0);
    }

    /// Where to write the state of the next child. Every word of it must be set.
    [[nodiscard]] std::span<Word> next() {
        if (next_ == end_) [[unlikely]]
            grow();
        return {next_, state_words_};
    }

    /// Makes the state at `next` a child of the batch's state `parent`. Parents must come in rising order.
    void add(std::size_t parent, ArcLabel label) { add_if(true, parent, label); }
    /// The same if `keep` holds, without a jump that the processor would have to predict.
    void add_if(bool keep, std::size_t parent, ArcLabel label) {
        assert(next_ < end_);
        const std::size_t words = state_words_;
        // Shifts keep this in a register, where a struct would be put together in memory and stall.
        next_[words] = parent | Word{label.branch} << 32U | Word{label.gain} << 48U;
        next_ += (words + 1) * static_cast<std::size_t>(keep);
    }

    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(next_ - records_.data()) / (state_words_ + 1);
    }
    /// Reads the last word of a record.
    [[nodiscard]] static Origin origin_in(Word word) {
        return {static_cast<std::uint32_t>(word),
                {static_cast<BranchIndex>(word >> 32U), static_cast<std::uint16_t>(word >> 48U)}};
    }

private:
    [[gnu::noinline]] void grow() {
        const std::size_t count = size();
        records_.resize((count + count / 4 + 16) * (state_words_ + 1));
        use_all_from(count);
    }
    void use_all_from(std::size_t count) {
        next_ = records_.data() + count * (state_words_ + 1);
        end_ = records_.data() + records_.size();
    }

    Buffer<Word>& records_;  ///< Always a whole number of records.
    std::size_t state_words_;
    Word* next_ = nullptr;
    Word* end_ = nullptr;
};

/// A problem. Its functions are called on many threads at once, and for the steps in any order, so they must
/// depend on nothing but their arguments. A call covers many states: work that is the same for all the states
/// of a step can be done at its start.
class Spec {
public:
    Spec(std::size_t steps, std::size_t state_words) : steps_(steps), state_words_(state_words) {}
    virtual ~Spec() = default;

    [[nodiscard]] std::size_t steps() const { return steps_; }
    /// At least 1.
    [[nodiscard]] std::size_t state_words() const { return state_words_; }

    /// Adds the children of `parents`, which are states from before `step`.
    virtual void expand(std::size_t step, const StateBatch& parents, Children& children) const = 0;

    /// Narrows `grades`, which are at first those of `states`, to the grades from which a solution can still
    /// be reached. The states are from after `step`, and each is offered once. One left with no grade is
    /// dropped.
    virtual void prune(std::size_t /*step*/, const StateBatch& /*states*/,
                       std::span<GradeRange> /*grades*/) const {}

    /// A spec may return false if every grade after `step` is 0 and there is nothing to prune. That saves
    /// time, and 24 bytes a state.
    [[nodiscard]] virtual bool is_graded(std::size_t /*step*/) const { return true; }

private:
    std::size_t steps_;
    std::size_t state_words_;
};

}  // namespace cutwork::frontier
