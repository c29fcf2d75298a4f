// The public calls, by every method, against the slow twin: on graphs of several components, wrapped
// grids and boards with holes, with vertices forced in and out, and half of them under a budget.

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "pieces/queries/trial.hpp"

namespace cutwork::pieces {
namespace {

using test::all_methods;
using test::Trial;

constexpr int trials = 200;

TEST(AgainstTwin, Counts) {
    std::mt19937_64 random(1);
    for (int round = 0; round < trials; ++round) {
        const Trial trial(random, round % 2 == 1);
        std::map<std::size_t, std::uint64_t> expected;
        for (const Piece& piece : trial.pieces) ++expected[piece.size()];
        for (const Method method : all_methods) {
            SCOPED_TRACE(trial.describe(method));
            auto options = trial.options<CountOptions>(method);
            const Counts counts = count(trial.graph, options);
            for (std::size_t size = trial.sizes.least(); size <= *counts.sizes().most(); ++size) {
                ASSERT_EQ(counts.of_size(size), expected[size]) << "size " << size;
            }
            const std::uint64_t modulus = 1 + random() % 50;
            options.total_only = random() % 2 == 0;
            options.modulus = modulus;
            ASSERT_EQ(count(trial.graph, options).total(), trial.pieces.size() % modulus)
                << "modulo " << modulus;
        }
    }
}

TEST(AgainstTwin, CountsByVertex) {
    std::mt19937_64 random(5);
    for (int round = 0; round < trials; ++round) {
        const Trial trial(random, round % 2 == 1);
        const std::uint64_t modulus = round % 5 == 0 ? 7 : UINT64_MAX;
        std::vector<std::uint64_t> expected(trial.graph.vertex_count());
        for (const Piece& piece : trial.pieces) {
            for (const Vertex vertex : piece) expected[vertex] = (expected[vertex] + 1) % modulus;
        }
        for (const Method method : {Method::search, Method::sweep}) {
            auto options = trial.options<CountOptions>(method);
            if (modulus != UINT64_MAX) options.modulus = modulus;
            ASSERT_EQ(count_by_vertex(trial.graph, options),
                      std::vector<Count>(expected.begin(), expected.end()))
                << trial.describe(method);
        }
    }
}

TEST(AgainstTwin, ListedSets) {
    std::mt19937_64 random(2);
    for (int round = 0; round < trials; ++round) {
        const Trial trial(random, round % 2 == 1);
        for (const Method method : {Method::automatic, Method::sweep}) {
            std::vector<Piece> listed;
            EXPECT_TRUE(
                list(trial.graph, trial.options<ListOptions>(method), [&](std::span<const Vertex> piece) {
                    listed.emplace_back(piece.begin(), piece.end());
                    return true;
                }));
            std::sort(listed.begin(), listed.end());
            ASSERT_EQ(listed, trial.pieces) << trial.describe(method);
        }
    }
}

TEST(AgainstTwin, SamplesArePiecesWhateverTheThreads) {
    std::mt19937_64 random(3);
    for (int round = 0; round < trials; ++round) {
        const Trial trial(random, round % 2 == 1);
        const Method method = all_methods[round % all_methods.size()];
        SCOPED_TRACE(trial.describe(method));
        auto options = trial.options<SampleOptions>(method);
        options.samples = 20;
        options.seed = round;
        options.control.threads = 1;
        const std::vector<Piece> drawn = sample(trial.graph, options);
        ASSERT_EQ(drawn.size(), trial.pieces.empty() ? 0 : options.samples);
        for (const Piece& piece : drawn) ASSERT_TRUE(std::ranges::binary_search(trial.pieces, piece));
        options.control.threads = 3;
        ASSERT_EQ(sample(trial.graph, options), drawn);
    }
}

TEST(AgainstTwin, BestPieces) {
    std::mt19937_64 random(4);
    for (int round = 0; round < trials; ++round) {
        const Trial trial(random, round % 2 == 1);
        std::vector<Decimal> weights(trial.graph.vertex_count());
        for (Decimal& weight : weights)
            weight = Decimal(static_cast<int>(random() % 41) - 20, -static_cast<int>(random() % 3));
        const auto weight_of = [&](const Piece& piece) {
            Decimal sum;
            for (const Vertex vertex : piece) sum = sum + weights[vertex];
            return sum;
        };
        std::vector<Decimal> sums(trial.pieces.size());
        std::ranges::transform(trial.pieces, sums.begin(), weight_of);
        const bool minimize = round % 4 < 2;
        std::ranges::sort(sums);
        if (!minimize) std::ranges::reverse(sums);

        for (const Method method : all_methods) {
            SCOPED_TRACE(trial.describe(method));
            auto options = trial.options<BestOptions>(method);
            options.minimize = minimize;
            const auto found = best(trial.graph, weights, options);
            ASSERT_EQ(found.has_value(), !sums.empty());
            if (!found) continue;
            ASSERT_TRUE(std::ranges::binary_search(trial.pieces, found->vertices));
            ASSERT_EQ(found->weight, weight_of(found->vertices));
            ASSERT_EQ(found->weight, sums.front());

            const std::size_t wanted = 2 + random() % 6;
            std::vector<Decimal> ranked;
            std::set<Piece> distinct;
            for (const auto& [weight, piece, edges] : top(trial.graph, weights, wanted, options)) {
                ASSERT_TRUE(std::ranges::binary_search(trial.pieces, piece) && distinct.insert(piece).second);
                ASSERT_EQ(weight, weight_of(piece));
                ranked.push_back(weight);
            }
            ASSERT_EQ(ranked, std::vector(sums.begin(), sums.begin() + std::min(wanted, sums.size())));
        }
    }
}

}  // namespace
}  // namespace cutwork::pieces
