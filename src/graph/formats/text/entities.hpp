#pragma once

#include <string>
#include <string_view>

namespace cutwork::graph::formats {

/// `text` with the characters that GML escapes put back: &#233;, &#xE9;, &eacute;, &amp; and their like.
/// An ampersand that starts none of them stands for itself.
[[nodiscard]] std::string without_entities(std::string_view text);

}  // namespace cutwork::graph::formats
