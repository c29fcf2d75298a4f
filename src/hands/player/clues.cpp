#include "hands/player/clues.hpp"

#include <algorithm>

namespace cutwork::hands {

Clues::Clues(const Referee& referee, const SeatView& view)
    : referee_(referee),
      view_(view),
      known_{view.state.shown},
      has_undealt_cards_(!referee.deals_every_card()) {
    known_[view.state.turn] = view.hand;
    hidden_ = view.state.unplayed;
    for (const Pile& cards : known_) hidden_ -= cards;
    if (!referee.game().rules().turns.must_beat) return;
    for (const auto& [before, action] : view.past) {
        if (action.is_pass() && before.turn != view.state.turn) {
            refusals_[before.turn].push_back(
                {&before, view.state.seats[before.turn].played - before.seats[before.turn].played});
        }
    }
}

bool Clues::has_refusals() const {
    return std::ranges::any_of(refusals_, [](const auto& refusals) { return !refusals.empty(); });
}

bool Clues::may_hold(int seat, const Pile& cards) const {
    if (has_undealt_cards_ && referee_.rule().lowest_leads) {
        const Pile& opener = view_.past.empty() ? view_.hand : view_.past.front().action.cards;
        if (!referee_.opens_rightly(opener, opener + cards)) return false;
    }
    return std::ranges::none_of(refusals_[seat], [&](const Refusal& refusal) {
        return referee_.must_play(*refusal.state, cards + refusal.played_since);
    });
}

Pile Clues::possible_cards(int seat) const {
    Pile possible = known_[seat];
    if (refusals_[seat].empty()) return possible + hidden_;
    Pile last;
    Pile copies;
    for (const Pile& card : referee_.faces().singly(hidden_)) {
        copies = card == last ? copies + card : card;
        last = card;
        if (may_hold(seat, known_[seat] + copies)) possible += card;
    }
    return possible;
}

bool Clues::leave_room() const {
    if (!has_refusals()) return true;
    Pile homeless = hidden_;
    for (int seat = 0; seat < referee_.seats(); ++seat) {
        const int left = view_.state.seats[seat].left;
        if (known_[seat].size() == left) continue;
        const Pile possible = possible_cards(seat);
        if (possible.size() < left) return false;
        homeless = homeless.less(possible - known_[seat]);
    }
    return homeless.empty() || has_undealt_cards_;
}

std::vector<Pile> Clues::cards_to_deal() const {
    std::vector<Pile> cards = referee_.faces().singly(hidden_);
    std::ranges::reverse(cards);
    return cards;
}

std::optional<ImaginedHands> Clues::deal(std::span<const Pile> cards, SplitMix& random) const {
    ImaginedHands world{known_};
    const int seats = referee_.seats();
    std::array<int, max_seats + 1> room{};  // The last is for the cards that were not dealt.
    room[seats] = static_cast<int>(cards.size());
    for (int seat = 0; seat < seats; ++seat)
        room[seats] -= room[seat] = view_.state.seats[seat].left - known_[seat].size();
    const bool is_free = !has_refusals() && !(has_undealt_cards_ && referee_.rule().lowest_leads);
    for (int places = static_cast<int>(cards.size()); const Pile& card : cards) {
        std::array<int, max_seats + 1> open = room;
        int open_places = places;
        for (int seat = 0; seat < seats && !is_free; ++seat) {
            if (open[seat] > 0 && !may_hold(seat, world.hands[seat] + card))
                open_places -= std::exchange(open[seat], 0);
        }
        if (open_places == 0) return std::nullopt;
        if (open_places < places) world.weight *= static_cast<double>(open_places) / places;
        int seat = 0;
        for (auto place = static_cast<int>(random.below(open_places)); place >= open[seat];)
            place -= open[seat++];
        if (seat < seats) world.hands[seat] += card;
        --room[seat];
        --places;
    }
    return world;
}

}  // namespace cutwork::hands
