// Weights files: a vertex and a number a row, or only the numbers: laid out as the cells of a grid or
// board are, or in one row or column.

#include <algorithm>

#include <fmt/format.h>

#include "cutwork/error.hpp"
#include "graph/amendments.hpp"
#include "graph/formats/near_names.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/tables/columns.hpp"
#include "graph/formats/tables/headings.hpp"
#include "graph/formats/tables/weight_layout.hpp"
#include "graph/formats/text/written_number.hpp"

namespace cutwork::graph::formats {
namespace {

/// The lines that open an Esri ASCII raster, such as "ncols 3".
bool is_raster_heading(const SampleRow& row) {
    return is_among(lower_case(row.field(0)),
                    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value");
}

class WeightsReader {
public:
    WeightsReader(Input& input, const Graph& graph, const WeightOptions& options)
        : input_(input), graph_(graph), options_(options), rows_(graph.vertex_count()) {
        for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
            if (names_.add(graph.name(vertex)) != vertex)
                input.fail_at(
                    0, fmt::format("two vertices of the graph are named {}", quote(graph.name(vertex))));
        }
        texts_.push_back("");  // For the vertices that have no weight.
    }

    WeightedGraph read() {
        if (options_.add_unknown && options_.ignore_unknown)
            input_.fail_at(0, fmt::format("give only one of {} and {}", add_option(), ignore_option()));
        Sample sample = sample_table(input_, options_.separator);
        const bool has_columns = !options_.column.empty() || !options_.vertex_column.empty();
        if (has_columns || sample.rows.empty() || !(read_cells(sample) || read_by_position(sample))) {
            sample = sample_weights(input_, names_, options_);
            read_rows(sample);
        }
        const std::vector<std::string> added = settle_unknown_rows();
        if (!options_.allow_missing) check_missing_weights();
        WeightedGraph weighted{added.empty() ? graph_ : amended(graph_, added, {}),
                               parse_all(decimal_mark(sample.separator))};
        for (Vertex vertex = 0; options_.allow_missing && vertex < rows_.size(); ++vertex) {
            if (rows_[vertex].text == 0) weighted.missing.push_back(vertex);
        }
        return weighted;
    }

private:
    /// What the file has for one name. Both are 0 until its row is read.
    struct Row {
        std::uint32_t text = 0;
        std::uint64_t line = 0;
    };

    static std::string add_option() { return option_name("add_unknown=True", "--add-unknown"); }
    static std::string ignore_option() { return option_name("ignore_unknown=True", "--ignore-unknown"); }

    /// Whether the rows are only numbers, in the grid's shape, and not the rows of some of its cells.
    [[nodiscard]] static bool is_laid_out_as(const Layout& grid, Rows rows, bool is_whole) {
        const std::size_t height = std::size_t{grid.layers} * grid.rows;
        const auto is_entry = [&](const std::string& field) {
            return is_written_number(field) || is_missing_value(field) ||
                   field.size() < (grid.is_full() ? 1U : 2U);
        };
        // A row with a slip in it counts too, so that the message names that cell.
        const auto is_row_of_cells = [&](const SampleRow& row) {
            return row.fields.size() <= grid.columns && (row.width >= grid.columns || !grid.is_full()) &&
                   2 * std::ranges::count_if(row.fields, is_entry) > std::ssize(row.fields);
        };
        return (is_whole ? rows.size() == height : rows.size() <= height) &&
               std::all_of(rows.begin(), rows.end(), is_row_of_cells);
    }

    /// False if the table is not laid out as the sheet's cells are.
    bool read_cells(const Sample& sample) {
        const Rows all = sample.rows;
        const bool is_raster = is_raster_heading(all[0]);
        const auto is_title = [](const SampleRow& row) {
            return is_raster_heading(row) ||
                   (row.filled() == 1 && row.fields[0].size() > 1 && !is_missing_value(row.fields[0]) &&
                    !is_written_number(row.fields[0]));
        };
        const Rows rows(std::find_if_not(all.begin(), all.end(), is_title), all.end());
        const TableHead head{.titles = all.first(all.size() - rows.size())};
        const Layout* grid = graph_.layout();
        if (grid == nullptr || !is_laid_out_as(*grid, rows, sample.is_whole)) {
            if (!is_raster || head.titles.size() < 2) return false;
            input_.fail_at(
                0, "this is a raster, so the sheet must be a grid or board with its rows and columns");
        }
        const auto names_a_cell = [&](const SampleRow& row) {
            return row.filled() >= 2 && names_.find(row.fields[0]);
        };
        if (!is_raster && std::all_of(rows.begin(), rows.end(), names_a_cell) &&
            has_distinct_values(rows, 0)) {
            if (options_.default_weight || rows.size() == names_.size()) return false;
            if (grid->columns == 2)
                input_.fail_at(
                    0,
                    "each row may be a cell and its weight, or the weights of a row of cells; write "
                    "a cell and its weight a row, for every cell, or all the weights in one row");
        }
        keep_cells(*grid, sample, head);
        return true;
    }

    void keep_cells(const Layout& grid, const Sample& sample, const TableHead& head) {
        std::string no_data;
        for (const SampleRow& title : head.titles) {
            if (lower_case(title.field(0)) == "nodata_value") no_data = title.field(1);
        }
        std::uint32_t row = 0;
        for (Table table(input_, sample, head); table.next(); ++row) {
            if (row / grid.rows == grid.layers || table.fields().size() > grid.columns)
                input_.fail("this row of weights lies outside the grid");
            for (std::uint32_t column = 0; column < grid.columns; ++column) {
                const bool is_absent =
                    !no_data.empty() && folded_name(table.field(column)) == folded_name(no_data);
                if (const auto vertex = grid.vertex_at({row / grid.rows, row % grid.rows, column}))
                    keep(*vertex, is_absent ? "" : table.field(column));
            }
        }
    }

    /// False unless the table is one row of numbers, or one column of them below any heading.
    bool read_by_position(const Sample& sample) {
        const Rows rows = sample.rows;
        const auto is_lone = [](const SampleRow& row) { return row.fields.size() == 1; };
        const bool is_one_row = rows.size() == 1 && rows[0].fields.size() > 2 &&
                                std::all_of(rows[0].fields.begin(), rows[0].fields.end(), is_written_number);
        if (!is_one_row && !std::all_of(rows.begin(), rows.end(), is_lone)) return false;
        const std::optional<std::vector<Vertex>> order =
            vertices_by_position(graph_, options_.lists_vertices);
        if (!order || order->empty() ||
            !(options_.lists_vertices || graph_.layout() != nullptr || whole_number(names_[0])))
            input_.fail_at(
                0,
                "the weights come with no names, and the order of the vertices is unclear; write a "
                "vertex and its weight a row");
        const bool has_heading =
            !is_written_number(rows[0].fields[0]) && !is_missing_value(rows[0].fields[0]);
        const TableHead head{.titles = rows.first(has_heading ? 1 : 0)};
        std::size_t count = 0;
        // A table that lost its column of weights leaves the names, each perhaps with its comma.
        bool may_be_names =
            has_heading ? !heads_weights(rows[0].fields[0]) : !is_one_row && rows[0].text.ends_with(',');
        for (Table table(input_, sample, head); table.next();) {
            for (const std::string_view text : table.fields()) {
                if (count++ < order->size()) keep((*order)[count - 1], text);
                may_be_names = may_be_names && is_vertex(text);
            }
        }
        if (count != order->size())
            input_.fail_at(0,
                           fmt::format("it has {} and no names, for {}; write a vertex and its weight a row",
                                       counted(count, "weight", "weights"),
                                       counted(order->size(), "vertex", "vertices")));
        if (may_be_names && has_distinct_values(rows, 0))
            input_.fail_at(
                0, R"(its one column may be the vertices, with no weights; add those, or head it "weight")");
        return true;
    }

    [[nodiscard]] bool is_vertex(std::string_view name) const {
        return names_.find(name).value_or(UINT32_MAX) < graph_.vertex_count();
    }

    /// A name that is no vertex is kept too, behind the vertices, for `settle_unknown_rows`.
    void read_rows(const Sample& sample) {
        const WeightLayout layout = lay_out_weights(input_, sample, names_, options_);
        const std::size_t headed = std::max({layout.header ? layout.header->fields.size() : 0,
                                             layout.name_column + 1, layout.weight_column + 1});
        const bool is_by_heading =
            layout.header && !options_.column.empty() && !whole_number(options_.column);
        for (Table table(input_, sample, layout); table.next();) {
            std::vector<std::string_view> spaced;
            if (sample.separator == blanks && table.fields().size() > 2)
                spaced = split_at_last_blank(table.text(), names_);
            std::string_view name = spaced.empty() ? table.field(layout.name_column) : spaced[0];
            std::string nameless;  // A table of p-values has rows for genes with no name, which count too.
            if (options_.allow_missing && options_.add_unknown && (name.empty() || is_missing_value(name)) &&
                !is_vertex(name))
                name = nameless = fmt::format("line {}", input_.line());
            if (names_.bytes() > limits::kept_text)
                input_.fail_too_long("the text of the names", limits::kept_text);
            const Vertex vertex = names_.add(name);
            rows_.resize(names_.size());
            if (vertex >= graph_.vertex_count() && !options_.add_unknown) {
                rows_[vertex].line = input_.line();
                ++unknown_rows_;
                continue;
            }
            if (name.empty()) input_.fail_expecting("a vertex and its weight", table.text());
            if (spaced.empty() && options_.column.empty() && table.fields().size() > headed &&
                is_written_number(table.field(layout.weight_column + 1)))
                fail_several_numbers(input_, input_.line(), table.text());
            if (spaced.empty() && is_by_heading &&
                table.fields().size() > std::max(headed, layout.header->width))
                input_.fail(
                    fmt::format("{} has more fields than the header; quote one that holds the separator",
                                quote(table.text())));
            keep(vertex, spaced.empty() ? table.field(layout.weight_column) : spaced[1]);
        }
    }

    void keep(Vertex vertex, std::string_view text) {
        const auto name = [&] { return quote(names_[vertex]); };
        Row& row = rows_[vertex];
        if (row.line != 0)
            input_.fail(fmt::format("vertex {} has a weight already, on line {}", name(), row.line));
        row.line = input_.line();
        if (!is_written_number(text)) {
            if (text.empty() || is_missing_value(text)) return;
            input_.fail(
                fmt::format("the weight of vertex {} is {}, which is not a number", name(), quote(text)));
        }
        if (texts_.bytes() > limits::kept_text)
            input_.fail_too_long("the text of the weights", limits::kept_text);
        row.text = static_cast<std::uint32_t>(texts_.size());
        texts_.push_back(text);
    }

    /// Whatever the options say, a row must not lose its weight to a slip in its name.
    void refuse_misspelled_rows() const {
        NameTable folds;  // Of the vertices that have no row.
        std::vector<Vertex> vertex_of_fold;
        for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
            if (rows_[vertex].line == 0 && folds.add(folded_name(names_[vertex])) == vertex_of_fold.size())
                vertex_of_fold.push_back(vertex);
        }
        for (std::size_t unknown = graph_.vertex_count(); folds.size() > 0 && unknown < names_.size();
             ++unknown) {
            const std::optional<std::uint32_t> fold = folds.find(folded_name(names_[unknown]));
            if (!fold) continue;
            input_.fail_at(
                rows_[unknown].line,
                fmt::format("{} is not a vertex, but differs from {} only in {}; write each name in one way",
                            quote(names_[unknown]), quote(names_[vertex_of_fold[*fold]]),
                            whole_number(folds[*fold]) ? "its zeros or its form as a number"
                                                       : "case or Unicode form"));
        }
    }

