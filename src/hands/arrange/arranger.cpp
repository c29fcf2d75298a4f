#include "hands/arrange/arranger.hpp"

#include <algorithm>
#include <compare>
#include <limits>
#include <tuple>
#include <utility>

#include "hands/arrange/kicker_search.hpp"

namespace cutwork::hands {
namespace {

/// What arrangements are compared by, in this order. Less is better.
struct Demerit {
    int score = 0;
    int minus_bombs = 0;
    KickerWeight kickers = 0;
    int minus_wilds_in_bombs = 0;

    [[nodiscard]] Demerit plus_plays(int plays) const {
        return {score + plays, minus_bombs, kickers, minus_wilds_in_bombs};
    }
    /// Above every arrangement of this score or less, and below every other.
    [[nodiscard]] static Demerit just_above(int score) { return {score + 1, -max_hand_size - 1}; }

    friend std::strong_ordering operator<=>(const Demerit&, const Demerit&) = default;
};

/// The most plays that may be added to `partial` if it is to stay below `bound`. It may be negative.
int plays_allowed(const Demerit& partial, const Demerit& bound) {
    const int to_tie = bound.score - partial.score;
    return std::min(to_tie - (partial.plus_plays(to_tie) < bound ? 0 : 1), max_hand_size);
}

Score score_of_plays(int plays) {
    return static_cast<Score>(plays) * score_of_play(1);
}

/// The least score that is too high where so many plays are allowed.
Score ceiling_for(int plays) {
    return plays < 0 ? 0 : score_of_plays(plays) + 1;
}

bool has_cards(Stock stock, Stock cards) {
    return cards.wilds <= stock.wilds && stock.naturals.contains(cards.naturals);
}

/// Sorted: the natural cards and the wild cards of each body, whether it is a bomb, and a flush's suit.
using Outline = std::vector<std::tuple<RankCounts, int, bool, Suit>>;

struct BombChoice {
    std::vector<Pattern> bombs;
    Holding rest;
    Demerit demerit;  ///< Of the bombs alone.
    int fewest = 0;   ///< The plays of the rest, if a bomb there counted as any other play.
};

struct Kept {
    Demerit demerit;
    Outline outline;
    std::vector<Pattern> plays;
    Stock left;  ///< To be played as singles and pairs.
};

/// Prices at which no best split has a play of a kind that is not `wanted`.
template <class Wanted>
Prices prices_of_only(const Rules& rules, const Wanted& wanted) {
    Prices prices{};
    for (std::size_t kind = 0; kind < rules.kinds.size(); ++kind)
        prices.by_kind[kind] =
            score_of_play(!rules.kinds[kind].bomb && wanted(rules.kinds[kind]) ? 1 : max_cost);
    return prices;
}

bool is_single_or_pair(const Kind& kind) {
    return kind.shape == Shape::set && kind.kickers.size == 0 && !kind.last_only &&
           (kind.width.least == 1 || kind.width.most == 2);
}

class Arranger {
public:
    Arranger(const CompiledGame& game, const Holding& hand, int bomb_worth, std::size_t count,
             StopPoller& poller)
        : game_(game),
          hand_(hand),
          bomb_worth_(bomb_worth),
          count_(count),
          poller_(poller),
          without_bombs_(game.solver_at(prices_of_only(game.rules(), [](const Kind&) { return true; }))),
          leftovers_(game.solver_at(prices_of_only(game.rules(), is_single_or_pair))),
          kickers_(game.forms(), leftovers_->set_table(), poller) {
        path_.reserve(16);
        game.form_index().for_each_within(hand.stock, [&](const Form& form) { list_plays_of(form); });
        // Of arrangements that tie the first is kept, so a wild card makes the strongest play that it can.
        std::reverse(bombs_.begin(), bombs_.end());
        std::reverse(bodies_.begin(), bodies_.end());
    }

