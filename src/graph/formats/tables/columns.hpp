#pragma once

#include <algorithm>
#include <set>

#include "graph/formats/tables/table.hpp"
#include "graph/formats/text/words.hpp"

/// What can be said of a column of some rows.
namespace cutwork::graph::formats {

[[nodiscard]] inline std::set<std::string_view> values_in(Rows rows, std::size_t column) {
    std::set<std::string_view> values;
    for (const SampleRow& row : rows) values.insert(row.field(column));
    values.erase("");
    return values;
}

[[nodiscard]] inline bool has_distinct_values(Rows rows, std::size_t column) {
    return values_in(rows, column).size() == rows.size();
}

[[nodiscard]] inline bool share_a_value(Rows rows, std::size_t column, std::size_t other) {
    const std::set<std::string_view> values = values_in(rows, column);
    return std::any_of(rows.begin(), rows.end(),
                       [&](const SampleRow& row) { return values.contains(row.field(other)); });
}

/// Whether the first row has a word where the rows below have numbers.
[[nodiscard]] inline bool heads_numbers(Rows rows, std::size_t column) {
    const auto has_number = [&](const SampleRow& row) { return is_number(row.field(column)); };
    return rows.size() > 1 && !rows[0].field(column).empty() && !has_number(rows[0]) && has_number(rows[1]) &&
           10 * std::count_if(rows.begin() + 1, rows.end(), has_number) >= 9 * (std::ssize(rows) - 1);
}

/// Whether the first column runs 0, 1, 2, ... or 1, 2, 3, ...
[[nodiscard]] inline bool numbers_its_rows(Rows rows) {
    std::uint64_t next = !rows.empty() && rows[0].field(0) == "0" ? 0 : 1;
    return !rows.empty() && std::all_of(rows.begin(), rows.end(), [&](const SampleRow& row) {
        return whole_number(row.field(0)) == next++;
    });
}

}  // namespace cutwork::graph::formats
