#include <map>
#include <set>

#include <gtest/gtest.h>

#include "pieces/queries/trial.hpp"
#include "support/files.hpp"

namespace cutwork::pieces {
namespace {

/// Whole weights on a graph's vertices and edges, and the slow twin of `best` for them.
struct WeightedTwin {
    std::vector<int> vertices;
    std::map<Edge, int> edges;

    /// The weights are of few values or of many, and the edges lose, or some gain.
    WeightedTwin(const Graph& graph, std::mt19937_64& random) {
        const auto from = [&](int least, int most) {
            return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
        };
        const int range = random() % 2 == 0 ? 4 : 60;
        const int least_prize = random() % 2 == 0 ? 0 : -2 * range;
        const int most_gain = std::array{-1, 0, range / 2, range}[random() % 4];
        const bool has_few_prizes = random() % 2 == 0;
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
            vertices.push_back(has_few_prizes && random() % 2 == 0 ? 0 : from(least_prize, 2 * range));
            for (const Vertex other : graph.neighbours(vertex)) {
                if (other < vertex) edges[{other, vertex}] = from(-range, most_gain);
            }
        }
    }

    [[nodiscard]] std::vector<Decimal> weights(int sign) const {
        std::vector<Decimal> all;
        all.reserve(vertices.size());
        for (const int weight : vertices) all.emplace_back(sign * weight, -1);
        return all;
    }
    [[nodiscard]] std::vector<EdgeValue> values(int sign) const {
        std::vector<EdgeValue> all;
        all.reserve(edges.size());
        for (const auto& [ends, weight] : edges) all.push_back({ends, Decimal(sign * weight, -1)});
        return all;
    }

    /// Every edge that gains, and Prim's tree in which those are free.
    [[nodiscard]] int best_weight(const Piece& piece) const {
        const auto holds = [&](Vertex vertex) { return std::ranges::binary_search(piece, vertex); };
        int sum = 0;
        std::vector<std::pair<Edge, int>> inner;
        for (const Vertex vertex : piece) sum += vertices[vertex];
        for (const auto& [ends, weight] : edges) {
            if (!holds(ends.first) || !holds(ends.second)) continue;
            sum += std::max(weight, 0);
            inner.emplace_back(ends, std::min(weight, 0));
        }
        std::vector<bool> is_joined(vertices.size());
        is_joined[piece[0]] = true;
        for (std::size_t joined = 1; joined < piece.size(); ++joined) {
            const auto& [ends, weight] = *std::ranges::max_element(inner, {}, [&](const auto& edge) {
                return std::pair(is_joined[edge.first.first] != is_joined[edge.first.second], edge.second);
            });
            is_joined[ends.first] = is_joined[ends.second] = true;
            sum += weight;
        }
        return sum;
    }

