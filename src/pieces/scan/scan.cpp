// The spatial scan: the most likely clusters of the true map, and then their Monte Carlo p-values (Dwass,
// 1957).
//
// Both ask one question again and again: does any cluster reach a threshold? On the true map the threshold is
// just above the best ratio so far. A replicate's own best ratio is never needed, only which of the true
// clusters' it reaches, so its thresholds are theirs.

#include "cutwork/pieces/scan.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "cutwork/detail/thread_pool.hpp"
#include "cutwork/error.hpp"
#include "graph/components.hpp"
#include "pieces/scan/input.hpp"
#include "pieces/scan/map_search.hpp"
#include "pieces/scan/multinomial.hpp"

namespace cutwork::pieces {
namespace scanning {
namespace {

class Scan {
public:
    Scan(const Graph& graph, std::vector<Totals> regions, const Totals& map, Limits limits, Monitor& monitor)
        : graph_(graph),
          regions_(std::move(regions)),
          likelihood_(map),
          limits_(std::move(limits)),
          monitor_(monitor) {}

    [[nodiscard]] std::vector<Cluster> clusters(std::size_t wanted) {
        std::vector<Cluster> found;
        std::vector<bool> taken(regions_.size());
        while (found.size() < wanted) {
            std::optional<Cluster> next = most_likely(area_without(taken));
            if (!next) break;
            for (const Vertex vertex : next->vertices) taken[vertex] = true;
            found.push_back(std::move(*next));
        }
        return found;
    }

    /// The clusters' ratios must not rise. Each replicate has its own stream, so the threads do not matter.
    void add_p_values(std::span<Cluster> clusters, std::size_t replicates, std::uint64_t seed) {
        const SearchArea area = area_without(std::vector<bool>(regions_.size()));
        std::vector<std::atomic<std::size_t>> by_unreached(clusters.size() + 1);
        std::atomic<std::size_t> done = 0;
        detail::ThreadPool(monitor_).for_each(replicates, [&](std::size_t replicate, unsigned worker) {
            ++by_unreached[unreached_by_replicate(area, clusters, SplitMix(seed, replicate), worker)];
            monitor_.report(static_cast<double>(++done) / static_cast<double>(replicates));
        });
        std::size_t as_high = 1;  // The true map.
        for (std::size_t rank = 0; rank < clusters.size(); ++rank) {
            as_high += by_unreached[rank];
            clusters[rank].p = static_cast<double>(as_high) / (static_cast<double>(replicates) + 1);
        }
    }

private:
    /// Only worker 0, which is the caller's own thread, may give a notice.
    [[nodiscard]] OnLongSolve warning(unsigned worker) {
        return [this, worker] {
            if (worker != 0 || std::exchange(has_warned_, true)) return;
            monitor_.notice(
                "with clusters this large, the time that an exact scan will take cannot be foreseen, and may "
                "be years; a tighter limit or a window makes it quick");
        };
    }

    [[nodiscard]] SearchArea area_without(const std::vector<bool>& taken) const {
        return {graph_, likelihood_, limits_, open_windows(graph_, regions_, limits_, taken, monitor_)};
    }

    [[nodiscard]] std::optional<Cluster> most_likely(const SearchArea& area) {
        std::optional<Cluster> best;
        std::optional<Vertex> centre;
        const auto keep = [&](Candidate found, const Window& window) {
            best = {.llr = found.log_ratio,
                    .cases = static_cast<std::uint64_t>(found.totals.cases),
                    .expected = likelihood_.expected(found.totals.population),
                    .vertices = std::move(found.vertices)};
            centre = window.centre;
            return std::nextafter(best->llr, std::numeric_limits<double>::infinity());
        };
        MapSearch(area, regions_, monitor_, warning(0)).climb(std::numeric_limits<double>::min(), keep);
        if (best) drop_empty_regions(best->vertices, centre);
        return best;
    }

    /// Regions where nobody lives change no ratio, so a cluster keeps only those that it cannot do without.
    void drop_empty_regions(Piece& cluster, std::optional<Vertex> centre) const {
        for (std::size_t size = 0; std::exchange(size, cluster.size()) != cluster.size();) {
            for (const Vertex vertex : Piece(cluster)) {
                if (regions_[vertex].population > 0 || vertex == centre || cluster.size() == limits_.min_size)
                    continue;
                monitor_.poll();
                Piece rest = cluster;
                std::erase(rest, vertex);
                if (induced_subgraph(graph_, rest).component_count() == 1) cluster = std::move(rest);
            }
        }
    }

    /// How many of the clusters have a greater ratio than any of a replicate's.
    [[nodiscard]] std::size_t unreached_by_replicate(const SearchArea& area,
                                                     std::span<const Cluster> clusters, SplitMix random,
                                                     unsigned worker) {
        std::vector<Totals> drawn = regions_;
        redraw_cases(drawn, random, monitor_);
        std::size_t unreached = clusters.size();
        const auto next_ratio = [&](const Candidate& found, const Window& /*window*/) {
            while (unreached > 0 && clusters[unreached - 1].llr <= found.log_ratio) --unreached;
            return unreached == 0 ? std::nullopt : std::optional(clusters[unreached - 1].llr);
        };
        MapSearch(area, drawn, monitor_, warning(worker)).climb(clusters.back().llr, next_ratio);
        return unreached;
    }

    const Graph& graph_;
    std::vector<Totals> regions_;
    Likelihood likelihood_;
    Limits limits_;
    Monitor& monitor_;
    bool has_warned_ = false;
};

}  // namespace
}  // namespace scanning

std::vector<Cluster> scan(const Graph& graph, std::span<const Decimal> cases,
                          std::span<const Decimal> population, const ScanOptions& options) {
    if (options.top == 0) throw InputError("the number of clusters wanted must be at least 1");
    Monitor monitor(options.control);
    std::vector<scanning::Totals> regions = scanning::checked_regions(graph, cases, population);
    scanning::Totals map;
    for (const scanning::Totals& region : regions) map += region;
    scanning::Limits limits = scanning::checked_limits(graph, map, options, monitor);
    if (map.cases == 0) return {};

    scanning::Scan scanner(graph, std::move(regions), map, std::move(limits), monitor);
    std::vector<Cluster> clusters = scanner.clusters(options.top);
    if (options.replicates > 0 && !clusters.empty())
        scanner.add_p_values(clusters, options.replicates,
                             options.seed ? *options.seed : SplitMix::fresh_seed());
    return clusters;
}

}  // namespace cutwork::pieces
