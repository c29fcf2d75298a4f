#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <gmock/gmock.h>

#include "cutwork/pieces.hpp"
#include "pieces/census/twin.hpp"
#include "pieces/motifs/motifs.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

Shape shape_in(const test::Arcs& arcs, const std::string& name, bool directed) {
    return {name, directed ? std::optional(arcs.arcs) : std::nullopt};
}

std::vector<Piece> listed(const Graph& graph, const ListOptions& options) {
    std::vector<Piece> found;
    list(graph, options, [&](std::span<const Vertex> piece) {
        found.emplace_back(piece.begin(), piece.end());
        return true;
    });
    std::ranges::sort(found);
    return found;
}

/// Every shape of so many vertices that a seeded graph has, with its pieces.
template <class Check>
void for_each_shape(int graphs, std::size_t vertices, std::size_t size, bool directed, const Check& check) {
    std::mt19937_64 random(100 * vertices + size);
    for (int round = 0; round < graphs; ++round) {
        const test::Arcs arcs = test::random_arcs(random, vertices);
        for (const auto& [shape, pieces] : test::pieces_by_shape(arcs, size, directed)) {
            SCOPED_TRACE(shape + " in " + arcs.to_string());
            check(arcs.graph(), shape_in(arcs, shape, directed), pieces);
        }
    }
}

/// Pearson's statistic, in standard deviations above what uniform draws would give. Infinite for a stranger.
double excess_over_uniform(const std::vector<Piece>& drawn, const std::vector<Piece>& all) {
    std::map<Piece, double> times;
    for (const Piece& piece : all) times[piece] = 0;
    for (const Piece& piece : drawn) ++times[piece];
    if (times.size() != all.size()) return INFINITY;
    const double expected = static_cast<double>(drawn.size()) / static_cast<double>(all.size());
    double chi_squared = 0;
    for (const auto& [piece, seen] : times) chi_squared += std::pow(seen - expected, 2) / expected;
    const auto freedom = static_cast<double>(all.size());
    return (chi_squared - freedom) / std::sqrt(2 * freedom);
}

TEST(OneShape, IsListedAsByEverySubsetClassified) {
    const auto check = [](const Graph& graph, const Shape& shape, const std::vector<Piece>& pieces) {
        ASSERT_EQ(listed(graph, {.shape = shape}), pieces);
    };
    for (std::size_t size = 1; size <= 5; ++size) {
        for_each_shape(30, 10, size, false, check);
        for_each_shape(15, 9, size, true, check);
    }
    for_each_shape(12, 9, 6, false, check);
    for_each_shape(4, 9, 7, false, check);
    for_each_shape(2, 9, 8, false, check);
}

TEST(OneShape, KeepsToForcedVerticesAndBudgets) {
    const auto check = [](const Graph& graph, const Shape& shape, const std::vector<Piece>& pieces) {
        Budget budget{.least = 3, .most = 5};
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
            budget.costs.emplace_back(vertex % 3);
        for (const Piece& include :
             {Piece(), Piece{pieces[0][0]}, Piece{pieces[0][1], pieces.back().back()}}) {
            std::vector<Piece> expected = pieces;
            const Vertex excluded = std::ranges::count(include, 4) == 0 ? 4 : 11;
            std::erase_if(expected, [&](const Piece& piece) {
                Vertex cost = 0;
                for (const Vertex vertex : piece) cost += vertex % 3;
                const auto holds = [&](Vertex vertex) { return std::ranges::count(piece, vertex) != 0; };
                return cost < 3 || cost > 5 || holds(excluded) || !std::ranges::all_of(include, holds);
            });
            if (std::ranges::count(include, excluded) != 0) continue;
            ASSERT_EQ(
                listed(graph, {.include = include, .exclude = {excluded}, .budget = budget, .shape = shape}),
                expected);
            const std::vector<Piece> drawn = sample(graph, {.include = include,
                                                            .exclude = {excluded},
                                                            .samples = 20,
                                                            .seed = 1,
                                                            .budget = budget,
                                                            .shape = shape});
            ASSERT_EQ(drawn.size(), expected.empty() ? 0 : 20);
            for (const Piece& piece : drawn) ASSERT_TRUE(std::ranges::binary_search(expected, piece));
        }
    };
    for (const bool directed : {false, true}) for_each_shape(8, 12, 4, directed, check);
}

