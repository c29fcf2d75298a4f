#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/reading.hpp"
#include "support/files.hpp"

namespace cutwork::test {
namespace {

TEST(FileLimits, AHeaderCannotClaimMoreThanTheLimit) {
    for (const std::string n : {"25000001", "2000000000", "1000000000000", "99999999999999999999999"}) {
        const std::string cause = n.size() > 20 ? "too large" : "past the limit";
        expect_refused({{n + " 1\n2\n1\n", cause}}, "a.graph");
        expect_refused({{n + "\n1 0\n", cause}}, "a.gal");
        expect_refused(
            {{"p edge " + n + " 0\n", cause},
             {"*Vertices " + n + "\n*Edges\n", cause},
             {fmt::format("%%MatrixMarket matrix coordinate pattern general\n{0} {0} 0\n", n), cause}});
    }
    expect_refused(
        {{":~~~~~~~~\n", "past the limit"}, {"p edge 2 1000000000000\n", "edges are past the limit"}});
}

TEST(FileLimits, EndlessNestingIsRefused) {
    const std::string cause = "nesting is deeper";
    expect_refused({{"graph [ " + repeated("a [ ", 100'000), cause},
                    {"{\"a\":" + repeated("[", 100'000), cause},
                    {repeated("{\"a\":", 100'000), cause},
                    {"<graphml>" + repeated("<graph><group>", 100'000), cause}});
}

TEST(FileLimits, NamesAndRowsAreBounded) {
    expect_refused({{"a,b\n" + repeated("a,", 100'001) + "a\n", "file:2: the row is past the limit"},
                    {"a b\n" + repeated("a ", 100'001) + "a\n", "file:2: the row is past the limit"}});
    expect_read({{"a " + repeated("b", 4096), "a-" + repeated("b", 4096)}});
    expect_refused({{"a " + repeated("b", 4097), "longer than the limit"}});
}

TEST(Gzip, ABombIsRefusedEvenBehindAnOrdinaryStart) {
    const std::string bomb = repeated(gzipped(repeated("1 2\n", 1 << 18)), 200);
    expect_refused({{bomb, "unpack it first"}, {gzipped("a b\n") + bomb, "unpack it first"}});
}

TEST(Gzip, MembersJoinAndDamageIsFound) {
    std::string damaged = gzipped("a b\n");
    damaged[damaged.size() - 6] ^= 1;
    expect_read({{gzipped("a b\nb") + gzipped(" c\n") + std::string(9, '\0'), "a-b b-c"}});
    expect_refused({{damaged, "damaged"}, {gzipped("a b\n") + "c d\n", "damaged"}});
}

TEST(Detection, ContentOutranksTheNameAndTheUserOutranksBoth) {
    EXPECT_EQ(graph_in("*Vertices 1\n*Edges\n", "a.csv").format, "pajek");
    EXPECT_EQ(graph_in(gzipped("2 1\n2\n1\n"), "a.GRAPH.gz").format, "metis");
    EXPECT_EQ(graph_in("3 3\n2 3\n1 3\n1 2\n", "a.graph", {.format = "Edge-List", .header = false}).format,
              "edgelist");
    expect_refused({{"a b\n", "choose from edgelist"}}, "file", {.format = "dot"});
}

TEST(Detection, OtherKindsOfFileAreNamedAndNotRead) {
    expect_refused({{"PK\x03\x04 a b", "workbook"},
                    {"digraph G {\na -> b\n}\n", "DOT"},
                    {"// made by hand\nstrict graph\n{\na -- b\n}\n", "DOT"},
                    {"# a\nb\nc\n", "LGL"},
                    {"1 Ann\n2 Bo\n#\n1 2\n", "TGF"},
                    {"CCO ethanol\nc1ccccc1 benzene\n", "SMILES"},
                    {"a | b\n--- | ---\nc | d\n", "Markdown"},
                    {"p hs 3 1\n1 2 3\n", "hypergraph"},
                    {std::string("a b\0c", 5), "not text"}});
    expect_read({{"# 1\n1 2\n# 2\n2 3\n", "1-2 2-3"},
                 {"1 2\n2 1\n#\n1 2\n", "1-2"},
                 {"C1 C2\nC2 O1\n", "C1-C2 C2-O1"}});
}

TEST(GraphFiles, OneGraphIsNotPickedFromSeveral) {
    const ScratchFolder folder;
    const std::string path = folder.write("two.g6", "A_\nA?\n");
    EXPECT_EQ(pieces::read_graphs(path).size(), 2);
    EXPECT_THAT(result_of([&] { return pieces::read_graph(path).format; }), is_refusal("several graphs"));
}

TEST(GraphFiles, ReadingCanBeCancelled) {
    const ScratchFolder folder;
    const pieces::ReadOptions options = {.control = {.should_stop = [] { return true; }}};
    EXPECT_THROW(static_cast<void>(pieces::read_graph(folder.write("a.txt", "a b\n"), options)), Cancelled);
}

}  // namespace
}  // namespace cutwork::test
