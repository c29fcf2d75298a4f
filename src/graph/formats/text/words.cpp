#include "graph/formats/text/words.hpp"

#include <fmt/format.h>

namespace cutwork::graph::formats {

bool is_among(std::string_view word, std::string_view list) {
    for (std::string_view entry = take_word(list); !entry.empty(); entry = take_word(list))
        if (entry == word) return true;
    return false;
}

bool is_number(std::string_view word) {
    const auto skip_sign = [&word] {
        word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    };
    skip_sign();
    bool has_digit = false;
    for (; !word.empty() && (is_digit(word[0]) || word[0] == '.' || word[0] == ','); word.remove_prefix(1))
        has_digit = has_digit || is_digit(word[0]);
    if (word.starts_with('e') || word.starts_with('E')) {
        word.remove_prefix(1);
        skip_sign();
        return has_digit && whole_number(word);
    }
    return has_digit && word.empty();
}

bool is_zero(std::string_view number) {
    const std::size_t other = number.find_first_not_of("+-0.,");
    return other == std::string_view::npos || !is_digit(number[other]);
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace cutwork::graph::formats
