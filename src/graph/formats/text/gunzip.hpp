#pragma once

#include <string>

#include "cutwork/detail/text.hpp"

namespace cutwork::graph::formats {

/// The bytes of `source`, unpacked if they begin as gzip does. Errors call the file `name`.
[[nodiscard]] detail::ByteSource unpacked(detail::ByteSource source, const std::string& name);

}  // namespace cutwork::graph::formats
