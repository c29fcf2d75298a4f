#pragma once

// Partitions as a spec on the frontier engine. A state is a signature, and then the words of
// `PopulationRules`. The grade, if there is one, is the number of cut edges.

#include <optional>
#include <vector>

#include "partitions/specs/perimeter_bound.hpp"
#include "partitions/specs/populations.hpp"
#include "stored/bytes.hpp"

namespace cutwork::partitions {

struct SpecOptions {
    bool by_cuts = false;
    bool spanning_trees = false;
    /// If false, the states are bare signatures, and the paths are only likely to keep to the bounds.
    bool tracks_populations = true;
    std::optional<std::uint32_t> most_cuts;
    const PerimeterBound* bound = nullptr;  ///< Prunes, if there is a `most_cuts`.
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
    /// Twice a lower bound on the cut edges to come.
    [[nodiscard]] std::uint32_t perimeter_to_come(Words state) const {
        return static_cast<std::uint32_t>(state[key_word_]) >> begun_bits;
    }
    /// The slots that give the open parts their labels.
    [[nodiscard]] SlotSet open_parts(Words state) const;

    /// A state from before `step`, in the form that docs/stored-files.md gives. Reading throws `InputError`.
    void write_state(stored::ByteWriter& out, std::size_t step, Words state) const;
    [[nodiscard]] std::vector<Word> read_state(stored::ByteReader& in, std::size_t step) const;

private:
    /// The key has the number of parts begun in its low bits, and the perimeter to come in the rest.
    static constexpr unsigned begun_bits = 20;
    static constexpr std::uint32_t longest_perimeter = (1U << (32 - begun_bits)) - 1;

    template <class State, bool Plain>
    [[gnu::always_inline]] static inline void expand_as(const PartitionSpec* spec, std::size_t step,
                                                        const StateBatch* parents, Children* children);
    template <class State>
    [[nodiscard]] std::optional<std::uint32_t> least_perimeter(std::size_t step, const State& state,
                                                               const OpenParts& parts,
                                                               std::uint32_t yet_to_begin) const;

    const Plan& plan_;
    SpecOptions options_;
    PopulationRules rules_;
    std::size_t key_word_;
};

}  // namespace cutwork::partitions
