// Making games, and what they tell about themselves.

#include "hands/game.hpp"

#include <fmt/format.h>

#include "call/boundary.hpp"
#include "cutwork/detail/json.hpp"

namespace cutwork::c {
namespace {

template <class Compile>
cutwork_status make_game(const char* json, cutwork_game** made, const Compile& compile) {
    return guarded([&] {
        *required(made, "game") = nullptr;
        Options options(json);
        const auto notation_name = options.take("notation");
        const auto level = options.take("level");
        options.refuse_others();
        const auto notation =
            notation_name ? hands::parse_notation(notation_name->text()) : hands::Notation::standard;
        hands::GameOptions asked;
        if (level) asked.level = hands::parse_rank(level->numeral(), notation);
        *made = new cutwork_game{compile(asked), notation, detail::HandsJson(notation)};
    });
}

void append_info(std::string& json, const cutwork_game& self) {
    const hands::Game& game = self.game;
    const auto append_rank = [&](hands::Rank rank) {
        detail::append_json_string(json, to_string(rank, self.notation));
    };
    json += fmt::format(R"({{"name":{},"level":)", detail::json_string(game.name()));
    game.level() ? append_rank(*game.level()) : void(json += "null");
    json += fmt::format(R"(,"rules":{},"hand_size":{},"copies":{})", detail::json_string(game.rules()),
                        game.hand_size(), game.copies());
    detail::append_json_array(json += R"(,"ranks":)", game.ranks(), append_rank);
    self.writer.append(json += R"(,"cards":)", game.cards());
    detail::append_json_array(json += R"(,"kinds":)", game.kinds(),
                              [&](const std::string& kind) { detail::append_json_string(json, kind); });
    json += '}';
}

}  // namespace

std::vector<hands::ToldMove> take_moves(Options& options, std::string_view name, const cutwork_game& game) {
    const std::optional<Option> given = options.take(name);
    if (!given) return {};
    if (!given->is_list()) return game.game.parse_history(given->text(), game.notation);
    std::vector<hands::ToldMove> moves;
    try {
        for (const Option& move : given->items())
            moves.push_back(game.game.parse_move(move.text(), game.notation));
    } catch (const InputError& error) {
        throw InputError(fmt::format("in play {} of the history, {}", moves.size() + 1, error.what()));
    }
    return moves;
}

}  // namespace cutwork::c

using namespace cutwork;

cutwork_status cutwork_games(char** json) {
    return c::answer(json, [](std::string& text) {
        detail::append_json_array(text, hands::built_in_games(), [&](const hands::BuiltInGame& game) {
            detail::HandsJson::append(text, game, true);
        });
    });
}

cutwork_status cutwork_game_built_in(const char* name, const char* options, cutwork_game** game) {
    return c::make_game(options, game, [&](const hands::GameOptions& asked) {
        return hands::Game::built_in(c::required(name, "name"), asked);
    });
}

cutwork_status cutwork_game_from_rules(const char* rules, const char* options, cutwork_game** game) {
    return c::make_game(options, game, [&](const hands::GameOptions& asked) {
        return hands::Game::from_rules(c::required(rules, "rules"), asked);
    });
}

void cutwork_game_free(cutwork_game* game) {
    delete game;
}

cutwork_status cutwork_game_info(const cutwork_game* game, char** json) {
    return c::answer(json, [&](std::string& text) { c::append_info(text, *c::required(game, "game")); });
}

size_t cutwork_rank_count(const cutwork_game* game) {
    return game == nullptr ? 0 : game->game.ranks().size();
}

size_t cutwork_card_count(const cutwork_game* game) {
    return game == nullptr ? 0 : game->game.cards().size();
}
