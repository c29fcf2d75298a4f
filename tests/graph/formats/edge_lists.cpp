#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(EdgeList, EverySeparatorGivesTheSameGraph) {
    for (const char* bytes : {"1 2\n2 3\n",
                              "1\t2\r\n2\t3",
                              "1,2\n2,3\n",
                              "1;2\n2;3\n",
                              "1|2\n2|3\n",
                              "1，2\n2， 3\n",
                              "1；2\n2 ；3\n",
                              "Source，Target\n1、2\n2，3，0.5\n",
                              "1, 2\n2, 3\n",
                              "1\t2\n2 3\n",
                              "1 2\n2,3\n",
                              "1,2\n2, 3\n",
                              " 1   2 \n\n2\u00A03\n",
                              "1 2,\n2 3,\n",
                              "1 -- 2\n2 -- 3\n",
                              "# a, b\n% c\n1 2 # d, e\n2 3\n",
                              "1 2 {}\n2 3 {'weight': 1, 'colour': 'dark red'}\n",
                              "1,2,{'a': 1, 'b': 2}\n2,3,{}\n",
                              "Graph 1\n1,2\n2,3\n",
                              "Graph 1\n1\t2\n2\t3\n",
                              "// first\n1 2\n// second\n2 3\n",
                              "Vertices: 3\nEdges: 2\n1 2\n2 3\n",
                              "1 2 0.5\n2 3 1e-3\n",
                              "1 2 0,5\n2 3 1,5\n",
                              "1 2\t0.5\n2 3\t1\n",
                              "1;2;0,5\n2;3;1,5\n",
                              "sep=;\n1;2\n2;3\n",
                              "\"1\",\"2\"\n\"2\",\"3\"\n",
                              "1 2 7 1136073600\n2 3 7 1136073601\n",
                              "1 2 road\n2 3 rail link\n"}) {
        EXPECT_EQ(reading_of(bytes), "1-2 2-3") << bytes;
    }
}

TEST(EdgeList, RowsThatDifferInTheirSeparatorAreRefused) {
    for (const char* bytes : {"a b\nb,c\nc,d\n", "a,b\nb c\nc, d\n", "a;b\nb,c\nc,d\n"})
        EXPECT_THAT(reading_of(bytes), is_refusal("not an edge")) << bytes;
}

TEST(EdgeList, TabsAndSpacesMayBeMixed) {
    expect_read({{repeated("1\t2\n", 300) + "2 3\n", "1-2 2-3"}});
    for (const char* bytes : {"a b\nb\tc\nc d\n", "a\tb\nb c\nc\td\n", "a b\nb\tc\nc\td\n",
                              "a\t\tb\nb\tc\nc\td\n", "a -> b\nb -> c\nc -> d\n",
                              "Friends of\na\tb\nb\tc\nc\td\n", "Around a\nSource,Target\na,b\nb,c\nc,d\n"}) {
        EXPECT_EQ(reading_of(bytes), "a-b b-c c-d") << bytes;
    }
}

TEST(EdgeList, AWideCommaWithinANameIsKept) {
    expect_read({{"a，b c\nc d\n", "a，b-c c-d"}, {"a，b,c\nc,d\n", "a，b-c c-d"}});
}

TEST(EdgeList, AxesAboveOtherLettersMayBeAHeader) {
    expect_refused({{"x,y\na,b\nb,c\n", "header=True"}});
    expect_read({{"x,y\nz,w\n", "w-z x-y"}});
}

TEST(EdgeList, BracketsAndKindsOfEdgeNeverBecomeNames) {
    for (const char* bytes :
         {"[1, 2]\n[2, 3]\n", "(1, 2),\n(2, 3),\n", "(1, 2)\n(2, 3)\n", "[(1, 2), (2, 3)]\n"})
        EXPECT_THAT(reading_of(bytes), is_refusal("brackets")) << bytes;
    expect_refused(
        {{"1 pp 2\n2 pp 3\n", "columns=(1, 3)"}, {"a,knows,b\na,likes,c\nb,knows,c\n", "columns=(1, 3)"}});
    expect_read({{"1,Jaws,2\n2,Up,1\n2,Jaws,5\n", "1-Jaws 2-Jaws 2-Up"}});
}

