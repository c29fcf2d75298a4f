#pragma once

#include <string>
#include <string_view>

#include "cutwork/detail/text.hpp"

namespace cutwork::detail {

/// The first bytes of `source`, taken one by one while `wants_more` holds of them. The source will still give
/// them.
std::string peek(ByteSource& source, const std::function<bool(std::string_view)>& wants_more);

/// The same text as UTF-8 with no byte order mark. A mark says what the text is in; failing that `encoding`
/// does, by a name that iconv knows. With neither, the bytes pass unchanged. Reads the first bytes at once.
/// Bytes that are not in the encoding throw `InputError`, with `name`.
[[nodiscard]] ByteSource as_utf8(ByteSource source, const std::string& name, std::string encoding = {});

}  // namespace cutwork::detail
