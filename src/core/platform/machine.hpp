#pragma once

#include <cstdint>

namespace cutwork::detail {

/// The cores that this process may use, by its affinity and its container's quota. At least 1.
[[nodiscard]] unsigned usable_cores();

/// The bytes that this process could still take: the least of what the machine, its container and its
/// resource limits leave. It takes under a microsecond when it is asked often.
[[nodiscard]] std::uint64_t free_memory();

}  // namespace cutwork::detail
