#include "hands/automaton/deal_space.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>

#include <fmt/format.h>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"

namespace cutwork::hands {
namespace {

constexpr DoubleWord binomial(int n, int k) {
    if (k < 0 || k > n) return 0;
    DoubleWord ways = 1;
    for (int chosen = 0; chosen < k; ++chosen)
        ways = ways * static_cast<unsigned>(n - chosen) / static_cast<unsigned>(chosen + 1);
    return ways;
}

}  // namespace

DealsByPlays sum_of_tasks(detail::Monitor& monitor, std::size_t count,
                          const std::function<void(std::size_t, DealsByPlays&, StopPoller&)>& run) {
    DealsByPlays totals{};
    std::mutex mutex;
    detail::ThreadPool(monitor).for_each(count, [&](std::size_t task, unsigned) {
        monitor.report(static_cast<double>(task) / static_cast<double>(count));
        DealsByPlays part{};
        StopPoller poller(monitor);
        run(task, part, poller);
        const std::lock_guard lock(mutex);
        std::transform(totals.begin(), totals.end(), part.begin(), totals.begin(), std::plus());
    });
    return totals;
}

unsigned DeckPile::ways(int count) const {
    static constexpr auto binomials = [] {
        std::array<std::array<unsigned, 9>, 9> table{};
        for (int n = 0; n <= 8; ++n) {
            for (int k = 0; k <= n; ++k) table[n][k] = static_cast<unsigned>(binomial(n, k));
        }
        return table;
    }();
    assert(allows(count));
    return binomials[unseen][count - held];
}

void DeckPile::add_to(Holding& hand, int count) const {
    if (slot == wild_slot) {
        hand.stock.wilds += count;
        return;
    }
    hand.stock.naturals += RankCounts::of(slot, count);
    if (suit != Suit::none) hand.suits[index_of(suit)] += RankCounts::of(slot, count);
}

DealSpace::DealSpace(const Deck& deck, int cards, std::span<const Card> held, std::span<const Card> elsewhere,
                     bool by_suit)
    : cards_(cards), by_suit_(by_suit), piles_(1) {
    assert(cards <= max_hand_size && std::ssize(held) <= cards);
    for (int slot = 0; slot < std::ssize(deck.slots_rising()); ++slot) {
        if (by_suit && slot < ordinary_slots) {
            for (const Suit suit : all_suits) piles_.push_back({slot, suit});
        } else {
            piles_.push_back({slot});
        }
    }
    for (const Card card : deck.cards()) pile_of(deck, card).unseen += deck.copies();
    take_out(deck, held, elsewhere);

    const int unseen = static_cast<int>(deck.cards().size() * deck.copies() - held.size() - elsewhere.size());
    const int drawn = cards - static_cast<int>(held.size());
    deals_ = binomial(unseen, drawn);
    if (deals_ == 0) {
        throw InputError(fmt::format("a deal of {} cards needs {} more, but the deck has only {} left", cards,
                                     drawn, unseen));
    }

    patterns_.resize(piles_.size() + 1);
    patterns_.back()[0] = 1;
    for (int slot = slots() - 1; slot >= DeckPile::wild_slot; --slot) {
        for (int total = 0; total <= cards; ++total) {
            for_each_count(slot, total, [&](int count, unsigned) {
                patterns_[slot + 1][total] += patterns(slot + 1, total - count);
            });
        }
    }
}

DeckPile& DealSpace::pile_of(const Deck& deck, Card card) {
    if (deck.is_wild(card)) return piles_.front();
    const auto pile = std::find_if(piles_.begin(), piles_.end(), [&](const DeckPile& other) {
        return other.slot == deck.slot_of(card.rank) && (other.suit == Suit::none || other.suit == card.suit);
    });
    assert(pile != piles_.end());
    return *pile;
}

void DealSpace::take_out(const Deck& deck, std::span<const Card> held, std::span<const Card> elsewhere) {
    std::vector<Card> named(held.begin(), held.end());
    named.insert(named.end(), elsewhere.begin(), elsewhere.end());
    for (const Card card : named) {
        // Together the cards may be more than a hand can hold, so the deck checks them a rank at a time.
        PackedHand of_rank;
        for (const Card other : named) {
            if (other.rank == card.rank) deck.add(of_rank, other);
        }
        --pile_of(deck, card).unseen;
    }
    for (const Card card : held) ++pile_of(deck, card).held;
}

}  // namespace cutwork::hands
