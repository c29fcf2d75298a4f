#include "hands/solver/run_walk.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace cutwork::hands {
namespace {

/// What a walk returns in place of a score if there are too many multisets.
constexpr Score gave_up = 0;

/// The total of counts that add up to at most 15.
int small_total(RankCounts counts) {
    return static_cast<int>(counts.bits() * RankCounts::everywhere(1).bits() >> 60);
}

/// Walks the multisets of the *common* runs: those of the last layer that take no kickers.
///
/// A recursive walk spends most of its time on wrongly predicted branches, about one for each multiset. So
/// this one goes breadth first, and queues a hand with no branch on what it holds. There is a queue for each
/// number of wild cards left, up to `MostWilds`, so that a hand without them does not pay for them.
template <int MostWilds>
class CommonRunWalk {
public:
    /// `left` has `MostWilds` wild cards, and holds the `open` runs.
    [[gnu::noinline]] static Score best(const CostedSolver& solver, const Remainder& left, RunSet open,
                                        Score spent) {
        assert(left.stock.wilds == MostWilds);
        Queues queues;
        Ends ends{};
        queues[MostWilds][ends[MostWilds]++] = {left.stock.naturals.bits(), open, spent};
        return empty_queues<MostWilds>(solver, left, queues, ends, spent + solver.set_table().best(left));
    }

private:
    static constexpr std::size_t capacity = 1024;

    /// A hand after some runs, with the runs that have yet to be tried on it.
    /// No member has an initialiser, since to clear a queue would take longer than most walks.
    struct Entry {
        std::uint64_t naturals;
        RunSet open;
        Score spent;
    };
    using Queues = std::array<std::array<Entry, capacity + RunTable::layer_size>, MostWilds + 1>;
    using Ends = std::array<std::size_t, MostWilds + 1>;

    template <int Wilds>
    [[gnu::always_inline]] static Score empty_queues(const CostedSolver& solver, const Remainder& root,
                                                     Queues& queues, Ends ends, Score best) {
        const RunTable& runs = solver.tables().rarest_first;
        const RunTable::Layer& layer = runs.layer(runs.layers() - 1);
        const std::uint64_t pending = ProfileKey::of(Remainder{{}, root.pending_singles, root.pending_pairs});
        for (std::size_t next = 0; next < ends[Wilds]; ++next) {
            if (*std::max_element(ends.begin(), ends.begin() + Wilds + 1) >= capacity) return gave_up;
            const RankCounts hand(queues[Wilds][next].naturals);
            const Score before = queues[Wilds][next].spent;
            for (RunSet open = queues[Wilds][next].open; open != 0; open &= open - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(open));
                const RunTable::Run& run = layer.runs[bit];
                const RankCounts missing = Wilds == 0 ? RankCounts() : hand.missing_from(run.body);
                const Stock rest{hand + missing - run.body, Wilds - small_total(missing)};
                const Score spent = before + solver.price_of_common_run(bit);
                const RunSet more = open & layer.held<Wilds>(rest);
                queues[rest.wilds][ends[rest.wilds]] = {rest.naturals.bits(), more, spent};
                ends[rest.wilds] += static_cast<std::size_t>(more != 0);
                best = std::min(best, spent + solver.set_table().best(rest, root, pending));
            }
        }
        if constexpr (Wilds > 0) return empty_queues<Wilds - 1>(solver, root, queues, ends, best);
        return best;
    }
};

/// Takes the rare runs and the planes by recursion, and hands each multiset of them to the walk of the
/// others.
class RareRunWalk {
public:
    explicit RareRunWalk(const CostedSolver& solver)
        : solver_(solver), runs_(solver.tables().rarest_first), last_layer_(runs_.layers() - 1) {}

    ScoreBounds run(Stock stock) {
        visit({stock}, 0, true, 0, ~RunSet{0});
        if (lower_ == gave_up) return {};
        return {lower_, upper_};
    }

private:
    /// Tries each multiset of the runs in `open` and in later layers. `is_exact` says that any of the cards
    /// left may be the pending kickers.
    void visit(const Remainder& left, Score spent, bool is_exact, int layer, RunSet open) {
        if (left.stock.wilds == 0) return visit_with<0>(left, spent, is_exact, layer, open);
        if (left.stock.wilds == 1) return visit_with<1>(left, spent, is_exact, layer, open);
        visit_with<2>(left, spent, is_exact, layer, open);
    }

    template <int Wilds>
    [[gnu::always_inline]] void visit_with(const Remainder& left, Score spent, bool is_exact, int layer,
                                           RunSet open) {
        for (; layer < last_layer_; ++layer, open = ~RunSet{0}) {
            open &= runs_.layer(layer).held<Wilds>(left.stock);
            if (open != 0) take_each(left, spent, is_exact, layer, open);
        }
        const RunSet held = runs_.layer(layer).held<Wilds>(left.stock);
        open &= held & runs_.planes(layer);
        if (open != 0) take_each(left, spent, is_exact, layer, open);
        const Score score = CommonRunWalk<Wilds>::best(solver_, left, held & ~runs_.planes(layer), spent);
        lower_ = std::min(lower_, score);
        if (is_exact) upper_ = std::min(upper_, score);
    }

    [[gnu::noinline]] void take_each(const Remainder& left, Score spent, bool is_exact, int layer,
                                     RunSet open) {
        for (; open != 0 && lower_ != gave_up; open &= open - 1) {
            const RunTable::Run& run = runs_.run(layer, std::countr_zero(open));
            if (run.size > left.unassigned()) continue;
            if (--budget_ == 0) lower_ = gave_up;
            const RankCounts missing = left.stock.naturals.missing_from(run.body);
            Remainder rest = left;
            rest.stock = left.stock - Stock{run.body - missing, small_total(missing)};
            rest.add_pending(run.form->kicker_size, run.form->kickers);
            visit(rest, spent + solver_.price(*run.form), is_exact && run.takes_any_kickers(rest.stock),
                  layer, open);
        }
    }

    const CostedSolver& solver_;
    const RunTable& runs_;
    int last_layer_;
    int budget_ = 256;  // Past so many multisets of rare runs, the full search gains by pruning.
    Score lower_ = no_score;
    Score upper_ = no_score;
};

}  // namespace

ScoreBounds walk_runs(const CostedSolver& solver, Stock stock) {
    if (stock.size() > most_cards_in_a_small_hand || stock.wilds > RunTable::most_wilds_tabulated) return {};
    // The walk takes natural cards while they last.
    if (stock.wilds > 0 && !solver.tables().forms.precious(stock.naturals).empty()) return {};
    if (stock == Stock{}) return {0, 0};
    return RareRunWalk(solver).run(stock);
}

}  // namespace cutwork::hands
