#include <gmock/gmock.h>

#include "cutwork/error.hpp"
#include "frontier/diagram/semirings.hpp"
#include "frontier/diagram/sweeper.hpp"
#include "partitions/queries/stored_layer.hpp"
#include "support/files.hpp"

namespace cutwork::partitions {
namespace {

TEST(PartitionCheckpoints, ALayerThatIsStoredAndReadAtEveryStepGivesTheSameCounts) {
    const Graph graph = Graph::grid(4, 5, {.lattice = pieces::Lattice::hex});
    for (const Constraints& wanted : {Constraints{},
                                      {.parts = 3},
                                      {.parts = 4, .least = 4, .most = 6},
                                      {.most = 3},
                                      {.parts = 3, .least = 5, .most_cuts = 16}}) {
        Monitor monitor;
        const Plan plan(pose(graph, wanted, monitor).value_or(Problem()), monitor);
        Model model(plan, {.by_cuts = true, .most_ticks = wanted.most_cuts}, false, monitor);
        const ExactCount semiring;
        const LayerCodec codec = codec_of(model, 50, monitor);
        Layer layer = root_layer(model.spec(), &semiring, model.budget());
        while (layer.step < plan.steps.size()) {
            Sweeper sweeper(model.spec(), &semiring, std::move(layer), model.budget(), monitor);
            sweeper.advance();
            const std::string bytes =
                stored::to_bytes([&](stored::ByteWriter& out) { codec.write(out, sweeper.layer()); });
            stored::ByteReader in(detail::open_bytes(bytes), "the layer");
            layer = codec.read(in);
        }
        const std::vector<Count> counts = counts_by_grade(layer.table, {0, 50});
        for (const CutCount& row : count_by_cuts(graph, wanted)) EXPECT_EQ(counts[row.cuts], row.count);
        EXPECT_EQ(total_count(layer.table), count(graph, wanted));
    }
}

/// No count is sure to outlast the first poll, so ever longer ones are asked until one is stopped with a
/// layer saved.
TEST(PartitionCheckpoints, AStoppedCountResumesAndAnotherQuestionIsRefused) {
    const test::ScratchFolder folder;
    for (std::size_t length = 12;; length *= 2) {
        const Graph graph = Graph::grid(length, 5);
        const Constraints wanted{.parts = 2, .tolerance = 0};
        CountOptions options{.checkpoint =
                                 pieces::Checkpoint{folder.path(std::to_string(length)), Seconds(0)}};
        options.control.should_stop = [&] { return std::filesystem::exists(options.checkpoint->path); };
        try {
            static_cast<void>(count(graph, wanted, options));
        } catch (const Cancelled&) {
            options.control = {};
            EXPECT_THROW(static_cast<void>(count(graph, {.parts = 2}, options)), InputError);
            EXPECT_EQ(count(graph, wanted, options), count(graph, wanted));
            return;
        }
    }
}

}  // namespace
}  // namespace cutwork::partitions
