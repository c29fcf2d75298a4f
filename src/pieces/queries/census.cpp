// A census is exact, or estimated from uniform pieces, and may be set beside those of random graphs.

#include "pieces/queries/census.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/run/wilson_interval.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"
#include "pieces/queries/polyforms.hpp"
#include "pieces/queries/sample.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces {
namespace {

using motifs::Network;
using motifs::ShapeTally;
using motifs::SmallGraph;

void check_options(const CensusOptions& options, bool directed) {
    using detail::option_name;
    checked_census_size(options.sizes, directed);
    const std::string null = option_name("null", "--null");
    const std::string samples = option_name("samples", "--samples");
    if (options.null_graphs == 1)
        throw InputError(fmt::format("{} needs at least 2 random graphs to find a deviation", null));
    if (options.null_graphs != 0 && options.samples != 0)
        throw InputError(
            fmt::format("give only one of {} and {}: z-scores need exact counts", null, samples));
    if (options.seed && options.null_graphs == 0 && options.samples == 0) {
        throw InputError(fmt::format("{} is for {} and {}; an exact census has no randomness",
                                     option_name("seed", "--seed"), null, samples));
    }
}

/// The first two moments of a shape's counts in random graphs. They are exact, so the order in which the
/// graphs are done does not matter.
struct Moments {
    Count sum;
    Count sum_of_squares;

    [[nodiscard]] ShapeCount::Null beside(const Count& real, std::size_t graphs) const {
        const auto n = static_cast<double>(graphs);
        ShapeCount::Null null{
            .mean = sum.to_double() / n,
            .deviation = std::sqrt((sum_of_squares * graphs - sum * sum).to_double() / (n * (n - 1)))};
        const Count scaled = real * graphs;
        const double excess = scaled < sum ? -(sum - scaled).to_double() : (scaled - sum).to_double();
        if (null.deviation > 0) null.z = excess / n / null.deviation;
        return null;
    }
};

/// The interval for the share of the family that has a shape, times the family's size.
ShapeCount::Interval interval_of(std::uint64_t hits, const search::Draws& draws) {
    const auto [low, high] = wilson_interval(static_cast<double>(hits), static_cast<double>(draws.attempts));
    constexpr std::uint64_t whole = std::uint64_t{1} << 62U;
    const auto scaled = [&](double share) {
        return draws.family_size * static_cast<std::uint64_t>(share * static_cast<double>(whole));
    };
    // A shape that was seen has at least one piece.
    return {.low = std::max<Count>(scaled(low) / whole, 1), .high = (scaled(high) + (whole - 1)) / whole};
}

class CensusTaker {
public:
    CensusTaker(Network network, const CensusOptions& options)
        : network_(std::move(network)),
          options_(options),
          least_(static_cast<unsigned>(options.sizes.least())),
          greatest_(static_cast<unsigned>(*options.sizes.most())),
          seed_(options.seed                                 ? *options.seed
                : options.samples + options.null_graphs != 0 ? Random::fresh_seed()
                                                             : 0),
          monitor_(options.control) {}

    Census take() {
        if (options_.samples == 0) {
            count_exactly();
        } else {
            for (std::size_t size = least_; size <= greatest_; ++size) estimate(size);
        }
        Census census{.exact = options_.samples == 0};
        for (auto& [shape, row] : named_rows(std::move(rows_), network_.is_directed()))
            census.shapes.push_back(std::move(row));
        return census;
    }

private:
    /// The shapes of the sizes that were asked for.
    [[nodiscard]] ShapeTally count_shapes(const motifs::RankedGraph& graph,
                                          const motifs::Workers& workers) const {
        return motifs::count_shapes(graph, least_, greatest_, workers);
    }

    /// False if the graph has too many pieces for that.
    bool count_by_visits() {
        constexpr std::size_t most_vertices = 4096;  // A larger graph has work for several threads.
        const auto vertices = static_cast<Vertex>(network_.graph().vertex_count());
        if (vertices > most_vertices || options_.explain) return false;
        std::vector<motifs::ShapeVisitor::Entry> entries;
        monitor_.poll();
        if (!motifs::ShapeVisitor(network_, least_, greatest_, monitor_).count(0, vertices, entries))
            return false;
        for (const auto [shape, count] : entries)
            rows_[motifs::shape_with_code(shape, network_.is_directed())].count = count;
        return true;
    }

    void count_exactly() {
        if (options_.null_graphs == 0 && count_by_visits()) return;
        monitor_.require_memory(bytes(monitor_.threads()), "the census");
        detail::ThreadPool pool(monitor_);
        const motifs::RankedGraph graph(network_, monitor_);
        announce(graph);
        monitor_.begin_stage(0, 1 / (1 + static_cast<double>(options_.null_graphs)));
        for (auto& [shape, count] : count_shapes(graph, {monitor_, &pool}))
            rows_[shape].count = std::move(count);
        if (options_.null_graphs != 0) compare_with_random_graphs(pool);
    }

    [[nodiscard]] double bytes(unsigned threads) const {
        return motifs::census_bytes(network_.graph(), greatest_, network_.is_directed(), threads);
    }