    /// Refuses, forgets or returns the names that are no vertices.
    std::vector<std::string> settle_unknown_rows() {
        const std::size_t known = graph_.vertex_count();
        const auto is_read = [](const Row& row) { return row.line != 0; };
        const bool has_vertex =
            std::any_of(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(known), is_read);
        if (names_.size() == known && (has_vertex || !options_.default_weight)) return {};
        refuse_misspelled_rows();
        const std::string first = names_.size() > known ? quote(names_[known]) : "nothing";
        if (!has_vertex)
            input_.fail_at(
                0, fmt::format("no row names a vertex of the sheet; the first names {} (if another column "
                               "has the vertices, give {})",
                               first, option_name("vertex_column=", "--vertex-column")));
        std::vector<std::string> added;
        if (options_.add_unknown) {
            for (std::size_t name = known; name < names_.size(); ++name) added.emplace_back(names_[name]);
        } else if (options_.ignore_unknown) {
            input_.notice(0, fmt::format("ignored {} for no vertex of the sheet, such as {}",
                                         counted(unknown_rows_, "row", "rows"), first));
            rows_.resize(known);
        } else {
            const bool may_be_island = !options_.lists_vertices && graph_.layout() == nullptr;
            input_.fail_at(
                rows_[known].line,
                fmt::format(
                    "{} is not a vertex of the sheet; give {}{} if the table covers more than the sheet",
                    first, may_be_island ? add_option() + " if it is a vertex with no edge, or " : "",
                    ignore_option()));
        }
        return added;
    }

