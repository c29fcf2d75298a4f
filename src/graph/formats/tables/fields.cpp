// A line becomes fields.

#include <algorithm>
#include <utility>

#include "graph/formats/tables/table.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// Skips the space before a field, but not a tab that separates.
std::string_view at_field(std::string_view rest, char separator) {
    while (!rest.empty() && !(separator == '\t' && rest[0] == '\t') && space_length(rest, 0) > 0)
        rest.remove_prefix(space_length(rest, 0));
    return rest;
}

/// Whether the words of a line end here, after so many. The second word may be a name such as "#tag".
bool ends_words(std::string_view rest, std::size_t words) {
    if (rest[0] == '#') return words >= 2 || (words == 1 && rest.starts_with("# "));
    return rest[0] == '{' && words > 0 && (rest.starts_with("{}") || rest.starts_with("{'"));
}

}  // namespace

std::optional<std::string_view> comment_text(std::string_view line) {
    line = without_leading_space(line);
    if (line.starts_with('#') || line.starts_with('%')) return line.substr(1);
    return line.starts_with("// ") ? std::optional(line.substr(2)) : std::nullopt;
}

std::optional<std::string> with_narrow_separators(std::string_view line) {
    if (line.find_first_of("\t;,|\"") != std::string_view::npos) return std::nullopt;
    std::string narrow(line);
    for (const std::string_view wide : {"，", "；", "、"}) {
        for (std::size_t at = 0; (at = narrow.find(wide, at)) != std::string::npos;)
            narrow.replace(at, wide.size(), ",");
    }
    return narrow == line ? std::nullopt : std::optional(narrow);
}

bool FieldSplitter::split(std::string_view line, char separator) {
    fields_.clear();
    unquoted_.clear();
    unquoted_.reserve(line.size());  // So that views into it stay valid.
    bool is_closed = true;
    for (std::string_view rest = at_field(line, separator); !rest.empty(); rest = at_field(rest, separator)) {
        if (separator == blanks && ends_words(rest, fields_.size())) break;
        if (fields_.size() > limits::columns) return true;  // For the table to refuse.
        if (rest[0] == '"') {
            is_closed = take_quoted(rest, separator);
        } else if (!take_tuple(rest, separator)) {
            take_plain(rest, separator);
        }
    }
    width_ = fields_.size() + (separator != blanks && line.ends_with(separator) ? 1 : 0);
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    return is_closed;
}

bool FieldSplitter::take_quoted(std::string_view& rest, char separator) {
    const std::size_t start = unquoted_.size();
    std::string_view after = rest;
    while (after.starts_with('"')) {
        const std::size_t close = after.find('"', 1);
        if (close == std::string_view::npos) {
            fields_.push_back(std::exchange(rest, {}));
            return false;
        }
        const bool is_doubled = after.substr(close + 1).starts_with('"');
        unquoted_.append(after.substr(1, is_doubled ? close : close - 1));
        after.remove_prefix(close + 1);
    }
    const std::string_view next = at_field(after, separator);
    if (separator != blanks && next.starts_with(separator)) {
        rest = next.substr(1);
    } else if (next.empty() || next[0] == '#' || (separator == blanks && next.size() < after.size())) {
        rest = separator == blanks ? next : std::string_view();
    } else {
        take_plain(rest, separator);  // the quotes are part of the text, as in: "Doc" Holliday
        return true;
    }
    fields_.push_back(std::string_view(unquoted_).substr(start));
    return true;
}

/// NetworkX writes the node (0, 1) unquoted, whatever the separator.
bool FieldSplitter::take_tuple(std::string_view& rest, char separator) {
    if (rest[0] != '(') return false;
    const std::string_view start = rest.substr(0, limits::name);
    std::size_t close = start.find(std::string{')', separator});
    if (close == std::string_view::npos && rest.ends_with(')') && start.find(')') == rest.size() - 1)
        close = rest.size() - 1;
    if (close == std::string_view::npos || (separator != blanks && start.find(')') < close)) return false;
    fields_.push_back(rest.substr(0, close + 1));
    rest.remove_prefix(std::min(close + 2, rest.size()));
    return true;
}

void FieldSplitter::take_plain(std::string_view& rest, char separator) {
    if (separator == blanks) {
        std::string_view word = take_word(rest);
        while (word.ends_with(';') || word.ends_with(',')) word.remove_suffix(1);
        fields_.push_back(word);
        return;
    }
    const std::string_view field = rest.substr(0, rest.find(separator));
    fields_.push_back(trimmed(field));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
}

}  // namespace cutwork::graph::formats
