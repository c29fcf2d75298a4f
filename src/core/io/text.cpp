#include "cutwork/detail/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "core/io/encodings.hpp"
#include "core/platform/vectors.hpp"
#include "cutwork/detail/utf8.hpp"
#include "cutwork/detail/wording.hpp"
#include "cutwork/error.hpp"

namespace cutwork::detail {
namespace {

constexpr std::size_t first_buffer_size = std::size_t{1} << 12;
constexpr std::size_t usual_buffer_size = std::size_t{1} << 18;

/// Whether the text is ASCII with no NUL and no CR, as nearly all is. Has no branch, so it vectorises.
[[gnu::always_inline]] inline bool is_plain(std::string_view text) {
    unsigned char odd = 0;
    for (const char byte : text) {
        odd |= static_cast<unsigned char>(static_cast<signed char>(byte) <= 0) |
               static_cast<unsigned char>(byte == '\r');
    }
    return odd == 0;
}

bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

bool is_space(char32_t code) {
    switch (code) {
        case 0x20:
        case 0xA0:
        case 0x202F:
        case 0x205F:
        case 0x2060:
        case 0x3000:
        case 0xFEFF:
            return true;
        default:
            return (code >= 0x09 && code <= 0x0D) || (code >= 0x2000 && code <= 0x200B) || code == 0x200E ||
                   code == 0x200F;
    }
}

}  // namespace

TextReader::TextReader(ByteSource source, std::string name, std::size_t longest_line)
    : source_(std::move(source)), name_(std::move(name)), longest_line_(longest_line) {}

TextReader::TextReader(ByteSource source, const std::string& name, const std::string& encoding)
    : TextReader(encoding.empty() ? std::move(source) : as_utf8(std::move(source), name, encoding), name) {
    offers_encodings_ = true;
}

/// Adds to the buffer and returns how many bytes came. The buffer starts small, for the sake of short
/// texts, and passes its usual size only for a line that is longer.
std::size_t TextReader::read_more() {
    if (!std::exchange(started_, true)) source_ = as_utf8(std::move(source_), name_);
    if (filled_ == buffer_.size() || buffer_.size() < usual_buffer_size) {
        buffer_.resize(
            std::max(first_buffer_size, std::min(2 * buffer_.size(), longest_line_ + usual_buffer_size)));
    }
    const std::span<char> room = std::span(buffer_).subspan(filled_);
    const std::size_t length = source_(room.first(std::min(room.size(), usual_buffer_size)));
    filled_ += length;
    ended_ = length == 0;
    return length;
}

std::string_view TextReader::read_block() {
    std::memmove(buffer_.data(), buffer_.data() + taken_, filled_ - taken_);
    filled_ -= std::exchange(taken_, 0);
    while (taken_ == 0 && !ended_) {
        if (filled_ > longest_line_) {
            throw InputError(fmt::format("{}: a line is longer than the limit of {}", name_,
                                         describe_bytes(static_cast<double>(longest_line_))));
        }
        const std::size_t length = read_more();
        const std::string_view fresh(buffer_.data() + filled_ - length, length);
        if (fresh.find('\0') != std::string_view::npos) {
            throw InputError(
                fmt::format("{}: holds a NUL byte, so it is not text, or is UTF-16 with no byte order mark; "
                            "save it as UTF-8",
                            name_));
        }
        const auto last_end = std::find_if(fresh.rbegin(), fresh.rend(), is_line_end);
        if (ended_ || last_end != fresh.rend()) taken_ = filled_ - (last_end - fresh.rbegin());
    }
    return {buffer_.data(), taken_};
}

/// Copies each line of the block to `repaired_`, with "\n" after it.
void TextReader::repair(std::string_view block) {
    repaired_.clear();
    while (!block.empty()) {
        const std::string_view line(block.begin(), std::find_if(block.begin(), block.end(), is_line_end));
        if (!is_plain(line) && !is_utf8(line)) {
            const std::string or_name_it =
                ", or name its encoding, as in " + option_name(R"(encoding="GBK" or "Windows-1252")",
                                                               "--encoding GBK or --encoding Windows-1252");
            throw InputError(fmt::format("{}: {} is not UTF-8; save the file as UTF-8{}", name_, quote(line),
                                         offers_encodings_ ? or_name_it : ""));
        }
        repaired_ += line;
        repaired_ += '\n';
        block.remove_prefix(line.size());
        const std::size_t ending = block.starts_with("\r\n") ? 2 : 1;
        block.remove_prefix(std::min(block.size(), ending));
    }
}

std::string_view TextReader::next_block() {
    if (!unread_.empty()) return std::exchange(unread_, {});
    for (;;) {
        std::string_view block = read_block();
        if (block.empty()) return block;
        if (std::exchange(after_return_, block.back() == '\r') && block.front() == '\n')
            block.remove_prefix(1);
        if (block.empty()) continue;
        if (block.back() == '\n' && run_vectorised<is_plain>(block)) return block;
        repair(block);
        return repaired_;
    }
}

std::optional<std::string_view> TextReader::next_line() {
    const std::string_view block = next_block();
    if (block.empty()) return std::nullopt;
    const std::size_t end = block.find('\n');
    unread_ = block.substr(end + 1);
    ++line_number_;
    return block.substr(0, end);
}

std::string TextReader::read_rest(std::size_t most_bytes) {
    std::string text;
    for (std::string_view block = next_block(); !block.empty(); block = next_block()) {
        if (text.size() + block.size() > most_bytes) {
            throw InputError(fmt::format("{}: is larger than the limit of {}", name_,
                                         describe_bytes(static_cast<double>(most_bytes))));
        }
        text += block;
    }
    return text;
}

std::size_t space_length(std::string_view text) {
    const auto [code, length] = first_character(text);
    return is_space(code) ? length : 0;
}

std::string_view trimmed(std::string_view text) {
    while (const std::size_t length = space_length(text)) text.remove_prefix(length);
    constexpr std::size_t longest_space = 3;
    for (std::size_t length = 1; length <= std::min(longest_space, text.size()); ++length) {
        if (space_length(text.substr(text.size() - length)) == length)
            text.remove_suffix(std::exchange(length, 0));
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
    std::uint64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (text.empty() || stop != end) return std::nullopt;
    return error == std::errc() ? value : UINT64_MAX;
}

}  // namespace cutwork::detail
