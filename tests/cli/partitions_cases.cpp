// The rows of tests/cases/partitions that are in reach, through the command.

#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

using TableRow = std::vector<std::string>;

struct Tier {
    bool slow;
    bool data;
};

bool needs_data(const std::string& arguments) {
    return arguments.find("{data}/") != std::string::npos;
}

Outcome run_partitions(const std::string& command, const std::string& arguments) {
    std::vector<std::string> words = split("partitions " + command + ' ' + arguments, ' ');
    for (std::string& word : words) {
        if (needs_data(word)) word = data_file(word.substr(word.find('/') + 1)).string();
    }
    return run(words);
}

std::vector<TableRow> partition_cases(const std::string& name) {
    return read_table(source_file("tests/cases/partitions/" + name));
}

void check_partition_counts(Tier tier) {
    for (const TableRow& row : partition_cases("counts.tsv")) {
        const std::string& arguments = row[0];
        const bool has_bounds = arguments.find("--bounds") != std::string::npos;
        const bool is_slow = row[1].size() > (has_bounds ? 6 : 16);
        if (row[4] != "yes" || is_slow != tier.slow || needs_data(arguments) != tier.data) continue;
        EXPECT_EQ(run_partitions("count", arguments).out, row[1] + '\n') << arguments;
        if (row[2] == "-") continue;
        const Outcome best = run_partitions("best --format json", arguments);
        ASSERT_EQ(best.status, 0) << arguments << best;
        EXPECT_EQ(nlohmann::json::parse(best.out)["cuts"], std::stoi(row[2])) << arguments;
    }
}

void check_histograms(Tier tier) {
    std::map<std::string, std::string> tables;
    for (const TableRow& row : partition_cases("histograms.tsv")) {
        if (row[0].starts_with("--grid 7x7") != tier.slow || needs_data(row[0]) != tier.data) continue;
        const bool has_trees = row[3] != "-";
        tables[row[0] + (has_trees ? " --spanning-trees" : "")] +=
            row[1] + '\t' + row[2] + (has_trees ? '\t' + row[3] : "") + '\n';
    }
    EXPECT_FALSE(tables.empty());
    for (const auto& [arguments, table] : tables)
        EXPECT_EQ(run_partitions("count --by-cuts", arguments).out, table) << arguments;
}

/// The slow maps are those that took Gurobi over ten seconds, or that it left open.
void check_optima(bool slow) {
    for (const TableRow& row : partition_cases("optima.tsv")) {
        const bool is_slow = row[6].starts_with("open") || std::stod(row[6]) > 10;
        if (is_slow != slow) continue;
        const Outcome best = run_partitions(
            "best --format json", "--graph {data}/maps/" + row[0] + " --weight-attribute " + row[1] + " -d " +
                                      row[2] + " --bounds " + row[3] + ".." + row[4]);
        ASSERT_EQ(best.status, 0) << row[0] << best;
        const auto plan = nlohmann::json::parse(best.out);
        EXPECT_EQ(plan["cuts"], std::stoi(row[5])) << row[0];
        EXPECT_EQ(plan["weights"].size(), std::stoul(row[2])) << row[0];
        for (const auto& weight : plan["weights"])
            EXPECT_TRUE(std::stoi(row[3]) <= weight && weight <= std::stoi(row[4])) << row[0];
    }
}

TEST(PartitionCases, WhatIsKeptForOutputCountsTowardsTheMemoryLimit) {
    const ScratchFolder folder;
    const std::string limit = " --memory-limit 8M";
    EXPECT_EQ(run_partitions("list --format csv --limit 1000", "--grid 6x6 -d 6 --equal" + limit).status, 0);
    EXPECT_TRUE(
        refused(run_partitions("list --format csv", "--grid 6x6 -d 6 --equal" + limit), "keeping", 3));
    EXPECT_TRUE(
        refused(run_partitions("best --all --format csv", "--grid 6x8 -d 24 --equal" + limit), "keeping", 3));
    for (const std::string command :
         {"partitions list --grid 6x6 -d 6 --equal --limit 9000", "partitions sample --grid 6x6 -d 2 -n 5000",
          "pieces list --grid 9x9 -k 20 --limit 9000"})
        EXPECT_EQ(
            run_shell(fmt::format("cutwork {} --svg {}{}", command, folder.path("a.svg"), limit)).status, 3)
            << command;
}