TEST(OneShape, IsSampledUniformly) {
    const auto check = [](const Graph& graph, const Shape& shape, const std::vector<Piece>& pieces) {
        const std::size_t samples = 100 * pieces.size();
        const std::vector<Piece> drawn =
            sample(graph, {.samples = samples, .seed = 1, .control = {.threads = 1}, .shape = shape});
        ASSERT_EQ(drawn.size(), samples);
        ASSERT_LT(excess_over_uniform(drawn, pieces), 7);
    };
    for (std::size_t size = 2; size <= 5; ++size) for_each_shape(8, 9, size, false, check);
    for (std::size_t size = 3; size <= 4; ++size) for_each_shape(6, 9, size, true, check);
}

/// A sample of a small graph may end by rank, so the proposal is also tried alone. The same test must see a
/// bias.
TEST(OneShape, ProposalsAreUniformOnAnyThreads) {
    std::mt19937_64 random(4);
    std::vector<Edge> edges = test::random_arcs(random, 8).arcs;
    for (Vertex twin = 8; twin < 12; ++twin) edges.insert(edges.end(), {{0, twin}, {3, twin}, {5, twin}});
    const test::Arcs arcs{12, edges};
    detail::Monitor monitor({.threads = 3});
    detail::ThreadPool pool(monitor);
    const motifs::RankedGraph graph(motifs::Network(arcs.graph()), monitor);
    for (const auto& [shape, pieces] : test::pieces_by_shape(arcs, 5, false)) {
        const motifs::ShapePlan plan(motifs::from_graph6(shape), false);
        const motifs::ShapeProposal proposal(graph, plan, {monitor, &pool});
        EXPECT_EQ(proposal.attempt(100, 1, {monitor, &pool}).pieces,
                  proposal.attempt(100, 1, {monitor, nullptr}).pieces);
        std::vector<Piece> drawn;
        for (std::uint64_t seed = 0; drawn.size() < 300 * pieces.size(); ++seed)
            std::ranges::copy(proposal.attempt(2000, seed, {monitor, nullptr}).pieces,
                              std::back_inserter(drawn));
        for (Piece& piece : drawn) std::ranges::sort(piece);
        EXPECT_LT(excess_over_uniform(drawn, pieces), 5) << shape;
        const Vertex first = pieces[0][0];
        std::size_t seen = 0;
        std::erase_if(drawn, [&](const Piece& piece) { return piece[0] == first && ++seen % 2 == 0; });
        if (pieces.size() > 20 && pieces.front()[0] != pieces.back()[0]) {
            EXPECT_GT(excess_over_uniform(drawn, pieces), 5) << shape;
        }
    }
}

TEST(OneShape, IsFoundAmongFarTooManyPiecesToList) {
    constexpr Vertex leaves = 100'000;
    std::vector<Edge> edges = {{1, 2}, {2, 3}, {1, 3}};
    for (Vertex leaf = 1; leaf <= leaves; ++leaf) edges.emplace_back(0, leaf);
    const Graph graph = Graph::from_edges(leaves + 1, edges);
    EXPECT_EQ(listed(graph, {.sizes = 4, .shape = Shape{"clique"}}), (std::vector<Piece>{{0, 1, 2, 3}}));
    EXPECT_EQ(listed(graph, {.sizes = 6, .shape = Shape{"path"}}).size(), 0);
    EXPECT_EQ(listed(graph, {.shape = Shape{"lollipop"}}).size(), leaves - 3);
    EXPECT_EQ(listed(graph, {.include = {0, 7}, .shape = Shape{"lollipop"}}),
              (std::vector<Piece>{{0, 1, 2, 3, 7}}));
    EXPECT_EQ(sample(graph, {.shape = Shape{"diamond"}}).size(), 0);
    for (const Piece& star : sample(graph, {.sizes = 8, .samples = 10, .seed = 1, .shape = Shape{"star"}}))
        EXPECT_TRUE(star.size() == 8 && star[0] == 0 && star[2] > 3);
}

