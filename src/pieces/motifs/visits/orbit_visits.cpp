// The orbits of a graph whose degrees are all low, by a visit to each graphlet.

#include <algorithm>
#include <numeric>

#include "pieces/motifs/motifs.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// The orbits of a graphlet whose vertices are in some order.
struct OrderedOrbits {
    struct OfEdge {
        std::uint8_t one;
        std::uint8_t other;
        std::uint8_t orbit;
    };

    std::array<std::uint8_t, largest_graphlet> of_vertices{};
    std::uint8_t edge_count = 0;
    std::array<OfEdge, code_bits(largest_graphlet, false)> of_edges{};
};

/// `order` has the graphlet's vertex for each place.
OrderedOrbits ordered_orbits(const Graphlet& graphlet, const SmallGraph& graph,
                             const SmallGraph::Order& order) {
    OrderedOrbits orbits;
    SmallGraph::Order places{};
    for (std::uint8_t place = 0; place != graph.size; ++place) {
        orbits.of_vertices.at(place) = graphlet.vertex_orbits[order[place]];
        places[order[place]] = place;
    }
    for (unsigned u = 0; u < graph.size && graph.size > 2; ++u) {
        for (unsigned v = 0; v < u; ++v) {
            if (!graph.has_arc(u, v)) continue;
            orbits.of_edges.at(orbits.edge_count) = {places[u], places[v],
                                                     graphlet.edge_orbits[orbits.edge_count]};
            ++orbits.edge_count;
        }
    }
    return orbits;
}

/// Each vertex of a piece touches an earlier one, so its code also tells its size.
std::vector<OrderedOrbits> orbits_by_code() {
    std::vector<OrderedOrbits> table(std::size_t{1} << code_bits(largest_graphlet, false));
    for (const Graphlet& graphlet : graphlets()) {
        const SmallGraph graph = from_graph6(graphlet.graph6);
        for_each_order(graph.size, [&](const SmallGraph::Order& order) {
            table[encode(graph.relabelled(order), false)] = ordered_orbits(graphlet, graph, order);
        });
    }
    return table;
}

/// Consecutive vertices that no edge leaves. Each thread adds only to the rows of its own block.
struct VertexBlock {
    Vertex first = 0;
    Vertex end = 0;
    double graphlets = 0;  ///< About how many, counted as if the graph were a tree.
};

std::vector<VertexBlock> blocks_of(const Graph& graph, unsigned size) {
    constexpr Vertex least_block = 4096;
    std::vector<VertexBlock> blocks(1);
    Vertex reach = 0;
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
        if (reach < vertex && vertex - blocks.back().first >= least_block)
            blocks.push_back({.first = vertex});
        std::size_t onward = 0;
        for (const Vertex neighbour : graph.neighbours(vertex)) {
            onward += graph.neighbours(neighbour).size() - 1;
            reach = std::max(reach, neighbour);
        }
        // The paths, forks and stars that have the vertex in the middle.
        const auto d = static_cast<double>(graph.neighbours(vertex).size());
        const auto s = static_cast<double>(onward);
        blocks.back().graphlets +=
            size == 4 ? s * d / 2 + d * d * d / 6 : s * (s + d * d) / 2 + d * d * d * d / 24;
        blocks.back().end = vertex + 1;
    }
    return blocks;
}

bool visits_pay(const Graph& graph, std::span<const VertexBlock> blocks, unsigned size, bool of_edges,
                const Monitor& monitor) {
    double all = 0;
    double longest = 0;
    for (const VertexBlock& block : blocks) {
        all += block.graphlets * timings::visited_graphlet(of_edges);
        longest = std::max(longest, block.graphlets * timings::visited_graphlet(of_edges));
    }
    const double formulas = timings::orbits_of_sparse_graph(size, static_cast<double>(graph.edge_count()));
    constexpr double too_short_to_share = 1e-3;
    return all < formulas && (longest < too_short_to_share || longest < formulas / monitor.threads());
}

/// Finds an edge's row. The edges go by their lesser ends, and then by their greater.
class EdgeRows {
public:
    explicit EdgeRows(const Graph& graph) : graph_(graph) {
        std::size_t rows = 0;
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
            rows += neighbours_from(vertex, vertex);
            ends_.push_back(rows);
        }
    }

    [[nodiscard]] std::size_t of(Vertex one, Vertex other) const {
        return ends_[std::min(one, other)] - neighbours_from(std::min(one, other), std::max(one, other));
    }

private:
    [[nodiscard]] std::size_t neighbours_from(Vertex vertex, Vertex least) const {
        return std::ranges::count_if(graph_.neighbours(vertex), [&](Vertex other) { return other >= least; });
    }

    const Graph& graph_;
    std::vector<std::size_t> ends_;
};

}  // namespace

std::optional<Orbits> visit_orbits(const Network& network, unsigned size, bool of_edges, Monitor& monitor) {
    const Graph& graph = network.graph();
    const std::vector<VertexBlock> blocks = blocks_of(graph, size);
    if (!visits_pay(graph, blocks, size, of_edges, monitor)) return std::nullopt;

    static const std::vector<OrderedOrbits> by_code = orbits_by_code();
    const std::size_t columns = orbit_columns(size, of_edges);
    const std::size_t cells = columns * (of_edges ? graph.edge_count() : graph.vertex_count());
    monitor.require_memory(static_cast<double>(8 * cells + 16 * graph.vertex_count()), "the orbits");
    Orbits orbits{.columns = columns, .table = std::vector<std::uint64_t>(cells)};
    std::uint64_t* table = orbits.table.data();
    const auto visit_all = [&](const auto& add) {
        const auto visit = [&](PieceWalker& walker, std::size_t block) {
            walker.walk(blocks[block].first, blocks[block].end, INT64_MAX, [&](StemCode code, auto piece) {
                if constexpr (decltype(piece)::extent > 1 && decltype(piece)::extent <= largest_graphlet)
                    add(by_code[code], piece);
            });
        };
        std::optional<detail::ThreadPool> pool;
        if (blocks.size() > 1) pool.emplace(monitor);
        Workers(monitor, pool ? &*pool : nullptr)
            .reporting()
            .for_each<PieceWalker>(blocks.size(), visit, network, size, monitor);
    };
    if (of_edges) {
        const EdgeRows rows(graph);
        visit_all([&](const OrderedOrbits& found, auto piece) {
            for (const auto [one, other, orbit] : std::span(found.of_edges).first(found.edge_count))
                ++table[rows.of(piece[one], piece[other]) * columns + orbit];
        });
    } else {
        visit_all([table, columns](const OrderedOrbits& found, auto piece) {
            for (std::size_t place = 0; place < piece.size(); ++place)
                ++table[piece[place] * columns + found.of_vertices[place]];
        });
    }
    return orbits;
}

}  // namespace cutwork::pieces::motifs
