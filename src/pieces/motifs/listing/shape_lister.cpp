#include "pieces/motifs/listing/shape_lister.hpp"

#include <algorithm>

namespace cutwork::pieces::motifs {
namespace {

template <class Item>
const Item& take_first(std::span<const Item>& items) {
    return std::exchange(items, items.subspan(1)).front();
}

}  // namespace

ShapeLister::ShapeLister(const RankedGraph& graph, const ShapePlan& plan, std::span<const Vertex> required)
    : graph_(graph),
      branches_(branches_of(graph, 0)),
      cores_(graph, plan),
      piece_(plan.core_size() + 2),
      vertices_(piece_.size()) {
    for (Rank rank = 0; rank < graph.size(); ++rank) {
        if (std::ranges::binary_search(required, graph.vertex(rank))) required_.push_back(rank);
    }
}

std::span<const Vertex> ShapeLister::advance() {
    constexpr std::uint64_t steps_a_call = 2048;
    const std::uint64_t last_step = steps() + steps_a_call;
    ++steps_;
    if (choose_next_twins()) return vertices();
    for (; !is_done_ && steps() < last_step; ++steps_) {
        if (!inners_.empty()) {
            const Rank inner = piece_[piece_.size() - 1 - outer_side_] = take_first(inners_);
            if (cores_.link_of(inner) != ending_->links[1 - outer_side_] || !is_wanted()) continue;
            if (std::ranges::any_of(piece_, [&](Rank member) { return graph_.later_twins(member) != 0; })) {
                twins_ = piece_;
                std::ranges::sort(twins_);
            }
            return vertices();
        }
        if (!outers_.empty()) {
            take_next_outer();
        } else if (!endings_.empty()) {
            take_next_ending();
        } else {
            take_next_core();
        }
    }
    return {};
}

void ShapeLister::take_next_core() {
    if (!cores_.is_done()) {
        endings_ = cores_.step();
    } else if (next_branch_ < branches_.size()) {
        cores_.start(branches_[next_branch_++]);
    } else {
        is_done_ = true;
    }
}

void ShapeLister::take_next_ending() {
    ending_ = &take_first(endings_);
    const auto [first, second] = ending_->links;
    const auto is_out_of_reach = [&](Rank vertex) {
        const Link link = cores_.link_of(vertex);
        return (link & StemWalker::in_stem) == 0 && link != ending_->links[0] && link != ending_->links[1];
    };
    if (cores_.class_size(first) == 0 || cores_.class_size(second) == 0 ||
        std::ranges::any_of(required_, is_out_of_reach))
        return;
    std::ranges::copy(cores_.core(), piece_.begin());
    outer_side_ = cores_.class_size(second) < cores_.class_size(first) ? 1 : 0;
    for (const unsigned side : {0U, 1U}) {
        if (side != outer_side_ && ending_->between != 0) continue;
        cores_.gather(ending_->links[side], classes_[side]);
        // Of the twins that the core lacks, a pair takes only the first two.
        std::erase_if(classes_[side], [&](Rank vertex) {
            return graph_.earlier_twins(vertex) > 1 &&
                   (cores_.link_of(vertex - 2) & StemWalker::in_stem) == 0;
        });
    }
    outers_ = classes_[outer_side_];
}

void ShapeLister::take_next_outer() {
    const Rank outer = piece_[piece_.size() - 2 + outer_side_] = take_first(outers_);
    if (ending_->between == 0) {
        inners_ = classes_[1 - outer_side_];
    } else {
        const std::span<const Rank> around_core = cores_.around(ending_->links[1 - outer_side_]);
        inners_ = graph_.degree(outer) < around_core.size() ? graph_.neighbours(outer) : around_core;
    }
}

bool ShapeLister::is_wanted() const {
    const Rank x = piece_[piece_.size() - 2];
    const Rank y = piece_.back();
    if (x == y || (ending_->is_symmetric && x > y)) return false;
    const auto lateness = [](Rank one, Rank other) {
        return std::pair(std::max(one, other), std::min(one, other));
    };
    for (const auto& [one, other] : ending_->rivals) {
        if (lateness(piece_[one], piece_[other]) > lateness(x, y)) return false;
    }
    const auto skips_a_twin = [&](Rank vertex) {
        return graph_.earlier_twins(vertex) != 0 && std::ranges::find(piece_, vertex - 1) == piece_.end();
    };
    return !skips_a_twin(x) && !skips_a_twin(y) && graph_.direction_between(x, y) == ending_->between;
}

/// The next combination in lexicographic order, within each class.
bool ShapeLister::choose_next_twins() {
    for (std::size_t place = twins_.size(); place-- > 0;) {
        const bool is_blocked = place + 1 < twins_.size() && twins_[place + 1] == twins_[place] + 1;
        if (graph_.later_twins(twins_[place]) == 0 || is_blocked) continue;
        ++twins_[place];
        while (++place < twins_.size())
            twins_[place] =
                std::max(twins_[place] - graph_.earlier_twins(twins_[place]), twins_[place - 1] + 1);
        return true;
    }
    twins_.clear();
    return false;
}

std::span<const Vertex> ShapeLister::vertices() {
    std::ranges::transform(twins_.empty() ? piece_ : twins_, vertices_.begin(),
                           [&](Rank rank) { return graph_.vertex(rank); });
    return vertices_;
}

}  // namespace cutwork::pieces::motifs