    std::vector<std::vector<Pattern>> run() && {
        bound_ = Demerit::just_above(hand_.stock.size());
        choose_bombs(hand_, {}, 0);
        int least = bound_.score;
        for (const BombChoice& choice : choices_)
            least = std::min(least, choice.demerit.score + choice.fewest);
        // Iterative deepening on the score, so that no time goes on poor arrangements while enough good ones
        // exist.
        for (int slack = 0; kept_.size() < count_; slack = 2 * slack + 1) {
            bound_ = Demerit::just_above(least + slack);
            for (const BombChoice& choice : choices_) choose_runs(choice);
            if (least + slack >= hand_.stock.size()) break;
        }
        std::vector<std::vector<Pattern>> arrangements;
        for (Kept& kept : kept_) {
            for (Stock left = kept.left; left != Stock{}; left = left - kept.plays.back().cards)
                kept.plays.push_back(leftovers_->set_table().best_play(left));
            arrangements.push_back(std::move(kept.plays));
        }
        return arrangements;
    }

private:
    void list_plays_of(const Form& form) {
        if (form.bomb) {
            for_each_pattern(game_.forms(), form, hand_.stock, hand_.suits, [&](const Pattern& bomb) {
                poller_.step();
                if (game_.allows(bomb)) bombs_.push_back(bomb);
            });
        } else if (form.shape != Shape::run && !form.suited && !form.last_only &&
                   !is_single_or_pair(game_.rules().kinds[form.kind])) {
            const auto body = PartialPattern::begin(form, hand_.stock);
            if (!body) return;
            for_each_substitution(body->pattern.cards, body->left.wilds, every_ordinary_slot,
                                  [&](Stock cards) {
                                      if (game_.forms().allows(form, cards))
                                          bodies_.push_back({&form, form.body, cards});
                                  });
        }
    }

    /// Lists the multisets of bombs, from `first` on, that may lead to an arrangement worth keeping.
    /// Larger multisets are scored first, since they most often set the bound.
    void choose_bombs(const Holding& rest, const Demerit& demerit, std::size_t first) {
        for (std::size_t index = first; index < bombs_.size(); ++index) {
            const Pattern& bomb = bombs_[index];
            if (!has_cards(rest.stock, bomb.cards) || (bomb.form->last_only && rest.has_last_play)) continue;
            if (bomb.form->suited && !rest.suits[index_of(bomb.suit)].contains(bomb.cards.naturals)) continue;
            path_.push_back(bomb);
            choose_bombs(rest.without(bomb),
                         {demerit.score - bomb_worth_, demerit.minus_bombs - 1,
                          demerit.kickers + weight_of_kickers(game_.forms(), bomb),
                          demerit.minus_wilds_in_bombs - bomb.cards.wilds},
                         index);
            path_.pop_back();
        }
        poller_.step();
        const Score ceiling = ceiling_for(plays_allowed(demerit, bound_));
        if (ceiling <= game_.plain_solver().floor(rest.stock.size())) return;
        const Score score = best_score(game_.plain_solver(), rest, poller_, {.ceiling = ceiling});
        if (score >= ceiling) return;
        choices_.push_back({path_, rest, demerit, plays_of(score)});
        if (count_ > 1) return;
        // Where one arrangement is wanted, only the choices that tie on score and bombs can hold it.
        const Demerit tied{demerit.score + plays_of(score), demerit.minus_bombs, heaviest};
        if (tied < bound_) choices_.erase(choices_.begin(), choices_.end() - 1);
        bound_ = tied;
    }

    void choose_runs(const BombChoice& choice) {
        const auto ceiling = [&] { return ceiling_for(plays_allowed(choice.demerit, bound_)); };
        if (score_of_plays(choice.fewest) >= ceiling()) return;
        choice_ = &choice;
        for_each_choice_of_runs(*without_bombs_, choice.rest, poller_, ceiling(),
                                [&](std::span<const Pattern> runs, const Remainder& left) {
                                    path_.assign(runs.begin(), runs.end());
                                    choose_bodies(left, 0);
                                    return ceiling();
                                });
    }

    /// Tries each multiset of `bodies_` from `first` on.
    void choose_bodies(const Remainder& left, std::size_t first) {
        poller_.step();
        const Demerit demerit = choice_->demerit.plus_plays(static_cast<int>(path_.size()));
        if (without_bombs_->set_table().best(left) >= ceiling_for(plays_allowed(demerit, bound_))) return;
        choose_kickers(left, demerit);
        const int free_cards = left.stock.size() - left.pending_singles - 2 * left.pending_pairs;
        for (std::size_t index = first; index < bodies_.size(); ++index) {
            const Pattern& body = bodies_[index];
            if (body.form->size > free_cards || !has_cards(left.stock, body.cards)) continue;
            Remainder next = left;
            next.stock = left.stock - body.cards;
            next.add_pending(body.form->kicker_size, body.form->kickers);
            path_.push_back(body);
            choose_bodies(next, index);
            path_.pop_back();
        }
    }

