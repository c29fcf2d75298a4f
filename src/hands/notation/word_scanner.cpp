#include "hands/notation/word_scanner.hpp"

#include <algorithm>
#include <cstdint>

#include "cutwork/detail/text.hpp"
#include "cutwork/detail/utf8.hpp"

namespace cutwork::hands {
namespace {

enum class Role : std::uint8_t { letter, separator, dash, slash, bar, line_break, comment, ignored };

constexpr std::array<Role, 128> ascii_roles = [] {
    std::array<Role, 128> roles{};
    for (const char separator : std::string_view(" \t\v\f\r,+'\"`[](){}")) roles[separator] = Role::separator;
    roles['-'] = Role::dash;
    roles['/'] = Role::slash;
    roles['|'] = Role::bar;
    roles[';'] = roles['\n'] = Role::line_break;
    roles['#'] = Role::comment;
    return roles;
}();

struct Glyph {
    Role role = Role::letter;
    char ascii = 0;  ///< What it folds to, or 0 if it stays as it is.
    std::size_t length = 1;
};

Glyph ascii_glyph(char32_t code, std::size_t length) {
    return {ascii_roles[code], static_cast<char>(code >= U'A' && code <= U'Z' ? code - U'A' + U'a' : code),
            length};
}

Glyph wide_glyph(std::string_view text) {
    const auto [code, length] = detail::first_character(text);
    const auto is_in = [sought = code](std::u32string_view codes) {
        return codes.find(sought) != std::u32string_view::npos;
    };
    if (length == 0) return {};
    if (code >= U'！' && code <= U'～') return ascii_glyph(code - U'！' + U'!', length);
    // Chat programs put a variation selector after a suit symbol, to choose its plain or its coloured look.
    if (is_in(U"\uFE0E\uFE0F")) return {Role::ignored, 0, length};
    if (is_in(U"‐‑–—−")) return {Role::dash, 0, length};
    return {is_in(U"“”‘’«»、。【】「」") || detail::space_length(text) > 0 ? Role::separator : Role::letter,
            0, length};
}

Glyph first_glyph(std::string_view text) {
    const auto byte = static_cast<unsigned char>(text.front());
    return byte < ascii_roles.size() ? ascii_glyph(byte, 1) : wide_glyph(text);
}

}  // namespace

std::optional<CardWord> WordScanner::next() {
    const int dashes = dashes_;
    const int slashes = slashes_;
    std::string_view rest = rest_;
    bool after_bar = false;
    bool after_break = false;
    Glyph glyph;
    for (; !rest.empty() && (glyph = first_glyph(rest)).role != Role::letter;
         rest.remove_prefix(glyph.length)) {
        if (glyph.role == Role::dash) ++dashes_;
        if (glyph.role == Role::slash) ++slashes_;
        after_bar |= glyph.role == Role::bar;
        after_break |= glyph.role == Role::line_break;
        if (glyph.role == Role::comment) glyph.length = std::min(rest.find('\n'), rest.size());
    }
    const char* const start = rest.data();
    char* const folded = folded_.data() + filled_;
    char* end = folded;
    for (; !rest.empty() && end + 4 < folded_.data() + folded_.size(); rest.remove_prefix(glyph.length)) {
        glyph = first_glyph(rest);
        if (glyph.role == Role::ignored) continue;
        if (glyph.role != Role::letter) break;
        if (glyph.ascii != 0) {
            *end++ = glyph.ascii;
        } else {
            end = std::copy_n(rest.data(), glyph.length, end);
        }
    }
    rest_ = rest;
    filled_ += static_cast<std::size_t>(end - folded);
    if (end == folded) return std::nullopt;
    return CardWord{{start, rest.data()}, {folded, end}, dashes_ > dashes,
                    slashes_ > slashes,   after_bar,     after_break};
}

}  // namespace cutwork::hands
