// Edge lists: an edge a row, from a script, a spreadsheet, SNAP or NetworkX. Nothing marks the format, so
// any table would pass for one; most of this file is what keeps another table from doing so.

#include <fmt/format.h>

#include "graph/formats/near_names.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/columns.hpp"
#include "graph/formats/tables/edge_layout.hpp"
#include "graph/formats/tables/matrix_shape.hpp"

namespace cutwork::graph::formats {
namespace {

class EdgeListReader {
public:
    EdgeListReader(Input& input, GraphBuilder& builder)
        : input_(input),
          builder_(builder),
          options_(builder.options()),
          sample_(sample_table(input, options_.separator)),
          layout_(lay_out_edges(input, sample_, options_)),
          table_(input, sample_, layout_) {}

    void read() {
        if (layout_.body.empty())
            input_.fail_at(0, "there are no edges in it; an edge list has two names a line");
        if (options_.columns.empty()) refuse_other_tables();
        const Preamble preamble = read_preamble(input_);
        // Only the file's own word, or an arrow with two ends alike, says that the edges have no direction.
        if (!preamble.is_undirected && !is_among(layout_.arrow, "- -- <-> – —")) builder_.set_ends_ordered();
        usual_width_ =
            layout_.header && !layout_.is_header_short() ? layout_.header->width : layout_.body[0].width;
        for (const std::string_view heading : {"type", "directed"}) {
            if (const auto column = layout_.header ? find_heading(*layout_.header, heading) : std::nullopt)
                kind_column_ = column;
        }
        find_value_column();
        while (table_.next()) {
            // Files that are joined end to end have a header each.
            if (!layout_.header || !std::ranges::equal(table_.fields(), layout_.header->fields)) read_edge();
        }
        if (builder_.listed_edges() < preamble.edges)
            input_.fail_cut_off(builder_.listed_edges(), preamble.edges, "edges");
        if (layout_.has_header_row()) {
            check_header(*layout_.header);
        } else {
            for (const SampleRow& title : layout_.titles) check_title(title);
            if (!options_.header && builder_.listed_edges() > 1) check_first_edge();
        }
        if (preamble.vertices > 0) builder_.declare_count(preamble.vertices);
    }

private:
    [[noreturn]] void fail_other_table(std::uint64_t line, std::string_view doubt,
                                       std::string_view format) const {
        // Below a header, the signs of another table are too strong to offer its first columns.
        input_.fail_at(line, fmt::format("{}; give {} if so{}", doubt, format_option(format),
                                         layout_.has_header_row()
                                             ? ""
                                             : ", or " + columns_option(0, 1) + " if each row is one edge"));
    }

    void refuse_other_tables() const {
        const Rows body = layout_.body;
        const SampleRow& first = body[0];
        // Split at its comma, the pair "[1, 2]" would give the names "[1" and "2]".
        if (first.fields[0].find_first_of("([{") == 0 && !first.text.starts_with('"') &&
            (first.filled() < 2 || first.fields[0].find_first_of(")]}") == std::string_view::npos))
            input_.fail_at(first.line, quote(first.text) +
                                           " has brackets round an edge; write two names a line, as in 1,2");
        const bool is_open = options_.format.empty() && !layout_.ends.is_sure && layout_.arrow.empty();
        const bool has_headings_above = !layout_.has_header_row() && first.fields.size() > 2;
        const bool heads_ends = layout_.ends_are_headed && !has_third_twin_heading() &&
                                values_in(body, layout_.ends.source).size() > 2;
        if ((!layout_.ends.is_sure && labelled_matrix_head(sample_).header) ||
            (is_open && !heads_ends &&
             (looks_like_matrix(body, sample_.is_whole) ||
              (has_headings_above && looks_like_matrix(body.subspan(1), sample_.is_whole))))) {
            if (layout_.has_header_row() && sample_.is_whole && first.width != body.size() &&
                first.width != body.size() + 1)
                input_.fail_at(0,
                               "this is a matrix that is not square, such as a table of incidence; write a "
                               "row for each edge");
            fail_other_table(first.line, "this may be an adjacency matrix", "matrix");
        }
        const bool has_kinds = layout_.rival && layout_.rival->source == 0 && layout_.rival->target == 2;
        if (has_kinds &&
            std::ranges::any_of(body, [&](const SampleRow& row) { return row.width != first.width; }))
            fail_other_table(
                first.line, quote(first.text) + " may have the kind of an edge before its other ends", "sif");
        if (is_open && !has_kinds &&
            (looks_like_adjacency_list(body, sample_.is_whole) || has_third_twin_heading()))
            fail_other_table(first.line, quote(first.text) + " may be a vertex and its neighbours",
                             "adjlist");
        if (const std::optional<EndColumns> ends = layout_.rival)
            input_.fail_at(first.line,
                           fmt::format("it is unclear which columns hold the ends of an edge; name them, as "
                                       "in {} if this row joins {} and {}",
                                       columns_option(ends->source, ends->target),
                                       quote(first.field(ends->source)), quote(first.field(ends->target))));
    }

