#include "table.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/wording.hpp"

namespace cutwork::cli {
namespace {

bool is_plain_number(const std::string& text) {
    if (text.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
    char* end = nullptr;
    static_cast<void>(std::strtod(text.c_str(), &end));
    return *end == '\0';
}

bool looks_like_formula(std::string_view name) {
    // East Asian editions of Excel also take the full-width signs.
    constexpr std::array<std::string_view, 8> signs = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    name = detail::trimmed(name);
    return std::ranges::any_of(signs, [&](std::string_view sign) { return name.starts_with(sign); }) &&
           !is_plain_number(std::string(name));
}

}  // namespace

std::string table_field(std::string_view name, char separator) {
    // Many spreadsheets also split at a semicolon or a tab, where a formula could then begin.
    const std::string breaks = {separator, ';', '\t', '\n', '"'};
    const std::string_view quote =
        name.empty() || name.find_first_of(breaks) != std::string::npos ? "\"" : "";
    std::string field(quote);
    if (looks_like_formula(name)) field += '\'';
    for (std::size_t end = 0; (end = name.find_first_of("\t\n\"")) != std::string::npos;) {
        field.append(detail::printable(name.substr(0, end))).append(name[end] == '"' ? 2 : 1, name[end]);
        name.remove_prefix(end + 1);
    }
    return field.append(detail::printable(name)).append(quote);
}

}  // namespace cutwork::cli
