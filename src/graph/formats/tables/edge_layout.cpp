// A row is a header only on evidence: the user says so, its words are those of headings, it has words above
// columns of numbers, or it leaves the rows' labels unheaded. A row whose names recur below it is an edge.
// The ends are in the first two columns, or where the headings put them, unless the values suggest other
// columns.

#include "graph/formats/tables/edge_layout.hpp"

#include <fmt/format.h>

#include "graph/formats/tables/columns.hpp"

namespace cutwork::graph::formats {
namespace {

/// The first two columns that hold anything in the lower rows, since a table need not start in column A.
EndColumns first_filled_columns(Rows rows) {
    constexpr std::size_t most_empty_columns = 20;
    std::size_t first = 0;
    while (first < most_empty_columns && values_in(rows.subspan(rows.size() / 2), first).empty()) ++first;
    return first == most_empty_columns ? EndColumns() : EndColumns{first, first + 1};
}

/// Whether a name that the first row has at an end is at an end of a later row too.
bool first_row_recurs(Rows rows, EndColumns ends) {
    const auto is_in_first = [&](std::string_view name) {
        return !name.empty() && (name == rows[0].field(ends.source) || name == rows[0].field(ends.target));
    };
    return std::any_of(rows.begin() + 1, rows.end(), [&](const SampleRow& row) {
        return row.fields != rows[0].fields &&
               (is_in_first(row.field(ends.source)) || is_in_first(row.field(ends.target)));
    });
}

bool has_number_before_names(const SampleRow& row) {
    return whole_number(row.field(0)) && row.filled() >= 3 && !is_number(row.field(1)) &&
           !is_number(row.field(2));
}

/// `ends` are the first two columns, or those that the user gave by number.
RowRole role_of(Rows rows, EndColumns ends, bool has_blanks, const ReadOptions& options) {
    const SampleRow& row = rows[0];
    const Rows below = rows.subspan(1);
    const bool states_a_count = row.fields[0].ends_with(':') && !is_digit(row.fields[0][0]) &&
                                is_number(rows.back().field(0));  // As "Vertices: 5" does.
    // A comment may name only the first columns, so a short one heads the rows only if they start with
    // labels.
    if (row.filled() < 2 || states_a_count ||
        (row.is_comment() && row.width != below[0].width && !has_number_before_names(below[0])))
        return RowRole::title;
    for (const std::string& wanted : options.columns) {
        if (!whole_number(wanted) && find_heading(row, wanted)) return RowRole::header;
    }
    for (const EndColumns headed : end_headings(row.fields)) {
        const bool stands_out = headed.is_sure || (!below.empty() && !first_row_blends_in(rows, headed));
        if (options.header == true || (stands_out && !first_row_recurs(rows, headed))) return RowRole::header;
    }
    if (row.is_comment() && has_blanks) return RowRole::title;
    if (below.empty()) return RowRole::unclear;
    if (row.fields[0].empty() && has_distinct_values(below, 0) &&
        (numbers_its_rows(below) || !first_row_recurs(rows, {1, 2})))
        return RowRole::header;
    if (first_row_recurs(rows, ends) ||
        (is_number(row.field(ends.source)) && is_number(row.field(ends.target))))
        return RowRole::data;
    const bool is_short = below.size() > 1 && TableHead{{}, row, below}.is_header_short() &&
                          numbers_its_rows(below) && !is_number(below[0].field(1));
    const bool is_over_numbers = (heads_numbers(rows, ends.source) && heads_numbers(rows, ends.target)) ||
                                 (heads_numbers(rows, ends.target + 1) && !is_number(row.field(ends.source)));
    return is_short || is_over_numbers ? RowRole::header : RowRole::unclear;
}

/// Whether the header gives the first column no heading, as pandas and R do for the labels of rows, and those
/// are numbers. But a frame may be indexed by vertex, and a header may lack its last heading.
bool may_have_row_numbers(const TableHead& head) {
    return head.header && (head.is_header_short() || head.header->fields[0].empty()) &&
           head.body[0].fields.size() >= 3 && whole_number(head.body[0].field(0));
}

bool has_row_numbers(const TableHead& head) {
    if (!may_have_row_numbers(head) || !has_distinct_values(head.body, 0)) return false;
    const bool is_quoted = head.header->text.starts_with('"') && head.body[0].text.starts_with('"');
    return (head.is_header_short() ? is_quoted : numbers_its_rows(head.body)) ||
           has_number_before_names(head.body[0]);
}

/// Whether the first column may number the edges, whose ends follow.
bool may_start_with_ids(const TableHead& head) {
    const Rows body = head.body;
    const bool has_weights_third =
        (head.header && !head.is_header_short() && heads_weights(head.header->field(2))) ||
        std::any_of(body.begin(), body.end(), [](const SampleRow& row) {
            return is_number(row.field(2)) && !whole_number(row.field(2));
        });
    if (body[0].fields.size() < 3 || !has_distinct_values(body, 0) || has_weights_third) return false;
    const std::string heading = head.header ? heading_key(head.header->fields[0]) : "";
    return may_have_row_numbers(head) ||
           (is_among(heading, "id no nr index edge edgeid row rowid fid objectid") &&
            numbers_its_rows(body)) ||
           (heading.ends_with("id") && !share_a_value(body, 0, 1) && share_a_value(body, 1, 2));
}

/// Whether two headed columns of numbers may well number the same vertices. Ratings and weights have values
/// in common with those too, but they have fewer, or fewer in common.
bool number_the_same(const TableHead& head, std::size_t source, std::size_t target) {
    if (!head.header || heads_values(head.header->field(source)) || heads_values(head.header->field(target)))
        return false;
    std::set<std::string_view> all = values_in(head.body, source);
    std::set<std::string_view> common = values_in(head.body, target);
    const std::size_t most = std::max(all.size(), common.size());
    all.merge(common);
    return source < 2 && 4 * common.size() >= most;
}

/// Two columns that have names in common, as the ends of edges do, where `ends` have none.
std::optional<EndColumns> likelier_ends(const TableHead& head, EndColumns ends) {
    const Rows body = head.body;
    constexpr std::size_t columns_judged = 12;
    if (share_a_value(body, ends.source, ends.target)) return std::nullopt;
    const std::size_t width = std::min(body[0].fields.size(), columns_judged);
    for (std::size_t source = 0; source < std::min(width, ends.target + 2); ++source) {
        for (std::size_t target = source + 1; target < width; ++target) {
            const bool are_names = !is_number(body[0].field(target)) ||
                                   number_the_same(head, source, target) ||
                                   (source == 0 && target == 2 && values_in(body, 1).size() == 1 &&
                                    !is_number(body[0].field(1)));
            const bool may_be_kinds =
                source > ends.target && values_in(body, source).size() <= 3;  // Such as sexes.
            if (are_names && !may_be_kinds && share_a_value(body, source, target))
                return EndColumns{source, target};
        }
    }
    return std::nullopt;
}

/// Sets the ends by the headings, and returns columns that are as likely, if there are any. "From" and "To"
/// may head dates, and "Source" may say where a fact was found.
std::optional<EndColumns> follow_headings(EdgeLayout& layout, std::span<const EndColumns> pairs) {
    const EndColumns first = layout.ends;
    const auto is_first = [&](EndColumns ends) {
        return std::min(ends.source, ends.target) == first.source &&
               std::max(ends.source, ends.target) == first.target;
    };
    const auto is_numeric = [&](std::size_t column) {
        return !layout.body[0].field(column).empty() && is_digit(layout.body[0].field(column)[0]);
    };
    const auto leading = std::find_if(pairs.begin(), pairs.end(), is_first);
    layout.ends = leading != pairs.end() && !pairs[0].is_sure ? *leading : pairs[0];
    const auto [source, target, is_sure] = layout.ends;
    // In "state,county,neighbor" either of the first two may be what the third is next to.
    for (const EndColumns other : pairs) {
        if (!is_sure && other.target == layout.ends.target && other.source != layout.ends.source &&
            !share_a_value(layout.body, layout.ends.source, other.target))
            return other;
    }
    if (is_first(layout.ends)) return std::nullopt;
    const bool has_names_first = !is_numeric(first.source) && !is_numeric(first.target);
    const bool has_ends_first =
        leading != pairs.end() || (has_names_first && share_a_value(layout.body, first.source, first.target));
    if (is_numeric(source) && is_numeric(target) ? has_ends_first || has_names_first
                                                 : has_ends_first && has_names_first)
        return first;
    return is_sure || is_numeric(source) == is_numeric(target) ? std::nullopt : std::optional(layout.ends);
}

/// "New York 12" is "Aaa Aaaa 0".
std::string name_shape(std::string_view name) {
    std::string shape;
    for (const char c : name) {
        char kind = is_digit(c) ? '0' : c;
        if (is_letter(c)) kind = c < 'a' ? 'A' : 'a';
        if (kind != '0' || !shape.ends_with('0')) shape += kind;
    }
    return shape;
}

}  // namespace

EdgeLayout lay_out_edges(const Input& input, const Sample& sample, const ReadOptions& options) {
    const std::vector<std::string>& wanted = options.columns;
    if (!wanted.empty() && wanted.size() != 2)
        input.fail_at(0, "an edge has two ends, so two columns must be named, as in " + columns_option(0, 1));
    EndColumns ends = first_filled_columns(sample.rows);
    if (!wanted.empty() && whole_number(wanted[0]) && whole_number(wanted[1]))
        ends = {TableHead().column(input, wanted[0]), TableHead().column(input, wanted[1])};
    const auto judge = [&](Rows rows) { return role_of(rows, ends, sample.separator == blanks, options); };
    EdgeLayout layout{find_head(sample, options.header, judge), ends};
    if (layout.body.empty()) return layout;
    if (has_row_numbers(layout)) {
        layout.pad_header();
        layout.ends = {1, 2};
    }
    if (!wanted.empty()) {
        layout.ends = {layout.column(input, wanted[0]), layout.column(input, wanted[1]), true};
        if (layout.ends.source == layout.ends.target)
            input.fail_at(0, "the two ends of an edge must be in different columns");
        return layout;
    }
    const std::vector<EndColumns> pairs =
        layout.header ? end_headings(layout.header->fields) : std::vector<EndColumns>();
    const std::string_view between = layout.body[0].field(layout.ends.target);
    layout.ends_are_headed = !pairs.empty();
    if (layout.ends_are_headed) {
        layout.rival = follow_headings(layout, pairs);
        // A comment may be mere prose, so it moves the ends only if it can hardly be anything but a header.
        if (!layout.has_header_row() && layout.ends.target > ends.target &&
            (!layout.ends.is_sure || sample.separator == blanks))
            layout.rival = layout.ends;
    } else if (layout.body[0].fields.size() > layout.ends.target + 1 &&
               is_among(between, "- -- -> <-> <- --> => → – —")) {
        layout.arrow = between;
        ++layout.ends.target;
    } else {
        layout.rival = likelier_ends(layout, layout.ends);
    }
    if (layout.ends.source == 0 && layout.arrow.empty() && (pairs.empty() || layout.is_header_short()) &&
        may_start_with_ids(layout))
        layout.rival = {1, 2};
    return layout;
}

bool first_row_blends_in(Rows rows, EndColumns ends) {
    std::set<std::string_view> names = values_in(rows.subspan(1), ends.source);
    names.merge(values_in(rows.subspan(1), ends.target));
    const std::string_view source = rows[0].field(ends.source);
    const std::string_view target = rows[0].field(ends.target);
    // These letters are usual headings, so only their neighbours in the alphabet make vertices of them.
    if (source.size() == 1 && target.size() == 1 &&
        is_among(lower_case(source) + lower_case(target), "uv ij xy"))
        return names.contains(std::string(1, static_cast<char>(source[0] - 1))) ||
               names.contains(std::string(1, static_cast<char>(target[0] + 1)));
    const auto stem_of = [](std::string_view name) {
        return name.substr(0, name.find_first_of("0123456789"));
    };
    const auto blends_in = [&](std::string_view name) {
        const auto shapes = std::count_if(names.begin(), names.end(),
                                          [&](auto other) { return name_shape(other) == name_shape(name); });
        if (stem_of(name) == name)
            return shapes > 0 && (name.size() <= 2 || (name.size() == 3 && shapes == std::ssize(names)));
        return (shapes > 0 && stem_of(source) != stem_of(target)) ||
               std::any_of(names.begin(), names.end(),
                           [&](auto other) { return stem_of(other) == stem_of(name); });
    };
    return blends_in(source) && blends_in(target);
}

void fail_unclear_header(const Input& input, const SampleRow& row, std::string_view reason) {
    input.fail_at(row.line,
                  fmt::format("it is unclear whether {} is a header: {}; give {}", quote(row.text), reason,
                              option_name("header=True or header=False", "--header or --no-header")));
}

std::string columns_option(std::size_t source, std::size_t target) {
    return option_name(fmt::format("columns=({}, {})", source + 1, target + 1),
                       fmt::format("--columns {},{}", source + 1, target + 1));
}

std::string format_option(std::string_view format) {
    return option_name(fmt::format("format=\"{}\"", format), fmt::format("--graph-format {}", format));
}

}  // namespace cutwork::graph::formats
