// Counts closed walks by their earliest vertex, the root, so that no walk spreads through a greater hub.
//
// Cut at its visits to the root, such a walk is a ring of *excursions* among later vertices. If f(j)
// excursions have length j, and r(j) sequences of excursions do, then there are Σ j f(j) r(k - j) walks of
// length k: the factor j places the walk's start within an excursion. And f(j + 2) counts the walks of length
// j between two of the root's neighbours, which is a dot product of two vectors of about j / 2 steps each.

#include <array>
#include <utility>
#include <vector>

#include "pieces/motifs/count/counts.hpp"

namespace cutwork::pieces::motifs {
namespace {

class ClosedWalkCounter {
public:
    ClosedWalkCounter(const RankedGraph& graph, Monitor& monitor)
        : graph_(graph), poller_(monitor), walks_(graph.size()), longer_(graph.size()) {}

    void add_walks_from(Rank root, unsigned length) {
        const auto excursions = count_excursions(root, length);
        std::array<DoubleWord, largest_shape + 1> sequences = {1};
        for (unsigned whole = 2; whole <= length; ++whole) {
            for (unsigned j = 2; j <= whole; ++j) sequences[whole] += excursions[j] * sequences[whole - j];
        }
        for (unsigned j = 2; j <= length; ++j) total_ += j * excursions[j] * sequences[length - j];
    }

    [[nodiscard]] DoubleWord total() const { return total_; }

private:
    /// How many walks end at each vertex. Three steps from the root's neighbours make at most 2mΔ < 2^58.
    struct Walks {
        explicit Walks(Rank size) : counts(size), ends(size + 1) {}

        [[nodiscard]] std::span<const Rank> support() const { return {ends.data(), end_count}; }
        void clear() {
            for (const Rank end : support()) counts[end] = 0;
            end_count = 0;
        }

        std::vector<std::uint64_t> counts;
        std::vector<Rank> ends;
        std::size_t end_count = 0;
    };

    std::array<DoubleWord, largest_shape + 1> count_excursions(Rank root, unsigned longest) {
        for (const Rank neighbour : graph_.later(root))
            walks_.counts[neighbour] = 1, walks_.ends[walks_.end_count++] = neighbour;
        std::array<DoubleWord, largest_shape + 1> excursions = {0, 0, walks_.end_count};
        for (unsigned length = 3; length <= longest; length += 2) {
            if (length == longest) {
                excursions[length] = 2 * sum_over_edges();
                break;
            }
            step(root);
            for (const Rank end : longer_.support()) {
                excursions[length] += DoubleWord{longer_.counts[end]} * walks_.counts[end];
                excursions[length + 1] += DoubleWord{longer_.counts[end]} * longer_.counts[end];
            }
            walks_.clear();
            std::swap(walks_, longer_);
        }
        walks_.clear();
        return excursions;
    }

    void step(Rank root) {
        std::uint64_t* counts = longer_.counts.data();
        Rank* next_end = longer_.ends.data();
        for (const Rank end : walks_.support()) {
            const std::uint64_t count = walks_.counts[end];
            const std::span<const Rank> neighbours = graph_.neighbours(end);
            for (auto next = neighbours.rbegin(); next != neighbours.rend() && *next > root; ++next) {
                *next_end = *next;
                next_end += counts[*next] == 0 ? 1 : 0;
                counts[*next] += count;
            }
            poller_.spend(neighbours.size());
        }
        longer_.end_count = next_end - longer_.ends.data();
    }

    /// The sum over the edges of the product of the counts at their ends.
    DoubleWord sum_over_edges() {
        DoubleWord sum = 0;
        for (const Rank end : walks_.support()) {
            std::uint64_t around = 0;
            for (const Rank neighbour : graph_.earlier(end)) around += walks_.counts[neighbour];
            sum += DoubleWord{around} * walks_.counts[end];
            poller_.spend(graph_.earlier(end).size());
        }
        return sum;
    }

    const RankedGraph& graph_;
    StopPoller poller_;
    Walks walks_;
    Walks longer_;
    DoubleWord total_ = 0;
};

}  // namespace

DoubleWord count_closed_walks(const RankedGraph& graph, unsigned length, const Workers& workers) {
    const auto visit = [&](ClosedWalkCounter& counter, std::size_t root) {
        counter.add_walks_from(static_cast<Rank>(root), length);
    };
    DoubleWord total = 0;
    for (const auto& counter :
         workers.for_each<ClosedWalkCounter>(graph.size(), visit, graph, workers.monitor()))
        total += counter->total();
    return total;
}

}  // namespace cutwork::pieces::motifs
