#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

/// A path of four vertices that cost 1, 2.5, 3 and 4.
class PiecesUnderABudget : public testing::Test {
protected:
    Outcome ask(const std::string& question) const {
        return run_shell("cutwork pieces " + question + " --graph " + path);
    }

    ScratchFolder folder;
    std::string path = folder.write("path.csv", "source,target\na,b\nb,New York\nNew York,d\n");
    std::string costs = " --costs " + folder.write("costs.csv", "name,cost\na,1\nb,2.5\nNew York,3\nd,4\n");
};

TEST_F(PiecesUnderABudget, EveryQuestionKeepsToIt) {
    EXPECT_EQ(ask("count --budget 3..5.5" + costs).out, "1\t2\n2\t2\n3\t0\n4\t0\n");
    EXPECT_EQ(ask("count --total --budget ..2.49" + costs).out, "1\n");
    EXPECT_EQ(ask("list --budget 10.." + costs).out, "a b \"New York\" d\n");
    EXPECT_EQ(ask("sample --budget 3.5..3.5" + costs).out, "a b\n");
    EXPECT_EQ(ask("sample --budget 8..9" + costs).status, 1);
    const std::string weights = folder.write("weights.csv", "a,5\nb,1\nd,3\nelsewhere,9\n");
    EXPECT_EQ(ask("best --budget ..7 --ignore-unknown --default-weight 2 --weights " + weights + costs).out,
              "8\ta b \"New York\"\n");
}

TEST_F(PiecesUnderABudget, BestSaysWhetherItIsProved) {
    const std::string weights = " --weights " + folder.write("weights.csv", "a,5\nb,-1\nNew York,-9\nd,3\n");
    EXPECT_EQ(ask("best --top 3" + weights).out, "5\ta\n4\ta b\n3\td\n");
    EXPECT_EQ(ask("best --format json" + weights).out,
              "{\"weight\":5,\"vertices\":[\"a\"],\"optimal\":true}\n");
}

TEST_F(PiecesUnderABudget, WhatIsUnclearIsRefused) {
    const std::string partial = folder.write("partial.csv", "a,1\nb,2\n");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--budget 5" + costs, "..500 for at most"},
             {"--budget 1...5" + costs, "not a range"},
             {"--budget 5..1" + costs, "backwards"},
             {"--budget ..5", "needs --costs"},
             {costs, "need --budget"},
             {"--budget ..5 --costs " + partial, "--default-cost"},
             {"--budget ..5 --checkpoint unused" + costs, "cannot be used with"},
             {"--by-vertex --shard 1/2 --output unused", "cannot be used with"},
             {"--svg unused", "needs --by-vertex"}}) {
        EXPECT_TRUE(refused(ask("count " + arguments), cause)) << arguments;
    }
}

TEST_F(PiecesUnderABudget, CountsByVertexAreALineEach) {
    EXPECT_EQ(ask("count --by-vertex --budget ..5.5" + costs).out, "a\t2\nb\t3\nNew York\t2\nd\t1\n");
    EXPECT_THAT(ask("count --by-vertex --modulus 5 --format json").out,
                testing::HasSubstr(R"({"vertex":"New York","count":"1","modulus":"5"})"));
    EXPECT_THAT(run_shell("cutwork pieces count --grid 1x3 -k 2 --by-vertex --svg /dev/stdout").out,
                testing::HasSubstr(R"(<g fill-opacity="0.5"><title>3: 1</title>)"));
}

}  // namespace
}  // namespace cutwork::test
