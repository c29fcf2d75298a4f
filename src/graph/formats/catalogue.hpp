#pragma once

#include <span>
#include <string_view>

#include "graph/formats/graph_builder.hpp"
#include "graph/formats/text/input.hpp"

namespace cutwork::graph::formats {

struct Format {
    std::string_view name;
    /// File extensions, separated by spaces. A user may call the format by any of them.
    std::string_view extensions;
    void (*read)(Input&, GraphBuilder&);
    bool holds_several = false;
};

[[nodiscard]] std::span<const Format> all_formats();
/// Null if no format has this name or extension.
[[nodiscard]] const Format* find_format(std::string_view name);
/// Throws `InputError` if no format has this name or extension.
[[nodiscard]] const Format& format_named(std::string_view name);

/// The format of a file, by its content where that is unmistakable, else by its name, else by which
/// reader accepts its start. Leaves the input where it was.
[[nodiscard]] const Format& detect_format(Input& input, const std::filesystem::path& path,
                                          const ReadOptions& options);

/// One of the first lines of a file that are not blank, with its first two words and the number of all.
struct HeadLine {
    std::string_view text;
    std::string_view first;
    std::string_view second;
    std::size_t words = 0;
};
using HeadLines = std::span<const HeadLine>;

/// Throws `InputError` that names the format, if the extension or the first lines are those of one that is
/// not read, and that could pass for an edge list.
void refuse_foreign_format(const Input& input, std::string_view extension, HeadLines lines);

/// `for_each_graph`, from any input.
void read_each_graph(Input& input, const std::filesystem::path& path, const ReadOptions& options,
                     const std::function<void(GraphFile, bool)>& use);

}  // namespace cutwork::graph::formats
