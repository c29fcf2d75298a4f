#pragma once

// A quick loss, the counterpart of running out. A *guard* is an opponent of the leader that would run out if
// it got the lead. A play is *exposed* if the guard can answer it and run out, which stays true however the
// other hands shrink. The guard's side passes on all else. To go out, a seat then needs a split of its hand
// in which every play but the last is not exposed, or is *covered* by a partner that moves before the guard.
// Counting the cards for such covers spares the search every order in which two partners could spend their
// hands.

#include <optional>
#include <vector>

#include "hands/endgame/run_out.hpp"

namespace cutwork::hands::endgame {

class BlockadeFinder {
public:
    BlockadeFinder(const Deal& deal, RunOutFinder& run_outs, StopPoller& poller);

    /// A proof that no seat of the leader's side can get out past a guard, if that is so.
    [[nodiscard]] std::optional<Proof> against_leader(Position position);

private:
    /// What a play on some table would meet.
    struct Exposure {
        std::uint64_t question = 0;   ///< The rest is known only if this is the current one.
        std::optional<Proof> answer;  ///< How the guard runs out, if it is exposed.
        int cover = 0;                ///< The fewest cards that cover it, or more than any hand has.
    };

    [[nodiscard]] std::optional<Proof> past_guard(Position position);
    [[nodiscard]] std::optional<Proof> stays_in(int seat);
    [[nodiscard]] Exposure& exposure_of(std::uint32_t table);
    [[nodiscard]] CardSet find_covers(std::uint32_t table, int partner);
    [[nodiscard]] std::optional<Proof> cannot_split(int seat, CardSet hand, int covers, bool has_last);

    const Deal& deal_;
    RunOutFinder& run_outs_;
    StopPoller& poller_;
    std::vector<Exposure> exposures_;  // By table.
    std::uint64_t question_ = 0;
    Position guard_;     // The position, as if the guard led.
    CardSet stuck_ = 0;  // The cards of a seat that are only in exposed plays.
    Proof guarded_;      // The facts that expose that seat's plays, and bound its partner's covers.
};

}  // namespace cutwork::hands::endgame
