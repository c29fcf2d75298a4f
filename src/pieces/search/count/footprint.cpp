#include "pieces/search/count/footprint.hpp"

#include <algorithm>
#include <atomic>

#include "pieces/search/count/link_word.hpp"

namespace cutwork::pieces::search {

Footprint::Footprint(const Graph& graph) {
    measure(graph, graph.vertex_count(), 2 * graph.edge_count());
}

Footprint::Footprint(const OrderedGraph& graph, double more_bytes) {
    measure(graph, graph.size(), graph.adjacency().size());
    worker_bytes_ += more_bytes;
}

template <class AnyGraph>
void Footprint::measure(const AnyGraph& graph, std::size_t vertices, std::size_t arcs) {
    constexpr std::size_t largest_cache = (std::size_t{64} << 20U) / sizeof(LinkWord);
    std::size_t widest = 0;
    std::size_t most_entries = 0;
    std::size_t all_words = 0;
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
        // A link's matrix has an entry for each arc between two of the vertex's neighbours.
        const std::size_t degree = graph.neighbours(vertex).size();
        const std::size_t entries = std::min(degree * degree, arcs - 2 * degree);
        const std::size_t words = std::min(entries, degree * LinkWord::most_words_a_row(degree));
        widest = std::max(widest, degree);
        most_entries = std::max(most_entries, entries);
        link_words_ = std::max(link_words_, words);
        all_words += words;
    }
    // The sums of the element sizes of `OrderedGraph`, and of a `Workspace`. A link is gathered in vectors,
    // which may hold twice what they use.
    shared_bytes_ = static_cast<double>(16 * vertices + 4 * arcs);
    worker_bytes_ =
        static_cast<double>(96 * vertices + 48 * widest + 8 * most_entries + sizeof(LinkWord) * link_words_);
    cache_bytes_ = static_cast<double>(sizeof(LinkWord) * std::min(all_words, largest_cache));
}

double Footprint::bytes_for_workers(const Monitor& monitor) const {
    // Asking the system what is free would take longer than the search of a small graph does.
    constexpr double negligible = 1 << 20;
    const double wanted = monitor.threads() * (worker_bytes_ + cache_bytes_);
    if (wanted < negligible) return wanted;
    return std::min(wanted, static_cast<double>(monitor.memory_limit()) - shared_bytes_);
}

unsigned Footprint::workers(const Monitor& monitor) const {
    // A worker with next to no cache would spend its time building the same links again.
    const double each = worker_bytes_ + std::min(cache_bytes_, worker_bytes_);
    return static_cast<unsigned>(std::clamp<double>(bytes_for_workers(monitor) / each, 1, monitor.threads()));
}

std::size_t Footprint::cache_words(const Monitor& monitor) const {
    const double spare = bytes_for_workers(monitor) / workers(monitor) - worker_bytes_;
    return static_cast<std::size_t>(std::clamp(spare, 0.0, cache_bytes_)) / sizeof(LinkWord);
}

void for_each_within_memory(const Footprint& footprint, std::size_t count, Monitor& monitor,
                            const detail::ThreadPool::Task& task) {
    monitor.require_memory(footprint.least_bytes(), "the search");
    std::atomic<std::size_t> next = 0;
    const auto serve = [&](std::size_t worker, unsigned /*thread*/) {
        for (std::size_t index = next++; index < count; index = next++) {
            monitor.poll();
            task(index, static_cast<unsigned>(worker));
        }
    };
    detail::ThreadPool(monitor).for_each(std::min<std::size_t>(count, footprint.workers(monitor)), serve);
}

}  // namespace cutwork::pieces::search
