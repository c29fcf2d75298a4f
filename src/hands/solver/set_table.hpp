#pragma once

// The best score of what is left of a hand once its runs and suited plays are out. Only sets, their kickers
// and rockets remain, and those cannot tell one ordinary rank from another, so the best score depends only on
// how many ranks have one card, two cards and so on. There are few such profiles, and a table remembers each.

#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <utility>

#include "core/run/zeroed.hpp"
#include "hands/plays/patterns.hpp"
#include "hands/solver/score.hpp"

namespace cutwork::hands {

/// Cards not yet played, some of which must become the kickers of plays already chosen.
struct Remainder {
    Stock stock;
    int pending_singles = 0;
    int pending_pairs = 0;

    void add_pending(int kicker_size, int kickers) {
        (kicker_size == 1 ? pending_singles : pending_pairs) += kickers;
        assert(pending_singles >= 0 && pending_pairs >= 0);
    }
    /// The cards that are not needed as kickers.
    [[nodiscard]] int unassigned() const { return stock.size() - pending_singles - 2 * pending_pairs; }
    [[nodiscard]] bool has_pending_kickers() const { return pending_singles + pending_pairs != 0; }
};

/// A remainder's profile as a number in mixed radix, times an odd constant, in the top 48 bits of a word.
/// It is one-to-one, its high bits make a good hash, and it is a sum of one term for each slot.
class ProfileKey {
public:
    [[nodiscard]] static std::uint64_t of(RankCounts naturals) {
        std::uint64_t key = terms.last_rank_and_special[naturals.byte(6)] + terms.specials[naturals.byte(7)];
        for (int byte = 0; byte < 6; ++byte) key += terms.ranks[naturals.byte(byte)];
        return key;
    }
    [[nodiscard]] static std::uint64_t of(const Remainder& left) {
        return of(left.stock.naturals) + terms.wild * left.stock.wilds + terms.single * left.pending_singles +
               terms.pair * left.pending_pairs;
    }

private:
    struct Terms {
        std::array<std::uint64_t, 256> ranks;
        std::array<std::uint64_t, 256> last_rank_and_special;
        std::array<std::uint64_t, 256> specials;
        std::uint64_t wild;
        std::uint64_t single;
        std::uint64_t pair;
    };
    static constexpr Terms make_terms();
    static const Terms terms;
};

/// The table fills as it is asked. An entry is one atomic word that holds its key and its value, and a
/// value depends only on its key, so threads share the table without locks.
class SetTable {
public:
    SetTable(const Forms& forms, const Prices& prices, int index_bits);

    /// The best score of the cards if no kicker is pending. Otherwise a lower bound, found by letting any
    /// cards be those kickers, or `no_score` if there are too few cards for them.
    [[nodiscard]] Score best(const Remainder& left) const { return best(left, ProfileKey::of(left)); }
    [[nodiscard]] Score best(const Remainder& left, std::uint64_t key) const {
        const std::uint64_t found = look_up(key, key >> index_shift_);
        return found <= no_score ? static_cast<Score>(found) : find_or_solve(left, key);
    }
    /// For `stock` with the pending kickers of `earlier`, whose share of the key is `pending`.
    [[nodiscard, gnu::always_inline]] Score best(Stock stock, const Remainder& earlier,
                                                 std::uint64_t pending) const {
        const std::uint64_t key = ProfileKey::of(Remainder{stock}) + pending;
        const std::uint64_t found = look_up(key, key >> index_shift_);
        if (found <= no_score) [[likely]]
            return static_cast<Score>(found);
        return find_or_solve({stock, earlier.pending_singles, earlier.pending_pairs}, key);
    }

    /// A play of a best split of these cards, of which there is at least one.
    [[nodiscard]] Pattern best_play(Stock stock) const;

private:
    /// The index tells the top twelve bits of a key, and the entry holds the others above its value plus one.
    [[nodiscard]] static std::uint64_t tag_of(std::uint64_t key) { return key << (score_bits - 16); }
    /// Above `no_score` if the entry is another key's.
    [[nodiscard]] std::uint64_t look_up(std::uint64_t key, std::size_t index) const {
        return (entries_[index].load(std::memory_order_relaxed) ^ tag_of(key)) - 1;
    }

    [[nodiscard]] Score find_or_solve(Remainder left, std::uint64_t key) const;
    [[nodiscard]] Score choose_a_kicker(Remainder left) const;
    [[nodiscard]] std::pair<Score, Pattern> solve(Stock stock) const;

    const Forms& forms_;
    Prices prices_;
    int index_shift_;
    Zeroed<std::atomic<std::uint64_t>> entries_;
};

}  // namespace cutwork::hands
