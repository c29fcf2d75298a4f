#pragma once

#include <cstdint>
#include <memory>

#include "cutwork/control.hpp"
#include "cutwork/detail/monitor.hpp"

namespace cutwork {

/// Polls a monitor about every millisecond of work, which it counts. That costs short work nothing: most
/// calls end before the first poll, and so never start a monitor or read a clock. Under a time limit it polls
/// at once, and then every few microseconds.
class StopPoller {
public:
    explicit StopPoller(const Control& control)
        : control_(&control), next_poll_(control.time_limit ? 0 : between_polls) {}
    explicit StopPoller(detail::Monitor& monitor)
        : monitor_(&monitor), next_poll_(monitor.has_time_limit() ? 0 : between_polls) {}
    /// For work that is handed its monitor anew at each call, and passes it to `report_to`.
    StopPoller() = default;

    void report_to(detail::Monitor& monitor) { monitor_ = &monitor; }

    /// Counts work of about so many nanoseconds. Throws if the work must stop.
    void spend(std::uint64_t nanoseconds) { reach(spent_ += nanoseconds); }
    /// The same for a step of some tens of nanoseconds.
    void step() { spend(32); }
    /// The same for work that keeps its own total, in place of the other two.
    void reach(std::uint64_t nanoseconds) {
        if (nanoseconds >= next_poll_) [[unlikely]]
            poll(nanoseconds);
    }

private:
    static constexpr std::uint64_t between_polls = 1U << 19U;
    static constexpr std::uint64_t between_timed_polls = 1U << 13U;

    void poll(std::uint64_t now) {
        if (monitor_ == nullptr && (control_->should_stop || control_->time_limit)) {
            own_monitor_ = std::make_unique<detail::Monitor>(*control_);
            monitor_ = own_monitor_.get();
        }
        next_poll_ =
            now + (monitor_ != nullptr && monitor_->has_time_limit() ? between_timed_polls : between_polls);
        if (monitor_ != nullptr) monitor_->poll();
    }

    const Control* control_ = nullptr;
    detail::Monitor* monitor_ = nullptr;
    std::unique_ptr<detail::Monitor> own_monitor_;
    std::uint64_t spent_ = 0;
    std::uint64_t next_poll_ = between_polls;
};

}  // namespace cutwork
