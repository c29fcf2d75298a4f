#include <array>
#include <utility>

#include <fmt/format.h>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "cutwork/hands/game.hpp"
#include "hands/cards/spellings.hpp"
#include "hands/rules/rules.hpp"

namespace cutwork::hands {
namespace {

struct EmbeddedGame {
    std::string_view name;
    std::string_view rules;
};

constexpr std::array embedded_games{
#include "generated/games.inc"
};

/// The other names by which players know the games, in lower case and with no spaces.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> other_game_names{{
    {"斗地主", "doudizhu"},
    {"鬥地主", "doudizhu"},
    {"ddz", "doudizhu"},
    {"掼蛋", "guandan"},
    {"摜蛋", "guandan"},
    {"跑得快", "paodekuai"},
    {"跑的快", "paodekuai"},
    {"pdk", "paodekuai"},
    {"big2", "bigtwo"},
    {"锄大地", "bigtwo"},
    {"鋤大地", "bigtwo"},
    {"鋤大弟", "bigtwo"},
    {"锄大d", "bigtwo"},
    {"鋤大d", "bigtwo"},
    {"tiếnlên", "tienlen"},
    {"tiếnlênmiềnnam", "tienlen"},
    {"tienlenmiennam", "tienlen"},
    {"thirteen", "tienlen"},
}};

}  // namespace

std::vector<BuiltInGame> built_in_games() {
    std::vector<BuiltInGame> games;
    games.reserve(embedded_games.size());
    for (const EmbeddedGame& game : embedded_games) {
        games.push_back(
            {std::string(game.name), read_rules(game.rules, game.name).about, std::string(game.rules)});
    }
    return games;
}

std::string_view built_in_rules(std::string_view name) {
    std::string wanted = detail::lower_case(detail::trimmed(name));
    std::erase_if(wanted, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    for (const auto& [other, own] : other_game_names) {
        if (wanted == other) wanted = own;
    }
    if (wanted == "大老二") {
        throw InputError(
            "Taiwan's 大老二 is not built in: bigtwo has Hong Kong's rules, with another order of suits "
            "and no bombs; give bigtwo, or a rules file with your table's");
    }
    std::vector<std::string> names;
    for (const EmbeddedGame& game : embedded_games) {
        if (game.name == wanted) return game.rules;
        names.emplace_back(game.name);
    }
    throw InputError(
        fmt::format("{} is not a built-in game; they are {}", detail::quote(name), in_words(names, "and")));
}

}  // namespace cutwork::hands
