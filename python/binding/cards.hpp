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

/// The five arrays of a `MovesBatch`, with the cards in one dimension.
[[nodiscard]] nb::object arrays_of(hands::MovesBatch moves);

/// A class of `cutwork.hands._plays`.
[[nodiscard]] inline nb::object result_type(const char* name) {
    return nb::module_::import_("cutwork.hands._plays").attr(name);
}

class NamedTupleMaker;

/// Writes cards and plays as Python objects. That of each card and each kind is made once and then shared.
class CardWriter {
public:
    /// Without a notation, cards are DouZero's integers.
    explicit CardWriter(std::optional<hands::Notation> notation) : notation_(notation) {}

    [[nodiscard]] nb::object card(hands::Card card);
    [[nodiscard]] nb::list cards(const std::vector<hands::Card>& cards);
    [[nodiscard]] nb::object plays(const std::vector<hands::Play>& plays);
    [[nodiscard]] nb::list moves(const std::vector<hands::Move>& moves);
    [[nodiscard]] nb::list advice(const std::vector<hands::Advice>& advice);
    [[nodiscard]] nb::list turns(std::span<const hands::Turn> turns);

    /// The `Play`, `Move` or `Advice` that an object is or, as a `Turn`, holds. Not valid for any other.
    [[nodiscard]] nb::handle play_in(nb::handle object) const;

private:
    static constexpr std::size_t ranks = static_cast<std::size_t>(hands::Rank::dragon) + 1;
    static constexpr std::size_t suits = static_cast<std::size_t>(hands::Suit::none) + 1;

    nb::object kind(const std::string& name);
    template <class... More>
    nb::object play_as(NamedTupleMaker& make, const hands::Play& play, More... more);

    std::optional<hands::Notation> notation_;
    nb::object play_type_ = result_type("Play");
    nb::object move_type_ = result_type("Move");
    nb::object advice_type_ = result_type("Advice");
    nb::object turn_type_ = result_type("Turn");
    std::array<std::array<nb::object, suits>, ranks> cards_;
    std::vector<std::pair<std::string, nb::object>> kinds_;
};

/// A game with the notation in which its cards are read and written.
class NotatedGame {
public:
    NotatedGame(hands::Game game, const std::string& notation)
        : game_(std::move(game)), notation_(hands::parse_notation(notation)), as_text_(notation_) {}

    [[nodiscard]] const hands::Game& game() const { return game_; }
    [[nodiscard]] hands::Notation notation_of(const GivenHand& given) const {
        return given.in_numbers ? hands::Notation::douzero : notation_;
    }
    [[nodiscard]] CardWriter& writer_for(const GivenHand& given) {
        return given.in_numbers ? as_numbers_ : as_text_;
    }

    [[nodiscard]] GivenHand read(nb::handle cards) const { return read_hand(game_, notation_, cards); }
    /// Text with slashes, or an iterable of hands. `last` becomes the last of the latter.
    [[nodiscard]] std::vector<hands::Hand> read_hands(nb::handle position, GivenHand& last) const;
    [[nodiscard]] std::optional<hands::Hand> read_play(nb::handle cards) const;
    /// Text, cards, or what `CardWriter::play_in` takes. The rank of that one's reading is put in `notation`.
    [[nodiscard]] hands::ToldMove read_move(nb::handle move, hands::Notation notation) const;
    /// Text with slashes, or an iterable of moves.
    [[nodiscard]] std::vector<hands::ToldMove> read_history(nb::handle history,
                                                            hands::Notation notation) const;

protected:
    hands::Game game_;
    hands::Notation notation_;
    CardWriter as_text_;
    CardWriter as_numbers_{std::nullopt};
};

}  // namespace cutwork::python
