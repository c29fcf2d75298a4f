#include "hands/rules/deck.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::hands {
namespace {

void check_level(const Rules& rules, std::optional<Rank> level) {
    const std::string option = detail::option_name("level=", "--level");
    if (rules.has_level() && !level) {
        throw InputError(
            fmt::format("{} needs a level: give {} with a rank from 2 to A", rules.name, option));
    }
    if (!rules.has_level() && level)
        throw InputError(fmt::format("{} has no level rank; leave out {}", rules.name, option));
    if (level && is_special(*level))
        throw InputError(fmt::format("the level must be a rank from 2 to A, not {}", to_string(*level)));
}

}  // namespace

Deck::Deck(const Rules& rules, std::optional<Rank> level)
    : game_name_(rules.name),
      copies_(rules.copies),
      ranks_suits_(!rules.suits.empty()),
      ranks_(rules.ranks),
      wild_rank_(rules.wild.follows_level ? level : rules.wild.rank),
      suit_makes_wild_(wild_rank_ && rules.wild.suits.size() < all_suits.size()) {
    check_level(rules, level);
    std::sort(
        std::stable_partition(ranks_.begin(), ranks_.end(), [](Rank rank) { return !is_special(rank); }),
        ranks_.end());

    const std::vector<Suit> suits =
        ranks_suits_ ? rules.suits : std::vector(all_suits.begin(), all_suits.end());
    for (std::size_t place = 0; place < rules.suits.size(); ++place) {
        suit_heights_[index_of(suits[place])] = static_cast<int>(place) + 1;
    }
    for (const Rank rank : ranks_) {
        if (is_special(rank)) {
            cards_.push_back({rank});
            continue;
        }
        for (const Suit suit : suits) {
            if (std::count(rules.removed.begin(), rules.removed.end(), Card{rank, suit}) > 0) continue;
            cards_.push_back({rank, suit});
            supply_ += RankCounts::of(index_of(rank), copies_);
        }
    }
    for (const Card card : cards_) card_bits_ |= bit_of(card);
    const RankCounts unlimited = supply_.with_at_least(8);  // No hand of any deck has more.
    headroom_ = RankCounts::everywhere(7).outside(unlimited) - supply_.outside(unlimited);
    overflow_bits_ = RankCounts::everywhere(8).outside(unlimited);

    for (const Rank rank : rules.wild.specials) wild_bits_ |= bit_of({rank});
    if (wild_rank_) {
        for (const Suit suit : rules.wild.suits) wild_bits_ |= bit_of({*wild_rank_, suit});
    }
    place_ranks(rules, level);
}

void Deck::place_ranks(const Rules& rules, std::optional<Rank> level) {
    std::vector<Rank> rising = rules.ranks;
    if (rules.level_high) {
        const auto above_ordinary = std::find(rising.begin(), rising.end(), ranks_[ordinary_slots - 1]) + 1;
        const auto own_place = std::find(rising.begin(), rising.end(), *level);
        std::rotate(own_place, own_place + 1, above_ordinary);
    }
    int next_special_slot = ordinary_slots;
    int height = 0;
    for (const Rank rank : rising) {
        heights_[index_of(rank)] = height += 2;
        if (is_special(rank) && is_wild({rank})) continue;
        const int slot = is_special(rank) ? next_special_slot++ : index_of(rank);
        slots_[index_of(rank)] = slot;
        slot_ranks_[slot] = rank;
        slots_rising_.push_back(slot);
        if (!is_special(rank)) continue;
        for (std::uint64_t held = 0; held < special_counts_.size(); ++held) {
            if ((held << first_special_bit & bit_of({rank})) != 0)
                special_counts_[held] += RankCounts::of(slot);
        }
    }
}

void Deck::add(PackedHand& hand, Card card, Notation notation) const {
    if (index_of(card.rank) >= rank_count || card.suit > Suit::none ||
        (is_special(card.rank) && card.suit != Suit::none)) {
        throw InputError("there is no card of that rank and suit");
    }
    if (is_bare(card) ? cards_of(card.rank) == 0 : (card_bits_ & bit_of(card)) == 0)
        throw InputError(fmt::format("\"{}\" is not a card in {}", to_string(card, notation), game_name_));
    if (!is_bare(card)) {
        if (copies_held(hand, card) == copies_) {
            throw InputError(fmt::format("\"{}\" is repeated too often: {} has only {} of each card",
                                         to_string(card, notation), game_name_,
                                         copies_ == 1 ? "one" : "two"));
        }
        hand.twice |= hand.once & bit_of(card);
        hand.once |= bit_of(card);
    }
    if (!is_special(card.rank)) {
        if (RankCounts(hand.ranks)[index_of(card.rank)] == cards_of(card.rank)) {
            throw InputError(fmt::format("too many cards of rank \"{}\": {} has only {}",
                                         to_string(card.rank, notation), game_name_, cards_of(card.rank)));
        }
        hand.ranks += RankCounts::of(index_of(card.rank)).bits();
    }
    hand.bare += static_cast<int>(is_bare(card));
    if (++hand.size > max_hand_size) {
        throw InputError(fmt::format("the hand has more than {} cards, which is the limit", max_hand_size));
    }
}

Stock Deck::without_wilds(const PackedHand& hand, RankCounts counts) const {
    int wilds = 0;
    if (wild_rank_ && !suit_makes_wild_) {
        wilds = counts[index_of(*wild_rank_)];
    } else {
        for (std::uint64_t left = wild_bits_; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            wilds += static_cast<int>((hand.once >> bit & 1) + (hand.twice >> bit & 1));
        }
    }
    if (wild_rank_) counts -= RankCounts::of(index_of(*wild_rank_), wilds);
    return {counts, wilds};
}

SuitCounts Deck::suits_of(const PackedHand& hand) const {
    SuitCounts suits;
    for (int suit = 0; suit < 4; ++suit) {
        for (const std::uint64_t cards : {hand.once, hand.twice}) {
            suits[suit] +=
                RankCounts((cards & ~wild_bits_) >> suit).within(RankCounts::everywhere(1).ordinary());
        }
    }
    return suits;
}

std::vector<Card> Hand::cards() const {
    std::vector<Card> cards;
    cards.reserve(size());
    for (int index = 0; index < rank_count; ++index) {
        const auto rank = static_cast<Rank>(index);
        if (is_special(rank)) {
            cards.insert(cards.end(), copies_held(packed_, {rank}), {rank});
            continue;
        }
        const std::size_t end = cards.size() + RankCounts(packed_.ranks)[index];
        for (const Suit suit : all_suits)
            cards.insert(cards.end(), copies_held(packed_, {rank, suit}), {rank, suit});
        cards.resize(end, {rank});
    }
    return cards;
}

}  // namespace cutwork::hands