TEST(PartitionCases, LengthsAndPicturesComeFromTheFiles) {
    const ScratchFolder folder;
    const std::string sheet = fmt::format(
        "--graph {} --weights {} --weight-column pop --add-unknown -d 2 --tolerance 20% --edge-lengths miles",
        folder.write("edges.csv", "from,to,miles\n3,1,5\n1,2,1.25\n2,4,5\n4,3,1\n"),
        folder.write("places.csv", "id,pop,x,y\n1,9,0,0\n2,9,9,0\n3,9,0,1\n4,9,9,1\n5,1,9,2\n"));
    const Outcome island = run_partitions("best", sheet);
    EXPECT_EQ(island.status, 1);
    EXPECT_THAT(island.err, testing::ContainsRegex(R"(vertex "5" is cut off.*--join A,B)"));
    const Outcome best = run_partitions(
        "best --all --format json --join 5,4 --coordinates x,y --svg " + folder.path("plan.svg"), sheet);
    EXPECT_EQ(best.out,
              R"({"assignment":[1,2,1,2,2],"cuts":2,"weights":[18,19],"length":2.25,"optimal":true})"
              "\n")
        << best;
    const std::string picture = read_file(folder.path("plan.svg"));
    const auto colour_of = [&](const std::string& name) {
        return picture.substr(picture.find("<title>" + name) - 9, 7);
    };
    EXPECT_EQ(colour_of("1"), colour_of("3"));
    EXPECT_NE(colour_of("1"), colour_of("2"));
    EXPECT_EQ(colour_of("2"), colour_of("5"));
    EXPECT_TRUE(
        refused(run_partitions("best --join 5,4 --svg " + folder.path("bare.svg"), sheet), "--coordinates"));
}

TEST(PartitionCases, MapsOfPolygonsAreRefusedWithTheWayToConvertThem) {
    const ScratchFolder folder;
    for (const std::string name : {"map.geojson", "map.json"}) {
        const std::string file = folder.write(name, R"({"features": [], "type": "FeatureCollection"})");
        EXPECT_TRUE(refused(run_partitions("best", "--graph " + file), "GeoJSON"));
        EXPECT_TRUE(refused(run_partitions("best", "--graph " + file), "Graph.from_file"));
    }
}

TEST(DataPartitionCases, IowasCompactPlansAreWeighedByTheirTrees) {
    EXPECT_THAT(run_partitions("count --by-cuts --spanning-trees -d 4 --tolerance 1% --most-cuts 36",
                               "--weight-attribute TOTPOP --graph {data}/graphs/iowa_county19.json")
                    .out,
                testing::StartsWith("32\t4\t2245931760479682403437477202112608970747184\n33\t49\t"));
}

TEST(DataPartitionCases, MapsOfTractsAreOutOfReachOfACount) {
    for (const std::string state : {"ID", "NH", "UT"}) {
        EXPECT_TRUE(refused(
            run_partitions("count -d 2 --tolerance 1% --memory-limit 1G",
                           "--weight-attribute pop --graph {data}/maps/" + state + "_tract_2010.json"),
            "out of reach", 3));
    }
}

TEST(PartitionCases, Counts) {
    check_partition_counts({.slow = false, .data = false});
}
TEST(SlowPartitionCases, Counts) {
    check_partition_counts({.slow = true, .data = false});
}
TEST(DataPartitionCases, Counts) {
    check_partition_counts({.slow = false, .data = true});
}
TEST(SlowDataPartitionCases, Counts) {
    check_partition_counts({.slow = true, .data = true});
}
TEST(PartitionCases, Histograms) {
    check_histograms({.slow = false, .data = false});
}
TEST(SlowPartitionCases, Histograms) {
    check_histograms({.slow = true, .data = false});
}
TEST(DataPartitionCases, Histograms) {
    check_histograms({.slow = false, .data = true});
}
TEST(DataPartitionCases, Optima) {
    check_optima(false);
}
TEST(SlowDataPartitionCases, Optima) {
    check_optima(true);
}

}  // namespace
}  // namespace cutwork::test
