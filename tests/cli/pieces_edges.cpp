#include <gmock/gmock.h>

#include "support/command.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;

class BestCommand : public testing::Test {
protected:
    static Outcome best_of(const std::string& arguments) {
        return run_shell("cutwork pieces best --graph " + arguments);
    }
    std::string stp(const std::string& edges, const std::string& terminals) {
        return folder.write("a.stp", "SECTION Graph\nNodes 3\nEdges 2\n" + edges +
                                         "END\nSECTION Terminals\n" + terminals + "END\nEOF\n");
    }

    ScratchFolder folder;
    std::string roads = folder.write("roads.csv", "source,target,km\na,b,2\nb,<c>,3\na,<c>,9\n<c>,d,1\n");
    std::string prizes =
        " --weights " +
        folder.write("prizes.csv", "name,prize,x,y\na,5,0,0\nb,-1,1,0\n<c>,7,1,1\nd,0.5,2,1\n") +
        " --weight-column prize";
};

TEST_F(BestCommand, GivesItsEdgesInJson) {
    EXPECT_EQ(
        best_of(roads + " --edge-costs km --with a,d --format json").out,
        R"({"weight":-6,"vertices":["a","b","<c>","d"],"edges":[["a","b"],["b","<c>"],["<c>","d"]],"optimal":true})"
        "\n");
    EXPECT_EQ(best_of(roads + " --edge-costs km --top 2 --disjoint" + prizes).out, "7\t<c>\n5\ta\n");
    EXPECT_EQ(best_of(roads + " --edge-weights km -k 3" + prizes).out, "25\ta b <c>\n");
    EXPECT_THAT(best_of(roads + prizes).err, HasSubstr(R"(--edge-costs "km")"));
}

TEST_F(BestCommand, RefusesWhatHasNoOneMeaning) {
    const std::string twice = folder.write("twice.csv", "source,target,km\na,b,5\nb,a,2\nb,c,1\n");
    EXPECT_THAT(best_of(twice + " --edge-costs km --with a,b").out, "-2\ta b\n");
    EXPECT_THAT(best_of(twice + " --edge-weights km").err,
                HasSubstr(R"("b" and "a" has both the weights 5 and 2)"));
    EXPECT_TRUE(refused(best_of(roads + " --edge-costs km --join a,d"), R"("a" and "d" has no cost)"));
    EXPECT_TRUE(refused(best_of(roads + " --edge-costs km --minimize"), "--edge-weights"));
    EXPECT_TRUE(refused(best_of(roads + " --edge-costs km --method sweep"), "sweep"));
    EXPECT_TRUE(refused(best_of(roads + " --edge-costs km --top 2 --disjoint --with a"), "disjoint"));
    const Outcome directed = best_of(stp("A 1 2 4\nA 3 2 1\n", "Root 1\nT 3\n"));
    EXPECT_TRUE(directed.status == 2 && directed.err.find("directed arcs") != std::string::npos) << directed;
}

TEST_F(BestCommand, SolvesTheProblemThatAnStpFileStates) {
    const std::string costs = "E 1 2 4\nE 2 3 1\n";
    EXPECT_EQ(best_of(stp(costs, "TP 1 4\nTP 3 6\n")).out, "6\t3\n");
    EXPECT_EQ(best_of(stp(costs, "TP 1 4\nTP 3 6\n") + " --weight-attribute weight").out, "6\t3\n");
    EXPECT_EQ(best_of(stp(costs, "RootP 1\nTP 3 6\n")).out, "1\t1 2 3\n");
    EXPECT_EQ(best_of(stp(costs, "T 1\nT 3\n")).out, "-5\t1 2 3\n");
    EXPECT_EQ(best_of(stp("E 1 2\nE 2 3\n", "T 1 3\nT 2 -1\nT 3 2\n")).out, "4\t1 2 3\n");
}

TEST_F(BestCommand, DrawsAnyGraph) {
    const std::string draw =
        roads + " --edge-costs km --with a,d" + prizes + " --svg " + folder.write("a.svg", "");
    for (const std::string more : {"", " --coordinates x,y"}) {
        const Outcome outcome = best_of(draw + more + " && cat " + draw.substr(draw.rfind(' ') + 1));
        EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(">&lt;c&gt;</text>"), HasSubstr(">0.5</text>"),
                                                testing::Not(HasSubstr("nan"))))
            << outcome;
    }
}

TEST_F(BestCommand, ScoresPValues) {
    const std::string network = folder.write("network.csv", "source,target\na,b\nb,c\nc,d\nd,e\n");
    std::string rows = "gene,p\na,0\nb,NA\nc,1e-9\nd,0.9\n";
    for (int gene = 10; gene < 100; ++gene)
        rows += "g" + std::to_string(gene) + ",0." + std::to_string(gene) + "\n";
    const auto module_of = [&](const std::string& table) {
        return best_of(network + " --fdr 0.01 --p-values " + folder.write("p.csv", table));
    };
    const Outcome outcome = module_of(rows);
    EXPECT_THAT(outcome.out, testing::EndsWith("\ta b c\n")) << outcome;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("fitted 93"), HasSubstr("1 p-value of 0"),
                                            HasSubstr("2 vertices with no")));
    EXPECT_TRUE(refused(module_of(rows + "far,1.5\n"), R"("far" is 1.5)"));
    EXPECT_THAT(
        best_of(network + " --weights " + folder.write("raw.csv", "a,0.1\nb,0.5\nc,1\nd,0\ne,0.2\n")).err,
        HasSubstr("--p-values"));
}

}  // namespace
}  // namespace cutwork::test