    /// As in "id,n1,n2,n3".
    [[nodiscard]] bool has_third_twin_heading() const {
        if (!layout_.ends_are_headed) return false;
        const std::string_view second = layout_.header->field(layout_.ends.target);
        return second.ends_with('2') &&
               find_heading(*layout_.header, std::string(second.substr(0, second.size() - 1)) + '3');
    }

    void read_edge() {
        const std::string_view source = table_.field(layout_.ends.source);
        const std::string_view target = table_.field(layout_.ends.target);
        if (source.empty() || table_.is_missing(source)) fail_not_an_edge(layout_.ends.source);
        if (target.empty() || table_.is_missing(target)) fail_not_an_edge(layout_.ends.target);
        if (options_.columns.empty()) check_other_fields(source, target);
        builder_.mentioned().prefetch(target);
        Vertex from = builder_.mention(source);
        Vertex to = builder_.mention(target);
        if (layout_.arrow == "<-") std::swap(from, to);
        // Gephi's column "Type" and Cytoscape's "directed" tell the edges that have no direction.
        if (kind_column_ && is_among(lower_case(table_.field(*kind_column_)), "undirected mutual false")) {
            builder_.add_edge(from, to, false);
        } else {
            builder_.add_edge(from, to);
        }
        if (builder_.edge_column().heeds(builder_.listed_edges() - 1)) read_values();
    }

    [[nodiscard]] bool has_networkx_data(std::string_view row) const {
        return !layout_.has_header_row() && trimmed(row).ends_with('}') &&
               row.find('{') != std::string_view::npos;
    }

    /// Where the rows end in NetworkX's data, such as {'weight': 3}, the name is one of its keys instead.
    void find_value_column() {
        const std::string& wanted = options_.edge_attribute;
        builder_.edge_column().set_separator(sample_.separator);
        if (wanted.empty() || has_networkx_data(layout_.body[0].text)) return;
        const bool is_lone_number =
            !layout_.header && wanted == "weight" && usual_width_ == layout_.ends.target + 2;
        if (!is_lone_number && layout_.header && !whole_number(wanted) &&
            !find_heading(*layout_.header, wanted))
            return;
        value_column_ = is_lone_number ? usual_width_ - 1 : layout_.column(input_, wanted);
        if (value_column_ == layout_.ends.source || value_column_ == layout_.ends.target)
            input_.fail_at(0,
                           fmt::format("column {} holds an end of each edge, not its value", quote(wanted)));
    }

    void read_values() {
        if (value_column_)
            return builder_.describe_last_edge(table_.field(*value_column_), options_.edge_attribute);
        if (has_networkx_data(table_.text())) return read_networkx_data(table_.text());
        for (std::size_t column = 0; column < table_.fields().size(); ++column) {
            if (column == layout_.ends.source || column == layout_.ends.target) continue;
            const std::string_view heading = layout_.header ? layout_.header->field(column) : "";
            if (heading.empty() && column < std::min(layout_.ends.source, layout_.ends.target))
                continue;  // The numbers of the rows.
            builder_.describe_last_edge(table_.field(column),
                                        heading.empty() ? std::to_string(column + 1) : heading);
        }
    }

