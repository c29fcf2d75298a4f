#include "hands/player/playing.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/run/once.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "hands/player/embedded_players.hpp"
#include "hands/player/player_file.hpp"

namespace cutwork::hands {
namespace {

/// Each built-in game that has a player, and its player. The two dialects of Dou Dizhu differ only in kickers
/// that random deals almost never allow, so they share one.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> players_of_games{{
    {"doudizhu", "doudizhu"},
    {"douzero", "doudizhu"},
    {"guandan", "guandan"},
    {"bigtwo", "bigtwo"},
    {"tienlen", "tienlen"},
    {"paodekuai", "paodekuai"},
}};

/// Whether they differ in nothing but their name, description and the way that they were written.
bool play_alike(Rules a, const Rules& b) {
    a.name = b.name;
    a.about = b.about;
    return a == b;
}

std::string_view built_in_player_for(const CompiledGame& game) {
    for (const auto& [name, player] : players_of_games) {
        if (game.toml() == built_in_rules(name)) return player;
    }
    for (const auto& [name, player] : players_of_games) {
        if (play_alike(read_rules(built_in_rules(name), name), game.rules())) return player;
    }
    return {};
}

const Player* embedded_player(std::string_view name) {
    static const std::array<Once<Player>, players_of_games.size()> loaded;
    const std::span<const EmbeddedPlayer> all = embedded_players();
    const auto found = std::ranges::find(all, name, &EmbeddedPlayer::name);
    if (found == all.end()) return nullptr;
    return &loaded.at(found - all.begin()).get([&] {
        return std::make_unique<const Player>(Player::from_bytes(found->bytes, name));
    });
}

}  // namespace

Playing::Playing(const CompiledGame& game) : referee_(game), built_in_(built_in_player_for(game)) {}

const Network& Playing::network(const std::optional<Player>& player) const {
    const CompiledGame& game = referee_.game();
    const Player* chosen = player ? &*player : embedded_player(built_in_);
    if (chosen == nullptr) {
        throw InputError(
            fmt::format("no built-in player knows the rules of {}; make one with `cutwork hands train`, and "
                        "give it as {}",
                        game.rules().name, detail::option_name("player", "--player")));
    }
    const TrainedPlayer& trained = chosen->trained();
    const bool has_our_rules =
        !player || trained.toml == game.toml() || play_alike(trained.rules, game.rules());
    // A built-in player that comes as a file also serves the dialect that shares it.
    if (!has_our_rules && (built_in_.empty() || trained.toml != built_in_rules(built_in_))) {
        throw InputError(fmt::format(
            "the player was trained for {}, whose rules are not {}", trained.rules.name,
            trained.rules.name == game.rules().name ? "the same as these" : "those of " + game.rules().name));
    }
    if (trained.network.inputs() != layout_.inputs || trained.network.roles() != layout_.roles)
        throw InputError("the player is damaged: its network does not fit its rules");
    return trained.network;
}

std::string_view Game::built_in_player() const {
    return Playing::of(*compiled_).built_in();
}

}  // namespace cutwork::hands
