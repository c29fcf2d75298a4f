#include "graph/formats/graph_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/formats/attributes.hpp"
#include "graph/formats/near_names.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::pieces {

std::string Dropped::to_string() const {
    std::vector<std::string> parts;
    if (direction) parts.emplace_back("direction");
    if (loops > 0) parts.push_back(graph::formats::counted(loops, "loop", "loops"));
    if (repeats > 0) parts.push_back(graph::formats::counted(repeats, "repeated edge", "repeated edges"));
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) text += i + 1 == parts.size() ? " and " : ", ";
        text += parts[i];
    }
    return text;
}

}  // namespace cutwork::pieces

namespace cutwork::graph::formats {

void GraphBuilder::expect_vertices(std::uint64_t count) const {
    if (count > limits::vertices)
        input_.fail(fmt::format("{} vertices are past the limit of {}", count, limits::vertices));
}

void GraphBuilder::expect_edges(std::uint64_t count) const {
    if (count > limits::edges)
        input_.fail(fmt::format("{} edges are past the limit of {}", count, limits::edges));
}

void GraphBuilder::number_vertices(std::uint64_t count, std::uint64_t first) {
    expect_vertices(count);
    numbered_count_ = count;
    first_number_ = first;
}

Vertex GraphBuilder::numbered(std::string_view word) const {
    const std::uint64_t vertex = input_.number(word, "the number of a vertex") - first_number_;
    if (vertex >= numbered_count_)
        input_.fail(fmt::format("vertex {} is out of range: the file declares {}, numbered from {}",
                                quote(word), counted(numbered_count_, "vertex", "vertices"), first_number_));
    return static_cast<Vertex>(vertex);
}

Vertex GraphBuilder::mention(std::string_view name) {
    if (name.size() > limits::name)
        input_.fail_too_long(fmt::format("the name {}", quote(name)), limits::name);
    const Vertex number = names_.add(name);
    if (number == declarations_.size()) {
        expect_vertices(names_.size());
        check_kept_text();
        declarations_.push_back({.first_line = static_cast<std::uint32_t>(input_.line())});
    }
    return number;
}

bool GraphBuilder::has_numbers_up_to(std::uint64_t most, std::string_view except) const {
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (whole_number(names_[i]).value_or(UINT64_MAX) > most && names_[i] != except) return false;
    }
    return true;
}

void GraphBuilder::mention_lone_numbers(std::uint64_t count) {
    expect_vertices(count);
    if (names_.size() < count && !has_numbers_up_to(count))
        input_.fail_at(
            0,
            fmt::format(
                "it declares {} vertices, but names only {}; write each of the others as an edge to itself",
                count, names_.size()));
    for (std::uint64_t number = names_.find("0") ? 0 : 1; names_.size() < count; ++number)
        mention(std::to_string(number));
}

Vertex GraphBuilder::declare(std::string_view name) {
    const Vertex number = mention(name);
    Declaration& declaration = declarations_[number];
    if (declaration.vertex != undeclared)
        input_.fail(fmt::format("vertex {} is declared twice", quote(name)));
    return declaration.vertex = declared_++;
}

void GraphBuilder::require_declarations(Sources sources) {
    for (std::size_t number = 0; number < declarations_.size(); ++number) {
        if (declarations_[number].vertex != undeclared) continue;
        input_.fail_at(declarations_[number].first_line,
                       fmt::format("an edge ends at {}, which is not among the {} that the file declares",
                                   quote(names_[number]), counted(declared_, "vertex", "vertices")));
    }
    for (auto& [source, target] : edges_) {
        if (sources == Sources::mentioned) source = declarations_[source].vertex;
        target = declarations_[target].vertex;
    }
}

void GraphBuilder::set_attribute(Vertex vertex, std::string_view name, std::string_view value) {
    if (!attributes_) attributes_ = std::make_shared<detail::VertexAttributes>(input_.name());
    attributes_->set(vertex, name, value);
    check_kept_text();
}

void GraphBuilder::set_default(std::string_view name, std::string_view value) {
    set_attribute(detail::VertexAttributes::by_default, name, value);
}

void GraphBuilder::check_kept_text() const {
    if (names_.bytes() + (attributes_ ? attributes_->bytes() : 0) > limits::kept_text)
        input_.fail_too_long("the text of the names and attributes", limits::kept_text);
}

