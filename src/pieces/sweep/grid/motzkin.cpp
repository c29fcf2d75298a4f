#include "pieces/sweep/grid/motzkin.hpp"

#include <algorithm>
#include <vector>

namespace cutwork::pieces::sweep {
namespace {

/// The first edges of a word, and what they say of its state.
struct Prefix {
    int column = 0;
    int depth = 0;
    std::uint32_t taken = 0;
    int fragments = 0;
    std::size_t first_word = 0;
};

/// Visits, in order, the prefixes that go on from `prefix` until `left` of their `edges` are left.
template <class Visit>
void extend(Prefix prefix, int edges, int left, const Visit& visit) {
    if (edges == left) return visit(prefix);
    for (int next = std::max(prefix.depth - 1, 0); next <= prefix.depth + 1 && next < edges; ++next) {
        const auto odd = static_cast<std::uint32_t>(next % 2);
        extend({prefix.column + 1, next, prefix.taken | odd << prefix.column,
                prefix.fragments + (next > prefix.depth && odd != 0 ? 1 : 0), prefix.first_word},
               edges - 1, left, visit);
        prefix.first_word += *endings(edges - 1, next);
    }
}

}  // namespace

void describe_row_states(unsigned width, std::span<RowState> states, detail::ThreadPool& pool) {
    assert(states.size() == row_states(width));
    const int edges = static_cast<int>(width) + 1;
    const int edges_a_task = std::min(edges, 12);
    std::vector<Prefix> tasks;
    extend({}, edges, edges_a_task, [&](const Prefix& prefix) { tasks.push_back(prefix); });
    pool.for_each(tasks.size(), [&](std::size_t task, unsigned /*thread*/) {
        extend(tasks[task], edges_a_task, 0, [&](const Prefix& word) {
            states[word.first_word] = {.taken = word.taken & ((1U << widest_row) - 1),
                                       .whole = word.fragments == 1 ? 1U : 0U};
        });
    });
}

void row_labels(std::size_t state, std::span<std::uint8_t> labels) {
    std::array<std::uint8_t, widest_row + 1> label_at_depth{};
    std::uint8_t fragments = 0;
    int depth = 0;
    for (std::size_t column = 0; column < labels.size(); ++column) {
        const std::size_t* ways = endings(static_cast<int>(labels.size() - column), depth);
        if (state < ways[-1]) {
            --depth;
        } else if (state < ways[-1] + ways[0]) {
            state -= ways[-1];
        } else {
            state -= ways[-1] + ways[0];
            if (++depth % 2 == 1) label_at_depth[depth] = ++fragments;
        }
        labels[column] = label_at_depth[depth];
    }
}

std::optional<std::size_t> row_state(std::span<const std::uint8_t> labels) {
    std::array<std::uint8_t, 2 * widest_row + 1> label_at_depth{};
    std::size_t state = 0;
    int depth = 0;
    for (std::size_t edge = 0; edge <= labels.size(); ++edge) {
        const std::uint8_t left = edge > 0 ? labels[edge - 1] : 0;
        const std::uint8_t right = edge < labels.size() ? labels[edge] : 0;
        if (left != 0 && right != 0 && left != right) return std::nullopt;
        // A bracket opens where a fragment first appears, and where one pauses that will appear again.
        const auto elsewhere = left != 0 ? labels.subspan(edge) : labels.first(edge);
        const bool recurs = std::ranges::find(elsewhere, left | right) != elsewhere.end();
        const std::size_t* ways = endings(static_cast<int>(labels.size() - edge), depth);
        if (left == right) {
            state += ways[-1];
        } else if (recurs == (left != 0)) {
            state += ways[-1] + ways[0];
            label_at_depth[++depth] = right;
        } else if (depth == 0 || label_at_depth[--depth] != right) {
            return std::nullopt;
        }
    }
    return depth == 0 ? std::optional(state) : std::nullopt;
}

}  // namespace cutwork::pieces::sweep
