#pragma once

#include "cutwork/pieces/files.hpp"
#include "graph/formats/tables/headings.hpp"
#include "graph/formats/tables/table.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::formats {

/// Where the edges of an edge list are.
struct EdgeLayout : TableHead {
    EndColumns ends;
    bool ends_are_headed = false;
    /// Other columns that may as well hold the ends, so that the user must choose.
    std::optional<EndColumns> rival;
    /// What stands between the ends, if the rows are such as "a -> b".
    std::string_view arrow;

    /// Whether a row was taken for the header. One behind the mark of a comment costs no row.
    [[nodiscard]] bool has_header_row() const { return header && !header->is_comment(); }
};

/// Finds the titles, the header and the columns of the ends.
[[nodiscard]] EdgeLayout lay_out_edges(const Input& input, const Sample& sample, const ReadOptions& options);

/// Whether the names in the first row are of a kind with those below, as "AL" is with "GA" and "v1" with
/// "v20", in a way that no heading would be.
[[nodiscard]] bool first_row_blends_in(Rows rows, EndColumns ends);

[[noreturn]] void fail_unclear_header(const Input& input, const SampleRow& row, std::string_view reason);

/// The options that settle a table, as the reader of a message would write them. Columns count from 0 here.
[[nodiscard]] std::string columns_option(std::size_t source, std::size_t target);
[[nodiscard]] std::string format_option(std::string_view format);

}  // namespace cutwork::graph::formats
