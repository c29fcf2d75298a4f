// The formats that declare their vertices, with attributes: GML, GraphML and JSON.

#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

TEST(Gml, ReadsAnyLayoutAndOrder) {
    expect_read(
        {{"graph[node[id 1]node[id 2]node[id 7]edge[source 1 target 2]]", "1-2 7"},
         {"Creator \"x\"\nVersion 2\n# comment\ngraph\n[\nedge [ target \"b\" source \"a\" ] # comment\n"
          "node [ graphics [ id 9 line [ x 1 ] ] id \"a\" ] node [ note \"two\nlines ]\" id \"b\" ]\n]\n",
          "a-b"}});
    expect_read(
        {{R"(graph [ node [ id 0 label "&#201;&eacute;&#x4E2D; &amp; &quot;A&B;" ] ])", "Éé中 & \"A&B;"}},
        "file", {.names = "label"});
    EXPECT_TRUE(graph_in("graph [ directed 1 node [ id 1 ] ]").dropped.direction);
}

TEST(Gml, RefusesWhatIsBroken) {
    expect_refused({{"graph [ node [ id 1 ]", "cut off"},
                    {"graph [ node [ id 1 label \"a ] ]", "closing quote"},
                    {"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "file:2: an edge ends at \"2\""},
                    {"graph [ node [ id 1 ] node [ id 1 ] ]", "declared twice"},
                    {"graph [ node [ id 1 id 2 ] ]", "second id"},
                    {"graph [ node [ id 1 ] edge [ source 1 ] ]", "no target"},
                    {"graph [ ] graph [ ]", "second graph"}});
}

TEST(Graphml, ReadsKeysDefaultsAndNestedGraphs) {
    const std::string text = R"(<?xml version="1.0"?>
        <!DOCTYPE graphml [ <!ENTITY bee "b"> <!ENTITY secret SYSTEM "other.txt"> ]>
        <graphml><key id="d0" for="node" attr.name="mass"><default>1.5</default></key>
        <key id="d1" for="edge" attr.name="mass"><default>9</default></key>
        <graph edgedefault="undirected"><!-- <node id="no"> -->
          <edge source="a&gt;" target='&bee;'/>
          <node id="a>"><data key="d0"><![CDATA[ -2 ]]></data></node>
          <node id="group"><graph><node id="b"><data key="d0">3&secret;</data></node></graph></node>
        </graph></graphml>)";
    const pieces::GraphFile file = graph_in(text);
    EXPECT_EQ(outline(file.graph), "a>-b group");
    EXPECT_EQ(listed(file.weights("mass")), "-2 1.5 3");
    expect_read({{R"(<graphml><graph><node id="n0"><data key="d6"><y:ShapeNode><y:NodeLabel>Ann</y:NodeLabel>
                     </y:ShapeNode></data></node></graph></graphml>)",
                  "Ann"}},
                "file", {.names = "label"});
}

TEST(Graphml, RefusesWhatIsBroken) {
    expect_refused(
        {{"<graphml><graph><node id=\"a\"/><no", "cut off"},
         {"<graphml><graph>\n<node id='a'></edge></graph></graphml>", "file:2: this is not valid XML"},
         {"<graphml><graph>\n\n<node/></graph></graphml>", "file:3: this <node> has no id"},
         {"<graphml><graph><hyperedge/></graph></graphml>", "<hyperedge>"},
         {"<graphml><graph/><graph/></graphml>", "second graph"},
         {"<graphml/>", "no <graph>"},
         {"<?xml version=\"1.0\"?><svg/>", "\"svg\""}});
}

TEST(Graphml, CountsLinesAcrossBlocks) {
    const std::string edges = repeated("<edge source=\"a\" target=\"a\"/>\n", 10'000);
    expect_refused({{"<graphml>\n<graph><node id=\"a\"/>\n" + edges + "<edge source=\"a\" target=\"b\"/>\n" +
                         edges + "</graph></graphml>",
                     "file:10003: an edge ends at \"b\""}});
}

TEST(Gexf, ReadsLabelsAttributesAndDefaults) {
    const std::string text = R"(<gexf><graph defaultedgetype="directed">
        <attributes class="node"><attribute id="0" title="mass"><default>1.5</default></attribute></attributes>
        <attributes class="edge"><attribute id="0" title="length"><default>9</default></attribute></attributes>
        <nodes><node id="a" label="Ann"><attvalues><attvalue for="0" value="-2"/></attvalues></node>
               <node id="b" label="Bo"/></nodes>
        <edges><edge source="a" target="b"><attvalues><attvalue for="0" value="7"/></attvalues></edge></edges>
        </graph></gexf>)";
    const pieces::GraphFile file = graph_in(text, "file", {.names = "label"});
    EXPECT_EQ(outline(file.graph), "Ann-Bo");
    EXPECT_EQ(listed(file.weights("mass")), "-2 1.5");
    EXPECT_TRUE(file.dropped.direction);
}

