// A proposal for rejection: a uniform rooted subtree of the graph's universal cover. From each vertex such a
// tree may step to any set of neighbours but the one that it came from. It need not avoid itself, so the
// trees can be counted exactly, by dynamic programming over the arcs and the sizes, and drawn from those
// counts.
//
// A tree is accepted if its vertices are distinct and it is their breadth-first tree from the least of them
// (or from the first required vertex). Every piece has exactly one such tree, so the accepted pieces are
// uniform. An attempt ends as soon as it breaks that rule.

#include <algorithm>
#include <array>
#include <bit>

#include "numbers/to_count.hpp"
#include "pieces/search/count/series.hpp"
#include "pieces/search/sample/proposal.hpp"
#include "pieces/search/search.hpp"
#include "timings/timings.hpp"

namespace cutwork::pieces::search {
namespace {

constexpr std::size_t largest_tree = 32;

/// Numbers of forests, by their vertices.
using Forests = std::array<DoubleWord, largest_tree>;

DoubleWord wide_below(Random& random, DoubleWord bound) {
    const auto high = static_cast<std::uint64_t>(bound >> 64U);
    if (high == 0) return random.below(static_cast<std::uint64_t>(bound));
    for (;;) {
        const DoubleWord upper = random.next() >> std::countl_zero(high);
        const DoubleWord drawn = upper << 64U | random.next();
        if (drawn < bound) return drawn;
    }
}

class TreeProposal final : public Proposal {
public:
    explicit TreeProposal(const Problem& problem)
        : problem_(problem), graph_(problem.graph), sizes_(problem.max_size) {
        arcs_.push_back(0);
        for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
            arcs_.push_back(arcs_.back() + graph_.neighbours(vertex).size());
        }
    }

    /// Fills the tables, a size at a time. False if a count is too large.
    bool count_trees(WorkCounter& work) {
        trees_.assign(arcs_.back() * sizes_, 0);
        tails_.assign((arcs_.back() + graph_.vertex_count()) * sizes_, 0);
        for (std::size_t size = 0; size < sizes_; ++size) {
            for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
                if (!count_tails(vertex, size)) return false;
                work.spend_once(8 * size * graph_.neighbours(vertex).size() + WorkCounter::call);
                work.check();
            }
            if (size + 1 < sizes_) count_arcs(size + 1, work);
        }
        const Vertex roots = problem_.required.empty() ? static_cast<Vertex>(graph_.vertex_count()) : 1;
        DoubleWord total = 0;
        for (Vertex root = 0; root < roots; ++root) {
            for (std::size_t size = problem_.min_size; size <= sizes_; ++size) {
                if (__builtin_add_overflow(total, tail(root_at(root), 0)[size - 1], &total)) return false;
            }
            trees_up_to_.push_back(total);
        }
        return total > 0;
    }

    Count family_size() const override { return to_count(trees_up_to_.back()); }

    bool draw(Random& random, Attempt& attempt) const override {
        DoubleWord rank = wide_below(random, trees_up_to_.back());
        const auto place = std::upper_bound(trees_up_to_.begin(), trees_up_to_.end(), rank);
        const Vertex root = root_at(static_cast<Vertex>(place - trees_up_to_.begin()));
        std::size_t size = problem_.min_size;
        for (rank = *place - rank; rank > tail(root, 0)[size - 1]; ++size) rank -= tail(root, 0)[size - 1];

        attempt.piece.assign(1, root);
        attempt.marks[root] = 1;
        attempt.queue.assign(1, static_cast<std::uint32_t>(size - 1));
        bool fits = true;
        for (std::size_t next = 0; fits && attempt.piece.size() < size; ++next)
            fits = draw_children(next, random, attempt);
        fits = fits && std::all_of(problem_.required.begin(), problem_.required.end(),
                                   [&](Vertex vertex) { return attempt.marks[vertex] != 0; });
        for (const Vertex vertex : attempt.piece) attempt.marks[vertex] = 0;
        attempt.work.spend(8 * WorkCounter::call);
        return fits;
    }

private:
    [[nodiscard]] Vertex root_at(Vertex index) const {
        return problem_.required.empty() ? index : problem_.required[0];
    }

    /// By size, the trees that begin by stepping from `vertex` to its neighbour `index`. Size 0 counts as
    /// none.
    [[nodiscard]] const DoubleWord* trees(Vertex vertex, std::size_t index) const {
        return &trees_[(arcs_[vertex] + index) * sizes_];
    }
    /// By size, the forests that hang from `vertex` by its neighbours from `index` on.
    [[nodiscard]] const DoubleWord* tail(Vertex vertex, std::size_t index) const {
        return &tails_[(arcs_[vertex] + vertex + index) * sizes_];
    }

    bool count_tails(Vertex vertex, std::size_t size) {
        const std::size_t degree = graph_.neighbours(vertex).size();
        DoubleWord* const row = &tails_[(arcs_[vertex] + vertex) * sizes_];
        row[degree * sizes_ + size] = size == 0 ? 1 : 0;
        for (std::size_t index = degree; index-- > 0;) {
            DoubleWord forests = tail(vertex, index + 1)[size];
            for (std::size_t part = 1; part <= size; ++part) {
                DoubleWord more = 0;
                if (__builtin_mul_overflow(trees(vertex, index)[part], tail(vertex, index + 1)[size - part],
                                           &more) ||
                    __builtin_add_overflow(forests, more, &forests)) {
                    return false;
                }
            }
            row[index * sizes_ + size] = forests;
        }
        return true;
    }

