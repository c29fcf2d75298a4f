#include <gmock/gmock.h>

#include "hands/playing/games.hpp"
#include "hands/refusal.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

using hands::Contestant;
using hands::Game;
using hands::Player;
using testing::HasSubstr;

constexpr auto greedy = Contestant::Method::greedy;

Game house_game() {
    return small_game("2-7", "ABB", "deal = [10, 9, 9]\nbombs-double = true");
}

TEST(Training, BeatsGreedyOnASmallHouseGame) {
    const ScratchFolder folder;
    const Game game = house_game();
    const Player player = game.train(folder.path("house.player"), {.deals = 4000});
    const hands::Match match = game.match({.player = player}, {greedy}, {.deals = 500});
    EXPECT_GT(match.wins.low, 0.5);
    EXPECT_GT(match.score.low, 0);
}

TEST(Training, WritesTheSameFileOnAnyThreadsHoweverOftenItIsStopped) {
    const ScratchFolder folder;
    const Game game = house_game();
    game.train(folder.path("whole"), {.deals = 600, .seed = 3, .control = {.threads = 1}});
    const auto stopped = folder.path("stopped");
    EXPECT_THROW(
        game.train(stopped, {.deals = 600, .seed = 3, .control = {.should_stop = [] { return true; }}}),
        Cancelled);
    EXPECT_EQ(Player::load(stopped).deals(), 0);
    // Each run is allowed twice the time of the one before, so that some stop part of the way on any machine.
    for (Seconds limit(0.01); Player::load(stopped).deals() < 600; limit *= 2) {
        try {
            game.train(stopped, {.deals = 600, .seed = 3, .control = {.threads = 3, .time_limit = limit}});
        } catch (const TimeLimitError&) {
            EXPECT_FALSE(game.table(1).advise({.player = Player::load(stopped)}).empty());
        }
    }
    EXPECT_TRUE(read_file(stopped) == read_file(folder.path("whole")));
}

TEST(Training, ReplacesNoOtherFile) {
    const ScratchFolder folder;
    const auto notes = folder.write("notes", "my notes");
    EXPECT_THAT(refusal_of([&] { return house_game().train(notes, {.deals = 1}); }),
                HasSubstr("not a cutwork player"));
    EXPECT_EQ(read_file(notes), "my notes");
    const auto path = folder.path("player");
    house_game().train(path, {.deals = 1});
    EXPECT_THAT(refusal_of([&] { return house_game().train(path, {.deals = 2}); }),
                HasSubstr("holds a player of 1 deals"));
    EXPECT_THAT(refusal_of([&] { return played_game("bigtwo").train(path, {.deals = 1}); }),
                HasSubstr("trained for small"));
}

/// The figures are exact, since every machine must agree. The first is that of the release that wrote the
/// file, and only the second may change, with the search.
TEST(Player, OfVersion1GivesTheAdviceThatItAlwaysHas) {
    const hands::AdviseOptions options{
        .effort = 1, .seed = 1, .player = Player::load(source_file("tests/stored/1/house.player"))};
    const hands::Table table = house_game().table(1);
    EXPECT_EQ(table.advise({.player = options.player}).front().win, 0x1.3a5454p-4);
    EXPECT_EQ(table.advise(options).front().win, 0x1.be90e6p-5);
}

TEST(Player, IsRefusedIfDamagedOrForOtherRules) {
    const std::string bytes = read_file(source_file("tests/stored/1/house.player"));
    for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 2) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ 4);
        EXPECT_THAT(refusal_of([&] { return Player::from_bytes(changed); }), HasSubstr("damaged")) << at;
        EXPECT_THAT(refusal_of([&] { return Player::from_bytes(bytes.substr(0, at)); }), HasSubstr("damaged"))
            << at;
    }
    const hands::AdviseOptions options{.player = Player::from_bytes(bytes)};
    const Game reworded = Game::from_rules("# A comment\n" + house_game().rules());
    EXPECT_EQ(reworded.table(1).advise(options), house_game().table(1).advise(options));
    const Game other = small_game("2-7", "ABB", "deal = [10, 9, 9]");
    EXPECT_THAT(refusal_of([&] { return other.table(1).advise(options); }),
                HasSubstr("not the same as these"));
    EXPECT_THAT(refusal_of([&] { return other.table(1).advise(); }), HasSubstr("hands train"));
}

TEST(Match, ShowsThatEachBuiltInPlayerBeatsGreedy) {
    for (const std::string& name : played_games) {
        const hands::Match match =
            played_game(name).match({}, {greedy}, {.deals = name == "guandan" ? 30U : 100U});
        EXPECT_GT(match.wins.low, 1.0 / match.sides) << name;
        EXPECT_GT(match.score.low, 0) << name;
    }
}

TEST(Match, IsADrawBetweenEqualsOnAnyThreads) {
    const hands::Match match =
        played_game("bigtwo").match({greedy}, {greedy}, {.deals = 50, .control = {.threads = 3}});
    EXPECT_EQ(match.wins.mean, 0.25);
    EXPECT_EQ(match.score.high, 0);
}

}  // namespace
}  // namespace cutwork::test
