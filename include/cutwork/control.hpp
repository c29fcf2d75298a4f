#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace cutwork {

using Seconds = std::chrono::duration<double>;

/// How far a long call has come.
struct Progress {
    double fraction = 0;  ///< From 0 to 1. An estimate.
    Seconds elapsed{};
    std::optional<Seconds> remaining;  ///< Empty until the pace of the work is known.
};

/// What a long call may use, and how it is watched and stopped.
/// The callbacks run only on the thread that made the call. What they throw ends it and reaches the caller.
struct Control {
    /// 0 is every core that the process may use.
    unsigned threads = 0;
    /// Past it, the call throws `TimeLimitError`.
    std::optional<Seconds> time_limit;
    /// In bytes; by default a safe share of what the machine or container has free.
    /// A call that would need more throws `MemoryLimitError`.
    std::optional<std::uint64_t> memory_limit;
    /// Called many times a second. Once it returns true, the call throws `Cancelled`.
    std::function<bool()> should_stop;
    /// Called about ten times a second.
    std::function<void(const Progress&)> on_progress;
    /// Called with a remark for the user that is no error, such as that a count will take years.
    std::function<void(std::string_view)> on_notice;
    /// Whether a notice names an option by the command's flag, such as `--samples`, and not by its keyword.
    bool names_flags = false;
};

}  // namespace cutwork
