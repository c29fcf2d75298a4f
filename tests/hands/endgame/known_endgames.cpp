#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "cutwork/hands.hpp"
#include "hands/referee.hpp"
#include "hands/refusal.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;

const hands::Game& doudizhu() {
    static const auto game = hands::Game::built_in("doudizhu");
    return game;
}

hands::Solution solve(std::string_view position, const hands::SolveOptions& options = {},
                      const hands::Game& game = doudizhu()) {
    return game.solve(game.parse_hands(position), options);
}

std::multiset<std::string> names_of(const std::vector<hands::Play>& moves) {
    std::multiset<std::string> names;
    for (const hands::Play& play : moves) names.insert(play.cards.empty() ? play.kind : written(play.cards));
    return names;
}

/// The line must be legal, use only the hands' own cards, and end when a seat of the winning side goes out.
void expect_legal_line(std::string_view position, const hands::SolveOptions& options,
                       const hands::Solution& solution) {
    const TwinRules rules = twin_rules("doudizhu");
    std::vector<Cards> held;
    for (const hands::Hand& hand : doudizhu().parse_hands(position)) held.push_back(hand.cards());
    const auto seats = static_cast<int>(held.size());
    std::optional<hands::Play> table;
    if (options.beat) table = doudizhu().check(*options.beat).readings.at(0);
    const auto reading = [](const hands::Play& play) {
        return TwinReading{play.kind, letter_of(play.rank), static_cast<int>(play.cards.size())};
    };
    int seat = options.turn;
    int passes = 0;
    for (const auto& [mover, play] : solution.line) {
        ASSERT_EQ(mover, seat);
        ASSERT_TRUE(std::ranges::none_of(held, &Cards::empty));
        seat = seat % seats + 1;
        if (play.cards.empty()) {
            ASSERT_TRUE(table);
            if (++passes == seats - 1) table.reset();
            continue;
        }
        ASSERT_TRUE(is_legal(rules, play));
        ASSERT_TRUE(!table || twin_beats(rules, reading(play), play.cards, reading(*table), table->cards));
        for (const hands::Card card : play.cards) {
            const auto place = std::ranges::find(held[mover - 1], card);
            ASSERT_NE(place, held[mover - 1].end());
            held[mover - 1].erase(place);
        }
        table = play;
        passes = 0;
    }
    const int last = solution.line.at(solution.line.size() - 1).seat;
    EXPECT_TRUE(held[last - 1].empty());
    EXPECT_EQ((last == 1) == (options.turn == 1), solution.wins);
}

TEST(Endgames, PublishedPuzzlesHaveTheirWinningMoves) {
    for (const auto& row : read_table(source_file("tests/cases/hands/endgames.tsv"))) {
        SCOPED_TRACE(row[0]);
        hands::SolveOptions options{.turn = std::stoi(row[1]), .all = row[4] != "?", .line = true};
        if (row[2] != "-") options.beat = doudizhu().parse(row[2]);
        const hands::Solution solution = solve(row[0], options);
        EXPECT_EQ(solution.wins, row[3] == "wins");
        expect_legal_line(row[0], options, solution);
        if (!options.all) continue;
        std::multiset<std::string> expected;
        for (const std::string& move : split(row[4], ' ')) {
            if (move != "-") expected.insert(move == "pass" ? move : written(doudizhu().parse(move).cards()));
        }
        EXPECT_EQ(names_of(solution.moves), expected);
    }
}

