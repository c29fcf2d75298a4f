#include "hands/automaton/split_automaton.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

namespace cutwork::hands {
namespace {

/// What a node of a `std::map` or a small list takes beyond its contents, with the allocator's share.
constexpr std::size_t node_bytes = 48;

template <class Item>
void sort_and_merge(std::vector<Item>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Calls `visit` with the pattern, and with each way to give it more kickers from slots `from` to `end - 1`.
template <class Visit>
void for_each_partial(const PartialPattern& partial, int from, int end, const Visit& visit) {
    visit(partial);
    for (int slot = from; slot < end && partial.pending_kickers > 0; ++slot) {
        if (const auto next = partial.with_kicker(slot)) for_each_partial(*next, slot, end, visit);
    }
}

}  // namespace

SplitAutomaton::SplitAutomaton(const CostedSolver& solver)
    : solver_(solver), forms_(solver.tables().forms), levels_(forms_.slots() + 1) {
    assert(solver.suited().empty());
    std::map<std::pair<int, bool>, Endings> plain_runs;
    for (const auto* list : {&forms_.runs(), &forms_.last_plays()}) {
        for (const Form* form : *list) {
            const int slot = form->body.lowest_slot();
            if (form->kickers > 0 || form->last_only) {
                levels_[slot].guessed.push_back(form);
            } else {
                plain_runs[{slot, form->takes_wilds}].push_back(OpenPlay::of(*form));
            }
        }
    }
    for (auto& [start, endings] : plain_runs) {
        sort_and_merge(endings);
        levels_[start.first].plain_runs.push_back(levels_[start.first].endings.number_of(endings));
    }
    for (int slot = 0; slot <= forms_.slots(); ++slot) find_alike_slots(slot);
}

// A vector of facts that grows is briefly there twice.
std::size_t SplitAutomaton::bytes() const {
    std::size_t bytes = 0;
    for (const Level& level : levels_) {
        bytes += level.list_bytes + level.endings.size() * (2 * node_bytes + sizeof(OpenPlay)) +
                 level.open.size() * (2 * sizeof(OpenFacts) + sizeof(OpenPlays) + 2 * node_bytes) +
                 level.spare.size() * (2 * sizeof(SpareFacts) + 2 * node_bytes +
                                       level.guessed.size() * sizeof(std::optional<std::vector<Opening>>));
    }
    return bytes;
}

void SplitAutomaton::find_alike_slots(int slot) {
    const auto are_alike = [&](int a, int b) {
        for (int later = slot; later < forms_.slots(); ++later) {
            for (const Form* form : levels_[later].guessed) {
                if (form->room[a] != form->room[b]) return false;
            }
        }
        return true;
    };
    const int read = std::min(slot, ordinary_slots);
    for (int a = 0; a < read; ++a) {
        for (int b = 0; b < read; ++b) levels_[slot].alike[a] += RankCounts::of(b, are_alike(a, b) ? 15 : 0);
    }
}

std::uint32_t SplitAutomaton::number_of(int slot, OpenPlays open) {
    Level& level = levels_[slot];
    std::sort(open.plays.begin(), open.plays.end());
    const std::uint32_t number = level.open.number_of(std::move(open));
    if (number < level.open_facts.size()) return number;
    OpenFacts& facts = level.open_facts.emplace_back();
    for (const std::uint32_t endings : level.open[number].plays) {
        int needed = max_hand_size;
        int now = max_hand_size;
        for (const OpenPlay& ending : level.endings[endings]) {
            needed = std::min(needed, ending.cards_needed());
            now = std::min(now, slot < slot_count ? ending.body[slot] : 0);
        }
        facts.cards_needed += needed;
        facts.cards_now += now;
    }
    return number;
}

std::uint32_t SplitAutomaton::number_of(int slot, Stock spare) {
    Level& level = levels_[slot];
    for (int a = 0; a < ordinary_slots; ++a) {
        for (int b = a + 1; b < ordinary_slots; ++b) {
            const int excess = spare.naturals[b] - spare.naturals[a];
            if (excess > 0 && level.alike[a][b] != 0)
                spare.naturals += RankCounts::of(a, excess) - RankCounts::of(b, excess);
        }
    }
    const std::uint32_t number = level.spare.number_of({spare.naturals, spare.wilds});
    if (number == level.spare_facts.size())
        level.spare_facts.emplace_back(SpareFacts{.cards = spare}).openings.resize(level.guessed.size());
    return number;
}

SplitAutomaton::Path SplitAutomaton::start(int wilds) {
    return {number_of(0, OpenPlays{}), number_of(0, Stock{.wilds = wilds})};
}

void SplitAutomaton::extend(const Path& path, int slot, int count, int later, std::vector<Path>& paths) {
    begin_guessed(path, 0, slot, count, later, paths);
}

int SplitAutomaton::finish(const Path& path) const {
    assert(levels_.back().open_facts[path.open].cards_needed == 0);
    return path.plays +
           plays_of(solver_.set_table().best(Remainder{levels_.back().spare_facts[path.spare].cards}));
}

/// Tries each multiset of the guessed forms from `first` on, and then reads the slot.
void SplitAutomaton::begin_guessed(const Path& path, std::size_t first, int slot, int count, int later,
                                   std::vector<Path>& paths) {
    const Level& level = levels_[slot];
    const Stock spare = level.spare_facts[path.spare].cards;
    const int free_now = count + spare.wilds - level.open_facts[path.open].cards_now;
    const int free = count + later + spare.wilds - level.open_facts[path.open].cards_needed;
    if (free_now < 0 || free < 0) return;
    read_slot(path, slot, count, later, paths);
    for (std::size_t guess = first; guess < level.guessed.size(); ++guess) {
        const Form& form = *level.guessed[guess];
        if (form.body[slot] > free_now || form.body.total() > free) continue;
        if (form.last_only && level.open[path.open].has_last_play) continue;
        for (const Opening opening : openings(slot, path.spare, guess)) {
            const std::uint32_t open = with_play(slot, path.open, opening.endings, form.last_only);
            begin_guessed({open, opening.spare, path.plays + 1}, guess, slot, count, later, paths);
        }
    }
}

void SplitAutomaton::read_slot(const Path& path, int slot, int count, int later, std::vector<Path>& paths) {
    SpareFacts& spare = levels_[slot].spare_facts[path.spare];
    const int wilds = slot < ordinary_slots ? spare.cards.wilds : 0;
    const bool saves_naturals = wilds > 0 && !forms_.precious(RankCounts::of(slot, count)).empty();
    for (const Step& step : steps(slot, path.open, count + wilds)) {
        if (step.cards > count + wilds) break;
        const int spare_wilds =
            spare.cards.wilds + later - levels_[slot + 1].open_facts[step.open].cards_needed;
        const int least = std::max(0, step.cards - count);
        const int most = std::min({saves_naturals ? wilds : least, step.cards - step.naturals, spare_wilds});
        for (int used = least; used <= most; ++used) {
            const int left = count + used - step.cards;
            std::uint32_t& next = spare.next[used][left];
            if (next == 0)
                next = 1 + number_of(slot + 1, spare.cards + Stock{RankCounts::of(slot, left), -used});
            // Wild cards cannot finish an open play once the last slot is read.
            if (slot + 1 < forms_.slots() || levels_.back().open_facts[step.open].cards_needed == 0)
                paths.push_back({step.open, next - 1, path.plays + step.plays});
        }
    }
}

const std::vector<SplitAutomaton::Opening>& SplitAutomaton::openings(int slot, std::uint32_t spare,
                                                                     std::size_t guess) {
    Level& level = levels_[slot];
    if (const auto& known = level.spare_facts[spare].openings[guess]) return *known;
    const Form& form = *level.guessed[guess];
    const Stock cards = level.spare_facts[spare].cards;
    std::vector<Opening> found;
    for_each_partial({{&form}, usable(form, cards), form.room, form.kickers}, 0, slot,
                     [&](const auto& partial) {
                         const auto endings = level.endings.number_of(
                             {OpenPlay::of(form, partial.pending_kickers, partial.room.from_slot(slot))});
                         for_each_substitution(partial.pattern.cards, partial.left.wilds,
                                               forms_.precious(cards.naturals), [&](Stock taken) {
                                                   found.push_back({endings, number_of(slot, cards - taken)});
                                               });
                     });
    sort_and_merge(found);
    found.shrink_to_fit();
    level.list_bytes += found.size() * sizeof(Opening) + (found.empty() ? 0 : node_bytes / 2);
    return level.spare_facts[spare].openings[guess].emplace(std::move(found));
}

std::uint32_t SplitAutomaton::with_play(int slot, std::uint32_t open, std::uint32_t endings, bool last_only) {
    Level& level = levels_[slot];
    const std::uint32_t play = 2 * endings + static_cast<std::uint32_t>(last_only);
    const auto& known = level.open_facts[open].with_play;
    if (const auto found = known.find(play); found != known.end()) return found->second;
    OpenPlays more = level.open[open];
    more.plays.push_back(endings);
    more.has_last_play |= last_only;
    const std::uint32_t number = number_of(slot, std::move(more));
    level.list_bytes += node_bytes;
    return level.open_facts[open].with_play[play] = number;
}

/// What the play may still turn out to be, by the number of cards that it takes from the slot.
std::map<int, SplitAutomaton::Endings> SplitAutomaton::steps_of_play(int slot, std::uint32_t endings) const {
    std::map<int, Endings> by_cards;
    for (const OpenPlay& ending : levels_[slot].endings[endings])
        ending.for_each_step(slot, [&](int cards, const OpenPlay& rest) { by_cards[cards].push_back(rest); });
    for (auto& [cards, rests] : by_cards) sort_and_merge(rests);
    return by_cards;
}

/// In rising order of cards, at least up to `supply`.
const std::vector<SplitAutomaton::Step>& SplitAutomaton::steps(int slot, std::uint32_t open, int supply) {
    Level& level = levels_[slot];
    OpenFacts& facts = level.open_facts[open];
    if (supply <= facts.supply) return facts.steps;
    facts.supply = supply;
    level.list_bytes -= facts.steps.capacity() * sizeof(Step);
    facts.steps.clear();

    // Each open play takes one step, and then each plain run begins any number of times.
    std::vector<std::uint32_t> plays = level.open[open].plays;
    const std::size_t already_open = plays.size();
    plays.insert(plays.end(), level.plain_runs.begin(), level.plain_runs.end());
    OpenPlays next{.has_last_play = level.open[open].has_last_play};
    const std::function<void(std::size_t, Step)> advance = [&](std::size_t index, Step step) {
        if (index == plays.size()) {
            step.open = number_of(slot + 1, next);
            return facts.steps.push_back(step);
        }
        const bool begins = index >= already_open;
        if (begins) advance(index + 1, step);
        for (const auto& [cards, rests] : steps_of_play(slot, plays[index])) {
            if (step.cards + cards > supply) break;
            const bool stays_open = rests.size() > 1 || rests.front().cards_needed() > 0;
            if (stays_open) next.plays.push_back(levels_[slot + 1].endings.number_of(rests));
            advance(begins ? index : index + 1,
                    {step.cards + cards, step.naturals + (rests.front().takes_wilds ? 0 : cards), 0,
                     step.plays + static_cast<int>(begins)});
            if (stays_open) next.plays.pop_back();
        }
    };
    advance(0, {});
    sort_and_merge(facts.steps);
    facts.steps.shrink_to_fit();
    level.list_bytes += facts.steps.capacity() * sizeof(Step);
    return facts.steps;
}

}  // namespace cutwork::hands
