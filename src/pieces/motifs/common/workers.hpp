#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/run/stop_poller.hpp"
#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/thread_pool.hpp"

namespace cutwork::pieces::motifs {

using detail::Monitor;

/// The threads that share one census.
class Workers {
public:
    /// With no pool, the calling thread works alone and reports no progress: it is one of several that each
    /// take a census of their own.
    Workers(Monitor& monitor, detail::ThreadPool* pool) : monitor_(&monitor), pool_(pool) {}

    [[nodiscard]] Monitor& monitor() const { return *monitor_; }
    [[nodiscard]] unsigned size() const { return pool_ != nullptr ? pool_->size() : 1; }
    /// The same workers, whose loops report their progress to the monitor. Only the longest loop should.
    [[nodiscard]] Workers reporting() const {
        Workers copy = *this;
        copy.reports_ = pool_ != nullptr;
        return copy;
    }

    /// Calls `visit(state, item)` for each item below `count`, and returns the states. Each thread builds its
    /// own from `arguments`. Neighbouring items go to different tasks, so tasks are about equally long even
    /// if the first items are far the longest.
    template <class State, class Visit, class... Arguments>
    std::vector<std::unique_ptr<State>> for_each(std::size_t count, const Visit& visit,
                                                 Arguments&... arguments) const {
        constexpr std::size_t most_tasks = 2039;
        const std::size_t tasks = std::min(count, most_tasks);
        std::vector<std::unique_ptr<State>> states(size());
        std::atomic<std::size_t> done = 0;
        const auto run = [&](std::size_t task, unsigned worker) {
            if (!states[worker]) states[worker] = std::make_unique<State>(arguments...);
            for (std::size_t item = task; item < count; item += tasks) visit(*states[worker], item);
            if (reports_) monitor_->report(static_cast<double>(++done) / static_cast<double>(tasks));
        };
        if (pool_ != nullptr) {
            pool_->for_each(tasks, run);
        } else {
            for (std::size_t task = 0; task < tasks; ++task) run(task, 0);
        }
        std::erase(states, nullptr);
        return states;
    }

private:
    Monitor* monitor_;
    detail::ThreadPool* pool_;
    bool reports_ = false;
};

}  // namespace cutwork::pieces::motifs
