// Pajek, as in its reference manual: "*Vertices n" with an optional line a vertex, then any of the sections
// *Edges, *Arcs, *Edgeslist, *Arcslist and *Matrix.

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

class PajekReader {
public:
    PajekReader(Input& input, GraphBuilder& builder) : input_(input), builder_(builder) {}

    void read() {
        builder_.edge_column().set_default("weight", "1");
        for (std::string_view line; input_.next_content(line);) {
            if (line[0] == '*') {
                end_section();
                begin_section(line);
            } else {
                read_line(line);
            }
        }
        end_section();
        if (!has_edge_section_)
            input_.fail("the file ends before any *Edges, *Arcs or *Matrix section; is it cut off?");
    }

private:
    enum class Section : std::uint8_t { none, vertices, pairs, lists, matrix, skipped };

    void begin_section(std::string_view line) {
        std::string_view rest = line;
        const std::string keyword = lower_case(take_word(rest));
        if (is_among(keyword, "*partition *vector *permutation *cluster *hierarchy")) {
            section_ = Section::skipped;  // a project's other objects, each with a *Vertices line of its own
        } else if (keyword == "*vertices" && section_ == Section::skipped) {
            return;
        } else if (is_among(keyword, "*network *vertices") && has_vertices_) {
            input_.fail(
                fmt::format("{} begins a second network; save each in a file of its own", quote(line)));
        } else if (is_among(keyword, "*network *description")) {
            section_ = Section::none;
        } else if (keyword == "*vertices") {
            begin_vertices(rest);
        } else if (has_vertices_ && is_among(keyword, "*edges *arcs *edgeslist *arcslist *matrix")) {
            begin_edges(keyword);
        } else {
            input_.fail_expecting(
                has_vertices_ ? "*Edges, *Arcs, *Edgeslist, *Arcslist or *Matrix" : "*Vertices", line);
        }
    }

    void begin_vertices(std::string_view rest) {
        vertices_ = input_.number(take_word(rest), "the number of vertices");
        builder_.number_vertices(vertices_, 1);
        first_mode_ = whole_number(take_word(rest)).value_or(0);
        if (first_mode_ > vertices_)
            input_.fail(
                fmt::format("the first mode has {} vertices, of only {} in all", first_mode_, vertices_));
        has_vertices_ = true;
        section_ = Section::vertices;
    }

    void begin_edges(std::string_view keyword) {
        has_edge_section_ = true;
        are_arcs_ = keyword.starts_with("*arcs");
        section_ = keyword.ends_with("list") ? Section::lists : Section::pairs;
        if (keyword == "*matrix") {
            section_ = Section::matrix;
            entries_ = 0;
            if (first_mode_ == 0) builder_.set_listed_both_ways();
        }
    }

    void end_section() const {
        if (section_ == Section::matrix && entries_ < matrix_entries())
            input_.fail_cut_off(entries_, matrix_entries(), "matrix entries");
    }

    void read_line(std::string_view line) {
        switch (section_) {
            case Section::none:
                input_.fail_expecting("*Vertices and their number", line);
            case Section::vertices:
                read_vertex(line);
                break;
            case Section::pairs:
            case Section::lists:
                read_edges(line);
                break;
            case Section::matrix:
                read_matrix_entries(line);
                break;
            case Section::skipped:
                break;
        }
    }

    void read_vertex(std::string_view rest) {
        const Vertex vertex = builder_.numbered(take_word(rest));
        if (const std::string_view label = take_label(rest); !label.empty()) {
            builder_.set_attribute(vertex, "label", label);
            if (const std::uint32_t number = labels_.add(label); number == labelled_.size()) {
                labelled_.emplace_back(vertex);
            } else {
                labelled_[number].reset();
            }
        }
        for (const std::string_view axis : {"x", "y", "z"}) {
            const std::string_view coordinate = take_word(rest);
            if (!is_number(coordinate)) break;
            builder_.set_attribute(vertex, axis, coordinate);
        }
    }

    std::string_view take_label(std::string_view& rest) const {
        rest = without_leading_space(rest);
        if (!rest.starts_with('"')) return take_word(rest);
        const std::size_t close = rest.find('"', 1);
        if (close == std::string_view::npos)
            input_.fail(fmt::format("the label {} has no closing quote", quote(rest.substr(1))));
        const std::string_view label = rest.substr(1, close - 1);
        rest.remove_prefix(close + 1);
        return label;
    }

    /// An end of an edge is a vertex's number or, as NetworkX also reads it, its label.
    Vertex take_end(std::string_view& rest) const {
        const bool is_quoted = without_leading_space(rest).starts_with('"');
        const std::string_view word = take_label(rest);
        const auto label = !is_quoted && whole_number(word) ? std::nullopt : labels_.find(word);
        // In a list of neighbours a minus marks a hostile tie, which is still an edge.
        if (!label)
            return builder_.numbered(
                word.substr(section_ == Section::lists && word.starts_with('-') ? 1 : 0));
        const std::optional<Vertex> vertex = labelled_[*label];
        if (!vertex)
            input_.fail(
                fmt::format("several vertices have the label {}; give the number of one", quote(word)));
        return *vertex;
    }

    void read_edges(std::string_view rest) {
        // A first word such as "2:" is the number of a relation, in a network that has several.
        if (std::string_view after = rest; take_word(after).ends_with(':')) rest = after;
        const Vertex from = take_end(rest);
        if (section_ == Section::pairs) {
            builder_.add_edge(from, take_end(rest), are_arcs_);
            if (const std::string_view weight = take_word(rest);
                is_number(weight) || is_missing_value(weight))
                builder_.describe_last_edge(weight);
            return;
        }
        while (!without_leading_space(rest).empty()) builder_.add_edge(from, take_end(rest), are_arcs_);
    }

    /// A two-mode matrix has a row for each vertex of the first mode and a column for each of the second.
    [[nodiscard]] std::uint64_t matrix_columns() const { return vertices_ - first_mode_; }
    [[nodiscard]] std::uint64_t matrix_entries() const {
        return (first_mode_ == 0 ? vertices_ : first_mode_) * matrix_columns();
    }

    void read_matrix_entries(std::string_view rest) {
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++entries_) {
            if (entries_ == matrix_entries())
                input_.fail(fmt::format("{} follows the last entry of the matrix", quote(word)));
            if (!is_zero(input_.value(word, "an entry of the matrix"))) {
                builder_.add_edge(static_cast<Vertex>(entries_ / matrix_columns()),
                                  static_cast<Vertex>(first_mode_ + entries_ % matrix_columns()));
                builder_.describe_last_edge(word);
            }
        }
    }

    Input& input_;
    GraphBuilder& builder_;
    NameTable labels_;
    std::vector<std::optional<Vertex>> labelled_;  // The vertex of each label; empty if several have it.
    Section section_ = Section::none;
    std::uint64_t vertices_ = 0;
    std::uint64_t first_mode_ = 0;
    std::uint64_t entries_ = 0;
    bool has_vertices_ = false;
    bool has_edge_section_ = false;
    bool are_arcs_ = false;
};

}  // namespace

void read_pajek(Input& input, GraphBuilder& builder) {
    PajekReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
