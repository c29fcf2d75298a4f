#include "frontier/diagram/memory_budget.hpp"

#include <cstring>
#include <memory>

#include <fmt/format.h>

#include "core/platform/pages.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::frontier {

void MemoryBudget::require(double bytes) const {
    if (!has_room(bytes)) refuse(static_cast<double>(held_) + bytes);
}

void* MemoryBudget::allocate(std::size_t bytes) {
    if (bytes == 0) return nullptr;
    const std::uint64_t needed = held_ += bytes;
    if (needed > limit_) {
        held_ -= bytes;
        refuse(static_cast<double>(needed));
    }
    void* block = detail::allocate_block(bytes);
    if (block == nullptr) {
        held_ -= bytes;
        throw MemoryLimitError(fmt::format("the sweep would need {} of memory, more than the system gives",
                                           describe_need(static_cast<double>(needed))));
    }
    return block;
}

/// Keeps the block's pages, since fresh ones cost more to clear than to fill. Null if that cannot be done.
void* MemoryBudget::remap(void* block, std::size_t bytes, std::size_t new_bytes) noexcept {
    const bool fits = (held_ += new_bytes - bytes) <= limit_;
    void* moved = fits ? detail::remap_block(block, bytes, new_bytes) : nullptr;
    if (moved == nullptr) held_ -= new_bytes - bytes;
    return moved;
}

void* MemoryBudget::enlarge(void* block, std::size_t bytes, std::size_t new_bytes, std::size_t kept) {
    if (void* moved = remap(block, bytes, new_bytes)) return moved;
    const auto give_back = [&](void* old) { release(old, bytes); };
    std::unique_ptr<void, decltype(give_back)> old(block, give_back);
    if (kept == 0) old.reset();
    void* fresh = allocate(new_bytes);
    if (kept != 0) std::memcpy(fresh, old.get(), kept);
    return fresh;
}

void MemoryBudget::release(void* block, std::size_t bytes) noexcept {
    if (block == nullptr) return;
    held_ -= bytes;
    detail::free_block(block, bytes);
}

std::string MemoryBudget::describe_need(double needed) const {
    return expected_ >= needed ? "about " + detail::describe_bytes_needed(expected_)
                               : "at least " + detail::describe_bytes_needed(needed);
}

void MemoryBudget::refuse(double needed) const {
    throw MemoryLimitError(fmt::format("the sweep would need {} of memory, and the limit is {}",
                                       describe_need(needed),
                                       detail::describe_bytes(static_cast<double>(limit_))));
}

}  // namespace cutwork::frontier
