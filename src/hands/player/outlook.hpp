#pragma once

// How likely a play is to stand: the chance that none of some seats holds a stronger play, if each unseen
// card is theirs at random and independently. It is rough, and only an input from which the network learns.

#include <array>
#include <cstdint>
#include <vector>

#include "hands/table/referee.hpp"

namespace cutwork::hands {

/// Links each form to the next stronger one that could answer it. Bombs are a chain of their own, since a
/// player spends one only by choice.
class Chains {
public:
    explicit Chains(const Forms& forms);

    [[nodiscard]] std::size_t index_of(const Form& form) const { return &form - first_; }
    [[nodiscard]] std::size_t size() const { return next_.size(); }
    [[nodiscard]] const Form* after(const Form& form) const { return next_[index_of(form)]; }
    [[nodiscard]] const Form* weakest_bomb() const { return weakest_bomb_; }

private:
    const Form* first_;
    std::vector<const Form*> next_;
    const Form* weakest_bomb_ = nullptr;
};

class Outlook {
public:
    Outlook(const Deck& deck, const Chains& chains) : deck_(deck), chains_(chains), known_(chains.size()) {}

    /// Starts again, with no rival yet.
    void reset(const Pile& unseen);
    void add_rival(int cards_left);
    [[nodiscard]] bool has_rivals() const { return rival_count_ > 0; }

    /// The chance that no rival has a stronger play. `suit_height` is that of the top card, or 0.
    [[nodiscard]] float safety(const Form& form, int suit_height);
    [[nodiscard]] float chance_of_no_bomb();

private:
    struct Rival {
        int cards_left = 0;
        int odds = 0;  // Of holding a given unseen card, in steps of `odds_steps`.
    };
    struct Known {
        std::uint64_t round = 0;
        float chance = 0;
    };

    /// The chance that no rival has this form or one further along its chain.
    [[nodiscard]] float none_from(const Form* form);
    [[nodiscard]] float chance_to_hold(const Form& form, const Rival& rival) const;

    const Deck& deck_;
    const Chains& chains_;
    Pile unseen_;
    int unseen_count_ = 0;
    std::array<Rival, max_seats> rivals_{};
    int rival_count_ = 0;
    std::vector<Known> known_;  // By form.
    std::uint64_t round_ = 0;
};

}  // namespace cutwork::hands