    void announce(const motifs::RankedGraph& graph) {
        constexpr double long_wait = 3600;
        const auto graphs = static_cast<double>(options_.null_graphs);
        const auto switches = static_cast<double>(motifs::switches_an_edge * network_.graph().edge_count());
        const double seconds = (motifs::census_seconds(graph, greatest_, monitor_) * (1 + graphs) +
                                graphs * switches * timings::edge_switch) /
                               monitor_.threads();
        const std::string time = detail::describe_seconds(seconds);
        if (options_.explain && greatest_ > 2) {
            monitor_.notice(
                fmt::format("visits the pieces of size {} and solves for those of size {}: about {}",
                            greatest_ - (network_.is_directed() ? 1 : 2), greatest_, time));
        }
        if (seconds < long_wait) return;
        monitor_.notice(fmt::format(
            "this will take about {}; {}", time,
            graphs > 0 ? "ask for fewer random graphs or a smaller size"
                       : detail::option_name("samples=N", "--samples N") + " gives estimates far sooner"));
    }

    /// Each random graph has a stream of random numbers of its own, so the threads change nothing.
    void compare_with_random_graphs(detail::ThreadPool& pool) {
        const std::size_t graphs = options_.null_graphs;
        std::map<SmallGraph, Moments> moments;
        std::mutex mutex;
        std::size_t done = 0;
        const auto add_graph = [&](std::size_t index, const motifs::Workers& workers) {
            Random random(seed_, index);
            const ShapeTally tally = count_shapes({rewired(network_, random, monitor_), monitor_}, workers);
            const std::lock_guard lock(mutex);
            for (const auto& [shape, count] : tally) {
                moments[shape].sum += count;
                moments[shape].sum_of_squares += count * count;
            }
            monitor_.report(static_cast<double>(++done) / static_cast<double>(graphs));
        };
        const auto fraction = [&](std::size_t index) {
            return static_cast<double>(index + 1) / (static_cast<double>(graphs) + 1);
        };

        // A graph for each thread leaves no thread idle during the rewiring, if there is the memory for it.
        const double bytes_to_rewire = 64 * static_cast<double>(network_.graph().edge_count());
        if (graphs >= pool.size() &&
            pool.size() * (bytes(1) + bytes_to_rewire) <= static_cast<double>(monitor_.memory_limit())) {
            monitor_.begin_stage(fraction(0), 1);
            pool.for_each(graphs, [&](std::size_t index, unsigned) {
                add_graph(index, {monitor_, nullptr});
            });
        } else {
            monitor_.require_memory(bytes(pool.size()) + bytes_to_rewire, "the census of a random graph");
            for (std::size_t index = 0; index < graphs; ++index) {
                monitor_.begin_stage(fraction(index), fraction(index + 1));
                add_graph(index, {monitor_, &pool});
            }
        }
        for (const auto& [shape, unused] : moments) rows_.try_emplace(shape);
        for (auto& [shape, row] : rows_) row.null = moments[shape].beside(row.count, graphs);
    }

    void estimate(std::size_t size) {
        const SampleOptions sampling{.sizes = size,
                                     .samples = options_.samples,
                                     .seed = Random(seed_, size).next(),
                                     .explain = options_.explain};
        const search::Draws draws = draw_sample(network_.graph(), sampling, monitor_);
        std::map<SmallGraph, std::uint64_t> hits;
        for (const Piece& piece : draws.pieces) {
            ++hits[network_.shape_of(piece)];
            monitor_.poll();
        }
        for (const auto& [shape, seen] : hits) {
            ShapeCount& row = rows_[shape];
            row.interval = interval_of(seen, draws);
            row.count = std::max<Count>((draws.family_size * seen + draws.attempts / 2) / draws.attempts, 1);
        }
    }

    Network network_;
    const CensusOptions& options_;
    unsigned least_;
    unsigned greatest_;
    std::uint64_t seed_;
    Monitor monitor_;
    std::map<SmallGraph, ShapeCount> rows_;
};

}  // namespace

unsigned checked_census_size(const Sizes& sizes, bool directed) {
    const std::size_t largest = directed ? motifs::largest_directed_shape : motifs::largest_shape;
    const std::size_t greatest = sizes.most().value_or(SIZE_MAX);
    if (greatest <= largest) return static_cast<unsigned>(greatest);
    throw InputError(fmt::format("a {}census is of pieces of up to {} vertices; give a size such as {}",
                                 directed ? "directed " : "", largest, detail::option_name("4", "-k 4")));
}

std::vector<std::pair<SmallGraph, ShapeCount>> named_rows(std::map<SmallGraph, ShapeCount> rows,
                                                          bool directed) {
    std::vector<std::pair<SmallGraph, ShapeCount>> named;
    named.reserve(rows.size());
    for (auto& [shape, row] : rows) {
        row.size = shape.size;
        row.shape = to_graph6(shape, directed);
        row.name = shape_name(shape, directed);
        if (!directed) row.graphlet = graphlet_number(shape);
        named.emplace_back(shape, std::move(row));
    }
    std::ranges::sort(named, {}, [](const auto& entry) {
        const auto& [shape, row] = entry;
        return std::tuple(row.size, shape.arc_count(), row.graphlet, std::string_view(row.shape));
    });
    return named;
}

Census census(const Graph& graph, const CensusOptions& options) {
    if (options.symmetry) return census_by_polyform(graph, options);
    check_options(options, false);
    return CensusTaker(Network(graph), options).take();
}

Census directed_census(std::size_t vertex_count, std::span<const Edge> arcs, const CensusOptions& options) {
    if (options.symmetry) throw InputError("a directed census has no symmetry; that is for a grid or board");
    check_options(options, true);
    return CensusTaker(Network(vertex_count, arcs), options).take();
}

}  // namespace cutwork::pieces
