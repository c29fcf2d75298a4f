#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"

namespace cutwork::graph::formats {

using detail::lower_case;
using detail::option_name;
using detail::quote;
using detail::whole_number;

/// The length of the space of any kind at `text[at]`, or 0. ASCII takes no call.
[[nodiscard]] inline std::size_t space_length(std::string_view text, std::size_t at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte < 0x80) return byte == ' ' || (byte >= '\t' && byte <= '\r') ? 1 : 0;
    return detail::space_length(text.substr(at));
}

[[nodiscard]] inline std::string_view without_leading_space(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = space_length(text, 0);
        if (length == 0) break;
        text.remove_prefix(length);
    }
    return text;
}

/// Removes the first word from `rest` and returns it; empty if there is none.
inline std::string_view take_word(std::string_view& rest) {
    rest = without_leading_space(rest);
    std::size_t end = 0;
    while (end < rest.size() && space_length(rest, end) == 0) ++end;
    const std::string_view word = rest.substr(0, end);
    rest.remove_prefix(end);
    return word;
}

/// `detail::trimmed`, but at no cost where both ends are plain ASCII, as they nearly always are.
[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
    const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
    return !text.empty() && is_plain(text.front()) && is_plain(text.back()) ? text : detail::trimmed(text);
}

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
[[nodiscard]] constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether `word` is one of the space-separated words of `list`.
[[nodiscard]] bool is_among(std::string_view word, std::string_view list);

/// Whether `word` is a number as programs and spreadsheets write them: 3, -0.5, 1,5 or 2e-3.
[[nodiscard]] bool is_number(std::string_view word);

/// Whether `word` is how R, pandas or a spreadsheet writes a value that is missing, such as NA.
[[nodiscard]] inline bool is_missing_value(std::string_view word) {
    const bool may_be = word.size() >= 2 && word.size() <= 4 && !is_digit(word[0]) && !is_digit(word.back());
    return may_be && is_among(word, R"(NA NaN nan N/A n/a #N/A <NA> NULL null None \N)");
}

/// Whether a word that is_number() is zero.
[[nodiscard]] bool is_zero(std::string_view number);

/// "1 loop", "2 loops".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

}  // namespace cutwork::graph::formats
