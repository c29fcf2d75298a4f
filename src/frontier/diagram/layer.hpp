#pragma once

// One layer of a diagram, and the arcs that lead to it.
//
// A layer's states are divided among *shards* by their hashes. Each shard is built, and its values summed, by
// one thread with no locks. States are numbered one shard after another.

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "frontier/diagram/memory_budget.hpp"
#include "frontier/diagram/spec.hpp"

namespace cutwork::frontier {

using StateIndex = std::uint32_t;

/// Where a layer's values lie. A state has an *entry* for each of its grades, and its entries are neighbours.
struct EntryMap {
    struct Extent {
        std::size_t first_entry;
        GradeRange grades;  ///< Never empty.
    };

    explicit EntryMap(MemoryBudget& budget) : extents(budget) {}

    std::size_t states = 0;
    std::size_t entries = 0;
    Buffer<Extent> extents;  ///< By state. Left out if each state has only the grade 0.

    /// Keeps the memory that it has.
    void copy_from(const EntryMap& other) {
        states = other.states;
        entries = other.entries;
        extents.reset(other.extents.size());
        std::ranges::copy(other.extents.span(), extents.data());
    }

    [[nodiscard]] bool plain() const { return extents.empty(); }
    [[nodiscard]] Extent extent(std::size_t state) const {
        assert(state < states);
        return plain() ? Extent{state, {0, 1}} : extents[state];
    }
    [[nodiscard]] GradeRange grades(std::size_t state) const { return extent(state).grades; }
    /// `state` may be one past the last.
    [[nodiscard]] std::size_t first_entry(std::size_t state) const {
        return state == states ? entries : extent(state).first_entry;
    }
    [[nodiscard]] std::size_t entry(std::size_t state, Grade grade) const {
        assert(grades(state).contains(grade));
        return extent(state).first_entry + (grade - grades(state).begin);
    }
};

/// A value of `words` words for each entry of a layer.
struct ValueTable {
    explicit ValueTable(MemoryBudget& budget) : map(budget), values(budget) {}

    EntryMap map;
    std::size_t words = 1;
    Buffer<Word> values;

    [[nodiscard]] Words at(std::size_t state, Grade grade) const {
        return values.span().subspan(map.entry(state, grade) * words, words);
    }
    [[nodiscard]] std::size_t bytes() const { return values.bytes() + map.extents.bytes(); }

    /// Calls `visit(state, grade, value)` for each entry, in order.
    template <class Visit>
    void for_each_entry(Visit visit) const {
        for (std::size_t state = 0; state < map.states; ++state) {
            const GradeRange grades = map.grades(state);
            for (Grade grade = grades.begin; grade < grades.end; ++grade)
                visit(state, grade, at(state, grade));
        }
    }
};

/// All that is known after some number of steps.
struct Layer {
    /// A layer with no states.
    Layer(std::size_t steps_made, MemoryBudget& budget)
        : step(steps_made), shards(1, Buffer<Word>(budget)), table(budget) {}

    std::size_t step;                  ///< The next to be made.
    std::vector<Buffer<Word>> shards;  ///< The states of each, one after another.
    ValueTable table;

    /// Adds a state with a value for each of `grades`, and returns those values, all 0. This is for the root
    /// and for a stored layer, in which a state may appear more than once. `table.words` must be set first.
    std::span<Word> append(Words state, GradeRange grades) {
        assert(!grades.empty() && table.map.extents.size() == table.map.states);
        Buffer<Word>& states = shards.back();
        states.resize(states.size() + state.size());
        std::ranges::copy(state, states.span().last(state.size()).begin());
        table.map.extents.resize(++table.map.states);
        table.map.extents.span().back() = {table.map.entries, grades};
        table.map.entries += grades.size();
        table.values.resize(table.map.entries * table.words);
        const std::span<Word> values = table.values.span().last(grades.size() * table.words);
        std::ranges::fill(values, 0);
        return values;
    }

    /// Calls `visit(index, state)` for each state, in order.
    template <class Visit>
    void for_each_state(std::size_t state_words, Visit visit) const {
        std::size_t index = 0;
        for (const Buffer<Word>& states : shards) {
            for (std::size_t at = 0; at < states.size(); at += state_words)
                visit(index++, states.span().subspan(at, state_words));
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = sizeof(Layer) + table.bytes();
        for (const Buffer<Word>& states : shards) total += states.bytes();
        return total;
    }
};

struct Arc {
    StateIndex parent;  ///< In its layer.
    StateIndex child;   ///< In its shard.
    ArcLabel label;
};

/// The arcs that lead into one shard, with their parents in rising order.
struct ShardArcs {
    explicit ShardArcs(MemoryBudget& budget) : arcs(budget) {}

    Buffer<Arc> arcs;
    std::size_t first_child = 0;  ///< The number that the shard's first state has in its layer.
    std::size_t children = 0;
};

/// The parents of a shard's arcs are scattered over their layer, so loops fetch them this many arcs ahead.
inline constexpr std::size_t prefetch_distance = 64;

inline void prefetch(Words words) {
    constexpr std::size_t words_a_cache_line = 8;
    for (std::size_t i = 0; i < words.size(); i += words_a_cache_line) __builtin_prefetch(&words[i]);
    if (!words.empty()) __builtin_prefetch(&words.back());
}

/// The arcs of one step, by shard.
using StepArcs = std::vector<ShardArcs>;

}  // namespace cutwork::frontier
