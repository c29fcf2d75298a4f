#include "stored/sealed_file.hpp"

#include <fstream>
#include <memory>

#include <fmt/format.h>
#include <zlib.h>

#include "cutwork/detail/atomic_file.hpp"
#include "cutwork/error.hpp"

namespace cutwork::stored {
namespace {

constexpr std::size_t checksum_size = 4;

class Checksum {
public:
    void add(std::string_view bytes) {
        if (!bytes.empty()) crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    }

    [[nodiscard]] std::string bytes() const {
        std::string little_endian;
        for (std::size_t i = 0; i < checksum_size; ++i) little_endian += static_cast<char>(crc_ >> 8 * i);
        return little_endian;
    }

    /// Whether the bytes so far end in their own checksum, which makes CRC-32 come out at this value.
    [[nodiscard]] bool closes() const { return crc_ == 0x2144DF1C; }

private:
    uLong crc_ = 0;
};

}  // namespace

void write_sealed(const std::filesystem::path& path, FileFormat format,
                  const std::function<void(ByteWriter&)>& write) {
    detail::AtomicFile file(path);
    Checksum checksum;
    const auto put = [&](std::string_view bytes) {
        checksum.add(bytes);
        file.write(bytes);
    };
    put(format.signature);
    ByteWriter out(put);
    out.number(format.version);
    write(out);
    out.flush();
    file.write(checksum.bytes());
    file.commit();
}

/// The bytes are read twice, since a snapshot can be as large as memory and none
/// of it may be believed before the checksum is known. One open file serves both readings.
ByteReader open_sealed(const std::filesystem::path& path, FileFormat format, std::string_view kind) {
    const std::string name = detail::display_name(path);
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        throw InputError(
            fmt::format("{}: cannot be read: {}", name, error ? error.message() : "it is not a plain file"));
    }
    const auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
    if (!*file)
        throw InputError(fmt::format("{}: cannot be read: {}", name, std::generic_category().message(errno)));
    const auto source = [file](std::span<char> buffer) {
        return static_cast<std::size_t>(file->read(buffer.data(), std::ssize(buffer)).gcount());
    };

    std::string block(std::size_t{1} << 16U, '\0');
    std::string_view bytes(block.data(), source(block));
    if (!bytes.starts_with(format.signature)) {
        throw InputError(fmt::format("{}: is not a cutwork {}, or is damaged", name, kind));
    }
    Checksum checksum;
    std::uint64_t size = 0;
    for (; !bytes.empty(); bytes = {block.data(), source(block)}) {
        checksum.add(bytes);
        size += bytes.size();
    }
    if (!checksum.closes())
        throw InputError(fmt::format("{}: is damaged or cut off: its checksum is wrong", name));
    file->clear();
    file->seekg(std::ssize(format.signature));
    // The file is closed after its last value, since Windows would not let a save replace it while it is
    // open.
    const auto values = [=, left = size - format.signature.size()](std::span<char> buffer) mutable {
        const std::size_t length = source(buffer);
        left -= length;
        if (left <= checksum_size) file->close();
        return length;
    };
    ByteReader in(values, name);
    if (const std::uint64_t version = in.number(); version != format.version) {
        throw InputError(
            fmt::format("{}: has format version {}, and this cutwork reads up to {}; use a later release",
                        name, version, format.version));
    }
    return in;
}

bool checkpoint_exists(const std::filesystem::path& path) {
    if (path == "-") throw InputError("a checkpoint must be a file, not standard input or output");
    std::error_code unknown;  // Then saving will fail, and say why.
    return std::filesystem::exists(path, unknown);
}

}  // namespace cutwork::stored
