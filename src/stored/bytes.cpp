#include "stored/bytes.hpp"

#include <bit>

#include <fmt/format.h>

#include "cutwork/error.hpp"

namespace cutwork::stored {

void ByteWriter::count(std::span<const std::uint64_t> words) {
    while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
    const std::size_t length = words.empty() ? 0 : 8 * words.size() - std::countl_zero(words.back()) / 8;
    number(length);
    const std::size_t start = buffer_.size();
    buffer_.resize(start + length);
    for (std::size_t i = 0; i < length; ++i)
        buffer_[start + i] = static_cast<char>(words[i / 8] >> i % 8 * 8);
}

void ByteWriter::vertices(std::span<const std::uint32_t> list) {
    number(list.size());
    for (const std::uint32_t vertex : list) number(vertex);
}

void ByteWriter::text(std::string_view bytes) {
    number(bytes.size());
    buffer_ += bytes;
}

void ByteWriter::flush() {
    sink_(buffer_);
    buffer_.clear();
}

std::uint8_t ByteReader::byte() {
    if (next_ == buffer_.size()) {
        buffer_.resize(std::size_t{1} << 16);
        buffer_.resize(source_(buffer_));
        next_ = 0;
        require(!buffer_.empty(), "it ends too soon");
    }
    return static_cast<std::uint8_t>(buffer_[next_++]);
}

std::uint64_t ByteReader::number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t part = byte();
        if (shift == 63) require(part <= 1, "a number is too long");
        value |= (part & 0x7FU) << shift;
        if (part < 0x80) return value;
    }
}

std::uint64_t ByteReader::number_below(std::uint64_t bound) {
    const std::uint64_t value = number();
    require(value < bound, "a number is out of range");
    return value;
}

Count ByteReader::count() {
    std::vector<std::uint64_t> words;
    for (std::uint64_t i = 0, length = number(); i < length; ++i) {
        if (i % 8 == 0) words.push_back(0);
        words.back() |= std::uint64_t{byte()} << i % 8 * 8;
    }
    return Count::from_words(words);
}

std::vector<std::uint32_t> ByteReader::vertices(std::size_t vertex_count) {
    std::vector<std::uint32_t> list;
    for (std::uint64_t left = number(); left > 0; --left)
        list.push_back(static_cast<std::uint32_t>(number_below(vertex_count)));
    return list;
}

std::string ByteReader::text() {
    std::string bytes;
    for (std::uint64_t left = number(); left > 0; --left) bytes += static_cast<char>(byte());
    return bytes;
}

std::vector<std::uint32_t> ByteReader::order(std::size_t vertex_count) {
    std::vector<std::uint32_t> list = vertices(vertex_count);
    require(list.size() == vertex_count, "an order leaves out a vertex");
    std::vector<bool> seen(vertex_count);
    for (const std::uint32_t vertex : list) {
        require(!seen[vertex], "an order repeats a vertex");
        seen[vertex] = true;
    }
    return list;
}

void ByteReader::require(bool condition, std::string_view fault) const {
    if (!condition) throw InputError(fmt::format("{}: is damaged: {}", name_, fault));
}

std::string to_bytes(const std::function<void(ByteWriter&)>& write) {
    std::string bytes;
    ByteWriter out([&](std::string_view more) { bytes += more; });
    write(out);
    out.flush();
    return bytes;
}

}  // namespace cutwork::stored
