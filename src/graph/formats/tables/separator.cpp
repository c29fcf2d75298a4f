// Which separator a table has: the one that gives every row the same number of fields.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/formats/tables/columns.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

SampleRow split_at(std::string_view line, char separator) {
    FieldSplitter splitter;
    splitter.split(line, separator);
    return {splitter, line};
}

bool holds_delimiter(std::string_view text) {
    return text.find_first_of("\t;,|") != std::string_view::npos;
}

/// Whether the commas and tabs of a line only stand within its numbers, tuples or edge data, or behind its
/// two names: "0,0 0,1", "(0, 0) (0, 1)", "a b 0,5", "a b {'x': 1, 'y': 2}", "1 2<tab>0.5".
bool is_split_by_blanks(std::string_view line) {
    const auto is_tuple = [](std::string_view word) { return word.starts_with('(') && word.ends_with(')'); };
    const auto is_bare_number = [](std::string_view word) {
        return is_number(word) && is_digit(word.front());
    };
    const SampleRow words = split_at(line, blanks);
    if (words.fields.size() < 2 || line.find('\t') < line.find(' ')) return false;
    if (is_tuple(words.fields[0]) && is_tuple(words.fields[1])) return true;
    if (is_bare_number(words.fields[0]) && is_bare_number(words.fields[1]))
        return !holds_delimiter(line.substr(words.fields[0].size(), 1));
    if (words.fields.size() == 2) return !holds_delimiter(line.substr(0, line.find(" {'")));
    return words.fields.size() == 3 && is_bare_number(words.fields[2]) &&
           !holds_delimiter(line.substr(0, line.rfind(' ')));
}

/// Whether a field's quotes belong to another separator, as when `"Doe, J" "Roe"` or `"a"|"b"|0,5` is split
/// at commas.
bool is_cut_in_quotes(std::string_view field) {
    if (field.starts_with('"') && holds_delimiter(field)) return true;
    const std::size_t last = field.rfind('"');
    return std::count(field.begin(), field.end(), '"') % 2 == 1 && (last == 0 || field[last - 1] == ' ');
}

/// How well a separator splits some lines. The greater fits better.
struct Fit {
    std::size_t lower_lines = 0;  ///< Those that it splits in the lower half, where there are no titles.
    bool has_clean_names = true;  ///< Whether those start with two fields that hold no other delimiter.
    bool has_recurring_names = false;
    std::size_t all_lines = 0;

    Fit(std::span<const std::string> lines, char mark) {
        std::vector<SampleRow> rows;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (mark != blanks && is_split_by_blanks(lines[i])) continue;
            SampleRow row = split_at(lines[i], mark);
            std::erase(row.fields, "");
            if (row.fields.size() < 2 || is_cut_in_quotes(row.fields[0])) continue;
            if (i >= lines.size() / 2) {
                ++lower_lines;
                // A comma with a space behind it, as in "Doe, J", may well stand within a name.
                has_clean_names = has_clean_names && !holds_delimiter(row.fields[0] + row.fields[1]) &&
                                  (mark != ',' || row.text.find(", ") == std::string::npos);
            }
            rows.push_back(std::move(row));
        }
        all_lines = rows.size();
        const Rows body = Rows(rows).subspan(rows.size() > 3 ? 1 : 0);  // The first row may be a header.
        has_recurring_names = share_a_value(body, 0, 1) || share_a_value(body, 1, 2);
    }
    friend auto operator<=>(const Fit&, const Fit&) = default;
};

/// The delimiter that fits best, or blanks if each leaves most lines whole.
char best_separator(const Input& input, std::span<const std::string> lines) {
    const auto splits_most = [&](const Fit& fit) {
        return fit.lower_lines > 0 && 2 * fit.lower_lines >= (lines.size() + 1) / 2;
    };
    if (splits_most(Fit(lines, '\t'))) return '\t';  // No name holds a tab.
    const Fit comma(lines, ',');
    const Fit semicolon(lines, ';');
    const Fit pipe(lines, '|');
    const Fit usual = std::max(comma, semicolon);
    if (!splits_most(std::max(usual, pipe))) return blanks;
    if (usual > pipe) return comma > semicolon ? ',' : ';';
    // Names such as "gi|123" hold pipes about as often as pipes separate, as in "Doe, J|Roe, R".
    const SampleRow last = split_at(lines.back(), ',');
    const bool parts_phrases =
        last.text.find(", ") < last.text.find('|') && last.field(1).find('|') != std::string_view::npos;
    if (usual == pipe && !parts_phrases)
        input.fail_at(0, fmt::format("it is unclear what separates the fields of {}; say it with {}",
                                     quote(lines.back()), option_name("separator=", "--separator")));
    const bool has_words = split_at(lines.back(), blanks).width <= split_at(lines.back(), '|').width;
    return has_words && !pipe.has_recurring_names && Fit(lines, blanks).has_recurring_names ? blanks : '|';
}

/// Whether tabs only line up the words of a file typed by hand: no name holds a space, and the rows differ in
/// how many tabs part their two words.
bool has_tabs_as_blanks(std::span<const std::string> lines) {
    std::set<std::size_t> widths;
    for (const std::string& line : lines) {
        const SampleRow row = split_at(line, '\t');
        const SampleRow words = split_at(line, blanks);
        if (row.filled() >= 2 && (row.filled() != 2 || words.filled() != 2)) return false;
        const auto shares_a_word = [&](const std::string& other) {
            return &other != &line && std::ranges::find_first_of(
                                          words.fields, split_at(other, blanks).fields) != words.fields.end();
        };
        const bool may_be_title = widths.empty() && row.filled() < 2 &&
                                  (is_number(words.field(0)) != is_number(words.field(1)) ||
                                   std::ranges::none_of(lines, shares_a_word));
        if (words.filled() == 2 && !may_be_title) widths.insert(row.fields.size());
    }
    return widths.size() > 1;
}

char find_separator(Input& input) {
    const Input::Lookahead lookahead(input);
    std::vector<std::string> lines;
    for (std::string_view line;
         lines.size() < Sample::most_rows && lookahead.wants_more() && input.next_line(line);) {
        if (input.line() == 1 && is_separator_line(line)) return line.back();
        if (!comment_text(line) && trimmed(line).find_first_not_of(" \t,;\"") != std::string_view::npos) {
            line = without_leading_space(line).substr(0, limits::name);
            lines.push_back(with_narrow_separators(line).value_or(std::string(line)));
        }
    }
    const char separator = best_separator(input, lines);
    return separator == '\t' && has_tabs_as_blanks(lines) ? blanks : separator;
}

char parse_separator(std::string_view text) {
    if (text.size() == 1 && text != "\"") return text[0];
    constexpr std::string_view known = "tab semicolon comma pipe space";  // In the order of `separators`.
    std::string_view names = known;
    for (const char separator : separators) {
        if (take_word(names) == (text == "\\t" ? "tab" : lower_case(text))) return separator;
    }
    throw InputError(
        fmt::format("{} is not a separator; give one character, or one of: {}", quote(text), known));
}

}  // namespace

Sample sample_table(Input& input, std::string_view separator) {
    return sample_table(input, separator.empty() ? find_separator(input) : parse_separator(separator),
                        !separator.empty());
}

}  // namespace cutwork::graph::formats
