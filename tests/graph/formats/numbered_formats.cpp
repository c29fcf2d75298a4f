// The formats that are lines of numbers.

#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

TEST(Metis, ReadsEveryHeaderAndBlankLinesAsLoneVertices) {
    expect_read({{"% comment\n4 2\n2\n% comment\n1 4\n\n2\n\n", "1-2 2-4 3"},
                 {"3 1\n2\n1\n", "1-2 3"},
                 {"3 2 1\n2 9\n1 9 3 7\n2 7\n", "1-2 2-3"},
                 {"2 1 111 2\n9 5 6 2 1\n8 7 8 1 1\n", "1-2"}},
                "a.graph");
    const pieces::GraphFile file = graph_in("2 1 110 2\n9 5 6 2\n8 7 8 1\n", "a.graph");
    EXPECT_EQ(listed(file.weights("size")), "9 8");
    EXPECT_EQ(listed(file.weights("weight")), "5 7");
    EXPECT_EQ(listed(file.weights("weight2")), "6 8");
}

TEST(Metis, RefusesWhatContradictsItsHeader) {
    expect_refused({{"4 3\n2\n1 3\n", "only 2 of the 4 vertices"},
                    {"2 1\n2\n3\n", "a.graph:3: vertex \"3\" is out of range"},
                    {"2 1\n0\n1\n", "out of range"},
                    {"3 1\n2\n3\n\n", "one end only"},
                    {"2 5\n2\n1\n", "declares 5 edges"},
                    {"2 1\n2\n1\n1\n", "follows the last"},
                    {"2 1 7\n2\n1\n", "fmt"},
                    {"2 1 1\n2\n1 1\n", "the weight of the edge"}},
                   "a.graph");
}

TEST(Dimacs, ReadsEdgesArcsAndVertexWeights) {
    expect_read({{"c comment\np edge 4 2\ne 1 2\nc more\ne 2 3\n", "1-2 2-3 4"},
                 {"p sp 2 2\na 1 2 7\na 2 1 7\n", "1-2"},
                 {"P COL 2 1\nE 1 2\n", "1-2"},
                 {"p tw 3 2\n1 2\n2 3\n", "1-2 2-3"}});
    EXPECT_EQ(listed(graph_in("p edge 2 1\nn 2 -4\nn 1 3\ne 1 2\n").weights("weight")), "3 -4");
    expect_refused({{"p edge 3 3\ne 1 2\n", "only 1 of the 3 edges"},
                    {"p edge 3 1\ne 1 4\n", "out of range"},
                    {"p edge 3 1\ne 1", "cut off"},
                    {"p edge 3 1\nz 1 2\n", "file:2:"},
                    {"e 1 2\ne 2 3\n", "problem line"},
                    {"p cnf 3 1\n1 -2 0\n", "formula"}});
}

TEST(MatrixMarket, ReadsEveryLayoutAndAnEntryOfZeroIsNoEdge) {
    const std::string banner = "%%MatrixMarket matrix ";
    expect_read({{banner + "coordinate pattern symmetric\n% comment\n3 3 1\n2 1\n", "1-2 3"},
                 {banner + "coordinate real general\n3 3 3\n1 2 -1e-9\n2 3 0.0e5\n3 3 1\n", "1-2 3"},
                 {banner + "coordinate complex hermitian\n3 3 2\n2 1 0 1\n3 2 0 0\n", "1-2 3"},
                 {banner + "array integer general\n2 2\n0\n1\n1\n0\n", "1-2"},
                 {banner + "array real symmetric\n3 3\n0\n0\n1\n0\n0\n0\n", "1-3 2"},
                 {banner + "array real skew-symmetric\n3 3\n0\n0\n4\n", "2-3 1"}});
    expect_refused({{banner + "coordinate pattern general\n2 3 0\n", "2 by 3"},
                    {banner + "coordinate pattern general\n2 2 2\n1 2\n", "only 1 of the 2 entries"},
                    {banner + "coordinate pattern general\n2 2 1\n1 2\n2 1\n", "follows the last entry"},
                    {banner + "coordinate pattern general\n2 2 1\n0 1\n", "out of range"},
                    {banner + "coordinate real general\n2 2 1\n1 2", "the value of the entry"},
                    {banner + "array pattern general\n2 2\n", "banner"}});
}

TEST(Pajek, ReadsEverySection) {
    expect_read({{"*Network n\n*Vertices 3\n*Arcs\n*Edges\n1 2 0.5 c Red\n", "1-2 3"},
                 {"*vertices 4\n*edgeslist\n1 2 -3\n4\n", "1-2 1-3 4"},
                 {"*Vertices 3\n*Matrix\n0 1 0\n0 0\n2.5 0 0 0\n", "1-2 2-3"},
                 {"*Vertices 3 1\n*Matrix\n0 1\n", "1-3 2"},
                 {"*Vertices 2\n*Arcs :1 \"likes\"\n1: 1 2\n*Partition p\n*Vertices 2\n7\n7\n", "1-2"}});
    const std::string labelled = "*Vertices 2\n1 \"New York\" 0.5 0.25\n2 Boston 1 2 ellipse\n*Arcs\n1 2\n";
    expect_read({{labelled, "Boston-New York"}}, "file", {.names = "label"});
    EXPECT_EQ(listed(graph_in(labelled).weights("y")), "0.25 2");
    EXPECT_TRUE(graph_in(labelled).dropped.direction);
    expect_refused({{"*Vertices 3\n1 a\n2 b\n", "cut off"},
                    {"*Vertices 3\n1 \"a\n", "closing quote"},
                    {"*Vertices 2\n*Edges\n1 3\n", "file:3: vertex \"3\" is out of range"},
                    {"*Vertices 2\n*Matrix\n0 1\n", "only 2 of the 4"},
                    {"*Vertices 2\n*Edges\n*Vertices 2\n", "second network"}});
}

