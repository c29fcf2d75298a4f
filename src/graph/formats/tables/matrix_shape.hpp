#pragma once

#include <optional>

#include "graph/formats/tables/table.hpp"

/// How an adjacency matrix or list is told from an edge list. All three are rows of names and numbers.
namespace cutwork::graph::formats {

/// Whether an entry of a matrix stands for an edge; empty if the text is no entry.
[[nodiscard]] std::optional<bool> matrix_entry(std::string_view text);

/// Has a header only if the table is a matrix whose rows begin with the names that head its columns. No edge
/// list looks like that.
[[nodiscard]] TableHead labelled_matrix_head(const Sample& sample);

/// Whether these rows, which have no header, may well be a matrix, square or not. `is_whole` says that no
/// more follow.
[[nodiscard]] bool looks_like_matrix(Rows rows, bool is_whole);

/// Whether they may well be a vertex and all its neighbours each.
[[nodiscard]] bool looks_like_adjacency_list(Rows rows, bool is_whole);
/// Whether this may only fill out a short row of neighbours.
[[nodiscard]] bool is_padding(std::string_view field);

}  // namespace cutwork::graph::formats
