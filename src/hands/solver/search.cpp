#include "hands/solver/search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <tuple>
#include <utility>

#include "hands/solver/flush_sweep.hpp"
#include "hands/solver/kicker_sweep.hpp"

namespace cutwork::hands {
namespace {

struct SearchNode {
    Remainder left;
    int unassigned = 0;  ///< The cards that are neither in a play nor needed as its pending kickers.
    int depth = 0;       ///< The plays made.
    Score spent = 0;
};

class SplitSearch {
public:
    /// If `plays` is given, it gets the runs and suited plays of the best split.
    SplitSearch(const CostedSolver& solver, const Holding& hand, StopPoller& poller, ScoreWindow window,
                std::vector<Pattern>* plays)
        : solver_(solver),
          forms_(solver.tables().forms),
          remembers_(hand.stock.size() > most_cards_in_a_small_hand),
          runs_(remembers_ ? solver.tables().sweeping : solver.tables().rarest_first),
          poller_(poller),
          plays_(plays),
          suits_(hand.suits),
          has_last_play_(hand.has_last_play),
          floor_(std::max(window.floor, solver.floor(hand.stock.size()))),
          best_(window.ceiling),
          cutoff_(window.ceiling) {
        for (int layer = 0; layer < runs_.layers(); ++layer)
            held_[layer] = runs_.held(layer, hand.stock, ~RunSet{0});
        start_ = {.left = {hand.stock}, .unassigned = hand.stock.size()};
    }

    Score run() {
        take_suited_runs(start_, 0, 0);
        return best_;
    }

    void show_choices_of_runs(const RunsVisitor& visit) {
        visitor_ = &visit;
        run();
    }

    /// Tries only the splits that have a plane. Those are the first runs in the order of a small hand.
    Score run_with_a_plane() {
        for (int layer = 0; layer < runs_.layers(); ++layer) {
            for (RunSet open = held_[layer]; (open & runs_.planes(layer)) != 0; open &= open - 1)
                take_first_run(start_, layer, open);
        }
        return best_;
    }

private:
    /// The node after a play, whose kickers are left pending. The play goes on the path.
    SearchNode after(const SearchNode& at, const Form& form, Stock cards, Suit suit = Suit::none) {
        assert(form.size <= at.unassigned || form.suited);
        path_[at.depth] = {&form, form.body, cards, suit};
        SearchNode next{at.left, at.unassigned - form.size, at.depth + 1, at.spent + solver_.price(form)};
        next.left.stock = at.left.stock - cards;
        next.left.add_pending(form.kicker_size, form.kickers);
        return next;
    }

    /// Calls `visit` with `cards` and with the other uses of wild cards that could be better.
    template <class Visit>
    void for_each_wild_use(const Form& form, Stock cards, Stock stock, const Visit& visit) const {
        const int spare = usable(form, stock).wilds - cards.wilds;
        if (spare == 0) return visit(cards);
        for_each_substitution(
            cards, spare, visitor_ != nullptr ? every_ordinary_slot : forms_.precious(stock.naturals), visit);
    }

    /// Tries each multiset of straight flushes, from this one of the suited forms and this suit on.
    void take_suited_runs(const SearchNode& at, std::size_t first_form, int first_suit) {
        const std::vector<const Form*>& suited = solver_.suited();
        std::size_t index = first_form;
        for (; index < suited.size() && suited[index]->shape == Shape::run; ++index) {
            for (int suit = index == first_form ? first_suit : 0; suit < 4; ++suit)
                take_suited_run(at, index, suit);
        }
        if (at.spent + solver_.floor_without_suited_runs(at.unassigned) < cutoff_) take_flushes(at, index, 0);
    }

