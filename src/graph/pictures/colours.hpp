#pragma once

#include <string_view>

namespace cutwork::graph::pictures {

inline constexpr std::string_view paper_colour = "#ffffff";
inline constexpr std::string_view sheet_colour = "#dfe4ea";
inline constexpr std::string_view piece_colour = "#d9480f";
inline constexpr std::string_view ink_colour = "#57606a";

}  // namespace cutwork::graph::pictures
