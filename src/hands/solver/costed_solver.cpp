#include "hands/solver/costed_solver.hpp"

#include <algorithm>

namespace cutwork::hands {
namespace {

/// A table that is no larger than it need be stays in the processor's caches.
int index_bits_for(const Forms& forms, const Deck& deck) {
    const auto leaves_kickers_pending = [](const Form& form) {
        return form.kickers > 0 && form.shape != Shape::set;
    };
    if (deck.copies() > 1) return 18;
    return deck.has_wilds() || std::any_of(forms.all().begin(), forms.all().end(), leaves_kickers_pending)
               ? 17
               : 14;
}

}  // namespace

PlayTables::PlayTables(const Rules& rules, const Deck& deck)
    : forms(rules, deck),
      rarest_first(forms.runs(), RunTable::Order::rarest_first, deck.has_wilds()),
      sweeping(forms.runs(), RunTable::Order::sweeping, deck.has_wilds()),
      set_index_bits(index_bits_for(forms, deck)) {}

template <class Counted>
CostedSolver::Floors CostedSolver::floors_of(const Counted& counted) const {
    Floors least;
    least.fill(no_score);
    least[0] = 0;
    for (const Form& form : tables_.forms.all()) {
        if (counted(form)) least[form.size] = std::min(least[form.size], price(form));
    }
    for (int cards = 2; cards <= max_hand_size; ++cards) {
        for (int part = 1; part < cards; ++part)
            least[cards] = std::min(least[cards], least[part] + least[cards - part]);
    }
    return least;
}

CostedSolver::CostedSolver(const PlayTables& tables, const Prices& prices)
    : tables_(tables),
      prices_(prices),
      floors_(floors_of([](const Form&) { return true; })),
      floors_without_suited_runs_(
          floors_of([](const Form& form) { return !form.suited || form.shape == Shape::flush; })),
      unsuited_floors_(floors_of([](const Form& form) { return !form.suited; })),
      set_table_(tables.forms, prices, tables.set_index_bits) {
    const RunTable::Layer& common = tables.rarest_first.layer(tables.rarest_first.layers() - 1);
    std::ranges::transform(common.runs, common_run_prices_.begin(), [&](const RunTable::Run& run) {
        return run.form == nullptr ? 0 : price(*run.form);
    });
    for (const Form* form : tables.forms.suited()) {
        Score plain_price = no_score;
        for (const Form* run : tables.forms.runs()) {
            const bool serves =
                run->body == form->body && run->kickers == 0 && (run->takes_wilds || !form->takes_wilds);
            if (serves) plain_price = std::min(plain_price, price(*run));
        }
        if (price(*form) < plain_price) suited_.push_back(form);
        prices_suits_ |= price(*form) != plain_price;
    }
}

}  // namespace cutwork::hands
