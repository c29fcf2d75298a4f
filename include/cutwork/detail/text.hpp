#pragma once

// Unstable, like all of cutwork::detail: any release may change it.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cutwork::detail {

/// Fills the start of a buffer and returns how many bytes it wrote: 0 only at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// The path that some UTF-8 names. On Windows, the constructor from plain text would read another encoding.
[[nodiscard]] inline std::filesystem::path path_of(std::string_view name) {
    return std::u8string(name.begin(), name.end());
}

/// The bytes of a file, or of standard input for "-". Throws `InputError` if they cannot be read.
[[nodiscard]] ByteSource open_file(const std::filesystem::path& path);
/// The bytes given, which must outlive the source.
[[nodiscard]] ByteSource open_bytes(std::string_view bytes);
/// How messages name a file: its path made printable, or "standard input".
[[nodiscard]] std::string display_name(const std::filesystem::path& path);

/// Streams text, however it was saved, as valid UTF-8 with "\n" after every line.
///
/// It reads UTF-8 with or without a byte order mark, and UTF-16 with one. Lines may end in LF, CRLF or
/// CR, and the last in none.
class TextReader {
public:
    static constexpr std::size_t default_longest_line = std::size_t{1} << 20;

    /// Throws `InputError`, with `name`, at bytes that are not text or a line of more than `longest_line`
    /// bytes.
    TextReader(ByteSource source, std::string name, std::size_t longest_line = default_longest_line);
    /// For a file whose `encoding` the user can give, by a name that iconv knows. It is empty if they did
    /// not.
    TextReader(ByteSource source, const std::string& name, const std::string& encoding);

    /// The next whole lines, each with its "\n": those that have arrived, up to a few hundred kilobytes.
    /// Empty at the end. The view lasts until the next call.
    [[nodiscard]] std::string_view next_block();
    /// The next line without its "\n". The view lasts until the next call.
    [[nodiscard]] std::optional<std::string_view> next_line();
    /// All that is left. Throws `InputError` if that is more than `most_bytes`.
    [[nodiscard]] std::string read_rest(std::size_t most_bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// How many lines `next_line` has returned.
    [[nodiscard]] std::uint64_t line_number() const { return line_number_; }

private:
    std::string_view read_block();
    std::size_t read_more();
    void repair(std::string_view block);

    ByteSource source_;
    std::string name_;
    std::size_t longest_line_;
    std::string buffer_;  // Bytes from `taken_` to `filled_` have been read but not handed out.
    std::size_t taken_ = 0;
    std::size_t filled_ = 0;
    bool started_ = false;
    bool ended_ = false;
    bool offers_encodings_ = false;
    bool after_return_ = false;  // The last block ended in CR, so an LF that comes next belongs to it.
    std::string repaired_;       // The current block, if it could not be handed out as it was read.
    std::string_view unread_;    // What `next_line` has left of the current block.
    std::uint64_t line_number_ = 0;
};

/// The bytes of white space at the start of `text`, 0 if there is none. Besides ASCII's this knows
/// non-breaking, full-width and zero-width spaces, direction marks and a stray byte order mark.
[[nodiscard]] std::size_t space_length(std::string_view text);
/// `text` without such space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// `text` with ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);
/// The value of a run of digits, and empty for any other text. One that is too large for 64 bits gives
/// `UINT64_MAX`, so that it fails a check of its range as any large number does.
[[nodiscard]] std::optional<std::uint64_t> whole_number(std::string_view text);

}  // namespace cutwork::detail
