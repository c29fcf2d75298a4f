#pragma once

// Run-time choice of vector instructions. A loop is written once, in plain C++ or with the compiler's
// portable vector types, and marked always_inline; each `run` below compiles its own copy of it.

#include <bit>
#include <cstddef>
#include <cstdint>

namespace cutwork::detail {

/// The compiler's portable vector of `Lanes` values, a power of two.
template <class Value, std::size_t Lanes>
using Vector [[gnu::vector_size(sizeof(Value) * Lanes)]] = Value;

/// A bit for each byte of a comparison's result, from the first.
[[nodiscard]] inline unsigned bits_of(Vector<char, 16> matches) {
#ifdef __SSE2__
    return static_cast<unsigned>(__builtin_ia32_pmovmskb128(matches));
#else
    // Each byte keeps a bit of its own, and the product adds a word's bytes up in its top one.
    const auto bits = std::bit_cast<Vector<std::uint64_t, 2>>(matches) & 0x8040201008040201;
    return static_cast<unsigned>(bits[0] * 0x0101010101010101 >> 56U |
                                 bits[1] * 0x0101010101010101 >> 56U << 8U);
#endif
}

/// What every processor of the build's target has: SSE2 on x86-64, NEON on ARM.
struct BaselineVectors {
    template <auto Loop, class... Arguments>
    static auto run(Arguments... arguments) {
        return Loop(arguments...);
    }
};

// On Windows, GCC does not align the stack for vectors of 32 bytes (its bug 54412).
#if defined(__x86_64__) && !defined(_WIN32)
struct WideVectors {
    template <auto Loop, class... Arguments>
    [[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] static auto run(Arguments... arguments) {
        return Loop(arguments...);
    }
};

[[nodiscard]] inline bool has_wide_vectors() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#else
using WideVectors = BaselineVectors;

[[nodiscard]] inline bool has_wide_vectors() {
    return false;
}
#endif

template <auto Loop, class... Arguments>
auto run_vectorised(Arguments... arguments) {
    return has_wide_vectors() ? WideVectors::run<Loop>(arguments...)
                              : BaselineVectors::run<Loop>(arguments...);
}

}  // namespace cutwork::detail
