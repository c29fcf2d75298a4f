#pragma once

#include <cstddef>
#include <cstdint>

/// What one file may hold. Each bound is far above real use, and low enough that a hostile file meets it
/// before the process has taken 2 GiB. docs/graph-files.md states them for users.
namespace cutwork::graph::formats::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::uint64_t vertices = 25'000'000;
inline constexpr std::uint64_t edges = 50'000'000;        // as listed, repeats included
inline constexpr std::size_t kept_text = 400 * mebibyte;  // names and attribute values together
inline constexpr std::size_t line = 256 * mebibyte;
inline constexpr std::size_t item = 16 * mebibyte;  // one row of a table, XML element or JSON value
inline constexpr std::size_t columns = 100'000;
inline constexpr std::size_t name = 4096;
inline constexpr std::size_t nesting = 100;
inline constexpr std::size_t gzip_ratio = 256;

}  // namespace cutwork::graph::formats::limits
