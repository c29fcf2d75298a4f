#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

/// `words` are the arguments after "hands", with one space between each two.
Outcome run_hands(const std::string& words, std::string_view input = {}) {
    return run(split("hands " + words, ' '), input);
}

TEST(HandsCommand, SplitNamesEachPlay) {
    EXPECT_EQ(run_hands("split -g nwerc 2h 3c 4d 5d 6s Qc Qs").out,
              "2 plays\n  straight    2h 3c 4d 5d 6s\n  pair        Qc Qs\n");
    EXPECT_EQ(
        run_hands("split -g nwerc --format json 2h 3c 4d 5d 6s Qs Qc").out,
        R"({"count":2,"cost":2,"plays":[{"kind":"straight","cards":["2h","3c","4d","5d","6s"]},{"kind":"pair","cards":["Qc","Qs"]}]})"
        "\n");
    EXPECT_EQ(
        run_hands("split -g tichu --format json Ph 9s").out,
        R"({"count":1,"cost":1,"plays":[{"kind":"pair","cards":["9s","Ph"],"wilds":[{"card":"Ph","as":"9"}]}]})"
        "\n");
    EXPECT_EQ(run_hands("split -g nwerc --count-only 2 2 3 5 6 8 9 J Q A").out, "9\n");
    EXPECT_EQ(run_hands("split -g NOIP --count-only --format json 3456 89TJ KA2").out, "{\"count\":11}\n");
}

TEST(HandsCommand, CostsMayBeGivenInAnyOfThreeWays) {
    const std::string expected = run_hands("split -g noip --keep-bombs 3333BR45").out;
    EXPECT_THAT(expected, testing::StartsWith("2 plays, cost 1\n"));
    for (const char* costs :
         {"--cost bomb=0 --cost rocket=0", "--cost bomb=0 rocket=0", "--cost Bomb=0,rocket=0"}) {
        EXPECT_EQ(run_hands(std::string("split -g noip ") + costs + " 3333BR45").out, expected) << costs;
    }
}

TEST(HandsCommand, APlayThatMayEndAtSeveralWordsIsRefused) {
    for (const char* words : {"moves --beat 3 3 44 55", "check --beat 3 3 4 4", "solve --beat 3 3 44 / 55",
                              "arrange --lock 333 4 5 6"})
        EXPECT_TRUE(refused(run_hands(words + std::string(" -g doudizhu")), "write the hand before"))
            << words;
    EXPECT_EQ(run_hands("moves -g doudizhu --beat 3 4 5").out,
              run_hands("moves -g doudizhu 45 --beat 3").out);
}

TEST(HandsCommand, OnlyACertainHeadingIsSkipped) {
    const auto read = [](const char* input) {
        return run_hands("split -g doudizhu --count-only --input -", input);
    };
    EXPECT_EQ(read("card1,card2,card3\n3,3,3\n").out, "1\n");
    EXPECT_TRUE(refused(read("hand1,hand2\n345,678\n"), "several columns"));
    EXPECT_TRUE(refused(read("hand AAKK\n345\n"), "is not a card"));
}

TEST(HandsCommand, AllSaysWhetherItIsComplete) {
    const auto all =
        nlohmann::json::parse(run_hands("split -g noip --all --limit 2 --format json 33345").out);
    EXPECT_EQ(all["count"], 2);
    EXPECT_EQ(all["splits"].size(), 2U);
    EXPECT_EQ(all["complete"], true);
    const auto some =
        nlohmann::json::parse(run_hands("split -g noip --all --limit 1 --format json 33345").out);
    EXPECT_EQ(some["splits"].size(), 1U);
    EXPECT_EQ(some["complete"], false);
}

