// One whole deal.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "call/boundary.hpp"
#include "cutwork/detail/hands_dealing.hpp"
#include "hands/player.hpp"

/// It has its own copy of the game, which the caller may then release.
struct cutwork_table {  // NOLINT(readability-identifier-naming)
    cutwork_game game;
    cutwork::hands::Table table;
};

namespace cutwork::c {
namespace {

hands::Table deal_table(const cutwork_game& self, Options options) {
    const auto seed = options.take_seed();
    const auto dealt = options.take("hands");
    const hands::Hand shown = take_shown(options, self);
    options.refuse_others();
    if (dealt && seed) throw InputError("give hands or a seed, not both");
    if (dealt) return self.game.table(self.game.parse_hands(dealt->text(), self.notation), shown);
    if (!shown.empty()) throw InputError("shown goes with hands");
    return detail::random_table(self.game, seed, self.notation);
}

}  // namespace
}  // namespace cutwork::c

using namespace cutwork;

cutwork_status cutwork_table_new(const cutwork_game* game, const char* options, cutwork_table** table) {
    return c::guarded([&] {
        *c::required(table, "table") = nullptr;
        hands::Table dealt = c::deal_table(*c::required(game, "game"), c::Options(options));
        *table = new cutwork_table{*game, std::move(dealt)};
    });
}

cutwork_status cutwork_table_copy(const cutwork_table* table, cutwork_table** copy) {
    return c::guarded([&] {
        *c::required(copy, "copy") = nullptr;
        *copy = new cutwork_table(*c::required(table, "table"));
    });
}

void cutwork_table_free(cutwork_table* table) {
    delete table;
}

cutwork_status cutwork_table_info(const cutwork_table* table, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_table& self = *c::required(table, "table");
        self.game.writer.append(text, self.table);
    });
}

cutwork_status cutwork_table_unseen(const cutwork_table* table, int seat, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_table& self = *c::required(table, "table");
        self.game.writer.append(text, self.table.unseen(seat));
    });
}

cutwork_status cutwork_table_side(const cutwork_table* table, int seat, char** json) {
    return c::answer(json, [&](std::string& text) {
        text = fmt::format("[{}]", fmt::join(c::required(table, "table")->table.side(seat), ","));
    });
}

cutwork_status cutwork_table_moves(const cutwork_table* table, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_table& self = *c::required(table, "table");
        self.game.writer.append(text, self.table.moves(), false);
    });
}

cutwork_status cutwork_table_play(cutwork_table* table, const char* move) {
    return c::guarded([&] {
        const cutwork_game& self = c::required(table, "table")->game;
        table->table.play(self.game.parse_move(c::required(move, "move"), self.notation), self.notation);
    });
}

cutwork_status cutwork_table_undo(cutwork_table* table) {
    return c::guarded([&] { c::required(table, "table")->table.undo(); });
}

cutwork_status cutwork_table_advise(const cutwork_table* table, const cutwork_player* player,
                                    const char* options, char** json) {
    return c::answer(json, [&](std::string& text) {
        const cutwork_table& self = *c::required(table, "table");
        c::Options given(options);
        const hands::AdviseOptions asked = c::take_advice(given, self.game, player);
        given.refuse_others();
        self.game.writer.append(text, self.table.advise(asked));
    });
}
