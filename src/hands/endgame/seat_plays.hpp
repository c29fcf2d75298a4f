#pragma once

#include <vector>

#include "hands/endgame/deal.hpp"
#include "hands/moves/strength.hpp"

namespace cutwork::hands::endgame {

/// One seat's cards as bits of the deal, and every play that it can make with any of them.
class SeatPlays {
public:
    struct Entry {
        Pattern pattern;
        SuitCounts suits{};  ///< Of those of its cards whose suits matter.
        Strength strength;
        CardSet cards = 0;
        Layers layers;
    };

    /// Takes a bit for each card, from `first_bit` up. Throws `InputError` if the hand lacks suits that
    /// matter, and `MemoryLimitError` if it has too many plays.
    SeatPlays(const CompiledGame& game, const Hand& hand, int first_bit, detail::Monitor& monitor);

    /// From the weakest rank up, and then the wild cards.
    [[nodiscard]] const std::vector<CardSet>& groups() const { return groups_; }
    /// Plays that differ only in suits that cannot matter are one.
    [[nodiscard]] const std::vector<Entry>& plays() const { return plays_; }

    /// The play in the cards of `hand`, which is what the seat has left.
    [[nodiscard]] Play in_cards(const Entry& play, const Hand& hand) const;

private:
    /// A slot's groups are one for each suit that matters, and last one for its other cards.
    static constexpr int other_suits = 4;

    void find_suits_that_matter(const Holding& holding);
    void form_groups(const Holding& holding, int first_bit);
    void choose_groups(Entry play, RankCounts undecided, int first_suit);

    const CompiledGame& game_;
    SuitCounts telling_{};  // The cards whose suits matter.
    std::array<std::array<CardSet, other_suits + 1>, slot_count> naturals_{};
    CardSet wilds_ = 0;
    std::vector<CardSet> groups_;
    std::vector<Entry> plays_;
};

}  // namespace cutwork::hands::endgame
