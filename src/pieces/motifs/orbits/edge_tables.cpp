// Cliques are found from their last vertex and four-cycles from their first (Chiba and Nishizeki, 1985), so
// that neither search runs through a hub from each of its neighbours.

#include "pieces/motifs/orbits/edge_tables.hpp"

#include <utility>

#include "pieces/motifs/common/local_graph.hpp"

namespace cutwork::pieces::motifs {

class EdgeTables::CliqueLister {
public:
    CliqueLister(EdgeTables& tables, const RankedGraph& graph, Monitor& monitor)
        : tables_(tables), graph_(graph), local_(graph), poller_(monitor) {}

    /// An edge of the local graph makes a triangle with `last`. Each vertex, and each edge, among the common
    /// neighbours of its ends makes a larger clique.
    void add_cliques_ending_at(Rank last, bool with_five) {
        edges_.clear();
        local_.build(last, [&](std::uint32_t u, std::uint32_t v, Arc arc) { edges_.push_back({u, v, arc}); });
        spokes_.assign(local_.size(), {});
        common_.resize(local_.words());
        for (const auto& [u, v, arc] : edges_) {
            for (std::size_t word = 0; word < common_.size(); ++word)
                common_[word] = local_.row(u)[word] & local_.row(v)[word];
            const auto found =
                with_five ? local_.survey(common_.data()) : local_.count_members(common_.data());
            add(arc, {1, found.members, found.edges});
            for (Cliques* spoke : {&spokes_[u], &spokes_[v]})
                spoke->three += 1, spoke->four += found.members, spoke->five += found.edges;
            poller_.spend(20 + found.members * common_.size());
        }
        // A clique was met once for each of its other edges at the spoke's end.
        for (std::uint32_t member = 0; member < local_.size(); ++member) {
            const auto [three, four, five] = spokes_[member];
            add(graph_.first_arc(last) + member, {three, four / 2, five / 3});
        }
    }

private:
    struct LocalEdge {
        std::uint32_t u;
        std::uint32_t v;
        Arc arc;
    };
    struct Cliques {
        std::uint64_t three = 0;
        std::uint64_t four = 0;
        std::uint64_t five = 0;
    };

    void add(Arc arc, Cliques cliques) {
        tables_.add(arc, &Counts::triangles, cliques.three);
        tables_.add(arc, &Counts::four_cliques, cliques.four);
        tables_.add(arc, &Counts::five_cliques, cliques.five);
    }

    EdgeTables& tables_;
    const RankedGraph& graph_;
    LocalGraph local_;
    StopPoller poller_;
    std::vector<LocalEdge> edges_;
    std::vector<Cliques> spokes_;  // For the edge from the last vertex to each member.
    std::vector<LocalGraph::Word> common_;
};

class EdgeTables::CycleLister {
public:
    CycleLister(EdgeTables& tables, const RankedGraph& graph, Monitor& monitor)
        : tables_(tables), graph_(graph), poller_(monitor), paths_(graph.size()) {}

    /// Any two paths of two steps with the same ends make a four-cycle.
    void add_cycles_from(Rank first) {
        for (const Rank middle : graph_.later(first)) {
            for (const Rank end : ends_after(first, middle)) ++paths_[end];
        }
        for (const Rank& middle : graph_.later(first)) {
            std::uint64_t cycles = 0;
            for (const Rank& end : ends_after(first, middle)) {
                tables_.add(graph_.arc_at(end), &Counts::four_cycles, paths_[end] - 1);
                cycles += paths_[end] - 1;
            }
            tables_.add(graph_.arc_at(middle), &Counts::four_cycles, cycles);
            poller_.spend(10 * graph_.degree(middle));
        }
        for (const Rank middle : graph_.later(first)) {
            for (const Rank end : ends_after(first, middle)) paths_[end] = 0;
        }
    }

private:
    [[nodiscard]] std::span<const Rank> ends_after(Rank first, Rank middle) const {
        return graph_.neighbours(middle).subspan(graph_.arc_between(middle, first) -
                                                 graph_.first_arc(middle) + 1);
    }

    EdgeTables& tables_;
    const RankedGraph& graph_;
    StopPoller poller_;
    std::vector<std::uint32_t> paths_;  // All 0 between calls.
};

EdgeTables::EdgeTables(const Graph& original, const RankedGraph& graph, unsigned graphlet_size,
                       const Workers& workers)
    : graph_(graph),
      edges_(graph.arc_count()),
      counts_(graph.arc_count() / 2),
      triangles_(graph.arc_count()),
      sums_(graph.size()) {
    std::vector<Rank> ranks(graph.size());
    for (Rank rank = 0; rank < graph.size(); ++rank) ranks[graph.vertex(rank)] = rank;
    EdgeNumber edge = 0;
    for (Vertex u = 0; u < graph.size(); ++u) {
        for (const Vertex v : original.neighbours(u)) {
            if (u < v)
                edges_[graph.arc_between(ranks[u], ranks[v])] =
                    edges_[graph.arc_between(ranks[v], ranks[u])] = edge++;
        }
    }

    const auto add_cliques = [&](CliqueLister& lister, std::size_t rank) {
        lister.add_cliques_ending_at(static_cast<Rank>(rank), graphlet_size == 5);
    };
    workers.for_each<CliqueLister>(graph.size(), add_cliques, *this, graph, workers.monitor());
    const auto add_cycles = [](CycleLister& lister, std::size_t rank) {
        lister.add_cycles_from(static_cast<Rank>(rank));
    };
    workers.for_each<CycleLister>(graph.size(), add_cycles, *this, graph, workers.monitor());

    for (Rank rank = 0; rank < graph.size(); ++rank) {
        for (const Rank& neighbour : graph.neighbours(rank)) {
            const Arc arc = graph.arc_at(neighbour);
            triangles_[arc] = static_cast<std::uint32_t>(of_arc(arc).triangles);
            sums_[rank].degrees += graph.degree(neighbour);
            sums_[rank].triangles += triangles_[arc];
            sums_[rank].three_step_walks += three_step_walks(rank, neighbour);
            sums_[rank].four_cliques += of_arc(arc).four_cliques;
        }
    }
}

}  // namespace cutwork::pieces::motifs