    /// The forests of `tail(vertex, index)`, up to `size`, that do not use the later neighbour `barred`.
    [[nodiscard]] Forests tail_without(Vertex vertex, std::size_t index, std::size_t barred,
                                       std::size_t size) const {
        Forests forests;
        for (std::size_t whole = 0; whole <= size; ++whole) {
            forests[whole] = tail(vertex, index)[whole];
            if (barred < index || barred >= graph_.neighbours(vertex).size()) continue;
            for (std::size_t part = 1; part <= whole; ++part)
                forests[whole] -= trees(vertex, barred)[part] * forests[whole - part];
        }
        return forests;
    }

    void count_arcs(std::size_t size, WorkCounter& work) {
        std::vector<std::size_t> next_arcs = arcs_;
        for (Vertex head = 0; head < graph_.vertex_count(); ++head) {
            const std::span<const Vertex> around = graph_.neighbours(head);
            for (std::size_t back = 0; back < around.size(); ++back) {
                trees_[next_arcs[around[back]]++ * sizes_ + size] =
                    tail_without(head, 0, back, size - 1)[size - 1];
            }
            work.spend_once(size * size * around.size());
            work.check();
        }
    }

    /// Shares out the vertices that hang from the piece's vertex `next` among its neighbours.
    bool draw_children(std::size_t next, Random& random, Attempt& attempt) const {
        const Vertex vertex = attempt.piece[next];
        const std::span<const Vertex> around = graph_.neighbours(vertex);
        const auto parent = next == 0 ? around.end()
                                      : std::lower_bound(around.begin(), around.end(),
                                                         attempt.piece[first_neighbour(vertex, attempt) - 1]);
        const auto barred = static_cast<std::size_t>(parent - around.begin());
        std::size_t left = attempt.queue[next];
        DoubleWord rank = left > 0 ? wide_below(random, tail_without(vertex, 0, barred, left)[left]) : 0;
        for (std::size_t index = 0; left > 0; ++index) {
            if (index == barred) continue;
            const Forests later = tail_without(vertex, index + 1, barred, left);
            attempt.work.spend(left * left + WorkCounter::call);
            if (rank < later[left]) continue;
            rank -= later[left];
            std::size_t part = 1;
            for (; rank >= trees(vertex, index)[part] * later[left - part]; ++part) {
                rank -= trees(vertex, index)[part] * later[left - part];
            }
            if (!admit(around[index], next, part, attempt)) return false;
            left -= part;
            rank %= later[left];
        }
        return true;
    }

    /// The least mark among a vertex's neighbours. A vertex's mark is 1 + its index in the piece.
    [[nodiscard]] std::uint32_t first_neighbour(Vertex vertex, const Attempt& attempt) const {
        std::uint32_t first = UINT32_MAX;
        for (const Vertex neighbour : graph_.neighbours(vertex))
            first = std::min(first, attempt.marks[neighbour] - 1);
        return first + 1;
    }

    /// Adds a child of the piece's vertex `next`, at the top of `part` vertices, if the tree can still stand
    /// for a piece.
    bool admit(Vertex child, std::size_t next, std::size_t part, Attempt& attempt) const {
        attempt.work.spend(3 * graph_.neighbours(child).size() + 2 * WorkCounter::call);
        if (attempt.marks[child] != 0 || (problem_.required.empty() && child < attempt.piece[0]))
            return false;
        if (first_neighbour(child, attempt) != next + 1) return false;
        attempt.piece.push_back(child);
        attempt.marks[child] = static_cast<std::uint32_t>(attempt.piece.size());
        attempt.queue.push_back(static_cast<std::uint32_t>(part - 1));
        return true;
    }

    const Problem& problem_;
    const Graph& graph_;
    std::size_t sizes_;
    std::vector<std::size_t> arcs_;  // The first arc out of each vertex.
    std::vector<DoubleWord> trees_;
    std::vector<DoubleWord> tails_;
    std::vector<DoubleWord> trees_up_to_;  // For each root.
};

}  // namespace

double rejection_memory(const Graph& graph, std::size_t max_size) {
    constexpr double largest_tables = 0x1p30;
    if (max_size > largest_tree) return 0;
    const std::size_t entries = (4 * graph.edge_count() + graph.vertex_count()) * max_size;
    const auto bytes = static_cast<double>(entries * sizeof(DoubleWord));
    return bytes <= largest_tables ? bytes : 0;  // Larger ones are never built.
}

std::unique_ptr<Proposal> propose_trees(const Problem& problem, Cost allowed, WorkCounter& work) {
    const double bytes = rejection_memory(problem.graph, problem.max_size);
    const auto sizes = static_cast<double>(problem.max_size);
    const double steps = bytes / sizeof(DoubleWord) * (8 + sizes * sizes / 4);
    if (bytes == 0 || bytes > allowed.bytes || steps * timings::search_step > allowed.seconds) return nullptr;
    work.monitor().require_memory(bytes, "the sampler");
    auto proposal = std::make_unique<TreeProposal>(problem);
    if (!proposal->count_trees(work)) return nullptr;
    return proposal;
}

}  // namespace cutwork::pieces::search
