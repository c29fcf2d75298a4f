#pragma once

// What a seat knows for certain of the other hands, beyond their sizes: the shown cards, that no hand has a
// card below a first lead that had to have the lowest, and that a seat which had to beat what it could, and
// passed, could not.

#include <array>
#include <optional>
#include <vector>

#include "hands/table/referee.hpp"

namespace cutwork::hands {

/// A way in which the unseen cards might lie, and how likely it is beside others.
struct ImaginedHands {
    Hands hands;
    double weight = 1;
};

class Clues {
public:
    /// It refers to the view's state and past.
    Clues(const Referee& referee, const SeatView& view);

    /// Whether any seat's passes rule cards out.
    [[nodiscard]] bool has_refusals() const;
    /// False if the passes leave some unseen card with no seat that could hold it, or a seat with too few
    /// cards.
    [[nodiscard]] bool leave_room() const;
    /// Cards among which are all that another seat can hold.
    [[nodiscard]] Pile possible_cards(int seat) const;

    /// Deals the unseen cards so that they agree with all clues, or comes to a dead end. By their weights,
    /// all such deals are equally likely: each card goes to a seat that may hold it, and the weight corrects
    /// for the seats that may not (sequential importance sampling).
    [[nodiscard]] std::optional<ImaginedHands> deal(std::span<const Pile> cards, SplitMix& random) const;
    /// The cards for `deal`, the most constrained first.
    [[nodiscard]] std::vector<Pile> cards_to_deal() const;

private:
    /// A pass that was allowed only for want of a play.
    struct Refusal {
        const PublicState* state = nullptr;
        Pile played_since;
    };

    [[nodiscard]] bool may_hold(int seat, const Pile& cards) const;

    const Referee& referee_;
    SeatView view_;
    Hands known_;
    Pile hidden_;  // The cards whose holder is not known.
    bool has_undealt_cards_;
    std::array<std::vector<Refusal>, max_seats> refusals_;
};

}  // namespace cutwork::hands
