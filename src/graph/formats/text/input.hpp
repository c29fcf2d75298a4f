#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cutwork/detail/monitor.hpp"
#include "cutwork/detail/text.hpp"

namespace cutwork::graph::formats {

/// A file, unpacked and decoded, read by lines, words or blocks. What it hands out lasts until the next read.
class Input {
public:
    /// Messages call the file `name`. With no `encoding`, it is Unicode or XML that declares its own.
    Input(detail::ByteSource source, std::string name, const std::string& encoding = {},
          const Control& control = {});
    explicit Input(const std::filesystem::path& path, const std::string& encoding = {},
                   const Control& control = {});

    bool next_line(std::string_view& line);
    /// The next line that is not blank and does not start with one of `comment_marks`, less its indent.
    bool next_content(std::string_view& line, std::string_view comment_marks = "#%");
    /// The next word, on this line or a later one; empty at the end of the file.
    std::string_view next_word();
    /// The next stretch of text, cut anywhere; empty at the end of the file. It does not advance line().
    std::string_view next_block();
    /// The first few thousand bytes of what is still to be read.
    [[nodiscard]] std::string_view opening();

    /// Whether every byte has been handed out.
    [[nodiscard]] bool is_spent() { return position_ == buffer_.size() && !refill(); }

    /// While one lives, reading only looks ahead: when it dies, the input is back where it was.
    class Lookahead {
    public:
        explicit Lookahead(Input& input);
        ~Lookahead();
        Lookahead(const Lookahead&) = delete;
        Lookahead& operator=(const Lookahead&) = delete;

        /// False once enough has been seen to judge a file by.
        [[nodiscard]] bool wants_more() const;

    private:
        Input& input_;
        std::size_t position_;
        std::uint64_t line_;
    };

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t line() const { return line_; }
    /// For readers of blocks, which count lines themselves. Line 0 is the file as a whole.
    void set_line(std::uint64_t line) { line_ = line; }

    /// Keeps something to tell the user, behind the file's name and the line.
    void notice(std::uint64_t line, std::string_view message) {
        notices_.push_back(monitor_.worded(located(line, message)));
    }
    [[nodiscard]] std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

    /// The question to add to a message about something missing, if the last line has just been read.
    [[nodiscard]] std::string_view cut_off_hint() const;
    /// The same where it is the end of a line that is missing, which a final line break rules out.
    [[nodiscard]] std::string_view cut_line_hint() const {
        return buffer_.ends_with('\n') ? "" : cut_off_hint();
    }

    [[noreturn]] void fail(std::string_view message) const { fail_at(line_, message); }
    [[noreturn]] void fail_at(std::uint64_t line, std::string_view message) const;

    /// An empty `found` is the end of the line or file.
    [[noreturn]] void fail_expecting(std::string_view expected, std::string_view found) const;
    [[noreturn]] void fail_cut_off(std::uint64_t found, std::uint64_t declared,
                                   std::string_view things) const;
    [[noreturn]] void fail_too_long(std::string_view what, std::size_t limit) const;
    [[noreturn]] void fail_nested() const;

    /// `word` as a whole number; an error calls it `what`.
    [[nodiscard]] std::uint64_t number(std::string_view word, std::string_view what) const;
    /// `word`, once it is known to be a number of any kind.
    std::string_view value(std::string_view word, std::string_view what) const;

private:
    [[nodiscard]] std::string located(std::uint64_t line, std::string_view message) const;
    bool refill();
    std::size_t read_stretch();

    std::string name_;
    detail::ByteSource source_;
    detail::Monitor monitor_;
    std::string undecoded_;
    bool source_ended_ = false;
    std::string buffer_;
    std::size_t position_ = 0;
    std::uint64_t line_ = 0;
    std::string_view rest_of_line_;  // what next_word() has not yet handed out
    int lookaheads_ = 0;
    std::vector<std::string> notices_;
};

}  // namespace cutwork::graph::formats
