#pragma once

// How a count by search stays within the memory limit. All threads share the ordered graph. Each worker has
// arrays of its own, with an entry for every vertex, and a cache of links. When memory is short, the caches
// shrink and then fewer threads work. Neither changes a result, or the steps that are counted for it.

#include <cstddef>

#include "cutwork/detail/thread_pool.hpp"
#include "pieces/search/tree/ordered_graph.hpp"

namespace cutwork::pieces::search {

/// Upper bounds on what a search of a graph allocates, worked out from its degrees alone.
class Footprint {
public:
    explicit Footprint(const Graph& graph);
    /// Each worker holds `more_bytes` beside its `Workspace`.
    explicit Footprint(const OrderedGraph& graph, double more_bytes = 0);

    /// The bytes for one worker with a cache of one link. No search can do with less.
    [[nodiscard]] double least_bytes() const { return shared_bytes_ + worker_bytes_; }
    /// The words of the largest link, which every cache has room for.
    [[nodiscard]] std::size_t link_words() const { return link_words_; }

    /// How many of the monitor's threads its memory has room for; at least 1.
    [[nodiscard]] unsigned workers(const Monitor& monitor) const;
    /// The words that each of those workers may cache, beside the link that it is building.
    [[nodiscard]] std::size_t cache_words(const Monitor& monitor) const;

private:
    template <class AnyGraph>
    void measure(const AnyGraph& graph, std::size_t vertices, std::size_t arcs);
    [[nodiscard]] double bytes_for_workers(const Monitor& monitor) const;

    double shared_bytes_ = 0;
    double worker_bytes_ = 0;
    double cache_bytes_ = 0;  // The most that a cache can use.
    std::size_t link_words_ = 0;
};

/// Like `ThreadPool::for_each`, on only as many threads as have room for a search.
void for_each_within_memory(const Footprint& footprint, std::size_t count, Monitor& monitor,
                            const detail::ThreadPool::Task& task);

}  // namespace cutwork::pieces::search
