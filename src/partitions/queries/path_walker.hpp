#pragma once

// A depth-first walk through the spec's states, which starts at once even where a count is out of reach. It
// remembers the states below which it found nothing, so it never does more work in vain than a count would.

#include <algorithm>
#include <optional>
#include <vector>

#include "frontier/diagram/unique_table.hpp"
#include "partitions/queries/model.hpp"

namespace cutwork::partitions {

/// The states that are known to lead nowhere. It is a cache: an entry may be displaced, and it grows with use
/// up to a quarter of the memory.
class DeadEnds {
public:
    DeadEnds(std::size_t state_words, MemoryBudget& budget)
        : stride_(state_words + 1), budget_(budget), entries_(budget) {
        entries_.assign(places_ * stride_, 0);
    }

    /// A state that is dead with some cut edges is dead with more.
    [[nodiscard]] bool holds(std::size_t steps_made, Words state, Grade cuts) const {
        const Word* entry = entries_.data() + place_of(steps_made, state);
        return entry[0] >> 32U == steps_made && static_cast<Grade>(entry[0]) <= cuts &&
               std::ranges::equal(state, Words(entry + 1, state.size()));
    }

    void add(std::size_t steps_made, Words state, Grade cuts) {
        if (++added_ > places_ / 2 && entries_.bytes() < budget_.limit() / 16 &&
            budget_.has_room(3 * static_cast<double>(entries_.bytes())))
            grow();
        Word* entry = entries_.data() + place_of(steps_made, state);
        entry[0] = Word{steps_made} << 32U | cuts;
        std::ranges::copy(state, entry + 1);
    }

private:
    [[nodiscard]] std::size_t place_of(std::size_t steps_made, Words state) const {
        return static_cast<std::size_t>(((hash_of<0>(state.data(), state.size()) >> 24U) + steps_made) &
                                        (places_ - 1)) *
               stride_;
    }

    /// An entry's new place is its old one in one of the two halves, so both begin as copies.
    void grow() {
        places_ *= 2;
        entries_.resize(places_ * stride_);
        std::copy_n(entries_.data(), entries_.size() / 2, entries_.data() + entries_.size() / 2);
    }

    std::size_t stride_;
    std::size_t places_ = 1 << 10;
    std::size_t added_ = 0;
    MemoryBudget& budget_;
    Buffer<Word> entries_;  ///< The steps made and the cuts in one word, and then the state.
};

class PathWalker {
public:
    /// The plan must outlive it.
    PathWalker(const Plan& plan, std::optional<Ticks> most_ticks, bool explain, Monitor& monitor)
        : plan_(plan),
          model_(plan_, {.most_ticks = most_ticks}, explain, monitor),
          words_(model_.spec().state_words()),
          dead_ends_(words_, model_.budget()),
          levels_(plan_.steps.size() + 1, Level{Buffer<Word>(model_.budget())}),
          branches_(plan_.steps.size() + 1) {
        levels_[0].records.assign(words_ + 1, 0);
        levels_[0].count = 1;
    }

    [[nodiscard]] MemoryBudget& budget() { return model_.budget(); }

    /// Makes the walk give up after about so many more visits to states.
    void allow(std::uint64_t visits) { visits_left_ = visits; }
    [[nodiscard]] bool has_given_up() const { return visits_left_ == 0; }

    /// Empty after the last, or on giving up.
    std::optional<Partition> next(Monitor& monitor) {
        for (std::size_t visits = 0; !has_given_up(); ++visits, --visits_left_) {
            if (visits % 1024 == 0) monitor.poll();
            Level& level = levels_[depth_];
            if (level.taken == level.count) {
                if (depth_ == 0) return std::nullopt;
                const Level& above = levels_[--depth_];
                if (depth_ > 0 && found_ == level.found_before)
                    dead_ends_.add(depth_, state_of(above), level.cuts_before);
                continue;
            }
            ++level.taken;
            const ArcLabel label = Children::origin_in(level.records[level.taken * (words_ + 1) - 1]).label;
            const Grade cuts = level.cuts_before + label.gain;
            branches_[depth_] = label.branch;
            if (depth_ == plan_.steps.size()) {
                ++found_;
                visits_left_ -= std::min<std::uint64_t>(visits_left_, depth_);
                return plan_.partition_of(std::span(branches_).subspan(1));
            }
            if (depth_ == 0 || !dead_ends_.holds(depth_, state_of(level), cuts))
                descend(state_of(level), cuts);
        }
        return std::nullopt;
    }

private:
    /// The children of one state, as the records of `Children`.
    struct Level {
        Buffer<Word> records;
        std::size_t count = 0;
        std::size_t taken = 0;
        Grade cuts_before = 0;
        std::uint64_t found_before = 0;
    };

    [[nodiscard]] Words state_of(const Level& level) const {
        return level.records.span().subspan((level.taken - 1) * (words_ + 1), words_);
    }

    void descend(Words state, Grade cuts) {
        Level& below = levels_[depth_ + 1];
        Children children(below.records, words_);
        const GradeRange grades{cuts, cuts + 1};
        model_.spec().expand(depth_++, {state, words_, {&grades, 1}}, children);
        below.count = children.size();
        below.taken = 0;
        below.cuts_before = cuts;
        below.found_before = found_;
    }

    const Plan& plan_;
    Model model_;
    std::size_t words_;
    DeadEnds dead_ends_;
    std::vector<Level> levels_;          ///< By steps made. The first holds the root.
    std::vector<BranchIndex> branches_;  ///< The one that led to each level.
    std::size_t depth_ = 0;
    std::uint64_t found_ = 0;
    std::uint64_t visits_left_ = UINT64_MAX;
};

}  // namespace cutwork::partitions
