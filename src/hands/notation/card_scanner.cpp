// The fast path for reading batches. It looks bytes up in tables and adds the results, with as few branches
// as it can, and checks only at the end that the totals agree with the length of the text.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "hands/notation/card_reader.hpp"

namespace cutwork::hands {
namespace {

/// What each byte can mean. A card's bit is the product of its rank's count and its suit's bit, so it is zero
/// unless both bytes are right.
struct Letters {
    std::array<std::uint64_t, 256> suit_bit{};
    std::array<std::uint64_t, 256> rank_count{};
    std::array<std::uint64_t, 256> rank_or_joker_count{};
};

constexpr Letters make_letters() {
    Letters made;
    for (const std::string_view names : {"23456789TJQKA", "23456789tjqka"}) {
        for (int rank = 0; rank < ordinary_slots; ++rank) {
            made.rank_count[names[rank]] = RankCounts::of(rank).bits();
        }
    }
    for (const std::string_view names : {"cdhs", "CDHS"}) {
        for (int suit = 0; suit < 4; ++suit) made.suit_bit[names[suit]] = std::uint64_t{1} << suit;
    }
    made.rank_or_joker_count = made.rank_count;
    made.rank_or_joker_count['B'] = RankCounts::of(index_of(Rank::small_joker)).bits();
    made.rank_or_joker_count['R'] = RankCounts::of(index_of(Rank::big_joker)).bits();
    return made;
}

constexpr Letters letters = make_letters();

bool any_above_eight(RankCounts counts) {
    constexpr std::uint64_t sevens = RankCounts::everywhere(7).bits();
    return (counts.bits() & ((counts.bits() & sevens) + sevens) & ~sevens) != 0;
}

/// Counts cards with no test on the way: a fault leaves a trace that `finish` finds.
class Tally {
public:
    void add_suited(std::uint64_t bit, unsigned char rank) {
        add_bit(bit);
        ranks_ += letters.rank_count[rank];
        ++suited_;
    }
    void add_bare(unsigned char rank) {
        ranks_ += letters.rank_count[rank];
        ++bare_;
    }
    void add_special(Rank rank) {
        add_bit(bit_of({rank}));
        ++special_;
    }

    bool finish(const Deck& deck, PackedHand& hand) const {
        const bool carried = static_cast<std::size_t>(RankCounts(ranks_).total()) != suited_ + bare_;
        const std::size_t size = suited_ + bare_ + special_;
        if (thrice_ != 0 || any_above_eight(RankCounts(ranks_)) || carried || size > max_hand_size ||
            (suited_ != 0 && bare_ != 0))
            return false;
        hand = {once_, twice_, ranks_, static_cast<int>(size), static_cast<int>(bare_)};
        return deck.holds(hand);
    }

private:
    void add_bit(std::uint64_t bit) {
        thrice_ |= twice_ & bit;
        twice_ |= once_ & bit;
        once_ |= bit;
    }

    std::uint64_t once_ = 0;
    std::uint64_t twice_ = 0;
    std::uint64_t thrice_ = 0;
    std::uint64_t ranks_ = 0;
    std::size_t suited_ = 0;
    std::size_t bare_ = 0;
    std::size_t special_ = 0;
};

/// Takes a separator or a special card from the start of `text`, and returns its length, or else 0.
std::size_t scan_other(std::string_view text, Notation notation, Tally& tally) {
    const auto special = [&](std::string_view name, Rank rank) -> std::size_t {
        if (std::ranges::mismatch(name, text).in1 != name.end()) return 0;  // Too short to be worth a memcmp.
        tally.add_special(rank);
        return name.size();
    };
    const char first = text.front();
    if (first == ' ' || first == ',' || first == '\t') return 1;
    if (text.size() > 1 && (text[1] == 'J' || text[1] == 'j') && (first == 'B' || first == 'R')) return 0;
    if (first == 'B' || first == 'R')
        return special(text.substr(0, 1), first == 'B' ? Rank::small_joker : Rank::big_joker);
    if (notation != Notation::standard) return 0;
    return special("Ma", Rank::mah_jong) + special("Dog", Rank::dog) + special("Ph", Rank::phoenix) +
           special("Dr", Rank::dragon);
}

/// The bit of the card that two bytes spell, or 0. It is filled at run time, so that its zeros take no room
/// in the program or in memory.
class CardBits {
public:
    [[nodiscard]] static const CardBits& table() {
        static const CardBits instance;
        return instance;
    }