    void take_suited_run(const SearchNode& at, std::size_t index, int suit) {
        const Form& form = *solver_.suited()[index];
        const Stock stock = at.left.stock;
        const auto body =
            cover(form.body, usable(form, {stock.naturals.common_with(suits_[suit]), stock.wilds}));
        if (!body) return;
        for_each_wild_use(form, *body, stock, [&](Stock cards) {
            const SearchNode next = after(at, form, cards, all_suits[suit]);
            if (next.spent + solver_.floor(next.unassigned) >= cutoff_) return;
            poller_.step();
            suits_[suit] -= cards.naturals;
            take_suited_runs(next, index, suit);
            suits_[suit] += cards.naturals;
        });
    }

    /// Tries each number of flushes in each suit, the fewest first, since their cards are dear to find.
    void take_flushes(const SearchNode& at, std::size_t first_form, int first_suit) {
        if (at.spent + solver_.unsuited_floor(at.unassigned) < cutoff_) take_last_play_and_runs(at);
        for (std::size_t index = first_form; index < solver_.suited().size(); ++index) {
            const Form& form = *solver_.suited()[index];
            if (form.size > at.unassigned) continue;
            for (int suit = index == first_form ? first_suit : 0; suit < 4; ++suit) {
                if (pending_by_suit_[suit] + form.size >
                    at.left.stock.naturals.common_with(suits_[suit]).total())
                    continue;
                const SearchNode next = after(at, form, {}, all_suits[suit]);
                if (next.spent + solver_.floor_without_suited_runs(next.unassigned) >= cutoff_) continue;
                pending_by_suit_[suit] += form.size;
                ++flushes_;
                take_flushes(next, index, suit);
                --flushes_;
                pending_by_suit_[suit] -= form.size;
            }
        }
    }

    /// A split has at most one of the plays that may only come last. Tries none, and then each.
    void take_last_play_and_runs(const SearchNode& at) {
        if (!try_walk(at)) take_runs(at, 0, held_[0]);
        if (has_last_play_) return;
        for (const Form* form : forms_.last_plays()) {
            if (form->size > at.unassigned) continue;
            const auto body = PartialPattern::begin(*form, at.left.stock);
            if (!body) continue;
            for_each_wild_use(*form, body->pattern.cards, at.left.stock, [&](Stock cards) {
                if (forms_.allows(*form, cards)) take_runs(after(at, *form, cards), 0, held_[0]);
            });
        }
    }

    /// Scores the node by the fast path if no plays are wanted, and returns whether that settled it.
    bool try_walk(const SearchNode& at) {
        // Without suited or last-only plays, `best_score` has already walked this hand.
        const bool has_a_choice = !solver_.suited().empty() || !forms_.last_plays().empty();
        if (!has_a_choice || plays_ != nullptr || visitor_ != nullptr || at.left.has_pending_kickers())
            return false;
        const ScoreBounds bounds = walk_runs(solver_, at.left.stock);
        if (at.spent + bounds.upper < cutoff_) accept(at, at.spent + bounds.upper);
        return at.spent + bounds.lower >= cutoff_;
    }

    /// Tries each multiset of the runs in `open` and in later layers.
    /// Returns a lower bound on the score of any split that goes on so.
    Score take_runs(const SearchNode& at, int layer, RunSet open) {
        const std::uint64_t profile = ProfileKey::of(at.left);
        const Score with_sets_only = at.spent + solver_.set_table().best(at.left, profile);
        if (with_sets_only < cutoff_) complete(at, with_sets_only);
        if (!next_open(at.left.stock, layer, open)) return with_sets_only;
        poller_.step();
        if (!remembers_) return std::min(with_sets_only, take_a_run(at, layer, open));

        const int first = std::countr_zero(open);
        const TranspositionTable::Key key{
            profile | static_cast<std::uint64_t>(layer * RunTable::layer_size + first),
            at.left.stock.naturals.within(runs_.reach(layer, first)).bits()};
        Score bound = at.spent + solver_.transpositions().find(key);
        if (bound < cutoff_) {
            bound = std::max(bound, take_a_run(at, layer, open));
            // The bound lets any cards be kickers and ignores suits, so it holds for every path with this
            // key.
            solver_.transpositions().keep(key, bound - at.spent);
        }
        return std::min(with_sets_only, bound);
    }

