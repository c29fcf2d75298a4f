#pragma once

// Results as the members of JSON objects, without their braces, for the command and the JavaScript package
// alike. Unstable, like all of cutwork::detail: any release may change it.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cutwork/partitions.hpp"
#include "cutwork/pieces/best.hpp"
#include "cutwork/pieces/census.hpp"
#include "cutwork/pieces/counts.hpp"
#include "cutwork/pieces/orbits.hpp"

namespace cutwork::detail {

[[nodiscard]] std::string json_members(const Count& count, const std::optional<Count>& modulus = {});
[[nodiscard]] std::string json_members(const pieces::ShapeCount& row);
[[nodiscard]] std::string json_members(const partitions::CutCount& row);
[[nodiscard]] std::string json_members(const partitions::Partition& partition);

/// Is given each row of a result that has several.
using JsonRowUser = std::function<void(std::string_view members)>;
void for_each_json_row(const pieces::Counts& counts, const JsonRowUser& use);
void for_each_json_row(const pieces::Graph& graph, std::span<const Count> by_vertex,
                       const std::optional<Count>& modulus, const JsonRowUser& use);
void for_each_json_row(const pieces::Graph& graph, const pieces::Orbits& orbits, const JsonRowUser& use);

/// Appends the counts of one row, with `separator` between them.
void append_orbits(std::string& line, const pieces::Orbits& orbits, std::size_t row,
                   std::string_view separator);

/// Appends a piece's members. `names` has a JSON string and a comma for each vertex, so that a long listing
/// can spell each name once. `weight` may be empty.
void append_json_piece(std::string& json, std::string_view names, std::string_view weight);

/// The members, each after a comma, that end the result of a search for the best: one that has finished, and
/// one that was stopped.
inline constexpr std::string_view json_optimal = R"(,"optimal":true)";
[[nodiscard]] std::string json_proof(const pieces::BestSoFar& so_far, const pieces::BestPiece& piece,
                                     bool minimize);
[[nodiscard]] std::string json_proof(const partitions::BestSoFar& so_far);

}  // namespace cutwork::detail