    [[nodiscard]] std::uint64_t at(const char* text) const {
        std::uint16_t both = 0;
        std::memcpy(&both, text, sizeof both);
        return bits_[both];
    }

private:
    CardBits() {
        for (const char rank : std::string_view("23456789TJQKAtjqka")) {
            for (const char suit : std::string_view("cdhsCDHS")) {
                bits_[std::bit_cast<std::uint16_t>(std::array{rank, suit})] =
                    letters.rank_count[rank] * letters.suit_bit[suit];
            }
        }
    }

    std::array<std::uint64_t, 65'536> bits_;  // Zero from the start, as the one instance is static.
};

/// Reads distinct cards laid out exactly as in "2h Tc As". A wrong or repeated card sets no new bit, so
/// counting the bits at the end checks them all.
bool scan_spaced_cards(std::string_view text, PackedHand& hand) {
    const CardBits& card_bits = CardBits::table();
    const char* at = text.data();
    const char* const last = &text[text.size() - 2];
    std::uint64_t cards = card_bits.at(last);
    for (; last - at >= 12; at += 12) {
        if (at[2] != ' ' || at[5] != ' ' || at[8] != ' ' || at[11] != ' ') return false;
        cards |= card_bits.at(at) | card_bits.at(at + 3) | card_bits.at(at + 6) | card_bits.at(at + 9);
    }
    for (; at != last; at += 3) {
        if (at[2] != ' ') return false;
        cards |= card_bits.at(at);
    }
    const RankCounts ranks = ranks_of(cards);
    hand = {cards, 0, ranks.bits(), ranks.total(), 0};
    return 3 * static_cast<std::size_t>(hand.size) == text.size() + 1;
}

/// Reads ranks and jokers run together, as in "33344BR", with no branch but the loop's. A wrong byte adds
/// nothing, and a carry loses 15, so the total checks them all.
[[gnu::noinline]] bool scan_bare_ranks(std::string_view text, const Deck& deck, PackedHand& hand) {
    RankCounts counts;

#pragma GCC unroll 4
    for (const char letter : text)
        counts += RankCounts(letters.rank_or_joker_count[static_cast<unsigned char>(letter)]);
    const int size = static_cast<int>(text.size());
    const int small = counts[index_of(Rank::small_joker)];
    const int big = counts[index_of(Rank::big_joker)];
    const auto jokers_with = [&](int copies) {
        return bit_of({Rank::small_joker}) * static_cast<std::uint64_t>(small >= copies) |
               bit_of({Rank::big_joker}) * static_cast<std::uint64_t>(big >= copies);
    };
    hand = {jokers_with(1), jokers_with(2), counts.ordinary().bits(), size, size - small - big};
    return counts.total() == size && std::max(small, big) <= 2 && !any_above_eight(counts) &&
           deck.holds(hand);
}

[[gnu::noinline]] bool scan_any_layout(std::string_view text, Notation notation, const Deck& deck,
                                       PackedHand& hand) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const CardBits& card_bits = CardBits::table();
    const auto card_at = [&](std::size_t at) { return card_bits.at(&text[at]); };
    Tally tally;
    for (std::size_t at = 0; at < text.size();) {
        // A loop of its own has a fixed stride, which does not wait on the text.
        for (; at + 2 < text.size() && card_at(at) != 0 && text[at + 2] == ' '; at += 3)
            tally.add_suited(card_at(at), byte(at));
        if (at == text.size()) break;
        if (at + 1 < text.size() && card_at(at) != 0) {
            tally.add_suited(card_at(at), byte(at));
            at += 2;
        } else if (letters.rank_count[byte(at)] != 0) {
            // A suit after any but the first of these ranks ends the scan, as a mixture would.
            for (; at < text.size() && letters.rank_count[byte(at)] != 0; ++at) tally.add_bare(byte(at));
        } else {
            const std::size_t length = scan_other(text.substr(at), notation, tally);
            if (length == 0) return false;
            at += length;
        }
    }
    return tally.finish(deck, hand) &&
           (notation == Notation::standard || hand.bare == RankCounts(hand.ranks).total());
}

}  // namespace

bool scan_cards(std::string_view text, Notation notation, const Deck& deck, PackedHand& hand) {
    if (notation != Notation::standard && notation != Notation::rlcard) return false;
    if (text.size() > 2 && text[2] == ' ') {
        const bool may_be_spaced =
            notation == Notation::standard && text.size() % 3 == 2 && text.size() < 3 * max_hand_size;
        if (may_be_spaced && scan_spaced_cards(text, hand)) return deck.holds(hand);
    } else if (text.size() <= max_hand_size && scan_bare_ranks(text, deck, hand)) {
        return true;
    }
    return scan_any_layout(text, notation, deck, hand);
}

}  // namespace cutwork::hands
