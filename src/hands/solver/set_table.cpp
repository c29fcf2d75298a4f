#include "hands/solver/set_table.hpp"

#include <algorithm>

namespace cutwork::hands {
namespace {

/// Tells whether a slot is the first that it has been shown with its count. Special cards are never alike.
class FirstOfItsCount {
public:
    explicit FirstOfItsCount(RankCounts counts) : counts_(counts) {}

    bool operator()(int slot) {
        if (slot >= ordinary_slots) return counts_[slot] > 0;
        const unsigned count = 1U << counts_[slot];
        return (std::exchange(seen_, seen_ | count) & count) == 0;
    }

private:
    RankCounts counts_;
    unsigned seen_ = 0;
};

/// The slot to empty first. Special cards go at once and then the largest set, which keeps the profiles
/// that can be reached few.
int pivot_of(RankCounts naturals) {
    if (!naturals.special().empty()) return naturals.highest_slot();
    int copies = 1;
    while (copies < 8 && !naturals.with_at_least(copies + 1).empty()) ++copies;
    return naturals.with_at_least(copies).lowest_slot();
}

/// Calls `visit` with each set or rocket that has a card of the pivot slot, in its body or as a kicker. Of
/// ranks that hold equally many cards it tries only one, since the others lead to the same profile.
template <class Visit>
void for_each_set_on(int pivot, const Forms& forms, Stock stock, const Visit& visit) {
    for (const Form* sets : forms.sets()) {
        if (const auto draft = PartialPattern::begin(sets[pivot], stock))
            for_each_unlike_completion(*draft, 0, visit);
        if (sets->kickers == 0) continue;
        FirstOfItsCount is_new(stock.naturals);
        for (int slot = 0; slot < forms.slots(); ++slot) {
            if (slot == pivot || !is_new(slot)) continue;
            const auto body = PartialPattern::begin(sets[slot], stock);
            const auto draft = body ? body->with_kicker(pivot) : std::nullopt;
            if (draft) for_each_unlike_completion(*draft, 0, visit);
        }
    }
    for (const Form* rocket : forms.rockets()) {
        if (rocket->body[pivot] == 0) continue;
        if (const auto draft = PartialPattern::begin(*rocket, stock)) visit(*draft);
    }
}

}  // namespace

constexpr ProfileKey::Terms ProfileKey::make_terms() {
    std::uint64_t place = std::uint64_t{0x9e37'79b9'7f4b} << 16;
    const auto digit = [&](int most) {
        return std::exchange(place, place * static_cast<std::uint64_t>(most + 1));
    };

    std::array<std::uint64_t, 16> rank_with{};
    for (int copies = 1; copies <= 8; ++copies)
        rank_with[copies] = digit(std::min(ordinary_slots, max_hand_size / copies));
    const std::array special{digit(2), digit(2), digit(2)};

    Terms made{.wild = digit(8), .single = digit(max_hand_size), .pair = digit(max_hand_size / 2)};
    for (unsigned byte = 0; byte < 256; ++byte) {
        const unsigned low = byte & 15;
        const unsigned high = byte >> 4;
        made.ranks[byte] = rank_with[low] + rank_with[high];
        made.last_rank_and_special[byte] = rank_with[low] + special[0] * high;
        made.specials[byte] = special[1] * low + special[2] * high;
    }
    return made;
}

static_assert(max_hand_size <= 56, "with larger hands the digits of a profile pass 48 bits");
constinit const ProfileKey::Terms ProfileKey::terms = make_terms();

SetTable::SetTable(const Forms& forms, const Prices& prices, int index_bits)
    : forms_(forms), prices_(prices), index_shift_(64 - index_bits), entries_(std::size_t{1} << index_bits) {
    assert(index_bits >= score_bits - 16 + 2);  // The lowest two bits choose among the ways.
}

Score SetTable::find_or_solve(Remainder left, std::uint64_t key) const {
    const std::size_t home = key >> index_shift_;
    constexpr std::size_t ways = 4;
    for (std::size_t way = 1; way < ways; ++way) {
        if (const std::uint64_t found = look_up(key, home ^ way); found <= no_score)
            return static_cast<Score>(found);
    }
    const Score score = left.has_pending_kickers() ? choose_a_kicker(left) : solve(left.stock).first;
    assert(score <= no_score);
    std::size_t way = 0;
    while (way < ways && entries_[home ^ way].load(std::memory_order_relaxed) != 0) ++way;
    if (way == ways) way = (key >> 24) % ways;
    entries_[home ^ way].store(tag_of(key) | (score + 1), std::memory_order_relaxed);
    return score;
}

Score SetTable::choose_a_kicker(Remainder left) const {
    const int size = left.pending_pairs > 0 ? 2 : 1;
    left.add_pending(size, -1);
    const Stock stock = left.stock;
    Score least = no_score;
    FirstOfItsCount is_new(stock.naturals);
    for (int slot = 0; slot < forms_.slots(); ++slot) {
        const auto kicker = is_new(slot) ? cover(slot, size, stock) : std::nullopt;
        if (!kicker) continue;
        for_each_substitution(*kicker, stock.wilds - kicker->wilds, forms_.precious(stock.naturals),
                              [&](Stock paid) {
                                  left.stock = stock - paid;
                                  least = std::min(least, best(left));
                              });
    }
    return least;
}

std::pair<Score, Pattern> SetTable::solve(Stock stock) const {
    if (stock == Stock{}) return {0, {}};
    const bool only_wilds = stock.naturals.empty();
    const int pivot = only_wilds ? forms_.home_slot() : pivot_of(stock.naturals);
    const RankCounts precious = forms_.precious(stock.naturals);
    std::pair<Score, Pattern> chosen{no_score, {}};
    for_each_set_on(pivot, forms_, stock, [&](const PartialPattern& draft) {
        const Form* form = draft.pattern.form;
        for_each_substitution(draft.pattern.cards, draft.left.wilds, precious, [&](Stock taken) {
            if (!only_wilds && taken.naturals[pivot] == 0) return;
            const Score score = prices_.of(*form) + best(Remainder{stock - taken});
            if (score < chosen.first) chosen = {score, {form, draft.pattern.reading, taken}};
        });
    });
    assert(chosen.second.form != nullptr);  // Every game has singles.
    return chosen;
}

Pattern SetTable::best_play(Stock stock) const {
    return solve(stock).second;
}

}  // namespace cutwork::hands