TEST(EdgeList, NamesAreExactText) {
    expect_read({{"a A\nA 01\n01 1\n", "01-1 01-A A-a"},
                 {"New York,São Paulo\nSão Paulo,東京\n", "New York-São Paulo São Paulo-東京"},
                 {"New York\tBoston\nBoston\tApollo 11\n", "Apollo 11-Boston Boston-New York"},
                 {"\"New York\" Boston\nBoston \"a \"\"b\"\"\"\n", "Boston-New York Boston-a \"b\""},
                 {"Doe, J;Roe, R\nRoe, R;Poe, E\n", "Doe, J-Roe, R Poe, E-Roe, R"},
                 {"\"Doc\" H,Earp\nEarp,Room # 4\n", "\"Doc\" H-Earp Earp-Room # 4"},
                 {"(0, 0) (0, 1) {}\n(0, 1) (1, 1)\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)"},
                 {"(0, 0),(0, 1),{}\n(0, 1),(1, 1)\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)"},
                 {"(a) b,c (d)\n(a) b,(e)\n", "(a) b-(e) (a) b-c (d)"},
                 {"0,0 0,1\n0,1 1,1\n", "0,0-0,1 0,1-1,1"},
                 {"long_name_one long_name_two\nlong_name_two long_name_three\n",
                  "long_name_one-long_name_two long_name_three-long_name_two"}});
}

TEST(EdgeList, OrdinaryFilesAreReadWithNoRemark) {
    const std::vector<FileCase> cases = {{"AL FL\nGA TN\n", "AL-FL GA-TN"},
                                         {"a,b\nc,d\nd,e\n", "a-b c-d d-e"},
                                         {"cat,dog\nfox,hen\n", "cat-dog fox-hen"},
                                         {"Alice,Bob\nBob,Carol\n", "Alice-Bob Bob-Carol"},
                                         {"Alice,Bob\n", "Alice-Bob"},
                                         {"u v\nv w\n", "u-v v-w"},
                                         {"u v\nw x\nx y\n", "u-v w-x x-y"},
                                         {"1 3 2\n2 4 1\n3 4 1\n", "1-3 2-4 3-4"},
                                         {"Eve,Dave,friend\nBob,Carol,friend\n", "Bob-Carol Dave-Eve"},
                                         {"4 5\n2 1\n2 3\n5 2\n3 4\n5 1\n", "1-2 1-5 2-3 2-5 3-4 4-5"},
                                         {"v1 v2\nv3 v4\n", "v1-v2 v3-v4"},
                                         {"node1,node2\nnode2,node3\n", "node1-node2 node2-node3"},
                                         {"start end\nend middle\n", "end-middle end-start"},
                                         {"source a\na target\n", "a-source a-target"},
                                         {"c d\np q\ne f\n", "c-d e-f p-q"},
                                         {"s 1\ns 2\n1 2\n", "1-2 1-s 2-s"},
                                         {"1 2\n3 4\n", "1-2 3-4"},
                                         {"0 1\n", "0-1"},
                                         {"3 2\n0 3\n1 2\n", "0-3 1-2 2-3"},
                                         {"4 2 7\n1 2 1\n2 3 9\n", "1-2 2-3 2-4"},
                                         {"Dave,Bo,1\nAnn,Carol,1\n", "Ann-Carol Bo-Dave"},
                                         {"1 2 5\n2 3 1\n1 3 2\n", "1-2 1-3 2-3"},
                                         {"0 1 1\n0 2 1\n1 2 1\n", "0-1 0-2 1-2"},
                                         {"a b 1\nb c 1\n", "a-b b-c"},
                                         {"graph theory\ntheory proof\n", "graph-theory proof-theory"}};
    expect_read(cases);
    for (const FileCase& one : cases) EXPECT_THAT(graph_in(one.bytes).notices, IsEmpty()) << one.bytes;
}

