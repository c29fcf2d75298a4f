#pragma once

#include <string>
#include <string_view>

#include "graph/formats/name_table.hpp"
#include "graph/formats/text/input.hpp"
#include "graph/names.hpp"

/// Names are exact text, but the tools that a table passes through rewrite some, and so split a vertex in
/// two.
namespace cutwork::graph::formats {

/// What is left of a name without its case, its Unicode form, and a number's leading zeros, final ".0" and
/// exponent.
[[nodiscard]] std::string folded_name(std::string_view name);

/// Throws `InputError` if two names are one number or one text written in two ways, or if names hold comments
/// or lists of other names.
void refuse_near_names(const Input& input, const NameTable& names, std::span<const Edge> edges);

}  // namespace cutwork::graph::formats
