// The C interface, through its shared library. The JavaScript package's tests take it through the case files.

#include <array>
#include <memory>
#include <numeric>
#include <thread>

#include <cutwork.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace cutwork::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using GamePointer = std::unique_ptr<cutwork_game, void (*)(cutwork_game*)>;

GamePointer built_in(const char* name, const char* options = nullptr) {
    cutwork_game* game = nullptr;
    EXPECT_EQ(cutwork_game_built_in(name, options, &game), CUTWORK_OK) << cutwork_last_error();
    return {game, cutwork_game_free};
}

/// The parsed result, or else the status and the message.
template <class Call, class... Arguments>
json result_of(Call call, Arguments... arguments) {
    char* text = nullptr;
    const cutwork_status status = call(arguments..., &text);
    const std::unique_ptr<char, void (*)(char*)> owner(text, cutwork_free);
    EXPECT_EQ(text == nullptr, status != CUTWORK_OK);
    return text != nullptr ? json::parse(text) : json{{"status", status}, {"error", cutwork_last_error()}};
}

json ask(decltype(cutwork_split) call, const GamePointer& game, const char* cards,
         const char* options = nullptr) {
    return result_of(call, game.get(), cards, options);
}

void refuses(const json& answer, const char* cause) {
    EXPECT_EQ(answer.value("status", CUTWORK_OK), CUTWORK_BAD_INPUT) << answer;
    EXPECT_THAT(answer.value("error", ""), HasSubstr(cause));
}

using TablePointer = std::unique_ptr<cutwork_table, void (*)(cutwork_table*)>;

TablePointer deal(const GamePointer& game, const char* options) {
    cutwork_table* table = nullptr;
    EXPECT_EQ(cutwork_table_new(game.get(), options, &table), CUTWORK_OK) << cutwork_last_error();
    return {table, cutwork_table_free};
}

std::string text_of(const json& cards) {
    std::string text;
    for (const json& card : cards) text += card.get<std::string>() + ' ';
    return text;
}

std::string told(const json& move) {
    if (move["cards"].empty()) return "pass";
    return text_of(move["cards"]) + "as " + move.value("kind", "") + ':' + move.value("rank", "");
}

TEST(CInterface, FindsTheFewestPlaysOfEveryKnownHand) {
    const GamePointer game = built_in("doudizhu");
    for (const auto& row : read_table(source_file("tests/cases/hands/doudizhu.tsv"))) {
        int plays = 0;
        ASSERT_EQ(cutwork_fewest(game.get(), row[0].c_str(), nullptr, &plays), CUTWORK_OK);
        EXPECT_EQ(plays, std::stoi(row[2])) << row[0];
        EXPECT_EQ(ask(cutwork_split, game, row[0].c_str(), R"({"costs":{"bomb":0,"rocket":0}})")["cost"],
                  std::stoi(row[3]))
            << row[0];
    }
}

TEST(CInterface, AnswersInTheCommandsJson) {
    const GamePointer game = built_in("doudizhu");
    EXPECT_EQ(ask(cutwork_arrange, game, "3333445678 9 小王 大王")["bombs"], 2);
    EXPECT_EQ(ask(cutwork_moves, game, "4455", R"({"beat":"44"})")["moves"],
              json::parse(R"([{"kind":"pair","cards":["5","5"],"left":1,"rank":"5"}])"));
    EXPECT_EQ(ask(cutwork_check, game, "34")["legal"], false);
    EXPECT_EQ(ask(cutwork_solve, game, "45577TTKK2 / 8AA")["wins"], false);
    EXPECT_EQ(ask(cutwork_odds, game, "", R"({"cards":17})")["plays"]["2"], "31686123744");
}

TEST(CInterface, TakesHandsAsRowsOfCounts) {
    const GamePointer game = built_in("doudizhu");
    constexpr std::size_t width = 15;
    ASSERT_EQ(cutwork_rank_count(game.get()), width);
    std::array<std::uint8_t, 2 * width> counts = {2, 1};
    counts[width] = 3;
    std::array<std::uint8_t, 2> plays{};
    ASSERT_EQ(cutwork_fewest_batch(game.get(), counts.data(), width, 2, nullptr, plays.data()), CUTWORK_OK);
    EXPECT_THAT(plays, ElementsAre(2, 1));

    cutwork_move_table* moves = nullptr;
    ASSERT_EQ(cutwork_moves_batch(game.get(), counts.data(), nullptr, width, 2, nullptr, &moves), CUTWORK_OK);
    EXPECT_THAT(std::vector(moves->offsets, moves->offsets + 3), ElementsAre(0, 3, 6));
    EXPECT_EQ(moves->cards[3 * width], 3);
    EXPECT_EQ(moves->left[3], 0);
    cutwork_move_table_free(moves);
}

