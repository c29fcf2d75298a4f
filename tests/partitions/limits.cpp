#include <gmock/gmock.h>

#include "cutwork/error.hpp"
#include "cutwork/partitions.hpp"

namespace cutwork::partitions {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(PartitionLimits, AHopelessCountIsRefusedBeforeItFillsMemory) {
    const auto attempt = [](std::size_t side, const Constraints& wanted) {
        return
            [=] { return count(Graph::grid(side, side), wanted, {.control = {.memory_limit = 1U << 30U}}); };
    };
    const auto is_refused = ThrowsMessage<MemoryLimitError>(HasSubstr("out of reach"));
    EXPECT_THAT(attempt(9, {.parts = 9, .tolerance = 0}), is_refused);
    EXPECT_THAT(attempt(16, {.parts = 5}), is_refused);
}

TEST(PartitionLimits, ACountThatIsLargeEnoughToBeJudgedStillRuns) {
    EXPECT_EQ(count(Graph::grid(10, 10), {.parts = 2, .tolerance = 0}), 49852157614583644U);
}

TEST(PartitionLimits, AGraphOfAnyWidthIsAnsweredWhereThereIsNoChoice) {
    const Graph grid = Graph::grid(40, 40);
    const std::vector<std::pair<Constraints, std::size_t>> cuts_of = {{{.parts = 1}, 0},
                                                                      {{.least = 801}, 0},
                                                                      {{.most_cuts = 0}, 0},
                                                                      {{.parts = 1600}, 3120},
                                                                      {{.most = 1}, 3120}};
    for (const auto& [wanted, cuts] : cuts_of) {
        EXPECT_EQ(count(grid, wanted), 1U);
        EXPECT_EQ(count_by_cuts(grid, wanted).at(0).cuts, cuts);
        const std::optional<Partition> sole = best(grid, wanted);
        EXPECT_EQ(sole.value_or(Partition{.cuts = 1}).cuts, cuts);
        EXPECT_THAT(sample(grid, wanted, {.samples = 2}), testing::ElementsAre(sole, sole));
        PartitionStream stream(grid, wanted);
        EXPECT_EQ(stream.next(), sole);
        EXPECT_EQ(stream.next(), std::nullopt);
    }
    for (const Constraints& wanted : {Constraints{.parts = 1600, .most_cuts = 3000},
                                      {.parts = 9, .most_cuts = 7},
                                      {.most = 800, .most_cuts = 0},
                                      {.parts = 3, .tolerance = 0}})
        EXPECT_EQ(count(grid, wanted), 0U);
}

}  // namespace
}  // namespace cutwork::partitions
