// The JSON of NetworkX and GerryChain: an object with a list of "nodes", and either a list of "links" (or
// "edges") or an "adjacency" with a list of neighbours for each node. Its keys may come in any order.
// The parser hands over events and builds no document, so memory goes to the graph alone.

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/formats/attributes.hpp"
#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/gunzip.hpp"
#include "graph/formats/text/json_text.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

/// Its public functions but read() are the events of nlohmann::json_sax.
class JsonReader {
public:
    JsonReader(Input& input, GraphBuilder& builder) : input_(input), builder_(builder), text_(input) {}

    void read() {
        nlohmann::json::sax_parse(JsonText::Iterator(text_), JsonText::Iterator(text_), this);
        if (!has_nodes_ || !(has_links_ || has_adjacency_))
            input_.fail_at(0, R"(a graph in JSON has "nodes", and "links", "edges" or "adjacency")");
        if (has_adjacency_) {
            if (rows_ != builder_.declared()) {
                input_.fail_at(
                    0, fmt::format(R"("adjacency" has {} rows for {} nodes)", rows_, builder_.declared()));
            }
            builder_.set_listed_both_ways();
        }
        if (!has_ids_) refuse_ids_under_another_key();
        if (integer_ids_ == builder_.declared()) builder_.set_integer_names();
        builder_.require_declarations(has_adjacency_ ? GraphBuilder::Sources::declared
                                                     : GraphBuilder::Sources::mentioned);
    }