    /// Whether the edges connect the vertices, and add up with them to the weight.
    [[nodiscard]] bool bears_out(const BestPiece& found, int sign) const {
        int sum = 0;
        for (const Vertex vertex : found.vertices) sum += vertices[vertex];
        for (const Edge& edge : found.edges) sum += edges.at(edge);
        const Graph links = Graph::from_edges(vertices.size(), found.edges);
        return found.weight == Decimal(sign * sum, -1) && links.edge_count() == found.edges.size() &&
               test::is_piece(links, found.vertices) &&
               links.component_count() == vertices.size() - found.vertices.size() + 1;
    }
};

TEST(BestWithEdges, AgreesWithTheTwinUnderEveryOption) {
    std::mt19937_64 random(24);
    for (int round = 0; round < 500; ++round) {
        const test::Trial trial(random, round % 3 == 1);
        SCOPED_TRACE(fmt::format("round {}: {}", round, trial.describe(Method::automatic)));
        const WeightedTwin twin(trial.graph, random);
        auto options = trial.options<BestOptions>(Method::automatic);
        options.minimize = round % 4 == 0;
        options.disjoint = trial.include.empty() && round % 5 == 0;
        const int sign = options.minimize ? -1 : 1;
        if (round % 2 == 0) options.edge_weights = twin.values(sign);
        if (round % 2 == 1) options.edge_costs = twin.values(-1);
        std::multimap<int, Piece, std::greater<>> left;
        for (const Piece& piece : trial.pieces) left.emplace(twin.best_weight(piece), piece);

        const std::size_t wanted = random() % 2 == 0 ? 1 : 2 + random() % 5;
        const std::vector<BestPiece> ranked = top(trial.graph, twin.weights(sign), wanted, options);
        for (const BestPiece& found : ranked) {
            ASSERT_EQ(std::ranges::count(left, found.vertices, &std::pair<const int, Piece>::second), 1);
            ASSERT_EQ(found.weight.to_string(), Decimal(sign * left.begin()->first, -1).to_string());
            ASSERT_TRUE(twin.bears_out(found, sign));
            std::erase_if(left, [&](const auto& entry) {
                return options.disjoint
                           ? std::ranges::find_first_of(entry.second, found.vertices) != entry.second.end()
                           : entry.second == found.vertices;
            });
        }
        ASSERT_TRUE(ranked.size() == wanted || left.empty());
    }
}

/// Asking for two pieces turns the reductions off, so that the first checks them on graphs too large for the
/// twin.
TEST(BestWithEdges, LosesNothingByItsReductions) {
    std::mt19937_64 random(25);
    for (int round = 0; round < 500; ++round) {
        const std::size_t size = 8 + random() % 28;
        const Graph graph = test::random_graph(
            random, size, static_cast<double>(2 + random() % 5) / static_cast<double>(size), false);
        const WeightedTwin twin(graph, random);
        BestOptions options{.edge_weights = twin.values(1)};
        for (auto left = random() % 2 * (random() % 6); left > 0; --left)
            options.include.push_back(static_cast<Vertex>(random() % size));
        const std::vector<BestPiece> two = top(graph, twin.weights(1), 2, options);
        const std::optional<BestPiece> one = best(graph, twin.weights(1), options);
        ASSERT_EQ(one.has_value(), !two.empty()) << round;
        if (!one) continue;
        ASSERT_EQ(one->weight.to_string(), two[0].weight.to_string()) << round;
        ASSERT_TRUE(twin.bears_out(*one, 1)) << round;
    }
}

TEST(BestWithEdges, HasAPieceAndABoundWhenStopped) {
    std::mt19937_64 random(26);
    for (int round = 0; round < 20; ++round) {
        const Graph sheet = Graph::grid(5, 6);
        const WeightedTwin twin(sheet, random);
        BestOptions options{.edge_weights = twin.values(1)};
        const Decimal optimum = best(sheet, twin.weights(1), options).value_or(BestPiece()).weight;
        BestSoFar known;
        options.on_best_so_far = [&](const BestSoFar& so_far) { known = so_far; };
        options.control.should_stop = [] { return true; };
        ASSERT_THROW(static_cast<void>(best(sheet, twin.weights(1), options)), Cancelled);
        ASSERT_EQ(known.pieces.size(), 1);
        EXPECT_TRUE(twin.bears_out(known.pieces[0], 1) && known.pieces[0].weight <= optimum &&
                    optimum <= known.bound);
    }
}

TEST(SteinerTree, UsesTheCheapestOfRepeatedEdges) {
    const std::vector<Edge> edges = {{0, 1}, {2, 1}, {1, 0}, {2, 2}, {2, 3}};
    const PrizeTree tree =
        steiner_tree(edges, std::vector{5.0, 0.0, 4.0, 0.5}, std::vector{2.0, 1.0, 1.5, 0.0, 1.0});
    EXPECT_EQ(tree.vertices, (Piece{0, 1, 2}));
    EXPECT_EQ(tree.edges, (std::vector<std::size_t>{1, 2}));
}

/// The hard instances are those that dapcstp takes over two seconds on.
void expect_published_trees(bool are_hard) {
    for (const auto& row : test::read_table(test::data_file("steiner/optima.tsv"))) {
        if (row[0] == "file" || (std::stod(row[4]) > 2) != are_hard) continue;
        const GraphFile file = read_graph(test::data_file("steiner/" + row[0]));
        const auto found = best(file.graph, file.weights("weight", Decimal(0)),
                                {.include = file.required, .edge_costs = file.edge_values});
        EXPECT_NEAR(std::stod(found.value_or(BestPiece()).weight.to_string()), std::stod(row[2]), 5e-4)
            << row[0];
    }
}

TEST(DataBest, HasThePublishedOptimaOfThePrizeCollectingTrees) {
    expect_published_trees(false);
}

TEST(SlowDataBest, HasThePublishedOptimaOfTheHardestTrees) {
    expect_published_trees(true);
}

TEST(DataBest, HasThePublishedModules) {
    const GraphFile mwcsr =
        read_graph(test::data_file("modules/gmwcs_edges.csv"), {.edge_attribute = "score"});
    const WeightedGraph nodes =
        read_weighted_graph(test::data_file("modules/gmwcs_nodes.csv"), mwcsr.graph, {.add_unknown = true});
    const auto found = best(nodes.graph, nodes.weights, {.edge_weights = mwcsr.edge_values});
    EXPECT_NEAR(std::stod(found.value_or(BestPiece()).weight.to_string()), 1296.41, 5e-3);

    const Graph network = read_graph(test::data_file("modules/lymphoma_edges.csv")).graph;
    const WeightedGraph scored =
        read_module_scores(test::data_file("modules/lymphoma_p.csv"), network, 0.001);
    const BestPiece lymphoma = best(network, scored.weights).value_or(BestPiece());
    EXPECT_EQ(lymphoma.vertices.size(), 46);
    EXPECT_NEAR(std::stod(lymphoma.weight.to_string()), 70.166, 5e-3);
}

}  // namespace
}  // namespace cutwork::pieces
