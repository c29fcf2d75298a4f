// The fewest plays of all deals at once, by reading the split automaton from both ends to a cut in the
// middle.
//
// Forwards it is determinised by the weighted subset construction (Mohri 1997): a prefix of a hand leads to a
// set of states, and prefixes that lead to the same set are merged and their deals added up. Backwards, each
// state gets a row (see rows.hpp). The product of the two costs far less than to determinise the other half
// would.

#include "hands/automaton/path_sum.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_map>
#include <utility>

#include "hands/automaton/numbering.hpp"
#include "hands/automaton/rows.hpp"

namespace cutwork::hands {
namespace {

using Arc = Trellis::Arc;

class PathSum {
public:
    PathSum(const CostedSolver& solver, const DealSpace& deals, detail::Monitor& monitor)
        : trellis_(solver, deals, monitor), deals_(deals), monitor_(monitor), poller_(monitor) {}

    DealsByPlays run() {
        deals_.for_each_count(DeckPile::wild_slot, deals_.cards(), [&](int wilds, unsigned ways) {
            prefixes_[deals_.cards() - wilds][{{trellis_.start(wilds), 0}}] = ways;
        });
        int cut = 0;
        for (; cut < deals_.slots() && is_worth_reading(cut); ++cut) read_forwards(cut);
        return meet(cut, Rows::at(trellis_, deals_, cut, monitor_, prefix_bytes_));
    }

private:
    /// The number of deals that lead to each set of states, which is kept as the lightest arcs from the
    /// start.
    using Prefixes = std::unordered_map<std::vector<Arc>, DoubleWord, IntegersHash>;

    /// Whether to cut here would take rows so long that to determinise another slot costs less.
    [[nodiscard]] bool is_worth_reading(int slot) const {
        constexpr double row_bytes_for_a_byte_of_prefixes = 32;
        constexpr int most_unseen_cards = 63;  // So that the deals of a suffix fit a word.
        int unseen = 0;
        for (int later = slot; later < deals_.slots(); ++later) unseen += deals_.pile(later).unseen;
        return unseen > most_unseen_cards ||
               Rows(trellis_, deals_, slot).bytes() > row_bytes_for_a_byte_of_prefixes * prefix_bytes_;
    }

    void reserve(double bytes) const {
        monitor_.require_memory(trellis_.bytes() + prefix_bytes_ + bytes, "the exact odds");
    }

    void read_forwards(int slot) {
        const auto before = std::exchange(prefixes_, {});
        double bytes = 0;
        for (int cards = 0; cards <= deals_.cards(); ++cards) {
            deals_.for_each_count(slot, cards, [&](int count, unsigned ways) {
                for (const auto& [states, deals] : before[cards]) {
                    poller_.step();
                    trellis_.step(slot, states, count, cards - count, arcs_);
                    const auto [entry, is_new] = prefixes_[cards - count].try_emplace(arcs_, 0);
                    entry->second += deals * ways;
                    if (is_new)
                        reserve(bytes += static_cast<double>(arcs_.size() * sizeof(Arc) + 2 * sizeof *entry));
                }
            });
        }
        prefix_bytes_ = bytes;
    }

    /// Appends the number of deals of each suffix, in the order of a row.
    void weigh_suffixes(int slot, int cards, std::uint64_t deals, std::vector<std::uint64_t>& weights) const {
        if (slot == deals_.slots()) return weights.push_back(deals);
        deals_.for_each_count(slot, cards, [&](int count, unsigned ways) {
            weigh_suffixes(slot + 1, cards - count, deals * ways, weights);
        });
    }

    /// Joins each prefix to each suffix. A task is a few columns, so that its part of the rows stays in
    /// cache.
    [[nodiscard]] DealsByPlays meet(int cut, const Rows& rows) const {
        constexpr std::size_t columns = 4 * Rows::block;
        std::array<std::vector<std::uint64_t>, max_hand_size + 1> weights;
        std::vector<std::pair<int, std::size_t>> tasks;
        for (int cards = 0; cards <= deals_.cards(); ++cards) {
            if (!prefixes_[cards].empty()) weigh_suffixes(cut, cards, 1, weights[cards]);
            for (std::size_t from = 0; from < weights[cards].size(); from += columns)
                tasks.emplace_back(cards, from);
        }
        return sum_of_tasks(monitor_, tasks.size(),
                            [&](std::size_t task, DealsByPlays& totals, StopPoller& poller) {
                                const auto [cards, from] = tasks[task];
                                const std::size_t length = std::min(columns, weights[cards].size() - from);
                                std::array<std::uint8_t, columns> fewest{};
                                for (const auto& [states, deals] : prefixes_[cards]) {
                                    poller.step();
                                    rows.product(states, cards, from, length, fewest.data());
                                    add_up({fewest.data(), length}, &weights[cards][from], deals, totals);
                                }
                            });
    }

    /// Adds `deals` times each suffix's weight to the total for its plays.
    void add_up(std::span<const std::uint8_t> fewest, const std::uint64_t* weights, DoubleWord deals,
                DealsByPlays& totals) const {
        // Neighbours often take equally many plays, and with one sum each would wait for the one before.
        std::array<std::array<std::uint64_t, 4>, max_hand_size + 1> sums{};
#pragma GCC unroll 4
        for (std::size_t index = 0; index < fewest.size(); ++index) {
            assert(fewest[index] <= deals_.cards());
            sums[fewest[index]][index % 4] += weights[index];
        }
        for (int plays = 0; plays <= deals_.cards(); ++plays)
            totals[plays] += deals * (sums[plays][0] + sums[plays][1] + sums[plays][2] + sums[plays][3]);
    }

    Trellis trellis_;
    const DealSpace& deals_;
    detail::Monitor& monitor_;
    StopPoller poller_;
    std::array<Prefixes, max_hand_size + 1> prefixes_;  // By the number of unread cards.
    double prefix_bytes_ = 0;
    std::vector<Arc> arcs_;
};

}  // namespace

DealsByPlays sum_over_paths(const CostedSolver& solver, const DealSpace& deals, detail::Monitor& monitor) {
    assert(!deals.by_suit());
    return PathSum(solver, deals, monitor).run();
}

}  // namespace cutwork::hands
