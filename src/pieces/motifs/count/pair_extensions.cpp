// Counts the ways to add two neighbours to a piece without visiting either. The piece, here the *core*, sorts
// its neighbours into classes by their links to it, and a pair's shape depends only on its two classes, as
// long as the edge within the pair is ignored. So a core adds the outer product of its histogram of classes
// to a table, and shapes are only looked at once, at the end.
//
// The walker keeps the histogram of the stem. A scan of the last vertex's neighbours splits each class in
// two.

#include <array>
#include <cstring>
#include <map>
#include <vector>

#include "core/platform/vectors.hpp"
#include "pieces/motifs/count/counts.hpp"
#include "pieces/motifs/count/stem_walker.hpp"
#include "pieces/motifs/count/sums.hpp"

namespace cutwork::pieces::motifs {
namespace {

/// The rows of the table. Small cores have one for each code. Large ones have too many codes, and share a row
/// with all cores of the same shape, by putting their vertices, and so their classes, in canonical order.
template <unsigned CoreSize>
struct CoreRows {
    static constexpr bool are_shared = CoreSize > 4;
    static constexpr std::size_t classes = 1U << CoreSize;

    struct Entry {
        std::uint8_t row = 0;
        std::array<Link, classes> links{};  ///< The core's own link for each of the row's classes.
    };

    std::vector<SmallGraph> cores;  ///< By row.
    std::vector<Entry> entries;     ///< By code, if rows are shared.

    CoreRows() {
        std::map<SmallGraph, std::uint8_t> rows;
        for (StemCode code = 0; code < 1U << code_bits(CoreSize, false); ++code) {
            const SmallGraph core = decode(code, CoreSize, false);
            if (!are_shared) {
                cores.push_back(core);
                continue;
            }
            Entry& entry = entries.emplace_back();
            if (!can_be_grown(core)) continue;
            const SmallGraph::Order order = canonical_order(core);
            const auto [found, is_new] = rows.emplace(core.relabelled(order), cores.size());
            if (is_new) cores.push_back(found->first);
            entry.row = found->second;
            for (unsigned link = 1; link < classes; ++link)
                entry.links[link] =
                    static_cast<Link>(entry.links[link & (link - 1)] | 1U << order[std::countr_zero(link)]);
        }
    }
};

/// In a row, the sum for classes i <= j is at `i * classes + j`. Class 0, which has no link, is given the
/// size 1, so that its products are the plain sums that turn a square into a number of pairs.
template <unsigned CoreSize>
class PairCounter {
public:
    using Rows = CoreRows<CoreSize>;
    static constexpr std::size_t classes = Rows::classes;

    PairCounter(const RankedGraph& graph, const Rows& rows, Monitor& monitor)
        : sums(rows.cores.size(), classes * classes,
               std::uint64_t{graph.greatest_degree()} * graph.greatest_degree() + 1),
          graph_(graph),
          rows_(rows),
          walker_(graph, stem_size, monitor) {
        for (std::size_t link = 0; link < stem_classes; ++link) units_[link][link] = 1;
    }

    void add(Branch branch) {
        walker_.walk(branch,
                     [&](const StemWalker::Stem& stem) { detail::run_vectorised<add_cores>(this, &stem); });
    }

    Sums sums;

private:
    static constexpr unsigned stem_size = CoreSize - 1;
    static constexpr std::size_t stem_classes = classes / 2;
    using StemHistogram = std::array<std::int32_t, stem_classes>;
    using Histogram = std::array<double, classes>;

    [[gnu::always_inline]] static void add_cores(PairCounter* self, const StemWalker::Stem* stem) {
        std::size_t steps = 0;
        for (const Rank last : stem->candidates) {
            const Link link = self->walker_.links()[last];
            const StemCode code = stem->code | StemCode{link} << code_bits(stem_size, false);
            self->add_core(code, self->walker_.weight_with(stem->weight, last),
                           self->histogram_with(last, link));
            steps += self->graph_.degree(last) + 2 * classes;
        }
        self->walker_.poller().spend(steps);
    }

    [[gnu::always_inline]] Histogram histogram_with(Rank last, Link link) const {
        constexpr std::size_t lanes = std::min<std::size_t>(stem_classes, 8);
        using Vector = detail::Vector<std::int32_t, lanes>;
        struct Part {
            Vector sum;  // GCC forgets that a template's argument was a vector.
        };
        std::array<Part, stem_classes / lanes> vectors{};
        const Link* links = walker_.links();
        for (const Rank neighbour : graph_.neighbours(last)) {
            for (std::size_t part = 0; part < vectors.size(); ++part) {
                Vector unit;
                std::memcpy(&unit, &units_[links[neighbour]][part * lanes], sizeof unit);
                vectors[part].sum += unit;
            }
        }
        StemHistogram touched;
        std::memcpy(&touched, &vectors, sizeof touched);
        Histogram sizes;
        for (std::size_t other = 0; other < stem_classes; ++other) {
            sizes[other] =
                static_cast<std::int32_t>(walker_.histogram()[other]) - touched[other] - units_[link][other];
            sizes[stem_classes + other] = touched[other];
        }
        sizes[0] = 1;
        return sizes;
    }