TEST(EdgeList, ASpreadsheetReadsLikeACleanFile) {
    for (const char* bytes : {
             "Source,Target\nAnn,Bo\nBo,Cy\n",
             "\xEF\xBB\xBF\"From\";\"To\"\r\n\"Ann\";\"Bo\"\r\n;\r\n\"Bo\";\"Cy\"\r\n",
             "Who knows whom,,\n,,\nSource,Target,Weight\nAnn,Bo,1\n,,\nBo,Cy,2\n,,\n",
             "Friends\nExported 2024-01-05, by hand\n\nFrom;To\nAnn;Bo\nBo;Cy\n",
             "Friends of ours\nAnn,Bo\nBo,Cy\n",
             "Id,Type,Target,Source\n7,x,Bo,Ann\n8,x,Cy,Bo\n",
             "Start,End,From,To\n1990,1995,Ann,Bo\n1991,1999,Bo,Cy\n",
             "source,target,note\nAnn,Bo,\"two\nlines, \"\"quoted\"\"\"\nBo,Cy,\n",
             ",source,target\n0,Ann,Bo\n1,Bo,Cy\n",
             ",who,whom,times\n0,Ann,Bo,4\n1,Bo,Cy,2\n",
             "\"from\" \"to\"\n\"1\" \"Ann\" \"Bo\"\n\"2\" \"Bo\" \"Cy\"\n",
             ",,\n,Source,Target\n,Ann,Bo\n,Bo,Cy\n",
             "Date,Caller,Callee\nMon,Ann,Bo\nTue,Bo,Cy\n",
             "City,Neighbor\nAnn,Bo\nBo,Cy\n",
             "Von;Nach\nAnn;Bo\nBo;Cy\n",
             "Person A,Person B\nAnn,Bo\nBo,Cy\n",
             "node_1\tnode_2\nAnn\tBo\nBo\tCy\n",
             "FromNodeId ToNodeId\nAnn Bo\nBo Cy\n",
             "Caller,Callee,Minutes\nAnn,Bo,3\nBo,Cy,4.5\n",
             "Source,Target\nAnn,Bo\nSource,Target\nBo,Cy\n",
             "Source , Target\n Ann\u00A0,Bo \nBo,\u3000Cy\n",
         }) {
        EXPECT_EQ(reading_of(bytes), "Ann-Bo Bo-Cy") << bytes;
    }
    expect_read(
        {{"Kunde;Lieferant\n1;2\n2;3\n", "1-2 2-3"}, {"A list of my edges\nu v\n1 2\n2 3\n", "1-2 2-3"}});
}

TEST(EdgeList, AnUnclearHeaderIsRefusedUntilAFlagSettlesIt) {
    const std::string words = "Kunde,Lieferant\nAnn,Bo\nBo,Cy\n";
    const std::string counts = "5 3\n1 2\n2 3\n3 4\n";
    const std::string flow = "source target\nsource a\na target\n";
    const std::string cause = "header=True or header=False";
    expect_refused({{words, cause},
                    {counts, cause},
                    {flow, cause},
                    {"0,1\nAnn,Bo\nBo,Cy\n", cause},
                    {"9\n1 2\n2 3\n", cause},
                    {"Our friends\n" + words, cause},
                    {"3 3\n1 2\n2 3\n3 1\n", cause}});
    expect_read({{words, "Ann-Bo Bo-Cy"},
                 {"Our friends\n" + words, "Ann-Bo Bo-Cy"},
                 {counts, "1-2 2-3 3-4 5"},
                 {"4\n0 1\n1 2\n", "0-1 1-2 3"},
                 {flow, "a-source a-target"}},
                "file", {.header = true});
    expect_read({{words, "Ann-Bo Bo-Cy Kunde-Lieferant"},
                 {counts, "1-2 2-3 3-4 3-5"},
                 {flow, "a-source a-target source-target"}},
                "file", {.header = false});
}

TEST(EdgeList, WhatIsCertainGetsNoNoticeAndWhatIsNotIsRefused) {
    for (const char* bytes : {"Kunde,Lieferant\n1,2\n", "Friends\n1,2\n", "1,2\n#3,2\n"}) {
        EXPECT_EQ(reading_of(bytes), "1-2") << bytes;
        EXPECT_THAT(graph_in(bytes).notices, IsEmpty()) << bytes;
    }
    expect_refused({{"Kunde Lieferant\nAnn Bo\nBo Cy\n", "header="},
                    {"Kunde,Firma\nPeter,Maria\nMaria,Klaus\n", "header="},
                    {"Graph 1\n1 2\n2 3\n", "header="},
                    {"1 2\n2 3 4\n", "adjlist"},
                    {"b\na,b\nb,c\n", "not an edge"}});
}

TEST(EdgeList, AMissingValueIsNoVertexUnlessItIsQuoted) {
    for (const std::string missing : {"NA", "NaN", "nan", "#N/A", "NULL", "None", "\\N"})
        EXPECT_THAT(reading_of("from,to\na,b\nb," + missing + "\n"), is_refusal("missing value")) << missing;
    expect_read({{"from,to\n\"ZA\",\"NA\"\n", "NA-ZA"}});
}