TEST(OneShape, GoesOnAfterItIsCancelled) {
    const Graph graph = Graph::grid(40, 40, {.lattice = Lattice::king});
    bool stop = false;
    PieceStream stream(graph, {.control = {.should_stop = [&] { return stop; }}, .shape = Shape{"house"}});
    stop = true;
    std::vector<Piece> found;
    for (bool is_done = false; !is_done;) {
        try {
            const std::span<const Vertex> piece = stream.next();
            is_done = piece.empty();
            if (!is_done) found.emplace_back(piece.begin(), piece.end());
        } catch (const Cancelled&) {
            continue;
        }
    }
    std::ranges::sort(found);
    EXPECT_EQ(found, listed(graph, {.shape = Shape{"house"}}));
}

TEST(OneShape, IsKnownByEveryNameThatACensusPrints) {
    std::mt19937_64 random(9);
    for (int round = 0; round < 8; ++round) {
        const test::Arcs arcs = test::random_arcs(random, 9);
        const CensusOptions options{.sizes = Sizes::between(1, 5)};
        for (const bool directed : {false, true}) {
            const Census counted =
                directed ? directed_census(9, arcs.arcs, options) : census(arcs.graph(), options);
            for (const ShapeCount& row : counted.shapes) {
                for (const std::string& name :
                     {row.name, row.graphlet ? "G" + std::to_string(*row.graphlet) : ""}) {
                    if (name.empty()) continue;
                    EXPECT_EQ(
                        listed(arcs.graph(), {.sizes = row.size, .shape = shape_in(arcs, name, directed)})
                            .size(),
                        row.count)
                        << name;
                }
            }
        }
    }
}

TEST(OneShape, NamesTheDirectedMotifs) {
    const std::map<std::string, test::Arcs> motifs = {{"feed-forward", {3, {{2, 1}, {1, 0}, {2, 0}}}},
                                                      {"bi-fan", {4, {{0, 1}, {0, 2}, {3, 1}, {3, 2}}}},
                                                      {"bi-parallel", {4, {{3, 1}, {3, 2}, {1, 0}, {2, 0}}}},
                                                      {"feedback", {3, {{0, 2}, {2, 1}, {1, 0}}}},
                                                      {"chain", {4, {{3, 1}, {1, 2}, {2, 0}}}},
                                                      {"fan-in", {4, {{3, 1}, {2, 1}, {0, 1}}}},
                                                      {"fan-out", {3, {{1, 0}, {1, 2}}}}};
    for (const auto& [name, motif] : motifs) {
        for (const auto& [other, arcs] : motifs) {
            if (arcs.vertices != motif.vertices) continue;
            EXPECT_EQ(listed(arcs.graph(), {.sizes = motif.vertices, .shape = Shape{name, arcs.arcs}}).size(),
                      name == other ? 1 : 0)
                << name;
        }
    }
}

TEST(OneShape, RefusesWhatNamesNoOneShape) {
    const auto refuses = [](const ListOptions& options, const char* cause) {
        EXPECT_THAT([&] { return listed(Graph::grid(1, 3), options); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    };
    refuses({.shape = Shape{"blob"}}, "is not a shape");
    refuses({.shape = Shape{""}}, "is not a shape");
    refuses({.shape = Shape{"cycle"}}, "needs one size from 3 to 8");
    refuses({.sizes = 9, .shape = Shape{"cycle"}}, "needs one size from 3 to 8");
    refuses({.sizes = 5, .shape = Shape{"diamond"}}, "has 4 vertices");
    refuses({.shape = Shape{"B_"}}, "not connected");
    refuses({.shape = Shape{"bi-fan"}}, "is directed");
    refuses({.shape = Shape{"paw", std::vector<Edge>{{0, 1}, {2, 1}}}}, "is undirected");
    refuses({.shape = Shape{"021U", std::vector<Edge>{{0, 1}}}}, "are not its edges");
    refuses({.method = Method::sweep, .shape = Shape{"paw"}}, "sweep");
}

TEST(DataOneShape, TheWormHas3184BiFans) {
    const GraphFile worm =
        read_graph(test::data_file("networks/celegansneural-directed.edges"), {.keep_arcs = true});
    std::vector<Piece> found = listed(worm.graph, {.shape = Shape{"bi-fan", worm.arcs}});
    EXPECT_EQ(found.size(), 3184);
    EXPECT_EQ(std::ranges::adjacent_find(found), found.end());
}

}  // namespace
}  // namespace cutwork::pieces
