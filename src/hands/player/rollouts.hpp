#pragma once

// Search for a seat that cannot see the other hands. It imagines ways in which the unseen cards might lie,
// and weights each by how likely the network would have been to make the others' plays with those cards. In
// each it plays its few best moves on, with the network in every seat: the rollouts of Tesauro and Galperin
// (1996). Every seat there sees only its own hand, so no move is valued as if the cards would be known.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cutwork/detail/thread_pool.hpp"
#include "hands/player/clues.hpp"
#include "hands/player/rater.hpp"

namespace cutwork::hands {

class Rollouts {
public:
    Rollouts(const InputLayout& layout, const Network& network, const SeatView& view, Aim aim,
             detail::Monitor& monitor);

    /// Improves the network's ratings of the moves, of which the best come first. The result does not depend
    /// on the threads.
    void refine(std::span<RatedAction> moves, int effort, std::uint64_t seed);
    /// The deals that it would play on, which agree with all that the seat has seen.
    [[nodiscard]] std::vector<ImaginedHands> imagine(int effort, std::uint64_t seed);

private:
    struct Worker {
        Worker(const InputLayout& layout, const Network& network, detail::Monitor& monitor)
            : poller(monitor), rater(layout, network, poller, Rater::many_moves) {}

        StopPoller poller;
        Rater rater;
    };

    [[nodiscard]] Rater& rater_of(unsigned worker);
    [[nodiscard]] std::uint64_t work() const;
    void weigh_by(const Step& step, std::vector<ImaginedHands>& worlds);
    [[nodiscard]] Outcome play_on(Rater& rater, const Hands& hands, const Action& action) const;

    const InputLayout& layout_;
    const Network& network_;
    SeatView view_;
    Aim aim_;
    detail::Monitor& monitor_;
    detail::ThreadPool pool_;
    std::vector<std::unique_ptr<Worker>> workers_;  // Each is made by its own thread, if that gets any work.
};

}  // namespace cutwork::hands
