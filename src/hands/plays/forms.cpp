#include "hands/plays/forms.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include <fmt/format.h>

#include "cutwork/error.hpp"

namespace cutwork::hands {
namespace {

/// The numbers of kickers that a body of so many ranks may take.
Range kicker_counts(const KickerRule& rule, int length) {
    const int full = rule.size == 0 ? 0 : rule.count * length;
    return rule.fewer ? Range{1, full - 1} : Range{full, full};
}

void give_kickers(Form& form, const KickerRule& rule, int kickers) {
    if (kickers == 0) return;
    form.kickers = kickers;
    form.kicker_size = rule.size;
    form.size += form.kickers * rule.size;
    form.mixes_specials = rule.both_jokers;
    form.room = RankCounts::everywhere(std::min(rule.same_rank, no_limit / rule.size))
                    .outside(form.body.with_at_least(1));
}

void limit_room(Form& form, int slot, int kickers) {
    form.room = form.room.without_slot(slot) + RankCounts::of(slot, std::min(form.room[slot], kickers));
}

int step_of(const Form& form, const std::vector<LadderStep>& ladder) {
    for (std::size_t step = 0; step < ladder.size(); ++step) {
        if (ladder[step].kind == form.kind && ladder[step].cards.holds(form.size))
            return static_cast<int>(step);
    }
    return off_ladder;
}

}  // namespace

Forms::Forms(const Rules& rules, const Deck& deck)
    : alone_(rules.wild.alone),
      slots_rising_(deck.slots_rising()),
      slots_(static_cast<int>(deck.slots_rising().size())),
      home_slot_(deck.home_slot()) {
    for (std::size_t index = 0; index < rules.kinds.size(); ++index) {
        const Kind& kind = rules.kinds[index];
        const Form blank{.kind = static_cast<int>(index),
                         .shape = kind.shape,
                         .takes_wilds = kind.wilds,
                         .suited = kind.suited,
                         .bomb = kind.bomb,
                         .last_only = kind.last_only,
                         .wilds_first = kind.wilds_first};
        if (kind.shape == Shape::set) {
            add_sets(kind, blank, deck);
        } else if (kind.shape == Shape::run) {
            add_runs(kind, blank, deck);
        } else {
            add_whole(kind, blank, deck);
        }
    }
    std::erase_if(all_, [&](const Form& form) { return form.size > rules.longest_play; });
    for (Form& form : all_) {
        assert(form.size == form.body.total() + form.kickers * form.kicker_size);
        assert(form.shape == Shape::flush || (form.body[form.top] > 0 && form.room[form.top] == 0));
        form.step = step_of(form, rules.ladder);
        form.after_pass = form.step != off_ladder && rules.ladder[form.step].after_pass;
        if (!deck.has_wilds() || form.takes_wilds || form.shape == Shape::cards) continue;
        const bool plain_set = form.shape == Shape::set && form.kickers == 0;
        // Straight flushes are taken before other plays, so nothing need be saved for them.
        if (!form.suited || form.shape == Shape::flush)
            precious_from_ = std::min(precious_from_, plain_set ? form.size : 1);
    }
    sort_into_lists();
    for (int place = 0; place < slots_; ++place) {
        weights_[slots_rising_[place]] = RankCounts::of(place).bits();
        if (slots_rising_[place] < ordinary_slots) wild_weight_ = RankCounts::of(place).bits();
    }
    if (runs_.size() > most_runs || last_plays_.size() > most_runs || suited_.size() > most_runs) {
        throw InputError(fmt::format("{} has more than {} different runs; give it fewer kinds or lengths",
                                     rules.name, most_runs));
    }
}

void Forms::add_sets(const Kind& kind, const Form& blank, const Deck& deck) {
    const Range counts = kicker_counts(kind.kickers, 1);
    for (int width = kind.width.least; width <= kind.width.most; ++width) {
        for (int kickers = counts.least; kickers <= counts.most; ++kickers) {
            for (int slot = 0; slot < slots_; ++slot) {
                Form form = blank;
                form.body = RankCounts::of(slot, width);
                form.size = width;
                form.top = slot;
                form.height = deck.height_of(deck.rank_in(slot));
                give_kickers(form, kind.kickers, kickers);
                all_.push_back(form);
            }
        }
    }
}

void Forms::add_runs(const Kind& kind, const Form& blank, const Deck& deck) {
    const int places = static_cast<int>(kind.ranks.size());
    const auto slot_at = [&](int place) { return deck.slot_of(kind.ranks[place]); };
    // The ranks of a run keep their places whatever the level, so heights count down from its last rank.
    const int last_height = deck.height_of(kind.ranks.back());
    for (int first = 0; first < places; ++first) {
        Form bare = blank;
        bare.first = first;
        for (int last = first; last < places && bare.body[slot_at(last)] == 0; ++last) {
            bare.body += RankCounts::of(slot_at(last), kind.width.least);
            bare.size += kind.width.least;
            bare.top = slot_at(last);
            bare.length = last - first + 1;
            bare.height =
                bare.length == 1 ? deck.height_of(kind.ranks[last]) : last_height - 2 * (places - 1 - last);
            if (!kind.length.holds(bare.length)) continue;
            const Range counts = kicker_counts(kind.kickers, bare.length);
            for (int kickers = counts.least; kickers <= counts.most; ++kickers) {
                Form& form = all_.emplace_back(bare);
                give_kickers(form, kind.kickers, kickers);
                if (first > 0) limit_room(form, slot_at(first - 1), kind.kickers.beside_run);
                if (last + 1 < places) limit_room(form, slot_at(last + 1), kind.kickers.beside_run);
            }
        }
    }
}

void Forms::add_whole(const Kind& kind, Form form, const Deck& deck) {
    if (kind.shape == Shape::flush) {
        form.size = form.kickers = kind.width.least;
        form.kicker_size = 1;
        form.room = RankCounts::everywhere(deck.copies()).ordinary();
    }
    for (const Rank rank : kind.ranks) {
        form.body += RankCounts::of(deck.slot_of(rank));
        ++form.size;
        if (deck.height_of(rank) < form.height) continue;
        form.height = deck.height_of(rank);
        form.top = deck.slot_of(rank);
    }
    all_.push_back(form);
}

void Forms::sort_into_lists() {
    for (const Form& form : all_) {
        if (form.last_only) {
            last_plays_.push_back(&form);
        } else if (form.suited) {
            suited_.push_back(&form);
        } else if (form.shape == Shape::run) {
            runs_.push_back(&form);
        } else if (form.shape == Shape::cards) {
            rockets_.push_back(&form);
        } else if (form.top == 0) {
            sets_.push_back(&form);
        }
    }
    std::stable_sort(suited_.begin(), suited_.end(), [](const Form* a, const Form* b) {
        return std::tuple(a->shape, a->takes_wilds, -a->size, -a->height) <
               std::tuple(b->shape, b->takes_wilds, -b->size, -b->height);
    });
}

bool Forms::is_straight_flush(RankCounts cards) const {
    return std::any_of(suited_.begin(), suited_.end(), [&](const Form* form) { return form->body == cards; });
}

}  // namespace cutwork::hands
