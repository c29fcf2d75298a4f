#include "hands/automaton/trellis.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "hands/automaton/split_automaton.hpp"

namespace cutwork::hands {

class Trellis::Builder {
public:
    Builder(Trellis& trellis, const CostedSolver& solver, const DealSpace& deals, detail::Monitor& monitor)
        : trellis_(trellis), automaton_(solver), deals_(deals), monitor_(monitor), poller_(monitor) {}

    void build() {
        trellis_.stages_.resize(deals_.slots() + 1);
        deals_.for_each_count(DeckPile::wild_slot, deals_.cards(), [&](int wilds, unsigned) {
            trellis_.starts_[wilds] =
                reach(0, automaton_.start(wilds), std::uint64_t{1} << (deals_.cards() - wilds));
        });
        for (int slot = 0; slot < deals_.slots(); ++slot) read(slot);
        for (const Path& state : reached_) trellis_.final_weights_.push_back(automaton_.finish(state));
        trellis_.bytes_ += most_working_bytes_;
    }

private:
    using Path = SplitAutomaton::Path;

    /// Numbers the state in which a path ends, and notes how many cards may be unread there.
    std::uint32_t reach(int slot, Path path, std::uint64_t unread) {
        Stage& stage = trellis_.stages_[slot];
        const auto [entry, is_new] =
            numbers_.try_emplace(std::uint64_t{path.open} << 32 | path.spare, trellis_.states(slot));
        if (is_new) {
            reached_.push_back({path.open, path.spare});
            stage.unread.push_back(0);
        }
        stage.unread[entry->second] |= unread;
        return entry->second;
    }

    void read(int slot) {
        Stage& stage = trellis_.stages_[slot];
        const std::vector<Path> states = std::exchange(reached_, {});
        numbers_.clear();
        std::uint64_t possible = 0;
        for (int cards = 0; cards <= deals_.cards(); ++cards)
            possible |= static_cast<std::uint64_t>(deals_.patterns(slot + 1, cards) > 0) << cards;
        for (std::size_t state = 0; state < states.size(); ++state) {
            for (int count = 0; count < counts; ++count) {
                const std::uint64_t unread = stage.unread[state] >> count & possible;
                if (unread != 0 && deals_.pile(slot).allows(count))
                    add_arcs(states[state], slot, count, unread);
                stage.first_arc.push_back(stage.arcs.size());
            }
            if (state % 16 == 0) require_memory(stage, states.size());
        }
        automaton_.forget(slot);
        trellis_.bytes_ += bytes_of(stage);
    }

    void add_arcs(const Path& state, int slot, int count, std::uint64_t unread) {
        paths_.clear();
        automaton_.extend(state, slot, count, static_cast<int>(std::bit_width(unread)) - 1, paths_);
        arcs_.clear();
        for (const Path& path : paths_) {
            poller_.step();
            const int needed = automaton_.naturals_needed(path, slot + 1);
            arcs_.push_back(
                {reach(slot + 1, path, unread >> needed << needed), static_cast<std::uint32_t>(path.plays)});
        }
        keep_lightest(arcs_);
        std::vector<Arc>& all = trellis_.stages_[slot].arcs;
        all.insert(all.end(), arcs_.begin(), arcs_.end());
    }

    /// `stage`, which has so many states, is growing, and a vector that grows is briefly there twice.
    void require_memory(const Stage& stage, std::size_t states) {
        constexpr std::size_t bytes_to_number_a_state = 64 + 2 * sizeof(Path);
        const std::size_t working =
            automaton_.bytes() + states * sizeof(Path) + reached_.size() * bytes_to_number_a_state;
        most_working_bytes_ = std::max(most_working_bytes_, static_cast<double>(working));
        monitor_.require_memory(trellis_.bytes_ + most_working_bytes_ + 2 * bytes_of(stage),
                                "the exact odds");
    }

    static double bytes_of(const Stage& stage) {
        return 8 * static_cast<double>(stage.unread.size() + stage.first_arc.size() + stage.arcs.size());
    }

    Trellis& trellis_;
    SplitAutomaton automaton_;
    const DealSpace& deals_;
    detail::Monitor& monitor_;
    StopPoller poller_;
    std::vector<Path> reached_;  // The states of the newest stage, by number.
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::vector<Path> paths_;
    std::vector<Arc> arcs_;
    // The builder's own memory is in small blocks, which the process keeps once they are freed.
    double most_working_bytes_ = 0;
};

Trellis::Trellis(const CostedSolver& solver, const DealSpace& deals, detail::Monitor& monitor) {
    Builder(*this, solver, deals, monitor).build();
}

void Trellis::keep_lightest(std::vector<Arc>& arcs) {
    const auto order = [](Arc arc) { return std::uint64_t{arc.state} << 32 | arc.plays; };
    std::sort(arcs.begin(), arcs.end(), [&](Arc a, Arc b) { return order(a) < order(b); });
    arcs.erase(std::unique(arcs.begin(), arcs.end(), [](Arc a, Arc b) { return a.state == b.state; }),
               arcs.end());
}

}  // namespace cutwork::hands
