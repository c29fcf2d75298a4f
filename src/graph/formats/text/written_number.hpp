#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cutwork/pieces/files.hpp"
#include "graph/formats/name_table.hpp"
#include "graph/names.hpp"

/// Numbers as spreadsheets show them: "1.5", "1,5", "1,234.5", "1.234,5", "1 234", "1'234" or "−2".
namespace cutwork::graph::formats {

/// `text` as `Decimal::parse` takes it, if it is a number when `mark` is the decimal mark.
[[nodiscard]] std::optional<std::string> plain_number(std::string_view text, DecimalMark mark);

/// Whether it is a number with either mark.
[[nodiscard]] bool is_written_number(std::string_view text);

struct InferredMark {
    DecimalMark mark = DecimalMark::point;
    std::optional<std::size_t>
        unclear;  ///< A text that could be a fraction or thousands, if none settles that.
};

/// The decimal mark of a column of numbers, in a table with this separator. One number that reads only one
/// way settles it for all. Failing that, "1,234" is a fraction among semicolons and "1.234" is one elsewhere,
/// as spreadsheets have it; the converse could be either.
[[nodiscard]] InferredMark infer_decimal_mark(const TextList& texts, char separator);

}  // namespace cutwork::graph::formats