// This hand has more plays than are sorted at once. The count is from a walk that sorted them all together.
TEST(HandsCommand, AllListsEachSplitOnceAmongVeryManyPlays) {
    const std::string rules = source_file("tests/cases/inputs/many-kickers.toml").string();
    const Outcome all =
        run({"hands", "split", "--rules", rules, "--all", "--format", "json", "3344556677788899TJQKA2B"});
    EXPECT_EQ(nlohmann::json::parse(all.out)["splits"].size(), 16'250U);
}

TEST(HandsCommand, ArrangeKeepsBombsAndLocks) {
    EXPECT_EQ(
        run_hands("arrange -g doudizhu --format json 333345").out,
        R"({"count":3,"score":1,"bombs":1,"plays":[{"kind":"bomb","cards":["3","3","3","3"]},{"kind":"single","cards":["4"]},{"kind":"single","cards":["5"]}]})"
        "\n");
    EXPECT_THAT(run_hands("arrange -g doudizhu --bomb-worth 0 333345").out,
                testing::StartsWith("1 play, 0 bombs, score 1\n"));
    const std::string locked = run_hands("arrange -g doudizhu 333345 --lock 33 --lock 33").out;
    EXPECT_THAT(locked, testing::StartsWith("4 plays, 0 bombs, score 4\n"));
    EXPECT_EQ(run_hands("arrange -g doudizhu 333345 --lock 3 3 --lock 3 3").out, locked);
    EXPECT_EQ(run_hands("arrange -g doudizhu --lock 3 3 --lock 33 333345").out, locked);
    const auto lines =
        split(run_hands("arrange -g doudizhu --options 2 --format json --input -", "333345\n4\n").out, '\n');
    EXPECT_EQ(nlohmann::json::parse(lines.at(0))["options"][1]["plays"][0]["kind"], "four-singles");
    EXPECT_EQ(nlohmann::json::parse(lines.at(1))["options"].size(), 1U);
}

TEST(HandsCommand, ALineOfMovesMayHoldItsPlayToBeat) {
    const std::string lead = run_hands("moves -g douzero --format json 345").out;
    EXPECT_EQ(run_hands("moves -g douzero --format json --input -",
                        "345 / 4 # a/b\n345 / pass\n345/\n3 / 333444555666 / trio-run\n")
                  .out,
              R"({"moves":[{"kind":"single","cards":["5"],"left":2,"rank":"5"}]})"
              "\n" +
                  lead + lead + "{\"moves\":[]}\n");
    EXPECT_EQ(run_hands("moves -g douzero --format json 345 --beat pass").out, lead);
    for (const char* command : {"split", "check", "arrange"}) {
        const Outcome outcome = run_hands(std::string(command) + " -g douzero --input -", "345 / 3\n");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::HasSubstr("only `moves` takes HAND / PLAY"));
    }
}

TEST(HandsCommand, CheckSaysWhetherAPlayBeatsAnother) {
    EXPECT_EQ(run_hands("check -g noip --format json 44 --beat 3 3").out,
              R"({"legal":true,"kinds":["pair"],"beats":true})"
              "\n");
    const Outcome lower = run_hands("check -g noip 33 --beat 44");
    EXPECT_EQ(lower.out, "pair, which does not beat it\n");
    EXPECT_EQ(lower.status, 1);
    EXPECT_EQ(run_hands("check -g paodekuai 333").out, "trio, only as the last play\n");
}

TEST(HandsCommand, OnlyAHeadingThatNamesTheCardsAloneIsSkipped) {
    const std::string command = "split -g noip --count-only --input -";
    for (const std::string heading : {"hand", "\"Cards\",,", "card1;card2", "手牌", "# saved today\n\nV1"}) {
        const Outcome outcome = run_hands(command, heading + "\n3 4\n");
        EXPECT_EQ(outcome.out, "2\n") << heading;
        EXPECT_THAT(outcome.err, testing::HasSubstr("skipped the heading")) << heading;
    }
    for (const char* file :
         {"id,hand\n2,34\n", ",hand\n0,34\n", "hand,plays\n34,2\n", "334x\n34\n", "hand: 34\n", "0\n34\n"}) {
        const Outcome outcome = run_hands(command, file);
        EXPECT_EQ(std::pair(outcome.status, outcome.out), std::pair(2, std::string())) << file;
    }
}

TEST(HandsCommand, MovesAreWrittenInTheNotationAsked) {
    EXPECT_EQ(run_hands("moves -g douzero --notation douzero --format json [17,17,4] --beat [3,3]").out,
              R"({"moves":[{"kind":"pair","cards":["17","17"],"left":1,"rank":"17"}]})"
              "\n");
    EXPECT_EQ(run_hands("moves -g tichu --notation bsw --format json --cost single=3 SB G2 --beat R10").out,
              R"({"moves":[{"kind":"single","cards":["SB"],"left":1,"cost_left":3,"rank":"B"}]})"
              "\n");
    EXPECT_EQ(run_hands("moves -g noip --format json 3 --beat 4").out, "{\"moves\":[]}\n");
}

TEST(HandsCommand, TheCardsAfterBeatAreThePlaysIfTheHandCameElsewhere) {
    for (const char* words :
         {"5s 5d 9c --beat 3s 3d", "--beat 3s3d 5s 5d 9c", "--beat 3s 3d --threads 1 5s 5d 9c"}) {
        EXPECT_EQ(run_hands(std::string("moves -g tichu ") + words).out, " 1 left  pair            5d 5s\n")
            << words;
    }
}

TEST(HandsCommand, AnEmptyListKeepsItsPlaceInABatch) {
    EXPECT_EQ(run_hands("split -g noip --count-only --keep-going --input -", "[3, 3]\n[]\n[4, 5]").out,
              "1\nerror: line 2: this hand has no cards\n2\n");
}

