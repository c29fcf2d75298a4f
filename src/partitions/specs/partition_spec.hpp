#pragma once

// Partitions as a spec on the frontier engine. A state is a signature, and then the words of
// `PopulationRules`. The grade, if there is one, is the ticks that have been cut. If those are
// lengths and the cut edges have a limit too, a last word counts them.

#include <optional>
#include <vector>

#include "partitions/bound/perimeter_bound.hpp"
#include "partitions/specs/populations.hpp"
#include "stored/bytes.hpp"

namespace cutwork::partitions {

struct SpecOptions {
    bool by_cuts = false;
    bool spanning_trees = false;
    /// If false, the states are bare signatures, and the paths are only likely to keep to the bounds.
    bool tracks_populations = true;
    std::optional<Ticks> most_ticks;
    const PerimeterBound* bound = nullptr;  ///< Prunes. It must reach past `most_ticks`.
};

class PartitionSpec : public Spec {
public:
    /// The plan must outlive it.
    PartitionSpec(const Plan& plan, SpecOptions options);

    void expand(std::size_t step, const StateBatch& parents, Children& children) const override;
    void prune(std::size_t step, const StateBatch& states, std::span<GradeRange> grades) const override;
    [[nodiscard]] bool is_graded(std::size_t /*step*/) const override { return options_.by_cuts; }

    /// The place of the word that holds the key, after the labels.
    [[nodiscard]] std::size_t key_word() const { return key_word_; }
    [[nodiscard]] std::uint32_t parts_begun(Words state) const {
        return state[key_word_] & ((1U << begun_bits) - 1);
    }
    /// A lower bound on the ticks that will have been cut at the end, times `cost_a_tick`.
    [[nodiscard]] std::uint64_t promise(Words state, Grade cut) const {
        return std::uint64_t{cut} * cost_a_tick_ +
               (static_cast<std::uint32_t>(state[key_word_]) >> begun_bits << to_come_shift_);
    }
    [[nodiscard]] Ticks ticks_of(std::uint64_t promise) const {
        return static_cast<Ticks>((promise + cost_a_tick_ - 1) / cost_a_tick_);
    }
    /// The swept neighbours whose edges a branch cuts.
    [[nodiscard]] SlotSet cut_by(std::size_t step, Words state, BranchIndex branch) const;
    /// The slots that give the open parts their labels.
    [[nodiscard]] SlotSet open_parts(Words state) const;

    /// A state from before `step`, in the form that docs/stored-files.md gives. Reading throws `InputError`.
    void write_state(stored::ByteWriter& out, std::size_t step, Words state) const;
    [[nodiscard]] std::vector<Word> read_state(stored::ByteReader& in, std::size_t step) const;

private:
    /// The key has the number of parts begun in its low bits, and the leading bits of the cost to come in the
    /// rest.
    static constexpr unsigned begun_bits = 20;

    template <class State, bool Plain>
    [[gnu::always_inline]] static inline void expand_as(const PartitionSpec* spec, std::size_t step,
                                                        const StateBatch* parents, Children* children);
    template <class State>
    [[nodiscard]] std::int64_t cost_to_come(std::size_t step, const State& state, const OpenParts& parts,
                                            std::uint32_t yet_to_begin) const;

    /// Changes the gain from edges to ticks. False if the edges pass their own limit.
    bool relabel_by_length(std::size_t step, Words parent, ArcLabel& label, std::span<Word> child) const;

    const Plan& plan_;
    SpecOptions options_;
    PopulationRules rules_;
    std::size_t key_word_;
    std::uint32_t cost_a_tick_;
    unsigned to_come_shift_ = 0;
};

}  // namespace cutwork::partitions
