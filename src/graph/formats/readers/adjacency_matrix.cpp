// An adjacency matrix as a table. Names may head the columns, label the rows at either end, do both or
// neither; with none the vertices are 1, 2, ... An entry that is not zero or empty is an edge.

#include <algorithm>

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/matrix_shape.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

enum class RowLabels : std::uint8_t { none, first, last };

struct MatrixLayout {
    TableHead head;
    std::vector<std::string> names;  ///< From the header, if there is one.
    RowLabels labels = RowLabels::none;
};

bool is_label(std::string_view field) {
    return !matrix_entry(field) && !is_missing_value(field);
}

MatrixLayout lay_out_matrix(const Sample& sample, std::optional<bool> has_header) {
    MatrixLayout layout{.head = has_header == false ? TableHead() : labelled_matrix_head(sample)};
    const bool is_labelled = layout.head.header.has_value();
    const auto role_of = [&](Rows rows) {
        const std::vector<std::string>& fields = rows[0].fields;
        if (rows[0].is_comment()) return has_header == true ? RowRole::header : RowRole::title;
        if (rows[0].filled() == 1 && is_label(fields.back())) return RowRole::title;
        const bool is_one_too_many = sample.is_whole && rows.size() == fields.size() + 1;
        const bool has_words = std::count_if(fields.begin(), fields.end(), is_label) > 1;
        return is_one_too_many || has_words ? RowRole::header : RowRole::data;
    };
    if (!is_labelled) layout.head = find_head(sample, has_header, role_of);
    const Rows body = layout.head.body;
    if (body.empty()) return layout;

    if (layout.head.header) layout.names = layout.head.header->fields;
    const bool has_empty_corner = !layout.names.empty() && layout.names[0].empty();
    if (is_labelled || has_empty_corner || is_label(body.back().fields[0])) {
        layout.labels = RowLabels::first;
        if (!layout.names.empty() && layout.names[0] != body[0].fields[0] &&
            (has_empty_corner || !layout.head.is_header_short()))
            layout.names.erase(layout.names.begin());
    } else if (std::all_of(body.begin(), body.end(),
                           [](const SampleRow& row) { return is_label(row.fields.back()); })) {
        layout.labels = RowLabels::last;
        if (layout.names.size() == body[0].fields.size()) layout.names.pop_back();
    }
    return layout;
}

/// The vertex whose column is headed `label`. It must not have had a row before.
Vertex claim_row(const Input& input, const GraphBuilder& builder, std::string_view label,
                 std::vector<bool>& has_row) {
    const std::optional<Vertex> vertex = builder.mentioned().find(label);
    if (!vertex) input.fail(fmt::format("the matrix has a row {}, but no such column", quote(label)));
    if (has_row[*vertex]) input.fail(fmt::format("the matrix has a row {} already", quote(label)));
    has_row[*vertex] = true;
    return *vertex;
}

void read_matrix_row(const Input& input, GraphBuilder& builder, Vertex row,
                     std::span<const std::string_view> entries) {
    for (std::size_t column = 0; column < entries.size(); ++column) {
        const std::optional<bool> is_edge = matrix_entry(entries[column]);
        if (!is_edge && !(column == row && is_missing_value(entries[column])))
            input.fail_expecting("a number as an entry of the matrix, 0 for no edge", entries[column]);
        if (is_edge != true) continue;
        builder.add_edge(row, static_cast<Vertex>(column));
        builder.describe_last_edge(entries[column]);
    }
}

}  // namespace

void read_adjacency_matrix(Input& input, GraphBuilder& builder) {
    const Sample sample = sample_table(input, builder.options().separator);
    const MatrixLayout layout = lay_out_matrix(sample, builder.options().header);
    for (const std::string& name : layout.names) {
        if (name.empty()) input.fail_at(0, "a column of the matrix has no heading");
        builder.declare(name);
    }
    builder.set_listed_both_ways();
    builder.edge_column().set_separator(sample.separator);

    Vertex rows = 0;
    std::size_t columns = layout.names.size();
    std::vector<bool> has_row(columns);
    for (Table table(input, sample, layout.head); table.next(); ++rows) {
        builder.expect_vertices(std::uint64_t{rows} + 1);
        std::span<const std::string_view> entries = table.fields();
        Vertex vertex = rows;
        if (layout.labels != RowLabels::none) {
            const std::string_view label =
                layout.labels == RowLabels::first ? entries.front() : entries.back();
            entries = entries.subspan(layout.labels == RowLabels::first ? 1 : 0, entries.size() - 1);
            vertex =
                layout.names.empty() ? builder.declare(label) : claim_row(input, builder, label, has_row);
        }
        if (sample.separator == blanks && columns > 0 && entries.size() != columns)
            input.fail(fmt::format("this row has {} entries, and the matrix has {} columns", entries.size(),
                                   columns));
        columns = std::max(columns, entries.size());
        read_matrix_row(input, builder, vertex, entries);
    }
    if (rows == 0 || rows != columns || (!layout.names.empty() && columns != layout.names.size()))
        input.fail_at(0, fmt::format("the matrix is {} by {}, and that of a graph is square{}", rows, columns,
                                     rows < columns ? input.cut_off_hint() : ""));
    if (builder.declared() == 0) builder.number_vertices(rows, 1);
}

}  // namespace cutwork::graph::formats
