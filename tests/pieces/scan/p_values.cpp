#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "cutwork/error.hpp"
#include "pieces/scan/multinomial.hpp"
#include "pieces/scan/twin.hpp"

namespace cutwork::test {
namespace {

using pieces::scanning::Totals;

DiseaseMap small_town() {
    return {pieces::Graph::grid(3, 3),
            {9, 2, 7, 1, 3, 2, 6, 0, 8},
            {310, 420, 380, 290, 505, 610, 333, 270, 450},
            {.sizes = pieces::Sizes::between(1, 3), .seed = 1}};
}

/// Replays the scan's own draws, and compares them with the clusters by brute force.
void expect_p_values_of_brute_force(DiseaseMap map) {
    SCOPED_TRACE(map.describe());
    constexpr std::size_t replicates = 199;
    map.options.replicates = replicates;
    const std::vector<pieces::Cluster> clusters = map.scan();
    ASSERT_GE(clusters.size(), 2);
    const std::vector<pieces::Piece> sets = map.allowed_sets();
    std::vector<double> greatest(replicates);
    detail::Monitor monitor;
    for (std::size_t replicate = 0; replicate < replicates; ++replicate) {
        std::vector<Totals> regions(map.cases.size());
        for (std::size_t at = 0; at < map.cases.size(); ++at) regions[at] = {map.cases[at], map.people[at]};
        SplitMix random(map.options.seed.value(), replicate);
        pieces::scanning::redraw_cases(regions, random, monitor);
        DiseaseMap drawn = map;
        std::ranges::transform(regions, drawn.cases.begin(), &Totals::cases);
        for (const pieces::Piece& set : sets)
            greatest[replicate] = std::max(greatest[replicate], drawn.log_ratio(set));
    }
    for (const pieces::Cluster& cluster : clusters) {
        const auto as_high =
            std::ranges::count_if(greatest, [&](double llr) { return llr > cluster.llr - 1e-11; });
        EXPECT_EQ(cluster.p, static_cast<double>(as_high + 1) / (replicates + 1));
    }
}

TEST(ScanPValues, CountTheReplicatesThatReachEachClusterTiesIncluded) {
    DiseaseMap ties = small_town();
    ties.cases = {2, 0, 1, 0, 0, 0, 2, 0, 1};
    ties.people.assign(9, 1);
    for (DiseaseMap map : {small_town(), ties}) {
        expect_p_values_of_brute_force(map);
        map.options.sizes.reset();
        map.options.most_share = pieces::Decimal::parse("0.3");
        expect_p_values_of_brute_force(map);
        map.options.most_share.reset();
        map.options.windows = {4, {0, 1, 2, 0, 1, 2, 0, 1, 2}, {0, 0, 0, 1, 1, 1, 2, 2, 2}};
        expect_p_values_of_brute_force(map);
    }
}

TEST(ScanPValues, AreUniformWhereThereIsNoCluster) {
    std::mt19937_64 random(4);
    DiseaseMap map = small_town();
    map.cases[0] += 100;
    map.options.top = 1;
    map.options.replicates = 9;
    map.options.control.threads = 1;
    constexpr int maps = 1000;
    std::array<int, 10> by_rank{};
    for (int trial = 0; trial < maps; ++trial) {
        map.redraw(random);
        map.options.seed = random();
        ++by_rank.at(std::lround(10 * map.scan().at(0).p.value()) - 1);
    }
    double chi_square = 0;
    for (const int count : by_rank) chi_square += std::pow(count - maps / 10.0, 2) / (maps / 10.0);
    EXPECT_LT(chi_square, 27.9) << testing::PrintToString(by_rank);  // Its 99.9th percentile.
}

TEST(ScanPValues, DrawsHaveTheMultinomialsMeansAndVariancesAtAnyCount) {
    detail::Monitor monitor;
    constexpr int draws = 2000;
    const std::array<int, 5> percent = {1, 0, 90, 9, 0};
    for (const std::int64_t cases : {3, 200, 1'000'000}) {
        std::array<double, 5> scores{};
        std::array<double, 5> squares{};
        for (int draw = 0; draw < draws; ++draw) {
            std::vector<Totals> regions = {{cases, 1}, {0, 0}, {0, 90}, {0, 9}, {0, 0}};
            SplitMix random(5, draw);
            pieces::scanning::redraw_cases(regions, random, monitor);
            ASSERT_EQ(regions[0].cases + regions[2].cases + regions[3].cases, cases);
            for (const std::size_t at : {0, 2, 3}) {
                const double mean = static_cast<double>(cases) * percent[at] / 100;
                const double z = (static_cast<double>(regions[at].cases) - mean) /
                                 std::sqrt(mean * (1 - percent[at] / 100.0));
                scores[at] += z / draws;
                squares[at] += z * z / draws;
            }
        }
        for (const std::size_t at : {0, 2, 3}) {
            EXPECT_NEAR(scores[at], 0, 4 / std::sqrt(draws)) << cases;
            EXPECT_NEAR(squares[at], 1, cases == 3 ? 0.5 : 0.15) << cases;
        }
    }
}

TEST(ScanPValues, ASeedRepeatsThemOnAnyNumberOfThreads) {
    const auto p_values = [](unsigned threads, std::uint64_t seed) {
        DiseaseMap map = small_town();
        map.options.control.threads = threads;
        map.options.seed = seed;
        std::vector<double> found;
        for (const pieces::Cluster& cluster : map.scan()) found.push_back(cluster.p.value());
        return found;
    };
    EXPECT_EQ(p_values(1, 7), p_values(3, 7));
    EXPECT_NE(p_values(1, 7), p_values(1, 8));
}

TEST(ScanPValues, ReportProgressAndCanBeStopped) {
    DiseaseMap map = small_town();
    double fraction = 0;
    map.options.replicates = 1'000'000'000'000;
    map.options.control = {.threads = 1,
                           .should_stop = [&] { return fraction > 0; },
                           .on_progress = [&](const Progress& progress) { fraction = progress.fraction; }};
    EXPECT_THROW(static_cast<void>(map.scan()), Cancelled);
}

}  // namespace
}  // namespace cutwork::test
