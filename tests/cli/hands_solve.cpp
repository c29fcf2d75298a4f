#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

Outcome run_solve(const std::string& words, std::string_view input = {}) {
    return run(split("hands solve -g doudizhu " + words, ' '), input);
}

constexpr std::string_view wins_with_three = R"({"wins":true,"moves":[{"kind":"single","cards":["3"]}]})"
                                             "\n";
constexpr std::string_view loses = R"({"wins":false,"moves":[]})"
                                   "\n";

TEST(SolveCommand, BothOutcomesHaveStatusZero) {
    EXPECT_EQ(run_solve("--format json 3KK2/4AA").out, wins_with_three);
    const Outcome lost = run_solve("33339 / 44445");
    EXPECT_EQ(lost.out, "seat 1 loses\n");
    EXPECT_EQ(lost.status, 0);
}

TEST(SolveCommand, ALineNamesEachSeatAndPass) {
    EXPECT_EQ(run_solve("33 / 45 --beat 6 --line --format json").out,
              R"({"wins":false,"moves":[],"line":[{"seat":1,"kind":"pass","cards":[]},)"
              R"({"seat":2,"kind":"single","cards":["4"]},{"seat":1,"kind":"pass","cards":[]},)"
              R"({"seat":2,"kind":"single","cards":["5"]}]})"
              "\n");
    EXPECT_THAT(
        run_solve("3A / 45 --beat 6 --line").out,
        testing::MatchesRegex("seat 1 wins with\n  single +A\na game from here\n  seat 1 plays  single +A\n"
                              "  seat 2 passes\n  seat 1 leads  single +3\n  seat 1 is out\n"));
}

TEST(SolveCommand, AfterSomeMovesItAnswersForTheSeatThatIsThenToMove) {
    EXPECT_EQ(run_solve("3KK2 / 4AA --after 3").out, "seat 2 loses\n");
    EXPECT_EQ(run_solve("3KK2 / 4AA --after 3/pass/KK --format json").out,
              R"({"turn":2,"wins":true,"moves":[{"kind":"pair","cards":["A","A"]}]})"
              "\n");
    EXPECT_TRUE(refused(run_solve("3KK2 / 4AA --after K K"), "put it in quotes"));
    EXPECT_TRUE(refused(run_solve("3KK2 / 4AA --after x"), "--after: "));
}

TEST(SolveCommand, CardsAfterBeatBelongToThePlay) {
    EXPECT_THAT(run_solve("44 / A --beat 3 3").out, testing::MatchesRegex("seat 1 wins with\n  pair +4 4\n"));
}

TEST(SolveCommand, ABatchAnswersEachLineInOrderOnAnyThreads) {
    const std::string input = "deal\n3KK2 / 4AA  # a / b\n\n\"33339\" ／ 44445\r\n3KK2 / 4AA";
    const std::string expected = std::string(wins_with_three).append(loses).append(wins_with_three);
    EXPECT_EQ(run_solve("--input - --format json --threads 1", input).out, expected);
    EXPECT_EQ(run_solve("--input - --format json --threads 3", input).out, expected);
    EXPECT_TRUE(refused(run_solve("--input -", "3KK2\n"), ":1: an endgame has 2 to 4 hands"));
    EXPECT_TRUE(refused(run_solve("--input -", "3 / 4\n3 /\n"), ":2: the hand of seat 2 is empty"));
}

TEST(SolveCommand, APositionPastALimitIsUnknown) {
    const Outcome one = run_solve("3KK2 / 4AA --time-limit 0.000000001");
    EXPECT_EQ(one.out, "unknown\n");
    EXPECT_TRUE(refused(one, "time limit", 3));
    const Outcome batch = run_solve("--input - --format json --time-limit 0.000000001", "3 / 4\n5 / 6\n");
    EXPECT_EQ(batch.out, "{\"wins\":null,\"moves\":[]}\n{\"wins\":null,\"moves\":[]}\n");
    EXPECT_TRUE(refused(batch, "2 positions are unknown", 3));
}

}  // namespace
}  // namespace cutwork::test
