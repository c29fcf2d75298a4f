#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cutwork/pieces/files.hpp"
#include "graph/formats/name_table.hpp"
#include "graph/formats/text/input.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::formats {

/// The one attribute of the edges that is wanted, if any. Of the others it keeps only the names, and learns
/// those from the first edges, so that a graph is no dearer to read for having them.
class EdgeColumn {
public:
    EdgeColumn(const Input& input, std::string wanted) : input_(input), wanted_(std::move(wanted)) {}

    [[nodiscard]] const std::string& wanted() const { return wanted_; }
    void want(std::string name) { wanted_ = std::move(name); }
    /// The separator of the table that the values stand in, which hints at their decimal mark.
    void set_separator(char separator) { separator_ = separator; }

    /// Whether `set` has any use for the attributes of the edge at this place in the file.
    [[nodiscard]] bool heeds(std::size_t edge) const { return edge < edges_sampled || !wanted_.empty(); }
    void set(std::size_t edge, std::string_view name, std::string_view text);
    void set_default(std::string_view name, std::string_view text);

    [[nodiscard]] const std::vector<std::string>& numeric_names() const { return numeric_names_; }
    /// The value of each of the file's edges but its loops. Fails, naming the edge, where one has no number.
    [[nodiscard]] std::vector<EdgeValue> values(const Graph& graph, std::span<const Edge> edges) const;

private:
    static constexpr std::size_t edges_sampled = 100;

    [[noreturn]] void fail_unknown_name() const;

    const Input& input_;
    std::string wanted_;
    char separator_ = ' ';
    TextList texts_;  // By edge, and empty where it has none.
    std::string default_;
    bool is_known_ = false;
    std::vector<std::string> numeric_names_;
};

}  // namespace cutwork::graph::formats
