#include <set>

#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;

/// What `cutwork pieces ARGUMENTS` prints, given that it succeeds.
std::string pieces_says(const std::string& arguments) {
    const Outcome outcome = run_shell("cutwork pieces " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome;
    return outcome.out;
}

TEST(PiecesCount, TheFormOfTheAnswerFollowsThatOfTheSizes) {
    EXPECT_EQ(pieces_says("count --grid 3x4 -k 5"), "116\n");
    EXPECT_EQ(pieces_says("count --grid 3x4 -k 5..5"), "5\t116\n");
    EXPECT_EQ(pieces_says("count --grid 2x2"), "1\t4\n2\t4\n3\t4\n4\t1\n");
    EXPECT_EQ(pieces_says("count --grid 2x2 -k 4..6"), "4\t1\n5\t0\n6\t0\n");
    EXPECT_EQ(pieces_says("count --grid 2x2 -k 3.. --total"), "5\n");
    EXPECT_EQ(pieces_says("count --grid 2x2 -k 99"), "0\n");
    EXPECT_EQ(pieces_says("count --grid 3x4 -k 5 --format json"), "{\"size\":5,\"count\":\"116\"}\n");
    EXPECT_EQ(pieces_says("count --grid 2x2 --total --modulus 10 --format json"),
              "{\"count\":\"3\",\"modulus\":\"10\"}\n");
}

TEST(PiecesCount, AFileOfSeveralGraphsGetsAResultForEach) {
    const ScratchFolder folder;
    const std::string triangle_and_path = folder.write("two.g6", "Bw\nBg\n");
    EXPECT_EQ(pieces_says("count -k 2 --format json --graph " + triangle_and_path),
              R"({"graph":0,"graph6":"Bw","size":2,"count":"3"}
{"graph":1,"graph6":"Bg","size":2,"count":"2"}
)");
}

TEST(PiecesList, PrintsEachPieceOnceBranchingOnesToo) {
    const std::vector<std::string> lines = split(pieces_says("list --grid 3x4 -k 5"), '\n');
    EXPECT_EQ(lines.size(), 116U);
    EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), 116U);
    EXPECT_THAT(lines, testing::Contains("2 5 6 7 10"));
    EXPECT_EQ(split(pieces_says("list --grid 7x7 -k 46"), '\n').size(), 18208U);
    EXPECT_EQ(split(pieces_says("list --grid 20x20 -k 100 --limit 3"), '\n').size(), 3U);
}

TEST(PiecesList, NamesStayText) {
    const ScratchFolder folder;
    const std::string graph =
        " --graph " + folder.write("names.csv", "source,target\n\"Washington, DC\",01\n01,a\x1b[2J\n");
    EXPECT_EQ(pieces_says("list -k 3" + graph), "\"Washington, DC\" 01 \"a\\u001b[2J\"\n");
    EXPECT_EQ(pieces_says("list -k 2 --format json --with 'Washington, DC'" + graph),
              "{\"vertices\":[\"Washington, DC\",\"01\"]}\n");
    EXPECT_EQ(pieces_says("count --total --with '\"Washington, DC\", 01'" + graph), "2\n");
}

TEST(Tables, WriteANameByOneRule) {
    const std::vector<std::array<std::string, 3>> names = {
        // In JSON, in CSV and in TSV.
        {"New York", "New York", "New York"},
        {"a,b", R"("a,b")", "a,b"},
        {R"(say \"hi\" \\)", R"("say ""hi"" \")", R"("say ""hi"" \")"},
        {R"(a\tb\nc)", "\"a\tb\nc\"", "\"a\tb\nc\""},
        {"=1+1", "'=1+1", "'=1+1"},
        {"@SUM(1,2)", R"x("'@SUM(1,2)")x", "'@SUM(1,2)"},
        {"-1+1", "'-1+1", "'-1+1"},
        {"+x", "'+x", "'+x"},
        {"a;=1", R"("a;=1")", R"("a;=1")"},
        {"-1", "-1", "-1"},
        {"+1.5e-3", "+1.5e-3", "+1.5e-3"},
        {R"(a\u001b[2J\r\u009bb)", R"(a\x1b[2J\x0d\u009bb)", R"(a\x1b[2J\x0d\u009bb)"}};
    for (const auto& [json, csv, tsv] : names) {
        const std::string graph = R"({"nodes":[{"id":")" + json + R"("}],"links":[]})";
        EXPECT_EQ(run({"partitions", "list", "-d", "1", "--format", "csv", "--graph", "-"}, graph).out,
                  "vertex,plan1\n" + csv + ",1\n");
        EXPECT_EQ(run({"pieces", "count", "-k", "1", "--by-vertex", "--graph", "-"}, graph).out,
                  tsv + "\t1\n");
        EXPECT_THAT(run({"pieces", "orbits", "--graph", "-"}, graph).out, HasSubstr("o72\n" + tsv + "\t0\t"));
    }
}

TEST(PiecesList, AClosedPipeEndsItQuietly) {
    const Outcome outcome =
        run_shell("set -o pipefail; cutwork pieces list --grid 20x20 -k 30 | head -n 1 | wc -w");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("30"));
    EXPECT_EQ(outcome.err, "");
}

