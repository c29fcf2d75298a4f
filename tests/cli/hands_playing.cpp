#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

/// House rules in a scratch folder, and the commands about them.
class PlayingCommands : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> words(const std::string& line) const {
        std::vector<std::string> all = split("hands " + line, ' ');
        all.insert(all.end(), {"--rules", rules_});
        return all;
    }

    [[nodiscard]] std::string trained() const {
        const std::string path = folder_.path("trained.player");
        EXPECT_EQ(run(words("train --deals 2000 --format json --output " + path)).out,
                  "{\"game\":\"house\",\"deals\":2000,\"seed\":\"0\"}\n");
        return path;
    }

    ScratchFolder folder_;
    std::string rules_ = folder_.write("house.toml", R"(
format = 1
name = "house"
sides = "alone"
deck = { ranks = "3-A 2", hand = 6 }
plays = { single = { set = 1 }, pair = { set = 2 } }
table = { deal = [6, 6, 6], shown = 1, score = "cards-left" }
)");
};

TEST_F(PlayingCommands, AdviceIsTheSameFromOptionsAndFromLines) {
    const std::string advise = "advise --player " + trained();
    for (const char* effort : {" --effort 0", " --effort 1"}) {
        const Outcome one = run(words(advise + effort + " 456789 --history 3/pass --shown 5"));
        EXPECT_THAT(one.out, testing::HasSubstr("estimates"));
        EXPECT_THAT(one.out, testing::ContainsRegex("% +[-+][0-9.]+  pass\n"));
        const Outcome lead = run(words(advise + effort + " 334455"));
        EXPECT_EQ(run(words(advise + effort + " --input -"),
                      "hand | history | shown\n456789 | 3 / pass | 5  # a note\n\n334455\n334455 ||\n")
                      .out,
                  one.out + '\n' + lead.out + '\n' + lead.out + '\n');
    }
}

TEST_F(PlayingCommands, APipeIsAnsweredBeforeItsNextLineComes) {
    const Outcome outcome =
        run_shell("coproc cutwork hands advise --input - --format json --keep-going --rules " + rules_ +
                  " --player " + trained() + R"(
        for line in '334455' '456789 | 5 / 4' '456789 | 3'; do
            echo "$line" >&"${COPROC[1]}"; read -r answer <&"${COPROC[0]}"; echo "${answer:0:9}"
        done)");
    EXPECT_EQ(outcome.out, "{\"moves\":\n{\"line\":2\n{\"moves\":\n") << outcome;
}

TEST_F(PlayingCommands, UnclearPositionsAndWrongPlayersAreRefused) {
    const std::string player = trained();
    const std::string advise = "advise --player " + player;
    EXPECT_TRUE(refused(run(words(advise + " 45678 --history 3 3")), "--history takes one argument"));
    EXPECT_TRUE(refused(run(words(advise + " --history 3 / 4 456789")), "--history takes one argument"));
    EXPECT_TRUE(refused(run(words(advise + " 456789|3 --history 3")), "not both"));
    EXPECT_TRUE(refused(run(words(advise + " 456789|3|5|6")), "and no more"));
    EXPECT_TRUE(refused(run(words(advise + " 456789 --history 5/4")), "play 2 of the history"));
    EXPECT_TRUE(refused(run(words(advise + " --input - --history 3")), "write each line as"));
    EXPECT_TRUE(refused(run(words(advise)), "no cards were given"));
    EXPECT_TRUE(refused(run(words("advise --input - --keep-going"), "334455\n"), "cutwork hands train"));
    EXPECT_TRUE(refused(run(words("strength 345 --player " + rules_)), "is not a cutwork player"));
    EXPECT_TRUE(
        refused(run({"hands", "strength", "-g", "doudizhu", "345", "--player", player}), "for house"));
}

TEST_F(PlayingCommands, StrengthRanksHands) {
    const std::vector<std::string> lines = split(
        run(words("strength --input - --format json --player " + trained()), "345678\nAA2222\n").out, '\n');
    ASSERT_GE(lines.size(), 2);
    EXPECT_THAT(lines[0], testing::MatchesRegex(R"(\{"win":0\.[0-9]{4}\})"));
    EXPECT_LT(lines[0], lines[1]);
}

TEST_F(PlayingCommands, StoppedTrainingSaysHowToGoOnAndEndsInTheSameFile) {
    const std::string path = folder_.path("stopped.player");
    const std::string train = "train --deals 2000 --output " + path;
    EXPECT_TRUE(refused(run(words(train + " --time-limit 0")), "the same command goes on", 3));
    EXPECT_EQ(run(words(train)).status, 0);
    EXPECT_EQ(read_file(path), read_file(trained()));
    EXPECT_TRUE(refused(run(words(train + " --seed 1")), "name another file"));
    EXPECT_TRUE(refused(run(words("train --deals 1")), "--output"));
}

TEST_F(PlayingCommands, InterruptedTrainingSaves) {
    const std::string path = folder_.path("endless.player");
    std::vector<std::string> arguments = words("train --threads 1 --deals 1000000000 --output " + path);
    arguments.insert(arguments.begin(), command_path());
    Process training(arguments);
    training.wait_until([&] { return std::filesystem::exists(path); });
    training.send(SIGINT);
    EXPECT_TRUE(refused(training.wait(), "of the 1000000000 deals", 130));
}

TEST_F(PlayingCommands, TrainingNeedsNoLevel) {
    const std::string path = folder_.path("guandan.player");
    EXPECT_EQ(run({"hands", "train", "-g", "guandan", "--deals", "1", "--output", path}).status, 0);
    EXPECT_EQ(run({"hands", "strength", "-g", "guandan", "--level", "5", "--player", path, "3s"}).status, 0);
}

TEST_F(PlayingCommands, AMatchGivesIntervals) {
    const std::string player = trained();
    EXPECT_THAT(run(words("match " + player + " " + player + " --deals 30")).out,
                testing::HasSubstr("wins    33.3%  (95% interval 33.3% to 33.3%; an equal would win 33.3%)"));
    const std::string match = "match " + player + " random --deals 200 --format json";
    const Outcome outcome = run(words(match + " --threads 1"));
    EXPECT_THAT(outcome.out, testing::ContainsRegex(R"("score_interval":\[[0-9])"));
    EXPECT_EQ(run(words(match + " --effort 0,9 --aim score,win")).out, outcome.out);
    EXPECT_TRUE(refused(run(words("match greedy")), "two contestants"));
    EXPECT_TRUE(refused(run(words("match gredy random")), "nor built-in, greedy or random"));
    EXPECT_TRUE(refused(run(words("match greedy random --effort 1,2,3")), "--effort"));
}

}  // namespace
}  // namespace cutwork::test