TEST(CInterface, BadInputIsAStatusWithItsCause) {
    const GamePointer game = built_in("doudizhu");
    refuses(ask(cutwork_split, game, nullptr), "is NULL");
    refuses(ask(cutwork_split, {nullptr, cutwork_game_free}, "3"), "game is NULL");
    refuses(ask(cutwork_split, game, "3", "{"), "must be a JSON object");
    refuses(ask(cutwork_split, game, "3", R"({"keepBombs":true})"), "keep_bombs");
    refuses(ask(cutwork_solve, game, "3 / 4", R"({"turn":1.5})"), "turn must be a whole number");
    refuses(ask(cutwork_moves, game, "3", R"({"beat":"Z"})"), "beat: ");
}

TEST(CInterface, AHandlerCancelsOnlyItsOwnThreadsCalls) {
    const GamePointer game = built_in("bigtwo");
    const auto status = [&] {
        return ask(cutwork_odds, game, "", R"({"samples":1000,"seed":1})").value("status", CUTWORK_OK);
    };
    cutwork_set_progress_handler([](void*, double) { return 1; }, nullptr);
    std::thread([&] { EXPECT_EQ(status(), CUTWORK_OK); }).join();
    EXPECT_EQ(status(), CUTWORK_CANCELLED);
    cutwork_set_progress_handler(nullptr, nullptr);
}

TEST(CTable, RefereesADealAndOutlivesItsGame) {
    const TablePointer table = deal(built_in("doudizhu"), R"({"shown":"33B",
        "hands":"333444555666777888BR / 345678999TTTJJJQQ / 9TJQQKKKKAAAA2222"})");
    const json dealt = result_of(cutwork_table_info, table.get());
    EXPECT_EQ(text_of(dealt["shown"]), "3 3 B ");
    EXPECT_EQ(result_of(cutwork_table_side, table.get(), 2), json({2, 3}));
    EXPECT_EQ(result_of(cutwork_table_unseen, table.get(), 1).size(), 34);
    refuses(result_of(cutwork_table_unseen, table.get(), 4), "from 1 to 3");
    EXPECT_EQ(cutwork_table_play(table.get(), "pass"), CUTWORK_BAD_INPUT);
    EXPECT_THAT(cutwork_last_error(), HasSubstr("cannot pass"));
    EXPECT_EQ(cutwork_table_undo(table.get()), CUTWORK_BAD_INPUT);

    cutwork_table* copy = nullptr;
    ASSERT_EQ(cutwork_table_copy(table.get(), &copy), CUTWORK_OK);
    const TablePointer owner(copy, cutwork_table_free);
    ASSERT_EQ(cutwork_table_play(copy, "BR"), CUTWORK_OK);
    EXPECT_EQ(told(result_of(cutwork_table_moves, copy)["moves"].at(0)), "pass");
    for (const char* move : {"pass", "pass", "333444555666777888"})
        ASSERT_EQ(cutwork_table_play(copy, move), CUTWORK_OK) << cutwork_last_error();
    EXPECT_EQ(result_of(cutwork_table_info, copy)["scores"], json({4, -2, -2}));
    EXPECT_EQ(result_of(cutwork_table_info, table.get()), dealt);
    for (int move = 0; move < 4; ++move) ASSERT_EQ(cutwork_table_undo(copy), CUTWORK_OK);
    EXPECT_EQ(result_of(cutwork_table_info, copy), dealt);
}

