#pragma once

// Unstable, like all of cutwork::detail: any release may change it.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

#include "cutwork/control.hpp"

namespace cutwork::detail {

/// Carries out a `Control` for one running call: keeps its clock, enforces its limits and reports its
/// progress.
/// The thread that makes it is its owner, and only there do the callbacks run.
class Monitor {
public:
    /// `poll` asks `should_stop` at its first call, and then at most this often.
    static constexpr std::chrono::milliseconds check_period{20};

    explicit Monitor(Control control = {});

    /// Throws if the work must stop. Any thread that works calls it every millisecond or so;
    /// it costs one read of the clock.
    void poll();

    /// Makes the calling thread the owner. Only while no other thread uses the monitor.
    void adopt() { owner_ = std::this_thread::get_id(); }

    /// Says how much of the current stage is done, from 0 to 1. Any thread may.
    void report(double fraction) { fraction_.store(fraction, std::memory_order_relaxed); }
    /// Starts a stage that takes the whole call from the fraction `from` to the fraction `to`.
    void begin_stage(double from, double to);

    /// Passes a remark to the user. Only the owner may.
    void notice(std::string_view message) const;
    /// A message with its options named as this call's user knows them.
    [[nodiscard]] std::string worded(std::string_view draft) const;

    [[nodiscard]] bool has_time_limit() const { return control_.time_limit.has_value(); }
    /// At least 1.
    [[nodiscard]] unsigned threads() const;
    /// The bytes that the work may allocate.
    [[nodiscard]] std::uint64_t memory_limit() const;
    /// Throws `MemoryLimitError`, saying that `what` would need about `bytes`, if that is past the limit.
    void require_memory(double bytes, std::string_view what) const;

private:
    friend class ThreadPool;
    using Clock = std::chrono::steady_clock;

    /// What `poll` throws on the other threads of a pool once one has failed.
    struct Halted {};

    void tell_progress(Clock::time_point now);

    Control control_;
    mutable std::atomic<unsigned> threads_;  // 0 until the system has been asked.
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_check_ = start_;
    Clock::time_point next_progress_;
    double stage_from_ = 0;
    double stage_to_ = 1;
    // The time that remains is judged by the pace since the first progress seen, and not since 0, because a
    // resumed count starts part of the way through.
    double first_fraction_ = -1;
    Clock::time_point first_fraction_time_;
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> halted_ = false;
    mutable std::atomic<std::uint64_t> memory_limit_ = 0;
};

[[nodiscard]] std::string time_limit_message(Seconds limit);
/// Throws `TimeLimitError` if there is a limit and `elapsed` has reached it.
void enforce_time_limit(std::optional<Seconds> limit, Seconds elapsed);

}  // namespace cutwork::detail
