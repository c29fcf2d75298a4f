// What edge lists, matrices and weights share: the separator, the text of a field, and the header.

#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Separator, IsTheOneThatSplitsEveryRowAlike) {
    expect_read({{"Doe, J|Roe, R\nRoe, R|Poe, E\n", "Doe, J-Roe, R Poe, E-Roe, R"},
                 {"from|to\nA, B, C|D, E, F\nD, E, F|G, H, I\n", "A, B, C-D, E, F D, E, F-G, H, I"},
                 {"Doe, J|Roe, R\nDoe, J|Poe, E\n", "Doe, J-Poe, E Doe, J-Roe, R"},
                 {"gi|1,gi|2,5\ngi|2,gi|3,7\n", "gi|1-gi|2 gi|2-gi|3"},
                 {"gi|1 gi|2\ngi|2 gi|3\n", "gi|1-gi|2 gi|2-gi|3"},
                 {"a,b,x|y\nb,c,y|z\n", "a-b b-c"},
                 {"\"a, 1\" \"b, 2\"\n\"b, 2\" \"c, 3\"\n", "a, 1-b, 2 b, 2-c, 3"},
                 {"Friends, 2024\na\tb\t0,5\nb\tc\t1,5\n", "a-b b-c"},
                 {"a b {'x': 1, 'y': 2}\nb c {'x': 3, 'y': 4}\n", "a-b b-c"},
                 {"# from,to\na,b\nb,c\n", "a-b b-c"}});
}

TEST(Separator, IsAskedForWhereTwoFit) {
    const std::string both = "a,b|c\nd,e|f\n";
    expect_refused({{both, "separator="}, {"A, B, C|D, E, F\nG, H, I|J, K, L\n", "separator="}});
    expect_read({{both, "a,b-c d,e-f"}}, "file", {.header = false, .separator = "pipe"});
    expect_read({{both, "a-b|c d-e|f"}}, "file", {.header = false, .separator = ","});
    expect_read({{"a:b\nb:c\n", "a-b b-c"}}, "file", {.separator = ":"});
    expect_refused({{"1,2\n2 3\n", "not an edge"}}, "file", {.separator = ","});
    expect_refused({{both, "not a separator"}}, "file", {.separator = "::"});
}

TEST(Fields, OfADelimitedFileAreText) {
    expect_read({{"from,to\na,b # c\na,d;\na,{e}\na,f {}\n", "a-b # c a-d; a-f {} a-{e}"}});
    expect_refused({{"from,to\na,b\nDoe, J,b\n", "file:3: it is unclear where the names"}});
    expect_refused({{"a,b\nb,c\nDoe, J,c\n", "file:3: it is unclear where the names"}});
}

TEST(Header, IsFoundBehindACommentMarkOrAboveRowLabels) {
    for (const char* bytes : {"#id\tsource\ttarget\n7\tAnn\tBo\n9\tBo\tCy\n",
                              "#,from,to\n1,Ann,Bo\n2,Bo,Cy\n", "from to\n1 Ann Bo\n2 Bo Cy\n",
                              "#from\tto\n3\tAnn\tBo\n5\tBo\tCy\n", "who\twhom\n1\tAnn\tBo\n2\tBo\tCy\n",
                              "from,to,w\n4,Ann,Bo,0.5\n9,Bo,Cy,1\n", ",who,whom\n4,Ann,Bo\n9,Bo,Cy\n",
                              ",partner,weight\nAnn,Bo,1\nBo,Cy,2\n", "Source,Target\nAnn,Bo,1\nBo,Cy,2\n"}) {
        EXPECT_EQ(reading_of(bytes), "Ann-Bo Bo-Cy") << bytes;
    }
    expect_read({{"#who,whom\nAnn,Bo\nBo,Cy\n", "Ann-Bo Bo-Cy"},
                 {"# exported, by hand\nwho,whom\nAnn,Bo\nBo,Cy\n", "Ann-Bo Bo-Cy"},
                 {"# n m\n4 2\n1 2\n2 3\n", "1-2 2-3 4"}},
                "file", {.header = true});
    expect_read({{"# n x y\n7 Ann Bo\n9 Bo Cy\n", "Ann-Bo Bo-Cy"}}, "file", {.columns = {"x", "y"}});
}

TEST(Header, AFirstColumnThatMayNumberTheEdgesIsRefused) {
    for (const char* bytes : {",x,y\n4,1,2\n9,2,3\n", "from to\n4 1 2\n9 2 3\n", "e1,Ann,Bo\ne2,Bo,Cy\n",
                              "Link ID,x,y\n104,1,2\n109,2,3\n", "id,x,y,w\n1,1,2,0.5\n2,2,3,0.5\n"}) {
        EXPECT_THAT(reading_of(bytes), is_refusal("columns=(2, 3)")) << bytes;
    }
}

