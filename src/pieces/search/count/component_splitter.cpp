#include "pieces/search/count/component_splitter.hpp"

#include <algorithm>
#include <utility>

#include "pieces/search/count/closed_form_counter.hpp"

namespace cutwork::pieces::search {

ComponentSplitter::ComponentSplitter(PartialPiece& partial)
    : partial_(&partial), labels_(partial.graph().size()) {}

Strategy ComponentSplitter::choose(Branch& branch, bool one_group) {
    branch.most = std::min(branch.most, branch.reach);
    if (!branch.may_grow()) return Strategy::no_growth;
    if (branch.most <= ClosedFormCounter::depth) return Strategy::closed_form;
    if (branch.width() == 1 || (one_group && branch.reach > branch.least + 1)) return Strategy::pivot;

    // Written out because the order that std::partition leaves differs between libraries.
    const std::span<Position> candidates = partial_->candidates(branch);
    std::uint32_t busy = 0;
    for (Position& candidate : candidates) {
        if (partial_->free_degree(candidate) > 0) std::swap(candidates[busy++], candidate);
    }
    partial_->work().spend(candidates.size() + WorkCounter::call);
    // With one level left above the closed form, splitting would not save any call to it. But each call looks
    // at every candidate, which around a hub is worth a try to avoid.
    constexpr std::uint32_t hub = 2048;
    if (busy > 0 && busy < hub && branch.most == ClosedFormCounter::depth + 1) return Strategy::pivot;

    leaves_ = {.first = branch.first + busy, .last = branch.last};
    const bool exact = look_ahead(candidates.first(busy), branch);
    if (exact) {
        branch.reach = static_cast<std::uint32_t>(found_.size()) + leaves_.width();
        branch.most = std::min(branch.most, branch.reach);
        if (!branch.may_grow()) return Strategy::no_growth;
        if (branch.reach <= branch.least + 1) return Strategy::nearly_all;
        if (branch.most <= ClosedFormCounter::depth) return Strategy::closed_form;
    }
    if (group_count_ == 1 && leaves_.width() == 0) return Strategy::pivot;
    form_groups(branch, exact);
    return Strategy::multiply;
}

std::uint32_t ComponentSplitter::pivot(const Branch& branch) {
    const std::span<const Position> candidates = partial_->candidates(branch);
    const auto busiest = std::max_element(candidates.begin(), candidates.end(), [&](Position a, Position b) {
        return partial_->free_degree(a) < partial_->free_degree(b);
    });
    return static_cast<std::uint32_t>(busiest - candidates.begin());
}

// A breadth-first search from all the sources at once, which joins two of them where their regions meet. It
// stops once no path that is short enough can join two groups, unless it has seen so few vertices that the
// branch may be unable to reach its least size. Returns whether the groups are whole components, of known
// size.
bool ComponentSplitter::look_ahead(std::span<const Position> sources, const Branch& branch) {
    for (const Position vertex : found_) labels_[vertex] = {};
    found_.assign(sources.begin(), sources.end());
    sources_.assign(sources.size(), {.width = 1, .reach = 1});
    sets_.reset(sources.size());
    for (std::uint32_t index = 0; index < sources.size(); ++index) {
        labels_[sources[index]].source = index + 1;
    }
    group_count_ = static_cast<std::uint32_t>(sources.size());

    const std::uint32_t longest_bridge = branch.most - 2;
    const std::size_t plenty = 2 * std::size_t{branch.least};
    bool exact = true;
    for (std::size_t next = 0; next < found_.size(); ++next) {
        const Label here = labels_[found_[next]];
        const bool has_plenty = found_.size() >= plenty;
        if (has_plenty && (group_count_ == 1 || 2 * here.distance > longest_bridge)) return false;
        const std::span<const Position> around = partial_->neighbours(found_[next]);
        for (const Position vertex : around) {
            if (!partial_->is_free(vertex)) continue;
            Label& there = labels_[vertex];
            if (there.source == 0) {
                there = {here.source, here.distance + 1};
                found_.push_back(vertex);
                ++sources_[sets_.find(here.source - 1)].reach;
            } else if (has_plenty && here.distance + there.distance > longest_bridge) {
                exact = exact && there.source == here.source;
            } else if (there.source != here.source) {
                join(here.source - 1, there.source - 1);
            }
        }
        partial_->work().spend(4 * around.size() + WorkCounter::call / 2);
        partial_->work().check();
    }
    return exact;
}

void ComponentSplitter::join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = sets_.find(a);
    const std::uint32_t second = sets_.find(b);
    if (first == second) return;
    Source& kept = sources_[std::min(first, second)];
    Source& merged = sources_[std::max(first, second)];
    sets_.link(std::min(first, second), std::max(first, second));
    kept.width += merged.width;
    kept.reach += merged.reach;
    --group_count_;
}

void ComponentSplitter::form_groups(const Branch& branch, bool exact) {
    // If the other parts together cannot reach the least size, this one must supply the difference.
    const auto part = [&](std::size_t first, std::size_t last, std::uint32_t reach, bool known) {
        const std::uint32_t others = branch.reach - reach;
        const std::uint32_t least = known && branch.least > others ? branch.least - others : 0;
        return Branch{first, last, least, std::min(branch.most, reach), reach};
    };
    leaves_ = part(leaves_.first, leaves_.last, leaves_.width(), true);
    groups_.clear();
    const std::span<Position> candidates = partial_->candidates(branch);
    std::uint32_t end = 0;
    for (std::uint32_t index = 0; index < sources_.size(); ++index) {
        Source& source = sources_[index];
        if (sets_.is_root(index)) {
            // A root is the first of its group, and from here on its width is the next free place.
            const std::uint32_t start = std::exchange(end, end + source.width);
            const std::uint32_t reach = exact ? source.reach : branch.reach - branch.width() + source.width;
            groups_.push_back(part(branch.first + start, branch.first + end, reach, exact));
            source.width = start;
        }
        candidates[sources_[sets_.find(index)].width++] = found_[index];
    }
    if (!exact && groups_.size() == 1) {
        groups_[0] = part(groups_[0].first, groups_[0].last, groups_[0].reach, true);
    }
    partial_->work().spend(WorkCounter::call * (groups_.size() + 1));
}

}  // namespace cutwork::pieces::search
