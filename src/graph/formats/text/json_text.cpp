#include "graph/formats/text/json_text.hpp"

#include <algorithm>

#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {

namespace {

/// Whether the text has no escape, and no NaN or Infinity, not even the start of one at its end.
bool needs_no_scan(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    return !text.empty() && !is_letter(text.back()) && text.find('\\') == none && text.find("aN") == none &&
           text.find("nfinity") == none;
}

}  // namespace

bool JsonText::refill() {
    // A run of vertices with no neighbours is "[], " over and over, so the bound is that of a line.
    if (bytes_since_value_ > limits::line / 2) input_.fail_too_long("one JSON value", limits::line / 2);
    block_.clear();
    position_ = 0;
    append(input_.next_block());
    if (block_.ends_with('-')) {  // it may belong to an Infinity
        append(input_.next_block());
    }
    bytes_since_value_ += block_.size();
    is_spent_ = block_.empty();
    return !is_spent_;
}

void JsonText::append(std::string_view text) {
    if ((place_ == Place::between || place_ == Place::string) && needs_no_scan(text)) {
        if (std::count(text.begin(), text.end(), '"') % 2 == 1)
            place_ = place_ == Place::string ? Place::between : Place::string;
        block_.append(text);
    } else {
        append_with_quotes(text);
    }
}

void JsonText::append_with_quotes(std::string_view text) {
    std::size_t copied = 0;
    const auto insert_quote_at = [&](std::size_t at) {
        block_.append(text.substr(copied, at - copied));
        copied = at;
        block_.insert(block_.end() - (block_.ends_with('-') ? 1 : 0), '"');
    };
    Place place = place_;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (place == Place::between) {
            if (c == '"') {
                place = Place::string;
            } else if (c == 'N' || c == 'I') {
                insert_quote_at(at);
                place = Place::bare_word;
            }
        } else if (place == Place::string) {
            if (c == '"' || c == '\\') place = c == '"' ? Place::between : Place::escape;
        } else if (place == Place::escape) {
            place = Place::string;
        } else if (!is_letter(c)) {
            insert_quote_at(at);
            place = Place::between;
        }
    }
    place_ = place;
    block_.append(text.substr(copied));
}

}  // namespace cutwork::graph::formats
