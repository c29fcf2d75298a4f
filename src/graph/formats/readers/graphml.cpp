// GraphML, as in its primer. A graph nested in a node is read as part of the whole.

#include <map>
#include <utility>

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"
#include "graph/formats/text/xml.hpp"

namespace cutwork::graph::formats {
namespace {

class GraphmlReader {
public:
    GraphmlReader(Input& input, GraphBuilder& builder) : input_(input), builder_(builder) {}

    void read() {
        read_xml(input_, "graphml",
                 {[this](const XmlElement& element) { open(element); },
                  [this](const XmlElement& element, std::string_view text) { close(element, text); }});
        if (!has_graph_) input_.fail_at(0, "there is no <graph> in this GraphML file");
        builder_.require_declarations();
    }

private:
    void open(const XmlElement& element) {
        const std::string_view name = element.name();
        if (element.is_within("data")) return;  // Data may be any XML at all.
        if (name == "key") {
            const std::string id(element.attribute("id").value_or(""));
            owner_ = element.attribute("for").value_or("all");
            attribute_ = element.attribute("attr.name").value_or(id);
            if (is_among(owner_, "node all")) attribute_names_[id] = attribute_;
            if (is_among(owner_, "edge all")) edge_attribute_names_[id] = attribute_;
        } else if (name == "graph") {
            if (element.name(1) == "graphml" && std::exchange(has_graph_, true))
                input_.fail("a second graph begins here; save each in a file of its own");
            are_arcs_.push_back(element.attribute("edgedefault") == "directed");
            builder_.set_directed_if(are_arcs_.back());
        } else if (name == "data" && is_among(element.name(1), "node edge")) {
            const std::string_view key = element.attribute("key").value_or("");
            const auto& names = element.name(1) == "node" ? attribute_names_ : edge_attribute_names_;
            const auto named = names.find(key);
            attribute_ = named == names.end() ? key : named->second;
            has_label_ = false;
        } else if (element.name(1) == "graph") {
            open_in_graph(element);
        }
    }

    void open_in_graph(const XmlElement& element) {
        const std::string_view name = element.name();
        if (name == "node") {
            open_nodes_.push_back(builder_.declare(element.required("id")));
        } else if (name == "edge") {
            const Vertex source = builder_.mention(element.required("source"));
            const std::optional<std::string_view> directed = element.attribute("directed");
            builder_.add_edge(source, builder_.mention(element.required("target")),
                              directed ? is_among(lower_case(*directed), "true 1") : are_arcs_.back());
        } else if (name == "hyperedge" || name == "locator") {
            input_.fail(
                fmt::format("<{}> is not read; a graph here is nodes, and edges between two of them", name));
        }
    }

    void close(const XmlElement& element, std::string_view text) {
        const std::string_view name = element.name();
        if (element.is_within("data")) {
            // yEd keeps a node's label two levels down in its data.
            const bool is_label = name == "NodeLabel" && element.name(3) == "node" && !open_nodes_.empty();
            if (is_label && !std::exchange(has_label_, true))
                builder_.set_attribute(open_nodes_.back(), "label", text);
        } else if (name == "default" && element.name(1) == "key" && !attribute_.empty()) {
            if (is_among(owner_, "node all")) builder_.set_default(attribute_, text);
            if (is_among(owner_, "edge all")) builder_.edge_column().set_default(attribute_, text);
        } else if (name == "data" && element.name(1) == "edge" && element.name(2) == "graph") {
            builder_.describe_last_edge(text, attribute_);
        } else if (name == "data" && element.name(1) == "node" && element.name(2) == "graph" &&
                   !text.empty()) {
            builder_.set_attribute(open_nodes_.back(), attribute_, text);
        } else if (name == "node" && element.name(1) == "graph") {
            open_nodes_.pop_back();
        } else if (name == "graph") {
            are_arcs_.pop_back();
        }
    }

    Input& input_;
    GraphBuilder& builder_;
    std::map<std::string, std::string, std::less<>> attribute_names_;  // By the id of their key.
    std::map<std::string, std::string, std::less<>> edge_attribute_names_;
    std::string attribute_;  // What the open <key> or <data> is about.
    std::string owner_;      // What the last <key> is for.
    std::vector<Vertex> open_nodes_;
    std::vector<bool> are_arcs_;  // For each open <graph>, whether its edges are directed by default.
    bool has_graph_ = false;
    bool has_label_ = false;
};

}  // namespace

void read_graphml(Input& input, GraphBuilder& builder) {
    GraphmlReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
