// Counts cliques by pivoting (Jain and Seshadhri, 2020). A clique within a set either avoids all that the
// pivot does not touch, and may then take the pivot or leave it, or has a first such vertex. So pivots are
// never branched on, and a large clique costs one path and not a visit to each of its subsets.

#include <array>
#include <bit>
#include <vector>

#include "pieces/motifs/common/local_graph.hpp"
#include "pieces/motifs/count/counts.hpp"

namespace cutwork::pieces::motifs {
namespace {

class CliqueCounter {
public:
    CliqueCounter(const RankedGraph& graph, Monitor& monitor)
        : graph_(graph), local_(graph), poller_(monitor) {}

    void add_cliques_ending_at(Rank last, unsigned size) {
        if (graph_.earlier(last).size() + 1 < size) return;
        local_.build(last, [](std::uint32_t, std::uint32_t, Arc) {});
        while (binomials_.size() <= local_.size()) {
            Binomials next = binomials_.back();
            for (unsigned k = 1; k < next.size(); ++k) next[k] += binomials_.back()[k - 1];
            binomials_.push_back(next);
        }
        sets_.assign(size * local_.words(), 0);
        for (std::uint32_t member = 0; member < local_.size(); ++member)
            sets_[member / LocalGraph::word_bits] |= LocalGraph::bit(member);
        add(sets_.data(), size - 1, 0);
    }

    [[nodiscard]] DoubleWord total() const { return total_; }

private:
    using Word = LocalGraph::Word;
    using Binomials = std::array<DoubleWord, largest_shape>;

    /// Adds the ways to choose `wanted` vertices, at least 2, as a clique within `set` and any of the pivots.
    /// The set is used up, and the words after it are scratch space.
    void add(Word* set, unsigned wanted, std::uint32_t pivots) {
        const std::size_t words = local_.words();
        for (;; ++pivots) {
            const auto [members, edges, pivot] = local_.survey(set);
            poller_.spend(8 + members * words);
            if (wanted == 2 || edges < 3) {
                const Binomials& choose = binomials_[pivots];
                total_ += choose[wanted] + members * choose[wanted - 1] + edges * choose[wanted - 2];
                return;
            }
            set[pivot / LocalGraph::word_bits] &= ~LocalGraph::bit(pivot);
            for (std::size_t word = 0; word < words; ++word) {
                for (Word apart = set[word] & ~local_.row(pivot)[word]; apart != 0; apart &= apart - 1) {
                    const std::size_t member = word * LocalGraph::word_bits + std::countr_zero(apart);
                    set[word] &= ~LocalGraph::bit(member);
                    for (std::size_t i = 0; i < words; ++i) set[words + i] = set[i] & local_.row(member)[i];
                    add(set + words, wanted - 1, pivots);
                }
            }
        }
    }

    const RankedGraph& graph_;
    LocalGraph local_;
    StopPoller poller_;
    std::vector<Binomials> binomials_ = {Binomials{1}};  // Pascal's triangle.
    std::vector<Word> sets_;
    DoubleWord total_ = 0;
};

}  // namespace

DoubleWord count_cliques(const RankedGraph& graph, unsigned size, const Workers& workers) {
    const auto visit = [&](CliqueCounter& counter, std::size_t last) {
        counter.add_cliques_ending_at(static_cast<Rank>(last), size);
    };
    DoubleWord total = 0;
    for (const auto& counter : workers.for_each<CliqueCounter>(graph.size(), visit, graph, workers.monitor()))
        total += counter->total();
    return total;
}

}  // namespace cutwork::pieces::motifs
