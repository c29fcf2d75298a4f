#include "hands/table/pile.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cutwork::hands {
namespace {

static_assert(std::endian::native == std::endian::little);

RankCounts less_counts(RankCounts counts, RankCounts other) {
    for (other = other.within(counts.with_any()); !other.empty();) {
        const int slot = other.lowest_slot();
        counts -= RankCounts::of(slot, std::min(counts[slot], other[slot]));
        other = other.without_slot(slot);
    }
    return counts;
}

}  // namespace

Pile Pile::less(const Pile& other) const {
    Pile rest{.wilds = less_counts(wilds, other.wilds)};
    RankCounts suited;
    for (int suit = 0; suit < 4; ++suit) {
        suited += suits[suit];
        rest.naturals += rest.suits[suit] = less_counts(suits[suit], other.suits[suit]);
    }
    rest.naturals += less_counts(naturals - suited, other.naturals);
    return rest;
}

Faces::Faces(const CompiledGame& game)
    : game_(game),
      suits_matter_(game.deck().ranks_suits() || game.deck().suit_makes_wild() ||
                    !game.forms().suited().empty()) {
    const Deck& deck = game.deck();
    std::vector<Card> cards = deck.cards();
    if (!suits_matter_) {
        cards.clear();
        for (const Rank rank : deck.ranks()) cards.push_back({rank});
    }
    for (const Card card : cards) {
        Face& face = faces_.emplace_back(Face{.card = card, .is_wild = deck.is_wild(card)});
        const auto is_earlier_wild = [&](Card other) {
            return deck.is_wild(other) && std::pair(other.rank, other.suit) < std::pair(card.rank, card.suit);
        };
        face.slot = face.is_wild ? static_cast<int>(std::ranges::count_if(cards, is_earlier_wild))
                                 : deck.slot_of(card.rank);
        face.word = face.is_wild ? 5 : card.suit == Suit::none ? 0 : 1 + index_of(card.suit);
        bytes_.push_back(static_cast<std::uint8_t>(8 * (face.slot % 2 * 6 + face.word) + face.slot / 2));
        (face.is_wild ? face.one.wilds : face.one.naturals) = RankCounts::of(face.slot);
        if (card.suit != Suit::none) face.one.suits[index_of(card.suit)] = face.one.naturals;
        for (int copy = is_bare(card) ? deck.cards_of(card.rank) : deck.copies(); copy > 0; --copy)
            deck_ += face.one;
    }
}

Pile Faces::pile_of(const Hand& cards) const {
    const Holding holding = game_.holding(cards, game_.plain_solver(), Question::beat);
    Pile pile{holding.stock.naturals, suits_matter_ ? holding.suits : SuitCounts{}};
    if (holding.stock.wilds == 0) return pile;
    for (Card card : cards.cards()) {
        if (!game_.deck().is_wild(card)) continue;
        if (!suits_matter_) card.suit = Suit::none;
        pile += std::ranges::find(faces_, card, &Face::card)->one;
    }
    return pile;
}

std::vector<Pile> Faces::singly(const Pile& pile) const {
    std::vector<Pile> cards;
    cards.reserve(pile.size());
    for (const Face& face : faces_) cards.insert(cards.end(), face.count_in(pile), face.one);
    return cards;
}

std::vector<Card> Faces::cards_of(const Pile& pile) const {
    std::vector<Card> cards;
    cards.reserve(pile.size());
    for (const Face& face : faces_) cards.insert(cards.end(), face.count_in(pile), face.card);
    return cards;
}

Pile Faces::lowest_of(const Pile& pile) const {
    const auto height = [&](const Face* face) {
        return std::pair(game_.deck().height_of(face->card.rank), game_.deck().height_of(face->card.suit));
    };
    const Face* lowest = nullptr;
    for (const Face& face : faces_) {
        if (!face.is_wild && face.count_in(pile) > 0 && (lowest == nullptr || height(&face) < height(lowest)))
            lowest = &face;
    }
    return lowest == nullptr ? Pile{} : lowest->one;
}

void Faces::write_counts(const Pile& pile, std::uint8_t* row) const {
    // The counts are spread out to a byte each, and the columns then pick theirs.
    const auto words = std::bit_cast<std::array<std::uint64_t, 6>>(pile);
    std::array<std::uint64_t, 12> spread;
    for (std::size_t word = 0; word < words.size(); ++word) {
        spread[word] = words[word] & 0x0f0f'0f0f'0f0f'0f0f;
        spread[6 + word] = words[word] >> 4U & 0x0f0f'0f0f'0f0f'0f0f;
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(spread.data());
#pragma GCC unroll 4
    for (const std::uint8_t byte : std::span(bytes_)) *row++ = bytes[byte];
}

}  // namespace cutwork::hands
