#pragma once

// The course of a whole deal as the rules file states it: the deal, whose turn it is, and the scores.

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/run/split_mix.hpp"
#include "hands/moves/move_finder.hpp"
#include "hands/table/state.hpp"

namespace cutwork::hands {

using Scores = std::array<int, max_seats>;

class Referee {
public:
    /// Throws `InputError` if the rules do not say how a whole deal is played.
    explicit Referee(const CompiledGame& game);
    /// For another table than that of the rules, such as an endgame's. It keeps a reference to `rule`.
    Referee(const CompiledGame& game, const TableRule& rule, Sides sides);

    [[nodiscard]] const CompiledGame& game() const { return game_; }
    [[nodiscard]] const TableRule& rule() const { return rule_; }
    [[nodiscard]] const Faces& faces() const { return faces_; }
    [[nodiscard]] int seats() const { return static_cast<int>(rule_.deal.size()); }
    [[nodiscard]] bool are_partners(int seat, int other) const { return sides_.are_partners(seat, other); }

    [[nodiscard]] bool deals_every_card() const { return deals_every_card_; }
    /// The card that the first lead must have in every deal, or none.
    [[nodiscard]] Pile lowest_card() const {
        return rule_.lowest_leads && deals_every_card_ ? faces_.lowest_of(faces_.deck()) : Pile{};
    }

    /// The state before the first lead.
    [[nodiscard]] PublicState opening(const Pile& shown) const;
    [[nodiscard]] World deal(SplitMix& random) const;

    /// For a legal action.
    void apply(PublicState& state, const Action& action) const;
    void apply(World& world, const Action& action) const {
        world.hands[world.state.turn] -= action.cards;
        apply(world.state, action);
    }

    /// Whether the seat to move may make plays of this form, as far as that does not depend on its cards.
    [[nodiscard]] static bool is_open(const PublicState& state, const Form& form) {
        return form.after_pass || !state.seats[state.turn].passed;
    }
    /// Whether a first lead has the card that it must, which is the lowest `among` some cards.
    [[nodiscard]] bool opens_rightly(const Pile& lead, const Pile& among) const;
    /// Whether the rules forbid a pass to the seat to move, if it holds at least these cards.
    [[nodiscard]] bool must_play(const PublicState& state, const Pile& held) const;

    /// Whether the seat is on the side of the first one out.
    [[nodiscard]] bool has_won(const PublicState& state, int seat) const {
        return state.first_out >= 0 && are_partners(seat, state.first_out);
    }
    /// Of a deal that is over.
    [[nodiscard]] Scores scores(const PublicState& state) const;
    /// What the bombs so far multiply the scores by. With more doublings than these a score could overflow.
    [[nodiscard]] int multiplier(int bombs) const {
        return rule_.bombs_double ? 1 << std::min(bombs, 19) : 1;
    }
    /// What a seat wins or loses for each point of a side's result.
    [[nodiscard]] int share(int seat, int winner) const;

    /// The first step that the rules would not have allowed, had the seats held at least these cards at the
    /// end of them all.
    [[nodiscard]] std::optional<std::size_t> first_contradiction(std::span<const Step> past,
                                                                 Hands held) const;

private:
    void pass_the_turn(PublicState& state) const;
    [[nodiscard]] bool ends_the_deal(const PublicState& state) const;
    [[nodiscard]] bool might_return(const PublicState& state, int seat) const;
    [[nodiscard]] int side_size(int seat) const;

    const CompiledGame& game_;
    const TableRule& rule_;
    Sides sides_;
    Faces faces_;
    std::vector<Pile> cards_;  // The deck, singly.
    bool deals_every_card_;
    std::vector<const Form*> late_plays_;  // Those that may follow a pass.
};

/// Lists a seat's legal actions, and keeps its buffers from one call to the next.
class LegalActions {
public:
    LegalActions(const Referee& referee, StopPoller& poller)
        : referee_(referee), finder_(referee.game(), referee.game().plain_solver(), poller) {}

    /// The distinct actions of the seat to move, with a pass last if it is legal. `cards` are its hand, or
    /// any more cards that its hand is among. They last until the next call.
    [[nodiscard]] std::span<const Action> list(const PublicState& state, const Pile& cards);
    /// The same for its hand, in the order of `Game::moves`.
    [[nodiscard]] std::span<const Action> ranked(const PublicState& state, const Pile& hand);
    /// After `ranked`: the fewest plays of what each action leaves.
    [[nodiscard]] std::span<const int> plays_left() const { return plays_left_; }

private:
    bool add(const PublicState& state, const Pile& cards, const FoundMove& move);
    bool add_pass(const PublicState& state);

    const Referee& referee_;
    MoveFinder finder_;
    std::vector<Action> actions_;
    std::vector<int> plays_left_;
};

}  // namespace cutwork::hands
