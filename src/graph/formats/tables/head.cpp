// What stands above the rows of a table. This knows where a header can be; the reader of each kind of table
// knows what one looks like.

#include <algorithm>

#include <fmt/format.h>

#include "graph/formats/tables/table.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// Whether the comment above a table with no other header is its header.
bool is_header_comment(const Sample& sample, Rows body, bool must_have_header, const RowJudge& judge) {
    if (!sample.comment || body.empty()) return false;
    const SampleRow& comment = *sample.comment;
    if (comment.width != body[0].width && comment.width + 1 != body[0].width) return false;
    std::vector<SampleRow> rows = {comment};
    rows.insert(rows.end(), body.begin(), body.end());
    if (judge(rows) == RowRole::header) return true;
    // Any sentence has blanks, but one that is delimited as the rows are is hardly prose.
    return must_have_header && sample.separator != blanks && comment.width == body[0].width &&
           (!comment.text.starts_with("# ") || judge(body) == RowRole::data);
}

}  // namespace

TableHead find_head(const Sample& sample, std::optional<bool> has_header, const RowJudge& judge) {
    constexpr std::size_t most_titles = 12;
    const Rows rows = sample.rows;
    if (rows.empty()) return {};
    const auto headed_at = [&](std::size_t at) {
        return TableHead{rows.first(at), rows[at], rows.subspan(at + 1)};
    };
    std::size_t titles = 0;
    for (std::size_t at = 0; at < std::min(rows.size(), most_titles + 1); ++at) {
        const RowRole role = judge(rows.subspan(at));
        if (role == RowRole::header && has_header != false) return headed_at(at);
        if (role == RowRole::header || role == RowRole::data) break;
        if (role == RowRole::title && titles == at && at < std::min(rows.size() - 1, most_titles)) ++titles;
    }
    const Rows body = rows.subspan(titles);
    if (has_header != false && is_header_comment(sample, body, has_header == true, judge))
        return {rows.first(titles), sample.comment, body};
    if (has_header != true) return {rows.first(titles), std::nullopt, body};
    // A number alone above a table counts something in it, and so is its header rather than its title.
    return headed_at(titles > 0 && whole_number(rows[titles - 1].fields[0]) ? titles - 1 : titles);
}

bool TableHead::is_header_short() const {
    const auto is_longer = [&](const SampleRow& row) { return row.width == header->width + 1; };
    const auto ends_filled = [](const SampleRow& row) { return row.fields.size() == row.width; };
    return header && std::all_of(body.begin(), body.end(), is_longer) &&
           std::any_of(body.begin(), body.end(), ends_filled);
}

void TableHead::pad_header() {
    if (!header || !is_header_short()) return;
    header->fields.emplace(header->fields.begin());
    ++header->width;
}

std::size_t TableHead::column(const Input& input, std::string_view wanted) const {
    if (const auto headed = header ? find_heading(*header, wanted) : std::nullopt) return *headed;
    if (const std::uint64_t number = whole_number(wanted).value_or(0); number > 0) return number - 1;
    input.fail_at(0,
                  fmt::format("no column is headed {}; give a heading, or a number from 1", quote(wanted)));
}

std::optional<std::size_t> find_heading(const SampleRow& header, std::string_view wanted) {
    // A heading behind # may be asked for with the mark or without.
    if (header.is_comment()) wanted = trimmed(comment_text(wanted).value_or(wanted));
    const auto& fields = header.fields;
    auto found = std::find(fields.begin(), fields.end(), wanted);
    if (found == fields.end()) {
        found = std::find_if(fields.begin(), fields.end(), [&](const std::string& field) {
            return lower_case(field) == lower_case(wanted);
        });
    }
    return found == fields.end() ? std::nullopt : std::optional<std::size_t>(found - fields.begin());
}

}  // namespace cutwork::graph::formats