    /// Reads the outer keys of the dictionary that ends a row. NumPy 2 prints a number as np.float64(0.5).
    void read_networkx_data(std::string_view row) {
        int depth = 0;
        char open_quote = 0;
        std::size_t start = row.find('{') + 1;
        std::string_view key;
        for (std::size_t at = start; at < row.size() && depth >= 0; ++at) {
            const char c = row[at];
            if (open_quote != 0 || c == '\'' || c == '"') {
                open_quote = open_quote == 0 ? c : c == open_quote ? '\0' : open_quote;
                at += static_cast<std::size_t>(c == '\\');
                continue;
            }
            depth += static_cast<int>(c == '{' || c == '[' || c == '(') -
                     static_cast<int>(c == '}' || c == ']' || c == ')');
            if (depth > 0 || (depth == 0 && c != ':' && c != ',')) continue;
            std::string_view item = trimmed(row.substr(start, at - start));
            start = at + 1;
            if (item.starts_with("np.") && item.ends_with(')'))
                item = item.substr(item.find('(') + 1, item.size() - item.find('(') - 2);
            if (c != ':' && key.size() > 2) builder_.describe_last_edge(item, key.substr(1, key.size() - 2));
            key = c == ':' ? item : "";
        }
    }

    [[noreturn]] void fail_not_an_edge(std::size_t column) const {
        std::string cause =
            fmt::format("column {} is empty, and each row must name both its ends", column + 1);
        if (!table_.field(column).empty()) {
            cause = fmt::format(
                "{} stands for a missing value; leave the row out, or quote a vertex that has this name",
                table_.field(column));
        } else if (table_.fields().size() == 1 && column == 1) {
            cause =
                "an edge has two names, separated as in the other rows, and a vertex with no edge is written "
                "twice";
            if (!layout_.header)
                cause += fmt::format(" (if each row is a vertex and all its neighbours, give {})",
                                     format_option("adjlist"));
        }
        input_.fail(fmt::format("{} is not an edge: {}{}", quote(trimmed(table_.text())), cause,
                                input_.cut_line_hint()));
    }

    /// Fields past the ends are ignored, unless they may be the rest of a name, or more neighbours.
    void check_other_fields(std::string_view source, std::string_view target) const {
        const std::size_t width = table_.fields().size();
        const std::size_t after = std::max(layout_.ends.source, layout_.ends.target) + 1;
        if ((width == after && usual_width_ == after) || table_.field(after).starts_with('{'))
            return;  // NetworkX's data.
        if (layout_.has_header_row() && !options_.edge_attribute.empty() &&
            !whole_number(options_.edge_attribute) && width > std::max(after, layout_.header->width))
            input_.fail(fmt::format("{} has more fields than the header; quote one that holds the separator",
                                    quote(table_.text())));
        const std::size_t known = layout_.header || sample_.separator != blanks ? usual_width_ : after;
        if (width > known && !is_number(table_.field(after)) && !(is_number(source) && is_number(target)))
            fail_other_table(
                input_.line(),
                fmt::format(
                    "it is unclear where the names in {} end; quote a name that holds the separator. It may "
                    "also be a vertex and its neighbours",
                    quote(table_.text())),
                "adjlist");
        // The longer of this row and the first tells what the extra fields are.
        const std::vector<std::string>& first = layout_.body[0].fields;
        if (width != first.size() && !layout_.has_header_row() && whole_number(source) &&
            whole_number(width > first.size() ? table_.fields().back() : first.back()))
            fail_other_table(input_.line(), quote(table_.text()) + " may be a vertex and its neighbours",
                             "adjlist");
    }

    /// The vertices that a row "n m" or "n" may be declaring: n, if every name is a number up to n.
    [[nodiscard]] std::optional<std::uint64_t> vertices_counted_by(const SampleRow& row) const {
        const std::optional<std::uint64_t> count = whole_number(row.fields[0]);
        return count && builder_.has_numbers_up_to(*count, row.field(1)) ? count : std::nullopt;
    }

    [[nodiscard]] bool is_vertex(std::string_view name) const {
        return builder_.mentioned().find(name).has_value();
    }

