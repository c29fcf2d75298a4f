#pragma once

// A game's kinds of play, unrolled into forms: a form is a play with all decided but its kickers, its suits
// and which of its cards are wild. The solver reads forms, and never the rules.

#include <array>
#include <cstdint>
#include <vector>

#include "hands/cards/rank_counts.hpp"
#include "hands/rules/deck.hpp"
#include "hands/rules/rules.hpp"

namespace cutwork::hands {

inline constexpr int off_ladder = -1;
/// The most runs, counting each place and length of each kind, that a game may have.
inline constexpr int most_runs = 1024;

/// How strong some kickers are: four bits a rank count their cards, the strongest rank in the highest bits.
/// So weights add, and they compare by the strongest kicker, then by the next, and so on.
using KickerWeight = std::uint64_t;

/// A flush is a form with no body, whose cards are all single kickers of one suit.
struct Form {
    RankCounts body;  ///< Its cards other than kickers.
    RankCounts room;  ///< How many kickers each slot may give.
    int kind = 0;     ///< An index into `Rules::kinds`.
    int size = 0;     ///< In cards, kickers included.
    int kickers = 0;
    int kicker_size = 0;
    Shape shape = Shape::set;
    bool takes_wilds = false;
    bool suited = false;
    bool bomb = false;
    bool last_only = false;      ///< Whether it may be played only to empty the hand, and so once in a split.
    bool after_pass = false;     ///< Whether a seat that is out of the trick may still play it.
    bool wilds_first = false;    ///< Whether `tier_of` counts before rank.
    bool mixes_specials = true;  ///< Whether different special cards may be kickers together.
    int top = 0;                 ///< The slot of the main rank.
    int height = 0;              ///< Its strength among forms of its kind and size.
    int first = 0;               ///< Where a run starts in its kind's ranks.
    int length = 1;              ///< How many ranks the body has.
    int step = off_ladder;       ///< An index into `Rules::ladder`.
};

class Forms {
public:
    /// Throws `InputError` if there are more than `most_runs` runs.
    Forms(const Rules& rules, const Deck& deck);
    Forms(const Forms&) = delete;
    Forms& operator=(const Forms&) = delete;

    /// Each of these is in just one of the five lists below, or follows a form of `sets`.
    [[nodiscard]] const std::vector<Form>& all() const { return all_; }
    /// For each kind and width of set, the form in slot 0. That of slot `s` lies `s` further on.
    [[nodiscard]] const std::vector<const Form*>& sets() const { return sets_; }
    /// The plays of exact cards.
    [[nodiscard]] const std::vector<const Form*>& rockets() const { return rockets_; }
    /// The runs that ask nothing of suits.
    [[nodiscard]] const std::vector<const Form*>& runs() const { return runs_; }
    /// Straight flushes, those that take no wild card first, and then flushes.
    [[nodiscard]] const std::vector<const Form*>& suited() const { return suited_; }
    /// The sets and runs that are `last_only`.
    [[nodiscard]] const std::vector<const Form*>& last_plays() const { return last_plays_; }

    [[nodiscard]] int slots() const { return slots_; }
    /// The slots from the weakest rank to the strongest.
    [[nodiscard]] const std::vector<int>& slots_rising() const { return slots_rising_; }
    /// For one kicker. If it is all wild cards, it counts as the strongest rank that they could stand for.
    [[nodiscard]] KickerWeight weight_of_kicker(int slot, Stock cards) const {
        return (cards.naturals.empty() ? wild_weight_ : weights_[slot]) *
               static_cast<KickerWeight>(cards.naturals[slot] + cards.wilds);
    }
    [[nodiscard]] int home_slot() const { return home_slot_; }
    [[nodiscard]] bool is_straight_flush(RankCounts cards) const;

    /// Whether the cards are a set of nothing but wild cards that the rules tie to one rank.
    [[nodiscard]] bool has_fixed_rank(const Form& form, Stock cards) const {
        return cards.naturals.empty() && form.shape == Shape::set && form.kickers == 0 &&
               alone_ != Alone::any && (alone_ != Alone::half_step || form.size == 1);
    }
    /// Whether the rules let the cards be read as the form. Such a set is read in the home slot alone.
    [[nodiscard]] bool allows(const Form& form, Stock cards) const {
        return form.top == home_slot_ || !has_fixed_rank(form, cards);
    }

    /// A mask of the slots where a wild card might be better spent than a natural one.
    ///
    /// Elsewhere a play may as well take natural cards while they last: had it taken a wild card instead,
    /// the two could change places. That fails only if the natural card's other play refuses wild cards.
    [[nodiscard]] RankCounts precious(RankCounts naturals) const {
        return precious_from_ > 8 ? RankCounts() : naturals.ordinary().with_at_least(precious_from_);
    }

private:
    void add_sets(const Kind& kind, const Form& blank, const Deck& deck);
    void add_runs(const Kind& kind, const Form& blank, const Deck& deck);
    void add_whole(const Kind& kind, Form form, const Deck& deck);
    void sort_into_lists();

    std::vector<Form> all_;
    std::vector<const Form*> sets_;
    std::vector<const Form*> rockets_;
    std::vector<const Form*> runs_;
    std::vector<const Form*> suited_;
    std::vector<const Form*> last_plays_;
    Alone alone_;
    std::vector<int> slots_rising_;
    std::array<KickerWeight, slot_count> weights_{};
    KickerWeight wild_weight_ = 0;
    int slots_;
    int home_slot_;
    int precious_from_ = no_limit;
};

}  // namespace cutwork::hands
