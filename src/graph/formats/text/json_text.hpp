#pragma once

#include <cstddef>
#include <iterator>
#include <string>

#include "graph/formats/text/input.hpp"

namespace cutwork::graph::formats {

/// An input as a range of characters for a JSON parser. It keeps the input's line number current, and puts
/// quotes round NaN and Infinity, which Python writes bare although JSON has no such numbers.
class JsonText {
public:
    explicit JsonText(Input& input) : input_(input) { input_.set_line(1); }

    /// Single-pass: all iterators of a text share its position, and compare equal once it is spent.
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = char;

        explicit Iterator(JsonText& text) : text_(&text) {}
        char operator*() const { return text_->block_[text_->position_]; }
        Iterator& operator++() {
            if (text_->block_[text_->position_++] == '\n') text_->input_.set_line(text_->input_.line() + 1);
            return *this;
        }
        bool operator==(const Iterator& /*end*/) const {
            return text_->position_ == text_->block_.size() && !text_->refill();
        }

    private:
        JsonText* text_;
    };

    /// To be called for each key and value: the parser holds on to all that it read since the last one.
    void note_value() { bytes_since_value_ = 0; }
    [[nodiscard]] bool is_spent() const { return is_spent_; }

private:
    enum class Place : std::uint8_t { between, string, escape, bare_word };

    bool refill();
    void append(std::string_view text);
    void append_with_quotes(std::string_view text);

    Input& input_;
    std::string block_;
    std::size_t position_ = 0;
    std::size_t bytes_since_value_ = 0;
    Place place_ = Place::between;
    bool is_spent_ = false;
};

}  // namespace cutwork::graph::formats
