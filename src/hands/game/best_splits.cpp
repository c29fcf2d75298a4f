// Every best split, once. Each step plays some of the lowest slot that still has cards, and the plays that
// draw on one slot come in a fixed order. A play is followed only if the search says that the rest can
// still make the best score, so the time spent grows with the splits found.

#include "hands/game/best_splits.hpp"

#include <algorithm>
#include <tuple>

#include "hands/game/card_assigner.hpp"

namespace cutwork::hands {
namespace {

/// Readings of the same cards as the same kind are one play here.
auto identity_in_split(const Pattern& play) {
    return std::tuple(play.form->kind, play.cards.naturals, play.cards.wilds, play.suit);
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

    /// `score` is the best that the cards can make. Returns false once the visitor has had enough.
    bool walk(const Holding& cards, Score score) {
        if (cards.stock == Stock{}) return visit_(assign_split(game_, solver_, hand_, path_));
        for (const Pattern& play : next_plays(cards, score)) {
            const Holding rest = cards.without(play);
            const Score wanted = score - solver_.price(*play.form);
            poller_.step();
            if (best_score(solver_, rest, poller_, {wanted, wanted + 1}) != wanted) continue;
            path_.push_back(play);
            const bool goes_on = walk(rest, wanted);
            path_.pop_back();
            if (!goes_on) return false;
        }
        return true;
    }

private:
    [[nodiscard]] std::vector<Pattern> next_plays(const Holding& cards, Score score) const {
        const int slot = lowest_held_slot(cards.stock);
        const int size = cards.stock.size();
        const Pattern* earlier =
            !path_.empty() && lowest_held_slot(path_.back().cards) == slot ? &path_.back() : nullptr;
        std::vector<Pattern> plays;
        for (const Form* form : forms_) {
            if (form->size > size || solver_.price(*form) + solver_.floor(size - form->size) > score)
                continue;
            if (form->last_only && cards.has_last_play) continue;
            if (slot < slot_count && form->body[slot] + form->room[slot] == 0) continue;
            for_each_pattern(game_.forms(), *form, cards.stock, cards.suits, [&](const Pattern& play) {
                poller_.step();
                if (lowest_held_slot(play.cards) != slot || !game_.allows(play)) return;
                if (earlier == nullptr || identity_in_split(*earlier) <= identity_in_split(play))
                    plays.push_back(play);
            });
        }
        std::stable_sort(plays.begin(), plays.end(), [](const Pattern& a, const Pattern& b) {
            return identity_in_split(a) < identity_in_split(b);
        });
        plays.erase(std::unique(plays.begin(), plays.end(),
                                [](const Pattern& a, const Pattern& b) {
                                    return identity_in_split(a) == identity_in_split(b);
                                }),
                    plays.end());
        return plays;
    }

    const CompiledGame& game_;
    const CostedSolver& solver_;
    const Hand& hand_;
    const std::function<bool(const Split&)>& visit_;
    StopPoller& poller_;
    std::vector<const Form*> forms_;
    std::vector<Pattern> path_;
};

}  // namespace

bool walk_best_splits(const CompiledGame& game, const Hand& hand,
                      const std::function<bool(const Split&)>& visit, const SplitOptions& options) {
    const BorrowedSolver solver = game.solver_for(options.costs, options.keep_bombs);
    const Holding cards = game.holding(hand, *solver, Question::split);
    StopPoller poller(options.control);
    return SplitWalker(game, *solver, hand, visit, poller).walk(cards, best_score(*solver, cards, poller));
}

}  // namespace cutwork::hands
