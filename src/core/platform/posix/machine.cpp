#include "core/platform/machine.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace cutwork::detail {
namespace {

namespace fs = std::filesystem;

/// The number that opens a file. Empty if it is missing or opens with a word, as in "max".
std::optional<std::uint64_t> number_in(const fs::path& file) {
    std::int64_t number = 0;
    if (std::ifstream(file) >> number && number >= 0) return number;
    return std::nullopt;
}

/// The number after `key` in a file of "key number" lines.
std::optional<std::uint64_t> field_in(const fs::path& file, std::string_view key) {
    std::ifstream in(file);
    for (std::string word; in >> word;) {
        if (std::uint64_t number = 0; word == key && in >> number) return number;
    }
    return std::nullopt;
}

/// The folders of this process's control groups and of all above them, whose limits bind it too.
/// A line of /proc/self/cgroup is "id:controllers:path"; version 2 names no controller.
std::vector<fs::path> control_groups(const std::string& controller) {
    std::vector<fs::path> folders;
    std::ifstream in("/proc/self/cgroup");
    for (std::string id, controllers, path;
         std::getline(in, id, ':') && std::getline(in, controllers, ':') && std::getline(in, path);) {
        if (!controllers.empty() &&
            ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
            continue;
        folders.push_back(fs::path("/sys/fs/cgroup") / controllers);
        for (const fs::path& step : fs::path(path).relative_path()) folders.push_back(folders.back() / step);
    }
    return folders;
}

std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) {
    return limit - std::min(limit, used);
}

std::uint64_t free_in_group(const fs::path& group) {
    auto limit = number_in(group / "memory.max");
    if (!limit) limit = number_in(group / "memory.limit_in_bytes");
    if (!limit) return UINT64_MAX;
    // The page cache is given back on demand, so only anonymous memory counts as used.
    auto used = field_in(group / "memory.stat", "anon");
    if (!used) used = field_in(group / "memory.stat", "total_rss");
    return left_of(*limit, used.value_or(0));
}

/// Reading the system's files takes 0.15 ms, which is many times the work of a small call. So a reading
/// serves for 10 ms, in which little memory can be filled or freed. Threads that race here only read the
/// files twice.
std::uint64_t free_in_machine() {
    using Clock = std::chrono::steady_clock;
    static std::atomic<std::uint64_t> last_reading;
    static std::atomic<Clock::rep> good_until{Clock::time_point::min().time_since_epoch().count()};
    if (Clock::now().time_since_epoch().count() < good_until) return last_reading;

    auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (const auto kilobytes = field_in("/proc/meminfo", "MemAvailable:")) bytes = *kilobytes * 1024;
    for (const fs::path& group : control_groups("memory")) bytes = std::min(bytes, free_in_group(group));
    last_reading = bytes;
    good_until = (Clock::now() + std::chrono::milliseconds(10)).time_since_epoch().count();
    return bytes;
}

std::uint64_t free_under_limit(int resource, std::string_view usage_key) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return UINT64_MAX;
    return left_of(limit.rlim_cur, field_in("/proc/self/status", usage_key).value_or(0) * 1024);
}

std::uint64_t cores_in_group(const fs::path& group) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        quota = number_in(group / "cpu.cfs_quota_us").value_or(0);
        period = number_in(group / "cpu.cfs_period_us").value_or(0);
    }
    return quota == 0 || period == 0 ? UINT64_MAX : (quota + period - 1) / period;
}

std::uint64_t core_quota() {
    std::uint64_t cores = UINT64_MAX;
    for (const fs::path& group : control_groups("cpu")) cores = std::min(cores, cores_in_group(group));
    return cores;
}

}  // namespace

unsigned usable_cores() {
    static const std::uint64_t quota = core_quota();
    std::uint64_t cores = 0;
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    if (cores == 0) cores = std::max(std::thread::hardware_concurrency(), 1U);
    return static_cast<unsigned>(std::min(cores, quota));
}

std::uint64_t free_memory() {
    return std::min({free_in_machine(), free_under_limit(RLIMIT_AS, "VmSize:"),
                     free_under_limit(RLIMIT_DATA, "VmData:")});
}

}  // namespace cutwork::detail
