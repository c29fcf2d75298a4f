#include "hands/plays/run_table.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace cutwork::hands {
namespace {

/// Grows roughly as minus the logarithm of the chance that a dealt hand holds the body.
int rarity(const Form& run) {
    const int width = run.body[run.top];
    return run.length * width * width;
}

RankCounts unrestricted_cards(const Form& run) {
    RankCounts cards;
    for (int slot = 0; slot < slot_count; ++slot) {
        const int room = run.room[slot];
        cards +=
            RankCounts::of(slot, room >= run.kickers ? 8 : std::min(8, (room + 1) * run.kicker_size - 1));
    }
    return cards;
}

}  // namespace

RunTable::RunTable(std::vector<const Form*> runs, Order order, bool has_wilds)
    : layer_count_(std::max(1, (static_cast<int>(runs.size()) + layer_size - 1) / layer_size)),
      layers_(layer_count_) {
    // Of runs that are equally good the first is kept, so a wild card makes the highest that it can.
    const auto place = [order](const Form* run) {
        if (order == Order::sweeping) return std::tuple(run->body.lowest_slot(), -run->size, -run->height);
        return std::tuple(run->kickers > 0 ? 0 : 1, -rarity(*run), -run->height);
    };
    std::stable_sort(runs.begin(), runs.end(),
                     [&](const Form* a, const Form* b) { return place(a) < place(b); });

    // Layers fill from the last, which leaves any gap among the rarest runs.
    std::size_t index = layers_.size() * layer_size;
    RankCounts reach;
    for (; !runs.empty(); runs.pop_back()) {
        const Form& form = *runs.back();
        Layer& layer = layers_[--index / layer_size];
        const std::size_t bit = index % layer_size;
        layer.runs[bit] = {form.body, &form, form.size, unrestricted_cards(form)};
        layer.reach[bit] = reach = reach.joined(form.body.with_at_least(1));
        if (form.kickers > 0) layer.planes |= RunSet{1} << bit;
        if (form.takes_wilds) layer.taking_wilds |= RunSet{1} << bit;
    }
    for (Layer& layer : layers_) tabulate(layer, has_wilds);
}

void RunTable::tabulate(Layer& layer, bool has_wilds) {
    std::array<std::array<RunSet, 9>, slot_count> by_slot{};
    for (int bit = 0; bit < layer_size; ++bit) {
        if (layer.runs[bit].form == nullptr) continue;
        for (int slot = 0; slot < slot_count; ++slot)
            by_slot[slot][layer.runs[bit].body[slot]] |= RunSet{1} << bit;
    }
    for (auto& by_count : by_slot) {
        for (int count = 1; count <= 8; ++count) by_count[count] |= by_count[count - 1];
    }
    // A wild card stands in for a card of an ordinary slot, in a run that takes it.
    const auto fits = [&](int slot, int count, int wilds) {
        return by_slot[slot][slot < ordinary_slots ? std::min(count + wilds, 8) : count];
    };
    layer.nearly_allowed.resize(has_wilds ? most_wilds_tabulated : 0);
    for (int wilds = 0; wilds <= std::ssize(layer.nearly_allowed); ++wilds) {
        Layer::ByTwoSlots& table = wilds == 0 ? layer.allowed : layer.nearly_allowed[wilds - 1];
        for (int byte = 0; byte < 8; ++byte) {
            for (int both = 0; both < 9 * 9; ++both) {
                RunSet& runs = table[byte][both / 9 * 16 + both % 9];
                for (int in_low = 0; in_low <= wilds; ++in_low)
                    runs |= fits(2 * byte, both % 9, in_low) & fits(2 * byte + 1, both / 9, wilds - in_low);
                if (wilds > 0) runs &= layer.taking_wilds;
            }
        }
    }
}

RunSet RunTable::held_with_wilds(int layer, Stock stock, RunSet among) const {
    if (stock.wilds <= most_wilds_tabulated) return among & layers_[layer].held<most_wilds_tabulated>(stock);
    RunSet runs = among & held(layer, stock.naturals);
    // A run that lacks some cards would fit if each ordinary rank had that many more.
    const int lent = std::min(stock.wilds, 4);
    const RankCounts lifted =
        stock.naturals.common_with(RankCounts::everywhere(4)) + RankCounts::everywhere(lent).ordinary();
    among &= layers_[layer].taking_wilds & held(layer, lifted);
    for (; among != 0; among &= among - 1) {
        const int bit = std::countr_zero(among);
        const int missing = stock.naturals.missing_from(run(layer, bit).body).total();
        runs |= static_cast<RunSet>(missing <= stock.wilds) << bit;
    }
    return runs;
}

}  // namespace cutwork::hands
