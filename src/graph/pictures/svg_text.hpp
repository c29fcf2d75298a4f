#pragma once

#include <string>
#include <string_view>

#include "cutwork/detail/wording.hpp"

namespace cutwork::graph::pictures {

/// A user's text as the content of an element. XML has no way to hold a control character, so those are
/// spelled out.
[[nodiscard]] inline std::string as_svg_text(std::string_view text) {
    std::string escaped;
    for (const char c : detail::printable(text))
        escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    return escaped;
}

}  // namespace cutwork::graph::pictures
