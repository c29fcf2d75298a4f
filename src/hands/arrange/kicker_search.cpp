#include "hands/arrange/kicker_search.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace cutwork::hands {

std::optional<KickerSearch::WeakestKickers> KickerSearch::weakest(const std::vector<Pattern>& bodies,
                                                                  const Remainder& left,
                                                                  const SuitCounts& suits, Score most,
                                                                  KickerWeight limit) {
    plays_ = bodies;
    suits_ = suits;
    most_ = most;
    limit_ = limit;
    if (limit > 0 && leftovers_.best(left) <= most) begin_play(0, left, 0);
    return std::exchange(found_, std::nullopt);
}

void KickerSearch::begin_play(std::size_t play, const Remainder& left, KickerWeight weight) {
    if (!left.has_pending_kickers()) {
        assert(weight < limit_);
        limit_ = weight;
        found_ = WeakestKickers{plays_, left.stock, weight};
        return;
    }
    while (plays_[play].form->kickers == 0) ++play;
    const Form& form = *plays_[play].form;
    const RankCounts room = form.suited ? suits_[index_of(plays_[play].suit)] : form.room;
    choose_kicker({play, form.kickers, room, forms_.slots_rising().size()}, left, weight);
}

void KickerSearch::choose_kicker(const Vacancy& vacancy, const Remainder& left, KickerWeight weight) {
    poller_.step();
    const Pattern before = plays_[vacancy.play];
    const Form& form = *before.form;
    const Stock stock = usable(form, left.stock);
    if (!form.suited && lacks_kickers(vacancy, left)) return;
    const KickerWeight floor = weight + (form.suited ? 0 : least_weight_to_come(left));
    int so_far = 0;  // The most cards that the slots up to this one can give.
    for (std::size_t place = 0; place < vacancy.places && floor < limit_; ++place) {
        const int slot = forms_.slots_rising()[place];
        so_far += std::min(stock.naturals[slot], vacancy.room[slot] * form.kicker_size);
        if (so_far + stock.wilds < vacancy.kickers * form.kicker_size) continue;
        const auto kicker = vacancy.room[slot] > 0 ? cover(slot, form.kicker_size, stock) : std::nullopt;
        if (!kicker) continue;
        for_each_substitution(*kicker, stock.wilds - kicker->wilds, every_ordinary_slot, [&](Stock cards) {
            const KickerWeight total = weight + (form.suited ? 0 : forms_.weight_of_kicker(slot, cards));
            Remainder next = left;
            next.stock = left.stock - cards;
            next.add_pending(form.kicker_size, -1);
            if (total >= limit_ || leftovers_.best(next) > most_) return;
            plays_[vacancy.play].reading = before.reading + RankCounts::of(slot, form.kicker_size);
            plays_[vacancy.play].cards = before.cards + cards;
            if (vacancy.kickers == 1) return end_play(vacancy.play, next, total);
            choose_kicker(
                {vacancy.play, vacancy.kickers - 1, room_after(form, vacancy.room, slot), place + 1}, next,
                total);
        });
    }
    plays_[vacancy.play] = before;
}

void KickerSearch::end_play(std::size_t play, const Remainder& left, KickerWeight weight) {
    const Pattern done = plays_[play];
    if (!done.form->suited) return begin_play(play + 1, left, weight);
    if (forms_.is_straight_flush(done.reading)) return;
    suits_[index_of(done.suit)] -= done.reading;
    begin_play(play + 1, left, weight);
    suits_[index_of(done.suit)] += done.reading;
}

/// The pending kickers weigh at least as much as the weakest cards do. A wild card may be half of a pair, so
/// then only one card of each pair is counted.
KickerWeight KickerSearch::least_weight_to_come(const Remainder& left) const {
    int cards = left.pending_singles + left.pending_pairs * (left.stock.wilds > 0 ? 1 : 2);
    const KickerWeight of_a_wild = forms_.weight_of_kicker(0, {{}, 1});
    KickerWeight weight = 0;
    for (const int slot : forms_.slots_rising()) {
        if (cards == 0) break;
        const KickerWeight each = forms_.weight_of_kicker(slot, {RankCounts::of(slot)});
        const int taken =
            std::min(cards, left.stock.naturals[slot] + (each == of_a_wild ? left.stock.wilds : 0));
        weight += each * static_cast<KickerWeight>(taken);
        cards -= taken;
    }
    return weight;
}

/// Whether too few cards are open to any of the plays that still need kickers, which the set table cannot
/// see.
bool KickerSearch::lacks_kickers(const Vacancy& vacancy, const Remainder& left) const {
    RankCounts open;
    for (std::size_t place = 0; place < vacancy.places; ++place)
        open += RankCounts::of(forms_.slots_rising()[place], 15);
    open = open.within(vacancy.room.with_any());
    for (std::size_t play = vacancy.play + 1; play < plays_.size(); ++play)
        open = open.joined(plays_[play].form->room.with_any());
    return left.stock.naturals.within(open).total() + left.stock.wilds <
           left.pending_singles + 2 * left.pending_pairs;
}

}  // namespace cutwork::hands
