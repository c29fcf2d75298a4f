#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"
#include "cutwork/hands.hpp"
#include "values.hpp"

namespace cutwork::cli {

/// What the questions about a hand share: the game, where the hands come from, and how to print.
struct HandArguments {
    std::optional<std::string> game_name;
    OptionalPath rules_file;
    std::optional<std::string> level;
    hands::Notation notation = hands::Notation::standard;
    std::vector<std::string> cards;
    OptionalPath input;
    std::string encoding;
    bool keep_going = false;
    Format format = Format::text;
    Control control;

    void add_to(Command& command);
    /// Only --game, --rules, --level and --notation.
    void add_game_to(Command& command);
    /// Throws `InputError` unless exactly one game was named.
    [[nodiscard]] hands::Game game() const;
    /// Reads the cards of an option such as --beat, whose name goes before any error. "pass" is no cards.
    [[nodiscard]] hands::Hand parse_option(const hands::Game& game, std::string_view name,
                                           std::string_view text) const;
    /// In `5s 5d --beat 3s 3d` the last card is the option's. This moves such cards from `cards` to the
    /// option's `values`, unless that would leave no hand. `followers` is from `Command::note_followers`.
    /// Throws `InputError` if it is in doubt where the option's play ends and the hand begins.
    void gather_followers(std::string_view option, const std::vector<std::vector<std::size_t>>& followers,
                          std::span<std::string> values);
    /// The limits given, and Ctrl-C. Any thread may use it.
    [[nodiscard]] Control stoppable() const;

private:
    void refuse_longer_play(std::string_view option, std::string play,
                            std::span<const std::string> hand) const;

    mutable std::optional<hands::Game> game_;  // Kept, since the rules may come from a pipe.
};

/// An option whose one argument holds several cards.
struct QuotedOption {
    std::optional<std::string> text;
    std::vector<std::vector<std::size_t>> followers;

    /// In `33 --shown 4 5 6` the last two cards arrive among the hand's, and may have been meant as either.
    void refuse_loose_cards(std::string_view name, const std::vector<std::string>& cards) const;
};

/// --beat and --beat-as
struct BeatArguments {
    std::optional<std::string> cards;
    std::optional<std::string> reading;
    std::vector<std::vector<std::size_t>> followers;

    void add_to(Command& command);
    /// Takes the play's further cards out of the hand's.
    void gather(HandArguments& hand);
    /// Throws `InputError` if the cards are no play, so that the first line of a batch is not blamed for it.
    [[nodiscard]] hands::CheckOptions options(const HandArguments& hand, const hands::Game& game) const;
};

/// --cost and --keep-bombs
struct CostArguments {
    std::vector<std::string> items;
    hands::Costs costs;
    bool keep_bombs = false;

    void add_to(Command& command);
    /// Fills `costs`. In `--cost bomb=0 rocket=0` the second cost arrives among the cards, and is taken out.
    void gather(std::vector<std::string>& cards);
    [[nodiscard]] bool given() const { return keep_bombs || !costs.empty(); }
};

}  // namespace cutwork::cli
