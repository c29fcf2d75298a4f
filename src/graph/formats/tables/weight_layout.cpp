// Unlike an edge list, a table of weights can be checked against the graph: the vertices are in the column
// that names them, and the weights in the only other column of numbers. Where two columns would do, the user
// is asked.

#include "graph/formats/tables/weight_layout.hpp"

#include <fmt/format.h>

#include "graph/formats/tables/columns.hpp"
#include "graph/formats/tables/headings.hpp"
#include "graph/formats/text/written_number.hpp"

namespace cutwork::graph::formats {
namespace {

constexpr std::size_t most_weight_columns = 200;

bool is_number_or_missing(std::string_view field) {
    return is_written_number(field) || is_missing_value(field);
}

/// Such as "10%" or "$3", which is no weight as it stands, but is likelier to be meant as one than an id is.
bool is_amount(std::string_view field) {
    for (const std::string_view unit : {"%", "$", "€", "£", "¥"}) {
        if (field.starts_with(unit)) return is_written_number(trimmed(field.substr(unit.size())));
        if (field.ends_with(unit))
            return is_written_number(trimmed(field.substr(0, field.size() - unit.size())));
    }
    return false;
}

bool names_a_vertex(const SampleRow& row, const NameTable& vertices) {
    return row.filled() >= 2 && std::any_of(row.fields.begin(), row.fields.end(),
                                            [&](const std::string& field) { return vertices.find(field); });
}

class WeightLayoutFinder {
public:
    WeightLayoutFinder(const Input& input, const Sample& sample, const NameTable& vertices,
                       const WeightOptions& options)
        : input_(input),
          sample_(sample),
          vertices_(vertices),
          options_(options),
          layout_{find_head(sample, std::nullopt, [this](Rows rows) { return role_of(rows); })} {}

    WeightLayout find() {
        if (layout_.body.empty()) return layout_;
        // Among commas, a row that is longer than its header may also have a decimal comma and no quotes.
        const bool may_be_split_number = layout_.is_header_short() && sample_.separator == ',';
        if (!heads_names(heading(0)) || vertices_in(0) == 0) layout_.pad_header();
        std::optional<std::size_t> weights;
        for (std::size_t column = width(); column-- > 0 && !may_be_split_number;) {
            if (heads_weights(heading(column))) weights = column;
        }
        if (!options_.column.empty()) weights = layout_.column(input_, options_.column);
        layout_.name_column = options_.vertex_column.empty() ? find_name_column(weights)
                                                             : layout_.column(input_, options_.vertex_column);
        layout_.weight_column = weights ? *weights : find_weight_column();
        if (layout_.name_column == layout_.weight_column)
            input_.fail_at(0, "the vertices and their weights must be in different columns");
        return layout_;
    }

private:
    /// Whether the row has a heading that is usual or asked for, or leaves the labels of the rows unheaded.
    [[nodiscard]] bool has_known_heading(const SampleRow& row) const {
        // A number is a heading, such as a year, only if the table has no column of that number.
        const auto has = [&](const std::string& wanted) {
            return !wanted.empty() && whole_number(wanted).value_or(UINT64_MAX) > row.width &&
                   find_heading(row, wanted);
        };
        if (row.fields[0].empty() && !sample_.rows.back().fields[0].empty()) return true;
        return row.filled() >= 2 && !vertices_.find(row.fields[0]) &&
               (has(options_.column) || has(options_.vertex_column) || heads_names(row.fields[0]));
    }

    [[nodiscard]] RowRole role_of(Rows rows) const {
        const auto has_only_words = [&](const SampleRow& row) {
            return row.filled() >= 2 && !names_a_vertex(row, vertices_) &&
                   std::ranges::none_of(row.fields, is_number_or_missing);
        };
        const SampleRow& row = rows[0];
        const bool is_known =
            has_known_heading(row) ||
            (row.filled() >= 2 && heads_weights(row.fields.back()) && !vertices_.find(row.fields[0]));
        if (row.is_comment())
            return is_known && (row.width == rows[1].width || !options_.column.empty()) ? RowRole::header
                                                                                        : RowRole::title;
        if (is_known && (sample_.separator != blanks || row.width <= rows.back().width))
            return RowRole::header;
        if (row.filled() >= 2 && vertices_.find(row.fields[0])) return RowRole::data;
        if (row.filled() < 2 || (rows.size() > 1 && (has_only_words(rows[1]) || has_known_heading(rows[1]))))
            return RowRole::title;
        if (has_only_words(row))
            return sample_.separator == blanks && row.width > rows.back().width ? RowRole::title
                                                                                : RowRole::header;
        if (heads_numbers(rows, 0))
            return RowRole::header;  // As "county,2020" is above the numbers of counties.
        return names_a_vertex(row, vertices_) ? RowRole::data : RowRole::unclear;
    }

    [[nodiscard]] std::string_view heading(std::size_t column) const {
        return layout_.header ? layout_.header->field(column) : std::string_view();
    }

    [[nodiscard]] std::size_t width() const {
        std::size_t most = 0;
        for (const SampleRow& row : layout_.body) most = std::max(most, row.fields.size());
        return std::min(most, most_weight_columns);
    }

    [[nodiscard]] std::ptrdiff_t vertices_in(std::size_t column) const {
        const std::set<std::string_view> values = values_in(layout_.body, column);
        return std::count_if(values.begin(), values.end(), [&](auto name) { return vertices_.find(name); });
    }

