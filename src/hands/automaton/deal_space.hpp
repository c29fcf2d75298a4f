#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/platform/double_word.hpp"
#include "hands/solver/search.hpp"

namespace cutwork::hands {

/// How many deals take each number of plays. Two decks have fewer than 2^105 deals of any size.
using DealsByPlays = std::array<DoubleWord, max_hand_size + 1>;

/// Runs tasks 0 to `count - 1` on the monitor's threads, and adds up what each adds to its totals.
[[nodiscard]] DealsByPlays sum_of_tasks(
    detail::Monitor& monitor, std::size_t count,
    const std::function<void(std::size_t task, DealsByPlays& totals, StopPoller& poller)>& run);

/// Cards of the deck that a question cannot tell apart: the wild cards, a rank, or the copies of one card.
struct DeckPile {
    static constexpr int wild_slot = -1;

    int slot = wild_slot;
    Suit suit = Suit::none;  ///< Only for an ordinary rank, in a question that depends on suits.
    int held = 0;
    int unseen = 0;

    /// The number of ways for a deal to end with `count` of these cards, the held ones included.
    [[nodiscard]] unsigned ways(int count) const;
    [[nodiscard]] bool allows(int count) const { return held <= count && count <= most(); }
    [[nodiscard]] int most() const { return held + unseen; }
    void add_to(Holding& hand, int count) const;
};

/// The deals that a question is about: each has all the held cards, and is filled up from the unseen ones.
/// A *pattern* is how many cards a deal has of each pile, and stands for all the deals that have as many.
class DealSpace {
public:
    /// Throws `InputError` if the deck cannot supply the cards named, or enough others for a deal.
    /// If `by_suit`, every ordinary card that is named has its suit.
    DealSpace(const Deck& deck, int cards, std::span<const Card> held, std::span<const Card> elsewhere,
              bool by_suit);

    /// In a deal.
    [[nodiscard]] int cards() const { return cards_; }
    [[nodiscard]] bool by_suit() const { return by_suit_; }
    /// The wild cards first, then every slot in order, and within a slot every suit if suits matter.
    [[nodiscard]] const std::vector<DeckPile>& piles() const { return piles_; }
    [[nodiscard]] DoubleWord deals() const { return deals_; }
    [[nodiscard]] DoubleWord patterns() const { return patterns(DeckPile::wild_slot, cards_); }

    // These number the piles after the wild one from 0. Unless suits matter, that number is the slot.

    [[nodiscard]] int slots() const { return static_cast<int>(piles_.size()) - 1; }
    [[nodiscard]] const DeckPile& pile(int slot) const { return piles_[slot + 1]; }
    /// The number of patterns of the piles from `slot` on that have so many cards.
    [[nodiscard]] DoubleWord patterns(int slot, int cards) const {
        return cards < 0 ? 0 : patterns_[slot + 1][cards];
    }
    /// Calls `visit(count, ways)` for each count that a pile may have, if it and the later ones have `cards`.
    template <class Visit>
    void for_each_count(int slot, int cards, const Visit& visit) const {
        for (int count = pile(slot).held; count <= pile(slot).most(); ++count) {
            if (patterns(slot + 1, cards - count) > 0) visit(count, pile(slot).ways(count));
        }
    }

private:
    DeckPile& pile_of(const Deck& deck, Card card);
    void take_out(const Deck& deck, std::span<const Card> held, std::span<const Card> elsewhere);

    int cards_;
    bool by_suit_;
    std::vector<DeckPile> piles_;
    DoubleWord deals_ = 0;
    std::vector<std::array<DoubleWord, max_hand_size + 1>> patterns_;
};

}  // namespace cutwork::hands
