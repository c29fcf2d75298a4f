#include "pieces/search/count/expansion.hpp"

#include <algorithm>
#include <cassert>
#include <type_traits>
#include <utility>

namespace cutwork::pieces::search {
namespace {

/// Whether `copies` times C(n, k) is under `limit`, for k up to half of n.
bool choices_fit(double limit, double copies, double n, std::uint32_t k) {
    double ways = copies;
    for (std::uint32_t chosen = 0; chosen < k && ways < limit; ++chosen) ways *= (n - chosen) / (chosen + 1);
    return ways < limit;
}

}  // namespace

// The ways to add j vertices are at most C(reach, j). They are also at most the forests of j vertices
// in a tree of the greatest degree, which a string of width + j * degree bits with j ones describes.
bool has_fewer_ways(double limit, const PartialPiece& partial, const Branch& branch) {
    const std::uint32_t most = std::min(branch.most, branch.reach);
    if (branch.least > most) return true;
    const double sizes = most - branch.least + 1;
    const std::uint32_t commonest = std::clamp(branch.reach / 2, branch.least, most);
    const double degree = std::max(partial.graph().widest_from(partial.root() + 1), 2U);
    return choices_fit(limit, sizes, branch.reach, std::min(commonest, branch.reach - commonest)) ||
           choices_fit(limit, sizes, branch.width() + most * degree, most);
}

template <class Number>
const Series<Number>& Expansion<Number>::count(const Branch& branch, bool flat) {
    PartialPiece& partial = workspace_->partial;
    const PartialPiece::Mark start = partial.mark();
    assert(branch.required_left == 0 && frames_.empty());
    flat_ = flat;
    depth_ = 0;
    push_series(branch);
    explore(branch, 0, false);
    while (!frames_.empty()) {
        const Frame frame = frames_.back();
        frames_.pop_back();
        partial.rewind(frame.mark);
        switch (frame.kind) {
            case Frame::Kind::explore:
                explore(frame.branch, frame.shift, false);
                break;
            case Frame::Kind::start_factor:
                push_series(frame.branch);
                explore(frame.branch, 0, true);
                break;
            case Frame::Kind::multiply:
                multiply(frame.branch);
                break;
            case Frame::Kind::collect:
                --depth_;
                top().add(frame.shift, series_[depth_]);
                break;
        }
    }
    assert(depth_ == 1);
    partial.rewind(start);
    return top();
}

// Goes down the side of each pivot that takes it, and leaves a frame for the side that passes over it.
template <class Number>
void Expansion<Number>::explore(Branch branch, std::uint32_t shift, bool one_group) {
    PartialPiece& partial = workspace_->partial;
    for (;; ++shift, one_group = false) {
        partial.work().check();
        if constexpr (std::is_same_v<Number, Count>) {
            if (fits_a_word(partial, branch)) return top().add(shift, in_words_->count(branch, flat_));
        }
        switch (workspace_->splitter.choose(branch, one_group)) {
            case Strategy::no_growth:
                if (branch.may_stop()) top().add(shift, 1);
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
        if (branch.may_grow()) {
            frames_.push_back({Frame::Kind::explore, shift, branch, partial.mark()});
        } else if (branch.may_stop()) {
            top().add(shift, 1);
        }
        branch = partial.take(branch, pivot);
    }
}

template <class Number>
void Expansion<Number>::add_closed_form(const Branch& branch, std::uint32_t shift) {
    constexpr bool wide = std::is_same_v<Number, Count>;
    const auto ways = workspace_->closed_form.count<std::conditional_t<wide, DoubleWord, Number>>(branch);
    for (std::uint32_t size = branch.most + 1; size-- > branch.least;)
        top().add(shift + size, convert<Number>(ways[size]));
}

// All the vertices within reach make one piece. All but one make a piece unless that one is a cut vertex.
template <class Number>
void Expansion<Number>::add_nearly_all(const Branch& branch, std::uint32_t shift) {
    if (branch.most == branch.reach) top().add(shift + branch.reach, 1);
    if (branch.least == branch.reach) return;
    CutVertices& cuts = workspace_->cut_vertices;
    std::uint64_t spare = 0;
    for (const Position vertex : cuts.search(branch)) spare += cuts.loss(vertex) == 1 ? 1 : 0;
    top().add(shift + branch.least, spare);
}

// Each partial product keeps only the sizes that the groups still to come can raise to the least.
template <class Number>
void Expansion<Number>::start_product(const Branch& branch, std::uint32_t shift) {
    const PartialPiece::Mark mark = workspace_->partial.mark();
    frames_.push_back({Frame::Kind::collect, shift, {}, mark});
    Branch sizes = branch;
    for (const Branch& group : workspace_->splitter.groups()) {
        frames_.push_back({Frame::Kind::multiply, 0, sizes, mark});
        frames_.push_back({Frame::Kind::start_factor, 0, group, mark});
        sizes.least -= std::min(sizes.least, group.most);
    }
    const Branch& leaves = workspace_->splitter.leaves();
    push_series(leaves).add_choices(leaves.width(), workspace_->partial.work());
}

template <class Number>
void Expansion<Number>::multiply(const Branch& sizes) {
    assert(depth_ >= 2);
    Series<Number>& product = push_series(sizes);
    product.add_product(series_[depth_ - 3], series_[depth_ - 2], workspace_->partial.work());
    std::swap(product, series_[depth_ - 3]);
    depth_ -= 2;
}

template <class Number>
Series<Number>& Expansion<Number>::push_series(const Branch& sizes) {
    // On the way back from a deep branch, each spare series would hold a long product.
    constexpr std::size_t most_spare = std::is_same_v<Number, Count> ? 4 : 64;
    if (series_.size() > depth_ + most_spare) series_.resize(depth_ + most_spare);
    if (depth_++ == series_.size()) series_.emplace_back();
    top().reset(sizes.least, sizes.most, flat_);
    workspace_->partial.work().spend(2 * WorkCounter::call);
    return top();
}

template class Expansion<std::uint64_t>;
template class Expansion<Count>;

}  // namespace cutwork::pieces::search
