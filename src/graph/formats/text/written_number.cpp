#include "graph/formats/text/written_number.hpp"

#include <algorithm>

#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::find_if_not(text.begin(), text.end(), is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
}

bool take_group_mark(std::string_view& text, DecimalMark mark) {
    const std::size_t space = detail::space_length(text);
    text.remove_prefix(space);
    return space > 0 || take_prefix(text, mark == DecimalMark::point ? "," : ".") || take_prefix(text, "'") ||
           take_prefix(text, "’");
}

}  // namespace

std::optional<std::string> plain_number(std::string_view text, DecimalMark mark) {
    text = trimmed(text);
    const bool negative = take_prefix(text, "-") || take_prefix(text, "−") || take_prefix(text, "–");
    if (!negative) take_prefix(text, "+");
    std::string digits(take_digits(text));
    const bool may_be_grouped = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
    while (may_be_grouped && take_group_mark(text, mark)) {
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return std::nullopt;
        digits += group;
    }
    if (take_prefix(text, mark == DecimalMark::point ? "." : ","))
        digits.append(".").append(take_digits(text));
    const bool has_exponent =
        (text.starts_with('e') || text.starts_with('E')) && is_number("1" + std::string(text));
    if (digits.empty() || digits == "." || !(text.empty() || has_exponent)) return std::nullopt;
    return (negative ? "-" : "") + digits.append(text);
}

bool is_written_number(std::string_view text) {
    return plain_number(text, DecimalMark::point) || plain_number(text, DecimalMark::comma);
}

InferredMark infer_decimal_mark(const TextList& texts, char separator) {
    InferredMark usual{separator == ';' ? DecimalMark::comma : DecimalMark::point};
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const std::string_view text = texts[i];
        if (text.find_first_of(".,") == std::string_view::npos) continue;
        if (!plain_number(text, DecimalMark::point)) return {DecimalMark::comma};
        if (!plain_number(text, DecimalMark::comma)) return {DecimalMark::point};
        if (!usual.unclear && text.find(separator == ';' ? '.' : ',') != std::string_view::npos)
            usual.unclear = i;
    }
    return usual;
}

}  // namespace cutwork::graph::formats
