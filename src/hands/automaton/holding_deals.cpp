// Counts the deals that can make none of some plays, by the transfer-matrix method, and takes them from all.
//
// The piles are read in order by five matchers at once: one for the plays that ignore suits, and one for each
// suit. Each combination of their states has a polynomial, whose coefficient of x^n is the number of ways to
// reach it with n cards drawn. A combination in which any matcher has found its play is dropped.

#include "hands/automaton/holding_deals.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "hands/automaton/play_matcher.hpp"

namespace cutwork::hands {
namespace {

class TransferMatrix {
public:
    /// For the deals with so many wild cards.
    TransferMatrix(const Forms& forms, const std::array<std::vector<const Form*>, 2>& by_suitedness,
                   const DealSpace& deals, int wilds, detail::Monitor& monitor)
        : of_ranks_(forms, by_suitedness[0], wilds),
          of_suit_(forms, by_suitedness[1], wilds),
          sees_ranks_(!by_suitedness[0].empty()),
          deals_(deals),
          monitor_(monitor),
          poller_(monitor) {
        int drawn = deals.cards() - wilds;
        for (int index = 0; index < deals.slots(); ++index) drawn -= deals.pile(index).held;
        terms_ = static_cast<std::size_t>(drawn) + 1;
    }

    DoubleWord count_unmatched() {
        *polynomial_of(Combination{}) = 1;
        for (int index = 0; index < deals_.slots(); ++index) read(index);
        DoubleWord total = 0;
        for (std::size_t end = terms_; end <= coefficients_.size(); end += terms_)
            total += coefficients_[end - 1];
        return total;
    }

private:
    /// The state of each suit's matcher, that of the ranks' matcher, and the cards of the slot read so far.
    using Combination = std::array<PlayMatcher::Number, 6>;
    static constexpr std::size_t ranks_at = 4;
    static constexpr std::size_t count_at = 5;

    DoubleWord* polynomial_of(const Combination& combination) {
        const std::size_t first = combinations_.number_of(combination) * terms_;
        if (first == coefficients_.size()) {
            monitor_.require_memory(3 * static_cast<double>(first * sizeof(DoubleWord)), "the exact odds");
            coefficients_.resize(first + terms_);
        }
        return &coefficients_[first];
    }

    void read(int index) {
        const auto combinations = std::exchange(combinations_, {});
        const auto coefficients = std::exchange(coefficients_, {});
        const DeckPile& pile = deals_.pile(index);
        const auto swaps = sorting_network(index);
        for (std::uint32_t number = 0; number < combinations.size(); ++number) {
            const DoubleWord* from = &coefficients[number * terms_];
            const auto lowest =
                static_cast<std::size_t>(std::find_if(from, from + terms_, std::identity()) - from);
            for (int count = pile.held; count <= pile.most(); ++count) {
                poller_.step();
                const auto drawn = static_cast<std::size_t>(count - pile.held);
                Combination next = combinations[number];
                if (lowest + drawn >= terms_ || !advance(next, pile, count)) break;
                for (const auto& [a, b] : swaps) {
                    if (next[a] > next[b]) std::swap(next[a], next[b]);
                }
                DoubleWord* to = polynomial_of(next);
                const unsigned ways = pile.ways(count);
                for (std::size_t term = lowest; term + drawn < terms_; ++term)
                    to[term + drawn] += from[term] * ways;
            }
        }
    }

    /// Returns false if a play is found, as it then is with any higher count.
    bool advance(Combination& states, const DeckPile& pile, int count) {
        if (pile.suit != Suit::none) {
            PlayMatcher::Number& state = states[index_of(pile.suit)];
            state = of_suit_.next(state, pile.slot, count);
            if (state == PlayMatcher::matched) return false;
        } else {
            std::fill_n(states.begin(), all_suits.size(), PlayMatcher::start);
        }
        if (!sees_ranks_) return true;
        states[count_at] += static_cast<unsigned>(count);
        const auto next = of_ranks_.next(states[ranks_at], pile.slot, static_cast<int>(states[count_at]));
        if (pile.suit == Suit::none || pile.suit == all_suits.back()) {
            states[ranks_at] = next;
            states[count_at] = 0;
        }
        return next != PlayMatcher::matched;
    }

    /// Suits with the same cards in every later slot may change places, so their states are kept sorted.
    /// These are the comparisons that sort those which have read as far as pile `index`.
    [[nodiscard]] std::vector<std::pair<int, int>> sorting_network(int index) const {
        const DeckPile& pile = deals_.pile(index);
        std::vector<std::pair<int, int>> swaps;
        const auto are_alike = [&](int a, int b) {
            for (int slot = pile.slot + 1; slot < ordinary_slots; ++slot) {
                const DeckPile& of_a = deals_.pile(4 * slot + a);
                const DeckPile& of_b = deals_.pile(4 * slot + b);
                if (of_a.held != of_b.held || of_a.unseen != of_b.unseen) return false;
            }
            return true;
        };
        for (int a = 0; pile.suit != Suit::none && a < index_of(pile.suit); ++a) {
            for (int b = a + 1; b <= index_of(pile.suit); ++b) {
                if (are_alike(a, b)) swaps.emplace_back(a, b);
            }
        }
        return swaps;
    }

    PlayMatcher of_ranks_;
    PlayMatcher of_suit_;
    bool sees_ranks_;
    const DealSpace& deals_;
    detail::Monitor& monitor_;
    StopPoller poller_;
    std::size_t terms_;  // In a polynomial: one more than the natural cards to be drawn.
    HashedNumbering<Combination> combinations_;
    std::vector<DoubleWord> coefficients_;
};

}  // namespace

DoubleWord count_holding(const Forms& forms, std::span<const Form* const> wanted, const DealSpace& deals,
                         detail::Monitor& monitor) {
    std::array<std::vector<const Form*>, 2> by_suitedness;
    for (const Form* form : wanted) by_suitedness[form->suited ? 1 : 0].push_back(form);
    DoubleWord holding = deals.deals();
    deals.for_each_count(DeckPile::wild_slot, deals.cards(), [&](int wilds, unsigned ways) {
        holding -= ways * TransferMatrix(forms, by_suitedness, deals, wilds, monitor).count_unmatched();
    });
    return holding;
}

}  // namespace cutwork::hands
