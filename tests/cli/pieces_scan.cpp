#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

/// A path of three regions, and an island that only the table has.
class PiecesScan : public testing::Test {
protected:
    Outcome scan(const std::string& table, const std::string& options = "") const {
        return run_shell("cutwork pieces scan --cases cases --population people --replicates 0 --graph " +
                         borders + " --table " + folder.write("table.csv", table) + " " + options);
    }

    ScratchFolder folder;
    std::string borders = folder.write("borders.csv", "source,target\na,New York\nNew York,c\n");
    std::string rows = "region,cases,people,x,y\na,8,100,0,0\nNew York,8,100,5,0\nc,0,200,6,0\n";
    std::string first = "llr\tcases\texpected\tvertices\n11.0904\t16\t8\ta \"New York\"\n";
};

TEST_F(PiecesScan, ReadsATableHoweverItWasSaved) {
    EXPECT_EQ(scan(rows).out, first);
    EXPECT_EQ(scan("\xEF\xBB\xBFpeople;region;cases\r\n0,5;a;8\r\n1;c;0\r\n0,5;New York;8\r\n").out, first);
    EXPECT_EQ(scan("\"\",\"region\",\"cases\",\"people\"\n\"1\",\"a\",8,1e+05\n\"2\",\"New York\",8,1e+05\n"
                   "\"3\",\"c\",0,2e+05\n")
                  .out,
              first);
    EXPECT_EQ(scan(rows + "Total,16,400,,\n", "--ignore-unknown").out, first);
}

TEST_F(PiecesScan, TakesAttributesWithoutATable) {
    const std::string map = folder.write(
        "map.gml",
        "graph [ node [ id 1 sick 4 due 0.5 ] node [ id 2 sick 0 due 1.5 ] edge [ source 1 target 2 ] ]");
    const auto row = nlohmann::json::parse(run({"pieces", "scan", "--graph", map, "--cases", "sick",
                                                "--expected", "due", "--format", "json", "--seed", "1"})
                                               .out);
    EXPECT_NEAR(row["llr"].get<double>(), 5.545177444479562, 1e-12);  // 4 ln 4
    EXPECT_NEAR(row["p"].get<double>(), 1 / 256.0, 0.007);
    EXPECT_EQ(row["cases"], 4);
    EXPECT_EQ(row["expected"], 1);
    EXPECT_EQ(row["vertices"], nlohmann::json::array({"1"}));
}

TEST_F(PiecesScan, KeepsToEachLimit) {
    const std::string alone = "\t8\t4\t";
    for (const std::string limit : {"-k 1", "--most-share 49%", "--window 1 --coordinates x,y"})
        EXPECT_THAT(scan(rows, limit + " --top 1").out, testing::HasSubstr(alone)) << limit;
    for (const std::string limit : {"-k ..2", "--most-share 50%", "--window 2 --lonlat x,y"})
        EXPECT_EQ(scan(rows, limit).out, first) << limit;
    EXPECT_TRUE(refused(scan(rows, "-k 3"), "no cluster", 1));
}

TEST_F(PiecesScan, AnIslandCanBeAClusterOrBeJoinedToOne) {
    const std::string with_island = rows + "isle,24,100,9,9\n";
    EXPECT_TRUE(refused(scan(with_island), R"("isle" is not a vertex of the sheet; give --add-unknown)"));
    EXPECT_THAT(scan(with_island, "--add-unknown").out, testing::EndsWith("\t24\t8\tisle\n"));
    EXPECT_THAT(scan(with_island, "--add-unknown --join isle,a").out,
                testing::EndsWith("a \"New York\" isle\n"));
}

TEST_F(PiecesScan, DrawsTheClustersAtTheirCoordinates) {
    const std::string svg = " --svg " + folder.path("map.svg");
    EXPECT_TRUE(refused(scan(rows, svg), "--svg needs --coordinates"));
    EXPECT_EQ(scan(rows, "--coordinates x,y" + svg).out, first);
    const std::string picture = read_file(folder.path("map.svg"));
    EXPECT_THAT(picture, testing::HasSubstr(">1: 16 cases, 8.0 expected, llr 11.09<"));
    EXPECT_THAT(picture, testing::HasSubstr(">New York</text>"));
    scan("region,cases,people,x,y\na,8,100,177,0\nNew York,8,100,-178,0\nc,0,200,-177,0\n",
         "--lonlat x,y" + svg);
    EXPECT_EQ(read_file(folder.path("map.svg")), picture);  // The same map, across the date line.
}

