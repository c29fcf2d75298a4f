// What planning promises about memory, seeds, its own cost and checkpoints. Every figure that these tests
// depend on is counted in steps or bytes, so they hold at any speed.

#include <regex>

#include <gmock/gmock.h>

#include "pieces/planning/chooser.hpp"
#include "pieces/queries/trial.hpp"
#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/link_cache.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::uint64_t megabyte = 1 << 20;

Graph long_path(Vertex vertices) {
    std::vector<Edge> edges;
    for (Vertex vertex = 1; vertex < vertices; ++vertex) edges.emplace_back(vertex - 1, vertex);
    return Graph::from_edges(vertices, edges);
}

/// Grown by preferential attachment, so that it has hubs.
Graph scale_free(std::mt19937_64& random, Vertex vertices, int edges_each) {
    std::vector<Edge> edges = {{0, 1}};
    for (Vertex vertex = 2; vertex < vertices; ++vertex) {
        const std::size_t earlier = edges.size();
        for (int added = 0; added < edges_each; ++added) {
            const Edge edge = edges[random() % earlier];
            edges.emplace_back(vertex, random() % 2 == 0 ? edge.first : edge.second);
        }
    }
    return Graph::from_edges(vertices, edges);
}

/// The bytes that a count's refusal says it would need.
std::uint64_t need_named(const Graph& graph, const CountOptions& options) {
    try {
        static_cast<void>(count(graph, options));
    } catch (const MemoryLimitError& error) {
        if (std::cmatch found; std::regex_search(error.what(), found, std::regex("about ([0-9.]+) ([KM])B")))
            return static_cast<std::uint64_t>(std::stod(found[1]) * (found[2] == "K" ? 1024 : megabyte));
        ADD_FAILURE() << error.what();
    }
    return 0;
}

std::string last_explanation(const Graph& graph, SampleOptions options) {
    std::string last;
    options.explain = true;
    options.seed = 1;
    options.control.on_notice = [&](std::string_view notice) { last = notice; };
    EXPECT_EQ(sample(graph, options).size(), options.samples);
    return last;
}

TEST(MemoryLimit, CoversEveryWorkersCache) {
    std::mt19937_64 random(1);
    const Graph dense = test::random_graph(random, 400, 0.5, true);
    const search::Footprint footprint(dense);
    for (const std::uint64_t limit : {3 * megabyte, 20 * megabyte, 60 * megabyte}) {
        const Monitor monitor({.threads = 64, .memory_limit = limit});
        const std::size_t cache = footprint.cache_words(monitor) * sizeof(search::LinkWord);
        EXPECT_LT(footprint.workers(monitor) * cache, limit);
        EXPECT_LT(footprint.workers(monitor), 64U);
    }
    EXPECT_EQ(footprint.workers(Monitor({.threads = 64, .memory_limit = 8192 * megabyte})), 64U);
}

