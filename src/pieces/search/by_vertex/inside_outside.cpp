#include "pieces/search/by_vertex/inside_outside.hpp"

#include <algorithm>
#include <cassert>
#include <type_traits>

namespace cutwork::pieces::search {

template <class Number>
InsideOutside<Number>::InsideOutside(BranchCounter& counter, ClosedFormByVertex<std::uint64_t>& closed_form)
    : counter_(&counter),
      workspace_(&counter.workspace()),
      closed_form_(&closed_form),
      counts_(counter.partial().graph().size()),
      onward_(counts_.size()) {}

template <class Number>
void InsideOutside<Number>::add(const Branch& branch) {
    PartialPiece& partial = workspace_->partial;
    const PartialPiece::Mark start = partial.mark();
    whole_ = std::min(branch.most, branch.reach);
    if (branch.least > whole_) return;
    flat_ = branch.least == 0 && whole_ == branch.reach;
    move_floor(partial.root() + 1);
    settle_onward(partial.touched(), gain);
    push_level(branch);
    for (std::uint32_t unused = flat_ ? 1 : whole_ - branch.least + 1; unused-- > 0;)
        top().outside.add(unused, 1);

    explore(branch, 0, false);
    while (!frames_.empty()) {
        const Frame frame = frames_.back();
        frames_.pop_back();
        if (frame.kind == Frame::Kind::end_pivot)
            settle_onward(partial.touched().subspan(frame.mark.touched), loss);
        partial.rewind(frame.mark);
        switch (frame.kind) {
            case Frame::Kind::explore:
                explore(frame.branch, frame.shift, false);
                break;
            case Frame::Kind::end_pivot:
                counts_[frame.pivot][gain] += top().pieces;
                break;
            case Frame::Kind::start_factor:
                push_level(frame.branch);
                top().outside.add_product(top(1).outside, top(2).inside, partial.work());
                explore(frame.branch, 0, true);
                break;
            case Frame::Kind::end_factor:
                end_factor(frame);
                break;
            case Frame::Kind::end_product:
                end_product(frame.branch);
                break;
        }
    }
    assert(depth_ == 1 && partial.touched().size() == start.touched);
    partial.rewind(start);
    for (const Position vertex : partial.piece()) counts_[vertex][gain] += top().pieces;
    settle_onward(partial.touched(), loss);
    depth_ = 0;
}

template <class Number>
void InsideOutside<Number>::finish(std::span<Count> counts) {
    const OrderedGraph& graph = workspace_->partial.graph();
    move_floor(graph.size());
    for (Position position = 0; position < graph.size(); ++position)
        counts[graph.vertex_at(position)] +=
            convert<Count>(counts_[position][gain] - counts_[position][loss]);
}

// Goes down the side of each pivot that takes it, and leaves a frame for the side that passes over it.
template <class Number>
void InsideOutside<Number>::explore(Branch branch, std::uint32_t shift, bool one_group) {
    PartialPiece& partial = workspace_->partial;
    for (;; ++shift, one_group = false) {
        partial.work().check();
        switch (workspace_->splitter.choose(branch, one_group)) {
            case Strategy::no_growth:
                if (branch.may_stop()) add_ways(top(), shift, 1);
                return;
            case Strategy::closed_form:
                return add_closed_form(branch, shift);
            case Strategy::nearly_all:
                return add_nearly_all(branch, shift);
            case Strategy::multiply:
                return start_product(branch, shift);
            case Strategy::pivot:
                break;
        }
        const Position pivot = partial.remove(branch, workspace_->splitter.pivot(branch));
        const PartialPiece::Mark mark = partial.mark();
        frames_.push_back({.kind = Frame::Kind::explore, .branch = branch, .mark = mark, .shift = shift});
        frames_.push_back({.kind = Frame::Kind::end_pivot, .mark = mark, .pivot = pivot});
        counts_[pivot][loss] += top().pieces;
        branch = partial.take(branch, pivot);
        settle_onward(partial.touched().subspan(mark.touched), gain);
    }
}

template <class Number>
void InsideOutside<Number>::add_closed_form(const Branch& branch, std::uint32_t shift) {
    PartialPiece& partial = workspace_->partial;
    if (shares_fit_a_word(partial, branch)) return add_shares(*closed_form_, branch, shift);
    if (!wide_closed_form_) {
        partial.work().require_memory(
            static_cast<double>(sizeof(ClosedFormByVertex<DoubleWord>::Share) + 64) * partial.graph().size());
        wide_closed_form_.emplace(*workspace_);
    }
    add_shares(*wide_closed_form_, branch, shift);
}

template <class Number>
template <class Word>
void InsideOutside<Number>::add_shares(ClosedFormByVertex<Word>& closed_form, const Branch& branch,
                                       std::uint32_t shift) {
    using Factor = std::conditional_t<std::is_same_v<Word, DoubleWord>, Number, Word>;
    const ClosedFormCounter::Ways<DoubleWord> all = closed_form.count(branch);
    for (std::uint32_t size = branch.least; size <= branch.most; ++size) {
        add_ways(top(), shift + size, convert<Number>(all[size]));
        const Number rest = completions(top(), shift + size);
        if (size == 0 || rest == 0) continue;
        for (const Position vertex : closed_form.vertices()) {
            const Word ways = closed_form[vertex].ways[size];
            const bool loses = is_negative(ways);
            if (ways != 0)
                multiply_add(counts_[vertex][loses ? loss : gain], rest,
                             convert<Factor>(Word{loses ? -ways : ways}));
            multiply_add(onward_[vertex], rest, convert<Factor>(closed_form[vertex].onward[size]));
        }
    }
}

// As in `Expansion`, a piece holds all the vertices within reach, or spares one that is no cut vertex.
template <class Number>
void InsideOutside<Number>::add_nearly_all(const Branch& branch, std::uint32_t shift) {
    CutVertices& cuts = workspace_->cut_vertices;
    const Number before = top().pieces;
    if (branch.most == branch.reach) add_ways(top(), shift + branch.reach, 1);
    const std::span<const Position> reached = cuts.search(branch);
    for (const Position vertex : reached) {
        if (branch.least == branch.reach || cuts.loss(vertex) > 1) continue;
        add_ways(top(), shift + branch.least, 1);
        counts_[vertex][loss] += completions(top(), shift + branch.least);
    }
    const Number pieces = top().pieces - before;
    for (const Position vertex : reached) counts_[vertex][gain] += pieces;
}

// Pushes a level for the leaves, and one for their product with each further group. The largest group comes
// last, and the frames then take the groups off again in the reverse order. While a group has the top level,
// `top(1)` is the product up to and with it, and `top(2)` that without it.
template <class Number>
void InsideOutside<Number>::start_product(const Branch& branch, std::uint32_t shift) {
    PartialPiece& partial = workspace_->partial;
    const PartialPiece::Mark mark = partial.mark();
    const std::size_t owner = depth_;
    const Branch leaves = workspace_->splitter.leaves();
    groups_.assign(workspace_->splitter.groups().begin(), workspace_->splitter.groups().end());
    std::ranges::sort(groups_, {}, &Branch::reach);
    std::uint64_t still_to_come = 0;
    for (const Branch& group : groups_) still_to_come += group.most;

    frames_.push_back({.kind = Frame::Kind::end_product, .branch = leaves, .mark = mark});
    push_level(leaves).inside.add_choices(leaves.width(), partial.work());
    for (const Branch& group : groups_) {
        still_to_come -= group.most;
        const auto least =
            static_cast<std::uint32_t>(branch.least - std::min<std::uint64_t>(branch.least, still_to_come));
        push_level({.least = least, .most = branch.most});
        const bool largest = &group == &groups_.back();
        frames_.push_back(
            {.kind = Frame::Kind::end_factor, .mark = mark, .shift = shift, .owner = largest ? owner : 0});
        frames_.push_back({.kind = Frame::Kind::start_factor, .branch = group, .mark = mark});
        if (largest) break;
        counter_->add_ways(group, 0, flat_, push_level(group).inside);
        top(1).inside.add_product(top(2).inside, top().inside, partial.work());
        --depth_;
    }
    top().outside.add(shift, levels_[owner - 1].outside);
    if (groups_.empty()) add_product_to(levels_[owner - 1], shift, top());
}

template <class Number>
void InsideOutside<Number>::end_factor(const Frame& frame) {
    WorkCounter& work = workspace_->partial.work();
    top(2).outside.add_product(top(1).outside, top().inside, work);
    if (frame.owner > 0) {
        top(1).inside.add_product(top(2).inside, top().inside, work);
        add_product_to(levels_[frame.owner - 1], frame.shift, top(1));
    }
    depth_ -= 2;
}

template <class Number>
void InsideOutside<Number>::add_product_to(Level& owner, std::uint32_t shift, const Level& product) {
    for (std::uint32_t size = product.inside.end(); size-- > product.inside.least();)
        add_ways(owner, shift + size, product.inside[size]);
}

// A leaf is in as many pieces as there are choices of one leaf fewer from the others.
template <class Number>
void InsideOutside<Number>::end_product(const Branch& leaves) {
    Level& level = top();
    --depth_;
    if (leaves.most == 0) return;
    Series<Number>& others = level.inside;
    others.reset(std::max(leaves.least, 1U) - 1, leaves.most - 1, flat_);
    others.add_choices(leaves.width() - 1, workspace_->partial.work());
    Number pieces{};
    for (std::uint32_t size = others.least(); size < others.end(); ++size)
        pieces += others[size] * completions(level, size + 1);
    for (const Position leaf : workspace_->partial.candidates(leaves)) counts_[leaf][gain] += pieces;
}

template <class Number>
void InsideOutside<Number>::add_ways(Level& level, std::uint32_t size, const Number& ways) {
    level.inside.add(size, ways);
    multiply_add(level.pieces, completions(level, size), ways);
}

// A free vertex is in the pieces that its neighbours add to their `onward_`. So when it ceases to be free it
// gains their sum, and when it is free again it loses the sum as it then stands.
template <class Number>
void InsideOutside<Number>::settle_onward(std::span<const Position> vertices, Side side) {
    for (const Position vertex : vertices) {
        Number sum{};
        for (const Position neighbour : workspace_->partial.neighbours(vertex)) sum += onward_[neighbour];
        counts_[vertex][side] += sum;
    }
}

template <class Number>
void InsideOutside<Number>::move_floor(Position floor) {
    while (floor_ != floor) {
        const Side side = floor_ < floor ? gain : loss;
        const Position vertex = side == gain ? floor_++ : --floor_;
        for (const Position neighbour : workspace_->partial.graph().neighbours(vertex))
            counts_[vertex][side] += onward_[neighbour];
    }
}

template <class Number>
typename InsideOutside<Number>::Level& InsideOutside<Number>::push_level(const Branch& sizes) {
    const double below = depth_ == 0 ? 0 : top().bytes_below + top().inside.bytes() + top().outside.bytes();
    workspace_->partial.work().require_memory(below);
    if (depth_++ == levels_.size()) levels_.emplace_back();
    const std::uint32_t most = std::min(sizes.most, whole_);
    top().inside.reset(sizes.least, most, flat_);
    top().outside.reset(flat_ ? 0 : whole_ - most, whole_ - sizes.least, flat_);
    top().pieces = 0;
    top().bytes_below = below;
    return top();
}

template class InsideOutside<DoubleWord>;
template class InsideOutside<Count>;

}  // namespace cutwork::pieces::search
