// Adjacency lists, as NetworkX's write_adjlist makes them: a row is a vertex and then its neighbours.

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/columns.hpp"
#include "graph/formats/tables/edge_layout.hpp"
#include "graph/formats/tables/matrix_shape.hpp"

namespace cutwork::graph::formats {
namespace {

/// NetworkX allows a comment at the end of a row, whatever the separator. "Room # 4" and a quoted name have
/// none.
std::string_view without_comment(std::string_view field, const Table& table) {
    const std::size_t mark = field.find(" # ");
    if (mark == std::string_view::npos || !table.text().ends_with(field)) return field;
    return mark + 3 < field.size() && is_digit(field[mark + 3]) ? field : trimmed(field.substr(0, mark));
}

}  // namespace

void read_adjacency_list(Input& input, GraphBuilder& builder) {
    const Sample sample = sample_table(input, builder.options().separator);
    const TableHead head = find_head(sample, builder.options().header, [](Rows rows) {
        return !rows[0].is_comment() && heads_numbers(rows, 0) && !is_number(rows[0].fields.back())
                   ? RowRole::header
                   : RowRole::data;
    });
    // Rows of one length are filled out with what is no vertex, and so has no row.
    const bool may_be_padded = std::ranges::all_of(
        head.body, [&](const SampleRow& row) { return row.width == head.body[0].width && row.width > 2; });
    const bool has_row_zero = values_in(head.body, 0).contains("0");
    std::size_t first_names = 0;
    bool first_names_recur = false;
    const auto mention = [&](std::string_view name) {
        const Vertex vertex = builder.mention(name);
        first_names_recur = first_names_recur || vertex < first_names;
        return vertex;
    };
    builder.set_ends_ordered();
    for (Table table(input, sample, head); table.next();) {
        std::string_view name = table.field(0);
        if (table.fields().size() == 1 && table.text().ends_with('}') && !name.ends_with('}'))
            input.fail("this is a multiline adjacency list, which is not read; save it with write_adjlist");
        if (name.size() > 1 && name.ends_with(':')) name.remove_suffix(1);
        if (name.empty() || table.is_missing(name))
            input.fail_expecting(
                "a vertex, in quotes if it is named like a missing value, and then its neighbours",
                table.text());
        const Vertex vertex = mention(name);
        for (const std::string_view neighbour : std::span(table.fields()).subspan(1)) {
            if (neighbour.empty() || table.is_missing(neighbour)) continue;
            if (may_be_padded && !has_row_zero && is_number(neighbour) && is_padding(neighbour))
                input.fail(
                    quote(neighbour) +
                    " may only fill out the row; leave such cells empty, or give that vertex the first row");
            builder.add_edge(vertex, mention(without_comment(neighbour, table)));
        }
        if (first_names == 0) first_names = builder.mentioned().size();
    }
    if (first_names == 0) input.fail_at(0, "there are no vertices in it");
    if (!head.header && !builder.options().header && !first_names_recur && first_names > 1 &&
        head.body.size() > 1 && !first_row_blends_in(head.body, {}))
        fail_unclear_header(input, head.body[0], "its names are in no other row");
}

}  // namespace cutwork::graph::formats
