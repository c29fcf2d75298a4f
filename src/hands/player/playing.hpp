#pragma once

#include <optional>
#include <string_view>

#include "hands/player/inputs.hpp"

namespace cutwork::hands {

/// All that any player of a game derives from its rules. The game keeps it from its first use.
class Playing final : public CompiledGame::Derived {
public:
    explicit Playing(const CompiledGame& game);
    [[nodiscard]] static const Playing& of(const CompiledGame& game) { return game.derived<Playing>(); }

    [[nodiscard]] const Referee& referee() const { return referee_; }
    [[nodiscard]] const InputLayout& layout() const { return layout_; }
    /// The name of the built-in player for these rules, or none.
    [[nodiscard]] std::string_view built_in() const { return built_in_; }

    /// That of the player, or else of the built-in one. Throws `InputError` if there is none, or if it was
    /// trained for other rules.
    [[nodiscard]] const Network& network(const std::optional<Player>& player) const;

private:
    Referee referee_;
    InputLayout layout_{referee_};
    std::string_view built_in_;
};

}  // namespace cutwork::hands
