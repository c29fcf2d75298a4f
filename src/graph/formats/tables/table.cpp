// Lines become rows.

#include "graph/formats/tables/table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {

std::size_t SampleRow::filled() const {
    return fields.size() - static_cast<std::size_t>(std::count(fields.begin(), fields.end(), ""));
}

Table::Table(Input& input, const Sample& sample, const TableHead& head)
    : input_(input), separator_(sample.separator), is_strict_(sample.is_strict), head_(head) {}

bool Table::next() {
    const std::uint64_t header_line = head_.header ? head_.header->line : 0;
    const std::uint64_t head_end = std::max(header_line, head_.titles.empty() ? 0 : head_.titles.back().line);
    while (next_row_or_comment()) {
        if (!comment_ && input_.line() > head_end) return true;
        if (comment_ && input_.line() != header_line && comment_passes_for_row())
            input_.fail(
                fmt::format("{} may be a comment or a row; put a space behind the {} of a comment, or "
                            "quotes round a name",
                            quote(text_), text_[0]));
    }
    return false;
}

/// Whether this is a row such as "#tag,ann" among rows of names. Among numbers, "#3,4" can only be a comment.
bool Table::comment_passes_for_row() const {
    if (head_.body.empty() || fields().size() < 2 || splitter_.width() != head_.body[0].width) return false;
    return text_.find(fields()[0]) == 1 && !fields()[0].starts_with(text_[0]) &&
           !is_number(head_.body[0].field(0));
}

bool Table::is_missing(std::string_view field) const {
    return is_missing_value(field) && text_.find(fmt::format("\"{}\"", field)) == std::string_view::npos;
}

bool Table::next_row_or_comment() {
    while (input_.next_line(text_)) {
        if (text_.size() > limits::item) input_.fail_too_long("a row", limits::item);
        if (input_.line() == 1 && is_separator_line(text_)) continue;
        comment_ = comment_text(text_);
        if (comment_) {
            splitter_.split(*comment_, separator_);
        } else {
            split_row();
        }
        if (!fields().empty()) return true;
    }
    return false;
}

void Table::split_row() {
    constexpr std::uint64_t most_lines_a_row = 100;
    for (const std::uint64_t first_line = input_.line(); !splitter_.split(text_, separator_);
         text_ = joined_) {
        if (input_.line() == first_line) joined_ = text_;
        std::string_view more;
        if (input_.line() - first_line == most_lines_a_row || joined_.size() > limits::item ||
            !input_.next_line(more))
            input_.fail_at(first_line,
                           fmt::format("a quote is opened and never closed in {}", quote(joined_)));
        joined_.append("\n").append(more);
    }
    if (fields().size() == 1 && !is_strict_ && separator_ != blanks) split_typed_row();
    if (fields().size() > limits::columns)
        input_.fail(fmt::format("the row is past the limit of {} columns", limits::columns));
}

/// A row that was typed in by hand may have full-width commas, or blanks between two whole numbers.
void Table::split_typed_row() {
    if (std::optional<std::string> narrow = with_narrow_separators(text_); narrow && separator_ == ',') {
        splitter_.split(text_ = joined_ = std::move(*narrow), ',');
        return;
    }
    splitter_.split(text_, blanks);
    if (!whole_number(field(0)) || !whole_number(field(1))) splitter_.split(text_, separator_);
}

Sample sample_table(Input& input, char separator, bool is_strict) {
    const Input::Lookahead lookahead(input);
    Sample sample{.separator = separator, .is_strict = is_strict};
    const TableHead no_head;
    Table table(input, sample, no_head);
    bool is_above_table = true;
    while (sample.rows.size() < Sample::most_rows && (sample.rows.size() < 3 || lookahead.wants_more())) {
        sample.is_whole = !table.next_row_or_comment();
        if (sample.is_whole) break;
        const bool has_several = table.fields().size() >= 2;
        if (!table.comment_) {
            sample.rows.emplace_back(table.splitter_, table.text(), input.line());
            is_above_table = is_above_table && sample.rows.back().filled() < 2;
        } else if (is_above_table && has_several) {
            sample.comment.emplace(table.splitter_, table.text(), input.line());
        }
    }
    return sample;
}

}  // namespace cutwork::graph::formats