    bool null() { return value("null", Kind::null); }
    bool boolean(bool truth) { return value(truth ? "true" : "false"); }
    bool number_integer(std::int64_t number) { return integer(fmt::format_int(number)); }
    bool number_unsigned(std::uint64_t number) { return integer(fmt::format_int(number)); }
    bool number_float(double /*rounded*/, std::string text) {
        std::replace(text.begin(), text.end(), ',', '.');  // the parser writes the locale's decimal mark
        return value(text);
    }
    bool string(const std::string& text) { return value(text, Kind::string); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool key(std::string& key) {
        text_.note_value();
        key_.swap(key);
        return true;
    }

    bool start_object(std::size_t /*size*/) { return enter(object_within(place())); }
    bool start_array(std::size_t /*size*/) { return enter(array_within(place())); }
    bool end_object() { return leave(); }
    bool end_array() { return leave(); }

    [[noreturn]] bool parse_error(std::size_t /*offset*/, const std::string& token,
                                  const std::exception& /*error*/) {
        if (text_.is_spent()) input_.fail("the file ends before its JSON does; is it cut off?");
        const std::size_t shown = std::min<std::size_t>(token.size(), 24);
        input_.fail(fmt::format("this is not valid JSON at {}", quote(token.substr(token.size() - shown))));
    }

private:
    enum class Place : std::uint8_t {
        outside,
        root,
        nodes,
        node,
        links,
        link,
        adjacency,
        row,
        neighbour,
        tuple,
        skipped
    };
    enum class Kind : std::uint8_t { null, string, other };

    /// Links between nodes with no "id" give places in the list of nodes, as in D3. But NetworkX can be told
    /// to write its ids under another key, and then the links give those.
    void refuse_ids_under_another_key() const {
        constexpr std::size_t most_keys_tried = 100;
        const detail::VertexAttributes* attributes = builder_.attributes();
        if (attributes == nullptr || builder_.edges().empty()) return;
        std::vector<std::string> keys = attributes->names();
        keys.resize(std::min(keys.size(), most_keys_tried));
        for (const std::string& key : keys) {
            NameTable values;
            for (const std::string_view text : attributes->column(key, builder_.declared())) values.add(text);
            const auto is_place = [&](Vertex end) {
                return values.find(builder_.mentioned()[end]) == whole_number(builder_.mentioned()[end]);
            };
            bool has_every_end = values.size() == builder_.declared();
            bool agrees_with_places = true;
            for (const auto& [source, target] : builder_.edges()) {
                for (const Vertex end : {has_links_ ? source : target, target}) {
                    has_every_end = has_every_end && values.find(builder_.mentioned()[end]);
                    agrees_with_places = agrees_with_places && is_place(end);
                }
            }
            if (has_every_end && !agrees_with_places) {
                input_.fail_at(
                    0,
                    fmt::format(
                        R"(the nodes have no "id", and the links may mean their {}; if so, rename that key to "id", and if not, give each node its place from 0 as its "id")",
                        quote(key)));
            }
        }
    }

    [[nodiscard]] Place place() const { return places_.back(); }

    [[nodiscard]] bool is_name_within(Place place) const {
        return place == Place::link ? key_ == "source" || key_ == "target"
                                    : (place == Place::node || place == Place::neighbour) && key_ == "id";
    }

    /// Fails unless a value of no meaning to a graph may stand here.
    void require_free_place(Place place, std::string_view text) const {
        switch (place) {
            case Place::outside:
                input_.fail_expecting(R"(a JSON object with "nodes")", text);
            case Place::nodes:
            case Place::row:
                input_.fail_expecting(R"(a node, such as {"id": 1})", text);
            case Place::links:
                input_.fail_expecting(R"(a link, such as {"source": 1, "target": 2})", text);
            case Place::adjacency:
                input_.fail_expecting("a list of neighbours", text);
            default:
                break;
        }
        if (place == Place::tuple || is_name_within(place))
            input_.fail_expecting("a string or a number to name a node", text);
    }

    Place object_within(Place outer) {
        switch (outer) {
            case Place::outside:
                return Place::root;
            case Place::nodes:
                vertex_ = builder_.declared();
                return Place::node;
            case Place::links:
                source_ = target_ = std::nullopt;
                return Place::link;
            case Place::row:
                target_ = std::nullopt;
                return Place::neighbour;
            default:
                require_free_place(outer, "{");
                return Place::skipped;
        }
    }

    Place array_within(Place outer) {
        if (outer == Place::root && key_ == "nodes") {
            has_nodes_ = true;
            return Place::nodes;
        }
        if (outer == Place::root && (key_ == "links" || key_ == "edges" || key_ == "adjacency")) {
            if (has_links_ || has_adjacency_)
                input_.fail(fmt::format("{} is a second list of edges; keep one", quote(key_)));
            has_adjacency_ = key_ == "adjacency";
            has_links_ = !has_adjacency_;
            return has_links_ ? Place::links : Place::adjacency;
        }
        if (outer == Place::adjacency) {
            builder_.expect_vertices(std::uint64_t{rows_} + 1);
            return Place::row;
        }
        if (outer == Place::tuple || is_name_within(outer)) {
            extend_tuple("(");
            return Place::tuple;
        }
        require_free_place(outer, "[");
        return Place::skipped;
    }

    bool enter(Place inner) {
        if (places_.size() > limits::nesting) input_.fail_nested();
        places_.push_back(inner);
        return true;
    }

    bool leave() {
        const Place left = place();
        places_.pop_back();
        if (left == Place::node && builder_.declared() == vertex_) {
            builder_.declare(
                std::to_string(vertex_));  // as in D3, links then give a node's place in the list
        } else if (left == Place::link || left == Place::neighbour) {
            add_edge(left == Place::link ? source_ : rows_);
        } else if (left == Place::row) {
            ++rows_;
        } else if (left == Place::tuple) {
            tuple_ += ')';
            if (place() != Place::tuple) value(std::exchange(tuple_, {}));
        }
        return true;
    }

    void add_edge(std::optional<Vertex> source) {
        if (!source || !target_)
            input_.fail(has_links_ ? R"(a link lacks its "source" or "target")"
                                   : R"(a neighbour lacks its "id")");
        builder_.add_edge(*source, *target_);
    }

    /// NetworkX writes the node (0, 1) as [0, 1]; its name here is as Python prints it.
    void extend_tuple(std::string_view item) {
        tuple_.append(tuple_.empty() || tuple_.back() == '(' ? "" : ", ").append(item);
        if (tuple_.size() > limits::name) input_.fail_too_long("a name", limits::name);
    }

    bool integer(const fmt::format_int& digits) {
        if (place() == Place::node && key_ == "id") ++integer_ids_;
        return value({digits.data(), digits.size()});
    }

    bool value(std::string_view text, Kind kind = Kind::other) {
        text_.note_value();
        if (place() == Place::tuple) {
            extend_tuple(kind == Kind::string ? fmt::format("'{}'", text) : std::string(text));
        } else if (kind != Kind::null && is_name_within(place())) {
            take_name(text);
        } else if (kind != Kind::null && place() == Place::node) {
            builder_.set_attribute(vertex_, key_, text);
        } else if (place() == Place::link || place() == Place::neighbour) {
            if (kind == Kind::null) require_free_place(place(), text);
            builder_.describe_next_edge(text, key_);
        } else {
            require_free_place(place(), text);
            if (place() == Place::root && key_ == "type" &&
                is_among(text, "FeatureCollection Feature Topology"))
                refuse_polygons(input_.name(), text == "Topology" ? "TopoJSON" : "GeoJSON");
            builder_.set_directed_if(place() == Place::root && key_ == "directed" && text == "true");
        }
        return true;
    }

    void take_name(std::string_view name) {
        if (place() != Place::node) {
            (key_ == "source" ? source_ : target_) = builder_.mention(name);
        } else if (builder_.declare(name) != vertex_) {
            input_.fail(fmt::format("a node has a second id, {}", quote(name)));
        } else {
            has_ids_ = true;
        }
    }

    Input& input_;
    GraphBuilder& builder_;
    JsonText text_;
    std::vector<Place> places_{Place::outside};
    std::string key_;
    std::string tuple_;
    Vertex vertex_ = 0;
    Vertex rows_ = 0;
    Vertex integer_ids_ = 0;
    std::optional<Vertex> source_;
    std::optional<Vertex> target_;
    bool has_nodes_ = false;
    bool has_ids_ = false;
    bool has_links_ = false;
    bool has_adjacency_ = false;
};

}  // namespace

void read_json(Input& input, GraphBuilder& builder) {
    JsonReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
