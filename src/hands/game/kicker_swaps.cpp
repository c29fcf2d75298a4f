#include "hands/game/kicker_swaps.hpp"

#include <optional>

namespace cutwork::hands {
namespace {

/// A play of just these cards that can take the place of `old` at its price, with the same body if it has
/// kickers. Of several, the one with the weakest kickers.
std::optional<Pattern> replacement_for(const Form& old, Stock cards, const CompiledGame& game,
                                       const CostedSolver& solver) {
    std::optional<Pattern> found;
    const int size = cards.size();
    game.form_index().for_each_within(cards, [&](const Form& form) {
        if (form.size != size || form.suited || !solver.prices().are_alike(form, old)) return;
        if ((form.last_only && !old.last_only) ||
            (old.kickers > 0 ? form.body != old.body : form.kickers > 0))
            return;
        for_each_pattern(game.forms(), form, cards, {}, [&](const Pattern& play) {
            if (game.allows(play) &&
                (!found || weight_of_kickers(game.forms(), play) < weight_of_kickers(game.forms(), *found)))
                found = play;
        });
    });
    return found;
}

/// Exchanges `alone` for one or two kicker cards of one rank, if that leaves `play` with weaker kickers.
bool try_swap(Pattern& play, Pattern& alone, const CompiledGame& game, const CostedSolver& solver) {
    const Forms& forms = game.forms();
    const RankCounts kickers = play.reading - play.form->body;
    const KickerWeight offered = forms.weight_of_kicker(alone.form->top, alone.cards);
    for (RankCounts slots = kickers; !slots.empty(); slots = slots.without_slot(slots.lowest_slot())) {
        const int slot = slots.lowest_slot();
        for (int count = play.form->kicker_size; count <= std::min(kickers[slot], 2); ++count) {
            const auto freed = cover(slot, count, play.cards);
            if (!freed || forms.weight_of_kicker(slot, *freed) <= offered) continue;
            const auto new_play =
                replacement_for(*play.form, play.cards - *freed + alone.cards, game, solver);
            if (!new_play || weight_of_kickers(forms, *new_play) >= weight_of_kickers(forms, play)) continue;
            const auto new_alone = replacement_for(*alone.form, *freed, game, solver);
            if (!new_alone) continue;
            play = *new_play;
            alone = *new_alone;
            return true;
        }
    }
    return false;
}

}  // namespace

void swap_in_weak_kickers(const CompiledGame& game, const CostedSolver& solver, std::vector<Pattern>& plays) {
    // Each swap lowers the total weight of the kickers, so the loop ends.
    for (bool swapped = true; swapped;) {
        swapped = false;
        for (Pattern& play : plays) {
            if (play.form->kickers == 0 || play.form->suited) continue;
            for (Pattern& alone : plays) {
                const Form& form = *alone.form;
                if (form.shape == Shape::set && form.kickers == 0 && form.size <= 2)
                    swapped |= try_swap(play, alone, game, solver);
            }
        }
    }
}

}  // namespace cutwork::hands
