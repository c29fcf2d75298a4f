#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cutwork::graph::formats {

/// The columns of an edge list that hold an edge's ends.
struct EndColumns {
    std::size_t source = 0;
    std::size_t target = 1;
    /// Whether their headings, such as "Source" and "Target", could hardly be the names of vertices.
    bool is_sure = false;
};

/// The pairs of columns that `fields` head as the ends of an edge, the surest first: a known pair of words,
/// or one word twice, as in "gene_a" and "gene_b".
[[nodiscard]] std::vector<EndColumns> end_headings(std::span<const std::string> fields);

/// A heading without its case and punctuation: "From Node ID" is "fromnodeid".
[[nodiscard]] std::string heading_key(std::string_view heading);

/// Whether this is a usual heading for a column of vertices, of weights, or of any values.
[[nodiscard]] bool heads_names(std::string_view heading);
[[nodiscard]] bool heads_weights(std::string_view heading);
[[nodiscard]] bool heads_values(std::string_view heading);

}  // namespace cutwork::graph::formats
