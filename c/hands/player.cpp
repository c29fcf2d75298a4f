// Players, and the calls that ask one about what a seat knows.

#include "hands/player.hpp"

#include <fmt/format.h>

#include "call/boundary.hpp"
#include "cutwork/detail/json.hpp"

namespace cutwork::c {
namespace {

std::optional<hands::Player> player_at(const cutwork_player* player) {
    return player == nullptr ? std::nullopt : std::optional(player->player);
}

/// The first or second of a match, whose option is `name`. An option that both share may be a list of two.
hands::Contestant take_contestant(Options& options, std::string_view name, const cutwork_player* player,
                                  const std::optional<Option>& aim, const std::optional<Option>& effort) {
    const auto own = [&](const Option& shared) {
        const std::vector<Option> items = shared.items();
        if (shared.is_list() && items.size() != 2) shared.refuse("one value, or two for the two contestants");
        return name == "first" ? items.front() : items.back();
    };
    hands::Contestant contestant{.player = player_at(player)};
    if (aim) contestant.aim = hands::parse_aim(own(*aim).text());
    if (effort) contestant.effort = own(*effort).integer(0, hands::max_effort);
    if (const auto method = options.take(name)) {
        if (player != nullptr) throw InputError(fmt::format("{} is both a player and an option", name));
        using Method = hands::Contestant::Method;
        if (method->text() == "greedy") {
            contestant.method = Method::greedy;
        } else if (method->text() == "random") {
            contestant.method = Method::random;
        } else if (method->text() != "built-in") {
            method->refuse(R"("built-in", "greedy" or "random")");
        }
    }
    return contestant;
}

}  // namespace

hands::AdviseOptions take_advice(Options& options, const cutwork_game& game, const cutwork_player* player) {
    hands::AdviseOptions asked{.seed = options.take_seed().value_or(0),
                               .player = player_at(player),
                               .notation = game.notation,
                               .control = options.take_control()};
    if (const auto aim = options.take("aim")) asked.aim = hands::parse_aim(aim->text());
    if (const auto effort = options.take("effort")) asked.effort = effort->integer(0, hands::max_effort);
    return asked;
}

hands::Hand take_shown(Options& options, const cutwork_game& game) {
    const std::optional<Option> shown = options.take("shown");
    if (!shown) return {};
    return read_option(*shown, [&](const std::string& text) { return game.game.parse(text, game.notation); });
}

}  // namespace cutwork::c

using namespace cutwork;

cutwork_status cutwork_player_from_bytes(const void* bytes, size_t size, cutwork_player** player) {
    return c::guarded([&] {
        *c::required(player, "player") = nullptr;
        *player = new cutwork_player{
            hands::Player::from_bytes({static_cast<const char*>(c::required(bytes, "bytes")), size})};
    });
}

void cutwork_player_free(cutwork_player* player) {
    delete player;
}

cutwork_status cutwork_player_info(const cutwork_player* player, char** json) {
    return c::answer(json, [&](std::string& text) {
        detail::HandsJson::append(text, c::required(player, "player")->player);
    });
}

cutwork_status cutwork_built_in_player(const cutwork_game* game, char** json) {
    return c::answer(json, [&](std::string& text) {
        const std::string_view name = c::required(game, "game")->game.built_in_player();
        text = name.empty() ? "null" : detail::json_string(name);
    });
}

cutwork_status cutwork_advise(const cutwork_game* game, const cutwork_player* player, const char* hand,
                              const char* options, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_game& self = *c::required(game, "game");
        c::Options given(options);
        const std::vector<hands::ToldMove> history = c::take_moves(given, "history", self);
        const hands::Hand shown = c::take_shown(given, self);
        const hands::AdviseOptions asked = c::take_advice(given, self, player);
        given.refuse_others();
        const hands::Hand held = self.game.parse(c::required(hand, "hand"), self.notation);
        self.writer.append(text, self.game.advise(held, history, shown, asked));
    });
}

cutwork_status cutwork_strength(const cutwork_game* game, const cutwork_player* player, const char* hand,
                                const char* options, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_game& self = *c::required(game, "game");
        c::Options given(options);
        const hands::StrengthOptions asked{c::player_at(player), given.take_control()};
        given.refuse_others();
        const hands::Hand held = self.game.parse(c::required(hand, "hand"), self.notation);
        detail::HandsJson::append_strength(text, self.game.strength(held, asked));
    });
}

cutwork_status cutwork_match(const cutwork_game* game, const cutwork_player* first,
                             const cutwork_player* second, const char* options, char** json) {
    return c::answer(json, [&](std::string& text) {
        c::Options given(options);
        const auto aim = given.take("aim");
        const auto effort = given.take("effort");
        const hands::Contestant ours = c::take_contestant(given, "first", first, aim, effort);
        const hands::Contestant theirs = c::take_contestant(given, "second", second, aim, effort);
        hands::MatchOptions asked{.seed = given.take_seed().value_or(0), .control = given.take_control()};
        if (const auto deals = given.take("deals")) asked.deals = deals->whole(1);
        given.refuse_others();
        detail::HandsJson::append(text, c::required(game, "game")->game.match(ours, theirs, asked));
    });
}
