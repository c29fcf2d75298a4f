// GML, as in Himsolt's "GML: A portable Graph File Format": lists of keys and values, where a value is a
// number, a quoted string or a list in square brackets.

#include <optional>

#include <fmt/format.h>

#include "graph/formats/readers/readers.hpp"
#include "graph/formats/text/entities.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

class GmlReader {
public:
    GmlReader(Input& input, GraphBuilder& builder) : input_(input), builder_(builder) {}

    void read() {
        bool has_graph = false;
        while (next_pair(/*in_list=*/false)) {
            if (key_ != "graph" || token_ != Token::open) {
                skip_value();
            } else if (has_graph) {
                input_.fail("a second graph begins here; save each in a file of its own");
            } else {
                read_graph();
                has_graph = true;
            }
        }
        if (!has_graph) input_.fail_at(0, "there is no \"graph [\" in this GML file");
        builder_.require_declarations();
    }

private:
    enum class Token : std::uint8_t { end, open, close, word, string };

    void read_graph() {
        while (next_pair()) {
            if (key_ == "node" && token_ == Token::open) {
                read_node();
            } else if (key_ == "edge" && token_ == Token::open) {
                read_edge();
            } else {
                builder_.set_directed_if(key_ == "directed" && text_ == "1");
                skip_value();
            }
        }
    }

    void read_node() {
        const Vertex vertex = builder_.declared();
        while (next_pair()) {
            if (token_ == Token::open) {
                skip_value();
            } else if (key_ != "id") {
                builder_.set_attribute(vertex, written_key_, text_);
            } else if (builder_.declare(text_) != vertex) {
                input_.fail(fmt::format("this node has a second id, {}", quote(text_)));
            }
        }
        // A node needs an id only if an edge ends at it. One with none is named by its place in the file.
        if (builder_.declared() == vertex) builder_.declare(fmt::format("node{}", vertex + 1));
    }

    void read_edge() {
        std::optional<Vertex> source;
        std::optional<Vertex> target;
        while (next_pair()) {
            if (token_ == Token::open) {
                skip_value();
            } else if (key_ == "source" && !source) {
                source = builder_.mention(text_);
            } else if (key_ == "target" && !target) {
                target = builder_.mention(text_);
            } else {
                builder_.describe_next_edge(text_, written_key_);
            }
        }
        if (!source || !target) input_.fail(fmt::format("this edge has no {}", source ? "target" : "source"));
        builder_.add_edge(*source, *target);
    }

    /// Reads a key and the first token of its value; false where the list, or the file, rightly ends.
    bool next_pair(bool in_list = true) {
        if (advance() == (in_list ? Token::close : Token::end)) return false;
        if (token_ != Token::word || !(is_letter(text_[0]) || text_[0] == '_'))
            input_.fail_expecting(in_list ? "a GML key or \"]\"" : "a GML key, such as \"graph\"", text_);
        written_key_ = text_;
        key_ = lower_case(text_);
        if (advance() == Token::end || token_ == Token::close)
            input_.fail_expecting(fmt::format("a value for {}", quote(written_key_)), text_);
        return true;
    }

    void skip_value() {
        for (std::size_t depth = token_ == Token::open ? 1 : 0; depth > 0;) {
            if (!next_pair()) {
                --depth;
            } else if (token_ == Token::open && ++depth > limits::nesting) {
                input_.fail_nested();
            }
        }
    }

    Token advance() {
        rest_ = without_leading_space(rest_);
        if ((rest_.empty() || rest_[0] == '#') && !input_.next_content(rest_, "#")) {
            text_ = rest_ = {};
            return token_ = Token::end;
        }
        if (rest_[0] == '"') {
            read_string();
            return token_ = Token::string;
        }
        const auto is_bracket = [](char c) { return c == '[' || c == ']'; };
        std::size_t end = 1;
        while (!is_bracket(rest_[0]) && end < rest_.size() && space_length(rest_, end) == 0 &&
               !is_bracket(rest_[end]) && rest_[end] != '"') {
            ++end;
        }
        text_ = rest_.substr(0, end);
        rest_.remove_prefix(end);
        if (is_bracket(text_[0])) return token_ = text_[0] == '[' ? Token::open : Token::close;
        return token_ = Token::word;
    }

    void read_string() {
        const std::uint64_t first_line = input_.line();
        string_.clear();
        rest_.remove_prefix(1);
        std::size_t close = rest_.find('"');
        for (; close == std::string_view::npos; close = rest_.find('"')) {
            string_.append(rest_).push_back('\n');
            if (string_.size() > limits::item || !input_.next_line(rest_))
                input_.fail_at(first_line, fmt::format("the string {} has no closing quote", quote(string_)));
        }
        string_ = without_entities(string_.append(rest_.substr(0, close)));
        text_ = string_;
        rest_.remove_prefix(close + 1);
    }

    Input& input_;
    GraphBuilder& builder_;
    std::string_view rest_;  // of the line
    Token token_ = Token::end;
    std::string_view text_;  // of the token
    std::string string_;
    std::string written_key_;
    std::string key_;  // in lower case
};

}  // namespace

void read_gml(Input& input, GraphBuilder& builder) {
    GmlReader(input, builder).read();
}

}  // namespace cutwork::graph::formats
