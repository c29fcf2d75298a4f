#include <algorithm>
#include <map>
#include <set>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view paw_edges = "a b\nb c\nc a\nc d\n";

Outcome run_on(std::string_view edges, const std::string& command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"pieces", command, "--graph", "-"});
    return run(arguments, edges);
}

TEST(CensusCommand, PrintsShapesCountsAndNames) {
    EXPECT_EQ(run_on(paw_edges, "census", {"-k", "3..4"}).out, "Bo\t2\tpath\nBw\t1\ttriangle\nC{\t1\tpaw\n");
    EXPECT_EQ(run_on(paw_edges, "census", {"-k", "4", "--format", "json"}).out,
              R"({"size":4,"shape":"C{","graphlet":"G6","name":"paw","count":"1"})"
              "\n");
    EXPECT_EQ(run_on("a b\nb c\na c\n", "census", {"-k", "3", "--directed"}).out, "&BX?\t1\t030T\n");
}

TEST(CensusCommand, MarksEstimatesAndScores) {
    EXPECT_THAT(run_on(paw_edges, "census", {"-k", "4", "--samples", "50"}).out,
                StartsWith("C{\t~1\tpaw\t1\t1"));
    EXPECT_THAT(run_on(paw_edges, "census", {"-k", "4", "--samples", "50", "--format", "json"}).out,
                HasSubstr(R"("count":"1","exact":false,"low":"1","high":"1"})"));
    EXPECT_EQ(run_on(paw_edges, "census", {"-k", "4", "--null", "5"}).out, "C{\t1\tpaw\t1.00\t0.00\tnan\n");
    const auto row = nlohmann::json::parse(
        run_on(paw_edges, "census", {"-k", "4", "--null", "5", "--format", "json"}).out);
    EXPECT_TRUE(row["mean"] == 1 && row["deviation"] == 0 && row["z"].is_null()) << row;
}

TEST(CensusCommand, DrawsEachShapeWithItsCountAndEscapesItsString) {
    const ScratchFolder folder;
    ASSERT_EQ(
        run_on(paw_edges, "census", {"-k", "3", "--directed", "--svg", folder.path("triads.svg")}).status, 0);
    const std::string svg = read_file(folder.path("triads.svg"));
    EXPECT_THAT(svg, HasSubstr("<title>&#38;BP_</title>"));
    EXPECT_THAT(svg, HasSubstr(R"(>1</text><text y="67">030C<)"));
}

TEST(CensusCommand, RefusesWithTheCause) {
    EXPECT_TRUE(refused(run_on(paw_edges, "census", {}), "-k 4"));
    EXPECT_TRUE(refused(run_on(paw_edges, "census", {"-k", "6", "--directed"}), "up to 5"));
    EXPECT_TRUE(refused(run({"pieces", "census", "--grid", "3x3", "-k", "3", "--directed"}), "--graph"));
    EXPECT_TRUE(refused(run_on(paw_edges, "orbits", {"-k", "6"}), "6"));
}

TEST(OrbitsCommand, PrintsRowsUnderTheVerticesOwnNames) {
    constexpr std::string_view edges = "from,to\n\"say \"\"hi\"\"\",New York\nNew York,x\n";
    const std::vector<std::string> lines = split(run_on(edges, "orbits", {"-k", "4"}).out, '\n');
    EXPECT_THAT(lines.at(0), testing::MatchesRegex("vertex\to0\t.*\to14"));
    EXPECT_THAT(lines.at(1), StartsWith("\"say \"\"hi\"\"\"\t1\t1\t0\t"));
    EXPECT_THAT(lines.at(2), StartsWith("New York\t2\t0\t1\t"));
    EXPECT_THAT(run_on(edges, "orbits", {"--edges", "--format", "json"}).out,
                StartsWith(R"({"u":"say \"hi\"","v":"New York","orbits":["1","0",)"));
}

/// Runs each file and size of a table of cases that has up to `most` pieces, and more than `least`.
void expect_known_censuses(const std::string& table, double least, double most) {
    const bool directed = table == "directed.tsv";
    std::map<std::pair<std::string, std::string>, std::map<std::string, std::string>> cases;
    std::map<std::string, std::string> triads;
    for (const auto& row : read_table(source_file("tests/cases/census/" + table))) {
        if (row.back() != "0") cases[{row[0], row[1]}][row[2]] = row.back();
        if (directed && row[1] == "3") triads[row[2]] = row[5];
    }
    for (const auto& [question, expected] : cases) {
        double pieces = 0;
        for (const auto& [shape, count] : expected) pieces += std::stod(count);
        if (pieces <= least || pieces > most) continue;
        std::vector<std::string> arguments = {"pieces", "census",       "--graph", data_file(question.first),
                                              "-k",     question.second};
        if (directed) arguments.emplace_back("--directed");
        std::map<std::string, std::string> counted;
        for (const std::string& line : split(run(arguments).out, '\n')) {
            const std::vector<std::string> fields = split(line, '\t');
            if (fields.size() < 2) continue;
            counted[fields[0]] = fields[1];
            if (triads.contains(fields[0])) {
                EXPECT_EQ(fields.at(2), triads[fields[0]]);
            }
        }
        EXPECT_EQ(counted, expected) << question.first << " at " << question.second;
    }
}

TEST(DataCensus, AgreesWithOtherPrograms) {
    expect_known_censuses("census.tsv", 0, 2e8);
    expect_known_censuses("directed.tsv", 0, 2e8);
}

TEST(SlowDataCensus, AgreesWithOtherPrograms) {
    expect_known_censuses("census.tsv", 2e8, 1e20);
}

TEST(DataCensus, FindsTheMotifsOfTheWormsNeurons) {
    // Milo and others (2002) found the feed-forward loop to be a motif of this network, and the cycle not.
    const Outcome outcome =
        run({"pieces", "census", "--graph", data_file("networks/celegansneural-directed.edges"), "-k", "3",
             "--directed", "--null", "200", "--seed", "1"});
    std::map<std::string, double> scores;
    for (const std::string& line : split(outcome.out, '\n')) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.size() == 6) scores[fields[2]] = std::stod(fields[5]);
    }
    EXPECT_NEAR(scores.at("030T"), 12, 2);
    for (const std::string triad : {"030C", "111D", "111U", "201"}) EXPECT_LT(scores.at(triad), 0) << triad;
}

TEST(DataOrbits, AgreeWithOrca) {
    const auto sorted_lines = [](const std::string& text) {
        const std::vector<std::string> lines = split(text, '\n');
        return std::multiset<std::string>(lines.begin(), lines.end());
    };
    for (const std::string name : {"jazz.graph", "karate.gml", "karate.gml.edges"}) {
        const bool of_edges = name.ends_with(".edges");
        std::vector<std::string> arguments = {"pieces", "orbits", "--graph",
                                              data_file("graphs/" + name.substr(0, name.find(".edges")))};
        if (of_edges) arguments.emplace_back("--edges");
        EXPECT_EQ(sorted_lines(run(arguments).out),
                  sorted_lines(read_file(source_file("tests/cases/census/orbits/" + name + ".tsv"))))
            << name;
    }
}

}  // namespace
}  // namespace cutwork::test
