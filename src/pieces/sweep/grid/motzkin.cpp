#include "pieces/sweep/grid/motzkin.hpp"

#include <algorithm>
#include <vector>

namespace cutwork::pieces::sweep {
namespace {

/// Some edges of a word, and what they say of its state.
struct Subword {
    int depth = 0;  // At its end.
    std::uint32_t taken = 0;
    int fragments = 0;
};

/// Appends, in order, the ways for `subword` to go on from edge `first` up to edge `last`, in a word of
/// `edges`.
void extend(Subword subword, int first, int last, int edges, std::vector<Subword>& all) {
    if (first == last) return all.push_back(subword);
    for (int next = std::max(subword.depth - 1, 0); next <= subword.depth + 1 && next < edges - first;
         ++next) {
        const auto odd = static_cast<std::uint32_t>(next % 2);
        const int fragments = subword.fragments + (next > subword.depth && odd != 0 ? 1 : 0);
        extend({next, subword.taken | odd << first, fragments}, first + 1, last, edges, all);
    }
}

}  // namespace

// The second halves of the words depend only on the depth in the middle, so each half is walked once.
void describe_row_states(unsigned width, std::span<RowState> states, Monitor& monitor) {
    const int edges = static_cast<int>(width) + 1;
    const int middle = edges / 2;
    std::vector<Subword> first_halves;
    extend({}, 0, middle, edges, first_halves);
    std::vector<std::vector<Subword>> second_halves(middle + 1);
    for (int depth = 0; depth <= middle; ++depth) extend({depth}, middle, edges, edges, second_halves[depth]);

    RowState* next = states.data();
    for (const Subword first : first_halves) {
        if (width >= 14) monitor.poll();
        for (const Subword second : second_halves[first.depth]) {
            *next++ = {.taken = (first.taken | second.taken) & ((1U << widest_row) - 1),
                       .whole = first.fragments + second.fragments == 1 ? 1U : 0U};
        }
    }
    assert(next == states.data() + states.size());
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
