#pragma once

#include <atomic>
#include <memory>

namespace cutwork {

/// A value that is made at its first use, without a lock, so that it also works after `fork`. Threads that
/// ask at once may each make one, and all but the first are thrown away.
template <class Value>
class Once {
public:
    Once() = default;
    Once(const Once&) = delete;
    Once& operator=(const Once&) = delete;
    ~Once() { delete value_.load(); }

    /// `make` returns a `std::unique_ptr`.
    template <class Make>
    [[nodiscard]] const Value& get(const Make& make) const {
        const Value* kept = value_.load(std::memory_order_acquire);
        if (kept != nullptr) return *kept;
        std::unique_ptr<const Value> made = make();
        return value_.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
    }

private:
    mutable std::atomic<const Value*> value_ = nullptr;
};

}  // namespace cutwork