    [[gnu::always_inline]] void add_core(StemCode code, DoubleWord weight, const Histogram& sizes) {
        if constexpr (Rows::are_shared) {
            const auto& entry = rows_.entries[code];
            sums.add(
                entry.row, weight, [&](double* row, double factor) __attribute__((always_inline)) {
                    add_sparse_products(row, factor, sizes, entry.links);
                });
        } else {
            sums.add(
                code, weight, [&](double* row, double factor) __attribute__((always_inline)) {
                    add_dense_products(row, factor, sizes);
                });
        }
    }

    /// Whole vectors are added, so some sums below the diagonal change too. They are never read.
    [[gnu::always_inline]] static void add_dense_products(double* row, double factor,
                                                          const Histogram& sizes) {
        constexpr std::size_t lanes = std::min<std::size_t>(classes, 4);
        using Vector = detail::Vector<double, lanes>;
#pragma GCC unroll 4
        for (std::size_t j = 0; j < classes; j += lanes) {
            Vector columns;
            std::memcpy(&columns, &sizes[j], sizeof columns);
            columns *= factor;
#pragma GCC unroll 16
            for (std::size_t i = 0; i < j + lanes; ++i) {
                Vector sum;
                std::memcpy(&sum, row + i * classes + j, sizeof sum);
                sum += columns * sizes[i];
                std::memcpy(row + i * classes + j, &sum, sizeof sum);
            }
        }
    }

    // NOLINTNEXTLINE(readability-non-const-parameter): the check misses the write in a template
    [[gnu::always_inline]] static void add_sparse_products(double* row, double factor, const Histogram& sizes,
                                                           const std::array<Link, classes>& links) {
        std::array<std::uint32_t, classes> used;
        Histogram used_sizes;
        std::size_t count = 0;
        for (std::uint32_t j = 0; j < classes; ++j) {
            used[count] = j;
            used_sizes[count] = sizes[links[j]];
            count += sizes[links[j]] > 0 ? 1 : 0;
        }
        for (std::size_t i = 0; i < count; ++i) {
            const double scaled = factor * used_sizes[i];
            for (std::size_t j = i; j < count; ++j)
                row[used[i] * classes + used[j]] += scaled * used_sizes[j];
        }
    }

    const RankedGraph& graph_;
    const Rows& rows_;
    StemWalker walker_;
    /// What a vertex of each link adds to a histogram. Those in the stem add nothing.
    alignas(64) std::array<StemHistogram, 256> units_{};
};

template <unsigned CoreSize>
ShapeTally count_with_cores_of(const RankedGraph& graph, const Workers& workers) {
    using Counter = PairCounter<CoreSize>;
    constexpr std::size_t classes = Counter::classes;
    static const CoreRows<CoreSize> rows;
    const std::vector<Branch> branches = branches_of(graph, CoreSize - 1);
    const auto visit = [&](Counter& counter, std::size_t branch) { counter.add(branches[branch]); };
    const Sums::Totals totals =
        Sums::merge(workers.for_each<Counter>(branches.size(), visit, graph, rows, workers.monitor()));

    ShapeTally tally;
    StopPoller poller(workers.monitor());
    for (const auto& [index, total] : totals) {
        const auto i = static_cast<unsigned>(index / classes % classes);
        const auto j = static_cast<unsigned>(index % classes);
        if (i == 0 || i > j) continue;
        const Count pairs = i < j ? total : (total - totals.at(index - i * classes)) / 2;
        if (pairs != 0)
            tally[canonical(rows.cores[index / classes / classes].with_vertex(i).with_vertex(j))] += pairs;
        poller.spend(1000);
    }
    return tally;
}

}  // namespace

ShapeTally count_pair_extensions(const RankedGraph& graph, unsigned size, const Workers& workers) {
    constexpr std::array by_size = {count_with_cores_of<1>, count_with_cores_of<2>, count_with_cores_of<3>,
                                    count_with_cores_of<4>, count_with_cores_of<5>, count_with_cores_of<6>};
    return by_size.at(size - 3)(graph, workers);
}

}  // namespace cutwork::pieces::motifs
