#include <algorithm>
#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "cutwork/error.hpp"
#include "pieces/scan/nearest.hpp"
#include "pieces/scan/twin.hpp"
#include "support/pieces_twin.hpp"

namespace cutwork::test {
namespace {

using pieces::Cluster;
using pieces::Decimal;
using pieces::Graph;
using pieces::Piece;
using pieces::Vertex;

/// Its counts run from a few, with many ties and empty regions, to hundreds of millions. The bits of `limits`
/// ask for sizes, a share and windows.
DiseaseMap random_map(std::mt19937_64& random, unsigned limits) {
    const std::size_t size = 1 + random() % 11;
    DiseaseMap map{random_graph(random, size, 0.15, random() % 4 != 0)};
    const std::uint64_t most_people = std::array{2, 4, 50, 100'000, 2'000'000'000}[random() % 5];
    const std::uint64_t most_cases = std::array{2, 4, 30, 3000, 300'000'000}[random() % 5];
    const bool is_nearly_even = random() % 3 == 0;
    pieces::ScanWindows windows{1 + random() % 9};
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
        const std::uint64_t people = random() % most_people;
        const std::uint64_t cases =
            is_nearly_even ? people * most_cases / most_people + random() % 3 : random() % most_cases;
        map.people.push_back(static_cast<long long>(people));
        map.cases.push_back(people == 0 ? 0 : static_cast<long long>(cases));
        windows.x.push_back(static_cast<double>(random() % 5));
        windows.y.push_back(static_cast<double>(random() % 5));
    }
    const std::size_t least = random() % 3 == 0 ? 1 + random() % 4 : 1;
    if ((limits & 1U) != 0) map.options.sizes = pieces::Sizes::between(least, least + random() % 6);
    if ((limits & 2U) != 0) map.options.most_share = Decimal(1 + random() % 100, -2);
    if ((limits & 4U) != 0) map.options.windows = windows;
    map.options.top = 4;
    map.options.replicates = 0;
    return map;
}

void expect_most_likely(const DiseaseMap& map) {
    SCOPED_TRACE(map.describe());
    constexpr double tolerance = 1e-9;
    std::vector<Piece> sets = map.allowed_sets();
    const auto greatest = [&] {
        double most = 0;
        for (const Piece& set : sets) most = std::max(most, map.log_ratio(set));
        return most;
    };
    const std::vector<Cluster> clusters = map.scan();
    for (const Cluster& cluster : clusters) {
        ASSERT_THAT(sets, testing::Contains(cluster.vertices));
        ASSERT_GT(cluster.llr, 0);
        ASSERT_NEAR(cluster.llr, map.log_ratio(cluster.vertices), tolerance + 1e-13 * cluster.llr);
        ASSERT_NEAR(cluster.llr, greatest(), tolerance + 1e-13 * cluster.llr);
        std::erase_if(sets, [&](const Piece& set) {
            return std::ranges::find_first_of(set, cluster.vertices) != set.end();
        });
    }
    if (clusters.size() < map.options.top) {
        ASSERT_LT(greatest(), tolerance);
    }
}

TEST(Scan, FindsWhatBruteForceDoesUnderEveryMixOfLimits) {
    std::mt19937_64 random(1);
    for (unsigned trial = 0; trial < 1600 && !HasFailure(); ++trial)
        expect_most_likely(random_map(random, trial));
}

TEST(SlowScan, FindsWhatBruteForceDoesOnManyMoreMaps) {
    std::mt19937_64 random(2);
    for (unsigned trial = 0; trial < 60'000 && !HasFailure(); ++trial)
        expect_most_likely(random_map(random, trial));
}

TEST(Scan, WindowsHoldTheNearestOnAPlaneAndASphere) {
    std::mt19937_64 random(3);
    detail::Monitor monitor;
    for (int trial = 0; trial < 12; ++trial) {
        pieces::ScanWindows windows{.size = 1 + random() % 40, .is_lonlat = trial % 2 == 0};
        // Places on the plane tie and coincide. Those on the sphere surround the poles and cross the date
        // line.
        const auto within = [&](double most) {
            return windows.is_lonlat ? most * (static_cast<double>(random() % 2'000'001) / 1e6 - 1)
                                     : static_cast<double>(random() % 9);
        };
        for (std::size_t count = 1 + random() % 120; count > 0; --count) {
            windows.x.push_back(within(360));
            windows.y.push_back(within(90));
        }
        const std::vector<Piece> nearest = pieces::scanning::nearest_regions(windows, monitor);
        for (Vertex centre = 0; centre < windows.x.size(); ++centre)
            ASSERT_EQ(nearest[centre], twin_window(windows, centre)) << trial;
    }
}

TEST(Scan, AClusterHasFifteenRegionsAtMostOnlyIfThereIsNoOtherLimit) {
    DiseaseMap map{Graph::grid(1, 50), std::vector<long long>(50, 0), std::vector<long long>(50, 10)};
    std::fill_n(map.cases.begin(), 20, 3);
    map.options.replicates = 0;
    EXPECT_EQ(map.scan().at(0).vertices.size(), 15);
    map.options.most_share = Decimal::parse("0.5");
    EXPECT_EQ(map.scan().at(0).vertices.size(), 20);
    map.options.most_share = Decimal::parse("0.38");
    EXPECT_EQ(map.scan().at(0).vertices.size(), 19);
    map.options.most_share = Decimal::parse("0.3799999999999999999999999999999");
    EXPECT_EQ(map.scan().at(0).vertices.size(), 18);
}

TEST(Scan, ARegionWhereNobodyLivesIsKeptOnlyToConnectOthers) {
    const DiseaseMap map{Graph::grid(1, 7), {0, 0, 9, 0, 9, 0, 1}, {0, 0, 5, 0, 5, 0, 90}, {.replicates = 0}};
    EXPECT_THAT(map.scan().at(0).vertices, testing::ElementsAre(2, 3, 4));
}

TEST(Scan, ExpectedCountsMayHaveAnyScaleAndAllTheDigitsOfAFloat) {
    const std::vector<Decimal> cases = {9, 0, 2, 7};
    for (const double scale : {1.0, 1e-200, 1e200, 1 / 3.0}) {
        std::vector<Decimal> expected;
        for (const double count : {1.0, 3.1e-40, 4.0, 13.0})
            expected.push_back(Decimal::from_double(count * scale));
        const Cluster first = pieces::scan(Graph::grid(1, 4), cases, expected, {.replicates = 0}).at(0);
        EXPECT_THAT(first.vertices, testing::ElementsAre(0)) << scale;
        EXPECT_EQ(first.cases, 9);
        EXPECT_NEAR(first.expected, 1, 1e-12);
        EXPECT_NEAR(first.llr, 9 * std::log(9.0) + 9 * std::log(9 / 17.0), 1e-12);
        EXPECT_EQ(first.p, std::nullopt);
    }
}

TEST(Scan, AMapWithOneRateHasNoCluster) {
    EXPECT_THAT((DiseaseMap{Graph::grid(1, 3), {1, 2, 7}, {3, 6, 21}}.scan()), testing::IsEmpty());
    EXPECT_THAT((DiseaseMap{Graph::grid(1, 3), {0, 0, 0}, {0, 0, 0}}.scan()), testing::IsEmpty());
    EXPECT_THAT(DiseaseMap{}.scan(), testing::IsEmpty());
}

TEST(Scan, BadArgumentsAreRefusedWithTheirCause) {
    const auto expect_refused = [](std::vector<long long> cases, std::vector<long long> people,
                                   const pieces::ScanOptions& options, const std::string& cause) {
        const DiseaseMap map{Graph::grid(1, 2), std::move(cases), std::move(people), options};
        EXPECT_THAT([&] { return map.scan(); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    };
    expect_refused({1}, {1, 1}, {}, "1 counts of cases were given for 2 vertices");
    expect_refused({1, 4'000'000'000}, {1, 1}, {}, R"(vertex "2" takes the cases past the limit)");
    expect_refused({1, 2}, {1, 1}, {.most_share = 10}, "a tenth is most_share=0.1");
    expect_refused({1, 2}, {1, 1}, {.top = 0}, "at least 1");
    expect_refused({1, 2}, {1, 1}, {.windows = {{2, {0}, {0}}}}, "1 coordinates were given");
    expect_refused({1, 2}, {1, 1}, {.windows = {{2, {0, NAN}, {0, 0}}}}, R"(vertex "2" is at nan)");
}

}  // namespace
}  // namespace cutwork::test
