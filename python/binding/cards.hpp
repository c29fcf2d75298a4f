#pragma once

// Cards on their way from and to Python.

#include <array>

#include "binding.hpp"
#include "cutwork/hands.hpp"

namespace cutwork::python {

struct GivenHand {
    hands::Hand hand;
    bool in_numbers = false;  ///< Whether it came as DouZero's integers.
};

/// The view lasts as long as the string does. Throws `InputError` if it is not valid Unicode.
[[nodiscard]] std::string_view utf8_of(nb::handle text);

/// Reads text, or any iterable of cards or of DouZero's integers. Throws `InputError` at anything else.
[[nodiscard]] GivenHand read_hand(const hands::Game& game, hands::Notation notation, nb::handle cards);
/// The same for cards that may be more than a hand.
[[nodiscard]] std::vector<hands::Card> read_cards(const hands::Game& game, hands::Notation notation,
                                                  nb::handle cards);

class NamedTupleMaker;

/// Writes cards and plays as Python objects. That of each card and each kind is made once and then shared.
class CardWriter {
public:
    /// Without a notation, cards are DouZero's integers.
    explicit CardWriter(std::optional<hands::Notation> notation) : notation_(notation) {}

    [[nodiscard]] nb::object card(hands::Card card);
    [[nodiscard]] nb::object plays(const std::vector<hands::Play>& plays);
    [[nodiscard]] nb::list moves(const std::vector<hands::Move>& moves);

private:
    static constexpr std::size_t ranks = static_cast<std::size_t>(hands::Rank::dragon) + 1;
    static constexpr std::size_t suits = static_cast<std::size_t>(hands::Suit::none) + 1;

    nb::object kind(const std::string& name);
    template <class... More>
    nb::object play_as(NamedTupleMaker& make, const hands::Play& play, More... more);

    std::optional<hands::Notation> notation_;
    nb::object play_type_ = nb::module_::import_("cutwork.hands._plays").attr("Play");
    nb::object move_type_ = nb::module_::import_("cutwork.hands._plays").attr("Move");
    std::array<std::array<nb::object, suits>, ranks> cards_;
    std::vector<std::pair<std::string, nb::object>> kinds_;
};

}  // namespace cutwork::python
