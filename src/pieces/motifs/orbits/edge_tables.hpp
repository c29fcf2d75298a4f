#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "pieces/motifs/common/ranked_graph.hpp"
#include "pieces/motifs/common/workers.hpp"

namespace cutwork::pieces::motifs {

/// The edges are numbered as in the graph before it was ranked: by their lesser ends, then by their greater.
using EdgeNumber = std::uint32_t;

/// The small cliques and the four-cycles through each edge, induced or not.
class EdgeTables {
public:
    struct Counts {
        std::atomic<std::uint64_t> triangles;
        std::atomic<std::uint64_t> four_cycles;
        std::atomic<std::uint64_t> four_cliques;
        std::atomic<std::uint64_t> five_cliques;  ///< Only counted for graphlets of five vertices.
    };

    EdgeTables(const Graph& original, const RankedGraph& graph, unsigned graphlet_size,
               const Workers& workers);

    [[nodiscard]] EdgeNumber edge_of(Arc arc) const { return edges_[arc]; }
    [[nodiscard]] const Counts& of_arc(Arc arc) const { return counts_[edges_[arc]]; }
    /// The same as `of_arc(arc).triangles`, laid out for a scan of a vertex's arcs.
    [[nodiscard]] const std::uint32_t& triangles(Arc arc) const { return triangles_[arc]; }

    /// The walks of three steps between the ends of an edge. Each closes a four-cycle, unless it steps back.
    [[nodiscard]] std::uint64_t three_step_walks(Rank tail, const Rank& head) const {
        return of_arc(graph_.arc_at(head)).four_cycles + graph_.degree(tail) + graph_.degree(head) - 1;
    }

    /// Sums over the edges of one vertex.
    struct VertexSums {
        std::uint64_t degrees = 0;  ///< Of their other ends.
        std::uint64_t triangles = 0;
        std::uint64_t three_step_walks = 0;
        std::uint64_t four_cliques = 0;
    };

    [[nodiscard]] const VertexSums& around(Rank rank) const { return sums_[rank]; }

private:
    class CliqueLister;
    class CycleLister;

    void add(Arc arc, std::atomic<std::uint64_t> Counts::*counter, std::uint64_t amount) {
        if (amount != 0) (counts_[edges_[arc]].*counter).fetch_add(amount, std::memory_order_relaxed);
    }

    const RankedGraph& graph_;
    std::vector<EdgeNumber> edges_;  // By arc.
    std::vector<Counts> counts_;
    std::vector<std::uint32_t> triangles_;
    std::vector<VertexSums> sums_;
};

}  // namespace cutwork::pieces::motifs
