#pragma once

// The *link* of a vertex is the graph on its neighbours. Held as a sparse bit matrix, it turns the number of
// triangles on an edge, within any set of vertices, into a population count. Each edge of a link is found
// from its end of lower degree, as in Chiba and Nishizeki's listing of triangles (1985).

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pieces/search/count/footprint.hpp"
#include "pieces/search/count/link_word.hpp"
#include "pieces/search/tree/ordered_graph.hpp"
#include "pieces/search/tree/work_counter.hpp"

namespace cutwork::pieces::search {

/// Builds each link when it is first asked for. It keeps as many as its share of the memory limit allows, and
/// forgets them all when that is full.
class LinkCache {
public:
    LinkCache(const OrderedGraph& graph, const Footprint& footprint, WorkCounter& work);

    /// The non-zero words, row by row. Valid until the next call.
    [[nodiscard]] std::span<const LinkWord> of(Position vertex) {
        if (extents_[vertex].first == unbuilt) {
            build(vertex);
        }
        return {words_.data() + extents_[vertex].first, extents_[vertex].size};
    }

private:
    static constexpr std::uint32_t unbuilt = UINT32_MAX;

    struct Extent {
        std::uint32_t first = unbuilt;
        std::uint32_t size = 0;
    };

    void build(Position vertex);
    void append_row(std::uint32_t row);

    const OrderedGraph* graph_;
    WorkCounter* work_;
    std::size_t cache_words_ = 0;  // Once it holds more than this, the cache is emptied.
    std::size_t capacity_ = 0;     // That, and room for one more link.
    std::vector<Extent> extents_;
    std::vector<LinkWord> words_;
    std::vector<Position> cached_;  // The vertices that have words there. An empty link is never forgotten.
    std::vector<std::uint32_t> columns_;  // 1 + the index of each neighbour, during a build.
    std::vector<std::vector<std::uint32_t>> rows_;
};

}  // namespace cutwork::pieces::search