TEST(Json, ReadsBothFormsWithKeysInAnyOrder) {
    expect_read(
        {{R"({"nodes":[{"id":"a"},{"id":2},{"id":"c"}],"links":[{"source":"a","target":2,"id":[{}]}]})",
          "2-a c"},
         {R"({"edges":[{"target":1,"source":2}],"graph":{"nodes":[1]},"nodes":[{"id":2},{"id":1}]})", "1-2"},
         {R"({"adjacency":[[{"id":"c"}],[],[{"id":"a"}]],"nodes":[{"id":"a"},{"id":"b"},{"id":"c"}]})",
          "a-c b"},
         {R"({"nodes":[{"name":"x"},{"name":"y"}],"links":[{"source":0,"target":1}]})", "0-1"},
         {R"({"nodes":[{"id":[0,1]},{"id":["a",[2,3]]}],"links":[{"source":[0,1],"target":["a",[2,3]]}]})",
          "('a', (2, 3))-(0, 1)"},
         {R"({"nodes":[{"id":"\u00e9\"NaN\\","a":NaN,"b":-Infinity,"c":[Infinity]}],"links":[]})",
          "é\"NaN\\"}});
}

TEST(Json, RefusesWhatIsBroken) {
    expect_refused({{R"({"nodes":[{"id":1}],"links":[)", "cut off"},
                    {"{\"nodes\":\n[}", "file:2: this is not valid JSON"},
                    {R"({"nodes":[],"links":[]} {})", "not valid JSON"},
                    {R"({"nodes":[]})", "\"adjacency\""},
                    {R"({"nodes":[{"id":1}],"links":[{"source":1,"target":2}]})", "an edge ends at \"2\""},
                    {R"({"nodes":[{"id":1}],"links":[{"source":1}]})", "lacks"},
                    {R"({"nodes":[{"id":1},{"id":"1"}],"links":[]})", "declared twice"},
                    {R"({"nodes":[{"id":null}],"links":[]})", "to name a node"},
                    {R"({"nodes":[{"id":1}],"adjacency":[[],[{"id":1}]]})", "2 rows for 1 nodes"},
                    {R"({"nodes":[],"links":[],"adjacency":[]})", "second list"},
                    {"[[1,2],\n[2,3]]", "a JSON object"}});
}

TEST(Gexf, EdgesThatEndAreRefused) {
    expect_refused({{R"(<gexf><graph mode="dynamic"><nodes><node id="a"/><node id="b"/></nodes>
        <edges><edge source="a" target="b" end="2009"/></edges></graph></gexf>)",
                     "dynamic"}});
}

TEST(Attributes, KeepTheirDigitsAndNameTheVertexAtFault) {
    const pieces::GraphFile file = graph_in(R"({"links":[{"source":"b","target":"a"}],"nodes":[
        {"w":0.1000000000000000055,"text":"+07.50","bad":1,"gap":1,"same":1,"id":"a"},
        {"id":"b","w":-3e2,"text":"2","bad":NaN,"gap":null,"same":1}]})");
    EXPECT_THAT(file.attribute_names(), testing::ElementsAre("w", "text", "bad", "gap", "same"));
    const auto weights = [&](const char* name) {
        return result_of([&] { return listed(file.weights(name)); });
    };
    EXPECT_EQ(weights("w"), "0.1000000000000000055 -300");
    EXPECT_EQ(weights("text"), "7.5 2");
    EXPECT_THAT(weights("bad"), is_refusal("vertex \"b\" is missing"));
    EXPECT_THAT(weights("gap"), is_refusal("vertex \"b\" is missing"));
    EXPECT_THAT(weights("W"), is_refusal("they have \"w\", \"text\""));
}

TEST(Attributes, NameTheVerticesOnlyIfEachHasItsOwn) {
    expect_refused(
        {{R"(graph [ node [ id 1 label "a" ] node [ id 2 label "a" ] ])", R"(vertices "1" and "2" both)"},
         {"graph [ node [ id 1 label \"a\" ] node [ id 2 ] ]", R"(vertex "2" has no "label")"},
         {"a b\n", "they have none"}},
        "file", {.names = "label"});
    expect_read({{"graph [ node [ id 5 ] ]", "5"}}, "file", {.names = "id"});
}

}  // namespace
}  // namespace cutwork::test
