#pragma once

// Cuts text into the words that may be cards, and undoes what keyboards and chat programs do to them.

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cutwork::hands {

/// Text between separators: one card, or several run together.
struct CardWord {
    std::string_view written;
    /// In lower case and half width. It follows that of the word before in memory, so the two can be joined.
    std::string_view folded;
    bool after_dash = false;
    bool after_slash = false;
    bool after_bar = false;
    bool after_break = false;  ///< A semicolon or the end of a line.
};

class WordScanner {
public:
    explicit WordScanner(std::string_view text) : rest_(text) {}
    WordScanner(const WordScanner&) = delete;
    WordScanner& operator=(const WordScanner&) = delete;

    /// Skips separators and `#` comments. A word lasts as long as the scanner and the text do.
    [[nodiscard]] std::optional<CardWord> next();
    /// How many have been passed.
    [[nodiscard]] int dashes() const { return dashes_; }
    [[nodiscard]] int slashes() const { return slashes_; }

private:
    std::string_view rest_;
    /// Far more than the largest hand needs, so a text that fills it is refused for another fault first.
    std::array<char, 2048> folded_;
    std::size_t filled_ = 0;
    int dashes_ = 0;
    int slashes_ = 0;
};

}  // namespace cutwork::hands
