#pragma once

// When a long count is saved, and how a sweep keeps its place for that.

#include <algorithm>
#include <chrono>
#include <functional>

#include "cutwork/control.hpp"
#include "cutwork/error.hpp"
#include "stored/bytes.hpp"

namespace cutwork::stored {

/// Says when a checkpoint is due. However often it is asked for, the count gets at least half of the time.
class SaveTimer {
public:
    explicit SaveTimer(Seconds every) : every_(every) {}

    [[nodiscard]] bool is_due() const { return Clock::now() - saved_at_ >= std::max(every_, save_took_); }
    /// Calls `save`, whether it is due or not.
    void time(const std::function<void()>& save) {
        const auto began = Clock::now();
        save();
        saved_at_ = Clock::now();
        save_took_ = saved_at_ - began;
    }

private:
    using Clock = std::chrono::steady_clock;

    Seconds every_;
    Seconds save_took_{};
    Clock::time_point saved_at_ = Clock::now();
};

/// Writes the state of a sweep that stands between two steps.
using Snapshot = std::function<void(ByteWriter&)>;

struct Checkpoints {
    /// If set, the sweep goes on from the snapshot that this reads. Throws `InputError` if it is unsound.
    ByteReader* resume = nullptr;
    /// If set, is called on the monitor's owner between steps, and may write the snapshot or not.
    /// When the monitor stops the sweep, it is called once more, `stopping`, before the exception goes on.
    /// The dense path first ends its row, which takes about as long as writing the snapshot.
    std::function<void(const Snapshot&, bool stopping)> offer;
};

/// Does `work`. If the monitor stops it, offers the snapshot a last time.
template <class Work>
void offer_if_stopped(const Checkpoints& checkpoints, const Snapshot& snapshot, Work work) {
    try {
        work();
    } catch (const MemoryLimitError&) {
        throw;  // The layer may be half replaced.
    } catch (...) {
        if (checkpoints.offer) checkpoints.offer(snapshot, true);
        throw;
    }
}

}  // namespace cutwork::stored
