#include "cutwork/detail/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "cutwork/detail/utf8.hpp"

namespace cutwork::detail {
namespace {

/// A draft has this before, between and after an option's names. In a user's text `printable` escapes it.
constexpr char name_mark = '\x1f';

struct Measure {
    std::string_view name;
    double size;
    double used_from;
};

/// `amount` in the greatest measure that suits it, to two or three figures.
std::string describe_in(double amount, std::span<const Measure> measures) {
    constexpr double beyond_meaning = 1e100;
    const Measure* measure = measures.data();
    for (const Measure& greater : measures) {
        if (amount >= greater.used_from) measure = &greater;
    }
    const double number = amount / measure->size;
    if (!(number < beyond_meaning))
        return fmt::format("{:.0e} {} or more", beyond_meaning, measures.back().name);
    if (number >= 10 && number < 1e6) return fmt::format("{:.0f} {}", number, measure->name);
    return fmt::format("{:.2g} {}", number, measure->name);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [code, length] = first_character(text);
        if (length == 0 || (length == 1 && is_control(code))) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else if (is_control(code)) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string quote(std::string_view text) {
    constexpr int most_characters = 60;
    std::size_t end = 0;
    for (int shown = 0; shown < most_characters && end < text.size(); ++shown) {
        end += std::max<std::size_t>(first_character(text.substr(end)).length, 1);
    }
    return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string option_name(std::string_view keyword, std::string_view flag) {
    return fmt::format("{0}{1}{0}{2}{0}", name_mark, keyword, flag);
}

std::string worded(std::string_view draft, bool names_flags) {
    const std::size_t unwanted = names_flags ? 1 : 2;
    std::string message;
    std::size_t marks = 0;
    for (const char letter : draft) {
        if (letter == name_mark) {
            ++marks;
        } else if (marks % 3 != unwanted) {
            message += letter;
        }
    }
    return message;
}

std::string describe_bytes(double bytes) {
    constexpr std::array<Measure, 5> measures = {{{"bytes", 1, 0},
                                                  {"KB", 0x1p10, 0x1p10},
                                                  {"MB", 0x1p20, 0x1p20},
                                                  {"GB", 0x1p30, 0x1p30},
                                                  {"TB", 0x1p40, 0x1p40}}};
    return describe_in(bytes, measures);
}

std::string describe_bytes_needed(double bytes) {
    double unit = 1;
    while (unit < 0x1p40 && bytes >= 1024 * unit) unit *= 1024;
    const double last_digit = bytes < 10 * unit ? unit / 10 : unit;
    return describe_bytes(std::ceil(bytes / last_digit) * last_digit);
}

std::string describe_seconds(double seconds) {
    constexpr double day = 86'400;
    constexpr double year = 365.25 * day;
    constexpr std::array<Measure, 6> measures = {{{"ms", 1e-3, 0},
                                                  {"s", 1, 1},
                                                  {"minutes", 60, 120},
                                                  {"hours", 3600, 7200},
                                                  {"days", day, 2 * day},
                                                  {"years", year, 1.1 * year}}};
    return describe_in(seconds, measures);
}

}  // namespace cutwork::detail
