#include "graph/formats/tables/matrix_shape.hpp"

#include <algorithm>
#include <map>

#include "graph/formats/tables/columns.hpp"

namespace cutwork::graph::formats {
namespace {

bool heads_matrix(const SampleRow& header, Rows rows, bool is_whole) {
    if (rows.size() < 2) return false;
    // The corner may be empty, hold a word, or be left out.
    const bool has_empty_corner = header.fields[0].empty();
    const std::size_t corner =
        !has_empty_corner && header.field(0) == rows[0].field(0) && header.field(1) == rows[1].field(0) ? 0
                                                                                                        : 1;
    const std::size_t size = header.fields.size() - corner;
    // Too few rows are for the reader to refuse, but the start of an edge list may be as like a small matrix.
    if (rows.size() > size || (!has_empty_corner && (size < 3 || (is_whole && rows.size() < size))))
        return false;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string_view label = rows[i].field(0);
        // Under an empty corner, rows that have names for labels may come in any order.
        const bool is_moved =
            has_empty_corner && !label.empty() && !is_number(label) && find_heading(header, label);
        if ((label != header.fields[corner + i] && !is_moved) || rows[i].fields.size() > size + 1)
            return false;
    }
    const auto is_full = [size](const SampleRow& row) { return row.fields.size() == size + 1; };
    return has_empty_corner || !is_number(header.fields[0]) ||
           (corner == 0 && std::all_of(rows.begin(), rows.end(), is_full));
}

/// What the numbers of a table have in common, without the columns that may hold labels.
struct NumberBlock {
    std::size_t width = 0;
    bool is_numeric = true;
    bool is_binary = true;
    bool has_zero_diagonal = true;
    bool is_symmetric = true;

    NumberBlock(Rows rows, std::size_t first, std::size_t left_out) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::size_t j = 0; first + j + left_out < rows[i].fields.size(); ++j) {
                const std::string_view entry = rows[i].fields[first + j];
                const std::optional<bool> is_edge =
                    i == j && is_missing_value(entry) ? false : matrix_entry(entry);
                const bool zero = is_edge == false;
                width = std::max(width, j + 1);
                is_numeric = is_numeric && is_edge.has_value();
                is_binary =
                    is_binary && (zero || !is_number(entry) || entry == "1" || entry.starts_with("1.0"));
                has_zero_diagonal = has_zero_diagonal && (i != j || zero);
                is_symmetric = is_symmetric && (j >= rows.size() || entry == rows[j].field(first + i));
            }
        }
    }
};

}  // namespace

std::optional<bool> matrix_entry(std::string_view text) {
    if (is_number(text)) return !is_zero(text);
    const std::string word = lower_case(text);
    if (word == "true" || word == "x") return true;
    return word.empty() || word == "false" || word == "-" ? std::optional(false) : std::nullopt;
}

TableHead labelled_matrix_head(const Sample& sample) {
    return find_head(sample, std::nullopt, [&](Rows rows) {
        return heads_matrix(rows[0], rows.subspan(1), sample.is_whole) ? RowRole::header : RowRole::unclear;
    });
}

bool looks_like_matrix(Rows rows, bool is_whole) {
    if (rows.size() < 2) return false;
    // The rows may have a label at their start or at their end.
    for (const auto& [before, after] : {std::pair<std::size_t, std::size_t>{0, 0}, {1, 0}, {0, 1}}) {
        const NumberBlock block(rows, before, after);
        const std::size_t labels = before + after;
        if (!block.is_numeric || (after > 0 && matrix_entry(rows[0].fields.back()))) continue;
        // Names that each have a row of numbers are those of a table of incidence.
        const bool is_labelled = before > 0 && !is_number(rows[0].field(0)) && has_distinct_values(rows, 0);
        if (is_labelled && block.width >= (block.is_binary ? 2U : 3U)) return true;
        if (block.width < 3) continue;
        const bool may_be_square = is_whole ? rows.size() == block.width : rows.size() <= block.width;
        // An edge list with a weight is three wide, and with a time as well four; few are wider.
        const bool is_wide = block.width + labels > 4;
        if (may_be_square && (is_wide || block.has_zero_diagonal || block.is_symmetric)) return true;
        if (block.is_binary && after == 0 && (labels == 0 || has_distinct_values(rows, 0))) return true;
        if (block.is_binary && may_be_square) return true;
        if (is_wide && block.has_zero_diagonal && block.is_symmetric) return true;  // One that is cut off.
    }
    return false;
}

bool is_padding(std::string_view field) {
    return field.empty() || field == "0" || field == "-1" || is_missing_value(field);
}

bool looks_like_adjacency_list(Rows rows, bool is_whole) {
    std::map<std::string_view, const SampleRow*> row_of;
    bool has_colons = true;
    for (const SampleRow& row : rows) {
        if (!row_of.emplace(row.field(0), &row).second) return false;
        has_colons = has_colons && row.field(0).ends_with(':');
    }
    if (has_colons || (rows.size() == 1 && rows[0].filled() > 3 && !is_number(rows[0].fields.back())))
        return true;
    // What stands past the second column must be vertices: named ones, or numbers that list this row back.
    constexpr std::size_t columns_judged = 10;
    std::size_t extras = 0;
    std::size_t neighbours = 0;
    for (const SampleRow& row : rows) {
        for (std::size_t column = 2; column < std::min(row.fields.size(), columns_judged); ++column) {
            const std::string& name = row.fields[column];
            const auto other = row_of.find(name);
            if (other == row_of.end() && (is_padding(name) || (!is_whole && whole_number(name)))) continue;
            ++extras;
            if (other == row_of.end() || other->second == &row) continue;
            const std::vector<std::string>& listed = other->second->fields;
            neighbours +=
                !is_number(name) || std::find(listed.begin() + 1, listed.end(), row.fields[0]) != listed.end()
                    ? 1
                    : 0;
        }
    }
    if (!is_number(rows[0].field(0))) return extras > 0 && 2 * neighbours >= extras;
    return extras > 0 && neighbours == extras && std::ranges::all_of(rows, [&](const SampleRow& row) {
               return !is_whole || is_padding(row.field(1)) || row_of.contains(row.field(1));
           });
}

}  // namespace cutwork::graph::formats
