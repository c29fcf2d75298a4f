#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "hands/cards/packing.hpp"
#include "hands/rules/rules.hpp"

namespace cutwork::hands {

/// A game's cards: which there are, how strong, which are wild, and the slot that each has in a `RankCounts`.
class Deck {
public:
    /// Throws `InputError` if a level is missing or has no use.
    Deck(const Rules& rules, std::optional<Rank> level);

    [[nodiscard]] const std::string& game_name() const { return game_name_; }
    [[nodiscard]] int copies() const { return copies_; }
    [[nodiscard]] const std::vector<Rank>& ranks() const { return ranks_; }
    [[nodiscard]] const std::vector<Card>& cards() const { return cards_; }
    [[nodiscard]] bool has(Rank rank) const {
        return !is_special(rank) || (card_bits_ & bit_of({rank})) != 0;
    }

    /// How many cards of an ordinary rank the deck has.
    [[nodiscard]] int cards_of(Rank rank) const { return supply_[index_of(rank)]; }

    /// Only for ranks that are not special wild cards.
    [[nodiscard]] int slot_of(Rank rank) const { return slots_[index_of(rank)]; }
    [[nodiscard]] Rank rank_in(int slot) const { return slot_ranks_[slot]; }
    /// The slots from the weakest rank to the strongest.
    [[nodiscard]] const std::vector<int>& slots_rising() const { return slots_rising_; }

    /// A rank's strength outside runs. Heights are even, which leaves room for a half step.
    [[nodiscard]] int height_of(Rank rank) const { return heights_[index_of(rank)]; }
    [[nodiscard]] bool ranks_suits() const { return ranks_suits_; }
    [[nodiscard]] int height_of(Suit suit) const { return suit_heights_[index_of(suit)]; }

    [[nodiscard]] bool has_wilds() const { return wild_bits_ != 0; }
    [[nodiscard]] bool is_wild(Card card) const {
        return is_bare(card) ? card.rank == wild_rank_ && !suit_makes_wild_
                             : (wild_bits_ & bit_of(card)) != 0;
    }
    [[nodiscard]] bool suit_makes_wild() const { return suit_makes_wild_; }
    /// The slot that wild cards take when nothing else decides.
    [[nodiscard]] int home_slot() const {
        return wild_rank_ ? slot_of(*wild_rank_) : slot_of(ranks_.front());
    }

    /// Adds a card. Throws `InputError` if the deck has no such card left, or the hand would be too large.
    void add(PackedHand& hand, Card card, Notation notation = Notation::standard) const;
    /// Whether this deck could have dealt a hand that some deck did.
    [[nodiscard]] bool holds(const PackedHand& hand) const {
        return (hand.once & ~card_bits_) == 0 && (copies_ == 2 || hand.twice == 0) &&
               ((hand.ranks + headroom_.bits()) & overflow_bits_.bits()) == 0;
    }

    /// By slot, with any wild cards of an ordinary rank still among them.
    [[nodiscard]] RankCounts counts_of(const PackedHand& hand) const {
        return RankCounts(hand.ranks) + special_counts_[hand.once >> first_special_bit] +
               special_counts_[hand.twice >> first_special_bit];
    }
    [[nodiscard]] Stock stock_of(const PackedHand& hand) const {
        return has_wilds() ? without_wilds(hand, counts_of(hand)) : Stock{counts_of(hand), 0};
    }
    [[nodiscard]] SuitCounts suits_of(const PackedHand& hand) const;

private:
    void place_ranks(const Rules& rules, std::optional<Rank> level);
    [[nodiscard]] Stock without_wilds(const PackedHand& hand, RankCounts counts) const;

    std::string game_name_;
    int copies_;
    bool ranks_suits_;
    std::vector<Rank> ranks_;
    std::vector<Card> cards_;
    std::uint64_t card_bits_ = 0;
    RankCounts supply_;  // Of the ordinary ranks.
    // Added to a hand's ranks, the first sets a bit of the second in each rank of which the hand has too
    // many.
    RankCounts headroom_;
    RankCounts overflow_bits_;
    std::uint64_t wild_bits_ = 0;
    std::optional<Rank> wild_rank_;
    bool suit_makes_wild_;
    std::array<int, rank_count> slots_{};
    std::array<int, rank_count> heights_{};
    std::array<int, 5> suit_heights_{};
    std::array<Rank, slot_count> slot_ranks_{};
    std::vector<int> slots_rising_;
    std::array<RankCounts, 64> special_counts_{};  // By the bits of the special cards.
};

}  // namespace cutwork::hands
