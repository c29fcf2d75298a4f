#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/pieces/files.hpp"
#include "graph/formats/edge_column.hpp"
#include "graph/formats/name_table.hpp"
#include "graph/formats/text/input.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/names.hpp"

namespace cutwork::graph::formats {

/// A graph as far as it has been read. It enforces the limits, and allocates only for what a file really
/// holds, never for what its header claims. A format gives its vertices in one of three ways:
///
/// - *numbered*: number_vertices(), then numbered() for each end of an edge;
/// - *mentioned*: mention() for each end, so that the edges make the vertices;
/// - *declared*: declare() for each vertex and mention() for each end, in any order, and at last
///   require_declarations(). Edges use the numbers from mention(), and attributes those from declare().
class GraphBuilder {
public:
    GraphBuilder(Input& input, const ReadOptions& options)
        : input_(input), options_(options), edge_column_(input, options.edge_attribute) {}

    [[nodiscard]] const ReadOptions& options() const { return options_; }

    /// These refuse a count that is past the limit.
    void expect_vertices(std::uint64_t count) const;
    void expect_edges(std::uint64_t count) const;

    /// The vertices are named `first`, `first` + 1, ...
    void number_vertices(std::uint64_t count, std::uint64_t first);
    [[nodiscard]] Vertex numbered(std::string_view word) const;

    Vertex mention(std::string_view name);
    [[nodiscard]] const NameTable& mentioned() const { return names_; }
    /// Says how many vertices there are. Those that no edge names are the numbers that are left, from 0 or
    /// else from 1; if the names are not such numbers, the file is refused.
    void declare_count(std::uint64_t count) { declared_count_ = count; }
    /// Whether every name but `except` is a whole number up to `most`.
    [[nodiscard]] bool has_numbers_up_to(std::uint64_t most, std::string_view except = {}) const;

    Vertex declare(std::string_view name);
    [[nodiscard]] Vertex declared() const { return declared_; }
    /// Which numbers the first ends of the edges are.
    enum class Sources : std::uint8_t { mentioned, declared };
    void require_declarations(Sources sources = Sources::mentioned);

    void add_edge(Vertex source, Vertex target) {
        if (edges_.size() == limits::edges) expect_edges(limits::edges + 1);
        edges_.emplace_back(source, target);
    }
    /// For a format that can mix edges with arcs.
    void add_edge(Vertex source, Vertex target, bool is_arc) {
        set_directed_if(is_arc);
        if (!is_arc && options_.keep_arcs) undirected_.push_back(edges_.size());
        add_edge(source, target);
    }
    [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
    [[nodiscard]] std::uint64_t listed_edges() const { return edges_.size(); }
    void set_directed_if(bool directed) { directed_ = directed_ || directed; }
    /// Says that the format lists an undirected edge from both its ends, which is then no repeat.
    void set_listed_both_ways() { listed_both_ways_ = true; }
    /// Says that the format cannot tell an edge from an arc, so that whoever wants arcs gets them as listed.
    void set_ends_ordered() { ends_ordered_ = true; }

    /// Gives an attribute to the edge that was added last. A format's one nameless number is the "weight".
    void describe_last_edge(std::string_view value, std::string_view name = "weight") {
        if (edge_column_.heeds(edges_.size() - 1)) edge_column_.set(edges_.size() - 1, name, value);
    }
    /// The same for the edge that will be added next.
    void describe_next_edge(std::string_view value, std::string_view name) {
        if (edge_column_.heeds(edges_.size())) edge_column_.set(edges_.size(), name, value);
    }
    [[nodiscard]] EdgeColumn& edge_column() { return edge_column_; }

    void set_graph6(std::string_view line) { file_.graph6 = line; }
    void require(Vertex vertex) { file_.required.push_back(vertex); }
    void set_unsolved_part(std::string_view part) { file_.unsolved_part = part; }
    void set_integer_names() { file_.has_integer_names = true; }
    void set_attribute(Vertex vertex, std::string_view name, std::string_view value);
    void set_default(std::string_view name, std::string_view value);
    /// Null if there are none.
    [[nodiscard]] const detail::VertexAttributes* attributes() const { return attributes_.get(); }

    [[nodiscard]] GraphFile finish(std::string_view format) &&;

private:
    static constexpr Vertex undeclared = UINT32_MAX;

    /// What is known of a mentioned name, in a format that declares its vertices.
    struct Declaration {
        Vertex vertex = undeclared;
        std::uint32_t first_line = 0;
    };

    void mention_lone_numbers(std::uint64_t count);
    void check_kept_text() const;
    std::vector<std::string> take_names(std::size_t vertex_count);
    void rename(std::vector<std::string>& names, std::size_t vertex_count) const;
    [[nodiscard]] bool lists_arcs() const { return directed_ || listed_both_ways_ || ends_ordered_; }
    [[nodiscard]] std::vector<Edge> arcs() const;
    [[nodiscard]] Dropped dropped_from(const Graph& graph) const;

    Input& input_;
    const ReadOptions& options_;
    EdgeColumn edge_column_;
    std::uint64_t numbered_count_ = 0;
    std::uint64_t declared_count_ = 0;
    std::uint64_t first_number_ = 1;
    NameTable names_;
    std::vector<Declaration> declarations_;  // One for each name.
    Vertex declared_ = 0;
    std::vector<Edge> edges_;
    std::vector<std::size_t> undirected_;  // The places in `edges_` of those that are known to be no arcs.
    bool directed_ = false;
    bool ends_ordered_ = false;
    bool listed_both_ways_ = false;
    std::shared_ptr<detail::VertexAttributes> attributes_;
    GraphFile file_;  // What the file says besides its graph.
};

}  // namespace cutwork::graph::formats
