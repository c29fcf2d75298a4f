#pragma once

#include <span>
#include <string_view>

namespace cutwork::hands {

struct EmbeddedPlayer {
    std::string_view name;
    std::string_view bytes;
};

/// The files of players/. WebAssembly has none, since a page fetches only the one that it needs.
[[nodiscard]] std::span<const EmbeddedPlayer> embedded_players();

}  // namespace cutwork::hands
