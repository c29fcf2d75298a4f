#pragma once

// A weighted automaton over the (min, +) semiring whose paths are the splits of a hand, so that the lightest
// path that reads a hand weighs its fewest plays. For the terms, see Mohri, "Weighted automata algorithms"
// (2009). It is nondeterministic, serves any rules in which suits play no part, and is built as it is read.
//
// A state has two halves, which are numbered and stepped separately:
//
// - The *open plays*: the runs that have begun and not ended. A plain run does not say where it will end, so
//   all straights that are long enough already are one. A run with kickers takes some of them from the spare
//   cards as it begins, and the others from the slots that follow.
// - The *spare cards*: those read that are in no run, and the unused wild cards. Ranks that no later run can
//   tell apart are sorted by count, which leaves little more than a profile. At the end of the word they are
//   played as sets, and the set table gives the final weight.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "hands/automaton/numbering.hpp"
#include "hands/automaton/open_play.hpp"
#include "hands/solver/costed_solver.hpp"

namespace cutwork::hands {

class SplitAutomaton {
public:
    /// A state, and the plays begun on the way to it. The numbers hold only between two given slots.
    struct Path {
        std::uint32_t open = 0;
        std::uint32_t spare = 0;
        int plays = 0;
    };

    /// In `solver` every play costs 1, and no suited play matters.
    explicit SplitAutomaton(const CostedSolver& solver);

    /// The state before slot 0, for a hand with so many wild cards.
    [[nodiscard]] Path start(int wilds);
    /// Appends to `paths` each way to go on by reading `count` cards in `slot`, but for those whose open
    /// plays need more than the `later` cards of the other unread slots.
    void extend(const Path& path, int slot, int count, int later, std::vector<Path>& paths);
    /// How many natural cards the slots from `slot` on must have, at least, for the open plays to end.
    [[nodiscard]] int naturals_needed(const Path& path, int slot) const {
        const Level& level = levels_[slot];
        return std::max(0,
                        level.open_facts[path.open].cards_needed - level.spare_facts[path.spare].cards.wilds);
    }
    /// The plays of the split that a path stands for, once it has read every slot.
    [[nodiscard]] int finish(const Path& path) const;

    /// Frees the states before `slot`, once no more paths will read that slot.
    void forget(int slot) { levels_[slot] = {}; }
    /// About how much memory the states take.
    [[nodiscard]] std::size_t bytes() const;

private:
    /// What a play that has begun may still turn out to be, in rising order.
    using Endings = std::vector<OpenPlay>;

    struct OpenPlays {
        std::vector<std::uint32_t> plays;  ///< The numbers of their `Endings`, in rising order.
        bool has_last_play = false;        ///< Whether a play that may only come last has begun.

        friend auto operator<=>(const OpenPlays&, const OpenPlays&) = default;
    };

    /// What the open plays, and some plain runs that begin, do in one slot.
    struct Step {
        int cards = 0;
        int naturals = 0;  ///< Those of `cards` that may not be wild.
        std::uint32_t open = 0;
        int plays = 0;

        friend auto operator<=>(const Step&, const Step&) = default;
    };

    /// A play that begins with some kickers taken from the spare cards.
    struct Opening {
        std::uint32_t endings = 0;
        std::uint32_t spare = 0;

        friend auto operator<=>(const Opening&, const Opening&) = default;
    };

    struct OpenFacts {
        int cards_needed = 0;  ///< At least, in all.
        int cards_now = 0;     ///< At least, in the next slot.
        int supply = -1;       ///< The most cards for which `steps` is complete.
        std::vector<Step> steps;
        std::map<std::uint32_t, std::uint32_t> with_play;
    };

    struct SpareFacts {
        Stock cards;
        /// By the wild cards used and the natural cards left over in the next slot: a number plus 1, or 0.
        std::array<std::array<std::uint32_t, 9>, 9> next{};
        std::vector<std::optional<std::vector<Opening>>> openings;  ///< By index in `Level::guessed`.
    };

    /// The states just before a slot is read, and the plays that may begin there.
    struct Level {
        /// For plain runs that take wild cards and for those that do not, all that begin here.
        std::vector<std::uint32_t> plain_runs;
        /// The forms that are chosen as they begin: runs with kickers, and plays that may only come last.
        std::vector<const Form*> guessed;
        /// For each slot that has been read, a mask of those that no later play can tell from it.
        std::array<RankCounts, slot_count> alike;
        Numbering<Endings> endings;
        Numbering<OpenPlays> open;
        std::vector<OpenFacts> open_facts;
        Numbering<std::pair<RankCounts, int>> spare;
        std::vector<SpareFacts> spare_facts;
        std::size_t list_bytes = 0;  ///< Of the lists and maps that the facts hold.
    };

    void find_alike_slots(int slot);
    std::uint32_t number_of(int slot, OpenPlays open);
    std::uint32_t number_of(int slot, Stock spare);

    void begin_guessed(const Path& path, std::size_t first, int slot, int count, int later,
                       std::vector<Path>& paths);
    void read_slot(const Path& path, int slot, int count, int later, std::vector<Path>& paths);
    const std::vector<Opening>& openings(int slot, std::uint32_t spare, std::size_t guess);
    std::uint32_t with_play(int slot, std::uint32_t open, std::uint32_t endings, bool last_only);
    const std::vector<Step>& steps(int slot, std::uint32_t open, int supply);
    std::map<int, Endings> steps_of_play(int slot, std::uint32_t endings) const;

    const CostedSolver& solver_;
    const Forms& forms_;
    std::vector<Level> levels_;
};

}  // namespace cutwork::hands
