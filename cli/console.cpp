#include "console.hpp"

#include <cstdlib>
#include <tuple>
#include <utility>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/process.hpp"
#include "cutwork/detail/wording.hpp"
#include "signals.hpp"

namespace cutwork::cli {
namespace {

bool is_capable_terminal(detail::Stream stream) {
    const char* kind = std::getenv("TERM");
    return detail::is_terminal(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

/// If standard error cannot be written there is nobody left to tell, so a failure is let pass.
void write_error(std::string_view text) {
    std::ignore = detail::write_to(detail::Stream::error, text);
}

}  // namespace

bool Console::is_interactive() {
    return detail::is_terminal(detail::Stream::output);
}

bool Console::has_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    return is_capable_terminal(detail::Stream::output) && (refusal == nullptr || *refusal == '\0');
}

void Console::notice(std::string_view message) {
    clear_progress();
    write_error(fmt::format("cutwork: {}\n", detail::printable(detail::worded(message, true))));
}

Control Console::watch(Control limits) {
    // The time limit is the whole command's, which may make many calls.
    limits.should_stop = [start = start_, limit = std::exchange(limits.time_limit, std::nullopt)] {
        detail::enforce_time_limit(limit, std::chrono::steady_clock::now() - start);
        return was_interrupted();
    };
    limits.names_flags = true;
    limits.on_notice = [this](std::string_view message) { notice(message); };
    static const bool shows_progress = is_capable_terminal(detail::Stream::error);
    if (shows_progress) {
        limits.on_progress = [this](const Progress& progress) { show_progress(progress); };
    }
    return limits;
}

void Console::show_progress(const Progress& progress) {
    constexpr Seconds worth_a_bar{0.5};
    constexpr int width = 30;
    if (progress.elapsed < worth_a_bar) return;
    const auto filled = static_cast<std::size_t>(progress.fraction * width);
    std::string line = fmt::format("\r[{:.<{}}] {:3.0f}%  {:.0f} s", std::string(filled, '#'), width,
                                   100 * progress.fraction, progress.elapsed.count());
    if (progress.remaining)
        line += ", about " + detail::describe_seconds(progress.remaining->count()) + " left";
    if (!description_.empty()) line = fmt::format("\r{}  {:.0f} s", description_, progress.elapsed.count());
    write_error(line + "\x1b[K");
    progress_shown_ = true;
}

void Console::clear_progress() {
    if (std::exchange(progress_shown_, false)) write_error("\r\x1b[K");
}

}  // namespace cutwork::cli