TEST_F(PiecesScan, BadCountsAreRefusedByTheRegionsName) {
    const std::string two = "region,cases,people\na,8,100\nNew York,8,100\n";
    EXPECT_TRUE(refused(scan(two + "c,-1,5\n"), R"(vertex "c" has -1 cases)"));
    EXPECT_TRUE(refused(scan(two + "c,0.5,5\n"), R"(vertex "c" has 0.5 cases)"));
    EXPECT_TRUE(refused(scan(two + "c,1,-5\n"), R"(vertex "c" has a population or expected count of -5)"));
    EXPECT_TRUE(refused(scan(two + "c,1,0\n"), R"(vertex "c" has cases where nobody lives)"));
    EXPECT_TRUE(refused(scan(two + "c,<5,9\n"), R"(the value of vertex "c" is "<5")"));
    for (const std::string last : {"", "c,NA,5\n", "c,1,\n"})
        EXPECT_THAT(scan(two + last).err, testing::EndsWith("vertex \"c\" has no value; give each one\n"))
            << last;
}

TEST_F(PiecesScan, OptionsThatClashAreRefused) {
    EXPECT_TRUE(refused(scan(rows, "--expected people"), "either --population"));
    EXPECT_TRUE(refused(scan(rows, "--window 2"), "--window needs --coordinates"));
    EXPECT_TRUE(refused(scan(rows, "--window 2 --coordinates x"), "does not name two columns"));
    EXPECT_TRUE(refused(scan(rows, "--window 2 --coordinates x,z"), R"("z")"));
    EXPECT_TRUE(refused(scan(rows, "--window 2 --lonlat x,people"), "with the longitude first"));
    EXPECT_TRUE(refused(scan(rows, "--most-share 10"), "no percent sign"));
    EXPECT_TRUE(refused(scan(rows, "--most-share 101%"), "a tenth is --most-share 10%"));
    const std::string no_table = "cutwork pieces scan --grid 1x2 --cases a --population b";
    EXPECT_TRUE(refused(run_shell(no_table), "--table FILE"));
    EXPECT_TRUE(refused(run_shell(no_table + " --table <(echo)"), "cannot be a pipe"));
}

std::vector<nlohmann::json> new_york_clusters(const std::string& options) {
    const Outcome outcome = run_shell(
        "cutwork pieces scan --cases cases --population population --coordinates x,y --format json --graph " +
        data_file("scan/ny.adjlist").string() + " --table " + data_file("scan/ny.csv").string() + " " +
        options);
    std::vector<nlohmann::json> clusters;
    for (const std::string& line : split(outcome.out, '\n')) {
        if (!line.empty()) clusters.push_back(nlohmann::json::parse(line));
    }
    return clusters;
}

TEST(DataPiecesScan, FindsFleXScansClustersInNewYork) {
    const std::vector<nlohmann::json> clusters = new_york_clusters("--window 10 --seed 1");
    const std::vector<std::pair<double, double>> published = {
        {11.6713, 0.006}, {8.62939, 0.082}, {8.14694, 0.115}, {7.629, 0.154}, {6.15408, 0.446}};
    ASSERT_EQ(clusters.size(), published.size());
    for (std::size_t rank = 0; rank < published.size(); ++rank) {
        const auto [llr, p] = published[rank];
        EXPECT_NEAR(clusters[rank]["llr"].get<double>(), llr, 5e-5);
        // Three standard errors of the difference between two runs of 999 replicates.
        EXPECT_NEAR(clusters[rank]["p"].get<double>(), p, 3 * std::sqrt(2 * p * (1 - p) / 999));
    }
    EXPECT_THAT(clusters[0]["vertices"].get<std::vector<std::string>>(),
                testing::ElementsAre("85", "86", "88", "89", "90", "92", "93"));
    EXPECT_NEAR(new_york_clusters("--window 20 --replicates 0").at(0)["llr"].get<double>(), 14.7792, 5e-5);
}

}  // namespace
}  // namespace cutwork::test
