// Determinisation, weight pushing and minimisation (Mohri 1997) in one pass, as a reduced decision diagram is
// built: from the bottom up, with each state shared through a table.
//
// Before a cut in the middle, a state is a set of the split automaton's states. At the cut, that set gives a
// row of the fewest plays for every suffix, and from there on a state is a part of such a row. Sets or rows
// that differ only by a constant are one state, and the constant moves to the arc that leads there.

#include "hands/automaton/minimal_automaton.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/run/stop_poller.hpp"
#include "cutwork/error.hpp"
#include "hands/automaton/numbering.hpp"
#include "hands/automaton/rows.hpp"

namespace cutwork::hands {
namespace {

class Minimiser {
public:
    Minimiser(int most_cards, detail::Monitor& monitor)
        : monitor_(monitor), arcs_(static_cast<std::size_t>(most_cards + 1) * starts, 0) {}

    void add_hands(const CostedSolver& solver, const DealSpace& deals) {
        monitor_.poll();
        by_set_ = {};  // Each trellis numbers its states afresh.
        const Trellis trellis(solver, deals, monitor_);
        const Rows rows = Rows::at(trellis, deals, cut, monitor_, kept_bytes_);
        passing_bytes_ = trellis.bytes() + rows.bytes();

        deals.for_each_count(DeckPile::wild_slot, deals.cards(), [&](int wilds, unsigned /*ways*/) {
            const std::uint32_t start =
                arc_to_set({deals, trellis, rows}, 0, deals.cards() - wilds, {{trellis.start(wilds), 0}});
            arcs_[deals.cards() * starts + wilds] = start;
        });
    }

    [[nodiscard]] const std::u32string& arcs() const { return arcs_; }

private:
    static constexpr int cut = 7;  // For Dou Dizhu, 6 takes twice the memory and 8 nearly twice the time.
    static constexpr int starts = MinimalAutomaton::starts_of_a_size;
    static constexpr std::uint32_t weight_mask = (1U << MinimalAutomaton::weight_bits) - 1;

    struct Halves {
        const DealSpace& deals;
        const Trellis& trellis;
        const Rows& rows;
    };

    template <class Item>
    using ArcsTo = std::unordered_map<std::vector<Item>, std::uint32_t, IntegersHash>;
    template <class Item>
    using BySlotAndCards = std::array<std::array<ArcsTo<Item>, max_hand_size + 1>, slot_count + 1>;

    /// In each of these, `cards` are in the slots from `slot` on.
    std::uint32_t arc_to_set(const Halves& halves, int slot, int cards, std::vector<Trellis::Arc> set) {
        const std::uint32_t least = std::ranges::min(set, {}, &Trellis::Arc::plays).plays;
        for (Trellis::Arc& arc : set) arc.plays -= least;
        const auto [entry, is_new] = by_set_[slot][cards].try_emplace(std::move(set));
        const std::vector<Trellis::Arc>& lowered = entry->first;
        if (is_new) account(passing_bytes_, lowered);
        if (is_new && slot == cut) {
            const auto length = static_cast<std::size_t>(halves.deals.patterns(slot, cards));
            std::vector<std::uint8_t> row(length + Rows::block);
            halves.rows.product(lowered, cards, 0, length, row.data());
            entry->second = arc_to_row(halves.deals, slot, cards, {row.data(), length});
        } else if (is_new) {
            entry->second = arc_to_state(halves.deals, slot, cards, [&](int count) {
                std::vector<Trellis::Arc> next;
                halves.trellis.step(slot, lowered, count, cards - count, next);
                return arc_to_set(halves, slot + 1, cards - count, std::move(next));
            });
        }
        return entry->second + least;
    }

    std::uint32_t arc_to_row(const DealSpace& deals, int slot, int cards, std::span<const std::uint8_t> row) {
        std::uint8_t least = row.front();
        for (const std::uint8_t plays : row)
            least = std::min(least, plays);  // Unlike ranges::min, it vectorises.
        if (slot == deals.slots()) return least;
        std::vector<std::uint8_t> lowered(row.begin(), row.end());
        for (std::uint8_t& plays : lowered) plays -= least;
        const auto [entry, is_new] = by_row_[slot][cards].try_emplace(std::move(lowered));
        if (is_new) {
            account(kept_bytes_, entry->first);
            std::span<const std::uint8_t> rest = entry->first;
            entry->second = arc_to_state(deals, slot, cards, [&](int count) {
                const auto part =
                    rest.first(static_cast<std::size_t>(deals.patterns(slot + 1, cards - count)));
                rest = rest.subspan(part.size());
                return arc_to_row(deals, slot + 1, cards - count, part);
            });
        }
        return entry->second + least;
    }

    /// Finds or adds the state whose arc for each count is `arc_for(count)`.
    template <class ArcFor>
    std::uint32_t arc_to_state(const DealSpace& deals, int slot, int cards, const ArcFor& arc_for) {
        std::vector<std::uint32_t> state;
        std::uint32_t least = weight_mask;
        deals.for_each_count(slot, cards, [&](int count, unsigned /*ways*/) {
            state.push_back(arc_for(count));
            least = std::min(least, state.back() & weight_mask);
        });
        for (std::uint32_t& arc : state) arc -= least;
        // Counts too small for any hand have no arcs, so the state's offset lies that far before its first.
        int fewest_cards = 0;
        while (deals.patterns(slot + 1, cards - fewest_cards) == 0) ++fewest_cards;
        const auto [entry, is_new] = by_arcs_.try_emplace(state, static_cast<std::uint32_t>(arcs_.size()));
        if (is_new) {
            account(kept_bytes_, state);
            arcs_.insert(arcs_.end(), state.begin(), state.end());
        }
        if (arcs_.size() >> (32 - MinimalAutomaton::weight_bits) != 0)
            throw MemoryLimitError("the automaton has too many arcs");
        return ((entry->second - fewest_cards) << MinimalAutomaton::weight_bits) + least;
    }

    /// Adds to `bytes` the size of a new entry of a table.
    template <class Item>
    void account(double& bytes, const std::vector<Item>& key) {
        constexpr std::size_t overhead = 80;
        bytes += static_cast<double>(overhead + key.capacity() * sizeof(Item));
        monitor_.require_memory(kept_bytes_ + passing_bytes_, "the automaton");
        poller_.step();
    }

    detail::Monitor& monitor_;
    StopPoller poller_{monitor_};
    double kept_bytes_ = 0;
    double passing_bytes_ = 0;  // Those that serve one size of hand.
    std::u32string arcs_;
    ArcsTo<std::uint32_t> by_arcs_;
    BySlotAndCards<std::uint8_t> by_row_;
    BySlotAndCards<Trellis::Arc> by_set_;
};

}  // namespace

int most_cards_for_automaton(const CostedSolver& solver, const Deck& deck, int hand_size) {
    constexpr int most_cards = 20;  // Each further card would add half to the time.
    const bool sees_suits = !solver.suited().empty() || solver.prices_suits() || deck.suit_makes_wild();
    const int deck_size = static_cast<int>(deck.cards().size()) * deck.copies();
    return sees_suits ? -1 : std::min({hand_size, deck_size, most_cards});
}

std::u32string minimal_arcs(const CostedSolver& solver, const Deck& deck, int most_cards,
                            detail::Monitor& monitor) {
    Minimiser minimiser(most_cards, monitor);
    for (int cards = 0; cards <= most_cards; ++cards)
        minimiser.add_hands(solver, {deck, cards, {}, {}, false});
    return minimiser.arcs();
}

}  // namespace cutwork::hands
