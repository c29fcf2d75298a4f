#include "frontier/diagram/backward_pass.hpp"

#include <bit>
#include <utility>

#include "numbers/product_sum.hpp"

namespace cutwork::frontier {
namespace {

constexpr std::size_t entries_a_part = 1 << 15;

using ProductSums = std::vector<numbers::ProductSum>;

/// Calls `add(part, sums)` for each part on the pool's threads, and returns the totals of the `size` sums.
template <class Add>
std::vector<Count> sum_parts(std::size_t parts, std::size_t size, const numbers::ProductSum& zero,
                             detail::ThreadPool& pool, Add add) {
    std::vector<ProductSums> by_thread(parts > 1 ? pool.size() : 1);
    const auto task = [&](std::size_t part, unsigned thread) {
        by_thread[thread].resize(size, zero);
        add(part, by_thread[thread]);
    };
    parts > 1 ? pool.for_each(parts, task) : task(0, 0);
    std::vector<Count> totals(size);
    for (const ProductSums& sums : by_thread) {
        for (std::size_t index = 0; index < sums.size(); ++index) totals[index] += sums[index].total();
    }
    return totals;
}

}  // namespace

std::vector<Count> BackwardStep::count_by_branch(std::size_t branches) const {
    const ValueTable& parents = record.parents;
    const ValueTable& completions = child_completions;
    const auto add_shard = [&](std::size_t shard, ProductSums& sums) {
        const auto add = [&](Overlap overlap) {
            if (overlap.branch == 0) return;
            sums[overlap.branch].add(&parents.values[overlap.parent_entry * parents.words],
                                     &completions.values[overlap.child_entry * completions.words],
                                     overlap.entries);
        };
        const ShardArcs& into = record.arcs[shard];
        for_each_slice({into.arcs.span(), into.first_child, &parents, &completions}, monitor,
                       [&](const ArcSpan& slice) { for_each_overlap(slice, add); });
    };
    return sum_parts(record.arcs.size(), branches, {parents.words, completions.words}, pool, add_shard);
}

std::vector<Count> BackwardStep::count_by_mark(std::size_t marks,
                                               const std::function<std::uint64_t(Words)>& marks_of) const {
    const ValueTable& parents = record.parents;
    const ValueTable& completions = parent_completions;
    const numbers::ProductSum zero(parents.words, completions.words);
    const std::size_t states = parents.map.states;
    assert(record.states.size() >= states);
    const std::size_t parts = 1 + parents.map.entries / entries_a_part;
    return sum_parts(parts, marks, zero, pool, [&](std::size_t part, ProductSums& sums) {
        const std::size_t words = record.states.size() / std::max<std::size_t>(states, 1);
        numbers::ProductSum product = zero;
        for (std::uint64_t state = std::uint64_t{states} * part / parts;
             state < std::uint64_t{states} * (part + 1) / parts; ++state) {
            const auto [entry, grades] = parents.map.extent(state);
            product.clear();
            product.add(&parents.values[entry * parents.words],
                        &completions.values[entry * completions.words], grades.size());
            for (std::uint64_t bits = marks_of(record.states.span().subspan(state * words, words)); bits != 0;
                 bits &= bits - 1)
                sums[std::countr_zero(bits)] += product;
        }
    });
}

void pass_backwards(Diagram& diagram, detail::Monitor& monitor,
                    const std::function<void(const BackwardStep&)>& visit) {
    ValueTable completions(diagram.outcome());
    completions.words = 1;
    completions.values.assign(completions.map.entries, 1);
    ValueTable earlier(diagram.budget());
    detail::ThreadPool pool(monitor);
    diagram.for_each_step_backwards(monitor, [&](const Diagram::StepRecord& record) {
        earlier.map.copy_from(record.parents.map);
        sum_backwards(ExactCount(), record.step, record.arcs, earlier, completions, pool, monitor);
        visit({record, earlier, completions, pool, monitor});
        std::swap(completions, earlier);
    });
}

}  // namespace cutwork::frontier
