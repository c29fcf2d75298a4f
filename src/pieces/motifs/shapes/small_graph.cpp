#include "pieces/motifs/shapes/small_graph.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "graph/six_bits.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// Graph6 lists the upper triangle column by column, and a column depends only on the vertices placed so
/// far. So the greatest string is found by placing a vertex with the greatest column at each step, and
/// trying every tie.
class GreatestOrder {
public:
    explicit GreatestOrder(const SmallGraph& graph) : graph_(graph) {
        best_columns_.fill(-1);
        place(0, graph.all_vertices(), {});
    }

    [[nodiscard]] const SmallGraph::Order& order() const { return best_; }

private:
    using Columns = std::array<int, largest_shape>;

    /// `columns` has the column that each vertex would give if it came next.
    void place(unsigned placed, unsigned left, const Columns& columns) {
        if (left == 0) {
            best_ = order_;
            return;
        }
        int greatest = 0;
        for (unsigned rest = left; rest != 0; rest &= rest - 1)
            greatest = std::max(greatest, columns[std::countr_zero(rest)]);
        if (greatest < best_columns_[placed]) return;
        if (greatest > best_columns_[placed])
            std::fill(best_columns_.begin() + placed, best_columns_.end(), -1);
        best_columns_[placed] = greatest;

        unsigned tried = 0;
        for (unsigned rest = left; rest != 0; rest &= rest - 1) {
            const unsigned vertex = std::countr_zero(rest);
            if (columns[vertex] != greatest || has_twin_among(vertex, tried)) continue;
            tried |= 1U << vertex;
            order_[placed] = static_cast<std::uint8_t>(vertex);
            Columns longer{};
            for (unsigned other = 0; other < largest_shape; ++other)
                longer[other] = 2 * columns[other] + (graph_.has_arc(vertex, other) ? 1 : 0);
            place(placed + 1, left & ~(1U << vertex), longer);
        }
    }

    /// Swapping two vertices that have the same other neighbours changes nothing.
    [[nodiscard]] bool has_twin_among(unsigned vertex, unsigned others) const {
        for (; others != 0; others &= others - 1) {
            const unsigned other = std::countr_zero(others);
            if (((graph_.rows[vertex] ^ graph_.rows[other]) & ~(1U << vertex | 1U << other)) == 0)
                return true;
        }
        return false;
    }

    const SmallGraph& graph_;
    SmallGraph::Order order_{};
    SmallGraph::Order best_{};
    Columns best_columns_{};
};

/// The entries of the adjacency matrix, in the order in which the format lists them.
std::vector<std::pair<unsigned, unsigned>> listed_entries(unsigned size, bool directed) {
    std::vector<std::pair<unsigned, unsigned>> entries;
    entries.reserve(std::size_t{size} * size);
    for (unsigned u = 0; u < size; ++u) {
        for (unsigned v = 0; v < (directed ? size : u); ++v) entries.emplace_back(u, v);
    }
    return entries;
}

constexpr unsigned bits_a_letter = 6;
constexpr char zero_letter = '?';
constexpr char digraph_mark = '&';

}  // namespace

unsigned SmallGraph::arc_count() const {
    return std::popcount(std::bit_cast<std::uint64_t>(rows));
}

bool SmallGraph::connects(unsigned vertices) const {
    assert(vertices != 0);
    unsigned reached = vertices & -vertices;
    for (unsigned done = 0; done != reached;) {
        const unsigned next = std::countr_zero(reached & ~done);
        done |= 1U << next;
        reached |= rows[next] & vertices;
    }
    return reached == vertices;
}

SmallGraph SmallGraph::with_vertex(unsigned tails, unsigned heads) const {
    assert(size < largest_shape && (tails | heads) <= all_vertices());
    SmallGraph grown = *this;
    grown.rows[grown.size++] = static_cast<std::uint8_t>(heads);
    for (; tails != 0; tails &= tails - 1) grown.add_arc(std::countr_zero(tails), size);
    return grown;
}

