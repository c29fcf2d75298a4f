#pragma once

#include "cutwork/pieces/files.hpp"
#include "graph/formats/name_table.hpp"
#include "graph/formats/tables/table.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::formats {

/// Where the vertices and the numbers of a table of weights are.
struct WeightLayout : TableHead {
    std::size_t name_column = 0;
    std::size_t weight_column = 1;
};

/// The first rows, split by a separator under which they name vertices.
[[nodiscard]] Sample sample_weights(Input& input, const NameTable& vertices, const WeightOptions& options);
/// Throws `InputError` where the layout is unclear.
[[nodiscard]] WeightLayout lay_out_weights(const Input& input, const Sample& sample,
                                           const NameTable& vertices, const WeightOptions& options);

/// The name and the number in a line such as "New York 5", whose name holds the blanks that separate. Empty
/// for any other line.
[[nodiscard]] std::vector<std::string_view> split_at_last_blank(std::string_view line,
                                                                const NameTable& vertices);

[[noreturn]] void fail_several_numbers(const Input& input, std::uint64_t line, std::string_view text);

}  // namespace cutwork::graph::formats
