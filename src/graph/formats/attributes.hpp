#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cutwork/pieces/graph.hpp"
#include "graph/formats/name_table.hpp"

namespace cutwork::detail {

/// The values that a file gives its vertices, kept as the text that it wrote. Most runs want none of them,
/// so they are only logged, and a column is gathered when it is asked for.
class VertexAttributes {
public:
    /// Stands for every vertex that has no value of its own.
    static constexpr pieces::Vertex by_default = UINT32_MAX;

    explicit VertexAttributes(std::string file) : file_(std::move(file)) {}

    void set(pieces::Vertex vertex, std::string_view name, std::string_view value);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] bool has(std::string_view name) const { return names_.find(name).has_value(); }
    /// About how much memory they take.
    [[nodiscard]] std::size_t bytes() const;
    /// A value for each vertex, empty where it has none. Throws `InputError` if there is no such attribute.
    [[nodiscard]] std::vector<std::string_view> column(std::string_view name, std::size_t vertex_count) const;

private:
    struct Entry {
        pieces::Vertex vertex;
        std::uint32_t name;
    };

    std::string file_;
    graph::formats::NameTable names_;
    std::vector<Entry> entries_;
    graph::formats::TextList values_;  // One for each entry.
};

}  // namespace cutwork::detail
