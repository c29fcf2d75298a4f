// Every best split, once. Each step plays some of the lowest slot that still has cards, and the plays that
// draw on one slot come in a fixed order. A play is followed only if the search says that the rest can
// still make the best score, so the time spent grows with the splits found.

#include "hands/game/best_splits.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "hands/game/card_assigner.hpp"

namespace cutwork::hands {
namespace {

/// Readings of the same cards as the same kind are one play here.
using PlayIdentity = std::tuple<int, RankCounts, int, Suit>;

PlayIdentity identity_in_split(const Pattern& play) {
    return {play.form->kind, play.cards.naturals, play.cards.wilds, play.suit};
}

/// Past the last slot once only wild cards are left.
int lowest_held_slot(Stock stock) {
    return stock.naturals.lowest_slot();
}

class SplitWalker {
public:
    SplitWalker(const CompiledGame& game, const CostedSolver& solver, const Hand& hand,
                const std::function<bool(const Split&)>& visit, StopPoller& poller)
        : game_(game), solver_(solver), hand_(hand), visit_(visit), poller_(poller) {
        for (const Form& form : game.forms().all()) {
            if (!form.suited) forms_.push_back(&form);
        }
        forms_.insert(forms_.end(), solver.suited().begin(), solver.suited().end());
    }

    /// `score` is the best that the cards can make.
    void walk(const Holding& cards, Score score) {
        if (cards.stock == Stock{}) {
            has_stopped_ = !visit_(assign_split(game_, solver_, hand_, path_));
            return;
        }
        // A hand can have billions of plays, so they are sorted and followed a part at a time.
        constexpr std::size_t plays_a_part = 1 << 14;
        std::vector<Pattern> part;
        std::set<PlayIdentity> followed;
        for_each_next_play(cards, score, [&](const Pattern& play) {
            part.push_back(play);
            if (part.size() == plays_a_part) follow(std::exchange(part, {}), cards, score, followed);
        });
        follow(std::move(part), cards, score, followed);
    }

    /// Whether the visitor has had enough.
    [[nodiscard]] bool has_stopped() const { return has_stopped_; }

private:
    template <class Visit>
    void for_each_next_play(const Holding& cards, Score score, const Visit& visit) const {
        const int slot = lowest_held_slot(cards.stock);
        const int size = cards.stock.size();
        const bool has_earlier = !path_.empty() && lowest_held_slot(path_.back().cards) == slot;
        for (const Form* form : forms_) {
            if (has_stopped_) return;
            if (form->size > size || solver_.price(*form) + solver_.floor(size - form->size) > score)
                continue;
            if (form->last_only && cards.has_last_play) continue;
            if (slot < slot_count && form->body[slot] + form->room[slot] == 0) continue;
            for_each_pattern(game_.forms(), *form, cards.stock, cards.suits, [&](const Pattern& play) {
                poller_.step();
                if (has_stopped_ || lowest_held_slot(play.cards) != slot || !game_.allows(play)) return;
                if (!has_earlier || identity_in_split(path_.back()) <= identity_in_split(play)) visit(play);
            });
        }
    }

    /// Walks on from each of the plays that starts a best split, unless an earlier part had it too.
    void follow(std::vector<Pattern> plays, const Holding& cards, Score score,
                std::set<PlayIdentity>& followed) {
        std::ranges::stable_sort(plays, {}, identity_in_split);
        const auto same = [](const Pattern& a, const Pattern& b) {
            return identity_in_split(a) == identity_in_split(b);
        };
        plays.erase(std::unique(plays.begin(), plays.end(), same), plays.end());
        for (const Pattern& play : plays) {
            if (has_stopped_) return;
            const Holding rest = cards.without(play);
            const Score wanted = score - solver_.price(*play.form);
            poller_.step();
            if (best_score(solver_, rest, poller_, {wanted, wanted + 1}) != wanted ||
                !followed.insert(identity_in_split(play)).second)
                continue;
            path_.push_back(play);
            walk(rest, wanted);
            path_.pop_back();
        }
    }

    const CompiledGame& game_;
    const CostedSolver& solver_;
    const Hand& hand_;
    const std::function<bool(const Split&)>& visit_;
    StopPoller& poller_;
    std::vector<const Form*> forms_;
    std::vector<Pattern> path_;
    bool has_stopped_ = false;
};

}  // namespace

bool walk_best_splits(const CompiledGame& game, const Hand& hand,
                      const std::function<bool(const Split&)>& visit, const SplitOptions& options) {
    const BorrowedSolver solver = game.solver_for(options.costs, options.keep_bombs);
    const Holding cards = game.holding(hand, *solver, Question::split);
    StopPoller poller(options.control);
    SplitWalker walker(game, *solver, hand, visit, poller);
    walker.walk(cards, best_score(*solver, cards, poller));
    return !walker.has_stopped();
}

}  // namespace cutwork::hands