/// Empty if the names are 1, 2, ..., which a graph does not store.
std::vector<std::string> GraphBuilder::take_names(std::size_t vertex_count) {
    const TextList texts = std::move(names_).release();
    const std::vector<Declaration> declarations = std::move(declarations_);
    std::vector<std::string> names(texts.size() > 0 || first_number_ != 1 ? vertex_count : 0);
    for (std::size_t number = 0; number < names.size(); ++number)
        names[declared_ > 0 ? declarations[number].vertex : number] =
            texts.size() > 0 ? std::string(texts[number]) : std::to_string(first_number_ + number);
    return names;
}

void GraphBuilder::rename(std::vector<std::string>& names, std::size_t vertex_count) const {
    const auto id = [&](std::size_t vertex) {
        return quote(names.empty() ? std::to_string(vertex + 1) : names[vertex]);
    };
    const detail::VertexAttributes none(input_.name());
    const std::vector<std::string_view> values =
        (attributes_ ? *attributes_ : none).column(options_.names, vertex_count);
    NameTable taken;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        if (values[vertex].empty()) {
            input_.fail_at(
                0, fmt::format("vertex {} has no {} to be named by", id(vertex), quote(options_.names)));
        }
        if (const std::uint32_t first = taken.add(values[vertex]); first != vertex) {
            input_.fail_at(
                0, fmt::format("vertices {} and {} both have the {} {}, and names must differ", id(first),
                               id(vertex), quote(options_.names), quote(values[vertex])));
        }
    }
    names.assign(values.begin(), values.end());
}

std::vector<Edge> GraphBuilder::arcs() const {
    std::vector<Edge> kept = edges_;
    if (lists_arcs()) {
        for (const std::size_t place : undirected_)
            kept.emplace_back(edges_[place].second, edges_[place].first);
    } else {
        for (const auto& [source, target] : edges_) kept.emplace_back(target, source);
    }
    std::erase_if(kept, [](const Edge& arc) { return arc.first == arc.second; });
    std::sort(kept.begin(), kept.end());
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

Dropped GraphBuilder::dropped_from(const Graph& graph) const {
    const auto loops = static_cast<std::uint64_t>(std::count_if(
        edges_.begin(), edges_.end(), [](const Edge& edge) { return edge.first == edge.second; }));
    const std::uint64_t listed = edges_.size() - loops;
    const std::uint64_t needed = graph.edge_count() * (listed_both_ways_ ? 2 : 1);
    return {.direction = directed_ || listed < needed,
            .loops = loops,
            .repeats = listed - std::min(listed, needed)};
}

GraphFile GraphBuilder::finish(std::string_view format) && {
    mention_lone_numbers(declared_count_);
    const std::size_t vertex_count = std::max<std::size_t>(numbered_count_, names_.size());
    // Where vertices are declared, a slip in a name has been refused as an unknown vertex.
    if (declared_ == 0 && options_.names != "id") refuse_near_names(input_, names_, edges_);
    GraphFile file = std::move(file_);
    file.format = format;
    file.lists_vertices = numbered_count_ > 0 || declared_ > 0;
    std::vector<std::string> names = take_names(vertex_count);
    // The ids name the vertices already, but GraphML may have an attribute "id" besides.
    const bool wants_ids = options_.names == "id" && !(attributes_ && attributes_->has("id"));
    if (!options_.names.empty() && !wants_ids) rename(names, vertex_count);
    file.graph = Graph::from_edges(vertex_count, edges_, std::move(names));
    file.edge_values = edge_column_.values(file.graph, edges_);
    file.edge_attributes = edge_column_.numeric_names();
    file.dropped = dropped_from(file.graph);
    if (options_.keep_arcs) {
        file.arcs = arcs();
        file.dropped.direction = false;
        const std::uint64_t listed = edges_.size() - file.dropped.loops;
        if (lists_arcs()) file.dropped.repeats = listed - std::min<std::uint64_t>(listed, file.arcs.size());
    }
    if (const std::string dropped = file.dropped.to_string(); !dropped.empty())
        input_.notice(0, "dropped " + dropped);
    file.notices = input_.take_notices();
    file.has_integer_names = file.has_integer_names && (options_.names.empty() || wants_ids);
    file.attributes = std::move(attributes_);
    return file;
}

}  // namespace cutwork::graph::formats
