// Counts the ways to add one neighbour to a piece of a directed graph. The piece, here the *core*, adds its
// histogram of links to the row of its code, and shapes are only looked at once, at the end.

#include <vector>

#include "pieces/motifs/count/counts.hpp"
#include "pieces/motifs/count/stem_walker.hpp"
#include "pieces/motifs/count/sums.hpp"

namespace cutwork::pieces::motifs {
namespace {

class SingleCounter {
public:
    SingleCounter(const RankedGraph& graph, unsigned core_size, Monitor& monitor)
        : sums(std::size_t{1} << code_bits(core_size, true), std::size_t{1} << 2 * core_size,
               graph.greatest_degree()),
          graph_(graph),
          stem_size_(core_size - 1),
          walker_(graph, stem_size_, monitor) {}

    void add(Branch branch) {
        walker_.walk(branch, [&](const StemWalker::Stem& stem) {
            for (const Rank last : stem.candidates) {
                const StemCode code = stem.code | StemCode{walker_.links()[last]}
                                                      << code_bits(stem_size_, true);
                sums.add(code, walker_.weight_with(stem.weight, last),
                         [&](double* row, double factor) { add_histogram(last, row, factor); });
                walker_.poller().spend(4 * graph_.degree(last) + 32);
            }
        });
    }

    Sums sums;

private:
    /// Adds the stem's histogram, and then moves the last vertex's neighbours to their new classes.
    void add_histogram(Rank last, double* row, double factor) const {
        const Link* links = walker_.links();
        for (std::size_t link = 1; link < std::size_t{1} << 2 * stem_size_; ++link)
            row[link] += factor * static_cast<std::int32_t>(walker_.histogram()[link]);
        row[links[last]] -= factor;
        for (const Rank& neighbour : graph_.neighbours(last)) {
            const Link link = links[neighbour];
            if ((link & StemWalker::in_stem) != 0) continue;
            row[link] -= factor;
            row[link | graph_.direction(graph_.arc_at(neighbour)) << 2 * stem_size_] += factor;
        }
        row[0] = 0;
    }

    const RankedGraph& graph_;
    unsigned stem_size_;
    StemWalker walker_;
};

}  // namespace

ShapeTally count_single_extensions(const RankedGraph& graph, unsigned size, const Workers& workers) {
    const unsigned core_size = size - 1;
    const std::vector<Branch> branches = branches_of(graph, core_size - 1);
    const auto visit = [&](SingleCounter& counter, std::size_t branch) { counter.add(branches[branch]); };
    ShapeTally tally;
    StopPoller poller(workers.monitor());
    for (const auto& [index, total] : Sums::merge(
             workers.for_each<SingleCounter>(branches.size(), visit, graph, core_size, workers.monitor()))) {
        const std::size_t link = index % (std::size_t{1} << 2 * core_size);
        const auto code = static_cast<StemCode>(index >> 2 * core_size | link << code_bits(core_size, true));
        tally[canonical_directed(decode(code, size, true))] += total;
        poller.spend(1000);
    }
    return tally;
}

}  // namespace cutwork::pieces::motifs