    /// Narrows `open` to the runs that the stock holds, going on to later layers until there is one.
    bool next_open(Stock stock, int& layer, RunSet& open) const {
        while (open == 0 || (open = runs_.held(layer, stock, open)) == 0) {
            if (++layer >= runs_.layers()) return false;
            open = held_[layer];
        }
        return true;
    }

    Score take_a_run(const SearchNode& at, int layer, RunSet open) {
        Score bound = at.spent + no_score;
        do {
            for (; open != 0; open &= open - 1) bound = std::min(bound, take_first_run(at, layer, open));
        } while (next_open(at.left.stock, layer, open));
        return bound;
    }

    Score take_first_run(const SearchNode& at, int layer, RunSet open) {
        const RunTable::Run& run = runs_.run(layer, std::countr_zero(open));
        Score bound = at.spent + no_score;
        if (run.size > at.unassigned) return bound;
        const Score floor =
            at.spent + solver_.price(*run.form) + solver_.unsuited_floor(at.unassigned - run.size);
        if (floor >= cutoff_) return floor;
        const RankCounts missing = at.left.stock.naturals.missing_from(run.body);
        for_each_wild_use(*run.form, {run.body - missing, missing.total()}, at.left.stock, [&](Stock cards) {
            bound = std::min(bound, take_runs(after(at, *run.form, cards), layer, open));
        });
        return bound;
    }

    /// Makes the node the best so far, if its pending kickers can be given legal cards for a score below the
    /// cutoff. `bound` is the set table's lower bound on that score.
    void complete(const SearchNode& at, Score bound) {
        if (visitor_ != nullptr) {
            cutoff_ = (*visitor_)(std::span(path_).first(at.depth), at.left);
            return;
        }
        kicker_floor_ = bound;
        if (flushes_ < 2) return assign_kickers(at, 0, bound);
        sweep_flushes(at);
    }

    [[gnu::noinline]] void sweep_flushes(const SearchNode& at) {
        struct Client {
            SplitSearch& search;
            const SearchNode& at;

            [[nodiscard]] bool wants(Score rest) const { return at.spent + rest < search.cutoff_; }
            void offer(const SuitCounts& cards, Score rest) const {
                search.fill_flushes_with(cards, at, at.spent + rest);
            }
        } client{*this, at};
        FlushSweep(solver_.set_table(), suits_, pending_by_suit_, client, poller_).run(at.left);
    }

    void fill_flushes_with(const SuitCounts& cards, const SearchNode& at, Score bound) {
        for (int step = 0; step < at.depth; ++step) {
            const Pattern& play = path_[step];
            if (play.form->shape != Shape::flush) continue;
            const RankCounts of_suit = cards[index_of(play.suit)];
            // A suit's only flush must not be a straight flush. Where it has several, each is checked later.
            if (of_suit.total() == play.form->size && forms_.is_straight_flush(of_suit)) return;
        }
        const SuitCounts all = std::exchange(suits_, cards);
        kicker_floor_ = bound;
        assign_kickers(at, 0, bound);
        suits_ = all;
    }

    /// Chooses cards for the pending kickers of the plays on the path from `step` on. Flushes come first
    /// there.
    void assign_kickers(const SearchNode& at, int step, Score bound) {
        if (!at.left.has_pending_kickers()) return accept(at, bound);
        while (path_[step].form->kickers == 0) ++step;
        const Pattern& play = path_[step];
        if (play.suit == Suit::none) return sweep_kickers(at, step, bound);
        fill_flush(at, step, suits_[index_of(play.suit)], play.form->kickers);
    }