    void check_missing_weights() {
        const auto is_missing = [](const Row& row) { return row.text == 0; };
        const auto first = std::find_if(rows_.begin(), rows_.end(), is_missing);
        if (first == rows_.end()) return;
        const auto others = static_cast<std::uint64_t>(std::count_if(first + 1, rows_.end(), is_missing));
        const std::string missing =
            fmt::format("vertex {} has no weight{}", quote(names_[first - rows_.begin()]),
                        others == 0 ? "" : ", like " + counted(others, "other", "others"));
        if (!options_.default_weight)
            input_.fail_at(first->line, fmt::format("{}; give each one, or give {}", missing,
                                                    option_name("default_weight=", "--default-weight")));
        input_.notice(0, fmt::format("{}, and gets {}", missing, options_.default_weight->to_string()));
    }

    [[nodiscard]] DecimalMark decimal_mark(char separator) const {
        if (options_.decimal_mark) return *options_.decimal_mark;
        const InferredMark inferred = infer_decimal_mark(texts_, separator);
        if (!inferred.unclear) return inferred.mark;
        fail_weight(
            static_cast<Vertex>(std::ranges::find(rows_, *inferred.unclear, &Row::text) - rows_.begin()),
            "could be a fraction or thousands; give " +
                option_name(R"(decimal_mark="point" or "comma")", "--decimal-mark point or comma"));
    }