TEST(CTable, TheFirstOfABatchPlaysAsASingleTableDoes) {
    const GamePointer game = built_in("doudizhu");
    const TablePointer table = deal(game, R"({"seed":5})");
    cutwork_tables* tables = nullptr;
    ASSERT_EQ(cutwork_tables_new(game.get(), 2, R"({"seed":5,"threads":1})", &tables), CUTWORK_OK);
    const std::unique_ptr<cutwork_tables, void (*)(cutwork_tables*)> owner(tables, cutwork_tables_free);
    std::vector<std::uint8_t> rows(2 * cutwork_tables_observation_size(tables));
    std::vector<std::int32_t> scores(2 * cutwork_tables_seats(tables));
    std::array<std::int32_t, 2> turns{};
    std::array<std::uint8_t, 2> done{};
    std::array<std::int64_t, 2> choices{0, -1};
    EXPECT_EQ(cutwork_tables_step(tables, choices.data(), scores.data(), done.data()), CUTWORK_BAD_INPUT);
    for (choices[1] = 0; done[0] == 0;) {
        const json state = result_of(cutwork_table_info, table.get());
        const json legal = result_of(cutwork_table_moves, table.get())["moves"];
        ASSERT_EQ(cutwork_tables_observe(tables, rows.data(), turns.data()), CUTWORK_OK);
        ASSERT_EQ(turns[0], state["turn"]);
        EXPECT_EQ(std::accumulate(rows.data(), rows.data() + cutwork_tables_width(tables), std::size_t{0}),
                  state["hands"][turns[0] - 1].size());
        cutwork_move_table* moves = nullptr;
        ASSERT_EQ(cutwork_tables_moves(tables, &moves), CUTWORK_OK);
        EXPECT_EQ(moves->offsets[1], std::ssize(legal));
        cutwork_move_table_free(moves);
        ASSERT_EQ(cutwork_table_play(table.get(), told(legal[0]).c_str()), CUTWORK_OK);
        ASSERT_EQ(cutwork_tables_step(tables, choices.data(), scores.data(), done.data()), CUTWORK_OK);
    }
    EXPECT_EQ(result_of(cutwork_table_info, table.get())["scores"], json({scores[0], scores[1], scores[2]}));
}

TEST(CPlayer, AMatchTakesMethodsByName) {
    const GamePointer game = built_in("paodekuai");
    const auto match = [&](const char* options) {
        return result_of(cutwork_match, game.get(), nullptr, nullptr, options);
    };
    const json result = match(R"({"first":"greedy","second":"random","deals":100})");
    EXPECT_GT(result["wins_interval"][0], 1.0 / 3) << result;
    refuses(match(R"({"first":"clever"})"), R"(first must be "built-in", "greedy" or "random")");
    refuses(match(R"({"effort":[0,1,2]})"), "two contestants");
}

TEST(CPlayer, AdvisesAlikeAtATableAndFromAHistory) {
    const GamePointer game = built_in("doudizhu");
    const TablePointer table = deal(game, R"({"seed":1})");
    json options{{"history", json::array()}};
    for (json state; !(state = result_of(cutwork_table_info, table.get()))["over"].get<bool>();) {
        const json advice = result_of(cutwork_table_advise, table.get(), nullptr, nullptr);
        options["shown"] = text_of(state["shown"]);
        const std::string hand = text_of(state["hands"][state["turn"].get<int>() - 1]);
        ASSERT_EQ(result_of(cutwork_advise, game.get(), nullptr, hand.c_str(), options.dump().c_str()),
                  advice);
        const std::string move = told(advice.at("moves").at(0));
        ASSERT_EQ(cutwork_table_play(table.get(), move.c_str()), CUTWORK_OK);
        options["history"].push_back(move);
    }
    refuses(result_of(cutwork_advise, game.get(), nullptr, "3", R"({"history":"55 / 44"})"), "play 2");
    refuses(result_of(cutwork_advise, game.get(), nullptr, "3", R"({"history":["55","Z"]})"), "play 2");
}

TEST(CPlayer, ComesFromWholeBytesAndServesOnlyItsOwnGame) {
    const std::string bytes = read_file(source_file("players/doudizhu.player"));
    cutwork_player* player = nullptr;
    EXPECT_EQ(cutwork_player_from_bytes(bytes.data(), bytes.size() - 1, &player), CUTWORK_BAD_INPUT);
    ASSERT_EQ(cutwork_player_from_bytes(bytes.data(), bytes.size(), &player), CUTWORK_OK);
    const std::unique_ptr<cutwork_player, void (*)(cutwork_player*)> owner(player, cutwork_player_free);
    const GamePointer game = built_in("douzero");
    EXPECT_EQ(result_of(cutwork_player_info, player)["game"], result_of(cutwork_built_in_player, game.get()));
    const json strong = result_of(cutwork_strength, game.get(), player, "TJQKKKAAAA2222BR", nullptr);
    EXPECT_EQ(strong, result_of(cutwork_strength, game.get(), nullptr, "TJQKKKAAAA2222BR", nullptr));
    EXPECT_GT(strong["win"],
              result_of(cutwork_strength, game.get(), player, "33445688899TJJQK", nullptr)["win"]);
    refuses(result_of(cutwork_strength, built_in("paodekuai").get(), player, "345", nullptr), "trained for");
}

}  // namespace
}  // namespace cutwork::test
