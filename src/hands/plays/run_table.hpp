#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "hands/plays/forms.hpp"

namespace cutwork::hands {

/// Runs of one layer, a bit for each.
using RunSet = std::uint64_t;

/// A game's runs in a fixed order and in layers of 64, with tables that tell at once which of a layer's
/// runs a hand holds: for each two slots and their counts, the runs that ask no more of them.
class RunTable {
public:
    static constexpr int layer_size = 64;
    static constexpr int most_layers = most_runs / layer_size;
    static constexpr int most_wilds_tabulated = 2;

    enum class Order : bool {
        /// The runs that hands hold most often come last, so a search spends its time in one layer.
        rarest_first,
        /// By lowest slot, so that a search is done with the ranks one after another.
        sweeping,
    };

    struct Run {
        RankCounts body;
        const Form* form = nullptr;
        int size = 0;
        /// The most cards that each slot may hold if the run's rules on kickers are to rule out none of them.
        RankCounts unrestricted;

        /// Whether any choice of kickers from these cards is legal.
        [[nodiscard]] bool takes_any_kickers(Stock cards) const {
            const RankCounts specials = cards.naturals.special();
            return form->kickers == 0 || (cards.wilds == 0 && unrestricted.contains(cards.naturals) &&
                                          (form->mixes_specials || specials.empty() ||
                                           specials.lowest_slot() == specials.highest_slot()));
        }
    };

    struct Layer {
        static constexpr unsigned byte_values = 0x89;  // Two slots of up to 8 cards.

        using ByTwoSlots = std::array<std::array<RunSet, byte_values>, 8>;

        ByTwoSlots allowed{};
        /// The runs that lack at most one card in the two slots, and at most two. Empty if no card is wild.
        std::vector<ByTwoSlots> nearly_allowed;
        std::array<Run, layer_size> runs;
        std::array<RankCounts, layer_size> reach;
        RunSet planes = 0;
        RunSet taking_wilds = 0;

        [[nodiscard]] RunSet held(RankCounts naturals) const {
            RunSet found = allowed[0][naturals.byte(0)];
            for (int byte = 1; byte < 8; ++byte) found &= allowed[byte][naturals.byte(byte)];
            return found;
        }

        /// The runs that the stock can make, which has at most `MostWilds` wild cards. It has no branch.
        template <int MostWilds>
        [[nodiscard, gnu::always_inline]] RunSet held(Stock stock) const {
            static_assert(MostWilds <= most_wilds_tabulated);
            if constexpr (MostWilds == 0) return held(stock.naturals);
            // Entry n has the runs that lack at most n cards in the slots so far.
            std::array<RunSet, most_wilds_tabulated + 1> lacking{~RunSet{0}, taking_wilds, taking_wilds};
            for (int byte = 0; byte < 8; ++byte) {
                const unsigned counts = stock.naturals.byte(byte);
                const RunSet none = allowed[byte][counts];
                const RunSet one = nearly_allowed[0][byte][counts];
                if constexpr (MostWilds == 2)
                    lacking[2] = (lacking[2] & none) | (lacking[1] & one) |
                                 (lacking[0] & nearly_allowed[1][byte][counts]);
                lacking[1] = (lacking[1] & none) | (lacking[0] & one);
                lacking[0] &= none;
            }
            return lacking[0] | lacking[stock.wilds];
        }
    };

    RunTable(std::vector<const Form*> runs, Order order, bool has_wilds);

    /// At least 1.
    [[nodiscard]] int layers() const { return layer_count_; }
    [[nodiscard]] const Layer& layer(int index) const { return layers_[index]; }
    [[nodiscard]] const Run& run(int layer, int bit) const { return layers_[layer].runs[bit]; }
    /// The runs that take kickers.
    [[nodiscard]] RunSet planes(int layer) const { return layers_[layer].planes; }
    /// A mask of the slots that this run or any later one draws on.
    [[nodiscard]] RankCounts reach(int layer, int bit) const { return layers_[layer].reach[bit]; }

    /// The runs of a layer whose bodies are among these cards.
    [[nodiscard]] RunSet held(int layer, RankCounts naturals) const { return layers_[layer].held(naturals); }
    /// Those of `among` whose bodies the stock can make, with wild cards or without.
    [[nodiscard]] RunSet held(int layer, Stock stock, RunSet among) const {
        return stock.wilds == 0 ? held(layer, stock.naturals) & among : held_with_wilds(layer, stock, among);
    }

private:
    static void tabulate(Layer& layer, bool has_wilds);
    [[nodiscard]] RunSet held_with_wilds(int layer, Stock stock, RunSet among) const;

    int layer_count_;
    std::vector<Layer> layers_;
};

}  // namespace cutwork::hands
