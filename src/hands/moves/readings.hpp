#pragma once

// What some cards are as one play. A *reading* is one answer: wild cards and planes can have several.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hands/game/compiled_game.hpp"
#include "hands/moves/strength.hpp"

namespace cutwork::hands {

struct Reading {
    Pattern pattern;
    Strength strength;
};

/// One reading for each kind and strength that all the cards together can have.
[[nodiscard]] std::vector<Reading> readings_of(const CompiledGame& game, const Holding& cards);
/// For cards that have no reading.
[[nodiscard]] std::string why_no_play(const CompiledGame& game, const Holding& cards);

/// Those of the cards' readings that "KIND:RANK" or "KIND" names. Throws `InputError` if there is none.
[[nodiscard]] std::vector<Reading> readings_named(const CompiledGame& game, const Hand& cards,
                                                  const std::vector<Reading>& readings, std::string_view name,
                                                  Notation notation);
/// The one that a player would mean. Throws `InputError` if that is in doubt.
[[nodiscard]] Reading presumed_reading(const CompiledGame& game, const Hand& cards,
                                       const std::vector<Reading>& readings, Notation notation);

/// The strength of a play on the table. Throws `InputError` if it is no play, or if it has several readings
/// and `beat_as` does not pick one.
[[nodiscard]] Strength play_to_beat(const CompiledGame& game, const Hand& beat, std::string_view beat_as = {},
                                    Notation notation = Notation::standard);
/// The same, or nothing if `beat` is missing or empty, so that the hand leads.
[[nodiscard]] std::optional<Strength> table_of(const CompiledGame& game, const std::optional<Hand>& beat,
                                               std::string_view beat_as, Notation notation);

}  // namespace cutwork::hands
