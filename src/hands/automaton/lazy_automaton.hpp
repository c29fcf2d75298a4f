#pragma once

// When a game gets its minimal automaton. Those of the built-in games are computed while the library is
// built. Any other game computes its own once its batches have spent about as long on searching as that
// takes. As in the ski-rental problem, this costs at most about twice the time of knowing from the start how
// many hands will come.

#include <atomic>
#include <cstdint>
#include <string>

#include "hands/automaton/minimal_automaton.hpp"

namespace cutwork::hands {

/// Threads may share one.
class LazyAutomaton {
public:
    static constexpr std::uint64_t searches_worth_an_automaton = 5'000'000;

    /// In `solver` every play costs 1. `tabulated` are the arcs, if the library holds them.
    LazyAutomaton(const CostedSolver& solver, const Deck& deck, int hand_size, std::u32string_view tabulated);

    /// One that reads no hand, until there is a better.
    [[nodiscard]] const MinimalAutomaton& get() const { return *current_.load(std::memory_order_acquire); }

    /// Counts hands that went to the search. The call that reaches the worth of an automaton computes it,
    /// unless that needs too much memory; other threads search meanwhile.
    void count_searches(std::uint64_t hands, detail::Monitor& monitor);

private:
    void publish(std::u32string_view arcs);

    const CostedSolver& solver_;
    const Deck& deck_;
    int most_cards_;
    std::u32string computed_arcs_;
    MinimalAutomaton none_;
    MinimalAutomaton ready_;
    std::atomic<const MinimalAutomaton*> current_ = &none_;
    std::atomic<std::uint64_t> searches_ = 0;
};

}  // namespace cutwork::hands
