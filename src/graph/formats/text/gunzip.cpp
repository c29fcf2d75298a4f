#include "graph/formats/text/gunzip.hpp"

#include <array>
#include <memory>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <zlib.h>

#include "core/io/encodings.hpp"
#include "cutwork/error.hpp"
#include "graph/formats/text/limits.hpp"

namespace cutwork::graph::formats {
namespace {

constexpr std::string_view gzip_magic = "\x1F\x8B";

/// The limit on growth holds for each chunk of the file, so a bomb cannot hide behind an ordinary start.
class Gunzip {
public:
    Gunzip(detail::ByteSource source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
        constexpr int gzip_only = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
    }
    ~Gunzip() { inflateEnd(&stream_); }
    Gunzip(const Gunzip&) = delete;
    Gunzip& operator=(const Gunzip&) = delete;

    std::size_t read(std::span<char> buffer) {
        stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream_.avail_out = static_cast<uInt>(buffer.size());
        while (stream_.avail_out == buffer.size()) {
            const bool has_input = stream_.avail_in > 0 || read_chunk();
            if (!has_input && !in_member_) return 0;
            if (in_member_ || *stream_.next_in != 0) {
                inflate_some();
            } else {  // Tape archivers pad a file with zeros.
                ++stream_.next_in;
                --stream_.avail_in;
            }
        }
        unpacked_ += buffer.size() - stream_.avail_out;
        if (unpacked_ > limits::gzip_ratio * packed_.size())
            fail(
                fmt::format("the gzip data unpacks to over {} times its size, which is the limit; if it is a "
                            "real graph, unpack it first",
                            limits::gzip_ratio));
        return buffer.size() - stream_.avail_out;
    }

private:
    bool read_chunk() {
        if (packed_count_ >= packed_.size()) packed_count_ = unpacked_ = 0;
        stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        stream_.avail_in = ended_ ? 0 : static_cast<uInt>(source_(packed_));
        packed_count_ += stream_.avail_in;
        ended_ = stream_.avail_in == 0;
        return !ended_;
    }

    void inflate_some() {
        const int status = inflate(&stream_, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status == Z_BUF_ERROR) fail("the gzip data stops short; is the file cut off?");
        if (status != Z_OK && status != Z_STREAM_END)
            fail(fmt::format("the gzip data is damaged: {}",
                             stream_.msg == nullptr ? zError(status) : stream_.msg));
        in_member_ = status != Z_STREAM_END;
        if (!in_member_) inflateReset(&stream_);  // Gzip files that are joined end to end are one.
    }

    [[noreturn]] void fail(std::string_view message) const {
        throw InputError(fmt::format("{}: {}", name_, message));
    }

    detail::ByteSource source_;
    std::string name_;
    z_stream stream_{};
    std::string packed_ = std::string(std::size_t{128} << 10U, '\0');
    std::size_t packed_count_ = 0;  // The bytes of this chunk so far, and what they have unpacked to.
    std::size_t unpacked_ = 0;
    bool in_member_ = false;
    bool ended_ = false;
};

void refuse_binary_formats(std::string_view start, const std::string& name) {
    if (start.starts_with(std::string_view("\0\0\x27\x0A", 4))) refuse_polygons(name, "a shapefile");
    if (start.starts_with("SQLite f")) refuse_polygons(name, "a GeoPackage or another database");
    using Signature = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Signature, 6> signatures = {{
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xD0\xCF\x11\xE0", "a workbook; save the sheet as CSV"},
        {"PAR1\x15", "a Parquet file; save the table as CSV"},
        {"BZh91AY", "packed with bzip2; unpack it, or pack it with gzip"},
        {"\xFD\x37zXZ", "packed with xz; unpack it, or pack it with gzip"},
        {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it, or pack it with gzip"},
    }};
    for (const auto& [magic, what] : signatures) {
        if (start.starts_with(magic)) throw InputError(fmt::format("{}: this is {}", name, what));
    }
}

}  // namespace

void refuse_polygons(const std::string& name, std::string_view format) {
    throw InputError(
        fmt::format("{}: this is {}, which has no edges. Python takes geopandas.read_file(FILE) as a sheet, "
                    "or converts it: "
                    "from gerrychain import Graph; Graph.from_file(FILE).to_json('map.json')",
                    name, format));
}

detail::ByteSource unpacked(detail::ByteSource source, const std::string& name) {
    const std::string start = detail::peek(source, [](std::string_view head) { return head.size() < 8; });
    refuse_binary_formats(start, name);
    if (!start.starts_with(gzip_magic)) return source;
    return [gunzip = std::make_shared<Gunzip>(std::move(source), name)](std::span<char> buffer) {
        return gunzip->read(buffer);
    };
}

}  // namespace cutwork::graph::formats
