#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

namespace cutwork::frontier {

/// The memory that one run may hold. Whatever grows with the number of states is drawn from it.
class MemoryBudget {
public:
    /// `expected` is the predicted peak, which a refusal quotes as what the run would need.
    MemoryBudget(std::uint64_t limit, double expected) : limit_(limit), expected_(expected) {}

    [[nodiscard]] bool has_room(double bytes) const {
        return static_cast<double>(held_) + bytes <= static_cast<double>(limit_);
    }
    /// Throws MemoryLimitError unless `bytes` more would fit.
    void require(double bytes) const;

    /// Counts `bytes` that are held elsewhere for as long as the budget lasts. Throws MemoryLimitError.
    void set_aside(std::size_t bytes) {
        require(static_cast<double>(bytes));
        held_ += bytes;
    }

    /// Replaces a block, or null, by a larger one, aligned for vector instructions, that begins with the same
    /// `kept` bytes. If it throws MemoryLimitError, the old block is gone all the same.
    [[nodiscard]] void* enlarge(void* block, std::size_t bytes, std::size_t new_bytes, std::size_t kept);
    void release(void* block, std::size_t bytes) noexcept;

    [[nodiscard]] std::uint64_t limit() const { return limit_; }

private:
    [[nodiscard]] void* allocate(std::size_t bytes);
    [[nodiscard]] void* remap(void* block, std::size_t bytes, std::size_t new_bytes) noexcept;
    [[nodiscard]] std::string describe_need(double needed) const;
    [[noreturn]] void refuse(double needed) const;

    std::uint64_t limit_;
    double expected_;
    std::atomic<std::uint64_t> held_ = 0;
};

/// An array drawn from a MemoryBudget. Unlike a vector it leaves new elements unset.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit Buffer(MemoryBudget& budget) : budget_(&budget) {}
    Buffer(const Buffer& other) : Buffer(*other.budget_) {
        reserve(other.size_, 0);
        size_ = other.size_;
        std::copy_n(other.data_, size_, data_);
    }
    Buffer(Buffer&& other) noexcept : budget_(other.budget_) { swap(other); }
    Buffer& operator=(const Buffer&) = delete;
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() { budget_->release(data_, capacity_ * sizeof(T)); }

    /// Sets the size and forgets the contents, so that the old block and the new are never both held.
    void reset(std::size_t size) { set_size(size, 0); }
    /// Sets the size and keeps the contents.
    void resize(std::size_t size) { set_size(size, std::min(size, size_)); }
    void assign(std::size_t size, const T& value) {
        reset(size);
        std::fill_n(data_, size, value);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* data() { return data_; }
    [[nodiscard]] const T* data() const { return data_; }
    [[nodiscard]] std::span<T> span() { return {data_, size_}; }
    [[nodiscard]] std::span<const T> span() const { return {data_, size_}; }
    T& operator[](std::size_t index) {
        assert(index < size_);
        return data_[index];
    }
    const T& operator[](std::size_t index) const {
        assert(index < size_);
        return data_[index];
    }

private:
    void set_size(std::size_t size, std::size_t kept) {
        if (size > capacity_) {
            // A little slack saves a new block, and its page faults, at every step of a slow rise.
            reserve(capacity_ == 0 ? size : size + size / 8, kept);
        }
        size_ = size;
    }

    void reserve(std::size_t capacity, std::size_t kept) {
        const std::size_t bytes = std::exchange(capacity_, 0) * sizeof(T);
        size_ = 0;
        void* block = std::exchange(data_, nullptr);
        data_ = static_cast<T*>(budget_->enlarge(block, bytes, capacity * sizeof(T), kept * sizeof(T)));
        capacity_ = capacity;
    }

    void swap(Buffer& other) noexcept {
        std::swap(budget_, other.budget_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    MemoryBudget* budget_;
    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace cutwork::frontier
