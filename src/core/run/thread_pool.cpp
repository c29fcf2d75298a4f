#include "cutwork/detail/thread_pool.hpp"

#include <algorithm>
#include <cassert>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <utility>
#include <vector>

namespace cutwork::detail {
namespace {

/// Returns once the condition holds, or after a few times as long as it takes to wake a thread. A sweep makes
/// thousands of loops that are not much longer than that.
template <class Condition>
void spin_until(Condition holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (!holds() && std::chrono::steady_clock::now() < end) std::this_thread::yield();
}

}  // namespace

/// A fork-join loop with dynamic scheduling: each thread takes the next index from one atomic counter.
///
/// The calling thread opens a loop and works in it, and the pool's threads join in while it is open. When the
/// indices run out, the caller closes the loop and waits only for the threads that joined. So a loop of a few
/// microseconds never waits for a sleeping thread to wake.
class ThreadPool::Workers {
public:
    explicit Workers(Monitor& monitor) : monitor_(monitor) {}

    ~Workers() {
        {
            const std::scoped_lock lock(mutex_);
            shutting_down_ = true;
        }
        opened_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    [[nodiscard]] unsigned size() const { return monitor_.threads(); }

    void run(std::size_t count, const Task& task) {
        assert(task_ == nullptr && joined_ == 0 && "a task may not start a loop on its own pool");
        start_threads(std::min<std::size_t>(count, size()));
        {
            const std::scoped_lock lock(mutex_);
            task_ = &task;
            count_ = count;
            next_ = 0;
            ++loop_;
        }
        opened_.notify_all();
        work(task, 0);
        close();
        monitor_.halted_ = false;
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    void start_threads(std::size_t workers) {
        try {
            while (threads_.size() + 1 < workers) {
                threads_.emplace_back(
                    [this, worker = threads_.size() + 1] { serve(static_cast<unsigned>(worker)); });
            }
        } catch (const std::system_error&) {
            return;  // The system has no more threads to give, and those that it gave can do all the work.
        }
    }

    void serve(unsigned worker) {
        std::unique_lock lock(mutex_);
        for (std::uint64_t served = 0;;) {
            opened_.wait(lock, [&] { return shutting_down_ || (task_ != nullptr && loop_ != served); });
            if (shutting_down_) return;
            const Task& task = *task_;
            ++joined_;
            lock.unlock();
            work(task, worker);
            lock.lock();
            if (--joined_ == 0) emptied_.notify_one();
            served = loop_;
            lock.unlock();
            spin_until([&] { return loop_ != served || shutting_down_; });
            lock.lock();
        }
    }

    void work(const Task& task, unsigned worker) {
        guard([&] {
            for (std::size_t index = next_++; index < count_; index = next_++) {
                monitor_.poll();
                task(index, worker);
            }
        });
    }

    /// Waits for the threads that joined. It polls meanwhile, since only this thread may run the callbacks.
    void close() {
        spin_until([&] { return joined_ == 0; });
        std::unique_lock lock(mutex_);
        task_ = nullptr;
        while (!emptied_.wait_for(lock, std::chrono::milliseconds(10), [&] { return joined_ == 0; })) {
            lock.unlock();
            guard([&] { monitor_.poll(); });
            lock.lock();
        }
    }

    /// Keeps the loop's first exception for the caller, and makes `Monitor::poll` stop the other threads.
    template <class Action>
    void guard(Action action) {
        try {
            action();
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (!failure_) failure_ = std::current_exception();
            monitor_.halted_ = true;
        }
    }

    Monitor& monitor_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable opened_;
    std::condition_variable emptied_;
    const Task* task_ = nullptr;           // Null unless a loop is open.
    std::atomic<std::uint64_t> loop_ = 0;  // Numbers the loops, so that a thread joins each only once.
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<unsigned> joined_ = 0;  // The pool's threads that are working in the loop.
    std::atomic<bool> shutting_down_ = false;
    std::exception_ptr failure_;
};

ThreadPool::ThreadPool(Monitor& monitor) : workers_(std::make_unique<Workers>(monitor)) {}
ThreadPool::~ThreadPool() = default;

unsigned ThreadPool::size() const {
    return workers_->size();
}

void ThreadPool::for_each(std::size_t count, const Task& task) {
    workers_->run(count, task);
}

}  // namespace cutwork::detail
