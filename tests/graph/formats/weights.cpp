#include <limits>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/reading.hpp"

namespace cutwork::test {
namespace {

using pieces::Decimal;

std::string decimal_of(std::string_view text) {
    return result_of([&] { return Decimal::parse(text).to_string(); });
}

TEST(Decimal, PrintsWhatItReadsInTheShortestPlainForm) {
    const std::vector<FileCase> cases = {{"-0.00", "0"},
                                         {"+012", "12"},
                                         {".5", "0.5"},
                                         {"5.", "5"},
                                         {"-1.5E-3", "-0.0015"},
                                         {"12e3", "12000"},
                                         {"100.100", "100.1"},
                                         {"0e999999999999", "0"},
                                         {repeated("9", 37), repeated("9", 37)},
                                         {"1." + repeated("0", 90), "1"}};
    for (const auto& [text, expected] : cases) EXPECT_EQ(decimal_of(text), expected);
    for (const char* text : {"", ".", "-", "1e", "e1", "1.2.3", "1,5", " 1", "--1", "nan", "0x10", "1e1.5"}) {
        EXPECT_THAT(decimal_of(text), is_refusal("not a number")) << text;
    }
    for (const std::string& text : {repeated("9", 38), std::string("1e401"), std::string("1e-99999999999")}) {
        EXPECT_THAT(decimal_of(text), is_refusal("kept exactly")) << text;
    }
}

TEST(Decimal, AddsAndComparesExactlyOrNotAtAll) {
    EXPECT_EQ(Decimal::parse("0.1") + Decimal::parse("0.2"), Decimal::parse("0.3"));
    EXPECT_EQ(Decimal::parse("2.5") + -Decimal::parse("2.50"), Decimal());
    EXPECT_EQ((Decimal(9'007'199'254'740'993) + Decimal(1, -9)).to_string(), "9007199254740993.000000001");
    EXPECT_THAT(result_of([] { return (Decimal(1, 30) + Decimal(1, -30)).to_string(); }),
                is_refusal("kept exactly"));
    const std::vector<Decimal> rising = {{-1, 300}, -7, {-1, -300}, 0, {1, -300}, {15, -1}, 2, {1, 300}};
    for (std::size_t i = 0; i < rising.size(); ++i) {
        for (std::size_t j = 0; j < rising.size(); ++j)
            EXPECT_TRUE((rising[i] <=> rising[j]) == (i <=> j)) << i << " " << j;
    }
}

TEST(Decimal, ScalesToWholeNumbersAndComesFromDoubles) {
    EXPECT_EQ(Decimal::parse("-1.25").places(), 2);
    EXPECT_TRUE(Decimal::parse("-1.25").scaled(3) == -1250);
    EXPECT_FALSE(Decimal::parse("1.25").scaled(1).has_value());
    EXPECT_FALSE(Decimal(1).scaled(37).has_value());
    EXPECT_EQ(Decimal::from_double(0.1).to_string(), "0.1");
    EXPECT_EQ(Decimal::from_double(-1e22), Decimal(-1, 22));
    EXPECT_THAT(
        result_of([] { return Decimal::from_double(std::numeric_limits<double>::infinity()).to_string(); }),
        is_refusal("inf"));
}

/// For the vertices 1, 2 and 3, unless `names` gives others.
std::string weights_in(std::string_view bytes, const pieces::WeightOptions& options = {},
                       const std::vector<std::string>& names = {}) {
    return result_of([&] {
        graph::formats::Input input(detail::open_bytes(bytes), "file");
        return listed(
            graph::formats::read_weight_table(input, pieces::Graph::from_edges(3, {}, names), options)
                .weights);
    });
}

TEST(Weights, ReadAsSpreadsheetsSaveThem) {
    for (const char* bytes : {
             "1 1.5\n2 -2\n3 1200\n",
             "# comment\n3,1.2e3\n\n2,-2\n1,1.50",
             "\xEF\xBB\xBFZelle;Gewicht\r\n1;1,5\r\n2;-2\r\n;\r\n3;1200\r\n",
             "Weights for 2024;\n;\ncell;value\n1;1,5\n2;−2\n3;1.200,00\n",
             "1;1,5\n2;-2\n3;1.200\n",
             "1;1.5\n2;-2\n3;1'200\n",
             "1\t1,5\n2\t-2\n3\t1\u202F200\n",
             "1 1,5\n2 -2,0\n3 1200\n",
             "vertex,weight\n1,\"1,5\"\n2,-2\n3,1200\n",
             "vertex,mass\n1,1.5\n2,-2\n3,\"1,200\"\n",
             "vertex,note,mass\n1,a,1.5\n2,,-2\n3,c,1200\n",
             "vertex,year,Weight\n1,1990,1.5\n2,1991,-2\n3,1992,1200\n",
             ",vertex,mass\n0,1,1.5\n1,2,-2\n2,3,1200\n",
             ",0\n1,1.5\n2,-2\n3,1200\n",
             ";;\n;cell;mass\n;1;1,5\n;2;-2\n;3;1200\n",
             "mass,vertex\n1.5,1\n-2,2\n1200,3\n",
             "weight,county\n1.5,1\n-2,2\n1200,3\n",
             "Our cells\nname,id,weight\na,1,1.5\nb,2,-2\nc,3,1200\n",
             "county,fips,people\na,1,1.5\nb,2,-2\nc,3,1200\n",
             "1\t\t1.5\n2\t-2\n3\t1200\n",
             "name,2024\n1,1.5\n2,-2\n3,1200\n",
         }) {
        EXPECT_EQ(weights_in(bytes), "1.5 -2 1200") << bytes;
    }
    for (const char* bytes : {"New York 1\nApollo 11 2\nZürich 3\n", "New York;1\nApollo 11;2\nZürich;3\n",
                              "mass,city\n1,New York\n2,Apollo 11\n3,Zürich\n"}) {
        EXPECT_EQ(weights_in(bytes, {}, {"New York", "Apollo 11", "Zürich"}), "1 2 3") << bytes;
    }
    EXPECT_EQ(weights_in("weight,county\n3,1\n1,2\n2,3\n"), "3 1 2");
    EXPECT_EQ(weights_in("Weights of cells\n1 3\n2 1\n3 2\n"), "3 1 2");
    EXPECT_EQ(weights_in("a 1,5\nb 2,5\nc 3,5\n", {}, {"a", "b", "c"}), "1.5 2.5 3.5");
}

TEST(Weights, TheHeaderMayLeaveTheNamesUnheadedOrStandBehindACommentMark) {
    for (const char* bytes :
         {"area\tmass\na\t9\t1\nb\t9\t2\nc\t9\t3\n", ",area,mass\na,9,1\nb,NA,2\nc,9,3\n",
          "gene area mass\n1 a 9 1\n2 b 9 2\n3 c 9 3\n", "#gene,area,mass\na,9,1\nb,9,2\nc,9,3\n",
          "mass\tkind\na\t1\tx\nb\t2\ty\nc\t3\tx\n", "#area\tmass\na\t9\t1\nb\t9\t2\nc\t9\t3\n"}) {
        EXPECT_EQ(weights_in(bytes, {.column = "mass"}, {"a", "b", "c"}), "1 2 3") << bytes;
    }
    // The last field may be a column with no heading, or the decimals of the mass.
    const std::string short_header = "gene,mass\na,1,9\nb,2,9\nc,3,9\n";
    EXPECT_THAT(weights_in(short_header, {.column = "mass"}, {"a", "b", "c"}), is_refusal("more fields"));
    EXPECT_EQ(weights_in(short_header, {.column = "2"}, {"a", "b", "c"}), "1 2 3");
    EXPECT_EQ(weights_in(",mass,area\n1,3,70\n2,1,80\n3,2,90\n", {.column = "mass"}), "3 1 2");
    EXPECT_EQ(weights_in(",area,mass\n" + repeated("x,9,9\n", 300) + "a,9,1\nb,9,2\nc,9,3\n",
                         {.column = "mass", .ignore_unknown = true}, {"a", "b", "c"}),
              "1 2 3");
    EXPECT_THAT(weights_in("cell,mass,p\n1,NA,0.1\n2,NA,0.2\n3,7,0.3\n"), is_refusal("several numbers"));
    EXPECT_THAT(weights_in("town,weight\n1,7,5\n2,8,5\n3,9,5\n"), is_refusal("several numbers"));
}

TEST(Weights, RowsAndVerticesNeedNotMatchIfTheUserSaysSo) {
    const std::string table = "gene,score\nx,NA\ny,7\nb,2\n";
    const std::vector<std::string> names = {"a", "b", "c"};
    EXPECT_THAT(weights_in(table, {}, names), is_refusal("ignore_unknown"));
    EXPECT_THAT(weights_in(table, {.ignore_unknown = true}, names), is_refusal("default_weight"));
    EXPECT_THAT(weights_in("a,1\nB,2\n", {}, names), is_refusal("differs from \"b\" only in case"));
    EXPECT_EQ(weights_in("a,1\nb,NA\nc,\n", {.default_weight = Decimal(7)}, names), "1 7 7");

    std::vector<std::string> notices;
    const pieces::WeightOptions options = {
        .default_weight = Decimal(-1), .ignore_unknown = true, .on_notice = [&](std::string_view text) {
            notices.emplace_back(text);
        }};
    EXPECT_EQ(weights_in(table, options, names), "-1 2 -1");
    EXPECT_THAT(notices,
                testing::ElementsAre(testing::HasSubstr("ignored 2 rows"), testing::HasSubstr("gets -1")));
    EXPECT_THAT(weights_in("x,1\ny,2\n", options, names), is_refusal("no row names a vertex"));
    EXPECT_THAT(weights_in("gene,score\n", options, names), is_refusal("no row names a vertex"));
    EXPECT_THAT(weights_in("x,5\na,1\nB,2\n", options, names), is_refusal("differs from \"b\""));
    EXPECT_THAT(weights_in("8001,5\n20001,1\n", options, {"08001", "20001", "20003"}), is_refusal("zeros"));
}

TEST(Weights, ARowMayAddItsVertex) {
    graph::formats::Input input(detail::open_bytes("b,2\nisle,9\na,1\n"), "file");
    const auto [graph, weights, missing] =
        graph::formats::read_weight_table(input, graph_in("a b\n").graph, {.add_unknown = true});
    EXPECT_EQ(outline(graph), "a-b isle");
    EXPECT_EQ(listed(weights), "1 2 9");
    EXPECT_THAT(weights_in("1,1\n2,1\n3,1\n4,1\n"), is_refusal("add_unknown"));
    EXPECT_THAT(weights_in("1,1\n2,1\n3,1\n4,1\n", {.lists_vertices = true}),
                testing::Not(is_refusal("add_unknown")));
}

TEST(Weights, TwoColumnsThatNameVerticesAreRefusedUntilOneIsChosen) {
    for (const std::string first : {"OBJECTID", "id", ""}) {
        const std::string table = first + ",zone,weight\n1,3,70\n2,1,80\n3,2,90\n";
        EXPECT_THAT(weights_in(table), is_refusal("vertex_column=")) << table;
        EXPECT_EQ(weights_in(table, {.vertex_column = "zone"}), "80 90 70") << table;
        EXPECT_EQ(weights_in(table, {.vertex_column = "1"}), "70 80 90") << table;
    }
}

TEST(Weights, WithNoNamesGoToWholeNumbersInRisingOrder) {
    for (const char* bytes : {"5 6 7\n", "5\n6\n7\n", "people\n5\n6\n7\n", "5,6,7\n"}) {
        EXPECT_EQ(weights_in(bytes, {}, {"2", "0", "1"}), "7 5 6") << bytes;
        EXPECT_THAT(weights_in(bytes, {}, {"1", "2", "4"}), is_refusal("order")) << bytes;
        EXPECT_THAT(weights_in(bytes, {}, {"a", "b", "c"}), is_refusal("order")) << bytes;
        EXPECT_THAT(weights_in(bytes, {.lists_vertices = true}, {"2", "0", "1"}), is_refusal("order"))
            << bytes;
    }
}

TEST(Weights, MayBeLaidOutAsTheCellsAre) {
    const auto weights_on = [](const pieces::Graph& sheet, std::string_view bytes) {
        graph::formats::Input input(detail::open_bytes(bytes), "file");
        return result_of([&] { return listed(graph::formats::read_weight_table(input, sheet, {}).weights); });
    };
    const pieces::Graph square = pieces::Graph::grid(2, 2);
    EXPECT_EQ(weights_on(square, "5;-1,5\n2;9\n"), "5 -1.5 2 9");
    EXPECT_EQ(weights_on(pieces::Graph::board(2, 2, {false, true, true, true}), ",7\n8,9\n"), "7 8 9");
    EXPECT_THAT(weights_on(square, "1,5\n2,9\n"), is_refusal("may be a cell and its weight"));
    EXPECT_EQ(weights_on(square, "Habitat\n5,1\n2,9\n"), "5 1 2 9");
    EXPECT_THAT(weights_on(pieces::Graph::grid(2, 3), "5,(1),7\n2,9,4\n"),
                is_refusal("vertex \"2\" is \"(1)\""));
    const std::string raster = "NCOLS 2\nNROWS 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n";
    EXPECT_EQ(weights_on(square, raster + "1 5\n2 9\n"), "1 5 2 9");
    EXPECT_THAT(weights_on(square, raster + "1 -9999.0\n2 9\n"), is_refusal("\"2\" has no weight"));
    EXPECT_THAT(weights_on(pieces::Graph::grid(1, 4), raster + "1 5\n2 9\n"), is_refusal("raster"));
}

TEST(Weights, AFaultNamesItsVertex) {
    const std::vector<FileCase> cases = {
        {"1 5\n3 5\n", "vertex \"2\" has no weight"},
        {"", "vertex \"1\" has no weight, like 2 others"},
        {"1,5\n2,\n3,5\n", "file:2: vertex \"2\" has no weight"},
        {"1 heavy\n2 5\n3 5\n", R"(file:1: the weight of vertex "1" is "heavy")"},
        {"cell\n1\n2\n3\n", "may be the vertices"},
        {"cell,gold\n1,\n3,\n2,\n", "may be the vertices"},
        {"1,\n2,\n3,\n", "may be the vertices"},
        {"5\n6\n", "2 weights and no names, for 3 vertices"},
        {"1 5\n2 nan\n3 5\n", R"(vertex "2" has no weight)"},
        {"9 5\n1 5\n2 5\n3 5\n", "file:1: \"9\" is not a vertex"},
        {"cell,mass\n01,5\n2,5\n3,5\n", "file:2: \"01\" is not a vertex"},
        {"7 1\n8 2\n9 3\n", "no row names a vertex"},
        {"1 5\n2 5\n3 5\n2 6\n", "vertex \"2\" has a weight already, on line 2"},
        {"1;1,5\n2;2.5\n3;5\n", R"(the weight "2.5" of vertex "2")"},
        {"1 5\n2 1e999\n3 5\n", "of vertex \"2\" cannot be used"}};
    for (const auto& [bytes, cause] : cases) EXPECT_THAT(weights_in(bytes), is_refusal(cause)) << bytes;
}

TEST(Weights, WhatIsUnclearIsRefusedUntilAnOptionSettlesIt) {
    const std::string thousands = "1\t1,234\n2\t5\n3\t6\n";
    EXPECT_THAT(weights_in(thousands), is_refusal("decimal_mark="));
    EXPECT_THAT(weights_in("1;1.234\n2;5\n3;6\n"), is_refusal("decimal_mark="));
    EXPECT_EQ(weights_in(thousands, {.decimal_mark = pieces::DecimalMark::point}), "1234 5 6");
    EXPECT_EQ(weights_in(thousands, {.decimal_mark = pieces::DecimalMark::comma}), "1.234 5 6");

    const std::string two = "cell,area,people\n1,4,7\n2,5,8\n3,6,9\n";
    EXPECT_THAT(weights_in(two), is_refusal("column="));
    EXPECT_THAT(weights_in("1,4\n2,5,5\n3,6\n"), is_refusal("file:2: \"2,5,5\" has several numbers"));
    EXPECT_EQ(weights_in(two, {.column = "People"}), "7 8 9");
    EXPECT_EQ(weights_in(two, {.column = "2"}), "4 5 6");
    EXPECT_THAT(weights_in(two, {.column = "mass"}), is_refusal("no column is headed"));
}

}  // namespace
}  // namespace cutwork::test