TEST(EdgeList, HeadingsThatPointTwoWaysAreRefused) {
    for (const char* bytes :
         {"node1,node2,from,to\na,b,10,20\nb,c,20,30\n", "who,where,from,to\na,x,1990,1995\nb,y,1991,1999\n",
          "tf,target,source\na,b,KEGG\nb,c,KEGG\n"})
        EXPECT_THAT(reading_of(bytes), is_refusal("columns=(1, 2)")) << bytes;
    expect_read({{"node1,node2,start,end\na,b,10,20\nb,c,30,40\n", "a-b b-c"},
                 {"source,target,start,end\na,b,10,20\nb,c,30,40\n", "a-b b-c"}});
}

TEST(EdgeList, OtherTablesOfNeighboursAreRefused) {
    expect_refused({{"zone,touches\n1,\"2, 3\"\n2,\"1, 3\"\n3,\"1, 2\"\n", "list of neighbours"},
                    {"state,neighbor\nAL,GA;FL\nGA,AL;FL\nFL,AL;GA\n", "list of neighbours"},
                    {"id,n1,n2,n3\n1,2,3,4\n2,3,4,5\n3,5,4,1\n", "adjlist"},
                    {"1,2,3,0\n2,1,0,0\n3,1,4,5\n4,3,0,0\n5,3,0,0\n", "adjlist"},
                    {"site,oak,elm,ash\nA,5,0,2\nB,0,7,1\n", "matrix"},
                    {"person,e1,e2\nAnn,1,0\nBo,0,1\nCy,1,1\n", "matrix"}});
    expect_read({{"id,n1,n2\n1,2,3\n2,1,NA\n3,1,NA\n", "1-2 1-3"}}, "file.adjlist");
    expect_refused(
        {{"1,2,3\n2,1,0\n3,1,0\n", "fill out"}, {"state,first,second\nAL,GA,FL\nGA,AL,\n", "header="}},
        "file.adjlist");
}

TEST(EdgeList, HasTheVerticesThatItDeclares) {
    expect_read({{"# Nodes: 4 Edges: 2\n0 1\n1 2\n", "0-1 1-2 3"},
                 {"% asym unweighted\n% 1 3 3\n1 2\n", "1-2 3"},
                 {"% bip unweighted\n% 1 2 1\n1 1\n", "L1-R1 L2"}});
    expect_refused(
        {{"# Nodes: 4 Edges: 1\n10 20\n", "declares 4 vertices"}, {"% bip dynamic\n1 1 -1\n", "dynamic"}});
}

TEST(Join, AddsEdgesBetweenVerticesThatAreThere) {
    expect_read({{"a b\nc c\n", "a-b b-c"}}, "file", {.join = {{"c", "b"}, {"a", "b"}}});
    expect_refused({{"a b\n", "\"c\" is not a vertex"}}, "file", {.join = {{"c", "b"}}});
    EXPECT_EQ(graph_in("a b\nc c\n", "file", {.keep_arcs = true, .join = {{"c", "b"}}}).arcs,
              (std::vector<pieces::Edge>{{0, 1}, {1, 2}, {2, 1}}));
}

TEST(EdgeList, DroppedEdgesAreCountedAndTheirVerticesStay) {
    const pieces::GraphFile file = graph_in("a b\nb a\na b\nc c\n");
    EXPECT_EQ(outline(file.graph), "a-b c");
    EXPECT_EQ(file.dropped, (pieces::Dropped{.loops = 1, .repeats = 2}));
    EXPECT_THAT(file.notices, ElementsAre("file: dropped 1 loop and 2 repeated edges"));
}

TEST(EdgeList, ColumnsAreChosenByHeadingOrNumber) {
    const std::string table = "id,who,whom\n1,Ann,Bo\n2,Bo,Cy\n";
    expect_refused({{"id,who,whom\n1,7,8\n2,8,9\n", "columns=(2, 3)"},

                    {"New York Boston\nBoston Salem\n", "columns=(1, 2)"}});
    expect_refused({{table, "columns=(2, 3)"}}, "file", {.header = true});
    expect_read({{table, "Ann-Bo Bo-Cy"}}, "file", {.columns = {"Who", "whom"}});
    expect_read({{table, "Ann-Bo Bo-Cy"}}, "file", {.header = true, .columns = {"2", "3"}});
    expect_read({{"a pp b\nb pd c\n", "a-b b-c"}}, "file", {.columns = {"1", "3"}});
    expect_refused({{table, "no column is headed \"what\""}}, "file", {.columns = {"what", "whom"}});
    expect_refused({{table, "two columns"}}, "file", {.columns = {"who"}});
    expect_refused({{table, "different columns"}}, "file", {.columns = {"2", "2"}});
}

