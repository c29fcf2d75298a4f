#include "hands/player/embedded_players.hpp"

#include <initializer_list>

namespace cutwork::hands {

std::span<const EmbeddedPlayer> embedded_players() {
    static const std::initializer_list<EmbeddedPlayer> players {
#if __has_include("generated/players.inc")  // The linter runs without a build.
#include "generated/players.inc"
#endif
    };
    return players;
}

}  // namespace cutwork::hands
