#pragma once

#include <string>
#include <string_view>

namespace cutwork::cli {

/// A user's name as a field of any CSV or TSV that the command writes.
///
/// Quotes are those of RFC 4180, which R, pandas and spreadsheets read. A name that a spreadsheet would take
/// for a formula gets a leading apostrophe, as OWASP advises against CSV injection; a number such as -1 does
/// not. Control characters other than a tab or line feed are spelled out, as in messages, since the table
/// may end on a terminal.
[[nodiscard]] std::string table_field(std::string_view name, char separator);

}  // namespace cutwork::cli
