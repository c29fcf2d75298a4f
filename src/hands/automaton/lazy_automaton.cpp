#include "hands/automaton/lazy_automaton.hpp"

#include <algorithm>

#include "cutwork/error.hpp"

namespace cutwork::hands {

LazyAutomaton::LazyAutomaton(const CostedSolver& solver, const Deck& deck, int hand_size,
                             std::u32string_view tabulated)
    : solver_(solver), deck_(deck), most_cards_(most_cards_for_automaton(solver, deck, hand_size)) {
    if (!tabulated.empty()) publish(tabulated);
}

void LazyAutomaton::count_searches(std::uint64_t hands, detail::Monitor& monitor) {
    if (most_cards_ < 0 || monitor.has_time_limit() || &get() == &ready_) return;
    const std::uint64_t before = searches_.fetch_add(hands, std::memory_order_relaxed);
    if (before >= searches_worth_an_automaton || before + hands < searches_worth_an_automaton) return;

    // The work keeps nearly all that it computes, so this bounds its time too.
    constexpr std::uint64_t most_bytes = std::uint64_t{300} << 20;
    detail::Monitor bounded({.memory_limit = std::min(most_bytes, monitor.memory_limit()),
                             .should_stop = [&] { return monitor.poll(), false; }});
    try {
        computed_arcs_ = minimal_arcs(solver_, deck_, most_cards_, bounded);
    } catch (const MemoryLimitError&) {
        if (monitor.memory_limit() < most_bytes) searches_ = 0;
        return;  // The search gives the same answers.
    } catch (...) {
        searches_ = 0;
        throw;
    }
    publish(computed_arcs_);
}

void LazyAutomaton::publish(std::u32string_view arcs) {
    ready_ = {arcs, static_cast<int>(deck_.slots_rising().size()), most_cards_};
    current_.store(&ready_, std::memory_order_release);
}

}  // namespace cutwork::hands