    /// Keeps the best arrangement with the outline on the path, if it is good enough.
    void choose_kickers(const Remainder& left, const Demerit& demerit) {
        const Score floor = leftovers_->set_table().best(left);
        if (floor >= ceiling_for(plays_allowed(demerit, bound_))) return;
        Outline outline = count_ == 1 ? Outline() : outline_of_path();
        const auto rival = std::find_if(kept_.begin(), kept_.end(),
                                        [&](const Kept& kept) { return kept.outline == outline; });
        const Demerit bound = rival == kept_.end() ? bound_ : std::min(bound_, rival->demerit);
        SuitCounts suits = choice_->rest.suits;
        for (const Pattern& play : path_) {
            if (play.form->suited) suits[index_of(play.suit)] -= play.cards.naturals;
        }
        for (int plays = plays_of(floor); plays <= plays_allowed(demerit, bound); ++plays) {
            Demerit total = demerit.plus_plays(plays);
            auto found =
                kickers_.weakest(path_, left, suits, score_of_plays(plays), weight_limit(total, bound));
            if (!found) continue;
            total.kickers += found->weight;
            found->plays.insert(found->plays.end(), choice_->bombs.begin(), choice_->bombs.end());
            if (rival != kept_.end()) kept_.erase(rival);
            return keep({total, std::move(outline), std::move(found->plays), found->left});
        }
    }

    /// The least weight of further kickers that takes `partial`, which is below `bound`, up to it.
    [[nodiscard]] static KickerWeight weight_limit(const Demerit& partial, const Demerit& bound) {
        if (partial.score != bound.score || partial.minus_bombs != bound.minus_bombs) return heaviest;
        return bound.kickers - partial.kickers +
               (partial.minus_wilds_in_bombs < bound.minus_wilds_in_bombs ? 1 : 0);
    }

    [[nodiscard]] Outline outline_of_path() const {
        Outline outline;
        for (const std::vector<Pattern>* plays : {&choice_->bombs, &path_}) {
            for (const Pattern& play : *plays) {
                const Form& form = *play.form;
                const RankCounts naturals = play.cards.naturals.within(form.body.with_at_least(1));
                outline.emplace_back(naturals, form.body.total() - naturals.total(), form.bomb,
                                     form.shape == Shape::flush ? play.suit : Suit::none);
            }
        }
        std::sort(outline.begin(), outline.end());
        return outline;
    }

    void keep(Kept found) {
        const auto worse = std::find_if(kept_.begin(), kept_.end(),
                                        [&](const Kept& kept) { return found.demerit < kept.demerit; });
        kept_.insert(worse, std::move(found));
        if (kept_.size() > count_) kept_.pop_back();
        if (kept_.size() == count_) bound_ = kept_.back().demerit;
    }

    static constexpr KickerWeight heaviest = std::numeric_limits<KickerWeight>::max();

    const CompiledGame& game_;
    const Holding& hand_;
    int bomb_worth_;
    std::size_t count_;
    StopPoller& poller_;
    BorrowedSolver without_bombs_;
    BorrowedSolver leftovers_;  // Has only singles and pairs.
    KickerSearch kickers_;
    std::vector<Pattern> bombs_;
    std::vector<Pattern> bodies_;  // Of stage 3, without their kickers.
    std::vector<BombChoice> choices_;
    const BombChoice* choice_ = nullptr;
    std::vector<Pattern> path_;  // The bombs in stage 1, and afterwards the other bodies.
    Demerit bound_;              // Only arrangements below it are of interest.
    std::vector<Kept> kept_;     // Sorted, and at most `count_`.
};

}  // namespace

std::vector<std::vector<Pattern>> best_arrangements(const CompiledGame& game, const Holding& hand,
                                                    int bomb_worth, std::size_t count, StopPoller& poller) {
    return Arranger(game, hand, bomb_worth, count, poller).run();
}

}  // namespace cutwork::hands
