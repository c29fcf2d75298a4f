#pragma once

// Unstable, like all of cutwork::detail: any release may change it.

#include <string>
#include <string_view>

namespace cutwork::detail {

/// `text` made safe for a terminal: control characters and broken UTF-8 become escapes such as `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);
/// A user's text for a message: printable, cut short if long, and in double quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// An option for the draft of a message, under both of its names: its `flag` in the command, and its
/// `keyword` in C++ and Python. Either may carry a value, as in `option_name("header=False", "--no-header")`.
/// An `Error` and a `Monitor`'s notice take drafts.
[[nodiscard]] std::string option_name(std::string_view keyword, std::string_view flag);
/// The message with one name for each option.
[[nodiscard]] std::string worded(std::string_view draft, bool names_flags);

/// Such as "640 MB". A kilobyte is 1,024 bytes.
[[nodiscard]] std::string describe_bytes(double bytes);
/// The same, rounded up, so that a memory limit of the figure printed is enough.
[[nodiscard]] std::string describe_bytes_needed(double bytes);
/// Such as "3 ms", "12 minutes" or "4e+07 years".
[[nodiscard]] std::string describe_seconds(double seconds);

}  // namespace cutwork::detail