TEST(Gal, ReadsBothHeadersAndIslands) {
    expect_read(
        {{"3\n1 1\n2\n2 1\n1\n3 0\n\n", "1-2 3"}, {"0 3 layer KEY\n07 0\nb 1\nc\nc 1\nb\n", "b-c 07"}});
    EXPECT_EQ(graph_in("2\n1 1\n2\n2 1\n1\n").dropped, pieces::Dropped());
    EXPECT_TRUE(graph_in("2\n1 1\n2\n2 0\n").dropped.direction);
    expect_refused({{"3\n1 1\n2\n2 1\n1\n", "only 2 of the 3 regions"},
                    {"2\n1 1\n2\n2 2\n1\n", "only 1 of the 2 neighbours"},
                    {"2\n1 1\n9\n2 0\n", "a.gal:3: an edge ends at \"9\""},
                    {"2\n1 0\n1 0\n", "declared twice"}},
                   "a.gal");
}

TEST(Gwt, KeepsIslandsWhoseIdsAreKnown) {
    expect_read({{"0 3 layer KEY\n1 2 0.5\n2 1 0.5\n", "1-2 3"}});
    expect_refused({{"0 3 layer KEY\n71 72 0\n72 71 0\n", "declares 3 vertices"}});
    expect_refused({{"1\n1 2 1\n", "declares 1 regions"}, {"2\n1 2", "cut off"}}, "a.gwt");
}

TEST(Stp, ReadsWeightsAndKnowsWhereItEnds) {
    const std::string graph = "SECTION Graph\nNodes 3\nEdges 1\nE 1 2 0\nEND\n";
    expect_read({{graph, "1-2 3"}});
    const pieces::GraphFile file = graph_in(graph + "SECTION Terminals\nT 1 -2.5\nTP 3 4\nEND\nEOF\n");
    EXPECT_EQ(listed(file.weights("weight", pieces::Decimal(0))), "-2.5 0 4");
    expect_refused({{graph + "SECTION Terminals\nT 1 -2", "cut off"},
                    {"SECTION Graph\nNodes 3\nEdges 2\nE 1 2\nEND\n", "declares 2 edges"}});
}

TEST(Stp, StatesItsRootAndThatEdgesHaveCosts) {
    const pieces::GraphFile file = graph_in(
        "SECTION Graph\nNodes 3\nEdges 1\nE 1 2 7\nEND\nSECTION Terminals\nRootP 2\nT 3\nTP 1 4\nEND\n");
    EXPECT_EQ(file.required, (std::vector<pieces::Vertex>{1, 2}));
    ASSERT_EQ(file.edge_values.size(), 1);
    EXPECT_EQ(file.edge_values[0].value, pieces::Decimal(7));
}

TEST(Konect, KeepsTheTwoSidesApart) {
    expect_read(
        {{"% bip unweighted\n% 2 2 1\n1 1\n2 1 5\n", "L1-R1 L2-R1"}, {"% sym unweighted\n1 2\n", "1-2"}});
    expect_refused({{"% bip unweighted\n% 2 2 1\n1 1\n", "only 1 of the 2 edges"}});
}

TEST(Sif, SplitsAtTabsIfItHasAny) {
    expect_read({{"a pp b c\nd\n", "a-b a-c d"},
                 {"lone one\nNew York\tnear to\tBoston\n", "Boston-New York lone one"},
                 {"source\tinteraction\ttarget\na\tpp\tb\n", "a-b"}},
                "a.sif");
    expect_refused({{"a pp b\nb pp\n", "a.sif:2:"}, {"bait link prey\na pp b\nb pp c\n", "header="}},
                   "a.sif");
    expect_read({{"bait link prey\na pp b\n", "a-b"}}, "a.sif", {.header = true});
}

TEST(Graph6, ReadsTheExamplesOfItsSpecification) {
    expect_read({{"DQc\n", "0-2 0-4 1-3 3-4"},
                 {">>graph6<<DQc", "0-2 0-4 1-3 3-4"},
                 {":Fa@x^\n", "0-1 0-2 1-2 5-6 3 4"},
                 {">>sparse6<<:Fa@x^\n", "0-1 0-2 1-2 5-6 3 4"},
                 {"&DI?AO?\n", "0-2 0-4 1-3 3-4"},
                 {"@\n", "0"}});
    expect_refused({{"DQ\n", "cut off"},
                    {"DQcc\n", "takes 2 bytes"},
                    {"D Q\n", "characters ? to ~"},
                    {"~?\n", "characters"},
                    {":Fa@x^\n;o\n", "a.g6:2: incremental"},
                    {":D~~a\n", "out of range"}},
                   "a.g6");
}

TEST(Graph6, GivesEveryGraphOfAFileInOrder) {
    const std::vector<pieces::GraphFile> files = graphs_in("A_\n\n:An\nB?\n\n");
    ASSERT_EQ(files.size(), 3);
    EXPECT_EQ(outline(files[0].graph), "0-1");
    EXPECT_EQ(outline(files[1].graph), "0-1");
    EXPECT_EQ(outline(files[2].graph), "0 1 2");
}

}  // namespace
}  // namespace cutwork::test
