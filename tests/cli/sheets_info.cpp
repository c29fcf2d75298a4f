#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

Outcome run_info(std::vector<std::string> arguments, std::string_view input = {}) {
    arguments.insert(arguments.begin(), {"pieces", "info"});
    return run(std::move(arguments), input);
}

TEST(Info, DescribesEveryKindOfSheet) {
    const auto json = [](std::vector<std::string> arguments, std::string_view input = {}) {
        arguments.insert(arguments.end(), {"--format", "json"});
        return run_info(std::move(arguments), input).out;
    };
    EXPECT_EQ(json({"--grid", "3x4"}), R"({"vertices":12,"edges":17,"components":1,"format":"grid"})"
                                       "\n");
    EXPECT_THAT(json({"--grid", "3 × 4", "--lattice", "king"}), testing::HasSubstr(R"("edges":29,)"));
    EXPECT_THAT(json({"--grid", "3X3X3", "--wrap", "torus"}), testing::HasSubstr(R"("edges":81,)"));
    EXPECT_EQ(json({"--board", "-"}, "#.#\n"), R"({"vertices":2,"edges":0,"components":2,"format":"board"})"
                                               "\n");
    EXPECT_EQ(json({"--graph", "-"}, "A_\nA?\n"),
              R"({"graph":0,"vertices":2,"edges":1,"components":1,"format":"graph6"})"
              "\n"
              R"({"graph":1,"vertices":2,"edges":0,"components":2,"format":"graph6"})"
              "\n");
    EXPECT_THAT(json({"--graph", "-"}, "a b\nb a\n"),
                testing::HasSubstr(R"("dropped":{"direction":false,"loops":0,"repeats":1})"));
}

TEST(Info, SaysWhatWasDropped) {
    const Outcome outcome =
        run_info({"--graph", "-"}, "graph [ directed 1 node [ id 1 mass 2 ] edge [ source 1 target 1 ] ]");
    EXPECT_EQ(outcome.out,
              "vertices    1\nedges       0\ncomponents  1\nformat      gml\n"
              "dropped     direction and 1 loop\nattributes  mass\n");
    EXPECT_EQ(outcome.err, "cutwork: standard input: dropped direction and 1 loop\n");
}

TEST(Info, ControlCharactersOfAFileNeverReachTheTerminal) {
    const std::string attribute = R"({"nodes":[{"id":1,"\u001b[2J":1}],"links":[]})";
    for (const Outcome& outcome :
         {run_info({"--graph", "-"}, attribute), run_info({"--graph", "-", "--format", "json"}, attribute),
          run_info({"--graph", "-"}, "\x1b[2J,who\nAnn,Bo\nBo,Cy\n"),
          run_info({"--graph", "-"}, "a b\n\x1b[2J\n")}) {
        EXPECT_THAT(outcome.out + outcome.err,
                    testing::AllOf(testing::HasSubstr("1b[2J"), testing::Not(testing::HasSubstr("\x1b"))));
    }
}

TEST(Sheets, FlagsSettleWhatAFileLeavesUnclear) {
    const std::string table = "Kunde,Ort,Lieferant\nAnn,Ulm,Cy\nBo,Ulm,Di\n";
    EXPECT_TRUE(refused(run_info({"--graph", "-"}, table), "--header or --no-header"));
    EXPECT_THAT(run_info({"--graph", "-", "--header"}, table).out, testing::StartsWith("vertices    3\n"));
    EXPECT_THAT(run_info({"--graph", "-", "--no-header"}, table).out, testing::StartsWith("vertices    5\n"));
    EXPECT_THAT(run_info({"--graph", "-", "--columns", "Ort, Lieferant"}, table).out,
                testing::StartsWith("vertices    3\n"));
    EXPECT_THAT(run_info({"--graph", "-", "--graph-format", "matrix"}, "0 1 0\n1 0 0\n0 0 0\n").out,
                testing::HasSubstr("components  2\n"));
}

TEST(Sheets, OptionsThatClashOrAreMalformedAreRefused) {
    for (const char* grid : {"3", "3x", "x4", "3x4x5x6", "3x-4", "3.5x4", "axb"}) {
        EXPECT_TRUE(refused(run_info({"--grid", grid}), "is not a grid"));
    }
    EXPECT_TRUE(refused(run_info({"--grid", "0x4"}), "no cells"));
    EXPECT_TRUE(refused(run_info({"--grid", "99999999999999999999x2"}), "past the limit"));
    EXPECT_TRUE(refused(run_info({}), "no sheet"));
    EXPECT_TRUE(refused(run_info({"--grid", "2x2", "--board", "-"}), "only one of"));
    EXPECT_TRUE(refused(run_info({"--grid", "2x2", "--lattice", "cube"}), "three sides"));
    EXPECT_TRUE(refused(run_info({"--grid", "2x2x2", "--lattice", "hex"}), "flat"));
    EXPECT_TRUE(refused(run_info({"--grid", "2x2", "--names", "label"}), "need --graph"));
    EXPECT_TRUE(refused(run_info({"--graph", "-", "--wrap", "torus"}), "--wrap needs"));
    EXPECT_TRUE(refused(run_info({"--graph", "-", "--lattice", "hex"}), "--lattice is for"));
    EXPECT_TRUE(refused(run_info({"--graph", "-", "--header", "--no-header"}), "only one of"));
    EXPECT_TRUE(refused(run_info({"--lattice", "hex"}), "unbounded"));
    EXPECT_TRUE(refused(run_info({"--graph", "no such file"}), "no such file: cannot be read"));
}

}  // namespace
}  // namespace cutwork::test
