#pragma once

// The part of the split automaton that some deal reaches, written out as a layered graph: a stage of numbered
// states before each slot, and one more after the last.

#include <cstdint>
#include <span>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "hands/automaton/deal_space.hpp"

namespace cutwork::hands {

class Trellis {
public:
    /// A state of the next stage, and the plays begun on the way to it.
    struct Arc {
        std::uint32_t state = 0;
        std::uint32_t plays = 0;

        friend auto operator<=>(const Arc&, const Arc&) = default;
    };

    /// In `solver` every play costs 1, and the deals do not tell suits apart.
    Trellis(const CostedSolver& solver, const DealSpace& deals, detail::Monitor& monitor);

    [[nodiscard]] std::uint32_t states(int slot) const {
        return static_cast<std::uint32_t>(stages_[slot].unread.size());
    }
    /// Bit n is set if a deal with n cards in the slots from `slot` on can reach the state and go on from it.
    [[nodiscard]] std::uint64_t unread(int slot, std::uint32_t state) const {
        return stages_[slot].unread[state];
    }
    /// Appends to `next` the arcs from `at.state` that a deal can take if it has `count` cards in `slot` and
    /// `unread` after it, with `at.plays` added.
    void follow(int slot, Arc at, int count, int unread, std::vector<Arc>& next) const {
        for (const Arc arc : arcs(slot, at.state, count)) {
            if (goes_on(slot + 1, arc.state, unread)) next.push_back({arc.state, at.plays + arc.plays});
        }
    }
    /// A step of the subset construction: sets `next` to the lightest such arcs from any of `states`.
    void step(int slot, std::span<const Arc> states, int count, int unread, std::vector<Arc>& next) const {
        next.clear();
        for (const Arc at : states) follow(slot, at, count, unread, next);
        keep_lightest(next);
    }
    /// The state of stage 0 for a deal with so many wild cards.
    [[nodiscard]] std::uint32_t start(int wilds) const { return starts_[wilds]; }
    /// The plays that are still to be made in a state of the last stage.
    [[nodiscard]] int final_weight(std::uint32_t state) const { return final_weights_[state]; }

    [[nodiscard]] double bytes() const { return bytes_; }

    /// Leaves the lightest arc to each state, in order of states.
    static void keep_lightest(std::vector<Arc>& arcs);

private:
    class Builder;

    [[nodiscard]] bool goes_on(int slot, std::uint32_t state, int cards) const {
        return (unread(slot, state) >> cards & 1) != 0;
    }
    /// Those that read `count` cards in `slot`. No two lead to one state.
    [[nodiscard]] std::span<const Arc> arcs(int slot, std::uint32_t state, int count) const {
        const Stage& stage = stages_[slot];
        const std::size_t index = std::size_t{state} * counts + count;
        return {stage.arcs.data() + stage.first_arc[index], stage.arcs.data() + stage.first_arc[index + 1]};
    }

    static constexpr int counts = 9;  // A slot has from 0 to 8 cards.

    struct Stage {
        std::vector<std::uint64_t> unread;
        std::vector<std::size_t> first_arc{0};  ///< By state and count.
        std::vector<Arc> arcs;
    };

    std::vector<Stage> stages_;
    std::array<std::uint32_t, counts> starts_{};
    std::vector<int> final_weights_;
    double bytes_ = 0;
};

}  // namespace cutwork::hands