TEST(EdgeList, ARowThatIsNoEdgeIsRefusedWithItsLine) {
    expect_refused({{"1 2\n2 3\n3", "file:3: \"3\" is not an edge"},
                    {"a,b\nb,c\nc,\nc,d\n", "file:3:"},
                    {",2\n2,3\n3,4\n", "file:1: \",2\" is not an edge"},
                    {"a,b\nb,c\nNew York\nc,d\n", "file:3:"},
                    {"a,b\n\"b,c\nc,d\n", "file:2: a quote is opened"},
                    {"# Nodes: 3 Edges: 3\n1 2\n2 3\n", "only 2 of the 3 edges"},
                    {"", "no edges"},
                    {"# nothing\n", "no edges"},
                    {"Source,Target\n", "no edges"}});
}

TEST(Matrix, IsNeverReadAsAnEdgeList) {
    const std::vector<FileCase> cases = {
        {"0 1 0\n1 0 1\n0 1 0\n", "1-2 2-3"},
        {"0,1,0,0\n0,0,1,0\n0,0,0,0\n0,0,0,0\n", "1-2 2-3 4"},
        {"0;2,5;0\n2,5;0;7\n0;7;0\n", "1-2 2-3"},
        {"0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 3.0e+00\n0.0e+00 3.0e+00 0.0e+00\n", "1-2 2-3"},
        {"a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"},
        {"0,1,2\n0,1,0\n1,0,1\n0,1,0\n", "0-1 1-2"},
        {"a 0 1 0\nb 1 0 1\nc 0 1 0\n", "a-b b-c"},
        {"FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n", "1-2 2-3"}};
    for (const FileCase& one : cases)
        EXPECT_THAT(reading_of(one.bytes), is_refusal("format=\"matrix\"")) << one.bytes;
    expect_read(cases, "file", {.format = "matrix"});
    expect_refused({{"0 1 0 0 0\n1 0 1 0 0\n0 1 0 1 0\n", "matrix"}});
}

TEST(Matrix, IsDetectedByItsLabels) {
    expect_read({{",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"},
                 {"Our ties\nname;a;b;c\na;;1;\nb;1;;x\nc;;x;\n", "a-b b-c"},
                 {",a,b,c\na,0,1,0\nc,0,1,0\nb,1,0,1\n", "a-b b-c"},
                 {"  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", "a-b b-c"},
                 {",0,1,2\n0,0.0,1.0,0.0\n1,1.0,0.0,0.0\n2,0.0,0.0,0.0\n", "0-1 2"}});
    expect_refused(
        {{",a,b,c\na,0,1,0\nb,1,0,1\n", "2 by 3"}, {",a,b\n,-,-\na,0,1\nb,1,0\n", "column 1 is empty"}});
    expect_refused({{"0 1 0\n1 0\n", "file:2: this row has 2 entries"}, {"0 1\n1 y\n", "\"y\""}}, "file",
                   {.format = "matrix"});
}

TEST(AdjacencyList, IsNeverReadAsAnEdgeList) {
    const std::vector<FileCase> cases = {
        {"1 2 3 4\n2 3\n", "1-2 1-3 1-4 2-3"},    {"1 2 3\n2\n3\n4\n", "1-2 1-3 4"},
        {"1 2 3\n2 1 3\n3 1 2\n", "1-2 1-3 2-3"}, {"1: 2 3\n2: 3 4\n", "1-2 1-3 2-3 2-4"},
        {"a b c\nb c\n", "a-b a-c b-c"},          {"a,b,c\nb,c\nc,a\n", "a-b a-c b-c"}};
    for (const FileCase& one : cases)
        EXPECT_THAT(reading_of(one.bytes), is_refusal("format=\"adjlist\"")) << one.bytes;
    expect_read(cases, "file.adjlist");
    expect_read(
        {{"(0, 0) (0, 1)\n(0, 1)\n", "(0, 0)-(0, 1)"}, {"a,b,c # note\nb,Room # 4\n", "Room # 4-b a-b a-c"}},
        "file.adjlist");
    expect_refused({{"a 1\nb {}\nb 0\n", "multiline"}}, "file.adjlist");
    expect_refused({{"a 1\nb {}\nb 0\n", "not an edge"}});
}

}  // namespace
}  // namespace cutwork::test
