// GEXF, the format of Gephi. Nodes nested in a node are read as part of the whole.

#include <map>
#include <utility>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/words.hpp"
#include "graph/formats/text/xml.hpp"

namespace cutwork::graph::formats {
namespace {

class GexfReader {
public:
    GexfReader(Input& input, GraphBuilder& builder) : input_(input), builder_(builder) {}

    void read() {
        builder_.edge_column().set_default("weight", "1");
        read_xml(input_, "gexf",
                 {[this](const XmlElement& element) { open(element); },
                  [this](const XmlElement& element, std::string_view text) { close(element, text); }});
        if (!has_graph_) input_.fail_at(0, "there is no <graph> in this GEXF file");
        builder_.require_declarations();
    }

private:
    void open(const XmlElement& element) {
        const std::string_view name = element.name();
        if ((name == "edge" || (name == "spell" && element.name(2) == "edge")) && element.attribute("end"))
            input_.fail("this is a dynamic graph, whose edges come and go; save the edges of one moment");
        if (name == "graph") {
            if (std::exchange(has_graph_, true))
                input_.fail("a second graph begins here; save each in a file of its own");
            edge_type_ = element.attribute("defaultedgetype").value_or("undirected");
        } else if (name == "attributes") {
            describes_nodes_ = element.attribute("class") == "node";
        } else if (name == "attribute" && describes_nodes_) {
            const std::string id(element.required("id"));
            title_ = titles_[id] = element.attribute("title").value_or(id);
        } else if (name == "attribute") {
            const std::string id(element.attribute("id").value_or(""));
            title_ = edge_titles_[id] = element.attribute("title").value_or(id);
            builder_.edge_column().set_default(title_,
                                               "");  // The format's own weight alone is 1 if left out.
        } else if (name == "attvalue" && element.name(2) == "edge" && builder_.listed_edges() > 0) {
            const std::string_view id =
                element.attribute("for").value_or(element.attribute("id").value_or(""));
            const auto titled = edge_titles_.find(id);
            builder_.describe_last_edge(element.attribute("value").value_or(""),
                                        titled == edge_titles_.end() ? id : titled->second);
        } else if (name == "node") {
            open_nodes_.push_back(builder_.declare(element.required("id")));
            if (const auto label = element.attribute("label"))
                builder_.set_attribute(open_nodes_.back(), "label", *label);
        } else if (name == "attvalue" && element.name(2) == "node") {
            const std::string_view id =
                element.required(element.attribute("id") ? "id" : "for");  // 1.0 has "id".
            const auto titled = titles_.find(id);
            builder_.set_attribute(open_nodes_.back(), titled == titles_.end() ? id : titled->second,
                                   trimmed(element.required("value")));
        } else if (name == "edge") {
            const Vertex source = builder_.mention(element.required("source"));
            builder_.add_edge(source, builder_.mention(element.required("target")),
                              element.attribute("type").value_or(edge_type_) == "directed");
            builder_.describe_last_edge(element.attribute("weight").value_or(""));
        }
    }

    void close(const XmlElement& element, std::string_view text) {
        if (element.name() == "node") open_nodes_.pop_back();
        if (element.name() == "default" && describes_nodes_) builder_.set_default(title_, text);
        if (element.name() == "default" && !describes_nodes_)
            builder_.edge_column().set_default(title_, text);
    }

    Input& input_;
    GraphBuilder& builder_;
    std::map<std::string, std::string, std::less<>> titles_;  // Of the nodes' attributes, by id.
    std::map<std::string, std::string, std::less<>> edge_titles_;
    std::string title_;  // Of the last that was declared.
    std::string edge_type_;
    std::vector<Vertex> open_nodes_;
    bool describes_nodes_ = false;
    bool has_graph_ = false;
};

}  // namespace

void read_gexf(Input& input, GraphBuilder& builder) {
    GexfReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
