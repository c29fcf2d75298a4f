// Reading with the direction of edges kept.

#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

std::string arcs_in(std::string_view bytes, const std::string& name = "file") {
    const pieces::GraphFile file = graph_in(bytes, name, {.keep_arcs = true});
    EXPECT_FALSE(file.dropped.direction) << bytes;
    std::string text;
    for (const auto& [tail, head] : file.arcs)
        text += (text.empty() ? "" : " ") + file.graph.name(tail) + ">" + file.graph.name(head);
    return text;
}

TEST(Arcs, FollowEachFormatsOwnWordOnDirection) {
    for (
        const char* bytes : {
            "1 2\n2 1\n2 3\n2 3\n3 3\n",
            "Source,Target,Type\n1,2,Undirected\n2,3,Directed\n",
            "manager,employee\n1,2\n2,1\n2,3\n",
            "employee,manager\n1,2\n2,1\n2,3\n",
            "1 <- 2\n2 <- 1\n3 <- 2\n",
            ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,0,0\n",
            "*Vertices 3\n*Edges\n1 2\n*Arcs\n2 3\n",
            "p sp 3 3\na 1 2 1\na 2 1 1\na 2 3 1\n",
            "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 1\n2 3\n",
            R"(<graphml><graph edgedefault="directed"><edge source="2" target="3"/><node id="1"/><node id="2"/>
                <node id="3"/><edge source="1" target="2" directed="false"/></graph></graphml>)",
            R"({"nodes":[{"id":1},{"id":2},{"id":3}],"links":[{"source":1,"target":2},{"source":2,"target":1},
                {"source":2,"target":3}],"directed":true})",
        }) {
        EXPECT_EQ(arcs_in(bytes), "1>2 2>1 2>3") << bytes;
    }
    for (const char* bytes :
         {"graph [ node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] ]", "1 -- 2\n",
          "% sym unweighted\n1 2\n", "# Undirected graph: x\n1 2\n", "p edge 2 1\ne 2 1\n"}) {
        EXPECT_EQ(arcs_in(bytes), "1>2 2>1") << bytes;
    }
    EXPECT_EQ(arcs_in("&DI?AO?\n"), "0>2 0>4 3>1 3>4");  // The example in the specification of digraph6.
}

TEST(Arcs, AreKeptOnlyOnRequestAndAnArcBackIsNoRepeat) {
    EXPECT_TRUE(graph_in("a b\nb a\n").arcs.empty());
    EXPECT_EQ(graph_in("a b\nb a\na b\n", "file", {.keep_arcs = true}).dropped,
              (pieces::Dropped{.repeats = 1}));
}

}  // namespace
}  // namespace cutwork::test
