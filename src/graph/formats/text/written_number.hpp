#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cutwork/pieces/files.hpp"
#include "graph/names.hpp"

/// Numbers as spreadsheets show them: "1.5", "1,5", "1,234.5", "1.234,5", "1 234", "1'234" or "−2".
namespace cutwork::graph::formats {

/// `text` as `Decimal::parse` takes it, if it is a number when `mark` is the decimal mark.
[[nodiscard]] std::optional<std::string> plain_number(std::string_view text, DecimalMark mark);

/// Whether it is a number with either mark.
[[nodiscard]] bool is_written_number(std::string_view text);

}  // namespace cutwork::graph::formats