SmallGraph SmallGraph::without_edge(unsigned u, unsigned v) const {
    SmallGraph thinned = *this;
    thinned.rows[u] &= static_cast<std::uint8_t>(~(1U << v));
    thinned.rows[v] &= static_cast<std::uint8_t>(~(1U << u));
    return thinned;
}

SmallGraph SmallGraph::undirected() const {
    SmallGraph both = *this;
    for (unsigned u = 0; u < size; ++u) {
        for (unsigned heads = rows[u]; heads != 0; heads &= heads - 1)
            both.add_arc(std::countr_zero(heads), u);
    }
    return both;
}

SmallGraph SmallGraph::relabelled(const Order& order) const {
    SmallGraph moved{.size = size};
    for (unsigned u = 0; u < size; ++u) {
        for (unsigned v = 0; v < size; ++v)
            moved.rows[u] |= static_cast<std::uint8_t>((rows[order[u]] >> order[v] & 1U) << v);
    }
    return moved;
}

bool can_be_grown(const SmallGraph& graph) {
    const SmallGraph plain = graph.undirected();
    for (unsigned vertex = 1; vertex < plain.size; ++vertex) {
        if (plain.rows[vertex] % (1U << vertex) == 0) return false;
    }
    return true;
}

SmallGraph::Order canonical_order(const SmallGraph& graph) {
    return GreatestOrder(graph).order();
}

SmallGraph canonical_directed(const SmallGraph& graph) {
    // Digraph6 lists the matrix row by row, so a vertex with the most arcs out comes first.
    int most_arcs = 0;
    for (const std::uint8_t row : graph.rows) most_arcs = std::max(most_arcs, std::popcount(row));
    SmallGraph::Order order{};
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    const auto places = std::span(order).first(graph.size);
    std::pair<std::uint64_t, SmallGraph::Order> best{0, order};
    do {
        if ((graph.rows[order[0]] >> order[most_arcs] & 1U) == 0) continue;
        if (std::popcount(graph.rows[order[0]]) != most_arcs) continue;
        std::uint64_t listed = 0;
        for (const unsigned u : places) {
            for (const unsigned v : places) listed = 2 * listed + (graph.rows[u] >> v & 1U);
        }
        if (listed > best.first) best = {listed, order};
    } while (std::next_permutation(places.begin(), places.end()));
    return graph.relabelled(best.second);
}

std::string to_graph6(const SmallGraph& graph, bool directed) {
    std::string text(directed ? 1 : 0, digraph_mark);
    text += static_cast<char>(zero_letter + graph.size);
    unsigned bit = 0;
    for (const auto& [u, v] : listed_entries(graph.size, directed)) {
        if (bit == 0) text += zero_letter, bit = 1U << (bits_a_letter - 1);
        if (graph.has_arc(u, v)) text.back() = static_cast<char>(text.back() + bit);
        bit /= 2;
    }
    return text;
}

SmallGraph from_graph6(std::string_view text) {
    const bool directed = text.starts_with(digraph_mark);
    graph::SixBits bits(text.substr(directed ? 1 : 0));
    const std::uint64_t order = std::clamp<std::uint64_t>(bits.take_order().value_or(1), 1, largest_shape);
    SmallGraph graph{.size = static_cast<unsigned>(order)};
    if (bits.left() >= listed_entries(graph.size, directed).size()) {
        bits.take_matrix(graph.size, directed, [&](unsigned from, unsigned to) {
            if (from != to) graph.add_arc(from, to);
        });
    }
    if (!directed) graph = graph.undirected();
    if (to_graph6(graph, directed) == text) return graph;
    throw InputError(fmt::format("{} is not the graph6 or digraph6 string of a graph of 1 to {} vertices",
                                 detail::quote(text), largest_shape));
}

}  // namespace cutwork::pieces::motifs
