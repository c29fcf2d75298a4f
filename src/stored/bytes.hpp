#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutwork/count.hpp"
#include "cutwork/detail/text.hpp"

namespace cutwork::stored {

/// Writes the values that stored files are made of. A *number* is unsigned LEB128. A *count* is a number of
/// bytes and then those bytes, least significant first. A *list* is a length and then its numbers.
class ByteWriter {
public:
    using Sink = std::function<void(std::string_view)>;

    explicit ByteWriter(Sink sink) : sink_(std::move(sink)) {}

    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) buffer_ += static_cast<char>(value | 0x80U);
        buffer_ += static_cast<char>(value);
        if (buffer_.size() >= flush_size) flush();
    }
    /// From digits in base 2^64, least significant first.
    void count(std::span<const std::uint64_t> words);
    void count(const Count& value) { count(value.words()); }
    void vertices(std::span<const std::uint32_t> list);
    /// A length and then the bytes.
    void text(std::string_view bytes);

    /// Hands the sink what is buffered. Call it after the last value.
    void flush();

private:
    static constexpr std::size_t flush_size = std::size_t{1} << 16;

    Sink sink_;
    std::string buffer_;
};

/// Reads what `ByteWriter` wrote. Bytes that run out or make no sense throw `InputError`. Memory grows
/// only with the bytes read, never with a length that they claim.
class ByteReader {
public:
    /// `name` is for messages.
    ByteReader(detail::ByteSource source, std::string name)
        : source_(std::move(source)), name_(std::move(name)) {}

    [[nodiscard]] std::uint64_t number();
    [[nodiscard]] std::uint64_t number_below(std::uint64_t bound);
    [[nodiscard]] Count count();
    [[nodiscard]] std::vector<std::uint32_t> vertices(std::size_t vertex_count);
    [[nodiscard]] std::string text();
    /// A list that holds each vertex once.
    [[nodiscard]] std::vector<std::uint32_t> order(std::size_t vertex_count);

    /// Throws `InputError` that the file is damaged unless `condition` holds. `fault` says how.
    void require(bool condition, std::string_view fault) const;

private:
    std::uint8_t byte();

    detail::ByteSource source_;
    std::string name_;
    std::string buffer_;
    std::size_t next_ = 0;
};

/// The bytes that `write` gives to a `ByteWriter`.
[[nodiscard]] std::string to_bytes(const std::function<void(ByteWriter&)>& write);

}  // namespace cutwork::stored