TEST(HandsCommand, AnIllegalPlayIsAnAnswerAndNotABadLine) {
    const Outcome outcome = run_hands("check -g doudizhu --format json --input -", "345\n33344456\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, testing::StartsWith(R"({"legal":false,"reason":")"));
    EXPECT_THAT(outcome.out, testing::EndsWith("}\n"
                                               R"({"legal":true,"kinds":["plane-singles"]})"
                                               "\n"));
}

TEST(HandsCommand, APrintedGameLoadsAsRules) {
    const ScratchFolder folder;
    const std::string rules = run_hands("games guandan").out;
    EXPECT_EQ(rules, read_file(source_file("games/guandan.toml")));
    EXPECT_EQ(
        run_hands("split --count-only --level 9 --rules " + folder.write("g.toml", rules) + " 4s 4d 9h R R")
            .out,
        "1\n");
    EXPECT_EQ(split(run_hands("games --format json").out, '}').size(), 10U);
}

TEST(HandsCommand, ABatchKeepsItsOrderOnAnyThreads) {
    std::string input;
    std::string expected;
    for (std::size_t line = 0; line < 60'000; ++line) {
        const std::size_t singles = 1 + line * line % 7 % 6;
        input += std::string("3579JK").substr(0, singles) + (line % 100 == 0 ? "\r\n\n# a comment\n" : "\n");
        expected += std::to_string(singles) + "\n";
    }
    for (const char* threads : {"1", "5"}) {
        const Outcome outcome = run_hands(
            std::string("split -g noip --count-only --input - --threads ") + threads, input + "3x\n3\n");
        EXPECT_TRUE(outcome.out == expected) << threads;
        EXPECT_TRUE(refused({outcome.status, "", outcome.err}, "standard input:61201: \"3x\" is not a card"));
    }
}

TEST(HandsCommand, ASpreadsheetsRowsAreHands) {
    EXPECT_EQ(
        run_hands("split -g nwerc --count-only --input -", "\uFEFFsep=;\r\n\"2h\";\"2s\";\r\n;;\r\n10d;3c;5c")
            .out,
        "1\n3\n");
}

TEST(HandsCommand, KeepGoingPutsARecordInPlaceOfABadLine) {
    for (const char* more : {"--count-only", "--all"}) {
        const Outcome outcome = run_hands(
            std::string("split -g noip --format json --keep-going --input - ") + more, "33\n33333\n34");
        const std::vector<std::string> lines = split(outcome.out, '\n');
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(nlohmann::json::parse(lines.at(0))["count"], 1);
        EXPECT_EQ(nlohmann::json::parse(lines.at(1))["line"], 2);
        EXPECT_EQ(nlohmann::json::parse(lines.at(2))["count"], 2);
    }
}

TEST(HandsCommand, BadUsageGetsOneLineThatNamesTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"split 33", "--game"},
        {"split -g doudizhu 34567 BJ RJ", "write the jokers as B and R"},
        {"split -g tichu 2,5s,6s", "give all or none"},
        {"split -g noip [[3,3],[4,4]]", "several lists"},
        {"split -g poker 33", "\"poker\" is not a built-in game"},
        {"split -g noip", "no cards"},
        {"split -g noip --input - 33", "not both"},
        {"split -g noip --input missing.txt", "missing.txt"},
        {"split --rules missing.toml 33", "missing.toml"},
        {"split -g guandan 3s", "--level"},
        {"split -g guandan --level 1 3s", "--level: \"1\" is not a rank"},
        {"split -g bigtwo 3 4", "needs its suit"},
        {"split -g noip --notation pbn 33", "not a notation"},
        {"split -g noip --cost flush=0 --keep-going --input -", "\"flush\" is not a kind of play in noip"},
        {"split -g noip --cost bomb=1001 33", "--cost"},
        {"split -g noip --cost bomb 33", "KIND=N"},
        {"split -g noip --limit 2 33", "--all"},
        {"moves -g tienlen 4s --beat 3", "in the play to beat, every card needs its suit"},
        {"moves -g noip 33 --beat 34", "is not legal"},
        {"moves -g noip 33 --beat-as pair:3", "--beat"},
        {"games poker", "not a built-in game"},
    };
    for (const auto& [words, cause] : cases) EXPECT_TRUE(refused(run_hands(words), cause)) << words;
}

TEST(HandsCommand, AFullDiskIsStatusFourAndAClosedPipeIsQuiet) {
    EXPECT_EQ(run_shell("cutwork hands split -g noip 33 > /dev/full").status, 4);
    const Outcome piped = run_shell(
        "yes 33 | cutwork hands split -g noip --count-only --input - | head -1; exit ${PIPESTATUS[1]}");
    EXPECT_EQ(piped.out, "1\n");
    EXPECT_EQ(piped.status, 0);
    EXPECT_THAT(piped.err, testing::Not(testing::HasSubstr("cutwork")));
}

}  // namespace
}  // namespace cutwork::test
