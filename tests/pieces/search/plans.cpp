#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include <gtest/gtest.h>

#include "cutwork/error.hpp"
#include "pieces/search/count/branch_counter.hpp"
#include "pieces/search/count/tree_size_estimator.hpp"
#include "pieces/search/fixtures.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

std::string bytes_of(const TreePartition& plan) {
    std::string bytes;
    ByteWriter out([&](std::string_view more) { bytes += more; });
    plan.write(out);
    out.flush();
    return bytes;
}

TreePartition plan_from(std::string_view bytes, const Problem& problem) {
    ByteReader in(
        [&](std::span<char> buffer) {
            const std::size_t size = bytes.copy(buffer.data(), buffer.size());
            bytes.remove_prefix(size);
            return size;
        },
        "plan");
    return TreePartition::read(in, problem);
}

double estimated_seconds(const Problem& problem, double rival_seconds) {
    return estimate(*prepare(problem, Goal::count, patient()), problem, rival_seconds, patient()).seconds;
}

/// The steps that each unit really takes.
std::vector<double> steps_by_unit(const Problem& problem, const TreePartition& plan) {
    BranchCounter counter(plan.space->graph(), patient());
    std::vector<double> steps;
    for (const Unit& unit : plan.units) {
        const double before = counter.partial().work().steps();
        plan.space->for_each_branch(problem, unit, counter.partial(),
                                    [&](const Branch& branch) { static_cast<void>(counter.total(branch)); });
        steps.push_back(counter.partial().work().steps() - before);
    }
    return steps;
}

TEST(SearchPlans, CountTheSameOnceStored) {
    std::mt19937_64 random(1);
    std::vector<Problem> problems = {of_size(Graph::grid(20, 20, {Lattice::triangle}), 12)};
    while (problems.size() < 50) problems.push_back(any_problem(random, 18));
    for (const Problem& problem : problems) {
        const TreePartition plan = plan_for(problem, 8);
        const TreePartition stored = plan_from(bytes_of(plan), problem);
        EXPECT_EQ(bytes_of(stored), bytes_of(plan_for(problem, 8))) << test::describe(problem);
        EXPECT_EQ(tally_of(problem, stored), tally_of(problem)) << test::describe(problem);
    }
}

// Cells 0 1 2 / 3 4 5 in rising order. Root 0 has the candidates 1, which has two free neighbours, and
// then 3. After it takes 1 the candidates 2 and 4 have one each, and 3 has none.
TEST(SearchPlans, KeepTheMeaningOfStoredUnits) {
    const Problem problem{.graph = Graph::grid(2, 3), .min_size = 1, .max_size = 4};
    const auto unit = [&](std::string_view path_from_and_to) {
        using namespace std::string_literals;
        return tally_of(problem,
                        plan_from("\0\6\0\1\2\3\4\5\1"s + std::string(path_from_and_to) + "\1", problem));
    };
    using namespace std::string_view_literals;
    EXPECT_EQ(unit("\0\3\6"sv), (Tally{3, 2, 1, 0}));      // Within 3 4 5.
    EXPECT_EQ(unit("\1\0\1\2"sv), (Tally{0, 1, 1, 1}));    // 03, 034, 0345.
    EXPECT_EQ(unit("\1\0\2\3"sv), (Tally{1, 0, 0, 0}));    // 0.
    EXPECT_EQ(unit("\2\0\0\0\1"sv), (Tally{0, 0, 1, 3}));  // 012, 0123, 0124, 0125.
    EXPECT_EQ(unit("\2\0\0\1\2"sv), (Tally{0, 0, 1, 2}));  // 014, 0134, 0145.
    EXPECT_EQ(unit("\2\0\0\2\4"sv), (Tally{0, 1, 1, 0}));  // 01, 013.
}

// A file's checksum is what catches damage. Behind it, a plan that reads must be safe to run, and each of its
// units must still be a part of the search tree, which cannot hold more pieces than there are.
TEST(SearchPlans, AreRefusedOrRunSafelyWhenDamaged) {
    std::mt19937_64 random(2);
    Problem cells = of_size(Graph::grid(5, 5), 10);
    cells.required = {6, 8};
    int refused = 0;
    int changed = 0;
    for (const Problem& problem : {cells, of_size(Graph::grid(9, 9), 8)}) {
        const Count pieces = listed_tally(problem)[0];
        const std::string whole = bytes_of(plan_for(problem, 2));
        EXPECT_THROW(static_cast<void>(plan_from(whole.substr(0, whole.size() - 1), problem)), InputError);
        for (int round = 0; round < 300; ++round) {
            std::string bytes = whole;
            bytes[random() % bytes.size()] = static_cast<char>(random() % 30);
            try {
                const TreePartition plan = plan_from(bytes, problem);
                Counter counter(problem, plan, patient());
                Count sum;
                for (std::size_t unit = 0; unit < plan.unit_count(); ++unit) {
                    const Count in_unit = counter.count(unit, 0, patient())[0];
                    ASSERT_LE(in_unit, pieces) << "round " << round << ", unit " << unit;
                    sum += in_unit;
                }
                changed += sum != pieces ? 1 : 0;
            } catch (const InputError&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 50);
    EXPECT_GT(changed, 20);
}

TEST(SearchPlans, ShareOutAHubAndForeseeTheWork) {
    std::mt19937_64 random(3);
    for (const Problem& problem : {of_size(with_hubs(random, 130, 1), 7), unbounded(Lattice::square, 15)}) {
        const std::vector<double> steps = steps_by_unit(problem, plan_for(problem, 16));
        const double whole = std::accumulate(steps.begin(), steps.end(), 0.0);
        EXPECT_LT(*std::max_element(steps.begin(), steps.end()), whole / 32);
        const double foreseen = estimated_seconds(problem, std::numeric_limits<double>::infinity());
        EXPECT_LT(std::abs(std::log(foreseen / timings::search_step / whole)), std::log(2));
    }
}

TEST(SearchPlans, DoNotRepeatTheWorkOfATreeForEachUnit) {
    std::mt19937_64 random(4);
    const Graph tree = test::random_graph(random, 2000, 0, true);
    for (const std::size_t size : {12, 40}) {
        const Problem problem = of_size(tree, size);
        const auto steps = [&](std::size_t shares) {
            const std::vector<double> each = steps_by_unit(problem, plan_for(problem, shares));
            return std::accumulate(each.begin(), each.end(), 0.0);
        };
        EXPECT_LT(steps(64), 4 * steps(1)) << size;
    }
}

TEST(SearchPlans, DoNotTakeALongPathForAnEndlessCount) {
    std::mt19937_64 random(5);
    const Graph path = test::shuffled(random, path_from_middle(30'000));
    for (const std::size_t size : {15'000, 29'990}) {
        const Problem problem = of_size(path, size);
        EXPECT_LT(estimated_seconds(problem, 1), 2) << size;
        EXPECT_EQ(tally_of(problem, 2), Tally{30'001 - size});
    }
}

TEST(SearchPlans, AreMadeAtOnceForACountThatWouldNeverEnd) {
    for (const std::size_t size : {60, 5000, 9900}) {
        const Problem problem = of_size(Graph::grid(100, 100), size);
        EXPECT_GT(estimated_seconds(problem, 1), 1e9) << size;
        EXPECT_GT(plan_for(problem, 2).unit_count(), 1) << size;
    }
}

}  // namespace
}  // namespace cutwork::pieces::search