TEST(Endgames, TheRulesSayWhoPlaysWithWhom) {
    const auto guandan = hands::Game::built_in("guandan", {.level = hands::Rank::two});
    EXPECT_TRUE(solve("3s 4s / 5s 6s / As / 7s 8s", {}, guandan).wins);
    EXPECT_FALSE(solve("3s 4s / 5s 6s / As / 7s 8s", {.sides = "alone"}, guandan).wins);
    EXPECT_THAT(refusal_of([&] { return solve("3s / 5s / As", {}, guandan); }), HasSubstr("has 4 seats"));
    const auto bigtwo = hands::Game::built_in("bigtwo");
    EXPECT_FALSE(solve("3d / 4d 5c / As", {.turn = 2}, bigtwo).wins);
    EXPECT_TRUE(solve("3d / 4d 5c / As", {.sides = "abb", .turn = 2}, bigtwo).wins);

    const auto silent =
        hands::Game::load(source_file("tests/hands/format-1.toml"), {.level = hands::Rank::two});
    EXPECT_TRUE(solve("3s / 5s", {}, silent).wins);
    EXPECT_THAT(refusal_of([&] { return solve("3s / 5s / As", {}, silent); }), HasSubstr("do not say who"));
}

TEST(Endgames, FourPairsChopAfterAPass) {
    const auto tienlen = hands::Game::built_in("tienlen");
    const hands::SolveOptions after_a_pass{.beat = tienlen.parse("4s"), .passed = {2}};
    EXPECT_FALSE(solve("2s 3s / 5s 5c 6s 6c 7s 7c 8s 8c / 4h 4d", after_a_pass, tienlen).wins);
    EXPECT_TRUE(solve("2s 3s / 5s 5c 6s 6c 7s 7c / 4h 4d", after_a_pass, tienlen).wins);
}

TEST(Endgames, EveryCoverCountsAgainstABlockade) {
    // Each 2 covers a low card, and a pair gives the lead back.
    const hands::SolveOptions seat_2_leads_next{.turn = 3,
                                                .beat = hands::Game::built_in("doudizhu").parse("R")};
    EXPECT_TRUE(solve("K / 3457799 / 6688TJ22", seat_2_leads_next).wins);
    EXPECT_FALSE(solve("K / 3457799 / 6688TJ2", seat_2_leads_next).wins);
    // The Phoenix would be beaten as a lead, but not on the partner's ace.
    const std::string rules = hands::Game::built_in("tichu").rules();
    const auto tichu = hands::Game::from_rules(rules.substr(0, rules.find("[turns]")));
    EXPECT_TRUE(
        solve("Kh / Ah 4h 5d 7h 9c / Ph Ma", {.sides = "ABB", .turn = 3, .beat = tichu.parse("Dr")}, tichu)
            .wins);
}