TEST(Matrix, MayHaveItsLabelsInAnyOrderAtEitherEnd) {
    expect_read({{",a,b,c\nc,0,1,0\na,0,1,0\nb,1,0,1\n", "a-b b-c"},
                 {"c,b,a,\n0,1,0,a\n1,0,1,b\n0,1,0,c\n", "a-b b-c"},
                 {"#,a,b,c\na,NA,1,0\nb,1,NA,1\nc,0,1,NA\n", "a-b b-c"}},
                "file", {.format = "matrix"});
    expect_refused({{",a,b\na,0,NA\nb,1,0\n", "\"NA\""},
                    {",a,b\na,0,1\nx1,1,0\n", "no such column"},
                    {",a,b\na,0,1\na,1,0\n", "already"}},
                   "file", {.format = "matrix"});
}

TEST(Comments, ThatMayBeRowsAreRefusedInAnyScript) {
    for (const char* bytes : {"北京,天津\n#河北,天津\n", "a b\n#tag b\n", "a;b\n%Ж;b\n"})
        EXPECT_THAT(reading_of(bytes), is_refusal("may be a comment or a row")) << bytes;
    expect_read({{"a,b\n# c,b\n", "a-b"}, {"a,b\n\"#c\",b\n", "#c-b a-b"}});
    EXPECT_THAT(graph_in("# Nodes: 2 Edges: 1\n# FromNodeId\tToNodeId\n1\t2\n# the end\n").notices,
                IsEmpty());
}

TEST(Names, ThatAreOneInTwoFormsAreRefused) {
    for (const char* bytes :
         {"Zo\u00EB,Bo\nBo,Zoe\u0308\n", "1,2\n2,1.0\n", "100000,2\n2,1e+05\n", "120,2\n2,1.20E+02\n",
          "08001,2\n2,8001\n", "Ann,Bo\nBo,Ann;\n", "Ann,Bo\nBo,Ann # again\n", "1,2\n2,3 #last\n"}) {
        EXPECT_THAT(reading_of(bytes), is_refusal("may be one vertex")) << bytes;
        EXPECT_EQ(graph_in(bytes, "file", {.names = "id"}).graph.vertex_count(), 3) << bytes;
    }
    expect_read({{"Ann,Bo\nBo,ann\n", "Ann-Bo Bo-ann"},
                 {"Жук,Bo\nBo,жук\n", "Bo-Жук Bo-жук"},
                 {"C,C#\nC#,F\n", "C#-F C-C#"}});
}

TEST(Refusals, AskWhetherAFileIsCutOffOnlyIfItMayBe) {
    EXPECT_THAT(reading_of("a b\nb c\nc"), is_refusal("cut off"));
    for (const char* bytes : {"a b\nb\nb c\n", "a b\nb c\nc\n", "p edge 3 2\ne 1\ne 2 3\n"})
        EXPECT_THAT(reading_of(bytes), testing::AllOf(is_refusal(""), Not(HasSubstr("cut off")))) << bytes;
}

TEST(Refusals, NeverOfferColumnsThatWouldLoseNeighbours) {
    EXPECT_THAT(reading_of("a\tpp\tb\tc\nb\tpp\tc\n"),
                testing::AllOf(is_refusal("sif"), Not(HasSubstr("(1, 3)"))));
    EXPECT_THAT(reading_of("a\t0.5\tb\nb\t0.7\tc\n"), is_refusal("columns=(1, 3)"));
}

TEST(Encoding, IsNamedOrDeclaredAndNeverGuessed) {
    const std::string gbk = "\xB1\xB1\xBE\xA9,\xCC\xEC\xBD\xF2\n";
    for (const std::size_t step : {1, 100})
        EXPECT_EQ(outline(graphs_in(gbk, "file", {.encoding = "GBK"}, step).at(0).graph), "北京-天津");
    expect_refused({{gbk, "encoding="}, {"Z\xFCrich;Gen\xE8ve\n", "encoding="}});
    expect_read({{"\uFEFF北京,天津\n", "北京-天津"}}, "file", {.encoding = "GBK"});
    expect_read(
        {{"<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='\xE9'/></graph></graphml>",
          "é"}});
    expect_refused({{gbk, "not valid UTF-8"}}, "file", {.encoding = "UTF-8"});
    expect_refused({{gbk, "not an encoding"}}, "file", {.encoding = "runes"});
}

}  // namespace
}  // namespace cutwork::test