    /// Whether the column has a number, and most of what it has are numbers or NA.
    [[nodiscard]] bool holds_numbers(std::size_t column) const {
        const std::set<std::string_view> values = values_in(layout_.body, column);
        return std::any_of(values.begin(), values.end(), is_written_number) &&
               2 * std::count_if(values.begin(), values.end(), is_number_or_missing) > std::ssize(values);
    }

    /// Whether these are a data frame's row numbers, which have no heading.
    [[nodiscard]] bool holds_row_numbers(std::size_t column) const {
        return column == 0 && layout_.header && heading(0).empty() && holds_numbers(0);
    }

    /// The columns that name the most vertices, or nearly. Small weights may well be the names of vertices,
    /// so a later column of numbers counts only if the weights have one besides.
    [[nodiscard]] std::vector<std::size_t> name_columns(std::optional<std::size_t> weights) const {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < width(); ++column) {
            const bool may_be_ids =
                (layout_.header || weights) && layout_.body[0].filled() > 2 &&
                !heads_values(heading(column)) && has_distinct_values(layout_.body, column) &&
                4 * vertices_in(column) >= 3 * std::min(std::ssize(layout_.body), std::ssize(vertices_));
            if (column != weights && !values_in(layout_.body, column).empty() &&
                (columns.empty() || !holds_numbers(column) || heads_names(heading(column)) || may_be_ids))
                columns.push_back(column);
        }
        std::ptrdiff_t most = 0;
        for (const std::size_t column : columns) most = std::max(most, vertices_in(column));
        std::erase_if(columns, [&](std::size_t column) {
            return most == 0 ? holds_row_numbers(column) : 2 * vertices_in(column) <= most;
        });
        return columns;
    }

    [[nodiscard]] std::size_t find_name_column(std::optional<std::size_t> weights) const {
        const std::vector<std::size_t> columns = name_columns(weights);
        for (const std::size_t column : columns) {
            // An "id" often only counts the rows, so it is preferred to nothing but a data frame's row
            // numbers.
            if (is_among(lower_case(heading(column)), "vertex node cell") ||
                (heads_names(heading(column)) && columns.size() == 2 && holds_row_numbers(columns[0])))
                return column;
        }
        for (const std::size_t other : columns) {
            const auto differs = [&](const SampleRow& row) {
                return row.field(other) != row.field(columns[0]) && vertices_.find(row.field(other));
            };
            if (std::ranges::any_of(layout_.body, differs))
                input_.fail_at(
                    0,
                    fmt::format("columns {} and {} both name vertices; say which is meant with {}",
                                columns[0] + 1, other + 1, option_name("vertex_column=", "--vertex-column")));
        }
        return columns.empty() ? 0 : columns[0];
    }

    [[nodiscard]] std::size_t find_weight_column() const {
        std::optional<std::size_t> found;
        for (std::size_t column = 0; column < width(); ++column) {
            const bool holds_values =
                holds_numbers(column) || std::ranges::any_of(values_in(layout_.body, column), is_amount);
            if (column == layout_.name_column || holds_row_numbers(column) || !holds_values) continue;
            const SampleRow& row = *std::ranges::find_if(
                layout_.body, [&](const SampleRow& one) { return !one.field(column).empty(); });
            if (found) fail_several_numbers(input_, row.line, row.text);
            found = column;
        }
        return found.value_or(layout_.name_column + 1);
    }

    const Input& input_;
    const Sample& sample_;
    const NameTable& vertices_;
    const WeightOptions& options_;
    WeightLayout layout_;
};

}  // namespace

Sample sample_weights(Input& input, const NameTable& vertices, const WeightOptions& options) {
    const auto rows_of_vertices = [&](Sample& sample) {
        for (SampleRow& row : sample.rows) {
            if (const auto fields = split_at_last_blank(row.text, vertices);
                sample.separator == blanks && !fields.empty()) {
                row.fields.assign(fields.begin(), fields.end());
                row.width = fields.size();
            }
        }
        return std::count_if(sample.rows.begin(), sample.rows.end(),
                             [&](const SampleRow& row) { return names_a_vertex(row, vertices); });
    };
    Sample best = sample_table(input, options.separator);
    std::ptrdiff_t most = rows_of_vertices(best);
    for (const char separator : separators) {
        if (2 * most > std::ssize(best.rows) || (best.is_strict && most > 0)) break;
        Sample other = sample_table(input, separator, false);
        if (const std::ptrdiff_t found = rows_of_vertices(other); found > most) {
            most = found;
            best = std::move(other);
        }
    }
    return best;
}

WeightLayout lay_out_weights(const Input& input, const Sample& sample, const NameTable& vertices,
                             const WeightOptions& options) {
    return WeightLayoutFinder(input, sample, vertices, options).find();
}

std::vector<std::string_view> split_at_last_blank(std::string_view line, const NameTable& vertices) {
    line = trimmed(line);
    const std::size_t blank = line.find_last_of(" \t");
    if (blank == std::string_view::npos || !vertices.find(trimmed(line.substr(0, blank)))) return {};
    return {trimmed(line.substr(0, blank)), line.substr(blank + 1)};
}

void fail_several_numbers(const Input& input, std::uint64_t line, std::string_view text) {
    input.fail_at(line, fmt::format("{} has several numbers; say which is the weight with {}, or quote a "
                                    "number that holds the separator",
                                    quote(text), option_name("column=", "--weight-column")));
}

}  // namespace cutwork::graph::formats