TEST(Endgames, ASmallTableGivesTheSameAnswer) {
    const char* position = "3668JKKA2 / 446889QA2R / 3334";
    const hands::Solution roomy = solve(position, {.all = true, .line = true});
    EXPECT_EQ(solve(position, {.all = true, .line = true, .control = {.memory_limit = 200'000}}), roomy);
    EXPECT_EQ(solve(position).moves, std::vector{roomy.moves.at(0)});
    EXPECT_EQ(roomy.line.at(0).play, roomy.moves.at(0));
    EXPECT_THROW(static_cast<void>(solve(position, {.control = {.memory_limit = 1000}})), MemoryLimitError);
}

TEST(Endgames, ALineSaysIfItsEffortRanOut) {
    EXPECT_FALSE(solve("3455KK / 345522", {.line = true}).approximate_line);
    const char* position = "345568899TJJQKA22 / 334667789TTQQKA2B";
    const hands::Solution solution = solve(position, {.line = true});
    EXPECT_TRUE(solution.approximate_line);
    expect_legal_line(position, {}, solution);
}

TEST(Endgames, MovesThatAreToldAreChecked) {
    const auto after = [](const char* moves) {
        return solve("3455KK / 345522", {.after = doudizhu().parse_history(moves)});
    };
    EXPECT_EQ(after("3").turn, 2);
    EXPECT_TRUE(after("3").wins);
    EXPECT_FALSE(after("4").wins);
    EXPECT_EQ(after("3 / 4").by, 2);
    EXPECT_EQ(after("3 / pass").by, std::nullopt);
    const auto why = [&](const char* moves) { return refusal_of([&] { return after(moves); }); };
    EXPECT_THAT(why("3 / K"), HasSubstr("it has no K"));
    EXPECT_THAT(why("4 / 3"), HasSubstr("does not beat"));
    EXPECT_THAT(why("pass"), HasSubstr("lead"));
    EXPECT_THAT(why("3 / pass / 4 / pass / 55 / pass / KK"), HasSubstr("the game is over"));
}

TEST(Endgames, MovesThatDifferOnlyInIdleSuitsAreOne) {
    EXPECT_EQ(solve("Ks Kh / 3c 4c", {.all = true}).moves.size(), 2U);
    EXPECT_EQ(solve("Ks Kh / 3c 4c", {.all = true}, hands::Game::built_in("bigtwo")).moves.size(), 3U);
}

TEST(Endgames, AStoppedSearchGivesNoAnswer) {
    EXPECT_THROW(static_cast<void>(solve("34 / 56", {.control = {.time_limit = Seconds(0)}})),
                 TimeLimitError);
    EXPECT_THROW(static_cast<void>(solve("34 / 56", {.control = {.should_stop = [] { return true; }}})),
                 Cancelled);
}

TEST(Endgames, AWrongQuestionIsRefusedWithItsCause) {
    const auto why = [](const char* position, const hands::SolveOptions& options = {},
                        const char* game = "doudizhu") {
        return refusal_of([&] { return solve(position, options, hands::Game::built_in(game)); });
    };
    const hands::Hand three = doudizhu().parse("3");
    EXPECT_THAT(why("345"), HasSubstr("2 to 4 hands"));
    EXPECT_THAT(why("3/4/5/6/7"), HasSubstr("2 to 4 hands"));
    EXPECT_THAT(why("3 / / 4"), HasSubstr("seat 2 is empty"));
    EXPECT_THAT(why("3 / 4x"), HasSubstr("in hand 2, \"4x\" is not a card"));
    EXPECT_THAT(why("333 / 334"), HasSubstr("the hands share more cards than the deck has"));
    EXPECT_THAT(why("3s / 3s"), HasSubstr("the hands share more cards than the deck has"));
    EXPECT_THAT(why("33 / 33", {.beat = three}), HasSubstr("the hands and the play to beat share"));
    EXPECT_THAT(why("4 / 5", {.turn = 3}), HasSubstr("turn must be a seat from 1 to 2"));
    EXPECT_THAT(why("4 / 5", {.by = 2}), HasSubstr("by goes with beat"));
    EXPECT_THAT(why("4 / 5", {.beat = three, .by = 1}), HasSubstr("cannot beat its own play"));
    EXPECT_THAT(why("4 / 5 / 6", {.beat = three, .passed = {2}}), HasSubstr("a pass lasts for one turn"));
    for (const char* sides : {"AB", "AAA", "ABC", "1,2"})
        EXPECT_THAT(why("4 / 5 / 6", {.sides = sides}), HasSubstr("must name two sides"));
    EXPECT_THAT(why("4 / 5", {}, "tienlen"), HasSubstr("suits break ties"));
    EXPECT_THAT(why("4s / 5s", {}, "tichu"), HasSubstr("wish"));

    const auto guandan = hands::Game::built_in("guandan", {.level = hands::Rank::two});
    const hands::Hand many = guandan.hand(std::span(guandan.cards()).first(33));
    EXPECT_THAT(refusal_of([&] { return guandan.solve(std::vector{many, many}); }), HasSubstr("at most 64"));
}

TEST(Endgames, AWrongTurnsTableIsRefused) {
    const auto why = [](const char* line) {
        return refusal_of([&] { return hands::Game::from_rules(doudizhu().rules() + "[turns]\n" + line); });
    };
    EXPECT_THAT(why("pass-lasts = \"game\""), HasSubstr(R"("pass-lasts" must be "turn" or "trick")"));
    EXPECT_THAT(why("must_beat = true"), HasSubstr("is not a key of [turns]"));
}

}  // namespace
}  // namespace cutwork::test
