#pragma once

// When a game gets its minimal automaton. Those of the built-in games are computed while the library is
// built. Any other game computes its own once its batches have spent about as long on searching as that takes
// for Dou Dizhu, which is the usual answer to the ski-rental problem.

#include <atomic>
#include <cstdint>
#include <string>

#include "hands/automaton/minimal_automaton.hpp"

namespace cutwork::hands {

/// Threads may share one.
class LazyAutomaton {
public:
    static constexpr std::uint64_t searches_worth_an_automaton = 20'000'000;

    /// In `solver` every play costs 1. `tabulated` are the arcs, if the library holds them.
    LazyAutomaton(const CostedSolver& solver, const Deck& deck, int hand_size, std::u32string_view tabulated);

    /// One that reads no hand, until there is a better.
    [[nodiscard]] const MinimalAutomaton& get() const { return *current_.load(std::memory_order_acquire); }

    /// Whether the automaton, once it is there, reads a hand of so many cards.
    [[nodiscard]] bool would_read(int cards) const { return cards <= most_cards_; }
    /// Counts such hands that went to the search. The call that reaches the worth of an automaton computes
    /// it, while other threads search. If that call is stopped or has too little memory, the count starts
    /// again. Calls with a time limit do not count, since they might miss it for no gain of their own.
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
