#include <gtest/gtest.h>

#include "cutwork/error.hpp"
#include "pieces/queries/trial.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

TEST(BestSoFar, IsAPieceAndItsBoundHoldsTheOptimum) {
    std::mt19937_64 random(5);
    for (int round = 0; round < 40; ++round) {
        const Graph sheet = Graph::grid(7, 8);
        std::vector<Decimal> weights(sheet.vertex_count());
        for (Decimal& weight : weights) weight = static_cast<int>(random() % 200) - 120;
        BestOptions options{.sizes = Sizes(5 + random() % 20), .minimize = round % 2 == 1};
        const Decimal optimum = best(sheet, weights, options).value_or(BestPiece()).weight;

        BestSoFar known;
        options.on_best_so_far = [&](const BestSoFar& so_far) { known = so_far; };
        options.control.should_stop = [] { return true; };
        ASSERT_THROW(static_cast<void>(best(sheet, weights, options)), Cancelled);
        ASSERT_EQ(known.pieces.size(), 1);
        const auto& [weight, piece, edges] = known.pieces[0];
        EXPECT_TRUE(test::is_piece(sheet, piece) && piece.size() == options.sizes.least());
        EXPECT_TRUE(options.minimize ? known.bound <= optimum && optimum <= weight
                                     : weight <= optimum && optimum <= known.bound);
    }
}

/// The optima of any size are the published ones.
TEST(DataBest, HasTheKnownOptimaOfTheBenchmarkNetworks) {
    for (const auto& row : test::read_table(test::data_file("mwcs/SOURCES.tsv"))) {
        const GraphFile file = read_graph(test::data_file("mwcs/" + row[0]));
        const Decimal weight = best(file.graph, file.weights("weight")).value_or(BestPiece()).weight;
        EXPECT_NEAR(std::stod(weight.to_string()), std::stod(row[1]), 5e-4) << row[0];
    }
}

}  // namespace
}  // namespace cutwork::pieces