    [[nodiscard]] std::vector<Decimal> parse_all(DecimalMark mark) const {
        std::vector<Decimal> weights;
        weights.reserve(rows_.size());
        for (Vertex vertex = 0; vertex < rows_.size(); ++vertex) {
            if (rows_[vertex].text == 0) {
                weights.push_back(options_.default_weight.value_or(0));
                continue;
            }
            const std::optional<std::string> plain = plain_number(texts_[rows_[vertex].text], mark);
            if (!plain) {
                fail_weight(vertex, fmt::format("is not a number where the decimal mark is a {}",
                                                mark == DecimalMark::point ? "point" : "comma"));
            }
            try {
                weights.push_back(Decimal::parse(*plain));
            } catch (const InputError& error) {
                fail_weight(vertex, fmt::format("cannot be used: {}", error.draft()));
            }
        }
        return weights;
    }

    [[noreturn]] void fail_weight(Vertex vertex, std::string_view reason) const {
        input_.fail_at(rows_[vertex].line,
                       fmt::format("the weight {} of vertex {} {}", quote(texts_[rows_[vertex].text]),
                                   quote(names_[vertex]), reason));
    }

    Input& input_;
    const Graph& graph_;
    const WeightOptions& options_;
    NameTable names_;
    TextList texts_;
    std::vector<Row> rows_;  // One for each name.
    std::uint64_t unknown_rows_ = 0;
};

}  // namespace

WeightedGraph read_weight_table(Input& input, const Graph& graph, const WeightOptions& options) {
    WeightedGraph weighted = WeightsReader(input, graph, options).read();
    for (const std::string& notice : input.take_notices()) {
        if (options.on_notice) options.on_notice(notice);
    }
    return weighted;
}

}  // namespace cutwork::graph::formats

namespace cutwork::pieces {

WeightedGraph read_weighted_graph(const std::filesystem::path& path, const Graph& graph,
                                  const WeightOptions& options) {
    graph::formats::Input input(path, options.encoding);
    return graph::formats::read_weight_table(input, graph, options);
}

std::vector<Decimal> read_weights(const std::filesystem::path& path, const Graph& graph,
                                  const WeightOptions& options) {
    if (options.add_unknown)
        throw InputError("add_unknown changes the graph, so it needs read_weighted_graph");
    return read_weighted_graph(path, graph, options).weights;
}

}  // namespace cutwork::pieces
