#include "graph/formats/text/input.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/encodings.hpp"
#include "cutwork/error.hpp"
#include "graph/formats/text/gunzip.hpp"
#include "graph/formats/text/limits.hpp"
#include "graph/formats/text/words.hpp"

namespace cutwork::graph::formats {
namespace {

constexpr std::size_t first_stretch = std::size_t{4} << 10U;
constexpr std::size_t usual_stretch = std::size_t{64} << 10U;

/// Where to cut `bytes` so as to split neither a character nor a CRLF, nor a line if that can be helped.
std::size_t stretch_end(std::string_view bytes) {
    // Searching forward is many times faster, which tells in a file that is all one line.
    if (bytes.find('\n') != std::string_view::npos) return bytes.rfind('\n') + 1;
    std::size_t end = bytes.size() - 1;
    for (int back = 0; back < 3 && end > 0 && (static_cast<unsigned char>(bytes[end]) & 0xC0U) == 0x80;
         ++back)
        --end;
    return end;
}

/// The encoding that XML declares at its start, if that is not Unicode, which shows by itself.
std::string declared_encoding(detail::ByteSource& source) {
    const std::string head = detail::peek(source, [](std::string_view start) {
        return std::string_view("<?xml").starts_with(start.substr(0, 5)) && !start.ends_with('>') &&
               start.size() < first_stretch;
    });
    const std::size_t open = head.find_first_of("\"'", head.find("encoding"));
    if (open == std::string::npos) return {};
    const std::string encoding = head.substr(open + 1, head.find(head[open], open + 1) - open - 1);
    return lower_case(encoding).starts_with("utf") ? "" : encoding;
}

detail::ByteSource text_in(detail::ByteSource bytes, const std::string& name, std::string encoding) {
    if (encoding.empty()) encoding = declared_encoding(bytes);
    return detail::as_utf8(std::move(bytes), name, std::move(encoding));
}

}  // namespace

Input::Input(detail::ByteSource source, std::string name, const std::string& encoding, const Control& control)
    : name_(std::move(name)),
      source_(text_in(unpacked(std::move(source), name_), name_, encoding)),
      monitor_({.threads = 1, .time_limit = control.time_limit, .should_stop = control.should_stop}) {}

Input::Input(const std::filesystem::path& path, const std::string& encoding, const Control& control)
    : Input(detail::open_file(path), detail::display_name(path), encoding, control) {}

/// Reads on, and returns how many bytes of `undecoded_` can be decoded by themselves.
std::size_t Input::read_stretch() {
    while (!source_ended_) {
        monitor_.poll();
        const std::size_t held = undecoded_.size();
        undecoded_.resize(held + (buffer_.empty() ? first_stretch : usual_stretch));
        const std::size_t length = source_(std::span(undecoded_).subspan(held));
        undecoded_.resize(held + length);
        source_ended_ = length == 0;
        if (const std::size_t end = source_ended_ ? 0 : stretch_end(undecoded_); end > 0) return end;
    }
    return undecoded_.size();
}

/// A `TextReader` holds a whole line, and JSON or XML is often one line of hundreds of megabytes.
/// So each stretch of the file is decoded by a reader of its own.
bool Input::refill() {
    const std::size_t length = read_stretch();
    if (length == 0) return false;
    if (lookaheads_ == 0) buffer_.erase(0, std::exchange(position_, 0));
    if (buffer_.size() > limits::line + 4 * usual_stretch)
        fail_too_long("what comes before the first edge", limits::line);
    const std::string_view stretch(undecoded_.data(), length);
    detail::TextReader reader(detail::open_bytes(stretch), name_, std::string());
    const std::size_t before = buffer_.size();
    for (std::string_view block = reader.next_block(); !block.empty(); block = reader.next_block())
        buffer_ += block;
    if (buffer_.size() > before && stretch.back() != '\n' && stretch.back() != '\r') buffer_.pop_back();
    undecoded_.erase(0, length);
    return buffer_.size() > before || refill();
}

bool Input::next_line(std::string_view& line) {
    std::size_t end = buffer_.find('\n', position_);
    while (end == std::string::npos) {
        const std::size_t length = buffer_.size() - position_;
        if (length > limits::line) {
            ++line_;
            fail_too_long("a line", limits::line);
        }
        if (refill()) {
            end = buffer_.find('\n', position_ + length);
        } else if (length == 0) {
            return false;
        } else {
            end = buffer_.size();
        }
    }
    line = {buffer_.data() + position_, end - position_};
    position_ = std::min(end + 1, buffer_.size());
    ++line_;
    return true;
}

bool Input::next_content(std::string_view& line, std::string_view comment_marks) {
    while (next_line(line)) {
        line = without_leading_space(line);
        if (!line.empty() && comment_marks.find(line[0]) == std::string_view::npos) return true;
    }
    line = {};
    return false;
}

std::string_view Input::next_word() {
    const std::string_view word = take_word(rest_of_line_);
    return word.empty() && next_content(rest_of_line_) ? take_word(rest_of_line_) : word;
}

std::string_view Input::next_block() {
    if (is_spent()) return {};
    return std::string_view(buffer_).substr(std::exchange(position_, buffer_.size()));
}

std::string_view Input::opening() {
    constexpr std::size_t length = first_stretch / 2;
    for (bool more = true; more && buffer_.size() - position_ < length;) more = refill();
    return std::string_view(buffer_).substr(position_, length);
}

Input::Lookahead::Lookahead(Input& input) : input_(input), position_(input.position_), line_(input.line_) {
    ++input_.lookaheads_;
}

Input::Lookahead::~Lookahead() {
    --input_.lookaheads_;
    input_.position_ = position_;
    input_.line_ = line_;
}

bool Input::Lookahead::wants_more() const {
    return input_.position_ - position_ < 2 * usual_stretch;
}

std::string Input::located(std::uint64_t line, std::string_view message) const {
    return line == 0 ? fmt::format("{}: {}", name_, message) : fmt::format("{}:{}: {}", name_, line, message);
}

std::string_view Input::cut_off_hint() const {
    return position_ == buffer_.size() && undecoded_.empty() ? "; is the file cut off?" : "";
}

void Input::fail_at(std::uint64_t line, std::string_view message) const {
    throw InputError(located(line, message));
}

void Input::fail_expecting(std::string_view expected, std::string_view found) const {
    fail(found.empty() ? fmt::format("expected {}, but found nothing{}", expected, cut_off_hint())
                       : fmt::format("expected {}, but found {}", expected, quote(found)));
}

void Input::fail_cut_off(std::uint64_t found, std::uint64_t declared, std::string_view things) const {
    fail(fmt::format("only {} of the {} {} declared are there{}", found, declared, things, cut_off_hint()));
}

void Input::fail_too_long(std::string_view what, std::size_t limit) const {
    fail(fmt::format("{} is longer than the limit of {}", what,
                     detail::describe_bytes(static_cast<double>(limit))));
}

void Input::fail_nested() const {
    fail(fmt::format("the nesting is deeper than the limit of {} levels", limits::nesting));
}

std::uint64_t Input::number(std::string_view word, std::string_view what) const {
    const std::optional<std::uint64_t> number = whole_number(word);
    if (!number) fail_expecting(what, word);
    if (*number == UINT64_MAX) fail(fmt::format("{} is too large for {}", quote(word), what));
    return *number;
}

std::string_view Input::value(std::string_view word, std::string_view what) const {
    if (!is_number(word)) fail_expecting(what, word);
    return word;
}

}  // namespace cutwork::graph::formats
