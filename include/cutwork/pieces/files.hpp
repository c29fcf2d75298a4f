#pragma once

// Reading graphs, boards and weights. Any file may be gzipped, and "-" is standard input. A file that is
// wrong or unclear throws `InputError`. docs/graph-files.md has the formats and the limits.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cutwork/control.hpp"
#include "cutwork/pieces/decimal.hpp"
#include "cutwork/pieces/edge_value.hpp"
#include "cutwork/pieces/graph.hpp"

namespace cutwork::detail {
class VertexAttributes;
}

namespace cutwork::pieces {

/// An edge to add, by the names of its ends.
using Join = std::pair<std::string, std::string>;

/// Whatever is left empty is worked out from the file.
struct ReadOptions {
    /// One of `graph_formats()`, or a file extension that stands for one.
    std::string format;
    /// The vertex attribute that names the vertices, in place of the ids that the file's edges use.
    std::string names;
    /// Whether a table starts with a header row.
    std::optional<bool> header;
    /// The two columns of an edge list that hold an edge's ends, by heading or by number from 1.
    std::vector<std::string> columns;
    /// Only `should_stop` and `time_limit` apply.
    Control control;
    /// The encoding of the text, by a name that iconv knows, such as "GBK" or "Shift_JIS".
    std::string encoding;
    /// What separates the fields of a table: one character, or "tab", "space", "comma", "semicolon" or
    /// "pipe".
    std::string separator;
    /// Whether to fill `GraphFile::arcs`.
    bool keep_arcs = false;
    /// Edges to add to the graph, as from an island to the shore.
    std::vector<Join> join;
    /// The attribute of the edges to fill `GraphFile::edge_values` from: a column of an edge list, by heading
    /// or by number from 1, or "weight" where a format has one nameless number an edge.
    std::string edge_attribute;
};

/// What a file listed that a simple undirected graph has no place for.
struct Dropped {
    bool direction = false;
    std::uint64_t loops = 0;
    std::uint64_t repeats = 0;

    /// Such as "direction, 1 loop and 3 repeated edges"; empty if nothing was dropped.
    [[nodiscard]] std::string to_string() const;
    friend bool operator==(const Dropped&, const Dropped&) = default;
};

/// A graph as a file gave it, with what the file says besides.
struct GraphFile {
    Graph graph;
    std::string format;
    Dropped dropped;
    /// What a user should be told: what was dropped. Each is one printable line.
    std::vector<std::string> notices;
    /// Opaque; null if the file gave the vertices no attributes.
    std::shared_ptr<const detail::VertexAttributes> attributes;
    /// With `ReadOptions::keep_arcs`, the edges of `graph` with their directions: sorted, distinct pairs of
    /// tail and head. An edge that the file calls undirected is there both ways. A row of an edge list is one
    /// arc.
    std::vector<Edge> arcs;
    /// The line that gave the graph, if that was graph6, sparse6 or digraph6.
    std::string graph6;
    /// Whether the file lists its vertices. Otherwise its edges name them, in an order that means nothing,
    /// and a vertex with no edge may be absent.
    bool lists_vertices = true;
    /// The vertices that the file says its best piece must hold: STP's root and terminals.
    std::vector<Vertex> required;
    /// A value for each edge as the file lists it, loops apart: that of `ReadOptions::edge_attribute`, or
    /// else the cost that an STP file gives it, if any is not 0.
    std::vector<EdgeValue> edge_values;
    /// The attributes in which the first edges have numbers other than 1.
    std::vector<std::string> edge_attributes;
    /// What an STP file's problem has that `best` cannot solve for, such as "directed arcs". Mostly empty.
    std::string unsolved_part;
    /// Whether the file itself tells numbers from text, as JSON does, and names every vertex by an integer.
    bool has_integer_names = false;
    /// The edges that `join` has added.
    std::vector<Edge> joined;

    /// The vertex attributes, in the order in which the file first gave them.
    [[nodiscard]] std::vector<std::string> attribute_names() const;
    /// A numeric vertex attribute, a value a vertex. A vertex that lacks it gets `default_weight`, or else
    /// is named in an `InputError`.
    [[nodiscard]] std::vector<Decimal> weights(std::string_view attribute,
                                               const std::optional<Decimal>& default_weight = {}) const;
    /// Adds edges between vertices that the graph has. A grid or board then loses its layout.
    void join(const std::vector<Join>& edges);
};

/// The vertices in the order that a bare row of values stands for: rising, if all are named by whole numbers,
/// and else as the graph has them. Empty if that could be misunderstood, because the numbers have gaps, or
/// because the graph came with a list of its vertices in another order.
[[nodiscard]] std::optional<std::vector<Vertex>> vertices_by_position(const Graph& graph,
                                                                      bool lists_vertices);

[[nodiscard]] std::vector<std::string> graph_formats();

/// Hands each graph of a file to `use`, in order, and keeps none. `is_last` is true for the last.
void for_each_graph(const std::filesystem::path& path, const ReadOptions& options,
                    const std::function<void(GraphFile file, bool is_last)>& use);
/// Every graph of a file, in order.
[[nodiscard]] std::vector<GraphFile> read_graphs(const std::filesystem::path& path,
                                                 const ReadOptions& options = {});
/// The one graph of a file. Throws `InputError` if it holds several.
[[nodiscard]] GraphFile read_graph(const std::filesystem::path& path, const ReadOptions& options = {});

/// A drawing in which `#` is a cell and `.` a hole, or else 1 and 0.
[[nodiscard]] Graph read_board(const std::filesystem::path& path, GridOptions options = {},
                               const std::string& encoding = {});

enum class DecimalMark : std::uint8_t { point, comma };

/// Whatever is left empty is worked out from the file.
struct WeightOptions {
    /// The column that holds the weights, by heading or by number from 1.
    std::string column;
    /// Settles whether "1,234" and "1.234" are fractions or thousands.
    std::optional<DecimalMark> decimal_mark;
    /// As in `ReadOptions`. A separator is passed over if no row names a vertex under it.
    std::string encoding;
    std::string separator;
    /// The weight of each vertex that has no row, or NA. Without it, such a vertex is an error.
    std::optional<Decimal> default_weight;
    /// Whether a row that names no vertex is skipped, rather than an error.
    bool ignore_unknown = false;
    /// Is given what a user should be told, such as how many rows were skipped. Each notice is one printable
    /// line.
    std::function<void(std::string_view)> on_notice;
    /// The column that names the vertices, by heading or by number from 1.
    std::string vertex_column;
    /// Whether a row that names no vertex adds one with no edge. Only `read_weighted_graph` can do that.
    bool add_unknown = false;
    /// As in `GraphFile`.
    bool lists_vertices = false;
    /// Whether a vertex with no row, or NA, is only listed in `WeightedGraph::missing`.
    bool allow_missing = false;
};

/// A weight for each vertex of `graph`, from a file with a name and a number a line. The file may instead
/// have only the numbers: laid out as the cells of a grid or board are, or in one row or column, by position.
[[nodiscard]] std::vector<Decimal> read_weights(const std::filesystem::path& path, const Graph& graph,
                                                const WeightOptions& options = {});

struct WeightedGraph {
    Graph graph;
    std::vector<Decimal> weights;
    std::vector<Vertex> missing;  ///< With `allow_missing`, the vertices that were given no weight.
};

/// The same, with the graph that the weights are for. Vertices that `add_unknown` adds come last, in the
/// order of their rows.
[[nodiscard]] WeightedGraph read_weighted_graph(const std::filesystem::path& path, const Graph& graph,
                                                const WeightOptions& options = {});

}  // namespace cutwork::pieces
