#include "cutwork/detail/monitor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/platform/machine.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::detail {
namespace {

constexpr auto progress_period = std::chrono::milliseconds(100);
constexpr unsigned most_threads = 1024;

}  // namespace

Monitor::Monitor(Control control)
    : control_(std::move(control)),
      threads_(std::min(control_.threads, most_threads)),
      next_progress_(start_ + progress_period) {}

void Monitor::poll() {
    if (halted_.load(std::memory_order_relaxed)) throw Halted{};
    if (std::this_thread::get_id() != owner_) return;
    const auto now = Clock::now();
    if (now >= next_check_) {
        next_check_ = now + check_period;
        if (control_.should_stop && control_.should_stop()) throw Cancelled();
    }
    enforce_time_limit(control_.time_limit, now - start_);
    if (control_.on_progress && now >= next_progress_) tell_progress(now);
}

void Monitor::tell_progress(Clock::time_point now) {
    next_progress_ = now + progress_period;
    const double in_stage = std::clamp(fraction_.load(std::memory_order_relaxed), 0.0, 1.0);
    Progress progress{.fraction = stage_from_ + (stage_to_ - stage_from_) * in_stage,
                      .elapsed = now - start_};
    if (first_fraction_ <= 0) {
        first_fraction_ = progress.fraction;
        first_fraction_time_ = now;
    } else if (const double gained = progress.fraction - first_fraction_; gained > 0) {
        progress.remaining = Seconds(now - first_fraction_time_) * ((1 - progress.fraction) / gained);
    }
    control_.on_progress(progress);
}

void Monitor::begin_stage(double from, double to) {
    stage_from_ = from;
    stage_to_ = to;
    report(0);
}

std::string Monitor::worded(std::string_view draft) const {
    return detail::worded(draft, control_.names_flags);
}

void Monitor::notice(std::string_view message) const {
    if (control_.on_notice) control_.on_notice(worded(message));
}

unsigned Monitor::threads() const {
    // The count of a small graph needs no threads, and takes less time than this call to the system.
    if (threads_ == 0) threads_ = std::min(usable_cores(), most_threads);
    return threads_;
}

std::uint64_t Monitor::memory_limit() const {
    if (control_.memory_limit) return *control_.memory_limit;
    // The first answer holds for the whole call, whose own memory would count against a later one.
    if (memory_limit_ == 0) memory_limit_ = std::max<std::uint64_t>(free_memory() / 4 * 3, 1);
    return memory_limit_;
}

void Monitor::require_memory(double bytes, std::string_view what) const {
    constexpr double always_there = 1 << 20;
    if (!control_.memory_limit && bytes < always_there) return;
    const auto limit = static_cast<double>(memory_limit());
    if (bytes <= limit) return;
    throw MemoryLimitError(fmt::format("{} would need about {} of memory, and the limit is {}", what,
                                       describe_bytes_needed(bytes), describe_bytes(limit)));
}

std::string time_limit_message(Seconds limit) {
    return fmt::format("stopped at the time limit of {}", describe_seconds(limit.count()));
}

void enforce_time_limit(std::optional<Seconds> limit, Seconds elapsed) {
    if (limit && elapsed >= *limit) throw TimeLimitError(time_limit_message(*limit));
}

}  // namespace cutwork::detail