    [[gnu::noinline]] void sweep_kickers(const SearchNode& at, int step, Score bound) {
        struct Client {
            SplitSearch& search;
            const SearchNode& at;

            [[nodiscard]] bool wants(Score rest) const { return at.spent + rest < search.cutoff_; }
            void accept(const Remainder& left, Score rest) const {
                search.accept({left, at.unassigned, at.depth, at.spent}, at.spent + rest);
            }
        } client{*this, at};
        const std::span plays = std::span(path_).first(at.depth).subspan(step);
        KickerSweep(forms_, solver_.set_table(), plays, client, poller_).run(at.left, bound - at.spent);
    }

    /// Gives the flush at `step` its `pending` cards from those of `room`.
    void fill_flush(const SearchNode& at, int step, RankCounts room, int pending) {
        poller_.step();
        const Pattern before = path_[step];
        // Each round drops the whole lowest rank, so each choice of cards is built once, in rising order.
        for (room = at.left.stock.naturals.common_with(room);
             room.total() >= pending && kicker_floor_ < cutoff_;
             room = room.outside(RankCounts::of(room.lowest_slot(), 15))) {
            const RankCounts card = RankCounts::of(room.lowest_slot());
            SearchNode next = at;
            next.left.stock.naturals -= card;
            next.left.add_pending(1, -1);
            const Score bound = at.spent + solver_.set_table().best(next.left);
            if (bound >= cutoff_) continue;
            const RankCounts cards = path_[step].cards.naturals = path_[step].reading = before.reading + card;
            if (pending > 1) {
                fill_flush(next, step, room - card, pending - 1);
            } else if (!forms_.is_straight_flush(cards)) {
                suits_[index_of(before.suit)] -= cards;
                assign_kickers(next, step + 1, bound);
                suits_[index_of(before.suit)] += cards;
            }
        }
        path_[step] = before;
    }

    void accept(const SearchNode& at, Score score) {
        assert(!at.left.has_pending_kickers() && score < cutoff_);
        best_ = score;
        cutoff_ = score <= floor_ ? 0 : score;
        if (plays_ != nullptr) plays_->assign(path_.begin(), path_.begin() + at.depth);
    }

    const CostedSolver& solver_;
    const Forms& forms_;
    bool remembers_;
    const RunTable& runs_;
    StopPoller& poller_;
    std::vector<Pattern>* plays_;
    const RunsVisitor* visitor_ = nullptr;  // If there is one, it completes the splits.
    SuitCounts suits_;
    bool has_last_play_;
    Score floor_;
    Score best_;
    Score cutoff_;  // Only scores below it are of interest. It drops to 0 once the best cannot be bettered.
    Score kicker_floor_ = 0;                // No choice of the kickers now pending scores less.
    int flushes_ = 0;                       // On the path.
    std::array<int, 4> pending_by_suit_{};  // The cards of each suit that those flushes need.
    SearchNode start_;
    std::array<RunSet, RunTable::most_layers> held_{};  // The runs of the whole hand.
    std::array<Pattern, max_hand_size / 2> path_;       // Every run and flush has two cards or more.
};

}  // namespace

Score general_best_score(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                         ScoreWindow window, bool only_planes) {
    SplitSearch search(solver, hand, poller, window, nullptr);
    return only_planes ? search.run_with_a_plane() : search.run();
}

void for_each_choice_of_runs(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                             Score ceiling, const RunsVisitor& visit) {
    SplitSearch(solver, hand, poller, {.ceiling = ceiling}, nullptr).show_choices_of_runs(visit);
}

Score best_runs(const CostedSolver& solver, const Holding& hand, StopPoller& poller,
                std::vector<Pattern>& plays) {
    return SplitSearch(solver, hand, poller, {}, &plays).run();
}

std::vector<Pattern> best_patterns(const CostedSolver& solver, const Holding& hand, StopPoller& poller) {
    std::vector<Pattern> plays;
    std::ignore = best_runs(solver, hand, poller, plays);
    Stock left = hand.stock;
    for (const Pattern& play : plays) left = left - play.cards;
    while (left != Stock{}) {
        plays.push_back(solver.set_table().best_play(left));
        left = left - plays.back().cards;
    }
    return plays;
}

}  // namespace cutwork::hands