TEST(MemoryLimit, ANeedThatIsNamedIsEnoughForTheSameCount) {
    std::mt19937_64 random(2);
    const std::vector<std::pair<Graph, CountOptions>> questions = {
        {test::random_graph(random, 70, 0.5, true), {.sizes = 5, .method = Method::search}},
        {long_path(50'000), {.sizes = 6}},
        {Graph::grid(11, 11), {.total_only = true}}};
    for (auto [graph, options] : questions) {
        const Count unlimited = count(graph, options).total();
        options.control = {.threads = 8, .memory_limit = 30'000};
        options.control.memory_limit = need_named(graph, options);
        EXPECT_EQ(count(graph, options).total(), unlimited) << graph.vertex_count();
    }
}

TEST(MemoryLimit, SaysWhereNoLimitWouldHelp) {
    const Control little{.memory_limit = megabyte};
    const auto hopeless = ThrowsMessage<MemoryLimitError>(HasSubstr("no limit would help"));
    const Graph wide = Graph::grid(60, 60);
    EXPECT_THAT([&] { return count(wide, {.total_only = true, .control = little}); }, hopeless);
    EXPECT_THAT([&] { return count(wide, {.sizes = 1500, .exclude = {7}, .control = little}); }, hopeless);
}

TEST(MemoryLimit, RefusesAGraphThatThereIsNoRoomToPlanFor) {
    const Control little{.memory_limit = megabyte};
    const Graph grid = Graph::grid(300, 300);
    EXPECT_THAT([&] { return count(grid, {.total_only = true, .control = little}); },
                ThrowsMessage<MemoryLimitError>(HasSubstr("even starting the work would need about")));
    EXPECT_THROW(PieceStream(grid, {.sizes = 5, .control = little}), MemoryLimitError);
    // Shapes need no memory in proportion to the grid.
    EXPECT_EQ(count(grid, {.sizes = 2, .control = little}).total(), 2U * 299 * 300);
}

TEST(SeededSamples, AreTheSameOrRefusedWhateverTheMemoryAndThreads) {
    const Graph grid = Graph::grid(8, 8);
    SampleOptions options{.sizes = 14, .samples = 2, .seed = 1};
    const std::vector<Piece> expected = sample(grid, options);
    int answered = 0;
    for (const std::uint64_t limit : {megabyte / 4, megabyte, 2 * megabyte, 4 * megabyte, 64 * megabyte}) {
        options.control = {.threads = 1 + static_cast<unsigned>(limit / megabyte % 5), .memory_limit = limit};
        try {
            EXPECT_EQ(sample(grid, options), expected) << limit;
            ++answered;
        } catch (const MemoryLimitError&) {
            EXPECT_LT(limit, 64 * megabyte);
        }
    }
    EXPECT_GT(answered, 0);
}

TEST(Draws, ArePricedSoThatManyDoNotGoToASlowSearch) {
    std::mt19937_64 random(3);
    EXPECT_THAT(last_explanation(test::random_graph(random, 300, 0, true), {.samples = 200}),
                HasSubstr("chose sweep"));
    EXPECT_THAT(last_explanation(scale_free(random, 3000, 4), {.sizes = 5, .samples = 4000}),
                HasSubstr("by rejection"));
    // Shapes make the count of this one instant, but its pieces are not numbered by shape.
    EXPECT_THAT(last_explanation(Graph::grid(60, 60), {.sizes = 9, .samples = 10}),
                HasSubstr("by rejection"));
}

TEST(Draws, ByQuickRejectionComeBeforeALongPlan) {
    std::mt19937_64 random(2);
    std::vector<Vertex> order(100);
    std::vector<Edge> cubic;
    for (Vertex vertex = 0; vertex < order.size(); ++vertex) {
        order[vertex] = vertex;
        std::swap(order[vertex], order[random() % (vertex + 1)]);
        cubic.emplace_back(vertex, (vertex + 1) % order.size());
    }
    for (std::size_t pair = 0; pair < order.size(); pair += 2)
        cubic.emplace_back(order[pair], order[pair + 1]);
    std::string said;
    const Control control{.on_notice = [&](std::string_view notice) { said += notice; }};
    static_cast<void>(
        sample(Graph::from_edges(100, cubic), {.sizes = 22, .seed = 1, .explain = true, .control = control}));
    EXPECT_THAT(said, testing::AllOf(HasSubstr("by rejection"), testing::Not(HasSubstr("choosing again"))));
}

/// A narrow graph with hubs, which are too busy for the small graphs of the twin to have.
TEST(BestAroundHubs, AreTheHeaviestOfAllThatAreListed) {
    std::mt19937_64 random(5);
    for (int round = 0; round < 12; ++round) {
        constexpr Vertex vertices = 160;
        std::vector<Edge> edges = {{0, 1}};
        std::vector<Decimal> weights(vertices);
        for (Decimal& weight : weights) weight = static_cast<int>(random() % 100) - 70;
        for (Vertex vertex = 2; vertex < vertices; ++vertex) {
            edges.emplace_back(random() % (1 + round % 2), vertex);
            if (random() % 3 == 0) edges.emplace_back(vertex - 1, vertex);
        }
        const Graph graph = Graph::from_edges(vertices, edges);
        const Sizes sizes = Sizes::between(1 + round % 3, 3);
        std::vector<Decimal> expected;
        list(graph, {.sizes = sizes}, [&](std::span<const Vertex> piece) {
            Decimal& sum = expected.emplace_back();
            for (const Vertex vertex : piece) sum = sum + weights[vertex];
            return true;
        });
        std::ranges::partial_sort(expected, expected.begin() + 25, std::greater());
        expected.resize(25);
        for (const Method method : {Method::search, Method::sweep}) {
            std::vector<Decimal> found;
            for (const BestPiece& piece : top(graph, weights, 25, {.sizes = sizes, .method = method}))
                found.push_back(piece.weight);
            EXPECT_EQ(found, expected) << "round " << round << " by " << to_string(method);
        }
    }
}

TEST(Planning, PlansNoSweepForASearchThatWouldBeOverFirst) {
    Monitor monitor;
    const std::vector<EngineChoice> choices =
        choose(Domain(long_path(100'000), 10, {}, {}), {}, false, monitor);
    EXPECT_EQ(choices.at(0).method, Method::search);
    EXPECT_FALSE(choices.at(0).sweep_estimate.has_value());
}

TEST(Planning, LeavesACheckpointIfItIsStopped) {
    const test::ScratchFolder folder;
    const CountOptions options{.sizes = 10, .checkpoint = Checkpoint{folder.path("count")}};
    CountOptions stopped = options;
    stopped.control.should_stop = [] { return true; };
    EXPECT_THROW(static_cast<void>(count(Lattice::square, stopped)), Cancelled);
    ASSERT_TRUE(std::filesystem::exists(options.checkpoint->path));

    EXPECT_THAT([&] { return count(Lattice::hex, options); },
                ThrowsMessage<InputError>(HasSubstr("another problem")));
    EXPECT_THROW(static_cast<void>(count(Lattice::square, stopped)), Cancelled);
    EXPECT_EQ(count(Lattice::square, options).total(), 36446U);
}

}  // namespace
}  // namespace cutwork::pieces
