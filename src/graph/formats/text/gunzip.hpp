#pragma once

#include <string>

#include "cutwork/detail/text.hpp"

namespace cutwork::graph::formats {

/// The bytes of `source`, unpacked if they begin as gzip does. Errors call the file `name`.
[[nodiscard]] detail::ByteSource unpacked(detail::ByteSource source, const std::string& name);

/// Throws `InputError` for a map of polygons, such as "a shapefile", with the lines that make it a graph.
[[noreturn]] void refuse_polygons(const std::string& name, std::string_view format);

}  // namespace cutwork::graph::formats
