#pragma once

#include <cstddef>
#include <cstdint>

#include "core/run/stop_poller.hpp"
#include "pieces/problem/problem.hpp"

namespace cutwork::pieces::search {

/// Counts work in *steps*, each about one look at a neighbour. Estimates, plans and budgets are
/// made of steps and not of time, so they come out alike on every machine.
class WorkCounter {
public:
    /// The steps that a call costs, whatever it finds to do.
    static constexpr std::size_t call = 16;

    explicit WorkCounter(Monitor& monitor)
        : monitor_(&monitor), poller_(monitor), workers_(monitor.threads()) {}

    [[nodiscard]] Monitor& monitor() const { return *monitor_; }
    void report_to(Monitor& monitor) {
        monitor_ = &monitor;
        poller_.report_to(monitor);
    }

    void spend(std::size_t steps) { steps_ += steps; }
    /// For work that a long search does not repeat, and that an estimate must not multiply.
    void spend_once(std::size_t steps) { steps_once_ += steps; }
    [[nodiscard]] double steps() const { return static_cast<double>(steps_); }

    /// Polls the monitor if that is due, and so may throw.
    void check() { poller_.reach(steps_ + steps_once_); }

    /// For memory that grows with the depth of the search, which each worker is taken to need alike.
    /// Throws `MemoryLimitError`.
    void require_memory(double bytes) const {
        constexpr double negligible = 1 << 18;
        if (bytes > negligible) monitor_->require_memory(bytes * workers_, "the search");
    }
    /// Says that fewer workers than the monitor has threads will search at once.
    void set_workers(unsigned workers) { workers_ = workers; }

private:
    Monitor* monitor_;
    StopPoller poller_;
    unsigned workers_;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_once_ = 0;
};

}  // namespace cutwork::pieces::search
