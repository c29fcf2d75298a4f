#include <fmt/format.h>

#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

/// Such as "a-b:2 b-c:3", as the file lists them.
std::string edge_values_in(const std::string& bytes, const std::string& name, const std::string& attribute) {
    return result_of([&] {
        const pieces::GraphFile file = graph_in(bytes, name, {.edge_attribute = attribute});
        std::string text;
        for (const auto& [ends, value] : file.edge_values)
            text += fmt::format("{}{}-{}:{}", text.empty() ? "" : " ", file.graph.name(ends.first),
                                file.graph.name(ends.second), value.to_string());
        return text;
    });
}

TEST(EdgeValues, ComeFromEveryFormatThatHasThem) {
    for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
             {"a.csv", "source,target,kind,weight\n1,2,x,2.5\n2,3,y,-4\n3,3,z,\n"},
             {"b.csv", "source;target;weight\n1;2;2,5\n2;3;-4\n"},
             {"a.edges", "1 2 2.5\n2 3 -4\n"},
             {"b.edges",
              "1 2 {'a': [1, 'weight: 9'], 'weight': np.float64(2.5)}\n2 3 {'weight': -4, 'b': 1}\n"},
             {"a.gml",
              "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ weight 2.5 source 1 target 2 ] "
              "edge [ source 2 target 3 weight -4 ] ]"},
             {"a.json",
              R"({"nodes":[{"id":1},{"id":2},{"id":3}],"links":[{"weight":2.5,"source":1,"target":2},)"
              R"({"source":2,"target":3,"weight":-4}]})"},
             {"a.graphml",
              R"(<graphml><key id="d" for="edge" attr.name="weight"><default>-4</default></key><graph>)"
              R"(<node id="1"/><node id="2"/><node id="3"/><edge source="1" target="2"><data key="d">2.5)"
              R"(</data></edge><edge source="2" target="3"/></graph></graphml>)"},
             {"a.gexf",
              R"(<gexf><graph><nodes><node id="1"/><node id="2"/><node id="3"/></nodes><edges>)"
              R"(<edge source="1" target="2" weight="2.5"/><edge source="2" target="3" weight="-4"/>)"
              R"(</edges></graph></gexf>)"},
             {"a.net", "*Vertices 3\n*Edges\n1 2 2.5\n2 3 -4 c Blue\n"},
             {"a.mtx", "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 2.5\n2 3 -4\n"},
             {"a.gr", "p sp 3 2\na 1 2 2.5\na 2 3 -4\n"},
             {"a.graph", "3 2 1\n2 2.5\n1 2.5 3 -4\n2 -4\n"},
             {"a.gwt", "3\n1 2 2.5\n2 3 -4\n"},
             {"a.adjacencymatrix", "0 2.5 0\n0 0 -4\n0 0 0\n"},
             {"a.stp", "SECTION Graph\nNodes 3\nEdges 2\nE 1 2 2.5\nE 2 3 -4\nEND\n"}}) {
        EXPECT_EQ(edge_values_in(bytes, name, "weight"), "1-2:2.5 2-3:-4") << name;
        const pieces::GraphFile unasked = graph_in(bytes, name);
        EXPECT_EQ(unasked.edge_values.empty(), name != "a.stp") << name;
        EXPECT_EQ(unasked.edge_attributes.size(), 1) << name;
    }
}

TEST(EdgeValues, ThatAreMissingOrUnclearAreRefusedByName) {
    const auto reading = [](const std::string& rows, const std::string& attribute = "km") {
        return edge_values_in("source\ttarget\tkm\na\tb\t2\n" + rows, "a.tsv", attribute);
    };
    EXPECT_EQ(reading("b\tc\t1,234.5\n", "3"), "a-b:2 b-c:1234.5");
    EXPECT_THAT(reading("b\tc\tNA\n"), is_refusal(R"(between "b" and "c" is missing)"));
    EXPECT_THAT(reading("b\tc\t\n"), is_refusal(R"(between "b" and "c" is missing)"));
    EXPECT_THAT(reading("b\tc\tfar\n"), is_refusal("not a number"));
    EXPECT_THAT(reading("b\tc\t1,234\n"), is_refusal("fraction or thousands"));
    EXPECT_THAT(reading("b\tc\t1\n", "miles"), is_refusal(R"(numbers in "km")"));
    EXPECT_THAT(reading("b\tc\t1\n", "target"), is_refusal("holds an end"));
}

}  // namespace
}  // namespace cutwork::test
