#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/platform/double_word.hpp"
#include "cutwork/count.hpp"

namespace cutwork::numbers {

[[nodiscard]] inline Count to_count(DoubleWord value) {
    return Count::from_words(
        std::array{static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64U)});
}

/// Between a `Count` and machine words, for code that is written for either. The value must fit.
template <class To, class From>
[[nodiscard]] decltype(auto) convert(const From& value) {
    if constexpr (std::is_same_v<To, From>) {
        return value;
    } else if constexpr (std::is_same_v<To, Count>) {
        return to_count(value);
    } else {
        DoubleWord whole = 0;
        if constexpr (std::is_same_v<From, Count>) {
            for (std::size_t word = value.words().size(); word-- > 0;)
                whole = whole << 64U | value.words()[word];
        } else {
            whole = value;
        }
        return static_cast<To>(whole);
    }
}

}  // namespace cutwork::numbers