TEST(PiecesSample, ASeedGivesTheSamePiecesAndNoneGivesOthers) {
    const std::string question = "sample --grid 6x6 -k 18 -n 5";
    EXPECT_EQ(pieces_says(question + " --seed 1 --threads 1"),
              pieces_says(question + " --seed 1 --threads 3"));
    EXPECT_NE(pieces_says(question), pieces_says(question));
}

TEST(PiecesBest, AddsDecimalsExactly) {
    const ScratchFolder folder;
    const std::string sheet =
        "best --grid 1x4 --weights " + folder.write("weights", "1 0.1\n2 0.2\n3 -5\n4 0.25\n");
    EXPECT_EQ(pieces_says(sheet + " --format json"),
              "{\"weight\":0.3,\"vertices\":[\"1\",\"2\"],\"optimal\":true}\n");
    EXPECT_EQ(pieces_says(sheet + " -k 2 --minimize --svg " + folder.path("best.svg")), "-4.8\t2 3\n");
    EXPECT_THAT(read_file(folder.path("best.svg")), HasSubstr("</svg>"));
    EXPECT_TRUE(refused(run_shell("cutwork pieces " + sheet + " -k 5"), "no such piece", 1));
}

TEST(PiecesUsage, BadInputGetsOneLineThatNamesIt) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"count --grid 3x4 -k 0", "0 is not a size"},
        {"count --grid 3x4 -k -1", "\"-1\" is not a size"},
        {"count --grid 3x4 -k 5..3", "run backwards"},
        {"count --grid 3x4 -k 2.5", "\"2.5\" is not a size"},
        {"count --grid 3x4 -k 99999999999999999999", "too great"},
        {"count --grid 3x4 -k 2 -k 3", "more than once"},
        {"count --grid 3x4 --with 13", "\"13\" is not a vertex"},
        {"count --grid 3x4 --method fast", "choose from auto, search, sweep"},
        {"count --grid 3x4 --time-limit soon", "\"soon\" is not a time"},
        {"count --grid 3x4 --memory-limit lots", "\"lots\" is not an amount"},
        {"count --grid 3x4 --threads 0", "from 1 to"},
        {"count --grid 3x4 --shard 3/2 --output x", "from 1 to 2"},
        {"count --grid 3x4 --shard 1/2", "needs --output"},
        {"count --grid 3x4 --frob", "\"--frob\" is not an option"},
        {"count --lattice square", "give a size"},
        {"list --grid 2x2x2 --draw", "flat"},
    };
    for (const auto& [arguments, cause] : cases)
        EXPECT_TRUE(refused(run_shell("cutwork pieces " + arguments), cause)) << arguments;
}

TEST(PiecesUsage, AnOutputNeverOverwritesAnInput) {
    const ScratchFolder folder;
    const std::string board = folder.write("board", "##\n");
    EXPECT_TRUE(
        refused(run({"pieces", "list", "--svg", folder.path("./board"), "--board", board}), "overwritten"));
    EXPECT_TRUE(refused(run({"pieces", "count", "--board", board, "--shard", "1/1", "--output", board}),
                        "overwritten"));
    EXPECT_EQ(read_file(board), "##\n");
}

TEST(PiecesLimits, AreStatus3WithNoPartialCount) {
    const Outcome cramped = run_shell("cutwork pieces count --grid 16x16 --total --memory-limit 5M");
    EXPECT_TRUE(refused(cramped, "would need about", 3));

    const Outcome endless =
        run_shell("cutwork pieces count --grid 12x12 -k 60 --method search --time-limit 0.1s");
    EXPECT_EQ(endless.status, 3);
    EXPECT_THAT(endless.err, testing::HasSubstr("time limit"));
    EXPECT_EQ(cramped.out + endless.out, "");
}

TEST(TimeLimit, HoldsWhileReadingOrPrinting) {
    // Opened for writing too, the pipe never ends.
    const std::string silence = "cd $(mktemp -d) && mkfifo pipe && exec 0<>pipe && rm -r $PWD && ";
    for (const std::string& script :
         {silence + "cutwork hands split -g noip --input -", silence + "cutwork pieces count --graph -",
          std::string(">/dev/null cutwork pieces count --grid 3x4 -k 1..1000000000000")}) {
        EXPECT_TRUE(refused(run_shell(script + " --time-limit 0.1s"), "time limit", 3)) << script;
    }
}

}  // namespace
}  // namespace cutwork::test
