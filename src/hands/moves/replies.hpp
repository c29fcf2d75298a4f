#pragma once

#include "hands/moves/strength.hpp"

namespace cutwork::hands {

/// Whether a hand of `size` cards, as far as they are among `cards`, could beat the play on the table.
/// It stops at the first reply, so `cards` may be a whole deck.
[[nodiscard]] bool has_reply(const CompiledGame& game, const Holding& cards, const Strength& table, int size);

}  // namespace cutwork::hands