    void check_header(const SampleRow& header) {
        // A header that counts the vertices is all that tells of those with no edge. A number alone may count
        // the edges instead.
        const std::optional<std::uint64_t> count = vertices_counted_by(header);
        const bool counts_edges = whole_number(header.fields.back()) == builder_.listed_edges();
        if (options_.header && count && counts_edges == (header.fields.size() > 1))
            builder_.declare_count(*count);
        if (!options_.header && options_.columns.empty() &&
            (is_vertex(header.field(layout_.ends.source)) || is_vertex(header.field(layout_.ends.target))))
            fail_unclear_header(input_, header, "it reads as one, but names a vertex");
    }

    /// A line of one field above the edges is a title, unless it may be a count, a vertex or a mistyped edge.
    void check_title(const SampleRow& title) const {
        const std::string_view text = title.fields.back();
        const std::size_t mark = text.find_first_of(" \t,;|");
        const std::string_view first = text.substr(0, mark);
        const std::string_view second =
            mark == std::string_view::npos ? first : trimmed(text.substr(mark + 1));
        if (title.width == 1 && whole_number(text)) {
            if (!options_.header && whole_number(text) != builder_.mentioned().size())
                fail_unclear_header(input_, title, "it could be the number of vertices");
        } else if (title.filled() == 1 && (is_vertex(text) || (is_number(first) == is_number(second) &&
                                                               (is_vertex(first) || is_vertex(second))))) {
            input_.fail_at(title.line,
                           quote(title.text) + " is not an edge like the other rows; put # before a title");
        }
    }

    /// A header in unknown words, or one of counts, has been read as the first edge. It shows only now.
    void check_first_edge() const {
        const SampleRow& first = layout_.body[0];
        const std::vector<Edge>& edges = builder_.edges();
        const auto is_apart = [&](Vertex vertex) {
            return std::none_of(edges.begin() + 1, edges.end(), [&](const Edge& edge) {
                return edge.first == vertex || edge.second == vertex;
            });
        };
        const auto [source, target] = edges[0];
        // Contests put the numbers of vertices and edges first; Matrix Market without its banner has "n n m".
        // Where numbers start at 0, n is no vertex; nor is m one if it is greater than n.
        if ((first.fields.size() == 2 || source == target) && edges.size() > 2 &&
            whole_number(first.fields.back()) == edges.size() - 1 && (is_apart(source) || !is_vertex("0")) &&
            (whole_number(first.fields[1]) <= whole_number(first.fields[0]) || is_apart(target)) &&
            vertices_counted_by(first))
            fail_unclear_header(input_, first, "it could be the numbers of vertices and edges");
        if (const auto headed = end_headings(first.fields); !headed.empty() && headed[0].is_sure)
            fail_unclear_header(input_, first, "it reads as one, but names a vertex");
        if (source == target || layout_.header || !is_apart(source)) return;
        if (heads_numbers(layout_.body, layout_.ends.source) &&
            is_number(layout_.body[1].field(layout_.ends.target)))
            fail_unclear_header(input_, first, "the other names are numbers");
        // A weight, or a word that other rows have too, shows an edge.
        const std::size_t after = layout_.ends.target + 1;
        const bool has_data = first.field(after).starts_with('{') ||
                              values_in(layout_.body.subspan(1), after).contains(first.field(after)) ||
                              (is_number(first.field(after)) && !is_number(first.field(layout_.ends.target)));
        if (!is_apart(target) || has_data || !layout_.arrow.empty() ||
            first_row_blends_in(layout_.body, layout_.ends))
            return;
        refuse_near_names(input_, builder_.mentioned(), edges);  // They may be why the names do not recur.
        fail_unclear_header(input_, first, "its names are in no other row");
    }

    Input& input_;
    GraphBuilder& builder_;
    const ReadOptions& options_;
    const Sample sample_;
    const EdgeLayout layout_;
    Table table_;
    std::size_t usual_width_ = 0;
    std::optional<std::size_t> kind_column_;
    std::optional<std::size_t> value_column_;
};

}  // namespace

void read_edge_list(Input& input, GraphBuilder& builder) {
    EdgeListReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
